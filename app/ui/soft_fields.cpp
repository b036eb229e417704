#include "app/ui/soft_fields.hpp"

#include "app/document/limits.hpp"
#include "app/playback/session.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

bool share_field(Ui& ui, const char* caption, Real& value, const char* tip) {
    return number_field(ui, caption, value, {"", 0.002, 0, 1, tip});
}

/// Drags in proportion, since a modulus or a pressure may be of any order.
bool pascal_field(Ui& ui, const char* caption, Real& value, Real lowest, const char* tip) {
    return number_field(ui, caption, value, {"Pa", std::max(0.01 * value, 0.05), lowest, limits::largest, tip});
}

bool edit_stiffness(Ui& ui, SoftBodyDescription& body) {
    SoftMaterial& material = body.material;
    bool changed = share_field(ui, "Stretch", material.stretch, "Linear stiffness: how well links keep their length.");
    if (std::holds_alternative<Cloth>(body.source.geometry()))
        changed |= share_field(ui, "Shear", material.shear, "How well the threads stay at right angles.");
    if (body.source.tetra_count() > 0)
        changed |= share_field(ui, "Volume", material.volume, "How well each tetrahedron keeps its volume.");
    else
        changed |= share_field(ui, "Bending", material.bending, "Angular stiffness: how much it resists folding.");
    changed |= share_field(ui, "Pose matching", material.pose_matching,
                           "Pulls the nodes towards the rest shape, turned and moved to fit them.");
    if (body.source.volume() == 0) return changed;
    changed |=
        pascal_field(ui, "Pressure", material.pressure, 0, "Inside, at the rest volume. It falls as that grows.");
    changed |= pascal_field(ui, "Keep volume", material.volume_keeping, 0,
                            "More pressure for each share of the rest volume that is lost.");
    return changed;
}

bool edit_elasticity(Ui& ui, Elasticity& elasticity) {
    constexpr std::array laws{"Neo-Hookean", "Corotated", "Springs"};
    constexpr std::array integrators{"Implicit", "Explicit"};
    int law = static_cast<int>(elasticity.law);
    bool changed = segmented(ui, "law", laws, law);
    elasticity.law = static_cast<ElasticLaw>(law);
    changed |= pascal_field(ui, "Young's E", elasticity.young_modulus, 1,
                            "Young's modulus: the stress that would double its length. Rubber has about a million.");
    changed |= number_field(ui, "Poisson's ν", elasticity.poisson_ratio,
                            {"", 0.001, 0, limits::poisson_ratio, "Poisson's ratio: near 0.5 it keeps its volume."});
    changed |= number_field(ui, "Viscosity", elasticity.viscosity,
                            {"s", 0.0002, 0, 10, "Damps deformation alone: the stiffness times this many seconds."});
    changed |= choice_field(ui, "Integrator", integrators, elasticity.integrator,
                            "Implicit is backward Euler. Explicit diverges if the body is too stiff for the step.");
    changed |= switch_field(ui, "Split impulse", elasticity.split_impulse,
                            "Moves nodes out of an overlap without giving them momentum.");
    return changed;
}

/// A row that names something, with a button at its end that removes it.
bool removable_row(Ui& ui, const char* name, std::string_view words, std::string_view tip) {
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.theme.px(14);
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y}, width, words,
                     ui.theme.text);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    ImGui::SameLine();
    return icon_button(ui, name, icon::close, tip);
}

bool edit_joint(Ui& ui, JointDescription& joint) {
    bool changed = vector_field(ui, "Point", joint.point, {"m", 0.01, -1e9, 1e9, "In the world, at the start."});
    if (joint.kind == JointKind::angular) changed |= vector_field(ui, "Axis", joint.axis, {"", 0.01});
    return changed;
}

bool edit_joints(Ui& ui, SoftBodyDescription& body) {
    bool changed = false;
    std::optional<std::ptrdiff_t> removed;
    for (int index = 0; index < std::ssize(body.joints); ++index) {
        JointDescription& joint = body.joints[index];
        const std::string words = fmt::format("{} joint to {}", joint.kind == JointKind::linear ? "Linear" : "Angular",
                                              joint.body.valid() ? ui.session.name_of(joint.body) : "itself");
        ImGui::PushID(index);
        if (removable_row(ui, "ties/remove joint", words, "Remove this joint")) removed = index;
        changed |= edit_joint(ui, joint);
        ImGui::PopID();
    }
    if (removed) body.joints.erase(body.joints.begin() + *removed);
    return changed || removed.has_value();
}

/// The joint starts at the body's own node that is nearest to the other body.
JointDescription joint_to(const SoftBodyDescription& body, const ObjectDescription& other, JointKind kind) {
    const std::vector<SoftNode> nodes = body.source.make_body(body.placement.pose(), 1).nodes;
    const auto nearer = [&](const SoftNode& a, const SoftNode& b) {
        return distance(a.position, other.placement.position) < distance(b.position, other.placement.position);
    };
    return {kind, other.id, std::min_element(nodes.begin(), nodes.end(), nearer)->position};
}

