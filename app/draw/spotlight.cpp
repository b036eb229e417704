#include "app/draw/spotlight.hpp"

namespace narrowscope {
namespace {

bool has_same_hue(Colour a, Colour b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/// A colour has one meaning, so an entry's colour and kind of mark find what it stands for.
class SpotlightPainter {
public:
    SpotlightPainter(const DrawList& list, const Spotlight& spotlight) {
        for (const LegendEntry& entry : list.legend)
            if (std::ranges::any_of(spotlight.legend, [&](const auto& start) { return entry.text.starts_with(start); }))
                entries_.push_back(entry);
    }

    void paint(DrawLine& line) {
        const bool lit = lights(line.colour, [&](LegendMark mark) {
            return mark != LegendMark::point && line.arrowhead == (mark == LegendMark::arrow);
        });
        if (lit) line.style.width = 1.5F * line.style.width + 2;
        shade(line.colour, lit, 1);
    }

    void paint(DrawPoint& point) {
        const bool lit =
            lights(point.colour, [](LegendMark mark) { return mark == LegendMark::point || mark == LegendMark::line; });
        if (lit) point.size *= 1.6F;
        shade(point.colour, lit, 1);
    }

    void paint(DrawTriangle& triangle) {
        const bool lit = lights(triangle.colour, [](LegendMark mark) { return mark == LegendMark::solid; });
        if (triangle.colour.a < 255) shade(triangle.colour, lit, 0.4);
    }

    void paint(DrawSolid& solid, const std::optional<Pose>& pose) {
        const bool lit = lights(solid.colour, [](LegendMark mark) { return mark == LegendMark::solid; });
        if (!lit && pose != solid.pose) return;
        found = true;
        solid.outline = palette::ink;
        solid.colour.a = std::max<std::uint8_t>(solid.colour.a, 170);
    }

    bool found = false;

private:
    template <typename Suits>
    bool lights(Colour colour, Suits suits) {
        const bool lit = std::ranges::any_of(entries_, [&](const LegendEntry& entry) {
            return has_same_hue(entry.colour, colour) && suits(entry.mark);
        });
        found = found || lit;
        return lit;
    }

    static void shade(Colour& colour, bool lit, double lit_opacity) {
        const double opacity = colour.a / 255.0;
        colour = colour.with_alpha(lit ? std::max(opacity, lit_opacity) : 0.3 * opacity);
    }

    std::vector<LegendEntry> entries_;
};

}  // namespace

std::optional<DrawList> spotlit(DrawList list, const Spotlight& spotlight, bool whole_scene) {
    SpotlightPainter painter(list, spotlight);
    for (DrawLine& line : list.lines)
        painter.paint(line);
    for (DrawPoint& point : list.points)
        painter.paint(point);
    for (DrawTriangle& triangle : list.triangles)
        painter.paint(triangle);
    for (DrawSolid& solid : list.solids)
        painter.paint(solid, spotlight.solid);

    const std::size_t marks_before = list.lines.size() + list.points.size();
    for (const DrawLabel& label : list.labels) {
        if (std::ranges::find(spotlight.labels, label.text) == spotlight.labels.end()) continue;
        list.add_point(label.position, label.colour.with_alpha(0.35), 34);
        list.add_point(label.position, label.colour.with_alpha(1), 15);
    }
    if (whole_scene) {
        for (const DrawLine& line : spotlight.scene_marks.lines)
            list.lines.emplace_back(line).style.width += 1.5F;
        for (const DrawPoint& point : spotlight.scene_marks.points)
            list.points.emplace_back(point).size *= 1.4F;
    }
    if (!painter.found && list.lines.size() + list.points.size() == marks_before) return std::nullopt;
    return list;
}

}  // namespace narrowscope
