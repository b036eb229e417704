#include "app/formats/open_file.hpp"
#include "engine/shapes/mass.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

#include <bit>

namespace narrowscope {
namespace {

/// A corner of a 1 by 2 by 3 box, whose volume is 1.
constexpr std::array<std::array<float, 3>, 4> corner_points{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<TriangleIndices, 4> corner_faces{{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

template <typename Number>
std::string bytes_of(Number value, bool big_endian = false) {
    auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    return {bytes.begin(), bytes.end()};
}

std::string corner_obj() {
    return "# a corner\nv 0 0 0\nv +1. 0 0 1 0 0\nv 0 .2e1 0\nv 0 0 3 # top\nf 1 3 2\nf 1/1 2/1 4/1\nf 1//1 4//1 "
           "\\\n3//1\nf -3 -2 -1";
}

std::string corner_text_stl() {
    std::string text = "solid corner\n";
    for (const TriangleIndices& face : corner_faces) {
        text += "facet normal 0 0 0\n outer loop\n";
        for (const std::uint32_t corner : face)
            text += fmt::format("  vertex {}\n", fmt::join(corner_points[corner], " "));
        text += " endloop\nendfacet\n";
    }
    return text + "endsolid";
}

std::string corner_binary_stl() {
    std::string bytes = fmt::format("{:80}", "solid, but binary") + bytes_of(std::uint32_t{4});
    for (const TriangleIndices& face : corner_faces) {
        bytes.append(12, '\0');
        for (const std::uint32_t corner : face)
            bytes += bytes_of(corner_points[corner]);
        bytes.append(2, '\0');
    }
    return bytes;
}

/// Each vertex starts with a colour of 10, which as a byte is a line end.
std::string corner_ply(std::string_view format) {
    std::string bytes = fmt::format("ply\nformat {} 1.0\nelement vertex 4\nproperty uchar red\nproperty float x\n"
                                    "property double y\nproperty short z\nelement face 4\n"
                                    "property list uchar uint vertex_indices\nend_header\n",
                                    format);
    const bool text = format == "ascii";
    const bool big = format == "binary_big_endian";
    for (const auto& point : corner_points)
        bytes += text ? fmt::format("10 {}\n", fmt::join(point, " "))
                      : "\n" + bytes_of(point[0], big) + bytes_of(double{point[1]}, big) +
                            bytes_of(static_cast<std::int16_t>(point[2]), big);
    for (const TriangleIndices& face : corner_faces)
        bytes += text ? fmt::format("\n3 {}", fmt::join(face, " "))
                      : "\3" + bytes_of(face[0], big) + bytes_of(face[1], big) + bytes_of(face[2], big);
    return bytes;
}

std::string corner_dae() {
    return R"(<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="12">0 0 0 1 0 0 0 2 0 0 0 1</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="4">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node id="n"><scale>1 1 3</scale>
<instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

/// With a byte-order mark, CRLF, blank lines, tabs and capitals.
std::string as_typed_on_windows(std::string_view text) {
    std::string typed = "\xEF\xBB\xBF";
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '\n')
            typed += text[index - 1] == '\\' ? "\r\n" : " \r\n\r\n";
        else
            typed += text[index] == ' ' ? '\t' : static_cast<char>(std::toupper(text[index]));
    }
    return typed;
}

void check_is_corner(const std::filesystem::path& file) {
    const Result<SourceMesh> mesh = read_mesh(file);
    if (!mesh) FAIL(mesh.error());
    INFO(file);
    CHECK(mesh->vertices.size() == 4);
    CHECK(mesh->triangles.size() == 4);
    CHECK(mesh->bounds() == Aabb{{0, 0, 0}, {1, 2, 3}});
    CHECK(enclosed_volume(*mesh).value_or(0) == Approx(1));
}

std::string mesh_error(const std::string& name, std::string_view contents) {
    const testing::ScratchFolder folder;
    const Result<SourceMesh> mesh = read_mesh(folder.write(name, contents));
    return mesh ? "" : mesh.error().substr(folder.path().string().size() + 1);
}

}  // namespace

TEST_CASE("One solid reads the same from every format") {
    const testing::ScratchFolder folder;
    check_is_corner(folder.write("a.obj", corner_obj()));
    check_is_corner(folder.write("b.OBJ", as_typed_on_windows(corner_obj())));
    check_is_corner(folder.write("a.stl", corner_text_stl()));
    check_is_corner(folder.write("b.STL", as_typed_on_windows(corner_text_stl())));
    check_is_corner(folder.write("c.stl", corner_binary_stl()));
    check_is_corner(folder.write("a.ply", corner_ply("ascii")));
    check_is_corner(folder.write("b.PLY", as_typed_on_windows(corner_ply("ascii"))));
    check_is_corner(folder.write("c.ply", corner_ply("binary_little_endian")));
    check_is_corner(folder.write("d.ply", corner_ply("binary_big_endian")));
    check_is_corner(folder.write("угол.DAE", corner_dae()));
}

TEST_CASE("A glTF file's nodes place its meshes, and its buffer must be whole") {
    const testing::ScratchFolder folder;
    const auto file = folder.write("模型/a.gltf", "\xEF\xBB\xBF"
                                                  R"({"asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"translation": [10, 0, 0], "children": [1]}, {"mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": 12, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 48}],
        "buffers": [{"uri": "a.bin", "byteLength": 96}]})");
    CHECK_FALSE(read_mesh(file));
    folder.write("模型/a.bin", bytes_of(corner_points));
    CHECK_FALSE(read_mesh(file));
    auto bad_faces = corner_faces;
    bad_faces[3][0] = 4;
    folder.write("模型/a.bin", bytes_of(corner_points) + bytes_of(bad_faces));
    CHECK_FALSE(read_mesh(file));
    folder.write("模型/a.bin", bytes_of(corner_points) + bytes_of(corner_faces));
    const Result<SourceMesh> mesh = read_mesh(file);
    if (!mesh) FAIL(mesh.error());
    CHECK(mesh->bounds() == Aabb{{10, 0, 0}, {12, 4, 6}});
    CHECK(enclosed_volume(*mesh).value_or(0) == Approx(8));
}

