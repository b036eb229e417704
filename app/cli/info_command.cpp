#include "app/cli/commands.hpp"
#include "app/document/live_scene.hpp"
#include "app/formats/capture.hpp"
#include "app/formats/json.hpp"
#include "app/formats/mesh_report.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/snapshot_file.hpp"
#include "app/formats/urdf_file.hpp"
#include "app/lessons/lesson_file.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

namespace narrowscope {
namespace {

Json mesh_info(const SourceMesh& mesh) {
    Json info{{"kind", mesh.triangles.empty() ? "point cloud" : "mesh"},
              {"bounds", json_of(mesh.bounds())},
              {"vertices", mesh.vertices.size()},
              {"triangles", mesh.triangles.size()}};
    const MeshReport report = report_on(mesh);
    info["closed"] = report.volume.has_value();
    if (report.volume) info["volume"] = *report.volume;
    info.update({{"size", json_of(report.size)},
                 {"likely_units", report.likely_unit},
                 {"open_edges", report.open_edges},
                 {"crowded_edges", report.crowded_edges},
                 {"degenerate_triangles", report.degenerate_triangles},
                 {"hull_volume", report.hull_volume}});
    if (report.hull_adds()) info["hull_adds"] = *report.hull_adds();
    info["warnings"] = Json::array();
    return info;
}

Json tetra_info(const LoadedTetras& loaded) {
    const SoftMesh mesh{.points = loaded.mesh.points, .tetras = loaded.mesh.tetras};
    Aabb bounds;
    for (const Vec3& point : mesh.points)
        bounds.include(point);
    return {{"kind", "tetrahedral mesh"},           {"bounds", json_of(bounds)},
            {"vertices", mesh.points.size()},       {"tetrahedra", mesh.tetras.size()},
            {"triangles", surface_of(mesh).size()}, {"volume", volume_of(loaded.mesh)},
            {"warnings", loaded.warnings}};
}

std::size_t triangles_in(const Shape& shape) {
    if (const MeshData* surface = surface_of(shape)) return surface->triangles.size();
    std::size_t count = 0;
    if (const auto* compound = std::get_if<Compound>(&shape))
        for (const Child& child : compound->data->children)
            count += triangles_in(child.shape);
    return count;
}

Json scene_info(const LoadedDocument& loaded, const std::filesystem::path& file) {
    const Scene& scene = loaded.document.scene;
    const World world = LiveScene(scene).world;
    Aabb bounds;
    std::size_t triangles = 0;
    for (const BodyId id : world.bodies()) {
        if (world.type(id) != ShapeType::plane) bounds = merged(bounds, world.bounds(id));
        triangles += world.rigid(id) != nullptr ? triangles_in(world.rigid(id)->shape) : world.soft(id)->faces.size();
    }
    Json info{{"kind", is_urdf_file(file) ? "robot" : is_snapshot_file(file) ? "Bullet snapshot" : "scene"}};
    if (!scene.title.empty()) info["title"] = scene.title;
    if (!bounds.empty()) info["bounds"] = json_of(bounds);
    info["bodies"] = scene.bodies.size();
    if (scene.robot) {
        info["links"] = scene.robot->links.size();
        info["free_joints"] = scene.robot->free_joints().size();
    }
    info["soft_bodies"] = scene.soft_bodies.size();
    info["queries"] = scene.queries.size();
    info["nodes"] = scene.soft_node_count();
    info["triangles"] = triangles;
    std::size_t tetras = 0;
    for (const SoftBodyDescription& body : scene.soft_bodies)
        tetras += body.source.tetra_count();
    info["tetrahedra"] = tetras;
    info["inputs"] = loaded.document.inputs.size();
    info["frame"] = loaded.document.frame;
    info["warnings"] = loaded.warnings;
    return info;
}

std::string info_value_text(const Json& value) {
    if (value.is_object()) return info_value_text(value["min"]) + " to " + info_value_text(value["max"]);
    if (value.size() == 3 && value[0].is_number())
        return triple_text({value[0].get<Real>(), value[1].get<Real>(), value[2].get<Real>()});
    if (value.is_array()) return std::to_string(value.size());
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<Real>());
    return value.is_string() ? value.get<std::string>() : compact_json(value);
}

Result<Json> capture_info(const Capture& capture) {
    std::size_t contacts = 0;
    const auto count = [&](const CapturedFrame& frame) {
        contacts += frame.contacts.size();
        return true;
    };
    return capture.for_each_frame(0, count).map([&] {
        return Json{{"kind", "capture"},
                    {"engine", capture.header().engine},
                    {"frames", capture.frame_count()},
                    {"bodies", capture.body_count()},
                    {"contacts", contacts},
                    {"warnings", capture.warnings()}};
    });
}

Result<Json> scene_or_lesson_info(const std::filesystem::path& file) {
    const Result<LoadedDocument> scene = open_file(file);
    if (scene && scene->capture) return capture_info(*scene->capture);
    if (scene || !is_lesson_file(file))
        return scene.map([&](const LoadedDocument& loaded) { return scene_info(loaded, file); });
    return load_lesson(file).map([&](const Lesson& lesson) {
        return Json{{"kind", "lesson"},
                    {"title", lesson.title},
                    {"steps", lesson.steps.size()},
                    {"exercises", summarise_lesson(file).exercises},
                    {"warnings", lesson.warnings}};
    });
}

}  // namespace

Result<void> info_command(const InfoArguments& arguments) {
    const Result<Json> info = is_mesh_file(arguments.file)    ? read_mesh(arguments.file).map(mesh_info)
                              : is_tetra_file(arguments.file) ? read_tetras(arguments.file).map(tetra_info)
                                                              : scene_or_lesson_info(arguments.file);
    if (!info) return tl::make_unexpected(info.error());
    print_warnings(info->at("warnings").get<std::vector<std::string>>());
    if (arguments.json) {
        fmt::print("{}\n", compact_json(*info));
        return {};
    }
    for (auto item = info->begin(); item != info->end(); ++item)
        fmt::print("{:<20} {}\n", item.key(), info_value_text(*item));
    return {};
}

}  // namespace narrowscope
