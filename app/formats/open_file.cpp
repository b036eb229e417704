#include "app/formats/open_file.hpp"

#include "app/formats/capture.hpp"
#include "app/formats/files.hpp"
#include "app/formats/snapshot_file.hpp"
#include "app/formats/urdf_file.hpp"

namespace narrowscope {
namespace {

template <typename Addition, typename Description>
Document above_a_floor(Description body, const Aabb& bounds) {
    const Real drop = 0.25 * largest_component(bounds.half_extents());
    body.placement.position = Vec3{0} - Vec3{bounds.centre().x, bounds.min.y - drop, bounds.centre().z};

    Document document;
    document.scene.bodies.push_back(describe_body("floor", *ShapeDescription::build(Plane{})));
    document.scene.bodies[0].id = document.new_id();
    body.id = document.new_id();
    body.name = unique_name(document.scene, body.name);
    apply_edit(document.scene, Addition{std::move(body)});
    return document;
}

Result<LoadedDocument> load_capture(const std::filesystem::path& file, LoadControl* control) {
    return Capture::open(file, control).and_then([](const Capture::Shared& capture) {
        return capture->frame(0).map([&](const CapturedFrame& first) {
            return LoadedDocument{capture->document_of(first), capture->warnings(), {}, capture};
        });
    });
}

}  // namespace

bool is_body_file(const std::filesystem::path& file) {
    return is_mesh_file(file) || is_tetra_file(file);
}

bool can_open(const std::filesystem::path& file) {
    return is_scene_file(file) || is_body_file(file) || is_urdf_file(file) || is_snapshot_file(file) ||
           is_capture_file(file);
}

Result<BodyDescription> import_body(const std::filesystem::path& file, LoadControl* control) {
    return import_hull(file, control).map([&](ShapeDescription hull) {
        return describe_body(file.stem().string(), std::move(hull));
    });
}

Result<ImportedSolid> import_solid(const std::filesystem::path& file, LoadControl* control) {
    Result<LoadedTetras> loaded = read_tetras(file, control);
    if (!loaded) return tl::make_unexpected(loaded.error());
    const Result<SoftSource> source =
        SoftSource::build(TetraGeometry{std::make_shared<const TetraMesh>(std::move(loaded->mesh)), full_path(file)});
    if (!source) return failure("{}: {}", file.string(), source.error());
    ImportedSolid solid{.warnings = std::move(loaded->warnings)};
    solid.body.name = file.stem().string();
    solid.body.source = *source;
    solid.body.model = SoftModel::finite_element;
    return solid;
}

Result<LoadedDocument> open_file(const std::filesystem::path& file, LoadControl* control) {
    if (is_urdf_file(file)) return load_urdf(file, control);
    if (is_snapshot_file(file)) return load_snapshot(file, control);
    if (is_capture_file(file)) return load_capture(file, control);
    if (is_mesh_file(file))
        return import_body(file, control).map([](const BodyDescription& body) {
            return LoadedDocument{above_a_floor<AddBody>(body, bounds_of(body.shape.shape()))};
        });
    if (is_tetra_file(file))
        return import_solid(file, control).map([](const ImportedSolid& solid) {
            return LoadedDocument{above_a_floor<AddSoftBody>(solid.body, solid.body.source.bounds()), solid.warnings};
        });
    // A missing file, a folder and a pipe are all better explained by trying to read them.
    std::error_code error;
    if (is_scene_file(file) || !std::filesystem::is_regular_file(file, error)) return load_scene(file, control);
    return failure("{}: not a kind of file that Narrowscope reads: scenes end in .json; meshes in .obj, .stl, .ply, "
                   ".gltf, .glb or .dae; tetrahedral meshes in .node, .ele, .face, .vtk or .msh; robots in .urdf; "
                   "Bullet snapshots in .bullet; captures in .jsonl",
                   file.string());
}

}  // namespace narrowscope
