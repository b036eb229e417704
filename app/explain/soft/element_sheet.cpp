#include "app/explain/soft/element_sheet.hpp"

#include "app/explain/wording.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/fem/tetra_state.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

using SheetRows = std::vector<SheetRow>;

std::string with_unit(Real value, std::string_view unit) {
    return fmt::format("{} {}", number_text(value), unit);
}

std::string with_unit(const Vec3& value, std::string_view unit) {
    return fmt::format("{} {}", vector_text(value), unit);
}

std::string strain_text(Real strain) {
    return fmt::format("{:+.3f}%", 100 * strain);
}

Real present_area(const SoftBody& body, const SoftFace& face) {
    const auto [a, b, c] = corners_of(body, face);
    return length(cross(b - a, c - a)) / 2;
}

SheetRows node_rows(const SoftBody& body, std::uint32_t index) {
    const SoftNode& node = body.nodes[index];
    SheetRows rows{
        {"Position x", with_unit(node.position, "m"), "Where it is, in the world."},
        {"Predicted q", with_unit(node.predicted, "m"), "Where this step will leave it: a guess until the solve."},
        {"Velocity v", with_unit(node.velocity, "m/s"),
         body.model == SoftModel::finite_element ? "The prediction adds gravity to it, and the solve replaces it."
                                                 : "The solve replaces it."},
        {"Previous velocity", with_unit(node.previous_velocity, "m/s"), "When this step began."},
        {"Split velocity", with_unit(node.split_velocity, "m/s"), "Undoes an overlap, and carries no momentum."},
        {"Force", with_unit(node.force, "N"), "Of elasticity and pressure, in the last solve."},
        {"Mass", with_unit(node.mass, "kg"), "Its share of the body's."},
        {"Inverse mass w", with_unit(node.inverse_mass, "1/kg"),
         node.pinned() ? "Zero: it is pinned, and nothing can move it." : "The speed that 1 N s gives it."},
        {"Attached", node.attached ? "yes" : "no", "An anchored node makes no contact with rigid bodies."},
        {"Margin", length_text(body.margin), "How far it stays from rigid shapes."}};
    if (!is_rope(body)) {
        rows.push_back({"Normal", vector_text(node.normal), "The mean of the faces around it, by area."});
        rows.push_back({"Area", with_unit(node.area, "m²"), "A third of the faces around it."});
    }
    return rows;
}

SheetRows link_rows(const SoftBody& body, const SoftLink& link) {
    const std::array<SheetRow, 3> kinds{{{"Kind", "structural", "Along a thread or an edge: resists stretching."},
                                         {"Kind", "shear", "Across a cell: keeps the threads square."},
                                         {"Kind", "bending", "To the next node but one: resists folding."}}};
    const std::array stiffnesses{body.material.stretch, body.material.shear, body.material.bending};
    const auto kind = static_cast<std::size_t>(link.kind);
    const Real now = distance(body.nodes[link.nodes[0]].position, body.nodes[link.nodes[1]].position);
    SheetRows rows{kinds[kind],
                   {"Rest length L", length_text(link.rest_length), "The distance that it tries to keep."},
                   {"Length", length_text(now), "Between its two nodes now."},
                   {"Strain", strain_text(strain_of(body, link)), "Length / L − 1: positive when stretched."}};
    if (body.model == SoftModel::position_based)
        rows.push_back({"Stiffness", number_text(stiffnesses[kind]), "From 0, absent, to 1, as rigid as can be."});
    return rows;
}

SheetRows face_rows(const SoftBody& body, const SoftFace& face) {
    const Real area = present_area(body, face);
    return {{"Normal", vector_text(face.normal), "Its nodes run anticlockwise about this."},
            {"Rest area", with_unit(face.rest_area, "m²"), "When the body was made."},
            {"Area", with_unit(area, "m²"), "Now."},
            {"Change of area", strain_text(area / face.rest_area - 1), "Positive when stretched."}};
}

SheetRows tetra_rows(const SoftBody& body, const SoftTetra& tetra) {
    const TetraState state = tetra_state(body, tetra);
    SheetRows rows{
        {"Volume ratio J", number_text(state.volume_ratio),
         state.volume_ratio < 0 ? "det F is negative: the element is inside out." : "det F: 1 at rest, 0 when flat."},
        {"tr C", number_text(state.trace_c), "The sum of the squared stretches: 3 at rest."},
        {"Rest volume V₀", with_unit(tetra.rest_volume, "m³"), "det Dm / 6."},
        {"Volume", with_unit(state.volume_ratio * tetra.rest_volume, "m³"), "J V₀."},
        {"Deformation gradient F", matrix_text(state.deformation), "Ds Dm⁻¹: takes a rest edge to the present one."},
        {"Cauchy-Green tensor C", matrix_text(state.cauchy_green), "FᵀF: the deformation without its rotation."},
        {"Dm⁻¹, in 1/m", matrix_text(tetra.inverse_rest_edges),
         "Dm's columns are the rest edges from its first node."}};
    if (body.model != SoftModel::finite_element) return rows;
    rows.push_back({"Stress P, in Pa", matrix_text(state.stress), "∂Ψ/∂F: force per rest area."});
    rows.push_back({"Von Mises stress", with_unit(state.von_mises, "Pa"), "The size of the true stress's shear."});
    rows.push_back({"Energy", with_unit(state.energy, "J"), "V₀ Ψ(F): the work stored in it."});
    return rows;
}

