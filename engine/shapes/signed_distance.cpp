#include "engine/shapes/signed_distance.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/core/tolerances.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

/// From the offset to the nearest core point. `fallback` serves where rounding would choose the direction.
PointDistance along_offset(const Vec3& offset, const Vec3& fallback, Real scale, Real skin = 0) {
    const Real gap = length(offset);
    return {gap - skin, gap > tolerance::rounding * scale ? offset / gap : fallback};
}

PointDistance from_box(const Box& box, const Vec3& point) {
    const Vec3 beyond = abs(point) - box.half_extents;
    int axis = beyond.x >= beyond.y ? 0 : 1;
    if (beyond.z > beyond[axis]) axis = 2;
    Vec3 face{0};
    face[axis] = point[axis] < 0 ? -1 : 1;
    if (beyond[axis] <= 0) return {beyond[axis], face};
    return along_offset(point - clamp(point, -box.half_extents, box.half_extents), face, 0);
}

/// A solid of revolution about Y, from its outline in (radius, height): bottom to top, and not along the axis.
PointDistance from_revolved(std::initializer_list<Vec3> outline, const Vec3& point) {
    const Vec3 outwards = unit_or({point.x, 0, point.z}, x_axis);
    const Vec3 flat{dot(point, outwards), point.y, 0};
    PointDistance inside{-infinity};
    PointDistance outside;
    for (const Vec3* from = outline.begin(); from + 1 != outline.end(); ++from) {
        const Vec3 edge = from[1] - from[0];
        const Vec3 normal = normalize(Vec3{edge.y, -edge.x, 0});
        if (dot(flat - *from, normal) > inside.distance) inside = {dot(flat - *from, normal), normal};
        const Vec3 offset = -nearest_on_segment(from[0] - flat, from[1] - flat).point;
        if (length(offset) < outside.distance) outside = along_offset(offset, normal, length(edge));
    }
    const PointDistance& found = inside.distance <= 0 ? inside : outside;
    return {found.distance, found.normal.x * outwards + found.normal.y * y_axis};
}

PointDistance from_triangle(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    const Vec3 offset = -nearest_on_triangle(a - point, b - point, c - point).point;
    return along_offset(offset, unit_or(area_normal(a, b, c), y_axis), length(b - a));
}

PointDistance from_hull(const HullData& hull, const Vec3& point, Real limit) {
    if (hull.dimension < 2) {
        const Vec3 offset = -nearest_on_segment(hull.vertices.front() - point, hull.vertices.back() - point).point;
        return along_offset(offset, perpendicular(hull.vertices.back() - hull.vertices.front()), hull.reach);
    }
    PointDistance highest{-infinity};
    for (const HullFace& face : hull.faces) {
        const Real height = dot(face.normal, point) - face.offset;
        if (height > highest.distance) highest = {height, face.normal};
    }
    if (highest.distance > limit) return {};
    if (hull.dimension == 3 && highest.distance <= tolerance::rounding * hull.reach) return highest;

    PointDistance best;
    for (const HullFace& face : hull.faces) {
        if (hull.dimension == 3 && dot(face.normal, point) < face.offset) continue;
        const auto corners = hull.corners_of(face);
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            const PointDistance found = from_triangle(hull.vertices[corners[0]], hull.vertices[corners[i]],
                                                      hull.vertices[corners[i + 1]], point);
            if (found.distance < best.distance) best = found;
        }
    }
    return best;
}

template <typename Measure>
PointDistance nearest_item(const StaticTree& tree, const Vec3& point, Real limit, Measure measure) {
    PointDistance best;
    limit = std::max(limit, 0.0);
    tree.search(
        [&](std::int32_t node) {
            return gap_between(tree.nodes[node].box, {point, point});
        },
        limit,
        [&](std::int32_t item) {
            const PointDistance found = measure(item, limit);
            if (found.distance < best.distance) best = found;
            limit = std::clamp(best.distance, 0.0, limit);
        });
    return best;
}

PointDistance from_surface(const MeshData& mesh, const Vec3& point, Real limit) {
    return nearest_item(mesh.tree, point, limit, [&](std::int32_t index, Real) {
        const Triangle triangle = mesh.triangle(index);
        PointDistance found = from_triangle(triangle.corners[0], triangle.corners[1], triangle.corners[2], point);
        found.part.triangle = index;
        return found;
    });
}

PointDistance from_compound(const CompoundData& compound, const Vec3& point, Real limit) {
    return nearest_item(compound.tree, point, limit, [&](std::int32_t index, Real within) {
        const Child& child = compound.children[index];
        PointDistance found = signed_distance(child.shape, child.pose.local_point(point), within);
        found.normal = child.pose.rotation * found.normal;
        found.part.child = index;
        return found;
    });
}

}  // namespace

PointDistance signed_distance(const Shape& shape, const Vec3& point, Real limit) {
    return std::visit(
        Overloaded{[&](const Sphere& sphere) { return along_offset(point, x_axis, 0, sphere.radius); },
                   [&](const Box& box) { return from_box(box, point); },
                   [&](const Capsule& c) {
                       return along_offset(point - std::clamp(point.y, -c.half_height, c.half_height) * y_axis, x_axis,
                                           0, c.radius);
                   },
                   [&](const Cylinder& c) {
                       const Real h = c.half_height;
                       return from_revolved({{0, -h, 0}, {c.radius, -h, 0}, {c.radius, h, 0}, {0, h, 0}}, point);
                   },
                   [&](const Cone& c) {
                       return from_revolved(
                           {{0, -c.half_height, 0}, {c.radius, -c.half_height, 0}, {0, c.half_height, 0}}, point);
                   },
                   [&](const Hull& hull) { return from_hull(*hull.data, point, limit); },
                   [&](const Triangle& t) { return from_triangle(t.corners[0], t.corners[1], t.corners[2], point); },
                   [&](const Plane&) {
                       return PointDistance{point.y, y_axis};
                   },
                   [&](const Compound& compound) { return from_compound(*compound.data, point, limit); },
                   [&](const auto&) { return from_surface(*surface_of(shape), point, limit); }},
        shape);
}

}  // namespace narrowscope
