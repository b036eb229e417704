#include "engine/algorithms/epa.hpp"

#include "engine/algorithms/polytope.hpp"
#include "engine/shapes/closest_point.hpp"

#include <memory>

namespace narrowscope {
namespace {

/// Whether the origin is farther than `near` from each plane of a tetrahedron, as it usually is.
bool is_clear_of_every_face(const Simplex& simplex, Real near) {
    for (std::size_t first = 0; first < 4; ++first) {
        const Vec3& corner = simplex[first].point;
        const Vec3 normal = area_normal(corner, simplex[(first + 1) % 4].point, simplex[(first + 2) % 4].point);
        if (square(dot(normal, corner)) <= square(near) * length_squared(normal)) return false;
    }
    return true;
}

/// Drops each vertex without which the simplex still comes within `near` of the origin. What is left is not so thin
/// that rounding could turn it inside out.
Simplex without_idle_vertices(Simplex simplex, Real near) {
    if (simplex.full() && is_clear_of_every_face(simplex, near)) return simplex;
    for (std::size_t i = 0; i < simplex.size() && simplex.size() > 1;) {
        Simplex rest = simplex;
        rest.erase_at(i);
        const bool idle = length(nearest_on_simplex(rest).point) <= near;
        if (idle) simplex = rest;
        i = idle ? 0 : i + 1;
    }
    return simplex;
}

/// Unit directions at right angles to the simplex and to each other.
FixedVector<Vec3, 3> directions_out_of(const Simplex& simplex) {
    if (simplex.size() == 1) return {y_axis, x_axis, z_axis};
    if (simplex.size() == 3)
        return {unit_or(area_normal(simplex[0].point, simplex[1].point, simplex[2].point), y_axis)};
    const Vec3 along = unit_or(simplex[1].point - simplex[0].point, x_axis);
    return {perpendicular(along), cross(along, perpendicular(along))};
}

/// Adds the support point farthest out of the simplex until it is a tetrahedron. Fails if A - B has no volume.
bool grow_to_tetrahedron(const ConvexPair& pair, Real tolerance, Simplex& simplex, SupportPlane& best,
                         EpaTrace* trace) {
    while (!simplex.full()) {
        EpaSeed farthest;
        Real height = tolerance / 4;
        for (const Vec3& axis : directions_out_of(simplex)) {
            for (const Vec3& direction : {-axis, axis}) {
                const SupportPoint support = pair.core_support(direction);
                keep_better(best, {-direction, -dot(support.point, direction) - pair.skin()});
                if (dot(support.point - simplex[0].point, direction) <= height) continue;
                height = dot(support.point - simplex[0].point, direction);
                farthest = {direction, support};
            }
        }
        if (farthest.direction == Vec3{0}) return false;
        simplex.push_back(farthest.support);
        if (trace != nullptr) trace->seeds.push_back(farthest);
    }
    return true;
}

/// The point under the origin on the last face. Where a flat side of A - B is several triangles, the last face's
/// plane is right but the point may lie in another of them.
SupportPoint deepest_point(const Polytope& polytope, int last_face, Real tolerance) {
    const EpaFace& last = polytope.face(last_face);
    const Vec3 foot = last.distance * last.normal;
    Real best_miss = infinity;
    SupportPoint best;
    const auto holds_foot = [&](int face) {
        const Simplex vertices = polytope.corners_of(face);
        const Corners corners{vertices[0].point - foot, vertices[1].point - foot, vertices[2].point - foot};
        const Region region = region_of_origin(corners, 3);
        if (length_squared(region.nearest) < best_miss) {
            best_miss = length_squared(region.nearest);
            best = blend(vertices, weights_in(region, corners));
        }
        return region.corners == 0b111;
    };
    if (holds_foot(last_face)) return best;
    for (const int face : polytope.candidates()) {
        if (polytope.face(face).distance <= last.distance + 4 * tolerance) holds_foot(face);
    }
    return best;
}

[[gnu::flatten]] void expand_until_done(const ConvexPair& pair, const SearchSettings& settings, Polytope& polytope,
                                        EpaResult& result, EpaTrace* trace) {
    const Real tolerance = pair.tolerance(settings);
    while (result.termination == Termination::iteration_cap && result.iterations < settings.max_iterations) {
        EpaStep step{.closest_face = polytope.closest_face(4 * tolerance - result.plane.gap - pair.skin())};
        if (step.closest_face < 0) {
            result.termination = Termination::no_progress;
            return;
        }
        ++result.iterations;
        const EpaFace face = polytope.face(step.closest_face);
        step.support = pair.core_support(face.normal);
        const Real height = dot(step.support.point, face.normal);
        const SupportPlane plane{-face.normal, -height - pair.skin()};
        keep_better(result.plane, plane);
        result.last_normal = plane.normal;
        if (face.distance >= 0) result.upper = std::min(result.upper, -face.distance - pair.skin());

        if (height - face.distance <= tolerance) {
            result.termination = Termination::converged;
            result.plane = plane;
            result.deepest = deepest_point(polytope, step.closest_face, tolerance);
        } else {
            // A growing polytope's faces only move outwards; one that does not is the work of rounding.
            step.expanded = polytope.expand(step.closest_face, step.support, pair.rounding / 8,
                                            face.distance - 4 * tolerance, trace != nullptr ? &step : nullptr);
            if (!step.expanded) result.termination = Termination::no_progress;
        }
        step.lower = result.plane.gap;
        step.upper = result.upper;
        if (trace != nullptr) trace->steps.push_back(std::move(step));
    }
}

}  // namespace

EpaResult epa_depth(const ConvexPair& pair, const GjkResult& gjk, const SearchSettings& settings, EpaTrace* trace) {
    const Real tolerance = pair.tolerance(settings);
    EpaResult result{.plane = gjk.plane, .last_normal = gjk.plane.normal, .upper = gjk.upper};
    Simplex simplex = without_idle_vertices(gjk.simplex, tolerance / 4);
    if (trace != nullptr) *trace = {.skins = pair.skins, .tolerance = tolerance, .from_gjk = simplex};

    if (grow_to_tetrahedron(pair, tolerance, simplex, result.plane, trace)) {
        // On the heap, so that the thread's storage is looked up once and not at each use.
        thread_local const auto memory = std::make_unique<Polytope>();
        Polytope& polytope = *memory;
        polytope.restart(simplex);
        expand_until_done(pair, settings, polytope, result, trace);
        if (trace != nullptr) {
            trace->vertices = polytope.vertices();
            trace->faces = polytope.faces();
        }
    } else {
        result.termination = Termination::flat_difference;
        result.deepest = gjk.nearest;
    }
    if (trace != nullptr) trace->termination = result.termination;
    return result;
}

}  // namespace narrowscope
