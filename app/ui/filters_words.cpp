/// The decoder: four words as rows of 32 bits, highest first.
#include "app/ui/editing.hpp"
#include "app/ui/filter_fields.hpp"
#include "app/ui/filters_panel.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array word_layout_labels{"Object query", "Trace query", "Shape", "Simulation"};

Colour colour_of_field(const Theme& theme, BitField field) {
    switch (field) {
    case BitField::blocked: return response_colour(theme, Response::block);
    case BitField::touched: return response_colour(theme, Response::touch);
    case BitField::mask: return palette::predicted;
    case BitField::wanted:
    case BitField::channel: return theme.accent;
    case BitField::flag: return palette::pin;
    case BitField::number:
    case BitField::unused: break;
    }
    return theme.muted;
}

/// Where the bits go. A gap follows every four, so that each group is one hexadecimal digit.
struct BitGrid {
    float left = 0;
    float pitch = 0;
    float gap = 0;

    [[nodiscard]] float x_of(unsigned bit) const {
        const unsigned place = 31 - bit;
        const unsigned digits_before = place / 4;
        return left + static_cast<float>(place) * pitch + static_cast<float>(digits_before) * gap;
    }
    [[nodiscard]] float right() const { return x_of(0) + pitch; }
};

/// Returns whether it was clicked.
bool show_bit(Ui& ui, const ImRect& area, bool set, const DecodedBit& bit) {
    const Colour colour = ui.theme.legible(colour_of_field(ui.theme, bit.field));
    ImGui::SetCursorScreenPos(area.Min);
    const bool pressed = ImGui::InvisibleButton("bit", area.GetSize());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(area.Min, area.Max, packed(colour.with_alpha(set ? 0.5 : 0.1)), ui.theme.px(2));
    if (ImGui::IsItemHovered()) canvas.AddRect(area.Min, area.Max, packed(ui.theme.text), ui.theme.px(2));
    const FontScope font(ui.theme.fonts.mono);
    draw_text(ImFloor(area.GetCenter() - text_size("0") / 2), set ? "1" : "0", set ? ui.theme.text : ui.theme.muted);
    return pressed;
}

/// Returns the word with any clicked bit flipped.
std::uint32_t show_word_row(Ui& ui, const BitGrid& grid, int index, std::uint32_t value, const DecodedWord& word) {
    const Theme& theme = ui.theme;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    {
        const FontScope font(theme.fonts.mono);
        draw_text(corner, std::to_string(index), theme.muted);
        draw_text(corner + ImVec2{theme.px(16), 0}, fmt::format("{:08X}", value), theme.text);
    }
    std::uint32_t clicked = 0;
    for (unsigned bit = 0; bit < 32; ++bit) {
        const ImVec2 at{grid.x_of(bit), corner.y + theme.px(2)};
        const bool set = (value >> bit & 1U) != 0;
        ImGui::PushID(32 * index + static_cast<int>(bit));
        if (show_bit(ui, {at, at + ImVec2{grid.pitch - 1, theme.px(24)}}, set, word.bits[bit])) clicked = 1U << bit;
        ImGui::PopID();
        name_item(ui, fmt::format("bit/{}/{}", index, bit));
        if (ImGui::IsItemHovered())
            tooltip(fmt::format("Bit {}, {}: {}\nClick to flip it in a copy.", bit, set ? "set" : "clear",
                                word.bits[bit].meaning));
    }

    const FontScope font(theme.fonts.small);
    draw_text(corner + ImVec2{theme.px(16), theme.px(15)}, word.title, theme.muted);
    const ImVec2 side{grid.right() + theme.px(14), corner.y};
    const ImVec2 room{std::max(1.0F, right - side.x), 2 * ImGui::GetFontSize() + 1};
    const float inset = text_size(word.meaning).x <= room.x ? theme.px(7) : 0;
    const ImVec4 clip{side.x, side.y, right, side.y + room.y};
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), side + ImVec2{0, inset},
                                        packed(theme.text), word.meaning.c_str(), nullptr, room.x, &clip);
    ImGui::SetCursorScreenPos(side);
    ImGui::Dummy(room);
    ui.cover(word.meaning);
    tooltip(word.meaning);
    ImGui::SetCursorScreenPos({corner.x, corner.y + theme.px(34)});
    return value ^ clicked;
}

