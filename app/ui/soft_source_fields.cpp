#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/soft_fields.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

bool edit_fill(Ui& ui, bool& hollow) {
    constexpr std::array labels{"Solid", "Shell"};
    return choice_field(ui, "Fill", labels, hollow, "Tetrahedra all through, or only the surface.");
}

bool edit_geometry(Ui& ui, Cloth& cloth) {
    std::array size{cloth.size.x, cloth.size.y};
    bool changed = number_fields(ui, "Size", size, {"m", 0.01, 0.01});
    cloth.size = {size[0], size[1]};
    changed |= count_field(ui, "Nodes in X", cloth.resolution[0], {"", 0.1, 2, 128});
    return count_field(ui, "Nodes in Z", cloth.resolution[1], {"", 0.1, 2, 128}) || changed;
}

bool edit_geometry(Ui& ui, Rope& rope) {
    const bool changed = number_field(ui, "Length", rope.length, size_style(rope.length));
    return count_field(ui, "Nodes", rope.resolution, {"", 0.1, 2, 500}) || changed;
}

bool edit_geometry(Ui& ui, Block& block) {
    constexpr std::array captions{"Nodes in X", "Nodes in Y", "Nodes in Z"};
    bool changed =
        vector_field(ui, "Half extents", block.half_extents, size_style(largest_component(block.half_extents)));
    for (std::size_t axis = 0; axis < captions.size(); ++axis)
        changed |= count_field(ui, captions[axis], block.resolution[axis], {"", 0.1, 2, 20});
    return changed;
}

bool edit_geometry(Ui& ui, Ball& ball) {
    bool changed = edit_fill(ui, ball.hollow);
    changed |= number_field(ui, "Radius", ball.radius, size_style(ball.radius));
    return count_field(ui, "Nodes across", ball.resolution, {"", 0.1, 3, 20}) || changed;
}

bool edit_geometry(Ui& ui, SurfaceGeometry& file) {
    value_row(ui, "File", file.surface.file.filename().string());
    bool changed = edit_fill(ui, file.hollow);
    if (!file.hollow) changed |= count_field(ui, "Nodes across", file.resolution, {"", 0.1, 2, 20});
    return scale_field(ui, file.surface.scale) || changed;
}

bool edit_geometry(Ui& ui, TetraGeometry& file) {
    value_row(ui, "File", file.file.filename().string());
    return scale_field(ui, file.scale);
}

/// The first `count` of a cloth's four corners or of a rope's two ends. Other sources have none.
std::vector<std::uint32_t> corner_nodes(const SoftSource& source, std::size_t count) {
    const auto last = static_cast<std::uint32_t>(source.node_count() - 1);
    std::vector<std::uint32_t> nodes;
    if (std::holds_alternative<Rope>(source.geometry())) nodes = {0, last};
    if (const auto* cloth = std::get_if<Cloth>(&source.geometry())) {
        const auto across = static_cast<std::uint32_t>(cloth->resolution[0] - 1);
        nodes = {0, across, last - across, last};
    }
    nodes.resize(std::min(count, nodes.size()));
    return nodes;
}

/// How many corners are pinned, if nothing else is.
std::optional<std::size_t> pinned_corner_count(const SoftBodyDescription& body) {
    const std::size_t count = body.pins.nodes.size();
    return body.pins == Pins{corner_nodes(body.source, count), {}} ? std::optional(count) : std::nullopt;
}

bool edit_pinned_corners(Ui& ui, SoftBodyDescription& body) {
    const int per_choice = static_cast<int>(corner_nodes(body.source, 4).size() / 2);
    if (per_choice == 0) return false;
    const auto count = static_cast<int>(pinned_corner_count(body).value_or(5));
    int choice = count % per_choice == 0 ? count / per_choice : -1;
    const bool is_cloth = per_choice == 2;
    const std::array labels{"None", is_cloth ? "Two" : "One", is_cloth ? "Four" : "Both"};
    field_label(ui, is_cloth ? "Pinned corners" : "Pinned ends");
    if (!segmented(ui, "pins", labels, choice)) return false;
    body.pins = {corner_nodes(body.source, static_cast<std::size_t>(choice) * per_choice), {}};
    return true;
}

/// Drops what the new source cannot have, so that the edit is not refused for a reason the user did not choose.
void adopt_source(SoftBodyDescription& body, SoftSource source) {
    const std::size_t corners = pinned_corner_count(body).value_or(0);
    const SoftSource old = std::exchange(body.source, std::move(source));
    if (body.source.tetra_count() == 0) body.model = SoftModel::position_based;
    if (body.source.is_closed_shell() != old.is_closed_shell())
        body.material.pressure = default_pressure(body.source, body.mass);
    if (body.node_count() == old.node_count()) return;
    // These name nodes by number, and the new source numbers them differently.
    body.pins.nodes = corner_nodes(body.source, corners);
    body.anchors.clear();
    body.held.reset();
}

void show_element_counts(const Ui& ui, const SoftBody& body) {
    const std::string cells = !body.tetras.empty()  ? fmt::format("{} tetrahedra", body.tetras.size())
                              : !body.faces.empty() ? fmt::format("{} faces", body.faces.size())
                                                    : fmt::format("{} links", body.links.size());
    muted_text(ui, fmt::format("{} nodes, {}", body.nodes.size(), cells));
}

}  // namespace

bool edit_soft_source(Ui& ui, SoftBodyDescription& body, const SoftBody& running) {
    heading(ui, fmt::format("Soft body: {}", body.source.kind()));
    show_element_counts(ui, running);
    SoftGeometry geometry = body.source.geometry();
    const bool reshaped = std::visit([&](auto& kind) { return edit_geometry(ui, kind); }, geometry);
    if (const auto& fine = body.source.render_mesh()) value_row(ui, "Render mesh", fine->file.filename().string());
    const bool pinned = edit_pinned_corners(ui, body);
    if (!reshaped) return pinned;

    Result<SoftSource> source = SoftSource::build(std::move(geometry), body.source.render_mesh());
    if (source)
        adopt_source(body, std::move(*source));
    else
        ui.error = source.error();
    return source.has_value();
}

bool offer_softening(Ui& ui, const BodyDescription& body) {
    const MeshSource* mesh = body.shape.source();
    if (mesh == nullptr || mesh->file.empty() || mesh->mesh->triangles.empty()) return false;
    const bool pressed = ImGui::Button("Make it a soft body", {-FLT_MIN, 0});
    name_item(ui, "properties/soften");
    tooltip("Its triangles become a shell, under pressure if they are closed. You can then fill it with tetrahedra.");
    if (!pressed) return false;
    const Result<SoftSource> source = SoftSource::build(SurfaceGeometry{*mesh});
    if (!source) {
        ui.error = source.error();
        return false;
    }
    SoftBodyDescription soft;
    static_cast<ObjectDescription&>(soft) = body;
    soft.unknown_keys.clear();
    soft.placement = placement_now(ui.session, body);
    soft.source = *source;
    soft.material.pressure = default_pressure(soft.source, soft.mass);
    if (submit(ui, RemoveObject{body.id})) add_object(ui, soft);
    return true;
}

}  // namespace narrowscope::ui
