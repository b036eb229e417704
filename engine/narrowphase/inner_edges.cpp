#include "engine/narrowphase/inner_edges.hpp"

namespace narrowscope {
namespace {

/// How far a neighbouring triangle rises in front of a contact's normal.
struct Obstruction {
    std::int32_t triangle = -1;
    Real sine = 0;
    Real height = 0;
};

Vec3 unit_normal_of(const Triangle& triangle) {
    return unit_or(area_normal(triangle.corners[0], triangle.corners[1], triangle.corners[2]), y_axis);
}

/// In the surface's frame, with `normal` pointing away from it. Neighbours are the triangles within `touching`.
Obstruction find_obstruction(const MeshData& surface, std::int32_t own, const Vec3& point, const Vec3& normal,
                             Real touching) {
    const Vec3 own_normal = unit_normal_of(surface.triangle(own));
    Obstruction worst;
    surface.tree.query(Aabb{point, point}.padded(touching), [&](std::int32_t index) {
        if (index == own) return;
        const Triangle neighbour = surface.triangle(index);
        const Vec3 offset = nearest_on_triangle(neighbour.corners[0] - point, neighbour.corners[1] - point,
                                                neighbour.corners[2] - point)
                                .point;
        if (length(offset) > touching) return;
        // A real crease has a fan of genuine normals, which a search finds only roughly. A flat joint has just one.
        const Real allowed_sine =
            std::min(5e-3, 0.05 * length(cross(own_normal, unit_normal_of(neighbour)))) + tolerance::parallel;
        for (const Vec3& corner : neighbour.corners) {
            const Vec3 along = corner - point - offset;
            const Real height = dot(along, normal);
            if (length(along) <= touching || height <= allowed_sine * length(along)) continue;
            worst.sine = std::max(worst.sine, height / length(along));
            if (height <= worst.height) continue;
            worst.height = height;
            worst.triangle = index;
        }
    });
    return worst;
}

}  // namespace

Separation with_exact_face_normal(const PartView& a, const PartView& b, const ConvexPair& pair, Separation found,
                                  Real tolerance) {
    if (a.surface == nullptr && b.surface == nullptr) return found;
    const Vec3 face = a.surface != nullptr ? unit_normal_of(std::get<Triangle>(*a.shape))
                                           : pair.b_in_a.direction(unit_normal_of(std::get<Triangle>(*b.shape)));
    const Real lean = length(cross(face, found.normal));
    if (lean <= tolerance::rounding || square(lean) > tolerance::simulation) return found;
    const SupportPlane plane = pair.plane_along(dot(face, found.normal) < 0 ? -face : face);
    if (plane.gap < found.distance - tolerance) return found;
    found.normal = plane.normal;
    found.point_b = found.point_a - found.distance * found.normal;
    return found;
}

InnerEdgeVerdict judge_inner_edge(const PartView& a, const PartView& b, const ConvexPair& pair, const Separation& found,
                                  Real threshold, ConvexTrace* trace) {
    const bool surface_is_a = a.surface != nullptr;
    const PartView& triangle = surface_is_a ? a : b;
    const PartView& other = surface_is_a ? b : a;
    if (surface_is_a == (b.surface != nullptr) || !is_convex(type_of(*other.shape))) return {};

    const Transform frame = surface_is_a ? Transform{} : pair.b_in_a;
    const Real outwards = surface_is_a ? -1 : 1;
    const Vec3 normal = frame.local_direction(outwards * found.normal);
    const Vec3 point = frame.local_point(surface_is_a ? found.point_a : found.point_b);
    Vec3 face = unit_normal_of(std::get<Triangle>(*triangle.shape));
    if (length(cross(normal, face)) <= tolerance::parallel) return {};
    const Vec3 centre =
        frame.local_point(surface_is_a ? pair.b_in_a.point(inner_point(*pair.b)) : inner_point(*pair.a));
    if (dot(face, centre - point) < 0) face = -face;

    const Obstruction obstruction =
        find_obstruction(*triangle.surface, triangle.part.triangle, point, normal, 0.01 * threshold + pair.rounding);
    if (obstruction.triangle < 0) return {};

    InnerEdgeVerdict verdict{InnerEdgeAction::dropped, obstruction.triangle, outwards * frame.direction(face)};
    Patch patch = clip_patch(pair, verdict.normal, start_run<ClipTrace>(trace));
    const PatchPoint* deepest = deepest_of(patch);
    if (deepest == nullptr) return verdict;
    // Leaving through the face must be no longer than clearing the neighbour too. Otherwise this is, say, the wall
    // under a ledge that the body stands on, and the wall's normal would throw the body sideways.
    constexpr Real harmless_lean = 0.05;
    if (-deepest->distance <= std::max(obstruction.height - found.distance, 0.0) + threshold) {
        verdict.action = InnerEdgeAction::face_normal;
        verdict.patch = patch;
    } else if (obstruction.sine < harmless_lean) {
        return {};
    }
    return verdict;
}

}  // namespace narrowscope
