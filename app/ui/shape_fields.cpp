#include "app/ui/fields.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope::ui {
namespace {

bool edit_scale(Ui& ui, MeshSource& source) {
    if (!source.file.empty()) value_row(ui, "File", source.file.filename().string());
    value_row(ui, "Source", fmt::format("{} points", source.mesh->vertices.size()));
    const Vec3 size = 2.0 * source.mesh->bounds().half_extents() * abs(source.scale);
    value_row(ui, "Size", fmt::format("{:.4g} × {:.4g} × {:.4g} m", size.x, size.y, size.z));
    return scale_field(ui, source.scale);
}

/// Swaps a file's convex hull for its exact triangles, or back.
bool edit_representation(Ui& ui, const ShapeDescription& shape, Geometry& geometry) {
    const MeshSource* source = shape.source();
    if (source == nullptr || source->mesh->triangles.empty()) return false;
    constexpr std::array labels{"Convex hull", "Exact mesh"};
    int exact = shape.type() == ShapeType::mesh ? 1 : 0;
    if (!segmented(ui, "representation", labels, exact)) return false;
    geometry = exact != 0 ? Geometry(MeshGeometry{*source}) : Geometry(HullGeometry{*source});
    return true;
}

}  // namespace

std::optional<ShapeDescription> edit_shape(Ui& ui, const ShapeDescription& shape) {
    const auto length_field = [&](const char* caption, Real& value) {
        return number_field(ui, caption, value, size_style(value));
    };
    Geometry geometry = shape.geometry();
    bool changed = edit_representation(ui, shape, geometry);
    changed |= std::visit(
        Overloaded{[&](Sphere& sphere) { return length_field("Radius", sphere.radius); },
                   [&](Box& box) {
                       return vector_field(ui, "Half extents", box.half_extents,
                                           size_style(largest_component(box.half_extents)));
                   },
                   [&](Plane&) {
                       muted_text(ui, "Solid everywhere below its surface.");
                       return false;
                   },
                   [&](HullGeometry& hull) { return edit_scale(ui, hull); },
                   [&](MeshGeometry& mesh) { return edit_scale(ui, mesh); },
                   [&](HeightfieldGeometry& field) {
                       value_row(ui, "Heights",
                                 fmt::format("{} × {}", field.columns, field.heights->size() / field.columns));
                       return length_field("Cell size", field.cell_size);
                   },
                   [&](CompoundGeometry& compound) {
                       value_row(ui, "Children", std::to_string(compound.children->size()));
                       return false;
                   },
                   [&](auto& round) {
                       const bool radius = length_field("Radius", round.radius);
                       return length_field("Half height", round.half_height) || radius;
                   }},
        geometry);
    if (const auto* hull = std::get_if<Hull>(&shape.shape())) {
        value_row(ui, "Hull",
                  fmt::format("{} corners, {} faces", hull->data->vertices.size(), hull->data->faces.size()));
    }
    if (!changed) return std::nullopt;
    auto built = ShapeDescription::build(std::move(geometry));
    if (built) return *built;
    ui.error = built.error();
    return std::nullopt;
}

}  // namespace narrowscope::ui
