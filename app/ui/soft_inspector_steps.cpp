/// Stepping through the searches of a soft pair.
#include "app/explain/wording.hpp"
#include "app/ui/soft_inspector_state.hpp"

namespace narrowscope::ui {
namespace {

Colour colour_of_beat(const Theme& theme, StoryBeat beat) {
    if (beat == StoryBeat::accepted) return theme.legible(palette::penetration);
    return beat == StoryBeat::rejected ? theme.legible(palette::separation) : theme.accent;
}

/// A column of pixels stands for many steps, and takes the colour of the most telling.
void draw_story_bar(const Theme& theme, const SoftStory& story, std::size_t step, const ImRect& area) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto columns = static_cast<std::size_t>(area.GetWidth());
    const float top = area.GetCenter().y - theme.px(4);
    const float bottom = top + theme.px(8);
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t first = column * story.size() / columns;
        StoryBeat beat = story.beat(first);
        for (std::size_t at = first; at < (column + 1) * story.size() / columns; ++at)
            if (story.beat(at) != StoryBeat::summary) beat = std::max(beat, story.beat(at));
        const float x = area.Min.x + static_cast<float>(column);
        canvas.AddRectFilled({x, top}, {x + 1, bottom},
                             packed(colour_of_beat(theme, beat).with_alpha(first <= step ? 0.9 : 0.3)));
    }
    const float x = area.Min.x + area.GetWidth() * (static_cast<float>(step) + 0.5F) / static_cast<float>(story.size());
    canvas.AddRectFilled({x - theme.px(2), top - theme.px(4)}, {x + theme.px(2), bottom + theme.px(4)},
                         packed(theme.text), theme.px(2));
}

/// Each of the `show_story` functions returns the step that the user went to, or the same one.
std::size_t show_story_transport(Ui& ui, const SoftStory& story, std::size_t step) {
    const std::size_t size = story.size();
    if (icon_button(ui, "soft/first", icon::first, "First step")) step = 0;
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "soft/previous", icon::previous, "Step back (left arrow)")) step = (step + size - 1) % size;
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "soft/next", icon::next, "Step forwards (right arrow)")) step = (step + 1) % size;
    ImGui::SameLine(0, ui.theme.px(6));
    ImGui::InvisibleButton(
        "scrubber", {std::max(1.0F, ImGui::GetContentRegionAvail().x - ui.theme.px(2)), ImGui::GetFrameHeight()});
    name_item(ui, "soft/scrubber");
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const double share = std::clamp((ImGui::GetIO().MousePos.x - area.Min.x) / area.GetWidth(), 0.0F, 1.0F);
    if (ImGui::IsItemActive()) step = std::min(static_cast<std::size_t>(share * static_cast<double>(size)), size - 1);
    tooltip("Blue steps test boxes, green ones reject a candidate, and red ones accept it.");
    draw_story_bar(ui.theme, story, step, area);

    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (const bool accepted_only : {false, true}) {
        const std::optional<std::size_t> next = story.next_candidate(step, accepted_only);
        if (accepted_only) ImGui::SameLine();
        ImGui::BeginDisabled(!next);
        if (ImGui::Button(accepted_only ? "Next accepted" : "Next candidate", {half, 0}) && next) step = *next;
        ImGui::EndDisabled();
        name_item(ui, accepted_only ? "soft/next accepted" : "soft/next candidate");
    }
    return step;
}

void show_story_sentence(Ui& ui, const SoftStory& story, std::size_t step) {
    const Theme& theme = ui.theme;
    const float width = ImGui::GetContentRegionAvail().x;
    {
        const FontScope font(theme.fonts.bold);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const std::string count = fmt::format("{} / {}", step + 1, story.size());
        draw_fitted_text(corner, width - text_size(count).x - theme.px(8), story.title(step),
                         colour_of_beat(theme, story.beat(step)));
        draw_text(corner + ImVec2{width - text_size(count).x, 0}, count, theme.muted);
        ImGui::Dummy({width, ImGui::GetFontSize()});
    }
    // The room is always the same, so that what follows does not jump from step to step.
    const float end =
        ImGui::GetCursorPosY() + 3 * ImGui::GetFontSize() + ImGui::GetFrameHeightWithSpacing() + theme.px(6);
    wrapped_text(story.sentence(step), theme.text);
    if (const auto contact = story.contact(step)) {
        if (ImGui::Button("Inspect this contact")) ui.session.select_element(contact->first, contact->second);
        name_item(ui, "soft/inspect contact");
    }
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), end));
    ImGui::Dummy({0, 0});
}

std::size_t show_story_searches(Ui& ui, const SoftStory& story, std::size_t step) {
    const std::span<const SearchTally> searches = story.searches();
    if (!searches.empty()) heading(ui, "Searches, in order");
    std::size_t wanted = step;
    for (std::size_t index = 0; index < searches.size(); ++index) {
        const SearchTally& search = searches[index];
        const std::size_t end = index + 1 < searches.size() ? searches[index + 1].first_step : story.size() - 1;
        ImGui::PushID(static_cast<int>(index));
        if (list_row(ui, icon::tree, ui.theme.accent, search.title, "", search.first_step <= step && step < end))
            wanted = search.first_step;
        ImGui::PopID();
        name_item(ui, fmt::format("soft/search/{}", index));
        ImGui::Indent(ui.theme.px(26));
        show_remark(ui, fmt::format("{} → {} → {} accepted", counted(search.box_tests, "box test"),
                                    counted(search.candidates, "candidate"), search.accepted));
        ImGui::Unindent(ui.theme.px(26));
    }
    return wanted;
}

}  // namespace

void show_soft_steps(Ui& ui, SoftInspectorState& state, ObjectPair pair, DrawList& marks) {
    Session& session = ui.session;
    if (!state.story || state.story_version != session.version()) {
        state.story.emplace(session.live(), pair);
        state.story_version = session.version();
    }
    const SoftStory& story = *state.story;
    const auto size = static_cast<std::ptrdiff_t>(story.size());
    std::ptrdiff_t wanted = state.step ? static_cast<std::ptrdiff_t>(*state.step) : size - 1;
    if (ui.iteration_request) wanted = *std::exchange(ui.iteration_request, std::nullopt) - 1;
    wanted = std::clamp<std::ptrdiff_t>(wanted, 0, size - 1) + std::exchange(ui.iteration_steps, 0);

    std::size_t step = show_story_transport(ui, story, static_cast<std::size_t>((wanted % size + size) % size));
    session.set_iteration(static_cast<int>(step) + 1);
    show_story_sentence(ui, story, step);
    step = show_story_searches(ui, story, step);
    state.step = step + 1 < story.size() ? std::optional(step) : std::nullopt;
    // From the integrate phase on, the nodes have left the places where they were tested.
    if (session.cursor().has_reached(Phase::narrowphase) && session.cursor().phase != Phase::integrate)
        story.draw(step, marks);
}

}  // namespace narrowscope::ui
