#include "app/formats/shape_json.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/text.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

ShapeType read_shape_type(const JsonValue& value) {
    constexpr std::array types{ShapeType::sphere,      ShapeType::box,     ShapeType::capsule, ShapeType::cylinder,
                               ShapeType::cone,        ShapeType::plane,   ShapeType::hull,    ShapeType::mesh,
                               ShapeType::heightfield, ShapeType::compound};
    std::array<std::string_view, types.size()> names;
    std::transform(types.begin(), types.end(), names.begin(), [](ShapeType type) { return name_of(type); });
    return types[value.choice(names, "shape type")];
}

template <typename Upright>
Upright read_upright(JsonObject& object) {
    return {object.require("radius").as<Real>(), object.require("half_height").as<Real>()};
}

TriangleIndices read_triangle(const JsonValue& value) {
    value.expect_numbers(3);
    TriangleIndices corners{};
    for (std::size_t corner = 0; corner < 3; ++corner)
        corners[corner] = static_cast<std::uint32_t>(value[corner].integer(0, limits::vertices));
    return corners;
}

HeightfieldGeometry read_heightfield(JsonObject& object) {
    const JsonValue rows = object.require("heights");
    const std::size_t row_count = rows.list_size(limits::vertices);
    const std::size_t columns = row_count == 0 ? 0 : rows[0].list_size(limits::vertices);
    std::vector<Real> heights;
    for (std::size_t row = 0; row < row_count; ++row) {
        rows[row].expect_numbers(columns);
        for (const Json& height : rows.json()[row])
            heights.push_back(height.get<Real>());
    }
    return {std::make_shared<const std::vector<Real>>(std::move(heights)), columns,
            object.require("cell_size").as<Real>()};
}

void write_source(Json& object, const MeshSource& source, ShapeType type, MeshFileWriter& files) {
    if (source.file.empty() && type == ShapeType::hull) {
        object["points"] = json_list(source.mesh->vertices);
    } else if (source.file.empty()) {
        object["vertices"] = json_list(source.mesh->vertices);
        object["triangles"] = source.mesh->triangles;
    }
    write_file_and_scale(object, source.file, source.mesh, source.scale, files);
}

void write_heightfield(Json& object, const HeightfieldGeometry& field) {
    object["cell_size"] = field.cell_size;
    Json& rows = object["heights"];
    for (std::size_t index = 0; index < field.heights->size(); ++index)
        rows[index / field.columns].push_back((*field.heights)[index]);
}

}  // namespace

Placement read_placement(JsonObject& object) {
    Placement placement;
    object.read("position", placement.position);
    object.read("rotation", placement.rotation);
    object.check(check_placement(placement));
    return placement;
}

ShapeDescription ShapeReader::read(const JsonValue& value, std::size_t depth) {
    if (depth == 0 && value.json().is_string() && !named_.empty()) {
        const auto found = named_.find(value.as<std::string>());
        if (found == named_.end())
            value.fail(in_quotes(value.as<std::string>()) + " is not the name of an earlier shape");
        return found->second;
    }
    JsonObject object(value);
    Geometry geometry = read_geometry(read_shape_type(object.require("type")), object, depth);
    object.finish();

    const std::string key = JsonObject(value).find("file") ? compact_json(value.json()) : "";
    if (const auto built = shapes_from_files_.find(key); built != shapes_from_files_.end()) return built->second;
    const Result<ShapeDescription> shape = ShapeDescription::build(std::move(geometry));
    object.check(shape);
    if (!key.empty()) shapes_from_files_.emplace(key, *shape);
    return *shape;
}

void ShapeReader::count_file_triangles(const JsonValue& shape, std::size_t depth) {
    JsonObject object(shape);
    const ShapeType type = read_shape_type(object.require("type"));
    if (type == ShapeType::compound && depth < limits::compound_depth) {
        const JsonValue children = object.require("children");
        for (std::size_t index = 0; index < children.list_size(limits::compound_children); ++index)
            count_file_triangles(JsonObject(children[index]).require("shape"), depth + 1);
    }
    const std::optional<JsonValue> file = object.find("file");
    if (!file || (type != ShapeType::hull && type != ShapeType::mesh)) return;
    if (!shapes_counted_.insert(compact_json(shape.json())).second) return;
    const MeshSource source = read_mesh_file(*file);
    triangles_counted_ += std::max(source.mesh->triangles.size(), source.mesh->vertices.size());
    if (triangles_counted_ > limits::scene_triangles)
        shape.fail(fmt::format("makes {} triangles from files in all, and the limit is {}", triangles_counted_,
                               limits::scene_triangles));
}

