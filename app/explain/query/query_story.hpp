/// A query's trace as steps: its start, each event of the six stages, and its result.
#pragma once

#include "app/explain/step.hpp"
#include "app/playback/session.hpp"
#include "engine/world/query_verdict.hpp"

namespace narrowscope {

inline constexpr std::size_t query_stage_count = 6;

/// What one stage has dealt with: nodes for the first, then bodies, and from the exact test's outcome on, hits.
struct StageTally {
    std::size_t kept = 0;
    std::size_t dropped = 0;
};

struct QueryStep {
    std::size_t index = 0;
    std::string title;
    std::string sentence;
    std::vector<Figure> figures;                          ///< In world space.
    std::array<StageTally, query_stage_count> tallies{};  ///< Up to and with this step.
    std::optional<Separation> miss;                       ///< Of an exact test that found nothing.
};

/// A trace may be long, so words and drawings are made only for the step that is asked for.
/// It refers to the session, and is valid until that changes its `version`.
class QueryStory {
public:
    QueryStory(const Session& session, QueryDescription query);

    [[nodiscard]] const QueryDescription& query() const { return query_; }
    /// At least 2.
    [[nodiscard]] std::size_t size() const { return trace_.events.size() + 2; }
    /// Null for the start and the result.
    [[nodiscard]] const QueryEvent* event(std::size_t step) const;
    /// The body that the step is about, if any.
    [[nodiscard]] ObjectId object(std::size_t step) const;
    /// What the step did to its node, body or hit; nothing if that just goes on.
    [[nodiscard]] std::optional<QueryFate> fate(std::size_t step) const;
    /// How far a cast reaches once the step is done.
    [[nodiscard]] Real reach(std::size_t step) const;
    /// The next step of that stage. It wraps around.
    [[nodiscard]] std::optional<std::size_t> next_in_stage(std::size_t step, QueryStage stage) const;

    [[nodiscard]] QueryStep describe(std::size_t step) const;
    /// The query as far as it has come: its reach, what it has pruned and kept, and what it is testing.
    void draw(const QueryStep& step, DrawList& list) const;

private:
    // query_story.cpp
    [[nodiscard]] const LiveScene& live() const { return session_->queried(); }
    [[nodiscard]] const PrunerTree& tree_of(const QueryEvent& event) const;
    [[nodiscard]] std::vector<PrunerEntry> entries_below(const QueryEvent& node_event) const;
    [[nodiscard]] std::vector<Figure> figures(const QueryStep& step) const;

    // query_story_words.cpp
    [[nodiscard]] std::string title(std::size_t step) const;
    [[nodiscard]] std::string sentence(const QueryStep& step) const;
    [[nodiscard]] std::string opening_sentence() const;
    [[nodiscard]] std::string node_sentence(const QueryEvent& event) const;
    [[nodiscard]] std::string pre_filter_sentence(const QueryEvent& event) const;
    [[nodiscard]] std::string record_sentence(std::size_t step) const;
    [[nodiscard]] std::string result_sentence(const QueryStep& step) const;

    // query_story_drawing.cpp
    void draw_reach(std::size_t step, DrawList& list) const;
    void draw_boxes(std::size_t step, DrawList& list) const;
    void draw_records(std::size_t step, DrawList& list) const;

    const Session* session_;
    QueryDescription query_;
    SceneQuery prepared_;
    QueryTrace trace_;
    QueryAnswer answer_;
};

}  // namespace narrowscope
