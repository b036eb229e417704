/// libFuzzer's entry to the tetrahedral readers; scripts/fuzz builds and runs it.
///
/// Every reader gets every input, and must either refuse it with a place or give a mesh that can be simulated.
#include "app/formats/input_error.hpp"
#include "app/formats/tetra_readers.hpp"

#include <cstdlib>

namespace narrowscope {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void check_mesh(const TetraMesh& mesh) {
    std::set<std::uint32_t> corners;
    require(!mesh.tetras.empty());
    for (const auto& tetra : mesh.tetras) {
        corners.insert(tetra.begin(), tetra.end());
        require(*corners.rbegin() < mesh.points.size());
        const Real fullness = tetra_fullness(mesh.points, tetra);
        require(fullness > 0 && fullness < 0.118);
    }
    require(corners.size() == mesh.points.size());
    require(std::isfinite(volume_of(mesh)) && volume_of(mesh) > 0);
}

/// A TetGen mesh is three files, which the input parts with @.
LoadedTetras read_joined_tetgen(std::string_view bytes, LoadControl* control) {
    const auto next_file = [&bytes] {
        const std::string_view file = bytes.substr(0, bytes.find('@'));
        bytes.remove_prefix(std::min(bytes.size(), file.size() + 1));
        return file;
    };
    TetraBuilder builder(control);
    read_tetgen_nodes(next_file(), builder);
    const std::string_view elements = next_file();
    if (!bytes.empty()) check_tetgen_faces(bytes, builder);
    return read_tetgen_elements(elements, builder);
}

void try_every_reader(std::string_view bytes) {
    for (const auto read : {read_joined_tetgen, read_vtk, read_gmsh}) {
        try {
            check_mesh(read(bytes, nullptr).mesh);
        } catch (const InputError& error) {
            const std::string_view message = error.what();
            require(message.starts_with("line ") || message.starts_with("byte "));
            require(message.size() < 400 && message.find('\n') == std::string_view::npos);
        }
    }
}

}  // namespace
}  // namespace narrowscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    narrowscope::try_every_reader({reinterpret_cast<const char*>(data), size});
    return 0;
}
