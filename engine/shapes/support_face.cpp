#include "engine/shapes/support_face.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/core/tolerances.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/outline.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

SupportFace box_face(const Box& box, const Vec3& direction) {
    const int axis = largest_axis(abs(direction));
    const Real side = std::copysign(1.0, direction[axis]);
    static constexpr std::array axes{x_axis, y_axis, z_axis, x_axis, y_axis};
    const auto half_along = [&](int i) { return axes[i] * box.half_extents; };
    const Vec3 centre = side * half_along(axis);
    const Vec3 u = side * half_along(axis + 1);
    const Vec3 v = half_along(axis + 2);
    return {{centre + u + v, centre - u + v, centre - u - v, centre + u - v},
            side * axes[axis],
            static_cast<std::uint32_t>(2 * axis + (side > 0 ? 1 : 0))};
}

/// The corners stay put on the rim, so that a shape resting on its cap keeps the same contacts.
SupportFace round_cap(Real radius, Real height, const Vec3& direction) {
    constexpr Real diagonal = std::numbers::sqrt2 / 2;
    constexpr std::array<Vec2, 8> octagon{{{1, 0},
                                           {diagonal, diagonal},
                                           {0, 1},
                                           {-diagonal, diagonal},
                                           {-1, 0},
                                           {-diagonal, -diagonal},
                                           {0, -1},
                                           {diagonal, -diagonal}}};
    constexpr Real noticeable_tilt = 1e-3;
    const Real side = height < 0 ? -1 : 1;
    const Vec3 lean = length(Vec2{direction.x, direction.z}) > noticeable_tilt ? sideways(direction) : x_axis;
    SupportFace face{{}, side * y_axis, side > 0 ? 1U : 2U};
    for (const Vec2& corner : octagon) {
        Vec3 outwards{corner.x, 0, -side * corner.y};
        if (dot(outwards, lean) > std::cos(pi / 8)) outwards = lean;
        face.corners.push_back(radius * outwards + height * y_axis);
    }
    return face;
}

SupportFace cylinder_face(const Cylinder& cylinder, const Vec3& direction) {
    if (square(direction.y) > 0.5)
        return round_cap(cylinder.radius, std::copysign(cylinder.half_height, direction.y), direction);
    const Vec3 middle = cylinder.radius * sideways(direction);
    return {{middle - cylinder.half_height * y_axis, middle + cylinder.half_height * y_axis}};
}

SupportFace cone_face(const Cone& cone, const Vec3& direction) {
    const Vec3 apex = cone.half_height * y_axis;
    const Vec3 outwards = sideways(direction);
    if (outwards == Vec3{0} && direction.y > 0) return {{apex}};
    const Vec3 side_normal = normalize(2 * cone.half_height * outwards + cone.radius * y_axis);
    if (-direction.y > dot(direction, side_normal)) return round_cap(cone.radius, -cone.half_height, direction);
    return {{cone.radius * outwards - apex, apex}};
}

SupportFace hull_face(const HullData& hull, const Vec3& direction) {
    SupportFace face;
    if (hull.faces.empty()) {
        face.corners.assign(hull.vertices);
        return face;
    }
    const auto best = std::max_element(hull.faces.begin(), hull.faces.end(), [&](const HullFace& a, const HullFace& b) {
        return dot(a.normal, direction) < dot(b.normal, direction);
    });
    face.normal = best->normal;
    face.id = static_cast<std::uint32_t>(best - hull.faces.begin());
    // Vertices that were stored as floats split a flat side into triangles; resting on only one would rock.
    const Real level = best->offset - tolerance::same_face * length(hull.bounds.half_extents());
    const bool thick = dot(best->normal, hull.centre) < level;
    for (const Vec3& vertex : hull.vertices) {
        if (thick && dot(best->normal, vertex) >= level) face.corners.push_back(vertex);
    }
    if (face.corners.size() > best->count) {
        face.corners.assign(convex_outline(face.corners, best->normal));
    } else {
        face.corners.clear();
        for (const std::uint32_t corner : hull.corners_of(*best))
            face.corners.push_back(hull.vertices[corner]);
    }
    return face;
}

SupportFace triangle_face(const Triangle& triangle, const Vec3& direction) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 normal = unit_or(area_normal(a, b, c), Vec3{0});
    return dot(normal, direction) >= 0 ? SupportFace{{a, b, c}, normal, 0} : SupportFace{{a, c, b}, -normal, 1};
}

}  // namespace

SupportFace support_face(const Shape& shape, const Vec3& direction) {
    return std::visit(
        Overloaded{
            [&](const Box& box) { return box_face(box, direction); },
            [&](const Capsule& capsule) {
                const Vec3 middle = capsule.radius * direction;
                return SupportFace{{middle - capsule.half_height * y_axis, middle + capsule.half_height * y_axis}};
            },
            [&](const Cylinder& cylinder) { return cylinder_face(cylinder, direction); },
            [&](const Cone& cone) { return cone_face(cone, direction); },
            [&](const Hull& hull) { return hull_face(*hull.data, direction); },
            [&](const Triangle& triangle) { return triangle_face(triangle, direction); },
            [&](const Plane&) {
                return SupportFace{{Vec3{0}}, y_axis};
            },
            [&](const auto&) { return SupportFace{{support(shape, direction)}}; }},
        shape);
}

}  // namespace narrowscope
