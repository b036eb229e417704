#include "app/explain/query/query_story.hpp"

namespace narrowscope {
namespace {

void count_event(const QueryEvent& event, StageTally& tally) {
    switch (event.outcome) {
    case QueryOutcome::passed:
    case QueryOutcome::blocked:
    case QueryOutcome::touched: ++tally.kept; return;
    case QueryOutcome::culled:
    case QueryOutcome::buffer_full: --tally.kept; break;  // It was recorded earlier.
    default: break;
    }
    ++tally.dropped;
}

}  // namespace

QueryStory::QueryStory(const Session& session, QueryDescription query)
    : session_(&session), query_(std::move(query)), prepared_(prepare_query(live(), query_).query),
      answer_(run_query(live(), query_, &trace_)) {}

const QueryEvent* QueryStory::event(std::size_t step) const {
    return step > 0 && step <= trace_.events.size() ? &trace_.events[step - 1] : nullptr;
}

ObjectId QueryStory::object(std::size_t step) const {
    const QueryEvent* now = event(step);
    return now != nullptr && now->stage != QueryStage::tree ? live().object_of(now->body) : ObjectId{};
}

std::optional<QueryFate> QueryStory::fate(std::size_t step) const {
    const QueryEvent* now = event(step);
    if (now == nullptr) return std::nullopt;
    switch (now->outcome) {
    case QueryOutcome::passed: return std::nullopt;
    case QueryOutcome::blocked: return QueryFate::blocked;
    case QueryOutcome::touched: return QueryFate::touched;
    case QueryOutcome::buffer_full: return QueryFate::buffer_full;
    case QueryOutcome::culled:
    case QueryOutcome::beyond_block: return QueryFate::behind_block;
    case QueryOutcome::rejected: break;
    }
    constexpr std::array by_stage{QueryFate::pruned, QueryFate::pruned,   QueryFate::filtered,
                                  QueryFate::missed, QueryFate::filtered, QueryFate::touch_dropped};
    return by_stage[static_cast<std::size_t>(now->stage)];
}

Real QueryStory::reach(std::size_t step) const {
    if (step < trace_.events.size()) return trace_.events[step].reach;  // As the next event begins.
    if (answer_.block) return std::max(Real{0}, answer_.block->distance);
    return query_.is_cast() ? query_.max_distance : 0;
}

std::optional<std::size_t> QueryStory::next_in_stage(std::size_t step, QueryStage stage) const {
    for (std::size_t ahead = 1; ahead <= size(); ++ahead) {
        const std::size_t at = (step + ahead) % size();
        if (event(at) != nullptr && event(at)->stage == stage) return at;
    }
    return std::nullopt;
}

const PrunerTree& QueryStory::tree_of(const QueryEvent& event) const {
    const Pruners& pruners = live().world.pruners();
    return (event.source == QuerySource::static_tree ? pruners.fixed : pruners.moving).tree();
}

std::vector<PrunerEntry> QueryStory::entries_below(const QueryEvent& node_event) const {
    const PrunerTree& tree = tree_of(node_event);
    std::vector<PrunerEntry> entries;
    std::vector<std::int32_t> waiting{node_event.node};
    while (!waiting.empty()) {
        const PrunerTree::Node& node = tree.node(waiting.back());
        waiting.pop_back();
        if (node.is_leaf())
            std::ranges::copy(tree.entries_of(node), std::back_inserter(entries));
        else
            for (std::int32_t child = node.child_count - 1; child >= 0; --child)
                waiting.push_back(node.first_child + child);
    }
    return entries;
}

std::vector<Figure> QueryStory::figures(const QueryStep& step) const {
    std::vector<Figure> figures;
    const auto add_hit = [&](const ShapeHit& hit) {
        if (!query_.is_cast()) return;
        figures.push_back({"Distance", hit.distance});
        if (!hit.initial_overlap || hit.distance < 0) figures.push_back({"Point", hit.point});
        figures.push_back({"Normal", hit.normal, false});
    };
    const QueryEvent* now = event(step.index);
    if (step.index == 0) {
        figures.push_back({query_.is_cast() ? "Start" : "Position", query_.placement.position});
        if (query_.is_cast()) figures.push_back({"Direction", prepared_.volume.direction, false});
        if (query_.inflation > 0) figures.push_back({"Inflation", query_.inflation});
    } else if (now == nullptr) {
        if (answer_.block) add_hit(*answer_.block);
    } else if (now->hit) {
        add_hit(*now->hit);
    } else if (step.miss && std::isfinite(step.miss->distance)) {
        figures = {
            {"Gap", step.miss->distance}, {"On the query", step.miss->point_a}, {"On the body", step.miss->point_b}};
    } else if (now->stage <= QueryStage::shape_bounds && !now->box.empty()) {
        figures = {{"Box from", now->box.min}, {"Box to", now->box.max}};
    }
    return figures;
}

QueryStep QueryStory::describe(std::size_t step) const {
    QueryStep described{.index = step, .title = title(step)};
    for (const QueryEvent& past : std::span(trace_.events).first(std::min(step, trace_.events.size())))
        count_event(past, described.tallies[static_cast<std::size_t>(past.stage)]);
    if (fate(step) == QueryFate::missed)
        described.miss = closest_approach(prepared_.volume, live().world.query_target(event(step)->body));
    described.sentence = sentence(described);
    described.figures = figures(described);
    return described;
}

}  // namespace narrowscope
