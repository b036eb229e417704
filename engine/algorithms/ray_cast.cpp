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

/// Where a line is inside one surface, and the outward normal where it enters. Starts empty.
struct Inside {
    Real from = infinity;
    Real to = -infinity;
    Vec3 normal{0};
};

constexpr Inside whole_line{-infinity, infinity};

Inside inside_plane(const Ray& ray, const Vec3& outwards, Real offset) {
    const Real height = dot(outwards, ray.origin) - offset;
    const Real climb = dot(outwards, ray.direction);
    if (climb < 0) return {-height / climb, infinity, outwards};
    if (climb > 0) return {-infinity, -height / climb};
    return height > 0 ? Inside{} : whole_line;
}

/// A ball about `centre`; or a tube along Y, if `axes` leaves Y out.
Inside inside_radius(const Ray& ray, const Vec3& centre, Real radius, const Vec3& axes) {
    const Vec3 from = (ray.origin - centre) * axes;
    const Vec3 along = ray.direction * axes;
    const Real speed_squared = length_squared(along);
    // Measuring from the point of closest approach keeps long rays precise.
    const Real closest = speed_squared > 0 ? -dot(from, along) / speed_squared : 0;
    const Vec3 nearest = from + closest * along;
    const Real room = square(radius) - length_squared(nearest);
    if (room < 0) return {};
    if (speed_squared == 0) return whole_line;
    const Real half = std::sqrt(room / speed_squared);
    return {closest - half, closest + half, unit_or(nearest - half * along, -ray.direction)};
}

/// The endless cone that opens downwards from `apex`, widening by `slope`.
Inside inside_cone(const Ray& ray, const Vec3& apex, Real slope) {
    // Inside the double cone where a t² + 2 b t + c <= 0, with t counted from the point nearest the apex.
    const Vec3 form{1, -square(slope), 1};
    const Real start = dot(apex - ray.origin, ray.direction);
    const Vec3 from = ray.at(start) - apex;
    const Real a = dot(ray.direction * form, ray.direction);
    const Real b = dot(from * form, ray.direction);
    const Real c = dot(from * form, from);
    const Real discriminant = b * b - a * c;
    if (a > 0 && discriminant < 0) return {};
    const Real q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
    const Real root = q == 0 ? 0 : c / q;
    const Real other_root = a == 0 ? std::copysign(infinity, ray.direction.y) : q / a;
    if (a == 0 && q == 0 && c > 0) return {};
    Real first = std::min(root, other_root);
    Real last = std::max(root, other_root);
    if (a <= 0) {
        // A steep line passes through both nappes; ours is the lower one.
        const Real crossing = a == 0 ? root : (ray.direction.y < 0 ? last : first);
        first = ray.direction.y < 0 ? crossing : -infinity;
        last = ray.direction.y < 0 ? infinity : crossing;
    }
    const Vec3 outwards = first > -infinity ? sideways(from + first * ray.direction) : Vec3{0};
    return {start + first, start + last, normalize(outwards + slope * y_axis)};
}

/// The stretch of a line that lies inside a convex solid, narrowed by one bounding surface at a time.
struct Stretch {
    Ray ray;
    RayTrace* trace = nullptr;
    Real enter = -infinity;
    Real leave = infinity;
    Vec3 normal{0};
    bool fresh = true;

    void narrow(const Inside& inside, RaySurface surface, const Vec3& place, Real extent) {
        if (inside.from > enter) {
            enter = inside.from;
            normal = inside.normal;
        }
        leave = std::min(leave, inside.to);
        if (trace != nullptr)
            trace->steps.push_back({surface, place, extent, inside.from, inside.to, fresh, enter, leave});
        fresh = false;
    }

    void below_plane(const Vec3& outwards, Real offset) {
        narrow(inside_plane(ray, outwards, offset), RaySurface::plane, outwards, offset);
    }

