/// One reader for each tetrahedral format. They throw `InputError`, without the file's name.
#pragma once

#include "app/formats/field_reader.hpp"
#include "app/formats/tetra_file.hpp"

#include <set>
#include <unordered_map>

namespace narrowscope {

/// Collects points and tetrahedra, and holds every format to the same rules.
class TetraBuilder {
public:
    explicit TetraBuilder(LoadControl* control = nullptr) : control_(control) {}

    /// `number` is what the file's elements call the point.
    void add_point(std::int64_t number, const Vec3& point, const FilePlace& place);
    /// Refuses a number that no point has.
    [[nodiscard]] std::uint32_t point_numbered(std::int64_t number, const FilePlace& place) const;
    /// Refuses a flat one, and turns one that is wound the wrong way.
    void add_tetra(std::array<std::uint32_t, 4> corners, const FilePlace& place);

    void warn(const FilePlace& place, std::string_view message);
    /// Throws if the load was cancelled.
    void report(std::size_t done, std::size_t total) const;
    [[nodiscard]] bool has_points() const { return !mesh_.points.empty(); }

    /// Leaves out the points that are no tetrahedron's corner. `end` is blamed if there are no tetrahedra.
    [[nodiscard]] LoadedTetras finish(const FilePlace& end);

private:
    /// Many elements with one flaw make one warning.
    struct Tally {
        std::size_t count = 0;
        FilePlace first;

        void add(const FilePlace& place) {
            if (count++ == 0) first = place;
        }
    };

    void drop_unused_points();

    LoadControl* control_;
    TetraMesh mesh_;
    std::unordered_map<std::int64_t, std::uint32_t> index_of_;
    std::int64_t lowest_number_ = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest_number_ = std::numeric_limits<std::int64_t>::min();
    std::set<std::array<std::uint32_t, 4>> seen_;
    Tally slivers_;
    Tally repeats_;
    std::vector<std::string> warnings_;
};

void read_tetgen_nodes(std::string_view text, TetraBuilder& builder);
[[nodiscard]] LoadedTetras read_tetgen_elements(std::string_view text, TetraBuilder& builder);
/// Only checks them: the surface is taken from the tetrahedra.
void check_tetgen_faces(std::string_view text, const TetraBuilder& builder);

[[nodiscard]] LoadedTetras read_vtk(std::string_view bytes, LoadControl* control);
[[nodiscard]] LoadedTetras read_gmsh(std::string_view bytes, LoadControl* control);

}  // namespace narrowscope
