#include "engine/shapes/mass.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

Mat3 diagonal_matrix(const Vec3& d) {
    return {d.x, 0, 0, 0, d.y, 0, 0, 0, d.z};
}
Real trace_of(const Mat3& m) {
    return m[0][0] + m[1][1] + m[2][2];
}

/// Sums of mass, mass x and mass x xᵀ, taken about a point near the shape so that they do not cancel.
struct Moments {
    Vec3 about{0};
    Real weight = 0;
    Vec3 first{0};
    Mat3 second{0};

    /// A segment, triangle or tetrahedron of even density.
    void add_simplex(Real simplex_weight, std::initializer_list<Vec3> corners) {
        Vec3 sum{0};
        Mat3 squares{0};
        for (const Vec3& corner : corners) {
            sum += corner - about;
            squares += outerProduct(corner - about, corner - about);
        }
        const auto count = static_cast<Real>(corners.size());
        weight += simplex_weight;
        first += simplex_weight / count * sum;
        second += simplex_weight / (count * (count + 1)) * (squares + outerProduct(sum, sum));
    }

    void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
        add_simplex(length(cross(b - a, c - a)) / 2, {a, b, c});
    }

    void add_body(Real body_weight, const MassProperties& body, const Transform& frame) {
        const Vec3 centre = frame.point(body.centre) - about;
        const Mat3 spread = Mat3{trace_of(body.inertia_per_mass) / 2} - body.inertia_per_mass;
        weight += body_weight;
        first += body_weight * centre;
        second += body_weight * (frame.basis * spread * transpose(frame.basis) + outerProduct(centre, centre));
    }

    [[nodiscard]] MassProperties result(Real volume) const {
        if (weight <= 0) return {0, about};
        const Vec3 centre = first / weight;
        const Mat3 spread = second / weight - outerProduct(centre, centre);
        if (trace_of(spread) <= 0) return {volume, about + centre};
        // A line has no inertia about itself; a trillionth of the rest keeps the matrix invertible.
        return {volume, about + centre, Mat3{trace_of(spread) * (1 + 1e-12)} - spread};
    }
};

MassProperties hull_mass(const HullData& hull) {
    Moments moments{hull.centre};
    if (hull.dimension < 2) moments.add_simplex(1, {hull.vertices.front(), hull.vertices.back()});
    for (const HullFace& face : hull.faces) {
        const auto corners = hull.corners_of(face);
        const Vec3& a = hull.vertices[corners[0]];
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            const Vec3& b = hull.vertices[corners[i]];
            const Vec3& c = hull.vertices[corners[i + 1]];
            if (hull.dimension == 3) {
                moments.add_simplex(dot(a - hull.centre, cross(b - a, c - a)) / 6, {hull.centre, a, b, c});
            } else {
                moments.add_triangle(a, b, c);
            }
        }
    }
    return moments.result(hull.dimension == 3 ? moments.weight : 0);
}

MassProperties surface_mass(const MeshData& mesh) {
    Moments moments{mesh.bounds.centre()};
    mesh.tree.query(mesh.bounds, [&](std::int32_t index) {
        const Triangle triangle = mesh.triangle(index);
        moments.add_triangle(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
    });
    return moments.result(0);
}

MassProperties compound_mass(const CompoundData& compound) {
    Moments by_volume{compound.children[0].pose.position};
    Moments by_count = by_volume;
    for (const Child& child : compound.children) {
        const MassProperties part = mass_properties(child.shape);
        by_volume.add_body(part.volume, part, Transform(child.pose));
        by_count.add_body(1, part, Transform(child.pose));
    }
    return by_volume.weight > 0 ? by_volume.result(by_volume.weight) : by_count.result(0);
}

MassProperties capsule_mass(const Capsule& capsule) {
    const Real r = capsule.radius;
    const Real h = capsule.half_height;
    const Real tube = 2 * pi * r * r * h;
    const Real ball = 4 * pi * r * r * r / 3;
    const Real along = tube * r * r / 2 + ball * 0.4 * r * r;
    const Real across = tube * (r * r / 4 + h * h / 3) + ball * (0.4 * r * r + h * h + 0.75 * h * r);
    return {tube + ball, Vec3{0}, diagonal_matrix(Vec3{across, along, across} / (tube + ball))};
}

}  // namespace

MassProperties mass_properties(const Shape& shape) {
    return std::visit(
        Overloaded{
            [](const Sphere& s) {
                return MassProperties{4 * pi * s.radius * square(s.radius) / 3, Vec3{0}, Mat3{0.4 * square(s.radius)}};
            },
            [](const Box& box) {
                const Vec3& half = box.half_extents;
                const Vec3 s = half * half / 3.0;
                return MassProperties{8 * half.x * half.y * half.z, Vec3{0},
                                      diagonal_matrix({s.y + s.z, s.x + s.z, s.x + s.y})};
            },
            [](const Capsule& capsule) { return capsule_mass(capsule); },
            [](const Cylinder& c) {
                const Real across = square(c.radius) / 4 + square(c.half_height) / 3;
                return MassProperties{2 * pi * square(c.radius) * c.half_height, Vec3{0},
                                      diagonal_matrix({across, square(c.radius) / 2, across})};
            },
            [](const Cone& c) {
                const Real across = 0.15 * (square(c.radius) + square(c.half_height));
                return MassProperties{2 * pi * square(c.radius) * c.half_height / 3,
                                      {0, -c.half_height / 2, 0},
                                      diagonal_matrix({across, 0.3 * square(c.radius), across})};
            },
            [](const Hull& hull) { return hull_mass(*hull.data); },
            [](const Triangle& triangle) { return hull_mass(*make_hull(triangle.corners).data); },
            [](const Plane&) { return MassProperties{}; },
            [](const Compound& compound) { return compound_mass(*compound.data); },
            [&](const auto&) { return surface_mass(*surface_of(shape)); }},
        shape);
}

}  // namespace narrowscope
