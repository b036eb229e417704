#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "app/document/soft_building.hpp"

#include <set>

namespace narrowscope {
namespace {

void check_node_number(RangeCheck& check, std::string_view key, std::uint32_t node, std::size_t node_count) {
    if (node >= node_count)
        check.fail(key, fmt::format("there is no node {}; they run from 0 to {}", node, node_count - 1));
}

void check_pins(RangeCheck& check, const Pins& pins, std::size_t node_count) {
    for (const std::uint32_t node : pins.nodes)
        check_node_number(check, "pins.nodes", node, node_count);
    check.count("pins.boxes", pins.boxes.size(), 0, limits::pin_boxes);
    for (const Aabb& box : pins.boxes) {
        check.vector("pins.boxes", box.min).vector("pins.boxes", box.max);
        if (any(greaterThan(box.min, box.max))) check.fail("pins.boxes", "a box's min exceeds its max");
    }
}

void check_soft_materials(RangeCheck& check, const SoftBodyDescription& body) {
    const SoftMaterial& material = body.material;
    check.between("stiffness.stretch", material.stretch, 0, 1).between("stiffness.shear", material.shear, 0, 1);
    check.between("stiffness.bending", material.bending, 0, 1).between("stiffness.volume", material.volume, 0, 1);
    check.between("stiffness.pose_matching", material.pose_matching, 0, 1);
    check.not_negative("pressure", material.pressure).not_negative("volume_keeping", material.volume_keeping);
    if (body.source.volume() == 0 && (material.pressure > 0 || material.volume_keeping > 0))
        check.fail(material.pressure > 0 ? "pressure" : "volume_keeping",
                   fmt::format("needs a closed surface, and this {} encloses nothing", body.source.kind()));

    check.between("young_modulus", body.elasticity.young_modulus, limits::smallest, limits::young_modulus);
    check.between("poisson_ratio", body.elasticity.poisson_ratio, 0, limits::poisson_ratio);
    check.not_negative("viscosity", body.elasticity.viscosity);
    if (body.model == SoftModel::finite_element && body.source.is_closed_shell() && body.material.pressure > 0)
        check.fail("model", "only a position-based shell holds pressure");
}

void check_anchors_and_joints(RangeCheck& check, const SoftBodyDescription& body) {
    std::set<std::uint32_t> anchored;
    for (std::size_t index = 0; index < body.anchors.size(); ++index) {
        const AnchorDescription& anchor = body.anchors[index];
        const std::string key = fmt::format("anchors[{}].", index);
        check_node_number(check, key + "node", anchor.node, body.node_count());
        if (!anchored.insert(anchor.node).second)
            check.fail(key + "node", fmt::format("node {} already has an anchor", anchor.node));
        check.vector(key + "point", anchor.point.value_or(Vec3{0})).between(key + "influence", anchor.influence, 0, 1);
    }
    check.count("joints", body.joints.size(), 0, limits::joints);
    for (std::size_t index = 0; index < body.joints.size(); ++index) {
        const JointDescription& joint = body.joints[index];
        const std::string key = fmt::format("joints[{}].", index);
        check.vector(key + "point", joint.point).vector(key + "axis", joint.axis);
        if (length(joint.axis) < limits::smallest) check.fail(key + "axis", "must not be zero");
    }
}

/// Counting a body's clusters builds them, so each count is kept.
class JointCheck {
public:
    explicit JointCheck(RangeCheck& check) : check_(check) {}

    void check(const Scene& scene, const SoftBodyDescription& body, const JointDescription& joint,
               const std::string& key) {
        const bool to_itself = !joint.body.valid() || joint.body == body.id;
        const SoftBodyDescription* other = to_itself ? &body : scene.find_soft_body(joint.body);
        check_cluster(key + ".cluster", body, joint.cluster);
        if (other != nullptr)
            check_cluster(key + ".other_cluster", *other, joint.other_cluster);
        else if (scene.find_body(joint.body) == nullptr)
            check_.fail(key + ".body", "the scene has no such body");
        else if (joint.other_cluster)
            check_.fail(key + ".other_cluster", "a rigid body has no clusters");
        if (to_itself && (count_of(body) < 2 || (joint.cluster && joint.cluster == joint.other_cluster)))
            check_.fail(key, "a joint within one body needs two different clusters");
    }

private:
    std::size_t count_of(const SoftBodyDescription& body) {
        std::size_t& count = counts_[body.id];
        if (count == 0) count = cluster_count(body);
        return count;
    }

    void check_cluster(const std::string& key, const SoftBodyDescription& body, std::optional<std::uint32_t> cluster) {
        if (cluster && *cluster >= count_of(body))
            check_.fail(key,
                        fmt::format("there is no cluster {}; they run from 0 to {}", *cluster, count_of(body) - 1));
    }

    RangeCheck& check_;
    std::map<ObjectId, std::size_t> counts_;
};

}  // namespace

Result<void> check_soft_body(const SoftBodyDescription& body) {
    if (Result<void> valid = check_object(body); !valid) return valid;
    RangeCheck check;
    check.not_negative("margin", body.margin.value_or(0)).not_negative("damping", body.damping);
    check_soft_materials(check, body);
    check.between("clusters", body.clusters.value_or(1), 0, limits::clusters);
    if (body.clusters == cluster_per_element && body.node_count() > limits::nodes_for_element_clusters)
        check.fail("clusters", fmt::format("one for each element is only for bodies of up to {} nodes",
                                           limits::nodes_for_element_clusters));
    check_pins(check, body.pins, body.node_count());
    check_anchors_and_joints(check, body);
    if (body.held) {
        check_node_number(check, "held.node", body.held->node, body.node_count());
        check.vector("held.position", body.held->position);
    }
    return check.result();
}

Result<void> check_node(const SoftBodyDescription& body, std::uint32_t node) {
    RangeCheck check;
    check_node_number(check, "node", node, body.node_count());
    return check.result();
}

Result<void> check_ties(const Scene& scene, const SoftBodyDescription& body) {
    RangeCheck check;
    for (std::size_t index = 0; index < body.anchors.size(); ++index)
        if (scene.find_body(body.anchors[index].body) == nullptr)
            check.fail(fmt::format("anchors[{}].body", index), "an anchor needs a rigid body");
    JointCheck joints(check);
    for (std::size_t index = 0; index < body.joints.size(); ++index)
        joints.check(scene, body, body.joints[index], fmt::format("joints[{}]", index));
    return check.result();
}

}  // namespace narrowscope
