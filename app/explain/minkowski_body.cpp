#include "app/explain/minkowski_body.hpp"

#include "engine/algorithms/convex_tester.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t max_corner_pairs = 4200;
constexpr int rim_directions = 32;
constexpr int sphere_directions = 700;

/// Spread evenly over the sphere, along a golden-angle spiral.
std::vector<Vec3> spiral_directions(int count) {
    std::vector<Vec3> directions;
    for (int index = 0; index < count; ++index) {
        const Real height = 1 - (2.0 * index + 1) / count;
        const Real ring = std::sqrt(1 - height * height);
        const Real angle = index * pi * (3 - std::sqrt(5.0));
        directions.emplace_back(ring * std::cos(angle), height, ring * std::sin(angle));
    }
    return directions;
}

bool has_rim(const Shape& shape) {
    return type_of(shape) == ShapeType::cylinder || type_of(shape) == ShapeType::cone;
}

/// The core's corners, or points round its rims.
std::vector<Vec3> core_corners(const Shape& shape) {
    if (const auto* hull = std::get_if<Hull>(&shape)) return hull->data->vertices;
    if (const auto* triangle = std::get_if<Triangle>(&shape))
        return {triangle->corners.begin(), triangle->corners.end()};
    std::vector<Vec3> corners;
    const auto add = [&](const Vec3& direction) {
        const Vec3 corner = core_support(shape, direction);
        if (std::find(corners.begin(), corners.end(), corner) == corners.end()) corners.push_back(corner);
    };
    for (int index = 0; index < rim_directions; ++index) {
        const Real angle = 2 * pi * (index + 0.5) / rim_directions;
        for (const Real height : {-1e9, 1e9})
            add({std::cos(angle), height, std::sin(angle)});
    }
    return corners;
}

Hull core_difference(const Shape& a, const Shape& b, const Transform& b_in_a) {
    const std::vector<Vec3> of_a = core_corners(a);
    const std::vector<Vec3> of_b = core_corners(b);
    std::vector<Vec3> points;
    if (of_a.size() * of_b.size() <= max_corner_pairs) {
        for (const Vec3& on_a : of_a)
            for (const Vec3& on_b : of_b)
                points.push_back(on_a - b_in_a.point(on_b));
    } else {
        for (const Vec3& direction : spiral_directions(3 * sphere_directions))
            points.push_back(core_support(a, direction) -
                             b_in_a.point(core_support(b, b_in_a.local_direction(-direction))));
    }
    return make_hull(points);
}

Hull with_skin(const Hull& cores, Real skin) {
    const HullData& data = *cores.data;
    const Shape shape = cores;
    std::vector<Vec3> points;
    const auto add = [&](const Vec3& corner, const Vec3& outwards) { points.push_back(corner + skin * outwards); };
    for (const Vec3& direction : spiral_directions(sphere_directions))
        add(core_support(shape, direction), direction);
    // The spiral all but never meets a face's normal, and the faces would sag without these.
    for (const HullFace& face : data.faces)
        for (const std::uint32_t corner : data.corners_of(face))
            add(data.vertices[corner], face.normal);
    return make_hull(points);
}

void fill_hull(Canvas& canvas, const HullData& hull, double opacity) {
    for (const HullFace& face : hull.faces) {
        const auto corners = hull.corners_of(face);
        const auto at = [&](std::size_t index) { return canvas.frame.point(hull.vertices[corners[index]]); };
        for (std::size_t index = 2; index < corners.size(); ++index)
            canvas.list.add_triangle(at(0), at(index - 1), at(index), palette::minkowski.with_alpha(opacity));
    }
}

/// The silhouette is bold and the far edges are faint, so that the body reads as a solid behind a step's marks.
void outline_hull(Canvas& canvas, const HullData& hull, const Vec3& eye, bool every_edge, double strength) {
    const auto tint = [strength](double opacity) { return palette::minkowski.with_alpha(strength * opacity); };
    const auto faces_eye = [&](std::uint32_t face) {
        return dot(hull.faces[face].normal, eye) > hull.faces[face].offset;
    };
    const double busy = hull.edges.size() > 60 ? 0.6 : 1;
    if (hull.dimension < 3 && hull.edges.empty()) canvas.polygon(hull.vertices, tint(1), 0, {2.5F});
    for (const HullEdge& edge : hull.edges) {
        const Vec3& from = hull.vertices[edge.from];
        const Vec3& to = hull.vertices[edge.to];
        if (faces_eye(edge.left) != faces_eye(edge.right))
            canvas.line(from, to, tint(0.9), {1.8F});
        else if (every_edge)
            canvas.line(from, to, tint(busy * (faces_eye(edge.left) ? 0.5 : 0.15)), {1.1F});
    }
}

}  // namespace

MinkowskiBody minkowski_body(const LeafTrace& leaf) {
    const PlacedPart& a = leaf.a;
    const PlacedPart& b = leaf.b;
    if (!is_convex(type_of(a.shape)) || !is_convex(type_of(b.shape))) return {};
    const auto* tester = leaf.convex.runs.empty() ? nullptr : std::get_if<TesterTrace>(&leaf.convex.runs.front());
    const Skins margins = tester != nullptr ? tester->margins : Skins{};
    const auto [core_a, skin_a] = core_and_margin(a.shape, margins.a);
    const auto [core_b, skin_b] = core_and_margin(b.shape, margins.b);
    MinkowskiBody body;
    body.cores = core_difference(core_a, core_b, Transform(relative_to(a.pose, b.pose)));
    const Real skin = skin_a + skin_b;
    body.whole = skin > 0 ? with_skin(body.cores, skin) : body.cores;
    body.faceted = !has_rim(a.shape) && !has_rim(b.shape) && body.cores.data->edges.size() < 400;
    return body;
}

void MinkowskiBody::draw(Canvas& canvas, const Vec3& eye, bool on_cores) const {
    if (!cores.data) return;
    const Vec3 local_eye = canvas.frame.local_point(eye);
    const bool skinned = cores.data != whole.data;
    const bool stress_cores = skinned && on_cores;
    canvas.key("A − B", palette::minkowski.with_alpha(0.5), LegendMark::solid);
    fill_hull(canvas, *whole.data, stress_cores ? 0.06 : 0.13);
    if (skinned) outline_hull(canvas, *whole.data, local_eye, false, stress_cores ? 0.5 : 1);
    if (stress_cores) {
        fill_hull(canvas, *cores.data, 0.13);
        canvas.key("The cores' difference", palette::minkowski, LegendMark::box);
    }
    outline_hull(canvas, *cores.data, local_eye, faceted, skinned && !on_cores ? 0.35 : 1);
}

Vec3 support_in(const Pose& frame, const PlacedPart& part, const Vec3& direction) {
    const Transform inner(relative_to(frame, part.pose));
    return inner.point(support(part.shape, inner.local_direction(direction)));
}

}  // namespace narrowscope
