#include "app/formats/open_file.hpp"

#include "app/formats/files.hpp"

namespace narrowscope {
namespace {

Document above_a_floor(BodyDescription body) {
    const Aabb bounds = bounds_of(body.shape.shape());
    const Real drop = 0.25 * largest_component(bounds.half_extents());
    body.placement.position = Vec3{0} - Vec3{bounds.centre().x, bounds.min.y - drop, bounds.centre().z};

    Document document;
    for (BodyDescription part : {describe_body("floor", *ShapeDescription::build(Plane{})), std::move(body)}) {
        part.id = document.new_id();
        part.name = unique_name(document.scene, part.name);
        document.scene.bodies.push_back(std::move(part));
    }
    return document;
}

}  // namespace

bool can_open(const std::filesystem::path& file) {
    return is_scene_file(file) || is_mesh_file(file);
}

Result<BodyDescription> import_body(const std::filesystem::path& file, LoadControl* control) {
    return import_hull(file, control).map([&](ShapeDescription hull) {
        return describe_body(file.stem().string(), std::move(hull));
    });
}

Result<LoadedDocument> open_file(const std::filesystem::path& file, LoadControl* control) {
    if (is_mesh_file(file))
        return import_body(file, control).map([](BodyDescription body) {
            return LoadedDocument{above_a_floor(std::move(body))};
        });
    // A missing file, a folder and a pipe are all better explained by trying to read them.
    std::error_code error;
    if (is_scene_file(file) || !std::filesystem::is_regular_file(file, error)) return load_scene(file, control);
    return failure(
        "{}: not a kind of file that Narrowscope reads: scenes end in .json, and meshes in .obj, .stl, .ply, "
        ".gltf, .glb or .dae",
        file.string());
}

}  // namespace narrowscope
