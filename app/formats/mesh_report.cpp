#include "app/formats/mesh_report.hpp"

#include "app/formats/mesh_readers.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/mass.hpp"

#include <map>

namespace narrowscope {
namespace {

std::string_view unit_suggested_by(Real extent) {
    if (extent <= 20) return extent >= 0.001 || extent == 0 ? "metres" : "larger than metres";
    return extent <= 20'000 ? "mm or cm" : "micrometres";
}

/// No higher than rounding to single precision could make it.
bool is_degenerate(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Real longest_squared = std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
    return length(area_normal(a, b, c)) <= 1e-7 * longest_squared;
}

using DirectedEdge = std::pair<std::uint32_t, std::uint32_t>;

/// A rim is made of the edges that no triangle walks the other way.
Real volume_with_caps(std::span<const Vec3> points, std::span<const TriangleIndices> triangles) {
    Real six_volumes = 0;
    std::vector<DirectedEdge> forwards;
    std::vector<DirectedEdge> backwards;
    for (const auto& [a, b, c] : triangles) {
        six_volumes += dot(points[a], cross(points[b], points[c]));
        forwards.insert(forwards.end(), {{a, b}, {b, c}, {c, a}});
        backwards.insert(backwards.end(), {{b, a}, {c, b}, {a, c}});
    }
    std::sort(forwards.begin(), forwards.end());
    std::sort(backwards.begin(), backwards.end());
    std::multimap<std::uint32_t, std::uint32_t> rims;
    std::set_difference(backwards.begin(), backwards.end(), forwards.begin(), forwards.end(),
                        std::inserter(rims, rims.end()));
    while (!rims.empty()) {
        Vec3 corners{0};
        Vec3 areas{0};
        Real count = 0;
        for (auto edge = rims.begin(); edge != rims.end(); ++count) {
            const auto [from, to] = *edge;
            corners += points[from];
            areas += cross(points[from], points[to]);
            rims.erase(edge);
            edge = rims.find(to);
        }
        six_volumes += dot(corners / count, areas);
    }
    return std::abs(six_volumes) / 6;
}

}  // namespace

MeshReport report_on(const SourceMesh& mesh) {
    MeshReport report{.size = 2.0 * mesh.bounds().half_extents(), .volume = enclosed_volume(mesh)};
    report.likely_unit = unit_suggested_by(largest_component(report.size));
    const SourceMesh joined = welded(mesh);
    // Brought to unit size, since a file's numbers may be too large to square.
    const Real scale = std::max(largest_component(report.size), std::numeric_limits<Real>::min());
    std::vector<Vec3> points;
    for (const Vec3& vertex : joined.vertices)
        points.push_back((vertex - joined.vertices[0]) / scale);
    if (std::isfinite(scale)) report.hull_volume = mass_properties(make_hull(points)).volume * scale * scale * scale;

    report.capped_volume = volume_with_caps(points, joined.triangles) * scale * scale * scale;
    std::vector<DirectedEdge> edges;
    for (const auto& [a, b, c] : joined.triangles) {
        report.degenerate_triangles += is_degenerate(points[a], points[b], points[c]) ? 1 : 0;
        if (a != b && b != c && c != a)
            edges.insert(edges.end(), {std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)});
    }
    std::sort(edges.begin(), edges.end());
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end] == edges[first])
            ++end;
        report.open_edges += end - first == 1 ? 1 : 0;
        report.crowded_edges += end - first > 2 ? 1 : 0;
    }
    return report;
}

}  // namespace narrowscope
