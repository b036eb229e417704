/// What a 3D view shows, as plain lists in world space. Widths and sizes are in pixels at a UI scale of 1.
#pragma once

#include "app/draw/palette.hpp"
#include "engine/shapes/shape.hpp"

#include <string>
#include <vector>

namespace narrowscope {

/// Any shape, lit, with its edges. An alpha below 1 makes it translucent. A plane is drawn as a gridded floor.
struct DrawSolid {
    Shape shape;
    Pose pose;
    Colour colour;
    Colour outline{0, 0, 0, 0};  ///< Replaces the subtle default edges unless transparent: for selection and hover.
    Vec3 scale{1};
};

/// Lit and two-sided.
struct DrawTriangle {
    std::array<Vec3, 3> corners{};
    std::array<Vec3, 3> normals{};  ///< All zero for flat shading.
    Colour colour;
};

struct LineStyle {
    float width = 1.5F;
    bool dashed = false;
    bool shows_through = true;  ///< Faintly, where a solid hides it.
};

struct DrawLine {
    Vec3 from{0};
    Vec3 to{0};
    Colour colour;
    LineStyle style;
    bool arrowhead = false;  ///< At `to`.
    bool box = false;        ///< Stands for the twelve edges of the axis-aligned box that it is the diagonal of.
};

/// A disc of constant size on screen.
struct DrawPoint {
    Vec3 position{0};
    Colour colour;
    float size = 7;  ///< Diameter.
};

struct DrawLabel {
    Vec3 position{0};
    std::string text;
    Colour colour;
};

enum class LegendMark : std::uint8_t { solid, line, dashed, arrow, point, box };

struct LegendEntry {
    std::string text;
    Colour colour;
    LegendMark mark = LegendMark::line;
};

/// What a range of colours stands for.
struct ColourScale {
    std::string title;
    std::array<std::string, 3> labels;  ///< At the low end, the middle and the high end.
    std::array<Colour, 3> colours{};

    /// `share` runs from 0 at the low end to 1 at the high end, and is clamped.
    [[nodiscard]] Colour at(double share) const;
};

struct DrawList {
    std::vector<DrawSolid> solids;
    std::vector<DrawTriangle> triangles;
    std::vector<DrawLine> lines;
    std::vector<DrawPoint> points;
    std::vector<DrawLabel> labels;  ///< Where two would overlap, the earlier one keeps its place.
    std::vector<LegendEntry> legend;
    std::vector<ColourScale> scales;
    std::vector<std::string> notes;  ///< Shown over the view, such as that an overlay is cut short.

    DrawSolid& add_solid(const Shape& shape, const Pose& pose, Colour colour);
    void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, Colour colour);
    void add_line(const Vec3& from, const Vec3& to, Colour colour, LineStyle style = {});
    void add_arrow(const Vec3& from, const Vec3& to, Colour colour, LineStyle style = {2});
    void add_point(const Vec3& position, Colour colour, float size = 7);
    /// The twelve edges of a box given in `frame`.
    void add_box(const Aabb& box, Colour colour, LineStyle style = {}, const Pose& frame = {});
    void add_circle(const Vec3& centre, const Vec3& axis, Real radius, Colour colour, LineStyle style = {});
    void add_label(const Vec3& position, std::string text, Colour colour = palette::ink);
    /// Does nothing if an entry has that text already.
    void add_legend(std::string_view text, Colour colour, LegendMark mark = LegendMark::line);
    /// Notes that only `shown` of the `total` things called `what` (a plural) are drawn.
    void add_cut_short(std::string_view what, std::size_t shown, std::size_t total);

    void append(const DrawList& other);

    /// Around everything but planes.
    [[nodiscard]] Aabb bounds() const;
    void clear();
};

}  // namespace narrowscope
