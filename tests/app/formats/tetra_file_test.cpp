/// The samples all hold one kite: two tetrahedra, of volumes 1 and 1/2, on one triangle. meshio wrote the VTK and Gmsh
/// ones, so they check the readers against another reading of those formats.
#include "app/formats/files.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace narrowscope {
namespace {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

std::string kite_sample(const std::string& name) {
    return read_file(NARROWSCOPE_SOURCE_DIR "/tests/app/formats/samples/tetra/" + name, 1U << 20U).value();
}

std::string swapping(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// Writes the files, and opens the first.
Result<LoadedTetras> read_written(const NamedFiles& files) {
    const testing::ScratchFolder folder;
    for (const auto& [name, contents] : files)
        folder.write(name, contents);
    return read_tetras(folder.path() / files[0].first);
}

/// Returns the warnings, one a line.
std::string check_kite(const NamedFiles& files) {
    INFO(files[0].first);
    const Result<LoadedTetras> loaded = read_written(files);
    if (!loaded) FAIL(loaded.error());
    const TetraMesh& mesh = loaded->mesh;
    CHECK(mesh.points == std::vector<Vec3>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 1}, {0, 0, -0.5}});
    CHECK(mesh.tetras == decltype(mesh.tetras){{0, 1, 2, 3}, {0, 1, 4, 2}});
    CHECK(volume_of(mesh) == Approx(1.5));
    std::string warnings;
    for (const std::string& warning : loaded->warnings)
        warnings += warning + "\n";
    return warnings;
}

void check_says(const std::string& message, std::string_view part) {
    INFO(message);
    CHECK(message.find(part) != std::string::npos);
}

void check_tetras_refused(const NamedFiles& files, std::string_view part) {
    INFO(part);
    const Result<LoadedTetras> loaded = read_written(files);
    REQUIRE_FALSE(loaded);
    check_says(loaded.error(), part);
}

constexpr const char* kite_vtk = R"(# vtk DataFile Version 2.0
A kite
ASCII
DATASET UNSTRUCTURED_GRID
POINTS 5 double
0 0 0
2 0 0
0 3 0
0 0 1
0 0 -0.5
CELLS 2 10
4 0 1 2 3
4 0 1 2 4
CELL_TYPES 2
10
10
)";

NamedFiles vtk_with(std::string_view from, std::string_view to) {
    return {{"a.vtk", swapping(kite_vtk, from, to)}};
}

NamedFiles gmsh_with(int version, std::string_view from, std::string_view to) {
    return {{"a.msh", swapping(kite_sample(fmt::format("kite_{}_text.msh", version)), from, to)}};
}

NamedFiles tetgen_with(std::size_t part, std::string_view from, std::string_view to) {
    NamedFiles files{
        {"a.node", kite_sample("kite.node")}, {"a.ele", kite_sample("kite.ele")}, {"a.face", kite_sample("kite.face")}};
    files[part].second = swapping(files[part].second, from, to);
    return files;
}

}  // namespace

TEST_CASE("Every tetrahedral format gives the same mesh, with its winding put right") {
    for (const char* name : {"kite_2_text.msh", "kite_2_binary.msh", "kite_4_text.msh", "kite_4_binary.msh",
                             "kite_4_text.vtk", "kite_4_binary.vtk", "kite_5_text.vtk", "kite_5_binary.vtk"})
        CHECK(check_kite({{name, kite_sample(name)}}).empty());

    NamedFiles parts{{"凧.1.NODE", kite_sample("kite.node")},
                     {"凧.1.Ele", kite_sample("kite.ele")},
                     {"凧.1.face", kite_sample("kite.face")}};
    for (int first = 0; first < 3; ++first) {
        CHECK(check_kite(parts).empty());
        std::rotate(parts.begin(), parts.begin() + 1, parts.end());
    }
}

TEST_CASE("Tetrahedral files read alike however an editor saved them") {
    const std::vector<NamedFiles> clean{vtk_with("A", "A"), gmsh_with(2, "$", "$"), gmsh_with(4, "$", "$"),
                                        tetgen_with(0, "#", "#")};
    const std::vector<std::function<std::string(std::string)>> habits{
        [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
        [](const std::string& text) { return swapping(text, "\n", "\r\n"); },
        [](const std::string& text) { return swapping(text, "\n", "\r"); },
        [](const std::string& text) { return swapping(text, "\n", " \n\n  "); },
        [](const std::string& text) { return swapping(text, " ", "\t"); },
        [](const std::string& text) { return lower_case(text); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); },
        [](const std::string& text) {
            std::string wide = "\xFF\xFE";
            for (const char letter : text)
                wide += {letter, '\0'};
            return wide;
        }};
    for (const auto& habit : habits) {
        for (NamedFiles files : clean) {
            for (auto& file : files)
                file.second = habit(file.second);
            CHECK(check_kite(files).empty());
        }
    }
}