void show_bit_numbers(const Ui& ui, const BitGrid& grid) {
    const FontScope font(ui.theme.fonts.small);
    for (const unsigned bit : {31U, 28U, 24U, 20U, 16U, 12U, 8U, 4U, 0U}) {
        const std::string number = std::to_string(bit);
        draw_text({std::floor(grid.x_of(bit) + (grid.pitch - text_size(number).x) / 2), ImGui::GetCursorScreenPos().y},
                  number, ui.theme.muted);
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetFontSize());
}

/// Brackets under word 3.
void show_packed_fields(const Ui& ui, const BitGrid& grid, WordLayout layout) {
    const FontScope font(ui.theme.fonts.small);
    const float top = ImGui::GetCursorScreenPos().y - ui.theme.px(5);
    const auto bracket = [&](unsigned high, unsigned low, BitField field, std::string_view title) {
        const Colour colour = ui.theme.legible(colour_of_field(ui.theme, field));
        const float from = grid.x_of(high);
        const float to = grid.x_of(low) + grid.pitch - 1;
        ImGui::GetWindowDrawList()->AddRectFilled({from, top}, {to, top + ui.theme.px(2)}, packed(colour));
        draw_text({std::floor((from + to - text_size(title).x) / 2), top + ui.theme.px(3)}, title, colour);
    };
    bracket(31, PackedWord::mask_shift, BitField::mask, "ignore mask");
    bracket(PackedWord::mask_shift - 1, PackedWord::channel_shift, BitField::channel,
            layout == WordLayout::object_query ? "multi" : "channel");
    bracket(static_cast<unsigned>(flag_wordings().size()) - 1, 0, BitField::flag, "flags");
    ImGui::Dummy({1, ImGui::GetFontSize() - ui.theme.px(2)});
}

/// A one-line field drops the tabs and line ends of what is pasted, which would join the words.
void restore_pasted_gaps(std::string& typed) {
    const char* clipboard = ImGui::GetIO().KeyCtrl ? ImGui::GetClipboardText() : nullptr;
    if (clipboard == nullptr) return;
    const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    std::string joined = clipboard;
    if (std::erase_if(joined, is_control) == 0 || joined != typed) return;
    typed = clipboard;
    std::ranges::replace_if(typed, is_control, ' ');
    ImGui::ClearActiveID();  // An active field keeps its own copy of the text.
}

/// The first selected object that is in the scene.
ObjectId decoded_object(const Session& session) {
    for (const ObjectId id : session.selection().objects)
        if (session.scene().contains(id)) return id;
    return {};
}

/// The words' flags also set the body's motion and `ccd`.
void give_words_to_body(Ui& ui, ObjectId id, const Filter& words) {
    FilterDescription filter = ui.session.scene().find(id)->filter;
    adopt_filter(filter, words);
    const BodyDescription* rigid = ui.session.scene().find_body(id);
    if (rigid == nullptr) {
        submit_filter(ui, id, filter);
        return;
    }
    BodyDescription body = *rigid;
    body.filter = filter;
    body.ccd = words.has(filter_flag::continuous);
    set_static(body, words.has(filter_flag::static_shape));
    submit(ui, ChangeBody{body});
}

void give_words_to_query(Ui& ui, ObjectId id, FilterWords words, WordLayout layout) {
    QueryDescription query = *ui.session.scene().find_query(id);
    const bool multi = query.filter.multi;
    words[0] = layout == WordLayout::trace_query ? 1 : 0;
    query.filter = query_from_words(words);
    if (layout == WordLayout::trace_query) query.filter.multi = multi;
    submit(ui, ChangeQuery{query});
}

}  // namespace

Result<WordsView::Subject> WordsView::subject(const Ui& ui) const {
    if (!pasted_.empty())
        return parse_filter_words(pasted_).map([&](const FilterWords& words) {
            return Subject{words, pasted_layout_.value_or(likeliest_layout(words)),
                           pasted_layout_ ? "Pasted words." : "Pasted words, in the likeliest layout."};
        });
    const ObjectId id = decoded_object(ui.session);
    if (!id.valid())
        return failure("Select a body or a query, or paste four hexadecimal words from another engine's log.");
    const std::string title = fmt::format("The words of {}.", ui.session.name_of(id));
    if (const QueryDescription* query = ui.session.scene().find_query(id)) {
        const QueryFilter filter = prepare_query(ui.session.live(), *query).query.filter;
        return Subject{query_words(filter), filter.by_object_type ? WordLayout::object_query : WordLayout::trace_query,
                       title};
    }
    const BodyId body = ui.session.live().body_of(id);
    const Filter& filter = ui.session.live().world.info(body).filter;
    const bool as_shape = body_layout_ == WordLayout::shape;
    return Subject{as_shape ? shape_words(filter, id.value) : simulation_words(filter, body.index, id.value),
                   body_layout_, title};
}

