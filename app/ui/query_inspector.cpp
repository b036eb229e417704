#include "app/ui/query_inspector.hpp"

#include "app/explain/query/query_marks.hpp"
#include "app/explain/query/query_phrases.hpp"
#include "app/ui/code_view.hpp"
#include "app/ui/microscope_state.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/query_charts.hpp"
#include "app/ui/story_widgets.hpp"
#include "app/ui/viewport.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array query_inspector_tabs{"Properties", "Steps"};
constexpr int query_steps_tab = 1;

Colour colour_of_query_step(const Theme& theme, std::optional<QueryFate> fate) {
    return fate ? theme.legible(colour_of(*fate)) : theme.accent;
}

std::size_t show_query_transport(Ui& ui, const QueryStory& story, std::size_t step) {
    // The fates are listed from the most telling to the least.
    const auto most_telling = [&](std::size_t first, std::size_t end) {
        std::optional<QueryFate> best;
        for (std::size_t at = first; at < end; ++at)
            if (const std::optional<QueryFate> fate = story.fate(at); fate && (!best || *fate < *best)) best = fate;
        return colour_of_query_step(ui.theme, best);
    };
    constexpr std::string_view tip = "Blue steps go on to the next stage. The others have the colour of their verdict.";
    return show_story_bar(ui, {"query", story.size(), most_telling, tip}, step);
}

/// Returns whether the user asked for the microscope.
bool show_query_sentence(Ui& ui, const QueryStory& story, const QueryStep& step) {
    const Theme& theme = ui.theme;
    show_story_title(ui, step.title, colour_of_query_step(theme, story.fate(step.index)), step.index, story.size());
    // The room is always the same, so that what follows does not jump from step to step.
    const float end = ImGui::GetCursorPosY() + 3 * ImGui::GetFontSize() + ImGui::GetStyle().ItemSpacing.y;
    {
        const float lines = text_size(step.sentence, ImGui::GetContentRegionAvail().x).y / ImGui::GetFontSize();
        const FontScope font(lines < 3.5F ? theme.fonts.body : theme.fonts.small);
        wrapped_text(step.sentence, theme.text);
    }
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), end));

    const QueryEvent* event = story.event(step.index);
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (event == nullptr || event->stage != QueryStage::exact_test) {
        ImGui::Dummy(size);
        return false;
    }
    const bool pressed = primary_button(ui, fmt::format("{}  Step into the exact test", icon::search).c_str(), size);
    name_item(ui, "query/microscope");
    tooltip("Opens the query and this body in the microscope");
    return pressed;
}

}  // namespace

void QueryInspector::open_steps(Session& session, ObjectId query, std::optional<std::size_t> step) {
    session.select(query);
    query_ = query;
    tab_ = query_steps_tab;
    step_ = step;
}

void QueryInspector::show_way_back(Ui& ui, ObjectId query) {
    ImGui::PushID("way back");
    const bool pressed =
        list_row(ui, icon::previous, ui.theme.accent, "Steps of " + ui.session.name_of(query), "", false);
    ImGui::PopID();
    name_item(ui, "query/back");
    if (pressed) open_steps(ui.session, query, query == query_ ? step_ : std::nullopt);
}

bool QueryInspector::show_steps(Ui& ui, const QueryDescription& query, Viewport& viewport) {
    Session& session = ui.session;
    const bool stale = !story_ || story_version_ != session.version();
    if (stale) story_.emplace(session, query);
    story_version_ = session.version();
    const QueryStory& story = *story_;

    const std::size_t step = show_query_transport(ui, story, step_after_keys(ui, step_, story.size()));
    if (stale || described_.index != step) described_ = story.describe(step);
    session.set_iteration(static_cast<int>(step) + 1);
    const bool goes_on = show_query_sentence(ui, story, described_);
    std::size_t wanted = step;
    if (query.is_cast()) wanted = show_reach_plot(ui, story, wanted);
    wanted = show_stage_tallies(ui, story, described_).value_or(wanted);
    show_code(ui, code_place(story, step));
    if (!described_.figures.empty()) heading(ui, "Numbers");
    for (const Figure& figure : described_.figures)
        figure_row(ui, figure, false);

    step_ = wanted + 1 < story.size() ? std::optional(wanted) : std::nullopt;
    if (wanted != step) ui.animating = true;
    // At the result, the viewport shows the query as it always does.
    if (step + 1 < story.size() && !std::exchange(viewport.marks_stand_alone, true))
        story.draw(described_, viewport.panel_marks);
    if (!ui.next_hover.a.valid()) ui.next_hover = {story.object(step)};
    if (goes_on) session.select_pair(query.id, story.object(step));
    return goes_on;
}

bool QueryInspector::show(Ui& ui, PropertiesPanel& properties, Viewport& viewport) {
    const QueryDescription& query = *ui.session.selected_query();
    if (std::exchange(query_, query.id) != query.id) step_.reset();
    if (ui.iteration_steps != 0 || ui.iteration_request) tab_ = query_steps_tab;
    segmented(ui, "query/tab", query_inspector_tabs, tab_);
    ImGui::BeginChild(query_inspector_tabs[static_cast<std::size_t>(tab_)]);
    const bool goes_on = tab_ == query_steps_tab && show_steps(ui, query, viewport);
    if (tab_ != query_steps_tab) properties.show(ui);
    ImGui::EndChild();
    return goes_on;
}

}  // namespace narrowscope::ui
