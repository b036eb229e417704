#include "app/ui/properties.hpp"

#include "app/ui/arranging.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/filter_fields.hpp"
#include "app/ui/query_fields.hpp"
#include "app/ui/shared_properties.hpp"
#include "app/ui/soft_fields.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

bool edit_mass_and_friction(Ui& ui, ObjectDescription& object) {
    const bool mass = number_field(ui, "Mass", object.mass, {"kg", 0.01, 0.001});
    return number_field(ui, "Friction", object.friction,
                        {"", 0.005, 0, 10, "A pair's friction is the product of the two."}) ||
           mass;
}

void edit_velocities(Ui& ui, const BodyDescription& body) {
    const RigidBody& now = *ui.session.live().world.rigid(ui.session.live().body_of(body.id));
    SetVelocity edit{body.id, now.velocity, now.angular_velocity};
    bool changed = vector_field(ui, "Velocity", edit.velocity, {"m/s", 0.02});
    changed |= vector_field(ui, "Spin", edit.angular_velocity, {"rad/s", 0.02});
    if (changed) submit(ui, edit);
}

void show_selection_actions(Ui& ui) {
    if (icon_button(ui, "properties/duplicate", icon::copy, "Duplicate (Ctrl+D)")) duplicate_selection(ui);
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "properties/delete", icon::trash, "Delete (Del)")) delete_selection(ui);
}

}  // namespace

void PropertiesPanel::show(Ui& ui) {
    const Scene& scene = ui.session.scene();
    std::vector<ObjectId> present = ui.session.selection().objects;
    std::erase_if(present, [&](ObjectId id) { return !scene.contains(id); });
    if (present.empty()) {
        show_scene_settings(ui);
        return;
    }

    const ImVec2 top = ImGui::GetCursorPos();
    const float actions_x = top.x + ImGui::GetContentRegionAvail().x - 2 * (ImGui::GetFrameHeight() + ui.theme.px(4));
    ImGui::PushID(static_cast<int>(present[0].value));
    if (present.size() > 1) {
        show_shared_properties(ui, present);
    } else if (const BodyDescription* body = scene.find_body(present[0])) {
        show_body(ui, *body);
    } else if (const QueryDescription* query = scene.find_query(present[0])) {
        show_query(ui, *query);
    } else {
        show_soft_body(ui, *scene.find_soft_body(present[0]));
    }
    ImGui::PopID();
    ImGui::SetCursorPos({actions_x, top.y + ui.theme.px(2)});
    show_selection_actions(ui);
}

bool PropertiesPanel::edit_name(Ui& ui, std::string& name) {
    if (!typing_name_) name_ = name;
    ImGui::SetNextItemWidth(-2 * ImGui::GetFrameHeight() - ui.theme.px(14));
    const FontScope font(ui.theme.fonts.title);
    text_field("name", "Name", name_, ImGuiInputTextFlags_AutoSelectAll);
    name_item(ui, "field/Name");
    ui.cover(name_);
    typing_name_ = ImGui::IsItemActive();
    return ImGui::IsItemDeactivatedAfterEdit() && std::exchange(name, name_) != name_;
}

void PropertiesPanel::edit_placement(Ui& ui, const ObjectDescription& object) {
    Placement placement = placement_now(ui.session, object);
    if (edit_pose(ui, placement)) submit(ui, MoveObject{object.id, placement});
}

bool PropertiesPanel::edit_pose(Ui& ui, Placement& placement) {
    if (placement.rotation != degrees_for_) degrees_ = degrees(eulerAngles(normalize(placement.rotation))) + 0.0;
    bool changed = vector_field(ui, "Position", placement.position, {"m", 0.01});
    if (vector_field(ui, "Rotation", degrees_, {"°", 0.5, -360, 360, "About the world's X, then Y, then Z."})) {
        placement.rotation = Quat(radians(degrees_));
        changed = true;
    }
    degrees_for_ = placement.rotation;
    return changed;
}

