#include "engine/algorithms/closed_forms.hpp"

#include "engine/shapes/signed_distance.hpp"

namespace narrowscope {
namespace {

Construction construct(const ConvexPair& pair, ClosedFormCase which, const Vec3& core_a, const Vec3& core_b,
                       const Vec3& normal) {
    return {.which = which,
            .core_a = core_a,
            .core_b = core_b,
            .skins = pair.skins,
            .normal = normal,
            .distance = dot(core_a - core_b, normal) - pair.skin()};
}

/// The normal runs between the cores. Where they all but meet, rounding would choose it, so `across` takes its place:
/// a direction at right angles to both cores.
Construction join_cores(const ConvexPair& pair, ClosedFormCase which, const Vec3& core_a, const Vec3& core_b,
                        const Vec3& across) {
    const Vec3 offset = core_a - core_b;
    if (length(offset) > tolerance::exact * pair.size / 2)
        return construct(pair, which, core_a, core_b, normalize(offset));
    return construct(pair, ClosedFormCase::coincident, core_a, core_b, dot(offset, across) < 0 ? -across : across);
}

struct Segment {
    Vec3 centre;
    Vec3 axis;
    Real half_length;

    [[nodiscard]] Vec3 at(Real along) const { return centre + along * axis; }
    [[nodiscard]] Real nearest_to(const Vec3& point) const {
        return std::clamp(dot(point - centre, axis), -half_length, half_length);
    }
    [[nodiscard]] bool ends_at(Real along) const { return std::abs(along) >= half_length; }
};

Segment segment_of_b(const ConvexPair& pair) {
    return {pair.b_in_a.origin, pair.b_in_a.basis[1], std::get<Capsule>(*pair.b).half_height};
}

}  // namespace

Construction sphere_sphere(const ConvexPair& pair) {
    return join_cores(pair, ClosedFormCase::centres, Vec3{0}, pair.b_in_a.origin, x_axis);
}

Construction sphere_capsule(const ConvexPair& pair) {
    const Segment core = segment_of_b(pair);
    const Real along = core.nearest_to(Vec3{0});
    const ClosedFormCase which = core.ends_at(along) ? ClosedFormCase::segment_end : ClosedFormCase::segment_side;
    return join_cores(pair, which, Vec3{0}, core.at(along), pair.b_in_a.basis[0]);
}

Construction capsule_capsule(const ConvexPair& pair) {
    const Segment a{Vec3{0}, y_axis, std::get<Capsule>(*pair.a).half_height};
    const Segment b = segment_of_b(pair);
    const Vec3 common = cross(a.axis, b.axis);
    const bool parallel = length(common) < tolerance::parallel;
    // Start where the two lines pass closest, or in the middle of the stretch that parallel ones share.
    Real along_a = (a.nearest_to(b.at(-b.half_length)) + a.nearest_to(b.at(b.half_length))) / 2;
    if (!parallel) along_a = dot(cross(b.centre, b.axis), common) / length_squared(common);
    const Real along_b = b.nearest_to(a.at(std::clamp(along_a, -a.half_length, a.half_length)));
    along_a = a.nearest_to(b.at(along_b));
    const ClosedFormCase which =
        a.ends_at(along_a) || b.ends_at(along_b) ? ClosedFormCase::segment_end : ClosedFormCase::segment_side;
    return join_cores(pair, which, a.at(along_a), b.at(along_b), parallel ? x_axis : normalize(common));
}

Construction sphere_box(const ConvexPair& pair) {
    const Vec3 centre = pair.b_in_a.local_point(Vec3{0});
    const PointDistance nearest = signed_distance(*pair.b, centre);
    constexpr std::array by_slabs_left{ClosedFormCase::inside, ClosedFormCase::face, ClosedFormCase::edge,
                                       ClosedFormCase::corner};
    int slabs_left = 0;
    for (int axis = 0; axis < 3; ++axis)
        slabs_left += std::abs(centre[axis]) > std::get<Box>(*pair.b).half_extents[axis] ? 1 : 0;
    const Vec3 normal = pair.b_in_a.direction(nearest.normal);
    return construct(pair, by_slabs_left[slabs_left], Vec3{0}, -nearest.distance * normal, normal);
}

Construction sphere_triangle(const ConvexPair& pair) {
    std::array<Vec3, 3> corners = std::get<Triangle>(*pair.b).corners;
    for (Vec3& corner : corners)
        corner = pair.b_in_a.point(corner);
    const Nearest nearest = nearest_on_triangle(corners[0], corners[1], corners[2]);
    constexpr std::array by_corners_unused{ClosedFormCase::face, ClosedFormCase::edge, ClosedFormCase::corner};
    const auto unused = std::count(nearest.weights.begin(), nearest.weights.begin() + 3, 0.0);
    const Vec3 face_normal =
        unit_or(area_normal(corners[0], corners[1], corners[2]), perpendicular(corners[1] - corners[0]));
    return join_cores(pair, by_corners_unused[unused], Vec3{0}, nearest.point, face_normal);
}

Construction convex_plane(const ConvexPair& pair) {
    const Vec3& normal = pair.b_in_a.basis[1];
    const Vec3 lowest = core_support(*pair.a, -normal);
    const Real height = dot(lowest - pair.b_in_a.origin, normal);
    return construct(pair, ClosedFormCase::lowest_point, lowest, lowest - height * normal, normal);
}

}  // namespace narrowscope