TEST_CASE("A bad index, a missing part or a flat element is an error that names its line") {
    check_tetras_refused(vtk_with("1 2 4", "1 2 5"), "a.vtk: line 13: there is no point 5");
    check_tetras_refused(vtk_with("1 2 4", "1 2 -1"), "line 13: there is no point -1");
    check_tetras_refused(vtk_with("-0.5", "-1e-12"), "line 13: the tetrahedron is flat");
    check_tetras_refused(vtk_with("1 2 4", "1 2 2"), "line 13: the tetrahedron is flat");
    check_tetras_refused(vtk_with("-0.5", "-0,5"), "line 10: expected a coordinate");
    check_tetras_refused(vtk_with("-0.5", "nan"), "line 10: expected a coordinate");
    check_tetras_refused(vtk_with("POINTS 5", "POINTS 6"), "line 11: expected a coordinate of one of the 6 points");
    check_tetras_refused(vtk_with("POINTS 5", "POINTS 4"), "line 10: expected POINTS, CELLS or CELL_TYPES");
    check_tetras_refused(vtk_with("POINTS 5", "POINTS 99999999999"), "line 5: the number of points is 99999999999");
    check_tetras_refused(vtk_with("CELLS 2", "CELLS 3"), "line 14: expected the number of points in one of the 3");
    check_tetras_refused(vtk_with("CELLS 2", "POINT_DATA 2"), "line 11: the file has no CELLS");
    check_tetras_refused(vtk_with("10\n10", "10\n12"), "line 13: the cell is of type 12");
    check_tetras_refused(vtk_with("UNSTRUCTURED_GRID", "POLYDATA"), "line 4: the data set is");

    check_tetras_refused(gmsh_with(2, "2 3 5", "2 3 6"), "a.msh: line 16: there is no point 6");
    check_tetras_refused(gmsh_with(2, "2 3 5", "2 3"), "line 16: the element needs");
    check_tetras_refused(gmsh_with(2, "4 0 0 1\n", ""), "line 10: expected a node");
    check_tetras_refused(gmsh_with(4, "-0.5", "0"), "line 22: the tetrahedron is flat");
    check_tetras_refused(gmsh_with(4, "4.1", "4.0"), "line 2: the file is of version 4");
    check_tetras_refused(gmsh_with(4, "3 0 4 2", "3 0 5 2"), "line 20: elements of type 5 are not tetrahedra");

    check_tetras_refused(tetgen_with(1, "3 5", "3 0"), "a.ele: line 3: there is no point 0");
    check_tetras_refused(tetgen_with(2, "6 1 3 5", "6 1 3 9"), "a.face: line 7: there is no point 9");
    check_tetras_refused(tetgen_with(0, "5 3", "6 3"), "a.node: line 7: the file ends after 5 of its 6 points");
    check_tetras_refused(tetgen_with(0, "3 0 3 0", "3 0 3"), "a.node: line 5: the row needs 4 numbers");
    check_tetras_refused(tetgen_with(1, "2 4 0", "1 4 0"), "a.ele: line 3: the header declares 1");
    check_tetras_refused({{"a.node", kite_sample("kite.node")}}, "there is no a.ele beside it");
    check_tetras_refused({{"a.msh", ""}}, "a.msh: the file is empty");
}

TEST_CASE("A sliver, a wrong CELLS size and missing cell types only warn") {
    check_says(check_kite(vtk_with("CELLS 2 10", "CELLS 2 8")), "line 11: CELLS gives its size as 8, but it is 10");
    check_says(check_kite(vtk_with("10\n10\n", "")), "line 14: CELL_TYPES gives 0 of the 2 cells");
    check_says(check_kite(vtk_with("CELL_TYPES 2\n10\n10\n", "")), "CELL_TYPES gives 0 of the 2 cells");
    check_says(check_kite(gmsh_with(2, "3\n1 2 2 0 0 1 2 4", "3\n1 4 2 0 0 1 2 3 4")),
               "line 15: the tetrahedron repeats");
    check_says(check_kite(tetgen_with(0, "5 3 0 0", "6 3 0 0\n0 9 9 9")), "left out (1 of 6)");
    check_says(read_written(vtk_with("-0.5", "-1e-9")).value().warnings.at(0), "line 13: the tetrahedron is a sliver");
}

TEST_CASE("A tetrahedral file that is cut short is refused, or has lost nothing that counts") {
    for (const char* name : {"kite_2_binary.msh", "kite_4_text.msh", "kite_4_binary.vtk", "kite_5_text.vtk"}) {
        const std::string whole = kite_sample(name);
        for (std::size_t length = 0; length < whole.size(); length += 3) {
            const Result<LoadedTetras> loaded = read_written({{name, whole.substr(0, length)}});
            CAPTURE(name, length);
            if (loaded) CHECK(volume_of(loaded->mesh) == Approx(1.5));
        }
    }
}

TEST_CASE("A tetrahedral file opens as a finite-element solid above a floor") {
    const testing::ScratchFolder folder;
    const Scene scene = open_file(folder.write("floor.vtk", kite_vtk)).value().document.scene;
    const SoftBodyDescription& solid = scene.soft_bodies.at(0);
    CHECK(solid.name == "floor 2");
    CHECK(solid.model == SoftModel::finite_element);
    CHECK(solid.source.volume() == Approx(1.5));
    CHECK(solid.placement.position.y > 0);

    const std::string speck =
        swapping(kite_vtk, "2 0 0\n0 3 0\n0 0 1\n0 0 -0.5", "2e-99 0 0\n0 3e-99 0\n0 0 1e-99\n0 0 -1e-99");
    check_says(open_file(folder.write("speck.vtk", speck)).error(), "3e-99 across, and the least is 1e-09");
}

}  // namespace narrowscope
