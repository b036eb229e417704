#include "engine/algorithms/clipping.hpp"

#include "engine/shapes/support_face.hpp"

#include <utility>

namespace narrowscope {
namespace {

struct ClipVertex {
    Vec3 point;
    std::uint32_t feature;
};
using ClipLoop = SmallVector<ClipVertex, 32>;

struct SidePlane {
    Vec3 edge_from;
    Vec3 edge_to;
    Vec3 inwards;  ///< Of any length.
};

std::uint32_t combine_features(std::uint32_t first, std::size_t second) {
    return first * 0x9E3779B1U + static_cast<std::uint32_t>(second) + 1;
}

/// Keeps the side of the plane that `inwards` points to, and what lies within `slack` beyond it.
void cut(const ClipLoop& loop, const SidePlane& plane, std::size_t plane_number, Real slack, ClipLoop& kept) {
    const Vec3 inwards = plane.inwards;
    const Real level = dot(plane.edge_from, inwards);
    const Real margin = slack * length(inwards);
    const std::size_t count = loop.size();
    kept.resize(2 * count);
    ClipVertex* next = kept.begin();
    Real to_height = dot(loop[0].point, inwards) - level;
    // No branch could predict what is kept, so both points are always written, and `next` moves on or not.
    for (std::size_t i = 0; i < count; ++i) {
        const ClipVertex& from = loop[i];
        const Vec3& to = loop[i + 1 < count ? i + 1 : 0].point;
        const Real from_height = std::exchange(to_height, dot(to, inwards) - level);
        *next = from;
        next += from_height >= -margin ? 1 : 0;
        next->point = from.point + (to - from.point) * (from_height / (from_height - to_height));
        next->feature = combine_features(from.feature, plane_number);
        const bool crosses = std::min(-std::min(from_height, to_height), std::max(from_height, to_height)) > margin;
        next += crosses ? 1 : 0;
    }
    // A segment is a loop that crosses twice in one place.
    const auto written = static_cast<std::size_t>(next - kept.begin());
    kept.resize(count == 2 ? std::min(written, count) : written);
}

/// A polygon has a plane through each edge, a segment one across each end, and a plane shape none.
SmallVector<SidePlane, 8> side_planes(const SupportFace& face, const Vec3& facing) {
    const auto& corners = face.corners;
    SmallVector<SidePlane, 8> planes;
    if (corners.size() == 2) {
        const Vec3 along = unit_or(cross(facing, cross(corners[1] - corners[0], facing)), perpendicular(facing));
        planes = {{corners[0], corners[0], along}, {corners[1], corners[1], -along}};
    }
    for (std::size_t i = 0; corners.size() > 2 && i < corners.size(); ++i) {
        const Vec3& next = corners[i + 1 < corners.size() ? i + 1 : 0];
        planes.push_back({corners[i], next, cross(facing, next - corners[i])});
    }
    return planes;
}

/// How well a face would serve as the reference: a polygon by how squarely it looks along the normal, then a segment.
Real fitness(const SupportFace& face, const Vec3& facing) {
    constexpr Real nearly_edge_on = 0.05;
    if (face.normal != Vec3{0}) return dot(face.normal, facing) > nearly_edge_on ? dot(face.normal, facing) : -1;
    if (face.corners.size() != 2) return -1;
    return length(cross(unit_or(face.corners[1] - face.corners[0], facing), facing)) > nearly_edge_on ? 0 : -1;
}

/// How far `point` is above the reference along `facing`, if it is over it at all.
std::optional<Real> height_over(const SupportFace& reference, const Vec3& facing, const Vec3& point, Real slack) {
    const Vec3 offset = point - reference.corners[0];
    if (reference.normal != Vec3{0}) return dot(offset, reference.normal) / dot(facing, reference.normal);
    const Vec3 edge = reference.corners[1] - reference.corners[0];
    const Vec3 side = unit_or(cross(edge, facing), Vec3{0});
    if (side == Vec3{0} || std::abs(dot(offset, side)) > slack) return std::nullopt;
    return dot(offset, cross(side, edge)) / dot(facing, cross(side, edge));
}

SupportFace face_of_b(const ConvexPair& pair, const Vec3& direction) {
    SupportFace face = support_face(*pair.b, pair.b_in_a.local_direction(direction));
    for (Vec3& corner : face.corners)
        corner = pair.b_in_a.point(corner);
    face.normal = pair.b_in_a.direction(face.normal);
    return face;
}

}  // namespace

Patch clip_patch(const ConvexPair& pair, const Vec3& normal, ClipTrace* trace) {
    const SupportFace face_a = support_face(*pair.a, -normal);
    const SupportFace face_b = face_of_b(pair, normal);
    // B wins near ties, so that the roles do not swap from step to step. A plane has no corners to clip.
    constexpr Real clearly_better = 1e-3;
    const bool from_a =
        type_of(*pair.a) == ShapeType::plane || fitness(face_a, -normal) > fitness(face_b, normal) + clearly_better;
    const SupportFace& reference = from_a ? face_a : face_b;
    const SupportFace& incident = from_a ? face_b : face_a;
    const Vec3 facing = from_a ? -normal : normal;
    if (trace != nullptr)
        *trace = {normal,
                  from_a,
                  {reference.corners.begin(), reference.corners.end()},
                  {incident.corners.begin(), incident.corners.end()}};
    if (fitness(reference, facing) < 0) return {};

    std::array<ClipLoop, 2> loops;
    ClipLoop* loop = loops.data();
    ClipLoop* spare = loop + 1;
    for (const Vec3& corner : incident.corners)
        loop->push_back({corner, combine_features(combine_features(face_a.id, face_b.id), loop->size())});
    const auto planes = side_planes(reference, facing);
    for (std::size_t i = 0; i < planes.size() && !loop->empty(); ++i) {
        cut(*loop, planes[i], i, tolerance::exact * pair.size + pair.rounding, *spare);
        std::swap(loop, spare);
        if (trace == nullptr) continue;
        trace->steps.push_back({planes[i].edge_from, planes[i].edge_to, unit_or(planes[i].inwards, Vec3{0})});
        for (const ClipVertex& vertex : *loop)
            trace->steps.back().remaining.push_back(vertex.point);
    }

    Patch patch;
    for (const ClipVertex& vertex : *loop) {
        // Two curved sides are never exactly parallel, but should still rest along a line.
        const std::optional<Real> gap = height_over(reference, facing, vertex.point,
                                                    tolerance::patch_reuse * tolerance::contact_threshold * pair.size);
        if (!gap) continue;
        const Vec3 below = vertex.point - *gap * facing;
        patch.push_back({from_a ? below : vertex.point, from_a ? vertex.point : below, *gap, vertex.feature});
    }
    if (trace != nullptr) trace->points.assign(patch.begin(), patch.end());
    return patch;
}

const PatchPoint* deepest_of(const Patch& patch) {
    if (patch.empty()) return nullptr;
    return &*std::min_element(patch.begin(), patch.end(),
                              [](const PatchPoint& a, const PatchPoint& b) { return a.distance < b.distance; });
}

}  // namespace narrowscope
