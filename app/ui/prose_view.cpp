#include "app/ui/prose_view.hpp"

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Lays words out in lines from ImGui's cursor.
class WordFlow {
public:
    explicit WordFlow(const Theme& theme)
        : corner_(ImGui::GetCursorScreenPos()), width_(std::max(1.0F, ImGui::GetContentRegionAvail().x)),
          pitch_(ImGui::GetFontSize() + theme.px(4)) {}

    /// Takes the next word off `words`, with the space after it. A word that is wider than a line is cut to fit.
    std::string_view take_word(std::string_view& words, bool whole) const {
        constexpr std::string_view minus = "− ";
        const auto end_from = [&](std::size_t at) {
            return std::min(words.find_first_of(" \n", at), words.size() - 1) + 1;
        };
        std::size_t end = whole ? words.size() : end_from(0);
        // A difference such as A − B stays on one line.
        if (words.substr(end).starts_with(minus)) end = end_from(end + minus.size());
        std::string_view word = words.substr(0, end);
        for (std::size_t fitting = 0; text_size(word).x > width_ && fitting < word.size();) {
            unsigned character = 0;
            const auto bytes = static_cast<std::size_t>(
                std::max(1, ImTextCharFromUtf8(&character, word.data() + fitting, word.data() + word.size())));
            if (fitting > 0 && text_size(word.substr(0, fitting + bytes)).x > width_) {
                word = word.substr(0, fitting);
                break;
            }
            fitting += bytes;
        }
        words.remove_prefix(word.size());
        return word;
    }

    /// `tail` is the room that punctuation after the word needs on the same line.
    ImRect place(std::string_view word, Colour colour, float tail) {
        const bool ends_line = word.ends_with('\n');
        const std::string_view letters = word.substr(0, word.find_last_not_of(" \n") + 1);
        if (pen_.x > 0 && pen_.x + text_size(letters).x + tail > width_) pen_ = {0, pen_.y + pitch_};
        const ImVec2 at = corner_ + pen_;
        draw_text(at, letters, colour);
        pen_ = ends_line ? ImVec2{0, pen_.y + pitch_} : pen_ + ImVec2{text_size(word).x, 0};
        return {at, at + ImVec2{text_size(word).x, pitch_}};
    }

    void finish() const { ImGui::Dummy({width_, pen_.y + pitch_}); }

private:
    ImVec2 corner_;
    ImVec2 pen_;
    float width_;
    float pitch_;
};

void show_term_tooltip(Ui& ui, const Term& term) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.theme.px(12), ui.theme.px(10)});
    // Under the text, where it covers none of the views.
    const float width = ImGui::GetWindowWidth();
    const float mouse_y = ImGui::GetMousePos().y;
    const bool above = mouse_y > 0.62F * ImGui::GetIO().DisplaySize.y;
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x, mouse_y + ui.theme.px(above ? -20 : 24)}, ImGuiCond_Always,
                            {0, above ? 1.0F : 0.0F});
    ImGui::SetNextWindowSize({width, 0});
    const FontScope font(ui.theme.fonts.body);
    ImGui::BeginTooltip();
    show_term(ui, term);
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

}  // namespace

void show_term(Ui& ui, const Term& term) {
    for (const std::string* words : {&term.name, &term.meaning, &term.bullet, &term.physx, &term.bepu})
        ui.cover(*words);
    {
        const FontScope font(ui.theme.fonts.bold);
        wrapped_text(term.name, ui.theme.accent);
    }
    wrapped_text(term.meaning, ui.theme.text);
    const FontScope font(ui.theme.fonts.small);
    const float left = ImGui::GetCursorPosX();
    for (const auto& [engine, name] :
         {std::pair{"Bullet", &term.bullet}, {"PhysX", &term.physx}, {"BEPU", &term.bepu}}) {
        if (name->empty()) continue;
        text(engine, ui.theme.muted);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + ui.theme.px(46));
        wrapped_text(*name, ui.theme.text);
    }
}

void ProseView::begin(bool changed) {
    if (changed) values_.clear();
    pointed_at_before_ = std::exchange(pointed_at_, nullptr);
}

const std::string& ProseView::words_of(const Phrase& phrase, const Observation& seen) {
    if (phrase.kind != PhraseKind::value) return phrase.words;
    const auto [entry, is_new] = values_.try_emplace(&phrase);
    if (is_new) entry->second = evaluate(phrase.reference, seen).text();
    return entry->second;
}

void ProseView::decorate(Ui& ui, const Phrase& phrase, const ImRect& area, Colour colour) {
    if (phrase.kind == PhraseKind::words || phrase.kind == PhraseKind::value) return;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float baseline = area.Min.y + ImGui::GetFontSize() + ui.theme.px(1);
    if (&phrase == pointed_at_before_)
        canvas.AddRectFilled(area.Min, {area.Max.x, baseline}, packed(colour.with_alpha(0.2)));
    canvas.AddRectFilled({area.Min.x, baseline - ui.theme.px(1)}, {area.Max.x, baseline},
                         packed(colour.with_alpha(0.5)));
    if (ImGui::IsRectVisible(area.Min, area.Max)) ui.items.emplace("term/" + phrase.target, area);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(area.Min, area.Max)) pointed_at_ = &phrase;
}

void ProseView::show(Ui& ui, const Prose& prose, const Observation& seen, const Glossary& glossary, Colour colour) {
    const Theme& theme = ui.theme;
    const Phrase* before = pointed_at_;
    const FontScope usual(theme.fonts.reading);
    for (const Paragraph& paragraph : prose) {
        WordFlow flow(theme);
        for (const Phrase& phrase : paragraph) {
            const bool live = phrase.kind == PhraseKind::value;
            const FontScope font(live ? theme.fonts.reading_bold : theme.fonts.reading);
            const Colour ink = phrase.kind == PhraseKind::words ? colour
                               : live                           ? theme.legible(palette::predicted)
                                                                : theme.accent;
            std::string_view words = words_of(phrase, seen);
            ui.cover(words);
            while (!words.empty()) {
                const std::string_view word = flow.take_word(words, live);
                const float tail = words.empty() && phrase.kind != PhraseKind::words ? theme.px(6) : 0;
                decorate(ui, phrase, flow.place(word, ink, tail), ink);
            }
        }
        flow.finish();
    }
    if (pointed_at_ == before) return;
    ui.spotlight = spotlight_of(*pointed_at_, glossary, ui.session);
    if (pointed_at_->kind == PhraseKind::object) ui.next_hover = {ui.session.scene().id_named(pointed_at_->target)};
    if (pointed_at_->kind == PhraseKind::term) show_term_tooltip(ui, *glossary.find(pointed_at_->target));
}

}  // namespace narrowscope::ui
