#include "app/document/limits.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/tetra_readers.hpp"

namespace narrowscope {
namespace {

constexpr Real sliver_fullness = 1e-4;

}  // namespace

Real volume_of(const TetraMesh& mesh) {
    Real volume = 0;
    for (const auto& [a, b, c, d] : mesh.tetras)
        volume += signed_volume(mesh.points[a], mesh.points[b], mesh.points[c], mesh.points[d]);
    return volume;
}

void TetraBuilder::add_point(std::int64_t number, const Vec3& point, const FilePlace& place) {
    if (!all(lessThanEqual(abs(point), Vec3{limits::largest})))
        place.fail(
            fmt::format("a coordinate must be a number between {:g} and {:g}", -limits::largest, limits::largest));
    if (mesh_.points.size() == limits::vertices)
        place.fail(fmt::format("there are more points than the limit of {}", limits::vertices));
    if (!index_of_.emplace(number, static_cast<std::uint32_t>(mesh_.points.size())).second)
        place.fail(fmt::format("there is already a point {}", number));
    lowest_number_ = std::min(lowest_number_, number);
    highest_number_ = std::max(highest_number_, number);
    mesh_.points.push_back(point);
}

std::uint32_t TetraBuilder::point_numbered(std::int64_t number, const FilePlace& place) const {
    if (const auto found = index_of_.find(number); found != index_of_.end()) return found->second;
    if (!has_points()) place.fail("an element comes before any points");
    place.fail(fmt::format("there is no point {}; the {} points are numbered from {} to {}", number, index_of_.size(),
                           lowest_number_, highest_number_));
}

void TetraBuilder::add_tetra(std::array<std::uint32_t, 4> corners, const FilePlace& place) {
    const Real fullness = tetra_fullness(mesh_.points, corners);
    if (std::abs(fullness) < flat_tetra_fullness)
        place.fail(fmt::format("the tetrahedron is flat: its volume is under {:g} of its longest edge cubed",
                               flat_tetra_fullness));
    if (mesh_.tetras.size() == limits::soft_elements)
        place.fail(fmt::format("there are more tetrahedra than the limit of {}", limits::soft_elements));

    // Gmsh 2.2 writes an element once for each physical group that holds it.
    std::array<std::uint32_t, 4> sorted = corners;
    std::sort(sorted.begin(), sorted.end());
    if (!seen_.insert(sorted).second) return repeats_.add(place);

    if (std::abs(fullness) < sliver_fullness) slivers_.add(place);
    if (fullness < 0) std::swap(corners[2], corners[3]);
    mesh_.tetras.push_back(corners);
}

void TetraBuilder::warn(const FilePlace& place, std::string_view message) {
    warnings_.push_back(fmt::format("{}: {}", place.text(), message));
}

void TetraBuilder::report(std::size_t done, std::size_t total) const {
    report_progress(control_, done, total);
}

void TetraBuilder::drop_unused_points() {
    std::vector<bool> used(mesh_.points.size());
    for (const auto& corners : mesh_.tetras)
        for (const std::uint32_t corner : corners)
            used[corner] = true;
    std::vector<Vec3> kept;
    std::vector<std::uint32_t> renumbered(used.size());
    for (std::size_t point = 0; point < used.size(); ++point) {
        renumbered[point] = static_cast<std::uint32_t>(kept.size());
        if (used[point]) kept.push_back(mesh_.points[point]);
    }
    for (auto& corners : mesh_.tetras)
        for (std::uint32_t& corner : corners)
            corner = renumbered[corner];
    if (kept.size() < used.size())
        warnings_.push_back(fmt::format("points that are no tetrahedron's corner are left out ({} of {}), and the "
                                        "nodes are numbered without them",
                                        used.size() - kept.size(), used.size()));
    mesh_.points = std::move(kept);
}

LoadedTetras TetraBuilder::finish(const FilePlace& end) {
    if (!has_points()) end.fail("the file has no points");
    if (mesh_.tetras.empty()) end.fail("the file has no tetrahedra");
    if (slivers_.count > 0)
        warn(slivers_.first, fmt::format("the tetrahedron is a sliver, with a volume under {:g} of its longest edge "
                                         "cubed, and may simulate badly ({} in all)",
                                         sliver_fullness, slivers_.count));
    if (repeats_.count > 0)
        warn(repeats_.first,
             fmt::format("the tetrahedron repeats an earlier one, and is left out ({} in all)", repeats_.count));
    drop_unused_points();
    return {std::move(mesh_), std::move(warnings_)};
}

}  // namespace narrowscope