TEST_CASE("A mesh file cut short anywhere is refused") {
    const std::vector<std::pair<std::string, std::string>> files{{"a.stl", corner_text_stl()},
                                                                 {"b.stl", corner_binary_stl()},
                                                                 {"a.ply", corner_ply("ascii")},
                                                                 {"b.ply", corner_ply("binary_big_endian")},
                                                                 {"a.dae", corner_dae()}};
    for (const auto& [name, contents] : files) {
        for (std::size_t length = 0; length < contents.size(); length += 3) {
            INFO(name << " cut to " << length);
            REQUIRE(mesh_error(name, contents.substr(0, length)).starts_with(name + ": "));
        }
    }
}

TEST_CASE("A file that crashes the importer is only an error") {
    std::string holds_itself = corner_dae();
    holds_itself.insert(holds_itself.find("<scale>"), R"(<instance_node url="#n"/>)");
    CHECK(mesh_error("a.dae", holds_itself).starts_with("a.dae: it is damaged"));
}

TEST_CASE("A damaged mesh names its line") {
    CHECK(mesh_error("a.obj", "v 0 0 0\r\nv 1,5 0 0") ==
          R"(a.obj: line 2: "1,5" is not a finite number; write decimals with a point)");
    CHECK(mesh_error("a.obj", "v 0 nan 0") == R"(a.obj: line 1: "nan" is not a finite number)");
    CHECK(mesh_error("a.obj", "v 0 0") == "a.obj: line 1: a vertex needs 3 numbers, but has 2");
    CHECK(mesh_error("a.obj", "v 0 0 0\n\nf 1 1 9") == "a.obj: line 3: there is no vertex 9; the file has 1");
    CHECK(mesh_error("a.obj", "v 0 0 0\nf 0 1 1").starts_with("a.obj: line 2: there is no vertex 0"));
    CHECK(mesh_error("a.obj", "hello") == "a.obj: it has no vertices");
    CHECK(mesh_error("a.ply", "ply\nelement vertex 4000000000\n").starts_with("a.ply: line 2: it has 4000000000"));
    std::string bad_index = corner_ply("ascii");
    bad_index.back() = '4';
    CHECK(mesh_error("a.ply", bad_index).find("face 4 of 4: the vertex number 4") != std::string::npos);
}

TEST_CASE("A concave face keeps its area, whichever corner comes first") {
    const testing::ScratchFolder folder;
    std::array corners{1, 2, 3, 4, 5, 6, 7, 8};
    for (int turn = 0; turn < 16; ++turn) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        if (turn == 8) std::reverse(corners.begin(), corners.end());
        const std::string letter_u = "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\nf ";
        const SourceMesh mesh =
            read_mesh(folder.write("u.obj", fmt::format("{}{}", letter_u, fmt::join(corners, " ")))).value();
        Real area = 0;
        for (const TriangleIndices& corner : mesh.triangles)
            area += length(cross(mesh.vertices[corner[1]] - mesh.vertices[corner[0]],
                                 mesh.vertices[corner[2]] - mesh.vertices[corner[0]])) /
                    2;
        CHECK(area == Approx(7));
        CHECK_FALSE(enclosed_volume(mesh));
    }
}

TEST_CASE("A point cloud opens as a hull above a floor, with a scale on offer") {
    const testing::ScratchFolder folder;
    const auto file = folder.write("floor.obj", "v 0 0 0\nv 1000 0 0\nv 0 -2000 0\nv 0 0 3000\nv 1 -1 1\n");
    const BodyDescription body = open_file(file).value().document.scene.bodies.at(1);
    CHECK(body.name == "floor 2");
    CHECK(mass_properties(body.shape.shape()).volume == Approx(1e9));
    CHECK(bounds_of(body.shape.shape(), body.placement.pose()).min.y > 0);
    CHECK(suggested_scale(body.shape.shape()).value_or(0) == Approx(0.001));
    CHECK_FALSE(suggested_scale(scaled(body.shape, 0.001)->shape()));

    LoadControl control;
    control.cancelled = true;
    CHECK(import_hull(file, &control).error().ends_with("cancelled"));
}

}  // namespace narrowscope
