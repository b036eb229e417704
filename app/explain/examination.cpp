#include "app/explain/examination.hpp"

#include "app/explain/walkthrough.hpp"
#include "app/explain/wording.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

namespace narrowscope {
namespace {

/// Why the step's own trace cannot be shown.
struct Untested {
    std::string cause;  ///< In a few words.
    std::string sentence;
};

std::optional<Untested> why_untested(const PairInspection& inspection) {
    if (inspection.source == InspectionSource::skipped)
        return Untested{"asleep", "Neither body is awake, so the simulation skipped this pair."};
    if (inspection.source == InspectionSource::unpaired && inspection.response == Response::none)
        return Untested{"filtered out",
                        "Their filters or motion types rule this pair out, so the simulation never tests it."};
    if (inspection.source == InspectionSource::unpaired)
        return Untested{"bounds apart", "Their bounds are apart, so the broadphase made no pair and nothing ran."};
    if (inspection.trace->leaves.empty())
        return Untested{"all pruned", "No parts were within reach, so the simulation ran no exact test."};
    return std::nullopt;
}

ConvexCache cache_before(const PairInspection& inspection, PartPair parts) {
    for (const Manifold& manifold : inspection.before.manifolds)
        if (manifold.parts == parts) return manifold.cache;
    return {};
}

/// Replaces the leaf's search with a one-off query of the same two parts.
void query_leaf(LeafTrace& leaf, const PairInspection& inspection, const DispatchTable& table,
                const Experiment& wanted) {
    const ShapeType type_a = type_of(leaf.a.shape);
    const ShapeType type_b = type_of(leaf.b.shape);
    const PlacedShape a{leaf.a.shape, leaf.a.pose};
    const PlacedShape b{leaf.b.shape, leaf.b.pose};
    PairQueryOptions options;
    if (const Algorithm chosen = table.at(type_a, type_b).algorithm; chosen != Algorithm::none)
        options.algorithm = chosen;
    if (wanted.enabled) {
        if (wanted.algorithm && applies(*wanted.algorithm, type_a, type_b)) options.algorithm = wanted.algorithm;
        if (wanted.warm) {
            options.warm_start = cache_before(inspection, {leaf.a.part, leaf.b.part});
            if (options.warm_start.axis == Vec3{0}) options.warm_start = query_pair(a, b, options).cache;
        }
        options.search = wanted.search;
        if (auto& direction = options.search.start_direction)
            direction = conjugate(a.pose.rotation) * unit_or(*direction, x_axis);
    }
    PairTrace trace;
    LeafTrace fresh{.a = leaf.a, .b = leaf.b};
    fresh.separation = query_pair(a, b, options, &trace).separation;
    fresh.cell = trace.cell;
    if (!trace.leaves.empty()) fresh.convex = std::move(trace.leaves.front().convex);
    leaf = std::move(fresh);
}

std::size_t leaf_with(const PairTrace& trace, PartPair parts) {
    const auto found = std::find_if(trace.leaves.begin(), trace.leaves.end(), [parts](const LeafTrace& leaf) {
        return PartPair{leaf.a.part, leaf.b.part} == parts;
    });
    return static_cast<std::size_t>(found - trace.leaves.begin());
}

std::string reason_for_leaf(const PairInspection& inspection, const LeafTrace& leaf, bool forced) {
    const ShapeType a = type_of(leaf.a.shape);
    const ShapeType b = type_of(leaf.b.shape);
    if (leaf.a.part == Part{} && leaf.b.part == Part{})
        return dispatch_reason(forced || inspection.cell.algorithm != Algorithm::none ? leaf.cell : inspection.cell, a,
                               b);
    return fmt::format("{}, here {}. {}", title_of(inspection.cell.algorithm), parts_text({leaf.a.part, leaf.b.part}),
                       dispatch_reason(leaf.cell, a, b));
}

}  // namespace

Examination examine(const PairInspection& inspection, const DispatchTable& table, const Experiment& experiment,
                    std::optional<PartPair> parts) {
    assert(inspection.a && inspection.b && inspection.trace);
    std::optional<Untested> untested = why_untested(inspection);
    auto trace = std::make_shared<PairTrace>();
    if (!untested || inspection.source == InspectionSource::unpaired)
        *trace = *inspection.trace;
    else
        static_cast<void>(query_pair(*inspection.a, *inspection.b, {}, trace.get()));

    Examination result{.trace = trace, .leaf = nearest_leaf(*trace)};
    const auto part_a = parts ? find_part(*inspection.a, parts->a) : std::nullopt;
    const auto part_b = parts ? find_part(*inspection.b, parts->b) : std::nullopt;
    if (part_a && part_b) {
        result.leaf = leaf_with(*trace, *parts);
        if (result.leaf == trace->leaves.size()) {
            trace->leaves.push_back({.a = *part_a, .b = *part_b});
            if (!untested)
                untested = Untested{"part pruned", "These parts are not among those that the simulation tested."};
        }
    }
    if (result.leaf == trace->leaves.size()) {
        result.provenance = Provenance::fresh;
        result.tag = "Nothing ran";
        result.note = "There is nothing to step through.";
        result.reason = dispatch_reason(inspection.cell, type_of(inspection.a->shape), type_of(inspection.b->shape));
        return result;
    }

    LeafTrace& leaf = trace->leaves[result.leaf];
    if (leaf.patch_reused)
        untested =
            Untested{"patch reused",
                     fmt::format("The pair has moved only {} since its patch was clipped (the limit is {}), so the "
                                 "simulation reused that and ran no search.",
                                 length_text(leaf.movement), length_text(leaf.reuse_threshold))};
    if (experiment.enabled) {
        result.provenance = Provenance::forced;
        result.tag = "Forced run";
        result.note = "A one-off run with your settings. The simulation does not use it.";
    } else if (untested) {
        result.provenance = Provenance::fresh;
        result.tag = "Fresh run: " + untested->cause;
        result.note = untested->sentence + " These steps are a fresh, cold run.";
    } else {
        result.tag = "As simulated";
        result.note = "These are the very steps that the simulation runs in this frame.";
    }
    if (result.provenance != Provenance::simulated) query_leaf(leaf, inspection, table, experiment);
    if (!measures_distance(leaf.separation.termination) && leaf.cell.algorithm != Algorithm::none)
        result.exact_distance =
            query_pair({leaf.a.shape, leaf.a.pose}, {leaf.b.shape, leaf.b.pose}).separation.distance;
    if (inspection.advancement) result.note += " The advancement steps at the end are the simulation's own.";
    result.algorithm = leaf.cell.algorithm;
    result.reason = reason_for_leaf(inspection, leaf, experiment.enabled);
    return result;
}

std::optional<PlacedPart> find_part(const PlacedShape& whole, Part part) {
    PlacedPart found{whole.shape, whole.pose, part};
    const auto* compound = std::get_if<Compound>(&whole.shape);
    if (compound != nullptr) {
        if (part.child < 0 || part.child >= std::ssize(compound->data->children)) return std::nullopt;
        const Child& child = compound->data->children[static_cast<std::size_t>(part.child)];
        found.shape = child.shape;
        found.pose = whole.pose * child.pose;
    } else if (part.child >= 0) {
        return std::nullopt;
    }
    const MeshData* surface = surface_of(found.shape);
    if (surface == nullptr) return part.triangle < 0 ? std::optional(found) : std::nullopt;
    if (part.triangle < 0 || part.triangle >= std::ssize(surface->triangles)) return std::nullopt;
    found.shape = surface->triangle(static_cast<std::size_t>(part.triangle));
    return found;
}

}  // namespace narrowscope
