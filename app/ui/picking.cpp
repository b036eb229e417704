#include "app/ui/picking.hpp"

#include "engine/algorithms/ray_cast.hpp"

namespace narrowscope::ui {
namespace {

std::optional<RayHit> cast_at_soft_body(const SoftBody& body, const Ray& ray, Real max_distance) {
    std::optional<RayHit> nearest;
    for (const SoftFace& face : body.faces) {
        Triangle triangle;
        for (int i = 0; i < 3; ++i)
            triangle.corners[i] = body.nodes[face.nodes[i]].position;
        if (const auto hit = cast_ray(triangle, {}, ray, nearest ? nearest->distance : max_distance)) nearest = hit;
    }
    return nearest;
}

}  // namespace

std::optional<SurfacePoint> pick(const Session& session, const Ray& ray) {
    const World& world = session.world();
    std::optional<SurfacePoint> nearest;
    Real reach = plane_reach;
    for (const BodyId id : world.bodies()) {
        if (!ray_entry(world.bounds(id), ray, reach) || session.hidden().contains(session.live().object_of(id)))
            continue;
        const RigidBody* rigid = world.rigid(id);
        const auto hit = rigid != nullptr ? cast_ray(rigid->shape, rigid->pose, ray, reach)
                                          : cast_at_soft_body(*world.soft(id), ray, reach);
        if (!hit || hit->initial_overlap) continue;
        reach = hit->distance;
        nearest = SurfacePoint{ray.at(reach), hit->normal, session.live().object_of(id)};
    }
    return nearest;
}

std::optional<Vec3> meet_plane(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const Real distance = dot(point - ray.origin, normal) / dot(ray.direction, normal);
    return std::isfinite(distance) && distance > 0 ? std::optional(ray.at(distance)) : std::nullopt;
}

SurfacePoint landing_point(const Session& session, const Ray& ray, const Camera& camera) {
    // Near the horizon a floor is too far away for the user to see what landed on it.
    const auto in_sight = [&](const Vec3& point) { return distance(point, camera.eye()) < 4 * camera.distance; };
    if (const auto hit = pick(session, ray); hit && in_sight(hit->point)) return *hit;
    const Vec3 up = camera.up();
    if (const auto ground = meet_plane(ray, Vec3{0}, up); ground && in_sight(*ground)) return {*ground, up};
    return {ray.at(dot(camera.target - ray.origin, ray.direction)), up};
}

Vec3 resting_position(const Shape& shape, const SurfacePoint& surface) {
    if (type_of(shape) == ShapeType::plane) return surface.point;
    const Quat normal_to_y(surface.normal, y_axis);
    const Vec3 centre = bounds_of(shape).centre();
    const Real depth = dot(surface.normal, centre) - bounds_of(shape, {Vec3{0}, normal_to_y}).min.y;
    const Real clearance = 0.005 * size_of(shape);
    return surface.point + (depth + clearance) * surface.normal - centre;
}

}  // namespace narrowscope::ui
