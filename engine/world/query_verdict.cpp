#include "engine/world/query_verdict.hpp"

#include <map>

namespace narrowscope {
namespace {

/// A trace's events, by what they are about.
struct QueryTraceIndex {
    std::map<BodyId, std::vector<std::size_t>> of_body;
    std::map<std::pair<QuerySource, std::int32_t>, std::size_t> of_pruned_node;
    Real block_distance = infinity;

    explicit QueryTraceIndex(const QueryTrace& trace) {
        for (std::size_t index = 0; index < trace.events.size(); ++index) {
            const QueryEvent& event = trace.events[index];
            if (event.stage != QueryStage::tree)
                of_body[event.body].push_back(index);
            else if (event.outcome != QueryOutcome::passed)
                of_pruned_node[{event.source, event.node}] = index;
            if (event.outcome == QueryOutcome::blocked && event.hit) block_distance = event.hit->distance;
        }
    }
};

QueryFate fate_at(const QueryEvent& event, Real block_distance) {
    switch (event.outcome) {
    case QueryOutcome::blocked: return QueryFate::blocked;
    case QueryOutcome::touched: return QueryFate::touched;
    case QueryOutcome::beyond_block:
    case QueryOutcome::culled: return QueryFate::behind_block;
    default: break;
    }
    if (event.stage <= QueryStage::shape_bounds) return QueryFate::pruned;
    if (event.stage == QueryStage::exact_test) return QueryFate::missed;
    if (event.stage != QueryStage::record) return QueryFate::filtered;
    // Room in the buffer would not have saved a touch behind the final block.
    if (event.hit && event.hit->distance > block_distance) return QueryFate::behind_block;
    return event.outcome == QueryOutcome::buffer_full ? QueryFate::buffer_full : QueryFate::touch_dropped;
}

/// Each of a body's hits ends as its last event says, and the body fares as well as its best hit.
std::size_t settling_event(const QueryTrace& trace, std::span<const std::size_t> events, Real block_distance) {
    std::map<Part, std::size_t> last_of_hit;
    for (const std::size_t index : events)
        if (const std::optional<ShapeHit>& hit = trace.events[index].hit) last_of_hit[hit->part] = index;
    if (last_of_hit.empty()) return events.back();
    const auto merit = [&](const auto& entry) {
        const QueryEvent& event = trace.events[entry.second];
        return std::pair(fate_at(event, block_distance), event.hit->distance);
    };
    return std::ranges::min_element(last_of_hit, {}, merit)->second;
}

std::optional<std::size_t> event_of_pruned_ancestor(const Pruners& pruners, const QueryTraceIndex& index, BodyId body) {
    const bool is_static = pruners.fixed.holds(body);
    const Pruner& pruner = is_static ? pruners.fixed : pruners.moving;
    const QuerySource source = is_static ? QuerySource::static_tree : QuerySource::dynamic_tree;
    for (std::int32_t node = pruner.leaf_of(body); node >= 0; node = pruner.tree().node(node).parent)
        if (const auto found = index.of_pruned_node.find({source, node}); found != index.of_pruned_node.end())
            return found->second;
    return std::nullopt;
}

FilteredBy rejecting_rule(const SceneQuery& query, const QueryEvent& event, const QueryFilterVerdict& filter) {
    if (event.stage == QueryStage::post_filter) return FilteredBy::post_filter;
    if (event.by_callback) return FilteredBy::pre_filter;
    if (std::ranges::find(query.ignored, event.body) != query.ignored.end()) return FilteredBy::ignore_list;
    if (filter.masks_intersect) return FilteredBy::ignore_mask;
    if (filter.geometry_missing) return FilteredBy::geometry;
    if (query.filter.by_object_type) return FilteredBy::object_types;
    if (filter.of_query != Response::none) return FilteredBy::body_response;
    return filter.of_body == Response::none ? FilteredBy::both_responses : FilteredBy::query_response;
}

QueryVerdict read_verdict(const World& world, const SceneQuery& query, const QueryTrace& trace,
                          const QueryTraceIndex& index, BodyId body) {
    QueryVerdict verdict{.body = body, .filter = judge(query.filter, world.info(body).filter)};
    if (const auto own = index.of_body.find(body); own != index.of_body.end())
        verdict.event = settling_event(trace, own->second, index.block_distance);
    else
        verdict.event = event_of_pruned_ancestor(world.pruners(), index, body);
    if (!verdict.event) {
        const bool is_static = world.pruners().fixed.holds(body);
        const bool searched = is_static ? query.options.search_static : query.options.search_dynamic;
        verdict.fate = searched ? QueryFate::not_reached : QueryFate::not_searched;
        return verdict;
    }

    const QueryEvent& event = trace.events[*verdict.event];
    verdict.fate = fate_at(event, index.block_distance);
    verdict.hit = event.hit;
    if (verdict.fate == QueryFate::filtered) verdict.rule = rejecting_rule(query, event, verdict.filter);
    if (verdict.fate == QueryFate::missed) verdict.miss = closest_approach(query.volume, world.query_target(body));
    if (verdict.fate == QueryFate::behind_block && !verdict.hit) {
        // Only a box lay beyond the block. The body itself may be off the path.
        const std::vector<ShapeHit> hits = exact_test(query.volume, world.query_target(body), query.options.hits);
        if (hits.empty())
            verdict.fate = QueryFate::pruned;
        else
            verdict.hit = hits.front();
    }
    return verdict;
}

}  // namespace

std::vector<QueryVerdict> query_verdicts(const World& world, const SceneQuery& query, const QueryTrace& trace) {
    const QueryTraceIndex index(trace);
    std::vector<QueryVerdict> verdicts;
    verdicts.reserve(world.bodies().size());
    for (const BodyId body : world.bodies())
        verdicts.push_back(read_verdict(world, query, trace, index, body));
    return verdicts;
}

QueryVerdict query_verdict(const World& world, const SceneQuery& query, const QueryTrace& trace, BodyId body) {
    return read_verdict(world, query, trace, QueryTraceIndex(trace), body);
}

}  // namespace narrowscope
