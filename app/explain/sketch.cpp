#include "app/explain/sketch.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {

void Canvas::point(const Vec3& at, Colour colour, std::string words, float size) {
    list.add_point(frame.point(at), colour, size);
    label(at, std::move(words), colour);
}

void Canvas::label(const Vec3& at, std::string words, Colour colour) {
    if (!words.empty()) list.add_label(frame.point(at), std::move(words), colour);
}

void Canvas::line(const Vec3& from, const Vec3& to, Colour colour, LineStyle style) {
    if (from != to) list.add_line(frame.point(from), frame.point(to), colour, style);
}

void Canvas::arrow(const Vec3& from, const Vec3& to, Colour colour, std::string words) {
    if (from != to) list.add_arrow(frame.point(from), frame.point(to), colour, {2.5F});
    label(to, std::move(words), colour);
}

void Canvas::polygon(std::span<const Vec3> corners, Colour colour, double opacity, LineStyle style) {
    if (corners.size() == 1) point(corners[0], colour);
    for (std::size_t index = 1; index < corners.size(); ++index) {
        line(corners[index - 1], corners[index], colour, style);
        if (index > 1 && opacity > 0)
            list.add_triangle(frame.point(corners[0]), frame.point(corners[index - 1]), frame.point(corners[index]),
                              colour.with_alpha(opacity));
    }
    if (corners.size() > 2) line(corners.back(), corners.front(), colour, style);
}

void Canvas::plane(const Vec3& centre, const Vec3& normal, Real radius, Colour colour) {
    polygon(disc_corners(centre, normal, radius), colour.with_alpha(0.7), 0.13, {1.2F});
}

void Sketch::support(const Vec3& direction, const SupportPoint& found, const std::string& name) {
    world.plane(found.on_a, direction, 0.6 * world.unit, palette::shape_a);
    world.plane(found.on_b, direction, 0.6 * world.unit, palette::shape_b);
    world.point(found.on_a, palette::shape_a, "a", 12);
    world.point(found.on_b, palette::shape_b, "b", 12);
    world.arrow(found.on_a, found.on_a + 0.6 * world.unit * direction, palette::normal, "d");
    world.arrow(found.on_b, found.on_b - 0.6 * world.unit * direction, palette::normal, "−d");
    world.line(found.on_b, found.on_a, palette::minkowski, {2, true});
    world.key("a: farthest on A along d", palette::shape_a, LegendMark::point);
    world.key("b: farthest on B along −d", palette::shape_b, LegendMark::point);

    const Vec3 foot = dot(found.point, direction) * direction;
    minkowski.point(found.point, palette::minkowski, name + " = a − b", 13);
    minkowski.arrow(Vec3{0}, 0.55 * minkowski.unit * direction, palette::normal, "d");
    minkowski.plane(0.5 * (found.point + foot), direction, 0.5 * length(found.point - foot) + 0.3 * minkowski.unit,
                    palette::normal);
    minkowski.line(Vec3{0}, foot, palette::normal, {1.2F, true});
    minkowski.line(foot, found.point, palette::normal.with_alpha(0.6), {1.2F, true});
    minkowski.key("Search direction d", palette::normal, LegendMark::arrow);
    minkowski.key("Supporting plane", palette::normal.with_alpha(0.5), LegendMark::solid);
}

void Sketch::way_out(const Vec3& normal, Real distance) {
    const Vec3 surface = distance * normal;
    minkowski.point(surface, colour_of_distance(distance), length_text(distance));
    minkowski.line(Vec3{0}, surface, colour_of_distance(distance), {4});
    minkowski.arrow(surface, surface + (std::max(0.0, -distance) + 0.4 * minkowski.unit) * normal, palette::normal,
                    "n");
    minkowski.plane(surface, normal, 0.45 * minkowski.unit, palette::normal);
    minkowski.key(distance < 0 ? "Depth" : "Gap", colour_of_distance(distance), LegendMark::line);
}

void Sketch::witnesses(const Vec3& on_a, const Vec3& on_b, Real distance) {
    const Colour colour = colour_of_distance(distance);
    const char* meaning = distance < 0 ? "Depth" : "Gap";
    world.label(0.5 * (on_a + on_b), length_text(distance), colour);
    world.point(on_a, palette::shape_a);
    world.point(on_b, palette::shape_b);
    world.line(on_a, on_b, colour, {4});
    world.key(meaning, colour, LegendMark::line);
}

std::vector<Vec3> disc_corners(const Vec3& centre, const Vec3& normal, Real radius) {
    constexpr int sides = 40;
    const Vec3 across = perpendicular(normal);
    const Vec3 along = cross(normal, across);
    std::vector<Vec3> corners;
    for (int side = 0; side < sides; ++side) {
        const Real angle = 2 * pi * side / sides;
        corners.push_back(centre + radius * (std::cos(angle) * across + std::sin(angle) * along));
    }
    return corners;
}

}  // namespace narrowscope
