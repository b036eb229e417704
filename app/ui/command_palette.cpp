#include "app/ui/command_palette.hpp"

#include "app/lessons/lesson_file.hpp"
#include "app/ui/commands.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

#include <functional>

namespace narrowscope::ui {
namespace {

struct Offer {
    const char* glyph = "";
    std::string label;
    std::string detail;         ///< Its menu and its key. It is searched too.
    std::function<void()> run;  ///< Empty if it cannot be done now.
};

/// Whether each of the query's words is somewhere in the text, in any order.
bool has_every_word(std::string_view words, std::string_view query) {
    while (!query.empty()) {
        const std::size_t end = std::min(query.find(' '), query.size());
        if (!matches_search(words, query.substr(0, end))) return false;
        query.remove_prefix(std::min(end + 1, query.size()));
    }
    return true;
}

/// Lower is better: the whole label, its start, the start of a word, anywhere in it, and last only in its detail.
int rank_of_offer(const Offer& offer, std::string_view query) {
    const std::string_view label = offer.label;
    const int unavailable = offer.run ? 0 : 5;
    if (matches_search(label.substr(0, query.size()), query))
        return unavailable + (label.size() == query.size() ? 0 : 1);
    if (matches_search(label, fmt::format(" {}", query))) return unavailable + 2;
    return unavailable + (has_every_word(label, query) ? 3 : 4);
}

std::vector<Offer> offers_for(Workbench& bench, std::string_view query) {
    constexpr std::size_t most_offers = 500;
    std::vector<Offer> offers;
    const auto offer = [&](Offer candidate) {
        if (has_every_word(candidate.label + " " + candidate.detail, query)) offers.push_back(std::move(candidate));
    };
    for (const Command& command : commands()) {
        const bool checked = command.checked != nullptr && command.checked(bench);
        const std::string key = key_name(command.key);
        Offer entry{checked ? icon::check : icon::angle_right, command.label,
                    fmt::format("{}{}{}", command.group, key.empty() ? "" : "  ·  ", key)};
        if (command.enabled == nullptr || command.enabled(bench))
            entry.run = [&bench, &command] { command.run(bench); };
        offer(std::move(entry));
    }
    for (const PaletteItem& item : bench.palette.items())
        offer({icon::plus, fmt::format("Add {}", item.label), "Palette",
               [&bench, &item] { add_palette_item(bench.ui, item, bench.viewport.landing_at(bench.session)); }});
    for (const ShippedScene& scene : bench.scenes)
        offer({icon::folder_open, "Open " + scene.title, "Scenes",
               [&bench, &scene] { bench.files.open(scene.file, true); }});
    for (const LessonSummary& lesson : bench.course.lessons())
        offer({icon::question, lesson.title, "Lessons", [&bench, &lesson] { bench.files.open(lesson.file, true); }});
    const auto offer_object = [&](const auto& object) {
        if (query.empty() || offers.size() >= most_offers) return;
        offer({icon::cube, "Select " + object.name, "Objects", [&bench, id = object.id] {
                   bench.session.select(id);
                   frame_selection(bench.ui);
               }});
    };
    std::ranges::for_each(bench.session.scene().queries, offer_object);
    std::ranges::for_each(bench.session.scene().soft_bodies, offer_object);
    std::ranges::for_each(bench.session.scene().bodies, offer_object);
    std::stable_sort(offers.begin(), offers.end(),
                     [&](const Offer& a, const Offer& b) { return rank_of_offer(a, query) < rank_of_offer(b, query); });
    return offers;
}

int step_through_offers(ImGuiInputTextCallbackData* data) {
    int& chosen = *static_cast<int*>(data->UserData);
    chosen = data->EventFlag == ImGuiInputTextFlags_CallbackEdit ? 0
             : data->EventKey == ImGuiKey_UpArrow                ? chosen - 1
                                                                 : chosen + 1;
    return 0;
}

/// Returns the row that was clicked, if any.
std::optional<int> show_offers(Ui& ui, std::span<const Offer> offers, int chosen, bool reveal) {
    const float row_height = ImGui::GetFontSize() + ui.theme.px(6);
    std::optional<int> clicked;
    ImGui::BeginChild("offers", {0, 12 * row_height});
    if (offers.empty()) muted_text(ui, "Nothing matches.");
    if (reveal) reveal_row(chosen, row_height);
    for (int row = 0; row < std::ssize(offers); ++row) {
        const Offer& offer = offers[row];
        ImGui::PushID(row);
        if (list_row(ui, offer.glyph, ui.theme.accent, offer.label, offer.detail, row == chosen)) clicked = row;
        ImGui::PopID();
        name_item(ui, "offer/" + offer.label);
        if (offer.run) continue;
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  ImGui::GetColorU32(ImGuiCol_PopupBg, 0.55F));
        tooltip("It does not apply to this selection or this scene.");
    }
    ImGui::EndChild();
    return clicked;
}

}  // namespace

void CommandPalette::show(Workbench& bench) {
    Ui& ui = bench.ui;
    const bool opening = std::exchange(opening_, false);
    if (opening) {
        query_ = {};
        chosen_ = 0;
        ImGui::OpenPopup("command palette");
    }
    if (!ImGui::IsPopupOpen("command palette")) return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({std::floor(display.x / 2), ui.theme.px(84)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(ui.theme.px(520), display.x), 0});
    if (!ImGui::BeginPopup("command palette")) return;

    const int chosen_before = chosen_;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = ImGui::InputTextWithHint(
        "##query", "Type a command, a shape, a scene or an object's name", query_.data(), query_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory | ImGuiInputTextFlags_CallbackEdit,
        step_through_offers, &chosen_);
    name_item(ui, "field/Command");
    const std::vector<Offer> offers = offers_for(bench, query_.data());
    const int count = std::max(1, static_cast<int>(offers.size()));
    chosen_ = (chosen_ + count) % count;
    std::optional<int> taken = show_offers(ui, offers, chosen_, opening || chosen_ != chosen_before);
    if (entered && !offers.empty()) taken = chosen_;
    const bool runs = taken && offers[*taken].run;
    if (runs || escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (runs) offers[*taken].run();
}

}  // namespace narrowscope::ui
