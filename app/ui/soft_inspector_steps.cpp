/// Stepping through the searches of a soft pair.
#include "app/explain/wording.hpp"
#include "app/ui/soft_inspector_state.hpp"
#include "app/ui/story_widgets.hpp"

namespace narrowscope::ui {
namespace {

Colour colour_of_beat(const Theme& theme, StoryBeat beat) {
    if (beat == StoryBeat::accepted) return theme.legible(palette::penetration);
    return beat == StoryBeat::rejected ? theme.legible(palette::separation) : theme.accent;
}

/// Each of the `show_story` functions returns the step that the user went to, or the same one.
std::size_t show_story_transport(Ui& ui, const SoftStory& story, std::size_t step) {
    const auto most_telling = [&](std::size_t first, std::size_t end) {
        StoryBeat beat = story.beat(first);
        for (std::size_t at = first; at < end; ++at)
            if (story.beat(at) != StoryBeat::summary) beat = std::max(beat, story.beat(at));
        return colour_of_beat(ui.theme, beat);
    };
    constexpr std::string_view tip = "Blue steps test boxes, green ones reject a candidate, and red ones accept it.";
    step = show_story_bar(ui, {"soft", story.size(), most_telling, tip}, step);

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
    show_story_title(ui, story.title(step), colour_of_beat(theme, story.beat(step)), step, story.size());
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
    std::size_t step = show_story_transport(ui, story, step_after_keys(ui, state.step, story.size()));
    session.set_iteration(static_cast<int>(step) + 1);
    show_story_sentence(ui, story, step);
    step = show_story_searches(ui, story, step);
    state.step = step + 1 < story.size() ? std::optional(step) : std::nullopt;
    // From the integrate phase on, the nodes have left the places where they were tested.
    if (session.cursor().has_reached(Phase::narrowphase) && session.cursor().phase != Phase::integrate)
        story.draw(step, marks);
}

}  // namespace narrowscope::ui
