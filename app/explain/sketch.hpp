/// The two drawings of a step: the shapes in the world, and their Minkowski difference.
#pragma once

#include "app/draw/draw_list.hpp"
#include "engine/algorithms/traces.hpp"

#include <span>

namespace narrowscope {

/// Draws into a list from the frame that a trace is written in. A `meaning` goes into the legend.
struct Canvas {
    DrawList list;
    Pose frame;
    Real unit = 1;  ///< A length that reads well in this view, for arrows and patches of planes.

    void point(const Vec3& at, Colour colour, std::string label = {}, float size = 9);
    void label(const Vec3& at, std::string words, Colour colour);
    void line(const Vec3& from, const Vec3& to, Colour colour, LineStyle style = {2});
    void arrow(const Vec3& from, const Vec3& to, Colour colour, std::string label = {});
    /// A convex polygon, segment or point, filled at `opacity`.
    void polygon(std::span<const Vec3> corners, Colour colour, double opacity, LineStyle style = {2});
    /// A disc of the plane through `centre`.
    void plane(const Vec3& centre, const Vec3& normal, Real radius, Colour colour);
    void key(std::string_view meaning, Colour colour, LegendMark mark) { list.add_legend(meaning, colour, mark); }
};

/// Both canvases take points in A's frame, and show them in world axes so that one orbit suits both.
struct Sketch {
    Canvas world;
    Canvas minkowski;

    /// A search along the unit `direction`: the support points on A, on B and on A - B, with their planes.
    void support(const Vec3& direction, const SupportPoint& found, const std::string& name);
    /// In the Minkowski view: from the origin to the surface, and the plane there.
    void way_out(const Vec3& normal, Real distance);
    /// In the world view: a point of A and one of B, joined in the colour of the distance's sign.
    void witnesses(const Vec3& on_a, const Vec3& on_b, Real distance);
};

[[nodiscard]] inline Colour colour_of_distance(Real distance) {
    return distance < 0 ? palette::penetration : palette::separation;
}

/// The corners of a regular polygon that stands in for a disc.
[[nodiscard]] std::vector<Vec3> disc_corners(const Vec3& centre, const Vec3& normal, Real radius);

}  // namespace narrowscope
