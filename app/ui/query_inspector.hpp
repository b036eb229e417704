/// The inspector of one query: its properties, and its trace step by step.
#pragma once

#include "app/explain/query/query_story.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

class PropertiesPanel;
class Viewport;

class QueryInspector {
public:
    /// Needs `Session::selected_query`. The steps draw in the viewport. Returns whether the user went on into an exact
    /// test, which selects the query and that body.
    [[nodiscard]] bool show(Ui& ui, PropertiesPanel& properties, Viewport& viewport);

    /// Selects the query and opens its steps, at `step` or else at the result.
    void open_steps(Session& session, ObjectId query, std::optional<std::size_t> step);

    void open_properties() { tab_ = 0; }

    /// While a query and a body are selected: a button back to the step that the user left.
    void show_way_back(Ui& ui, ObjectId query);

    /// Of the step that was last shown.
    [[nodiscard]] const QueryStep& shown_step() const { return described_; }

private:
    [[nodiscard]] bool show_steps(Ui& ui, const QueryDescription& query, Viewport& viewport);

    int tab_ = 0;
    ObjectId query_;
    std::optional<std::size_t> step_;  ///< Nothing stays on the result as the frames change.

    std::optional<QueryStory> story_;
    std::uint64_t story_version_ = 0;
    QueryStep described_;
};

}  // namespace narrowscope::ui
