#include "engine/shapes/shape.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/core/tolerances.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

Aabb convex_bounds(const Shape& shape, const Transform& frame) {
    Aabb box;
    const Mat3 world_axes = transpose(frame.basis);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3& along = world_axes[axis];
        box.max[axis] = frame.origin[axis] + dot(along, core_support(shape, along));
        box.min[axis] = frame.origin[axis] + dot(along, core_support(shape, -along));
    }
    return box.padded(skin_of(shape));
}

Aabb plane_bounds(const Transform& frame) {
    Aabb box{Vec3{-plane_reach}, Vec3{plane_reach}};
    const Vec3& normal = frame.basis[1];
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(normal[(axis + 1) % 3]) + std::abs(normal[(axis + 2) % 3]) > tolerance::rounding) continue;
        (normal[axis] > 0 ? box.max : box.min)[axis] = frame.origin[axis];
    }
    return box;
}

Aabb own_bounds(const Shape& shape) {
    return std::visit(Overloaded{[](const Hull& hull) { return hull.data->bounds; },
                                 [](const Compound& compound) { return compound.data->bounds; },
                                 [&](const auto&) { return bounds_of(shape); }},
                      shape);
}

}  // namespace

std::string_view name_of(ShapeType type) {
    constexpr std::array<std::string_view, shape_type_count> names{"sphere", "box",         "capsule",  "cylinder",
                                                                   "cone",   "hull",        "triangle", "plane",
                                                                   "mesh",   "heightfield", "compound", "soft"};
    return names[static_cast<std::size_t>(type)];
}

Aabb bounds_of(const Shape& shape, const Pose& pose) {
    const Transform frame(pose);
    if (const auto* box = std::get_if<Box>(&shape)) return transformed({-box->half_extents, box->half_extents}, frame);
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return Aabb{pose.position, pose.position}.padded(sphere->radius);
    if (is_convex(type_of(shape))) return convex_bounds(shape, frame);
    if (const MeshData* surface = surface_of(shape)) return transformed(surface->bounds, frame);
    if (const auto* compound = std::get_if<Compound>(&shape)) {
        Aabb box;
        for (const Child& child : compound->data->children)
            box = merged(box, bounds_of(child.shape, pose * child.pose));
        return box;
    }
    return plane_bounds(frame);
}

Real size_of(const Shape& shape) {
    return std::visit(Overloaded{[](const Sphere& sphere) { return sphere.radius * std::numbers::sqrt3; },
                                 [](const Box& box) { return length(box.half_extents); },
                                 [](const Capsule& c) {
                                     return length(Vec3{c.radius, c.half_height + c.radius, c.radius});
                                 },
                                 [](const Cylinder& c) {
                                     return length(Vec3{c.radius, c.half_height, c.radius});
                                 },
                                 [](const Cone& c) {
                                     return length(Vec3{c.radius, c.half_height, c.radius});
                                 },
                                 [](const Triangle& triangle) {
                                     Aabb box;
                                     for (const Vec3& corner : triangle.corners)
                                         box.include(corner);
                                     return length(box.half_extents());
                                 },
                                 [](const Plane&) { return infinity; },
                                 [&](const auto&) { return length(own_bounds(shape).half_extents()); }},
                      shape);
}

Real reach_of(const Shape& shape) {
    return std::visit(
        Overloaded{[](const Sphere& sphere) { return sphere.radius; },
                   [](const Box& box) { return length(box.half_extents); },
                   [](const Capsule& c) { return c.half_height + c.radius; },
                   [](const Cylinder& c) {
                       return length(Vec2{c.radius, c.half_height});
                   },
                   [](const Cone& c) {
                       return length(Vec2{c.radius, c.half_height});
                   },
                   [](const Hull& hull) { return hull.data->reach; },
                   [](const Triangle& t) {
                       return std::max({length(t.corners[0]), length(t.corners[1]), length(t.corners[2])});
                   },
                   [](const Plane&) { return infinity; },
                   [&](const auto&) {
                       const Aabb box = own_bounds(shape);
                       return length(glm::max(abs(box.min), abs(box.max)));
                   }},
        shape);
}

}  // namespace narrowscope