bool offer_joint(Ui& ui, SoftBodyDescription& body, JointKind kind) {
    const bool linear = kind == JointKind::linear;
    const char* label = linear ? "Linear joint…" : "Angular joint…";
    if (ImGui::Button(label, {ImGui::GetContentRegionAvail().x * (linear ? 0.48F : 1), 0})) ImGui::OpenPopup(label);
    name_item(ui, linear ? "ties/linear" : "ties/angular");
    tooltip(linear ? "Makes a cluster share a point with another body."
                   : "Makes a cluster share an axis with another body.");
    // The buttons are near the panel's foot, so the list opens upwards.
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSizeConstraints({ui.theme.px(220), 0}, {ui.theme.px(220), ui.theme.px(300)});
    if (!ImGui::BeginPopup(label)) return false;
    const ObjectDescription* chosen = nullptr;
    muted_text(ui, "Join it to");
    const auto offer = [&](const ObjectDescription& other, const char* glyph) {
        if (other.id == body.id) return;
        ImGui::PushID(static_cast<int>(other.id.value));
        if (list_row(ui, glyph, ui.theme.muted, other.name, "", false)) chosen = &other;
        name_item(ui, fmt::format("join/{}", other.name));
        ImGui::PopID();
    };
    for (const BodyDescription& other : ui.session.scene().bodies)
        offer(other, icon::cube);
    for (const SoftBodyDescription& other : ui.session.scene().soft_bodies)
        offer(other, icon::flag);
    if (chosen != nullptr) {
        body.joints.push_back(joint_to(body, *chosen, kind));
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return chosen != nullptr;
}

bool edit_anchors(Ui& ui, std::vector<AnchorDescription>& anchors) {
    if (anchors.empty()) return false;
    const std::string words = fmt::format("{} anchored node{}", anchors.size(), anchors.size() == 1 ? "" : "s");
    const bool cleared = removable_row(ui, "ties/remove anchors", words, "Remove every anchor");
    Real influence = anchors[0].influence;
    const bool changed =
        share_field(ui, "Influence", influence, "The share of each anchor's correction that is applied.");
    if (changed)
        for (AnchorDescription& anchor : anchors)
            anchor.influence = influence;
    if (cleared) anchors.clear();
    return changed || cleared;
}

}  // namespace

bool edit_soft_model(Ui& ui, SoftBodyDescription& body) {
    heading(ui, "Material");
    bool changed = false;
    if (!body.source.is_closed_shell() || body.material.pressure == 0) {
        constexpr std::array models{"Position-based", "Finite elements"};
        int model = static_cast<int>(body.model);
        changed = segmented(ui, "model", models, model);
        body.model = static_cast<SoftModel>(model);
    }
    const bool elastic = body.model == SoftModel::finite_element;
    return (elastic ? edit_elasticity(ui, body.elasticity) : edit_stiffness(ui, body)) || changed;
}

bool edit_soft_collision(Ui& ui, SoftBodyDescription& body, const SoftBody& running) {
    heading(ui, "Collision");
    constexpr std::array modes{"Nodes", "Clusters"};
    SoftCollisionSettings& collision = body.collision;
    bool changed = choice_field(ui, "Collide by", modes, collision.mode,
                                "Each node and face, or the convex hulls of groups of nodes.");
    int clusters = static_cast<int>(running.clusters.size());
    if (clusters > 0 && count_field(ui, "Clusters", clusters, {"", 0.1, 1, limits::clusters})) {
        body.clusters = clusters;
        changed = true;
    }
    Real margin = running.margin;
    if (number_field(ui, "Margin", margin, {"m", 0.0005, 0, 10, "How far the nodes stay from other shapes."})) {
        body.margin = margin;
        changed = true;
    }
    changed |= switch_field(ui, "Self collision", collision.self, "Keeps it from passing through itself.");
    if (collision.mode == SoftCollision::clusters || running.faces.empty()) return changed;
    if (collision.self)
        changed |= switch_field(ui, "Cone culling", collision.cone_culling,
                                "Skips patches too flat to touch themselves. It may miss some contacts.");
    changed |= switch_field(ui, "Faces too", collision.faces,
                            "Faces meet rigid bodies, so that a small or sharp one cannot slip between nodes.");
    changed |= switch_field(ui, "Continuous", collision.continuous,
                            "Stops nodes that would cross a soft face within the step.");
    return changed;
}

bool edit_soft_ties(Ui& ui, SoftBodyDescription& body, const SoftBody& running) {
    heading(ui, "Pins, anchors and joints");
    bool changed = false;
    if (body.pins != Pins{}) {
        const auto pinned = std::count_if(running.nodes.begin(), running.nodes.end(), std::mem_fn(&SoftNode::pinned));
        changed = removable_row(ui, "ties/remove pins", fmt::format("{} pinned node{}", pinned, pinned == 1 ? "" : "s"),
                                "Remove every pin, and start again");
        if (changed) body.pins = {};
    }
    changed |= edit_anchors(ui, body.anchors);
    changed |= edit_joints(ui, body);
    changed |= offer_joint(ui, body, JointKind::linear);
    ImGui::SameLine();
    return offer_joint(ui, body, JointKind::angular) || changed;
}

}  // namespace narrowscope::ui
