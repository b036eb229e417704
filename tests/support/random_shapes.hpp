/// Seeded random shapes and hard pairs of them, and a support function that shares no code with the engine's.
#pragma once

#include "engine/narrowphase/pair_query.hpp"
#include "engine/shapes/hull.hpp"
#include "tests/support/random.hpp"

#include <sstream>

namespace narrowscope::testing {

inline std::vector<Vec3> random_points(Random& random, const Vec3& extents, int count) {
    std::vector<Vec3> points;
    const bool on_grid = random.chance(0.25);  // Repeated, collinear and coplanar points.
    for (int i = 0; i < count; ++i)
        points.push_back(extents * (on_grid ? round(random.vector(-1.4, 1.4)) : random.direction()));
    points.push_back(extents);
    points.push_back(-extents);
    return points;
}

inline Shape random_convex(Random& random, ShapeType type, const Vec3& extents) {
    switch (type) {
    case ShapeType::sphere: return Sphere{extents.x};
    case ShapeType::box: return Box{extents};
    case ShapeType::capsule: return Capsule{extents.x, extents.y};
    case ShapeType::cylinder: return Cylinder{extents.x, extents.y};
    case ShapeType::cone: return Cone{extents.x, extents.y};
    case ShapeType::triangle:
        return Triangle{{extents * random.direction(), extents * random.direction(), extents * random.direction()}};
    default:
        return make_hull(random_points(random, extents * Vec3{1, random.chance(0.1) ? 0 : 1, 1},
                                       random.chance(0.05) ? 100 : 4 + random.below(12)));
    }
}

inline ShapeType random_convex_type(Random& random) {
    return static_cast<ShapeType>(random.below(7));
}
inline Shape random_convex(Random& random) {
    const ShapeType type = random_convex_type(random);
    return random_convex(random, type, random.vector(0.25, 1));
}

/// How far the shape extends from its own origin along a unit direction.
inline Real extent_along(const PlacedShape& placed, const Vec3& direction) {
    const Vec3 d = conjugate(placed.pose.rotation) * direction;
    const Real across = std::sqrt(d.x * d.x + d.z * d.z);
    const Shape& shape = placed.shape;
    if (const auto* s = std::get_if<Sphere>(&shape)) return s->radius;
    if (const auto* s = std::get_if<Box>(&shape)) return dot(s->half_extents, abs(d));
    if (const auto* s = std::get_if<Capsule>(&shape)) return s->half_height * std::abs(d.y) + s->radius;
    if (const auto* s = std::get_if<Cylinder>(&shape)) return s->half_height * std::abs(d.y) + s->radius * across;
    if (const auto* s = std::get_if<Cone>(&shape))
        return std::max(s->half_height * d.y, s->radius * across - s->half_height * d.y);
    const auto* triangle = std::get_if<Triangle>(&shape);
    Real extent = -infinity;
    for (const Vec3& p :
         triangle != nullptr ? std::span<const Vec3>(triangle->corners) : std::get<Hull>(shape).data->vertices)
        extent = std::max(extent, dot(p, d));
    return extent;
}

struct ShapePair {
    PlacedShape a;
    PlacedShape b;

    /// No direction's gap exceeds the signed distance, and the best direction's equals it.
    [[nodiscard]] Real gap_along(const Vec3& normal) const {
        return dot(a.pose.position - b.pose.position, normal) - extent_along(a, -normal) - extent_along(b, normal);
    }
    [[nodiscard]] Real size() const { return std::min(size_of(a.shape), size_of(b.shape)); }
};

enum class Family : std::uint8_t {
    general,
    coincident,
    on_grid,
    shared_axis,
    nearly_shared_axis,
    touching,
    thin,
    tiny_on_huge,
    far_and_scaled
};
inline constexpr int family_count = 9;

inline Quat quarter_turns(Random& random) {
    const Quat about_x = glm::angleAxis(random.below(4) * pi / 2, x_axis);
    return about_x * glm::angleAxis(random.below(4) * pi / 2, random.chance(0.5) ? y_axis : z_axis);
}

inline Vec3 family_extents(Random& random, Family family, Real scale) {
    if (family == Family::on_grid || (family == Family::coincident && random.chance(0.5)))
        return round(random.vector(1, 4)) / 4.0;
    Vec3 extents = random.vector(0.25, 1) * scale;
    if (family == Family::thin) extents[random.below(2)] = random.magnitude(1e-3, 1e-2);
    return extents;
}

/// Moves A along the normal until the pair is `gap` apart.
inline void set_gap(ShapePair& pair, Real gap) {
    const Separation now = query_pair(pair.a, pair.b).separation;
    pair.a.pose.position += (gap - now.distance) * now.normal;
}

inline ShapePair random_pair(Random& random, Family family, ShapeType type_a, ShapeType type_b) {
    const Real scale = family == Family::far_and_scaled ? random.magnitude(1e-3, 1e3) : 1;
    const bool lopsided = family == Family::tiny_on_huge;
    ShapePair pair{
        {random_convex(random, type_a, family_extents(random, family, lopsided ? 0.02 : scale)),
         random.pose(1.2 * scale)},
        {random_convex(random, type_b, family_extents(random, family, lopsided ? 100 : scale)), random.pose(0)}};
    Pose& a = pair.a.pose;
    Pose& b = pair.b.pose;
    const Real sign = random.below(3) - 1;
    if (family == Family::coincident) a = {Vec3{0}, random.chance(0.5) ? b.rotation : a.rotation};
    if (family == Family::on_grid) {
        a = {round(random.vector(-4, 4)) / 4.0, quarter_turns(random)};
        b.rotation = quarter_turns(random);
    }
    if (family == Family::shared_axis || family == Family::nearly_shared_axis) {
        const Real aside = random.chance(0.3) ? 0 : random.magnitude(1e-8, 1);
        a = b * Pose{aside * random.direction() + sign * random.uniform(0, 1.5) * y_axis};
        const Vec3 tilt = random.direction();
        if (family == Family::nearly_shared_axis)
            a.rotation = a.rotation * rotation_by(random.magnitude(1e-9, 1e-2) * tilt);
    }
    if (lopsided) a.position *= 100;
    if (family == Family::touching || lopsided) set_gap(pair, sign * random.magnitude(1e-12, lopsided ? 0.05 : 1e-3));
    if (family == Family::far_and_scaled) {
        b.position = round(random.vector(-3000, 3000)) * scale;
        a.position += b.position;
    }
    if (random.chance(0.5)) std::swap(pair.a, pair.b);
    return pair;
}

inline ShapePair random_pair(Random& random, Family family) {
    const ShapeType type_a = random_convex_type(random);
    return random_pair(random, family, type_a, random_convex_type(random));
}

inline std::string describe(const ShapePair& pair, const Separation& found) {
    std::ostringstream text;
    text.precision(12);
    text << name_of(type_of(pair.a.shape)) << " and " << name_of(type_of(pair.b.shape)) << ": "
         << name_of(found.algorithm) << ", " << name_of(found.termination) << " after " << found.iterations << ", "
         << found.distance << " in [" << found.lower << ", " << found.upper << "], size " << pair.size();
    return text.str();
}

}  // namespace narrowscope::testing
