#include "app/draw/model.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

constexpr int lathe_sides = 32;
/// Beyond this, a wireframe would only darken the surface.
constexpr std::size_t most_outlined_triangles = 12'000;

/// A point of the outline that is turned about Y.
struct ProfilePoint {
    Vec2 at;  ///< Radius and height.
    Vec2 normal;
    float end = 0;
};

ModelVertex turned(const ProfilePoint& point, int side) {
    const Real angle = 2 * pi * (side % lathe_sides) / lathe_sides;
    const Vec3 outwards{std::sin(angle), 0, std::cos(angle)};
    return {{point.at.x * outwards + point.at.y * y_axis, point.end},
            point.normal.x * outwards + point.normal.y * y_axis};
}

/// The profile runs upwards.
void add_lathed(Model& model, const std::vector<ProfilePoint>& profile) {
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        for (int side = 0; side < lathe_sides; ++side) {
            const ModelVertex low = turned(profile[i], side);
            const ModelVertex high = turned(profile[i + 1], side + 1);
            model.triangles.insert(model.triangles.end(),
                                   {low, turned(profile[i], side + 1), high, low, high, turned(profile[i + 1], side)});
        }
    }
}

void add_ring(Model& model, const ProfilePoint& point) {
    for (int side = 0; side < lathe_sides; ++side) {
        model.edges.push_back({turned(point, side).point, turned(point, side + 1).point});
    }
}

/// Two opposite lines along the profile, which show a round body spinning.
void add_seams(Model& model, const std::vector<ProfilePoint>& profile) {
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        for (const int side : {0, lathe_sides / 2}) {
            model.edges.push_back({turned(profile[i], side).point, turned(profile[i + 1], side).point});
        }
    }
}

Model rounded_model(bool capsule) {
    constexpr int steps = lathe_sides / 4;
    std::vector<ProfilePoint> profile;
    for (const int half : {-1, 1}) {
        for (int step = half > 0 && !capsule ? 1 : 0; step <= steps; ++step) {
            const Real angle = (half < 0 ? step - steps : step) * pi / (2 * steps);
            const Vec2 at{std::cos(angle), std::sin(angle)};
            profile.push_back({at, at, capsule ? static_cast<float>(half) : 0});
        }
    }
    Model model;
    add_lathed(model, profile);
    add_seams(model, profile);
    add_ring(model, profile[steps]);
    if (capsule) add_ring(model, profile[steps + 1]);
    return model;
}

Model tapered_model(Real top_radius) {
    const Vec2 normal = normalize(Vec2{2, 1 - top_radius});
    const std::vector<ProfilePoint> wall{{{1, -1}, normal}, {{top_radius, 1}, normal}};
    Model model;
    add_lathed(model, {{{0, -1}, {0, -1}}, {{1, -1}, {0, -1}}});
    add_lathed(model, wall);
    add_seams(model, wall);
    add_ring(model, wall[0]);
    if (top_radius > 0) {
        add_lathed(model, {{{1, 1}, {0, 1}}, {{0, 1}, {0, 1}}});
        add_ring(model, wall[1]);
    }
    return model;
}

Model hull_model(const HullData& hull) {
    Model model;
    const auto point = [&](std::uint32_t index) { return ModelPoint{hull.vertices[index], 0}; };
    for (const HullFace& face : hull.faces) {
        const auto corners = hull.corners_of(face);
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            for (const std::uint32_t corner : {corners[0], corners[i], corners[i + 1]}) {
                model.triangles.push_back({point(corner), face.normal});
            }
        }
    }
    for (const HullEdge& edge : hull.edges)
        model.edges.push_back({point(edge.from), point(edge.to)});
    if (hull.dimension < 2) model.edges.push_back({point(0), ModelPoint{hull.vertices.back(), 0}});
    return model;
}

Model cube_model() {
    std::vector<Vec3> corners;
    for (int i = 0; i < 8; ++i)
        corners.emplace_back((i & 1) * 2 - 1, (i & 2) - 1, (i & 4) / 2 - 1);
    return hull_model(*make_hull(corners).data);
}

Model surface_model(const MeshData& mesh) {
    Model model;
    model.closed = false;
    model.triangles.reserve(3 * mesh.triangles.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = mesh.triangle(index).corners;
        const Vec3 normal = unit_or(cross(b - a, c - a), y_axis);
        for (const Vec3& corner : {a, b, c})
            model.triangles.push_back({{corner, 0}, normal});
        if (mesh.triangles.size() > most_outlined_triangles) continue;
        const TriangleIndices& corners = mesh.triangles[index];
        for (int i = 0; i < 3; ++i)
            edges.emplace_back(std::minmax(corners[i], corners[(i + 1) % 3]));
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    for (const auto& [from, to] : edges) {
        model.edges.push_back({ModelPoint{mesh.vertices[from], 0}, ModelPoint{mesh.vertices[to], 0}});
    }
    return model;
}

}  // namespace

Model model_of(const Shape& shape) {
    switch (type_of(shape)) {
    case ShapeType::sphere: return rounded_model(false);
    case ShapeType::capsule: return rounded_model(true);
    case ShapeType::box: return cube_model();
    case ShapeType::cylinder: return tapered_model(1);
    case ShapeType::cone: return tapered_model(0);
    case ShapeType::hull: return hull_model(*std::get<Hull>(shape).data);
    case ShapeType::mesh:
    case ShapeType::heightfield: return surface_model(*surface_of(shape));
    default: return {};
    }
}

glm::dvec4 model_scale(const Shape& shape) {
    using Scale = glm::dvec4;
    return std::visit(Overloaded{[](const Sphere& s) {
                                     return Scale{Vec3{s.radius}, 0};
                                 },
                                 [](const Box& s) {
                                     return Scale{s.half_extents, 0};
                                 },
                                 [](const Capsule& s) {
                                     return Scale{Vec3{s.radius}, s.half_height};
                                 },
                                 [](const Cylinder& s) {
                                     return Scale{s.radius, s.half_height, s.radius, 0};
                                 },
                                 [](const Cone& s) {
                                     return Scale{s.radius, s.half_height, s.radius, 0};
                                 },
                                 [](const auto&) {
                                     return Scale{1, 1, 1, 0};
                                 }},
                      shape);
}

}  // namespace narrowscope