    void within_slab(const Vec3& axis, Real half_width) {
        below_plane(axis, half_width);
        below_plane(-axis, half_width);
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

MaybeHit cast_at_ball(const Vec3& centre, Real radius, Stretch stretch) {
    stretch.narrow(inside_radius(stretch.ray, centre, radius, Vec3{1}), RaySurface::ball, centre, radius);
    return stretch.hit();
}

MaybeHit cast_at_box(const Box& box, Stretch stretch) {
    for (int axis = 0; axis < 3; ++axis)
        stretch.within_slab(Mat3{1}[axis], box.half_extents[axis]);
    return stretch.hit();
}

MaybeHit cast_at_cylinder(Real radius, Real half_height, Stretch stretch) {
    stretch.within_slab(y_axis, half_height);
    stretch.narrow(inside_radius(stretch.ray, Vec3{0}, radius, {1, 0, 1}), RaySurface::tube, Vec3{0}, radius);
    return stretch.hit();
}

MaybeHit cast_at_capsule(const Capsule& capsule, const Stretch& line) {
    const MaybeHit top = cast_at_ball(capsule.half_height * y_axis, capsule.radius, line);
    const MaybeHit ends = earlier(top, cast_at_ball(-capsule.half_height * y_axis, capsule.radius, line));
    return earlier(ends, cast_at_cylinder(capsule.radius, capsule.half_height, line));
}

MaybeHit cast_at_cone(const Cone& cone, Stretch stretch) {
    const Vec3 apex = cone.half_height * y_axis;
    stretch.within_slab(y_axis, cone.half_height);
    stretch.narrow(inside_cone(stretch.ray, apex, cone.radius / (2 * cone.half_height)), RaySurface::cone, apex,
                   cone.radius);
    return stretch.hit();
}

/// Watertight: the two triangles on an edge compute the same product for it, with opposite signs.
MaybeHit cast_at_triangle(const Triangle& triangle, const Ray& ray, RayTrace* trace = nullptr) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 right = perpendicular(ray.direction);
    const Vec3 up = cross(ray.direction, right);
    const auto seen = [&](const Vec3& p) { return Vec2{dot(p - ray.origin, right), dot(p - ray.origin, up)}; };
    const auto side = [](const Vec2& p, const Vec2& q) { return p.x * q.y - p.y * q.x; };
    const Vec3 sides{side(seen(b), seen(c)), side(seen(c), seen(a)), side(seen(a), seen(b))};
    if (trace != nullptr)
        trace->steps.push_back({.surface = RaySurface::triangle, .triangle = triangle, .sides = sides});
    if (largest_component(sides) > 0 && largest_component(-sides) > 0) return std::nullopt;
    const Vec3 normal = unit_or(area_normal(a, b, c), Vec3{0});
    const Real approach = dot(normal, ray.direction);
    if (std::abs(approach) <= tolerance::rounding) return std::nullopt;
    // A ray that all but lies in the plane meets it wherever rounding says, which must not be beyond the triangle.
    const Vec3 along = Vec3{dot(a - ray.origin, ray.direction), dot(b - ray.origin, ray.direction),
                            dot(c - ray.origin, ray.direction)};
    const Real distance =
        std::clamp(dot(normal, a - ray.origin) / approach, -largest_component(-along), largest_component(along));
    if (trace != nullptr) {
        RayStep& step = trace->steps.back();
        step.from = step.to = step.enter = step.leave = distance;
    }
    if (distance < 0) return std::nullopt;
    return RayHit{distance, approach < 0 ? normal : -normal};
}

MaybeHit cast_at_hull(const HullData& hull, Stretch stretch) {
    if (hull.dimension < 3) {
        MaybeHit hit;
        for (std::size_t i = 1; i + 1 < hull.vertices.size(); ++i) {
            const Triangle slice{{hull.vertices[0], hull.vertices[i], hull.vertices[i + 1]}};
            hit = earlier(hit, cast_at_triangle(slice, stretch.ray, stretch.trace));
        }
        return hit;
    }
    for (const HullFace& face : hull.faces) {
        stretch.below_plane(face.normal, face.offset);
        if (stretch.enter > stretch.leave && stretch.trace == nullptr) break;
    }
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
        MaybeHit hit = cast_at_triangle(mesh.triangle(index), ray);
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

MaybeHit cast_in_own_frame(const Shape& shape, const Ray& ray, Real max_distance, RayTrace* trace) {
    Stretch line{ray, trace};
    return std::visit(
        Overloaded{[&](const Sphere& sphere) { return cast_at_ball(Vec3{0}, sphere.radius, line); },
                   [&](const Box& box) { return cast_at_box(box, line); },
                   [&](const Capsule& capsule) { return cast_at_capsule(capsule, line); },
                   [&](const Cylinder& c) { return cast_at_cylinder(c.radius, c.half_height, line); },
                   [&](const Cone& cone) { return cast_at_cone(cone, line); },
                   [&](const Hull& hull) { return cast_at_hull(*hull.data, line); },
                   [&](const Triangle& triangle) { return cast_at_triangle(triangle, ray, trace); },
                   [&](const Plane&) {
                       line.below_plane(y_axis, 0);
                       return line.hit();
                   },
                   [&](const Compound& compound) { return cast_at_compound(*compound.data, ray, max_distance); },
                   [&](const auto&) { return cast_at_surface(*surface_of(shape), ray, max_distance); }},
        shape);
}

}  // namespace

std::optional<RayHit> cast_ray(const Shape& shape, const Pose& pose, const Ray& ray, Real max_distance,
                               RayTrace* trace) {
    const Transform frame(pose);
    const Ray own{frame.local_point(ray.origin), frame.local_direction(ray.direction)};
    if (trace != nullptr) *trace = {own};
    MaybeHit hit = cast_in_own_frame(shape, own, max_distance, trace);
    if (!hit || hit->distance > max_distance) return std::nullopt;
    hit->distance += 0.0;  // A ray that starts on the surface may have found -0.
    hit->normal = hit->initial_overlap ? -ray.direction : frame.direction(hit->normal);
    return hit;
}

}  // namespace narrowscope
