#include "engine/queries/way_out.hpp"

#include "engine/queries/exact_test_trace.hpp"
#include "engine/queries/target_parts.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {
namespace {

QueryVolume moved_along(QueryVolume volume, const Vec3& direction, Real distance) {
    volume.pose.position += distance * direction;
    volume.direction = direction;
    return volume;
}

/// Visits the parts that the volume touches where it stands.
void for_each_touched_part(QueryVolume volume, const QueryTarget& target,
                           const std::function<void(const PartView&)>& visit) {
    volume.max_distance = 0;
    for_each_target_part(volume, target, BoxRank::travel, 0, [&](const PartView& part) {
        if (cast_convex(volume, part, 0, 1)) visit(part);
    });
}

/// How far the volume goes before it has left a part that it touches: where it would hit, coming back from beyond.
Real distance_through(const QueryVolume& volume, const PartView& part) {
    if (type_of(*part.shape) == ShapeType::plane) {
        const Separation found = separation_at_start(volume, part);
        const Real climb = dot(volume.direction, found.normal);
        return climb > 0 ? -found.distance / climb : infinity;
    }
    const Real beyond = 2 * (distance(volume.pose.position, part.pose.position) + reach_of(*part.shape) +
                             reach_of(volume.shape) + volume.inflation);
    QueryVolume returning = moved_along(volume, volume.direction, beyond);
    returning.direction = -volume.direction;
    const std::optional<ShapeHit> hit = cast_convex(returning, part, beyond, HitOptions{}.max_rounds);
    return hit ? beyond - hit->distance : 0;
}

/// How far the volume goes in one direction before it is clear of the whole target; infinite beyond `limit`.
Real distance_to_clear(const QueryVolume& volume, const QueryTarget& target, const Vec3& direction, Real limit) {
    constexpr int most_moves = 256;
    const Real nudge = 100 * tolerance::exact * size_of(volume.shape) +
                       1e3 * tolerance::rounding * (length(volume.pose.position) + volume.inflation);
    Real travelled = 0;
    for (int move = 0; move < most_moves && travelled < limit; ++move) {
        QueryVolume here = moved_along(volume, direction, travelled + nudge);
        std::optional<Real> farther;
        for_each_touched_part(here, target, [&](const PartView& part) {
            farther = std::max(farther.value_or(0), distance_through(here, part));
        });
        if (!farther && !tetrahedron_around(here, target)) return travelled;
        if (!farther) {
            // Wholly inside a soft solid: on to its surface.
            here.max_distance = plane_reach;
            const std::vector<ShapeHit> hits = exact_test(here, target, {MeshHits::all});
            const auto face = std::ranges::find(hits, false, &ShapeHit::initial_overlap);
            farther = face != hits.end() ? face->distance : infinity;
        }
        travelled += nudge + *farther;
    }
    return infinity;
}

bool is_among(const std::vector<Vec3>& directions, const Vec3& direction) {
    return std::ranges::any_of(directions,
                               [&](const Vec3& other) { return dot(other, direction) > 1 - tolerance::exact; });
}

/// The first few distinct normals, and the way between them all.
std::vector<Vec3> likely_directions(const std::vector<Separation>& overlaps, bool solid) {
    constexpr std::size_t most_normals = 4;
    std::vector<Vec3> directions;
    Vec3 between{0};
    for (const Separation& found : overlaps) {
        if (directions.size() == most_normals || is_among(directions, found.normal)) continue;
        directions.push_back(found.normal);
        between += found.distance * -found.normal;
    }
    if (directions.size() > 1) directions.push_back(unit_or(between, y_axis));
    // A face does not know which of its sides is the solid's outside.
    for (std::size_t index = solid ? directions.size() : 0; index > 0; --index)
        directions.push_back(-directions[index - 1]);
    return directions;
}

}  // namespace

void measure_way_out(const QueryVolume& volume, const QueryTarget& target, ShapeHit& hit, ExactTestTrace* trace) {
    if (target.soft == nullptr && !has_parts(type_of(*target.shape))) {
        const Separation found = separation_at_start(volume, {target.shape, target.pose},
                                                     trace != nullptr ? &trace->depth.emplace() : nullptr);
        hit = {std::min(found.distance, 0.0), found.point_b, found.normal, hit.part, true, found.termination};
        return;
    }

    std::vector<Separation> overlaps;
    std::vector<Separation> faces;
    for_each_touched_part(volume, target, [&](const PartView& part) {
        overlaps.push_back(separation_at_start(volume, part));
        // The shortest way off a triangle is often sideways, onto its neighbour.
        if (const auto face = face_plane(volume, part))
            faces.push_back({.distance = face->gap, .normal = face->normal});
    });
    std::ranges::stable_sort(overlaps, {}, &Separation::distance);
    if (overlaps.empty()) {
        QueryVolume standing = volume;
        standing.kind = QueryKind::overlap;
        overlaps.push_back(closest_approach(standing, target));
    }
    std::ranges::stable_sort(faces, std::greater{}, &Separation::distance);
    const bool solid = target.soft != nullptr && !target.soft->tetras.empty();
    std::vector<Vec3> directions = likely_directions(faces, solid);
    for (const Vec3& direction : likely_directions(overlaps, solid))
        if (!is_among(directions, direction)) directions.push_back(direction);
    directions.push_back(-volume.direction);

    WayOut best;
    for (const Vec3& direction : directions) {
        const WayOut way{direction, distance_to_clear(volume, target, direction, best.distance)};
        if (trace != nullptr) trace->ways_out.push_back(way);
        if (way.distance < best.distance) best = way;
    }
    const Separation& deepest = overlaps.front();
    if (best.distance < infinity)
        hit = {0 - best.distance, deepest.point_b, best.direction, hit.part, true, Termination::converged};
    else
        hit = {std::min(deepest.distance, 0.0), deepest.point_b, deepest.normal, hit.part, true,
               Termination::no_progress};
}

}  // namespace narrowscope
