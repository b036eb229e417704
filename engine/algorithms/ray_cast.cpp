#include "engine/algorithms/ray_cast.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/core/tolerances.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

using MaybeHit = std::optional<RayHit>;

/// The stretch of a line that lies inside a convex solid, narrowed by one bounding surface at a time.
struct Stretch {
    Ray ray;
    Real enter = -infinity;
    Real leave = infinity;
    Vec3 normal{0};

    void narrow(Real from, Real to, const Vec3& normal_at_from) {
        if (from > enter) {
            enter = from;
            normal = normal_at_from;
        }
        leave = std::min(leave, to);
    }

    void miss() { leave = -infinity; }

    void below_plane(const Vec3& outwards, Real offset) {
        const Real height = dot(outwards, ray.origin) - offset;
        const Real climb = dot(outwards, ray.direction);
        if (climb < 0) narrow(-height / climb, infinity, outwards);
        if (climb > 0) leave = std::min(leave, -height / climb);
        if (climb == 0 && height > 0) miss();
    }

    void within_slab(const Vec3& axis, Real half_width) {
        below_plane(axis, half_width);
        below_plane(-axis, half_width);
    }

    /// A ball about `centre`; or a tube along Y, if `axes` leaves Y out.
    void within_radius(const Vec3& centre, Real radius, const Vec3& axes = Vec3{1}) {
        const Vec3 from = (ray.origin - centre) * axes;
        const Vec3 along = ray.direction * axes;
        const Real speed_squared = length_squared(along);
        // Measuring from the point of closest approach keeps long rays precise.
        const Real closest = speed_squared > 0 ? -dot(from, along) / speed_squared : 0;
        const Vec3 nearest = from + closest * along;
        const Real room = square(radius) - length_squared(nearest);
        if (room < 0) miss();
        if (room < 0 || speed_squared == 0) return;
        const Real half = std::sqrt(room / speed_squared);
        narrow(closest - half, closest + half, unit_or(nearest - half * along, -ray.direction));
    }

    [[nodiscard]] MaybeHit hit() const {
        if (enter > leave || leave < 0) return std::nullopt;
        if (enter < 0) return RayHit{0, -ray.direction, {}, true};
        return RayHit{enter, normal};
    }
};

MaybeHit earlier(const MaybeHit& a, const MaybeHit& b) {
    return b && (!a || b->distance < a->distance) ? b : a;
}

MaybeHit cast_at_ball(const Vec3& centre, Real radius, const Ray& ray) {
    Stretch stretch{ray};
    stretch.within_radius(centre, radius);
    return stretch.hit();
}

MaybeHit cast_at_cylinder(Real radius, Real half_height, const Ray& ray) {
    Stretch stretch{ray};
    stretch.within_slab(y_axis, half_height);
    stretch.within_radius(Vec3{0}, radius, {1, 0, 1});
    return stretch.hit();
}

MaybeHit cast_at_cone(const Cone& cone, const Ray& ray) {
    Stretch stretch{ray};
    stretch.within_slab(y_axis, cone.half_height);
    // Inside the double cone where a t² + 2 b t + c <= 0, with t counted from the point nearest the apex.
    const Real slope = cone.radius / (2 * cone.half_height);
    const Vec3 form{1, -square(slope), 1};
    const Vec3 apex = cone.half_height * y_axis;
    const Real start = dot(apex - ray.origin, ray.direction);
    const Vec3 from = ray.at(start) - apex;
    const Real a = dot(ray.direction * form, ray.direction);
    const Real b = dot(from * form, ray.direction);
    const Real c = dot(from * form, from);
    const Real discriminant = b * b - a * c;
    if (a > 0 && discriminant < 0) return std::nullopt;
    const Real q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
    const Real root = q == 0 ? 0 : c / q;
    const Real other_root = a == 0 ? std::copysign(infinity, ray.direction.y) : q / a;
    if (a == 0 && q == 0 && c > 0) return std::nullopt;
    Real first = std::min(root, other_root);
    Real last = std::max(root, other_root);
    if (a <= 0) {
        // A steep line passes through both nappes; ours is the lower one.
        const Real crossing = a == 0 ? root : (ray.direction.y < 0 ? last : first);
        first = ray.direction.y < 0 ? crossing : -infinity;
        last = ray.direction.y < 0 ? infinity : crossing;
    }
    const Vec3 outwards = first > -infinity ? sideways(from + first * ray.direction) : Vec3{0};
    stretch.narrow(start + first, start + last, normalize(outwards + slope * y_axis));
    return stretch.hit();
}