Geometry ShapeReader::read_geometry(ShapeType type, JsonObject& object, std::size_t depth) {
    switch (type) {
    case ShapeType::sphere: return Sphere{object.require("radius").as<Real>()};
    case ShapeType::box: return Box{object.require("half_extents").as<Vec3>()};
    case ShapeType::capsule: return read_upright<Capsule>(object);
    case ShapeType::cylinder: return read_upright<Cylinder>(object);
    case ShapeType::cone: return read_upright<Cone>(object);
    case ShapeType::hull: return HullGeometry{read_source(type, object)};
    case ShapeType::mesh: return MeshGeometry{read_source(type, object)};
    case ShapeType::heightfield: return read_heightfield(object);
    case ShapeType::compound: return read_compound(object, depth);
    default: return Plane{};
    }
}

MeshSource ShapeReader::read_source(ShapeType type, JsonObject& object) {
    const std::string_view points_key = type == ShapeType::hull ? "points" : "vertices";
    const std::optional<JsonValue> points = object.find(points_key);
    const std::optional<JsonValue> file = object.find("file");
    if (points.has_value() == file.has_value())
        object.value().fail(fmt::format("a {} needs either \"{}\" or \"file\"", name_of(type), points_key));

    MeshSource source;
    if (file) {
        source = read_mesh_file(*file);
    } else {
        SourceMesh mesh{points->read_list(limits::vertices, [](const JsonValue& point) { return point.as<Vec3>(); })};
        if (type == ShapeType::mesh)
            mesh.triangles = object.require("triangles").read_list(limits::triangles, read_triangle);
        source.mesh = std::make_shared<const SourceMesh>(std::move(mesh));
    }
    source.scale = read_scale(object);
    return source;
}

Vec3 read_scale(JsonObject& object) {
    const std::optional<JsonValue> scale = object.find("scale");
    if (!scale) return Vec3{1};
    return scale->json().is_array() ? scale->as<Vec3>() : Vec3{scale->as<Real>()};
}

const SharedMesh* ShapeReader::find_embedded(const JsonValue& value) const {
    const auto found = embedded_.find(value.as<std::string>());
    return found != embedded_.end() ? &found->second : nullptr;
}

std::filesystem::path ShapeReader::find_file(const JsonValue& value) const {
    const auto written = value.as<std::string>();
    if (written.find('\0') != std::string::npos) value.fail("a file's name cannot hold a zero character");
    return locate_file(folder_, written);
}

MeshSource ShapeReader::read_mesh_file(const JsonValue& value) {
    const std::filesystem::path found = find_file(value);
    const std::filesystem::path file = full_path(found);
    if (const auto* embedded = std::get_if<std::shared_ptr<const SourceMesh>>(find_embedded(value)))
        return {*embedded, file};
    std::shared_ptr<const SourceMesh>& mesh = meshes_[file];
    if (!mesh) {
        Result<SourceMesh> loaded = read_mesh(found, control_);
        if (!loaded) value.fail(loaded.error());
        mesh = std::make_shared<const SourceMesh>(std::move(*loaded));
    }
    return {mesh, file};
}

CompoundGeometry ShapeReader::read_compound(JsonObject& object, std::size_t depth) {
    if (depth == limits::compound_depth)
        object.value().fail(fmt::format("compounds are nested deeper than the limit of {}", limits::compound_depth));
    auto children = object.require("children").read_list(limits::compound_children, [&](const JsonValue& value) {
        JsonObject child(value);
        ChildDescription description{read(child.require("shape"), depth + 1), read_placement(child)};
        child.finish();
        return description;
    });
    return {std::make_shared<const std::vector<ChildDescription>>(std::move(children))};
}

void write_file_and_scale(Json& object, const std::filesystem::path& file, const SharedMesh& mesh, const Vec3& scale,
                          MeshFileWriter& files) {
    if (!file.empty()) object["file"] = files.name(file, mesh);
    if (scale != Vec3{scale.x})
        object["scale"] = json_of(scale);
    else
        write_unless_default(object, "scale", scale.x, 1.0);
}

void write_placement(Json& object, const Placement& placement) {
    object["position"] = json_of(placement.position);
    write_unless_default(object, "rotation", placement.rotation, Placement{}.rotation);
}

Json shape_json(const ShapeDescription& shape, MeshFileWriter& files) {
    Json object{{"type", name_of(shape.type())}};
    const auto child_json = [&](const ChildDescription& child) {
        Json entry{{"shape", shape_json(child.shape, files)}};
        write_placement(entry, child.placement);
        return entry;
    };
    std::visit(Overloaded{[](const Plane&) {}, [&](const Sphere& sphere) { object["radius"] = sphere.radius; },
                          [&](const Box& box) { object["half_extents"] = json_of(box.half_extents); },
                          [&](const HullGeometry& hull) { write_source(object, hull, shape.type(), files); },
                          [&](const MeshGeometry& mesh) { write_source(object, mesh, shape.type(), files); },
                          [&](const HeightfieldGeometry& field) { write_heightfield(object, field); },
                          [&](const CompoundGeometry& compound) {
                              object["children"] = json_list(*compound.children, child_json);
                          },
                          [&](const auto& upright) {
                              object["radius"] = upright.radius;
                              object["half_height"] = upright.half_height;
                          }},
               shape.geometry());
    return object;
}

}  // namespace narrowscope
