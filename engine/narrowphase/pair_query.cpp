#include "engine/narrowphase/pair_query.hpp"

#include "engine/narrowphase/collide.hpp"
#include "engine/narrowphase/convex_test.hpp"
#include "engine/narrowphase/midphase.hpp"

namespace narrowscope {
namespace {

DispatchCell chosen_cell(const PairQueryOptions& options, ShapeType a, ShapeType b) {
    static const DispatchTable defaults;
    if (options.algorithm && applies(*options.algorithm, a, b)) return cell_for(*options.algorithm, a, b);
    return defaults.at(a, b);
}

Separation query_parts(const PartView& a, const PartView& b, DispatchCell cell, const SearchSettings& settings,
                       ConvexCache& cache, LeafTrace* leaf) {
    const ConvexPair pair(*a.shape, *b.shape, Transform(relative_to(a.pose, b.pose)));
    const Separation found =
        transformed(test_convex(cell, pair, settings, cache, leaf != nullptr ? &leaf->convex : nullptr).separation,
                    Transform(a.pose));
    if (leaf != nullptr) leaf->separation = found;
    return found;
}

/// Branch and bound: each part found narrows the search to those that could be nearer, or that overlap.
void query_each_part(const PlacedShape& a, const PlacedShape& b, const PairQueryOptions& options, PairAnswer& answer,
                     PairTrace* trace) {
    const Real size = std::min(size_of(a.shape), size_of(b.shape));
    const Real touching = std::isfinite(size) ? tolerance::exact * size : 0;
    SearchSettings settings = options.search;
    Real lower = infinity;
    std::optional<LeafTrace> unlisted_best;
    const auto visit = [&](const PartView& part_a, const PartView& part_b) {
        const DispatchCell cell = chosen_cell(options, type_of(*part_a.shape), type_of(*part_b.shape));
        if (cell.algorithm == Algorithm::none) return;
        LeafTrace* leaf = start_leaf(trace, part_a, part_b, cell);
        std::optional<LeafTrace> unlisted;
        if (trace != nullptr && leaf == nullptr)
            leaf = &unlisted.emplace(
                LeafTrace{{*part_a.shape, part_a.pose, part_a.part}, {*part_b.shape, part_b.pose, part_b.part}, cell});
        ConvexCache cold;
        const Separation found = query_parts(part_a, part_b, cell, settings, cold, leaf);
        lower = std::min(lower, found.lower);
        if (found.upper <= 4 * touching) answer.overlapping.push_back({part_a.part, part_b.part});
        if (found.distance >= answer.separation.distance) return;
        answer.separation = found;
        answer.parts = {part_a.part, part_b.part};
        unlisted_best = std::move(unlisted);
        settings.max_distance = std::min(settings.max_distance, std::max(found.upper, 0.0) + touching);
    };
    for_each_part_pair({&a.shape, a.pose}, {&b.shape, b.pose}, settings.max_distance, visit, trace);
    if (unlisted_best) trace->leaves.push_back(std::move(*unlisted_best));
    std::sort(answer.overlapping.begin(), answer.overlapping.end());
    if (answer.separation.algorithm != Algorithm::none) {
        answer.separation.lower = std::min(lower, settings.max_distance);
    } else if (settings.max_distance < infinity) {
        answer.separation.lower = settings.max_distance;
        answer.separation.termination = Termination::separating_axis;
    }
}

}  // namespace

PairAnswer query_pair(const PlacedShape& a, const PlacedShape& b, const PairQueryOptions& options, PairTrace* trace) {
    const ShapeType type_a = type_of(a.shape);
    const ShapeType type_b = type_of(b.shape);
    const DispatchCell cell = chosen_cell(options, type_a, type_b);
    if (trace != nullptr) *trace = {.cell = cell, .contact_threshold = contact_threshold(a.shape, b.shape)};

    PairAnswer answer{.handler = cell.algorithm, .cache = options.warm_start};
    if (has_parts(type_a) || has_parts(type_b)) {
        query_each_part(a, b, options, answer, trace);
    } else if (cell.algorithm != Algorithm::none && options.algorithm.value_or(cell.algorithm) == cell.algorithm) {
        const PartView whole_a{&a.shape, a.pose};
        const PartView whole_b{&b.shape, b.pose};
        answer.separation = query_parts(whole_a, whole_b, cell, options.search, answer.cache,
                                        start_leaf(trace, whole_a, whole_b, cell));
    }
    return answer;
}

}  // namespace narrowscope
