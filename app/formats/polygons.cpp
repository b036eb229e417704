/// Triangulation by ear clipping: a convex corner whose triangle holds no other corner can be cut off.
#include "app/document/limits.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"

namespace narrowscope {
namespace {

struct OutlineCorner {
    Vec2 point{0};
    std::uint32_t vertex = 0;
};
using Outline = std::vector<OutlineCorner>;

/// Positive for a left turn.
Real turn_at(const Vec2& from, const Vec2& at, const Vec2& to) {
    return (at.x - from.x) * (to.y - at.y) - (at.y - from.y) * (to.x - at.x);
}

/// The face as seen from its front, so that it runs anticlockwise.
Outline outline_of(std::span<const std::uint32_t> face, std::span<const Vec3> vertices) {
    const Vec3 origin = vertices[face[0]];
    Vec3 area{0};
    for (std::size_t i = 1; i + 1 < face.size(); ++i)
        area += cross(vertices[face[i]] - origin, vertices[face[i + 1]] - origin);
    const Vec3 size = abs(area);
    const int facing = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const Real mirror = area[facing] < 0 ? -1 : 1;

    Outline outline;
    outline.reserve(face.size());
    for (const std::uint32_t vertex : face)
        outline.push_back({{mirror * vertices[vertex][(facing + 1) % 3], vertices[vertex][(facing + 2) % 3]}, vertex});
    return outline;
}

bool turns_left_throughout(const Outline& outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i)
        if (turn_at(outline[i].point, outline[(i + 1) % count].point, outline[(i + 2) % count].point) <= 0)
            return false;
    return true;
}

bool is_ear(const Outline& outline, const Vec2& from, const Vec2& tip, const Vec2& to) {
    if (turn_at(from, tip, to) <= 0) return false;
    return std::none_of(outline.begin(), outline.end(), [&](const OutlineCorner& corner) {
        const Vec2& point = corner.point;
        return point != from && point != tip && point != to && turn_at(from, tip, point) >= 0 &&
               turn_at(tip, to, point) >= 0 && turn_at(to, from, point) >= 0;
    });
}

/// Stops early on an outline with no ear left, which is flat or crosses itself.
void clip_ears(Outline& outline, std::vector<TriangleIndices>& triangles) {
    if (outline.size() > limits::concave_face_corners)
        reject("a concave face has {} corners, and the limit is {}", outline.size(), limits::concave_face_corners);
    std::size_t tip = 1;
    for (std::size_t misses = 0; outline.size() > 3 && misses < outline.size(); ++tip) {
        const std::size_t count = outline.size();
        tip %= count;
        const OutlineCorner& from = outline[(tip + count - 1) % count];
        const OutlineCorner& to = outline[(tip + 1) % count];
        if (!is_ear(outline, from.point, outline[tip].point, to.point)) {
            ++misses;
            continue;
        }
        triangles.push_back({from.vertex, outline[tip].vertex, to.vertex});
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
        misses = 0;
    }
}

}  // namespace

void Polygons::close() {
    ends_.push_back(corners_.size());
    if (corners_.size() - 2 * ends_.size() > limits::triangles)
        reject("it has more than the limit of {} triangles", limits::triangles);
}

std::vector<TriangleIndices> Polygons::triangulate(std::span<const Vec3> vertices, LoadControl* control) const {
    std::vector<TriangleIndices> triangles;
    triangles.reserve(corners_.size() - 2 * ends_.size());
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
        const std::span<const std::uint32_t> face = std::span(corners_).subspan(start, end - start);
        start = end;
        if (face.size() == 3) {
            triangles.push_back({face[0], face[1], face[2]});
            continue;
        }
        report_progress(control, 1, 1);
        Outline outline = outline_of(face, vertices);
        if (!turns_left_throughout(outline)) clip_ears(outline, triangles);
        for (std::size_t i = 1; i + 1 < outline.size(); ++i)
            triangles.push_back({outline[0].vertex, outline[i].vertex, outline[i + 1].vertex});
    }
    return triangles;
}

}  // namespace narrowscope
