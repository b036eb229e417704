/// The title and the sentence of each step of a query.
#include "app/explain/query/query_phrases.hpp"
#include "app/explain/query/query_story.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

/// The first two stages see a shape as its box.
std::string_view box_test_subject(const QueryDescription& query) {
    if (query.type == QueryType::raycast) return "The ray";
    return query.is_cast() ? "The query's moving box" : "The query's box";
}

std::string_view outcome_word(const QueryEvent& event) {
    switch (event.outcome) {
    case QueryOutcome::beyond_block: return "beyond the block";
    case QueryOutcome::blocked: return "blocks";
    case QueryOutcome::touched: return "touches";
    case QueryOutcome::culled: return "culled";
    case QueryOutcome::buffer_full: return "no room";
    default: break;
    }
    const bool passed = event.outcome == QueryOutcome::passed;
    switch (event.stage) {
    case QueryStage::tree: return passed ? "entered" : "pruned";
    case QueryStage::shape_bounds: return passed ? "reached" : "pruned";
    case QueryStage::exact_test: return passed ? "hit" : "missed";
    case QueryStage::record: return "dropped";
    default: return name_of(event.response);
    }
}

std::string bounds_sentence(const QueryDescription& query, const QueryEvent& event, std::string_view name) {
    const bool in_bucket = event.source == QuerySource::static_bucket || event.source == QuerySource::dynamic_bucket;
    const std::string origin = event.source == QuerySource::cache ? "The cached body is tried before any tree. "
                               : in_bucket
                                   ? fmt::format("Newer than the tree, it waits in the {}. ", title_of(event.source))
                                   : "";
    if (event.outcome == QueryOutcome::beyond_block)
        return fmt::format("{}The box of {} lies beyond the block at {}, so it is skipped.", origin, name,
                           length_text(event.reach));
    const bool passed = event.outcome == QueryOutcome::passed;
    return fmt::format("{}{} {} the box of {}, so {}.", origin, box_test_subject(query), passed ? "meets" : "misses",
                       name, passed ? "the filters are asked about it" : "its shape is never tested");
}

std::string exact_sentence(const QueryDescription& query, const QueryEvent& event, std::string_view name,
                           const std::optional<Separation>& miss) {
    if (miss) return fmt::format("The box of {} was in the way, but {}.", name, miss_reason(*miss));
    const ShapeHit& hit = *event.hit;
    const std::string target =
        hit.part == Part{} ? std::string(name) : fmt::format("{} ({})", name, part_text(hit.part));
    if (event.outcome == QueryOutcome::beyond_block)
        return fmt::format("At full length it would hit {} after {}, but the block has shortened it to {}.", target,
                           length_text(hit.distance), length_text(event.reach));
    if (!query.is_cast()) return fmt::format("The query's shape overlaps {}.", target);
    if (hit.distance < 0)
        return fmt::format("The sweep starts {} deep in {}. The normal is the way out.", length_text(-hit.distance),
                           target);
    if (hit.initial_overlap)
        return fmt::format("The cast starts inside {}: a hit at distance 0, with the reversed direction as its normal.",
                           target);
    return fmt::format("The {} hits {} after {}, within its reach of {}.", query.has_shape() ? "swept shape" : "ray",
                       target, length_text(hit.distance), length_text(event.reach));
}

std::string post_filter_sentence(const QueryDescription& query, const QueryEvent& event, std::string_view name) {
    if (!event.by_callback)
        return fmt::format("No rule changes this hit, so the answer to {} stays {}.", name, name_of(event.response));
    return fmt::format("Seeing the hit on {}, {} changes the answer to {}{}.", name,
                       rule_phrase(deciding_rule(query, *event.hit)), name_of(event.response),
                       event.response == Response::none ? ", so the hit is discarded" : "");
}

}  // namespace

std::string QueryStory::title(std::size_t step) const {
    const QueryEvent* now = event(step);
    if (now == nullptr) return step == 0 ? "Start" : "Result";
    const std::string subject = now->stage != QueryStage::tree ? std::string(live().name_of(now->body))
                                : now->depth == 0              ? "root"
                                                               : fmt::format("node {}", now->node);
    return fmt::format("{}  ·  {}: {}", title_of(now->stage), subject, outcome_word(*now));
}

std::string QueryStory::sentence(const QueryStep& step) const {
    const QueryEvent* now = event(step.index);
    if (now == nullptr) return step.index == 0 ? opening_sentence() : result_sentence(step);
    switch (now->stage) {
    case QueryStage::tree: return node_sentence(*now);
    case QueryStage::shape_bounds: return bounds_sentence(query_, *now, live().name_of(now->body));
    case QueryStage::pre_filter: return pre_filter_sentence(*now);
    case QueryStage::exact_test: return exact_sentence(query_, *now, live().name_of(now->body), step.miss);
    case QueryStage::post_filter: return post_filter_sentence(query_, *now, live().name_of(now->body));
    case QueryStage::record: break;
    }
    return record_sentence(step.index);
}

std::string QueryStory::opening_sentence() const {
    const QueryOptions& options = query_.options;
    const std::string what = query_.is_cast()
                                 ? fmt::format("The {} sets out with its whole reach, {}.",
                                               query_.has_shape() ? "shape" : "ray", length_text(query_.max_distance))
                                 : "The shape stays where it is, and looks for what it overlaps.";
    if (!options.search_static && !options.search_dynamic) return what + " Both pruners are switched off.";
    return fmt::format("{} It searches {}{}.", what, prepared_.cached.valid() ? "the cached body, then " : "",
                       !options.search_dynamic  ? "only the static pruner"
                       : !options.search_static ? "only the dynamic pruner"
                                                : "the static pruner, then the dynamic one");
}

