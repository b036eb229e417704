#include "engine/shapes/hull.hpp"

#include "engine/core/tolerances.hpp"
#include "engine/shapes/outline.hpp"

#include <libqhull_r/qhull_ra.h>

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>

namespace narrowscope {
namespace {

/// The line or plane that a set of points spans, and how many dimensions that takes.
struct Span {
    int dimension = 0;
    Vec3 first{0};
    Vec3 second{0};
    Vec3 normal{0};
};

template <typename Measure>
Vec3 farthest_by(std::span<const Vec3> points, Measure measure) {
    return *std::max_element(points.begin(), points.end(),
                             [&](const Vec3& a, const Vec3& b) { return measure(a) < measure(b); });
}

Span span_of(std::span<const Vec3> points) {
    Span span;
    span.first = farthest_by(points, [&](const Vec3& p) { return length_squared(p - points[0]); });
    span.second = farthest_by(points, [&](const Vec3& p) { return length_squared(p - span.first); });
    const Real thin = tolerance::flat * distance(span.first, span.second);
    if (thin == 0) return span;

    span.dimension = 1;
    const Vec3 along = normalize(span.second - span.first);
    const auto off_line = [&](const Vec3& p) { return length(cross(along, p - span.first)); };
    const Vec3 third = farthest_by(points, off_line);
    if (off_line(third) <= thin) return span;

    span.normal = normalize(cross(along, third - span.first));
    const auto off_plane = [&](const Vec3& p) { return std::abs(dot(span.normal, p - span.first)); };
    span.dimension = off_plane(farthest_by(points, off_plane)) <= thin ? 2 : 3;
    return span;
}

void add_face(HullData& hull, const Vec3& normal, const std::vector<std::uint32_t>& corners) {
    HullFace face{normal, -infinity, static_cast<std::uint32_t>(hull.face_corners.size()),
                  static_cast<std::uint32_t>(corners.size())};
    for (const std::uint32_t corner : corners)
        face.offset = std::max(face.offset, dot(normal, hull.vertices[corner]));
    hull.face_corners.insert(hull.face_corners.end(), corners.begin(), corners.end());
    hull.faces.push_back(face);
}

void build_polygon(HullData& hull, std::span<const Vec3> points, const Vec3& normal) {
    hull.dimension = 2;
    hull.vertices = convex_outline(points, normal);
    std::vector<std::uint32_t> corners(hull.vertices.size());
    std::iota(corners.begin(), corners.end(), 0U);
    add_face(hull, normal, corners);
    std::reverse(corners.begin(), corners.end());
    add_face(hull, -normal, corners);
}

void copy_facets(qhT* qh, std::span<const Vec3> points, HullData& hull) {
    std::vector<std::int64_t> vertex_of(points.size(), -1);
    for (facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
        setT* loop = qh_facet3vertex(qh, facet);
        std::vector<std::uint32_t> corners;
        for (int i = 0; i < qh_setsize(qh, loop); ++i) {
            const int point = qh_pointid(qh, static_cast<vertexT*>(SETelem_(loop, i))->point);
            if (vertex_of[point] < 0) {
                vertex_of[point] = static_cast<std::int64_t>(hull.vertices.size());
                hull.vertices.push_back(points[point]);
            }
            corners.push_back(static_cast<std::uint32_t>(vertex_of[point]));
        }
        qh_settempfree(qh, &loop);
        std::reverse(corners.begin(), corners.end());  // Qhull lists them clockwise.
        add_face(hull, {facet->normal[0], facet->normal[1], facet->normal[2]}, corners);
    }
}

bool build_solid(HullData& hull, std::span<const Vec3> points, const Span& span, std::string options) {
    // Qhull's precision is relative to the largest coordinate, so it gets the points about the origin.
    const Vec3 middle = 0.5 * (span.first + span.second);
    const Real scale = std::exp2(-std::ilogb(distance(span.first, span.second)));
    std::vector<coordT> coordinates;
    for (const Vec3& point : points) {
        for (int axis = 0; axis < 3; ++axis)
            coordinates.push_back((point[axis] - middle[axis]) * scale);
    }
    char* messages = nullptr;
    std::size_t message_size = 0;
    FILE* unread = open_memstream(&messages, &message_size);
    const auto qh = std::make_unique<qhT>();
    qh_zero(qh.get(), unread);
    const bool built = qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), coordinates.data(), False,
                                    options.data(), nullptr, unread) == 0;
    if (built) copy_facets(qh.get(), points, hull);
    int unfreed_count = 0;
    int unfreed_bytes = 0;
    qh_freeqhull(qh.get(), False);
    qh_memfreeshort(qh.get(), &unfreed_count, &unfreed_bytes);
    std::fclose(unread);
    std::free(messages);
    return built;
}

void connect(HullData& hull) {
    std::vector<HullEdge> halves;
    for (std::uint32_t face = 0; face < hull.faces.size(); ++face) {
        const auto corners = hull.corners_of(hull.faces[face]);
        for (std::size_t i = 0; i < corners.size(); ++i)
            halves.push_back({corners[i], corners[(i + 1) % corners.size()], face, face});
    }
    const auto by_ends = [](const HullEdge& a, const HullEdge& b) {
        return std::pair(a.from, a.to) < std::pair(b.from, b.to);
    };
    std::stable_sort(halves.begin(), halves.end(), by_ends);

    for (const HullEdge& half : halves) {
        const auto twin = std::lower_bound(halves.begin(), halves.end(), HullEdge{half.to, half.from}, by_ends);
        if (half.from < half.to && twin != halves.end())
            hull.edges.push_back({half.from, half.to, half.left, twin->left});
    }
}

}  // namespace

Hull make_hull(std::span<const Vec3> points) {
    assert(!points.empty());
    HullData hull;
    const Span span = span_of(points);
    hull.dimension = span.dimension;
    if (span.dimension == 0) {
        hull.vertices = {span.first};
    } else if (span.dimension == 1) {
        hull.vertices = {span.first, span.second};
    } else if (span.dimension == 2 || !(build_solid(hull, points, span, "qhull Pp C-1e-13") ||
                                        build_solid(hull, points, span, "qhull Pp QJ"))) {
        // Where merging faces fails, Qhull joggles the points; that leaves only sets that are all but flat.
        build_polygon(hull, points, span.normal);
    }
    connect(hull);
    constexpr std::size_t worth_mapping = 72;
    if (hull.vertices.size() >= worth_mapping)
        hull.directions = DirectionMap(hull.vertices);
    else
        hull.lanes = VertexLanes(hull.vertices);
    for (const Vec3& vertex : hull.vertices) {
        hull.bounds.include(vertex);
        hull.centre += vertex / static_cast<Real>(hull.vertices.size());
        hull.reach = std::max(hull.reach, length(vertex));
    }
    return {std::make_shared<const HullData>(std::move(hull))};
}

}  // namespace narrowscope