SheetRows cluster_rows(const Cluster& cluster) {
    const Quat& turn = cluster.frame.rotation;
    return {{"Nodes", std::to_string(cluster.nodes.size()), "Its hull is theirs."},
            {"Neighbours", std::to_string(cluster.neighbours.size()), "They share a node with it, so never collide."},
            {"Centre of mass", with_unit(cluster.frame.position, "m"), "The origin of its frame."},
            {"Rotation", fmt::format("{:.3f}, {:.3f}, {:.3f}, {:.3f}", turn.x, turn.y, turn.z, turn.w),
             "The quaternion that fits its rest shape to its nodes best."},
            {"Mass", with_unit(cluster.mass, "kg"), "A node's mass is shared among its clusters."},
            {"Inverse mass", with_unit(cluster.inverse_mass, "1/kg"), "Zero if it has a pinned node."},
            {"Velocity", with_unit(cluster.velocity, "m/s"), "Of its centre of mass."},
            {"Angular velocity", with_unit(cluster.angular_velocity, "rad/s"), "The spin with its nodes' momentum."},
            {"Inverse inertia, in 1/(kg m²)", matrix_text(cluster.inverse_inertia), "In world axes."}};
}

class SheetWriter {
public:
    SheetWriter(const LiveScene& names, const ChosenElement& chosen)
        : names_(names), world_(*chosen.world), body_(*chosen.body), element_(chosen.element) {}

    [[nodiscard]] ElementSheet write() {
        const std::uint32_t index = element_.index;
        switch (element_.kind) {
        case ElementKind::node: sheet_.rows = node_rows(body_, index); break;
        case ElementKind::link: sheet_.rows = link_rows(body_, body_.links[index]); break;
        case ElementKind::face: sheet_.rows = face_rows(body_, body_.faces[index]); break;
        case ElementKind::tetra: sheet_.rows = tetra_rows(body_, body_.tetras[index]); break;
        case ElementKind::cluster: sheet_.rows = cluster_rows(body_.clusters[index]); break;
        case ElementKind::anchor: write_anchor(body_.anchors[index]); break;
        case ElementKind::joint: write_joint(body_.joints[index]); break;
        default: write_contact(); break;
        }
        if (element_.kind == ElementKind::node) {
            relate_node();
        } else if (sheet_.related.empty()) {
            for (const std::uint32_t node : nodes_of(body_, element_))
                sheet_.related.push_back({body_.slot, {ElementKind::node, node}});
        }
        return std::move(sheet_);
    }

private:
    [[nodiscard]] std::string name_in(std::uint32_t slot) const {
        return std::string(names_.name_of(world_.body_in(slot)));
    }

    /// Contacts come first, as they are the hardest to click.
    void relate_node() {
        for (auto kind = all_element_kinds.rbegin(); kind != all_element_kinds.rend(); ++kind) {
            for (std::uint32_t index = 0; index < element_count(body_, *kind); ++index) {
                const std::span<const std::uint32_t> nodes = nodes_of(body_, {*kind, index});
                if (std::ranges::find(nodes, element_.index) != nodes.end())
                    sheet_.related.push_back({body_.slot, {*kind, index}});
            }
        }
    }

    void write_anchor(const Anchor& anchor) {
        const Vec3 target = frame_of(world_, {anchor.body}).point(anchor.point_in_body);
        sheet_.rows = {
            {"Body", name_in(anchor.body), "The rigid body that holds the node."},
            {"Point in the body", with_unit(anchor.point_in_body, "m"), "In that body's frame."},
            {"Error", length_text(distance(target, body_.nodes[anchor.node].position)), "From the node to that point."},
            {"Influence", number_text(anchor.influence), "The share of the correction that is applied."},
            {"Impulse", with_unit(anchor.impulse, "N s"), "On the node, in this frame's solve."}};
    }

    void write_joint(const SoftJoint& joint) {
        const bool linear = joint.kind == JointKind::linear;
        const Vec3 here = joint_in_world(joint.kind, body_.clusters[joint.cluster].frame, joint.in_cluster);
        const Vec3 there = joint_in_world(joint.kind, frame_of(world_, joint.other), joint.in_other);
        const Real angle = std::atan2(length(cross(here, there)), dot(here, there));
        const std::string_view unit = linear ? "m" : "";
        sheet_.rows = {
            {"Kind", linear ? "linear" : "angular", linear ? "The two share a point." : "The two share an axis."},
            {"Other body", name_in(joint.other.slot), joint.other.is_rigid() ? "Rigid." : "By one of its clusters."},
            {"In the cluster", with_unit(joint.in_cluster, unit), "What is shared, in the cluster's frame."},
            {"In the other", with_unit(joint.in_other, unit), "The same, in the other side's frame."},
            {"Error", linear ? length_text(distance(here, there)) : with_unit(angle, "rad"), "Between those two."},
            {"Impulse", with_unit(joint.impulse, linear ? "N s" : "N m s"), "On the cluster, in this frame's solve."}};
        sheet_.related.push_back({body_.slot, {ElementKind::cluster, joint.cluster}});
        if (!joint.other.is_rigid())
            sheet_.related.push_back({joint.other.slot, {ElementKind::cluster, joint.other.cluster}});
    }

