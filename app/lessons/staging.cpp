#include "app/lessons/staging.hpp"

#include "app/explain/pseudocode.hpp"
#include "app/explain/query/query_story.hpp"
#include "app/lessons/observation.hpp"

namespace narrowscope {
namespace {

std::vector<TreeStoryStep> tree_steps_of(const Session& session, TreeEvent event) {
    const std::vector<ObjectId>& selected = session.selection().objects;
    if (event == TreeEvent::search) {
        const std::optional<ObjectPair> pair = session.selected_pair();
        if (!pair) return {};
        const TreeInspection inspection = inspect_trees(session.live(), pair->a, pair->b);
        return search_story(session.live(), inspection, is_short_search(inspection));
    }
    if (selected.empty() || !session.live().body_of(selected.back()).valid()) return {};
    return leaf_story(session.live(), inspect_trees(session.live(), selected.back(), {}), event);
}

/// The label of each step of the story on show: the tree's, the selected query's or the selected pair's.
std::vector<std::string_view> labels_on_show(const LessonStep& step, const Session& session) {
    std::vector<std::string_view> labels;
    if (const std::optional<TreeEvent> event = tree_event_of(step)) {
        for (const TreeStoryStep& told : tree_steps_of(session, *event))
            labels.push_back(told.line);
    } else if (const QueryDescription* query = session.selected_query()) {
        const QueryStory story(session, *query);
        for (std::size_t index = 0; index < story.size(); ++index)
            labels.push_back(code_place(story, index).label);
    } else if (const Observation seen(session, step.experiment); seen.walk() != nullptr) {
        for (const Step& told : seen.walk()->steps())
            labels.push_back(told.line);
    }
    return labels;
}

}  // namespace

std::optional<TreeEvent> tree_event_of(const LessonStep& step) {
    if (step.panels.contains(Panel::insertion)) return TreeEvent::insertion;
    if (step.panels.contains(Panel::reinsertion)) return TreeEvent::reinsertion;
    return step.panels.contains(Panel::pair_search) ? std::optional(TreeEvent::search) : std::nullopt;
}

void set_out_for(const Station& station, Session& session) {
    if (station.view.selection) session.select(*station.view.selection);
    if (station.view.cursor) session.begin_seek_to(*station.view.cursor);
}

Result<void> begin_attempt(const Attempt& attempt, Session& session) {
    if (!attempt.edits.empty()) {
        if (Result<void> edited = session.edit_all(attempt.edits); !edited) return edited;
        session.end_gesture();
    }
    set_out_for(attempt.station, session);
    return {};
}

Result<void> arrive_at(const Station& station, const LessonStep& step, Session& session) {
    if (station.view.cursor) session.set_iteration(station.view.cursor->iteration);
    if (!station.at) return {};
    const std::vector<std::string_view> labels = labels_on_show(step, session);
    int times = 0;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (labels[index] != station.at->label || ++times < station.at->nth) continue;
        session.set_iteration(static_cast<int>(index) + 1);
        return {};
    }
    return failure("\"{}\" runs {} times here, not {}", station.at->label, times, station.at->nth);
}

}  // namespace narrowscope
