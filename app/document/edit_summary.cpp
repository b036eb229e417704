#include "app/document/edit_summary.hpp"

#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

const char* verb_for_common_change(const ObjectDescription& before, const ObjectDescription& after) {
    if (before.name != after.name) return "Rename";
    if (before.mass != after.mass) return "Change the mass of";
    if (before.friction != after.friction) return "Change the friction of";
    if (before.filter != after.filter) return "Change the filter of";
    if (before.velocity != after.velocity) return "Change the velocity of";
    return "Change";
}

const char* verb_for_change(const BodyDescription& before, const BodyDescription& after) {
    if (before.shape != after.shape) return "Reshape";
    if (before.motion != after.motion) return "Change the motion of";
    if (before.restitution != after.restitution) return "Change the bounce of";
    return verb_for_common_change(before, after);
}

const char* verb_for_change(const SoftBodyDescription& before, const SoftBodyDescription& after) {
    if (before.source != after.source) return "Reshape";
    if (before.material != after.material || before.elasticity != after.elasticity) return "Change the material of";
    return verb_for_common_change(before, after);
}

const char* verb_for_change(const QueryDescription& before, const QueryDescription& after) {
    if (before.name != after.name) return "Rename";
    if (before.shape != after.shape) return "Reshape";
    if (before.direction != after.direction || before.max_distance != after.max_distance) return "Aim";
    return before.placement != after.placement ? "Move" : "Change";
}

/// In mid-run a body has left its described pose, so both parts may differ although the user changed one.
const char* verb_for_move(const Scene& scene, const MoveObject& move) {
    const ObjectDescription* body = scene.find(move.id);
    const Placement& before = body != nullptr ? body->placement : scene.find_query(move.id)->placement;
    return before.position == move.placement.position && before.rotation != move.placement.rotation ? "Turn" : "Move";
}

}  // namespace

ObjectId subject_of(const Edit& edit) {
    return std::visit(
        [](const auto& kind) -> ObjectId {
            if constexpr (requires { kind.id; })
                return kind.id;
            else if constexpr (requires { kind.body.id; })
                return kind.body.id;
            else if constexpr (requires { kind.query.id; })
                return kind.query.id;
            else
                return {};
        },
        edit);
}

EditSummary summarise_edit(const Scene& scene, const Edit& edit) {
    const auto about = [&](const char* verb, ObjectId id) {
        return EditSummary{verb, id, std::string(scene.name_of(id))};
    };
    const auto adding = [](const auto& object) { return EditSummary{"Add", object.id, object.name}; };
    const auto changing = [&](const auto* before, const auto& after) {
        return about(verb_for_change(*before, after), after.id);
    };
    return std::visit(
        Overloaded{
            [&](const AddBody& add) { return adding(add.body); },
            [&](const AddSoftBody& add) { return adding(add.body); },
            [&](const AddQuery& add) { return adding(add.query); },
            [&](const ChangeBody& change) { return changing(scene.find_body(change.body.id), change.body); },
            [&](const ChangeSoftBody& change) { return changing(scene.find_soft_body(change.body.id), change.body); },
            [&](const ChangeQuery& change) { return changing(scene.find_query(change.query.id), change.query); },
            [&](const MoveObject& move) { return about(verb_for_move(scene, move), move.id); },
            [&](const SetVelocity& set) { return about("Change the velocity of", set.id); },
            [&](const RemoveObject& remove) { return about("Delete", remove.id); },
            [&](const HoldNode& hold) { return about("Pull", hold.id); },
            [&](const PullBody& pull) { return about("Pull", pull.id); },
            [&](const ReleaseBody& release) { return about("Let go of", release.id); },
            [&](const ReleaseNode& release) { return about("Let go of", release.id); },
            [&](const PinNode& pin) { return about(pin.pinned ? "Pin a node of" : "Free a node of", pin.id); },
            [&](const AnchorNode& tie) { return about(tie.anchor.body.valid() ? "Anchor" : "Untie", tie.id); },
            [&](const SetJoint& set) { return EditSummary{"Move " + scene.robot->links[set.joint].joint.name}; },
            [](const ExcludePair& pair) { return EditSummary{pair.excluded ? "Exclude a pair" : "Allow a pair"}; },
            [](const ChangeSettings&) { return EditSummary{"Change the scene's settings"}; },
            [](const NameChannels&) { return EditSummary{"Change the channels"}; }},
        edit);
}

}  // namespace narrowscope