    void write_contact() {
        const ContactOutline contact = outline_of(body_, element_);
        SheetRows& rows = sheet_.rows;
        rows = {{"Other body", name_in(contact.other_slot),
                 contact.other_slot == body_.slot ? "The body meets itself." : "The normal points away from it."},
                {"Distance", length_text(contact.distance), "When detected; negative inside."},
                {"Margin", length_text(contact.margin), "They touch when the distance is down to this."},
                {"Point on it", with_unit(contact.point, "m"), "The nearest, when detected."},
                {"Normal n", vector_text(contact.normal), "The way in which the contact can push."},
                {"Friction μ", number_text(contact.friction), "The product of the two bodies' coefficients."},
                {"Impulse", with_unit(contact.impulse, "N s"),
                 contact.impulse == Vec3{0} ? "None: it does not push in this frame's solve."
                                            : "On this body, over this frame's whole solve."}};
        const auto add_weights = [&](const Vec3& weights) {
            rows.push_back({"Weights", vector_text(weights), "How the face's three nodes share the point."});
        };
        if (element_.kind == ElementKind::face_rigid_contact) {
            add_weights(body_.face_rigid_contacts[element_.index].weights);
        } else if (element_.kind == ElementKind::face_node_contact) {
            const FaceNodeContact& found = body_.face_node_contacts[element_.index];
            add_weights(found.weights);
            rows.push_back({"Continuous", found.continuous ? "yes" : "no", "Whether it was caught crossing the face."});
        } else if (element_.kind == ElementKind::cluster_contact) {
            rows.push_back({"Hardness", number_text(body_.cluster_contacts[element_.index].hardness),
                            "The share of an old penetration that is removed."});
        }
        sheet_.related.push_back({body_.slot, contact.own});
        if (contact.other) sheet_.related.push_back({contact.other_slot, *contact.other});
    }

    const LiveScene& names_;
    const World& world_;
    const SoftBody& body_;
    SoftElement element_;
    ElementSheet sheet_;
};

}  // namespace

ElementSheet describe_element(const LiveScene& names, const ChosenElement& chosen) {
    return SheetWriter(names, chosen).write();
}

std::string element_summary(const SoftBody& body, SoftElement element) {
    const std::uint32_t index = element.index;
    switch (element.kind) {
    case ElementKind::node:
        return body.nodes[index].pinned() ? "pinned" : with_unit(length(body.nodes[index].previous_velocity), "m/s");
    case ElementKind::link: return strain_text(strain_of(body, body.links[index]));
    case ElementKind::face: return with_unit(present_area(body, body.faces[index]), "m²");
    case ElementKind::tetra: return "J = " + number_text(tetra_state(body, body.tetras[index]).volume_ratio);
    case ElementKind::cluster: return counted(body.clusters[index].nodes.size(), "node");
    case ElementKind::anchor: return element_text({ElementKind::node, body.anchors[index].node});
    case ElementKind::joint: return body.joints[index].kind == JointKind::linear ? "linear" : "angular";
    default: break;
    }
    const ContactOutline contact = outline_of(body, element);
    return fmt::format("{}, {}", element_text(contact.own), length_text(contact.distance));
}

std::vector<RelatedElement> contacts_between(const World& world, BodyId a, BodyId b) {
    std::vector<RelatedElement> contacts;
    for (const auto& [own, other] : {std::pair{a, b}, std::pair{b, a}}) {
        const SoftBody* body = world.soft(own);
        for (const ElementKind kind : all_element_kinds) {
            if (!body || !is_contact(kind)) continue;
            for (std::uint32_t index = 0; index < element_count(*body, kind); ++index)
                if (outline_of(*body, {kind, index}).other_slot == other.index)
                    contacts.push_back({own.index, {kind, index}});
        }
    }
    return contacts;
}

std::string matrix_text(const Mat3& matrix) {
    const Real largest = largest_component(glm::max(abs(matrix[0]), glm::max(abs(matrix[1]), abs(matrix[2]))));
    std::string words;
    for (int row = 0; row < 3; ++row) {
        if (row > 0) words += '\n';
        // Rounding noise beside a large entry reads as zero.
        for (int column = 0; column < 3; ++column)
            words += fmt::format("{:>11.4g}",
                                 std::abs(matrix[column][row]) < 1e-7 * largest ? 0 : matrix[column][row] + 0.0);
    }
    return words;
}

}  // namespace narrowscope