void PropertiesPanel::show_query(Ui& ui, QueryDescription query) {
    bool changed = edit_name(ui, query.name);
    // The result changes height as a number is dragged, and the fields under it must not move from under the mouse.
    const float result_top = ImGui::GetCursorPosY();
    show_query_result(ui, query);
    if (!ImGui::IsAnyItemActive()) result_height_ = 0;
    result_height_ = std::max(result_height_, ImGui::GetCursorPosY() - result_top);
    ImGui::SetCursorPosY(result_top + result_height_);

    changed |= edit_query_volume(ui, query);
    changed |= query.has_shape() ? edit_pose(ui, query.placement)
                                 : vector_field(ui, "Origin", query.placement.position, {"m", 0.01});
    changed |= edit_query_path(ui, query);
    changed |= edit_query_filter(ui, query);
    changed |= edit_query_rules(ui, query);
    changed |= edit_query_options(ui, query);
    if (changed) submit(ui, ChangeQuery{query});
}

void PropertiesPanel::show_body(Ui& ui, BodyDescription body) {
    bool changed = edit_name(ui, body.name);
    heading(ui, fmt::format("Shape: {}", name_of(body.shape.type())));
    if (const auto shape = edit_shape(ui, body.shape)) {
        if (shape->type() != body.shape.type()) body.motion = default_motion(shape->type());
        body.shape = *shape;
        changed = true;
    }

    if (body.peer_margin) value_row(ui, "Peer margin", fmt::format("{:.4g} m", *body.peer_margin));
    if (offer_softening(ui, body)) return;
    mesh_report_.show(ui, body.shape);

    heading(ui, "Motion");
    constexpr std::array motions{"Static", "Kinematic", "Dynamic"};
    int motion = static_cast<int>(body.motion);
    changed |= segmented(ui, "motion", motions, motion);
    edit_placement(ui, body);
    if (body.motion != Motion::fixed) edit_velocities(ui, body);
    body.motion = static_cast<Motion>(motion);

    heading(ui, "Material");
    changed |= edit_mass_and_friction(ui, body);
    changed |= number_field(ui, "Restitution", body.restitution,
                            {"", 0.005, 0, 1, "A pair bounces by the larger of the two."});
    std::array damping{body.linear_damping, body.angular_damping};
    changed |= number_fields(ui, "Damping", damping, {"1/s", 0.01, 0, 1000, "Linear, then angular."});
    body.linear_damping = damping[0];
    body.angular_damping = damping[1];
    changed |= edit_filter(ui, body);
    if (changed) submit(ui, ChangeBody{body});

    ImGui::Spacing();
    muted_text(ui, "Ctrl+click another body to inspect the pair. Right-click to drop, hide or copy it.");
}

void PropertiesPanel::show_soft_body(Ui& ui, SoftBodyDescription body) {
    bool changed = edit_name(ui, body.name);
    const SoftBody& running = *ui.session.live().world.soft(ui.session.live().body_of(body.id));
    changed |= edit_soft_source(ui, body, running);
    changed |= edit_soft_model(ui, body);
    changed |= edit_mass_and_friction(ui, body);
    changed |=
        number_field(ui, "Damping", body.damping, {"1/s", 0.01, 0, 1000, "Slows all motion, as thick air would."});
    changed |= edit_soft_collision(ui, body, running);
    changed |= edit_soft_ties(ui, body, running);
    changed |= edit_filter(ui, body);  // It may submit an edit, after which `running` is gone.

    heading(ui, "Start");
    edit_placement(ui, body);
    changed |= vector_field(ui, "Velocity", body.velocity, {"m/s", 0.02});
    if (changed) submit(ui, ChangeSoftBody{body});

    ImGui::Spacing();
    muted_text(ui, "A new shape, velocity, joint or number of clusters starts the body again from rest.");
}

}  // namespace narrowscope::ui
