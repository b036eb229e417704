#include "app/formats/files.hpp"
#include "app/formats/soft_body_json.hpp"
#include "app/formats/tetra_file.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 5> soft_source_types{"cloth", "rope", "block", "ball", "file"};
constexpr std::array<std::string_view, 2> fill_names{"solid", "shell"};

template <std::size_t Axes>
void read_grid_resolution(JsonObject& object, std::array<int, Axes>& counts) {
    const std::optional<JsonValue> resolution = object.find("resolution");
    if (!resolution) return;
    if (resolution->json().is_number()) return counts.fill(resolution->as<int>());
    resolution->expect_numbers(Axes);
    for (std::size_t axis = 0; axis < Axes; ++axis)
        counts[axis] = (*resolution)[axis].as<int>();
}

bool read_hollow(JsonObject& object, bool usual) {
    const std::optional<JsonValue> fill = object.find("fill");
    return fill ? fill->choice(fill_names, "fill") == 1 : usual;
}

SoftGeometry read_generated(std::string_view type, JsonObject& object, bool hollow) {
    if (type == "cloth") {
        const JsonValue size = object.require("size");
        size.expect_numbers(2);
        Cloth cloth{{size[0].as<Real>(), size[1].as<Real>()}};
        read_grid_resolution(object, cloth.resolution);
        return cloth;
    }
    if (type == "rope") {
        std::array resolution{Rope{}.resolution};
        read_grid_resolution(object, resolution);
        return Rope{object.require("length").as<Real>(), resolution[0]};
    }
    if (type == "block") {
        Block block{object.require("half_extents").as<Vec3>()};
        read_grid_resolution(object, block.resolution);
        return block;
    }
    Ball ball{.radius = object.require("radius").as<Real>(), .hollow = read_hollow(object, hollow)};
    object.read("resolution", ball.resolution);
    return ball;
}

}  // namespace

MeshSource SoftSourceReader::read_surface(JsonObject& object) {
    MeshSource surface = shapes_.read_mesh_file(object.require("file"));
    surface.scale = read_scale(object);
    return surface;
}

SoftGeometry SoftSourceReader::read_file_geometry(JsonObject& object, bool hollow) {
    const JsonValue name = object.require("file");
    const std::filesystem::path file = shapes_.find_file(name);
    if (is_mesh_file(file)) {
        SurfaceGeometry geometry{read_surface(object), read_hollow(object, hollow)};
        object.read("resolution", geometry.resolution);
        return geometry;
    }
    if (!is_tetra_file(file))
        name.fail("a soft body is made from a tetrahedral mesh (.node, .ele, .face, .vtk, .msh) or a surface (.obj, "
                  ".stl, .ply, .gltf, .glb, .dae)");
    if (const auto* embedded = std::get_if<std::shared_ptr<const TetraMesh>>(shapes_.find_embedded(name)))
        return TetraGeometry{*embedded, full_path(file), read_scale(object)};
    std::shared_ptr<const TetraMesh>& mesh = meshes_[full_path(file)];
    if (!mesh) {
        Result<LoadedTetras> loaded = read_tetras(file, control_);
        if (!loaded) name.fail(loaded.error());
        for (const std::string& warning : loaded->warnings)
            name.notes().warn(fmt::format("{}: {}", name.path(), warning));
        mesh = std::make_shared<const TetraMesh>(std::move(loaded->mesh));
    }
    return TetraGeometry{mesh, full_path(file), read_scale(object)};
}

SoftSource SoftSourceReader::read(const JsonValue& value, bool hollow) {
    JsonObject object(value);
    const std::string_view type = soft_source_types[object.require("type").choice(soft_source_types, "source type")];
    SoftGeometry geometry = type == "file" ? read_file_geometry(object, hollow) : read_generated(type, object, hollow);
    std::optional<MeshSource> render_mesh;
    if (const std::optional<JsonValue> fine = object.find("render_mesh")) {
        JsonObject fine_object(*fine);
        render_mesh = read_surface(fine_object);
        fine_object.finish();
    }
    object.finish();
    if (geometry == last_.geometry() && render_mesh == last_.render_mesh()) return last_;
    const Result<SoftSource> source = SoftSource::build(std::move(geometry), std::move(render_mesh));
    object.check(source);
    last_ = *source;
    return last_;
}

Json soft_source_json(const SoftSource& source, MeshFileWriter& files) {
    Json object{{"type", soft_source_types[std::min(source.geometry().index(), soft_source_types.size() - 1)]}};
    const auto write_fill = [&](const auto& geometry) {
        object["fill"] = fill_names[geometry.hollow ? 1 : 0];
        object["resolution"] = geometry.resolution;
    };
    std::visit(Overloaded{[&](const Cloth& cloth) {
                              object["size"] = {cloth.size.x, cloth.size.y};
                              object["resolution"] = cloth.resolution;
                          },
                          [&](const Rope& rope) {
                              object["length"] = rope.length;
                              object["resolution"] = rope.resolution;
                          },
                          [&](const Block& block) {
                              object["half_extents"] = json_of(block.half_extents);
                              object["resolution"] = block.resolution;
                          },
                          [&](const Ball& ball) {
                              object["radius"] = ball.radius;
                              write_fill(ball);
                          },
                          [&](const SurfaceGeometry& file) {
                              write_file_and_scale(object, file.surface.file, file.surface.mesh, file.surface.scale,
                                                   files);
                              write_fill(file);
                          },
                          [&](const TetraGeometry& file) {
                              write_file_and_scale(object, file.file, file.mesh, file.scale, files);
                          }},
               source.geometry());
    if (const std::optional<MeshSource>& fine = source.render_mesh())
        write_file_and_scale(object["render_mesh"], fine->file, fine->mesh, fine->scale, files);
    return object;
}

}  // namespace narrowscope