void WordsView::show_layouts(Ui& ui, const Subject& shown) {
    // A body has only the last two layouts, and a query only its own.
    const bool of_query = shown.layout < WordLayout::shape;
    const int first = !pasted_.empty() ? 0 : static_cast<int>(of_query ? shown.layout : WordLayout::shape);
    const int count = !pasted_.empty() ? 4 : of_query ? 1 : 2;
    int chosen = static_cast<int>(shown.layout) - first;
    if (!segmented(ui, "layout", std::span(word_layout_labels).subspan(first, count), chosen,
                   ui.theme.px(count == 4 ? 330 : 90 * static_cast<float>(count))))
        return;
    const auto layout = static_cast<WordLayout>(first + chosen);
    if (pasted_.empty())
        body_layout_ = layout;
    else
        pasted_layout_ = layout;
}

void WordsView::show_verdict(Ui& ui, const Subject& shown) {
    const ObjectId id = decoded_object(ui.session);
    if (pasted_.empty() || !id.valid()) return;
    const BodyId body = ui.session.live().body_of(id);
    if (body.valid()) {
        const Response response =
            response_of_words(shown.words, shown.layout, ui.session.live().world.info(body).filter);
        ImGui::SameLine();
        text(fmt::format("Against {}:", ui.session.name_of(id)), ui.theme.muted);
        ImGui::SameLine();
        badge(ui, name_of(response), response_colour(ui.theme, response));
        name_item(ui, fmt::format("words/verdict/{}", name_of(response)));
    }
    if (body.valid() != (shown.layout >= WordLayout::shape)) return;
    ImGui::SameLine(0, ui.theme.px(12));
    const bool pressed = ImGui::SmallButton("Give them to the selection");
    name_item(ui, "words/apply");
    if (!pressed) return;
    if (body.valid())
        give_words_to_body(ui, id,
                           shown.layout == WordLayout::shape ? shape_from_words(shown.words)
                                                             : simulation_from_words(shown.words));
    else
        give_words_to_query(ui, id, shown.words, shown.layout);
    if (ui.error.empty()) pasted_.clear();
}

void WordsView::show(Ui& ui) {
    const Theme& theme = ui.theme;
    const float left_over = ImGui::GetContentRegionAvail().x - theme.px(420);
    ImGui::SetNextItemWidth(std::clamp(left_over, theme.px(120), theme.px(420)));
    if (text_field("words", "Paste four hex words", pasted_, ImGuiInputTextFlags_AutoSelectAll)) {
        restore_pasted_gaps(pasted_);
        pasted_layout_.reset();
    }
    name_item(ui, "words/paste");
    ui.cover(pasted_);
    ImGui::SameLine(0, theme.px(2));
    ImGui::BeginDisabled(pasted_.empty());
    if (icon_button(ui, "words/clear", icon::close, "Back to the selection's words")) pasted_.clear();
    ImGui::EndDisabled();

    const Result<Subject> shown = subject(ui);
    if (!shown) {
        empty_state(ui, pasted_.empty() ? icon::filter : icon::warning,
                    pasted_.empty() ? "Filter words, bit by bit" : "These are not four words", shown.error());
        return;
    }
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "words/copy", icon::copy, "Copy the four words"))
        ImGui::SetClipboardText(words_text(shown->words).c_str());
    ImGui::SameLine();
    show_layouts(ui, *shown);

    ImGui::BeginChild("bits");
    const DecodedWords decoded = decode_words(shown->words, shown->layout, ui.session.scene().channel_names());
    const float pitch = std::clamp(std::floor(ImGui::GetContentRegionAvail().x / 64), theme.px(11), theme.px(22));
    const BitGrid grid{ImGui::GetCursorScreenPos().x + theme.px(140), pitch, theme.px(4)};
    show_bit_numbers(ui, grid);
    FilterWords flipped{};
    for (int index = 0; index < 4; ++index)
        flipped[index] = show_word_row(ui, grid, index, shown->words[index], decoded.words[index]);
    show_packed_fields(ui, grid, shown->layout);

    text(shown->title, theme.muted);
    name_item(ui, fmt::format("words/{}", words_text(shown->words)));
    show_verdict(ui, *shown);
    for (const std::string& oddity : decoded.oddities)
        wrapped_text(oddity, theme.warning);
    ImGui::EndChild();
    if (flipped == shown->words) return;
    pasted_ = words_text(flipped);
    pasted_layout_ = shown->layout;
}

}  // namespace narrowscope::ui