std::string QueryStory::node_sentence(const QueryEvent& event) const {
    const std::vector<PrunerEntry> below = entries_below(event);
    if (below.empty()) return "Every body below this node has been removed, so its box is empty.";
    const bool is_leaf = tree_of(event).node(event.node).is_leaf();
    const std::string node = event.depth == 0
                                 ? fmt::format("the root of the {}", title_of(event.source))
                                 : fmt::format("this {} at depth {} of the {}", is_leaf ? "leaf" : "branch",
                                               event.depth, title_of(event.source));
    const std::string bodies =
        below.size() == 1 ? std::string(live().name_of(below[0].body)) : fmt::format("its {} bodies", below.size());
    if (event.outcome == QueryOutcome::beyond_block)
        return fmt::format("Shortened to {}, the query stops short of {}, and skips {}.", length_text(event.reach),
                           node, bodies);
    if (event.outcome == QueryOutcome::rejected)
        return fmt::format("{} misses {}, so one test rules out {}.", box_test_subject(query_), node, bodies);
    if (is_leaf) return fmt::format("{} meets {}, and goes on to {}.", box_test_subject(query_), node, bodies);
    return fmt::format("{} meets {}, so its children are tested{}.", box_test_subject(query_), node,
                       query_.is_cast() ? ", the nearest first" : "");
}

std::string QueryStory::pre_filter_sentence(const QueryEvent& event) const {
    const std::string_view name = live().name_of(event.body);
    if (event.outcome == QueryOutcome::rejected)
        return fmt::format("There is no exact test for {}: {}.", name,
                           filter_reason(live(), query_, query_verdict(live().world, prepared_, trace_, event.body)));
    const Filter& filter = live().world.info(event.body).filter;
    const QueryFilterVerdict sides = judge(prepared_.filter, filter);
    const std::vector<std::string> channels = live().scene().channel_names();
    std::string by_filters =
        query_.filter.by_object_type
            ? fmt::format("The query asks for {} bodies, and {} is one, so the answer is {}.", channels[filter.channel],
                          name, name_of(sides.response()))
            : fmt::format("The query answers {} to {}, and {} answers {} to {}. The weaker counts: {}.",
                          name_of(sides.of_query), channels[filter.channel], name, name_of(sides.of_body),
                          channels[query_.filter.channel], name_of(sides.response()));
    if (!event.by_callback) return by_filters;
    return fmt::format("{} Then {} makes it {}.", by_filters, rule_phrase(deciding_rule(live(), query_, event.body)),
                       name_of(event.response));
}

std::string QueryStory::record_sentence(std::size_t step) const {
    const QueryEvent& now = *event(step);
    const std::string_view name = live().name_of(now.body);
    const std::string hit =
        query_.is_cast() ? fmt::format("{} at {}", name, length_text(now.hit->distance)) : std::string(name);
    switch (now.outcome) {
    case QueryOutcome::blocked:
        if (query_.options.any_hit)
            return fmt::format("Any hit will do: {} becomes the block, nearest or not, and the search stops.", hit);
        if (reach(step) == now.reach) return fmt::format("The block is now {}. The reach stays as it was.", hit);
        return fmt::format("The nearest block so far is {}. The reach shrinks from {} to {}.", name,
                           length_text(now.reach), length_text(reach(step)));
    case QueryOutcome::touched:
        if (!query_.is_cast())
            return fmt::format("An overlap has no distance and nothing blocks it: {} joins the list.", name);
        if (event(step - 1)->response == Response::block)
            return fmt::format("No-block turns the block on {} into a touch, so the query goes on as far.", hit);
        return fmt::format("The touch on {} is kept for now. A nearer block may still cull it.", hit);
    case QueryOutcome::culled:
        return fmt::format("The {} on {} {} the new block at {}, so it is dropped.", name_of(now.response), hit,
                           now.hit->distance > now.reach ? "lies behind" : "gives way to", length_text(now.reach));
    case QueryOutcome::buffer_full:
        return fmt::format("The buffer holds only {}, so it gives up its last: {}.",
                           counted(query_.options.touch_capacity, "touch", "touches"), hit);
    case QueryOutcome::beyond_block:
        return fmt::format("The hit on {} ties with the block. The one that comes first in the scene stays.", hit);
    default: return fmt::format("A single cast keeps no touches, so {} is dropped. Switch on multi to keep it.", hit);
    }
}

std::string QueryStory::result_sentence(const QueryStep& step) const {
    const StageTally& nodes = step.tallies[static_cast<std::size_t>(QueryStage::tree)];
    const std::size_t tested = step.tallies[static_cast<std::size_t>(QueryStage::pre_filter)].kept;
    return fmt::format("{}: {}. It took {}, and exact tests on {} of {}. Press the right arrow to go through them.",
                       answer_.block && query_.is_cast() ? "Blocked" : "Found", answer_phrase(live(), query_, answer_),
                       counted(nodes.kept + nodes.dropped, "node test"), tested,
                       counted(live().world.bodies().size(), "body", "bodies"));
}

}  // namespace narrowscope
