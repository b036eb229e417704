#include "app/draw/draw_list.hpp"

#include <fmt/format.h>

namespace narrowscope {

Colour ColourScale::at(double share) const {
    if (!(share < 1)) return colours[2];
    if (share < 0.5) return blend(colours[0], colours[1], std::max(0.0, 2 * share));
    return blend(colours[1], colours[2], 2 * share - 1);
}

DrawSolid& DrawList::add_solid(const Shape& shape, const Pose& pose, Colour colour) {
    solids.push_back({shape, pose, colour});
    return solids.back();
}

void DrawList::add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, Colour colour) {
    triangles.push_back({{a, b, c}, {Vec3{0}, Vec3{0}, Vec3{0}}, colour});
}

void DrawList::add_line(const Vec3& from, const Vec3& to, Colour colour, LineStyle style) {
    lines.push_back({from, to, colour, style, false});
}

void DrawList::add_arrow(const Vec3& from, const Vec3& to, Colour colour, LineStyle style) {
    lines.push_back({from, to, colour, style, true});
}

void DrawList::add_point(const Vec3& position, Colour colour, float size) {
    points.push_back({position, colour, size});
}

void DrawList::add_box(const Aabb& box, Colour colour, LineStyle style, const Pose& frame) {
    if (box.empty()) return;
    if (frame == Pose{}) return lines.push_back({box.min, box.max, colour, style, false, true});
    std::array<Vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        corners[i] = {(i & 1) != 0 ? box.max.x : box.min.x, (i & 2) != 0 ? box.max.y : box.min.y,
                      (i & 4) != 0 ? box.max.z : box.min.z};
        corners[i] = frame.point(corners[i]);
    }
    for (int i = 0; i < 8; ++i) {
        for (const int bit : {1, 2, 4}) {
            if ((i & bit) == 0) lines.push_back({corners[i], corners[i | bit], colour, style});
        }
    }
}

void DrawList::add_circle(const Vec3& centre, const Vec3& axis, Real radius, Colour colour, LineStyle style) {
    constexpr int segments = 48;
    const Vec3 u = perpendicular(axis);
    const Vec3 v = cross(unit_or(axis, y_axis), u);
    const auto at = [&](int i) {
        const Real angle = 2 * pi * i / segments;
        return centre + radius * (std::cos(angle) * u + std::sin(angle) * v);
    };
    for (int i = 0; i < segments; ++i)
        add_line(at(i), at(i + 1), colour, style);
}

void DrawList::add_label(const Vec3& position, std::string text, Colour colour) {
    labels.push_back({position, std::move(text), colour});
}

void DrawList::add_legend(std::string_view text, Colour colour, LegendMark mark) {
    const auto same_text = [&](const LegendEntry& entry) { return entry.text == text; };
    if (std::none_of(legend.begin(), legend.end(), same_text)) legend.push_back({std::string(text), colour, mark});
}

void DrawList::add_cut_short(std::string_view what, std::size_t shown, std::size_t total) {
    if (shown < total) notes.push_back(fmt::format("Showing {} of {} {}", shown, total, what));
}

void DrawList::append(const DrawList& other) {
    const auto extend = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    extend(solids, other.solids);
    extend(triangles, other.triangles);
    extend(lines, other.lines);
    extend(points, other.points);
    extend(labels, other.labels);
    extend(scales, other.scales);
    extend(notes, other.notes);
    for (const LegendEntry& entry : other.legend)
        add_legend(entry.text, entry.colour, entry.mark);
}

Aabb DrawList::bounds() const {
    Aabb box;
    for (const DrawSolid& solid : solids) {
        if (type_of(solid.shape) == ShapeType::plane) continue;
        const Aabb local = bounds_of(solid.shape);
        const Vec3 one = local.min * solid.scale;
        const Vec3 other = local.max * solid.scale;
        box = merged(box, transformed({glm::min(one, other), glm::max(one, other)}, Transform(solid.pose)));
    }
    for (const DrawTriangle& triangle : triangles) {
        for (const Vec3& corner : triangle.corners)
            box.include(corner);
    }
    for (const DrawLine& line : lines) {
        box.include(line.from);
        box.include(line.to);
    }
    for (const DrawPoint& point : points)
        box.include(point.position);
    return box;
}

void DrawList::clear() {
    solids.clear();
    triangles.clear();
    lines.clear();
    points.clear();
    labels.clear();
    legend.clear();
    scales.clear();
    notes.clear();
}

}  // namespace narrowscope