/// Watertight: the two triangles on an edge compute the same product for it, with opposite signs.
MaybeHit cast_at_triangle(const Vec3& a, const Vec3& b, const Vec3& c, const Ray& ray) {
    const Vec3 right = perpendicular(ray.direction);
    const Vec3 up = cross(ray.direction, right);
    const auto seen = [&](const Vec3& p) { return Vec2{dot(p - ray.origin, right), dot(p - ray.origin, up)}; };
    const auto side = [](const Vec2& p, const Vec2& q) { return p.x * q.y - p.y * q.x; };
    const Vec3 weights{side(seen(b), seen(c)), side(seen(c), seen(a)), side(seen(a), seen(b))};
    if (largest_component(weights) > 0 && largest_component(-weights) > 0) return std::nullopt;
    const Vec3 normal = unit_or(area_normal(a, b, c), Vec3{0});
    const Real approach = dot(normal, ray.direction);
    if (std::abs(approach) <= tolerance::rounding) return std::nullopt;
    const Real distance = dot(normal, a - ray.origin) / approach;
    if (distance < 0) return std::nullopt;
    return RayHit{distance, approach < 0 ? normal : -normal};
}

MaybeHit cast_at_hull(const HullData& hull, const Ray& ray) {
    if (hull.dimension < 3) {
        MaybeHit hit;
        for (std::size_t i = 1; i + 1 < hull.vertices.size(); ++i)
            hit = earlier(hit, cast_at_triangle(hull.vertices[0], hull.vertices[i], hull.vertices[i + 1], ray));
        return hit;
    }
    Stretch stretch{ray};
    for (const HullFace& face : hull.faces)
        stretch.below_plane(face.normal, face.offset);
    return stretch.hit();
}

template <typename Cast>
MaybeHit first_in_tree(const StaticTree& tree, const Ray& ray, Real max_distance, Cast cast) {
    MaybeHit best;
    Real limit = std::min(max_distance, std::numeric_limits<Real>::max());
    const Real slack = tolerance::rounding * length(ray.origin);
    tree.search(
        [&](std::int32_t node) { return ray_entry(tree.nodes[node].box.padded(slack), ray, limit).value_or(infinity); },
        limit,
        [&](std::int32_t item) {
            best = earlier(best, cast(item, limit));
            if (best) limit = std::min(limit, best->distance);
        });
    return best;
}

MaybeHit cast_at_surface(const MeshData& mesh, const Ray& ray, Real max_distance) {
    return first_in_tree(mesh.tree, ray, max_distance, [&](std::int32_t index, Real) {
        const Triangle triangle = mesh.triangle(index);
        MaybeHit hit = cast_at_triangle(triangle.corners[0], triangle.corners[1], triangle.corners[2], ray);
        if (hit) hit->part.triangle = index;
        return hit;
    });
}

MaybeHit cast_at_compound(const CompoundData& compound, const Ray& ray, Real max_distance) {
    return first_in_tree(compound.tree, ray, max_distance, [&](std::int32_t index, Real limit) {
        MaybeHit hit = cast_ray(compound.children[index].shape, compound.children[index].pose, ray, limit);
        if (hit) hit->part.child = index;
        return hit;
    });
}

MaybeHit cast_in_own_frame(const Shape& shape, const Ray& ray, Real max_distance) {
    return std::visit(
        Overloaded{[&](const Sphere& sphere) { return cast_at_ball(Vec3{0}, sphere.radius, ray); },
                   [&](const Box& box) {
                       Stretch stretch{ray};
                       for (int axis = 0; axis < 3; ++axis)
                           stretch.within_slab(Mat3{1}[axis], box.half_extents[axis]);
                       return stretch.hit();
                   },
                   [&](const Capsule& c) {
                       const MaybeHit ends = earlier(cast_at_ball(c.half_height * y_axis, c.radius, ray),
                                                     cast_at_ball(-c.half_height * y_axis, c.radius, ray));
                       return earlier(ends, cast_at_cylinder(c.radius, c.half_height, ray));
                   },
                   [&](const Cylinder& c) { return cast_at_cylinder(c.radius, c.half_height, ray); },
                   [&](const Cone& cone) { return cast_at_cone(cone, ray); },
                   [&](const Hull& hull) { return cast_at_hull(*hull.data, ray); },
                   [&](const Triangle& t) { return cast_at_triangle(t.corners[0], t.corners[1], t.corners[2], ray); },
                   [&](const Plane&) {
                       Stretch stretch{ray};
                       stretch.below_plane(y_axis, 0);
                       return stretch.hit();
                   },
                   [&](const Compound& compound) { return cast_at_compound(*compound.data, ray, max_distance); },
                   [&](const auto&) { return cast_at_surface(*surface_of(shape), ray, max_distance); }},
        shape);
}

}  // namespace

std::optional<RayHit> cast_ray(const Shape& shape, const Pose& pose, const Ray& ray, Real max_distance) {
    const Transform frame(pose);
    MaybeHit hit =
        cast_in_own_frame(shape, {frame.local_point(ray.origin), frame.local_direction(ray.direction)}, max_distance);
    if (!hit || hit->distance > max_distance) return std::nullopt;
    hit->normal = hit->initial_overlap ? -ray.direction : frame.direction(hit->normal);
    return hit;
}

}  // namespace narrowscope
