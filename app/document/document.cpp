#include "app/document/document.hpp"

namespace narrowscope {
namespace {

std::vector<Input>::const_iterator first_input_after(const Document& document, std::int64_t frame) {
    return std::partition_point(document.inputs.begin(), document.inputs.end(),
                                [&](const Input& input) { return input.frame <= frame; });
}

/// The object of an edit that a drag repeats; invalid for any other edit.
ObjectId dragged_object(const Edit& edit) {
    if (const auto* move = std::get_if<MoveObject>(&edit)) return move->id;
    if (const auto* set = std::get_if<SetVelocity>(&edit)) return set->id;
    if (const auto* pull = std::get_if<PullBody>(&edit)) return pull->id;
    if (const auto* hold = std::get_if<HoldNode>(&edit)) return hold->id;
    if (const auto* change = std::get_if<ChangeBody>(&edit)) return change->body.id;
    if (const auto* change = std::get_if<ChangeSoftBody>(&edit)) return change->body.id;
    if (const auto* change = std::get_if<ChangeQuery>(&edit)) return change->query.id;
    return {};
}

/// Whether the first of two edits of one kind and one object leaves no trace once the second has been made.
bool overwrites(const Edit& later, const Edit& earlier) {
    if (const auto* hold = std::get_if<HoldNode>(&later)) return hold->node == std::get<HoldNode>(earlier).node;
    if (const auto* change = std::get_if<ChangeQuery>(&later))
        return change->query.name == std::get<ChangeQuery>(earlier).query.name;
    if (const auto* change = std::get_if<ChangeSoftBody>(&later)) {
        const SoftBodyDescription& before = std::get<ChangeSoftBody>(earlier).body;
        return change->body.name == before.name && change->body.source != before.source;
    }
    const auto* change = std::get_if<ChangeBody>(&later);
    if (change == nullptr) return true;
    // A change of motion or velocity reaches into the running body, and going back does not undo that.
    const BodyDescription& before = std::get<ChangeBody>(earlier).body;
    return change->body.name == before.name && change->body.motion == before.motion &&
           change->body.velocity == before.velocity && change->body.angular_velocity == before.angular_velocity &&
           (change->body.placement == before.placement || change->body.shape != before.shape);
}

/// Whether the order of two edits, the later a drag's, makes no difference.
bool commutes(const Edit& later, const Edit& earlier) {
    const ObjectId other = dragged_object(earlier);
    if (!other.valid()) return false;
    const auto sets_state = [](const Edit& edit) {
        return std::holds_alternative<MoveObject>(edit) || std::holds_alternative<SetVelocity>(edit);
    };
    if (other == dragged_object(later)) return sets_state(later) && sets_state(earlier);
    // There is one spring; and a soft body that starts again ties itself to others where they then are.
    const auto has_ties = [](const Edit& edit) {
        const auto* change = std::get_if<ChangeSoftBody>(&edit);
        return change != nullptr && !(change->body.anchors.empty() && change->body.joints.empty());
    };
    const bool both_pull = std::holds_alternative<PullBody>(later) && std::holds_alternative<PullBody>(earlier);
    return !both_pull && !has_ties(later) && !has_ties(earlier);
}

/// A drag while the run is paused edits the same objects many times in one frame, and only the last time counts.
/// Returns the input that the edit can take the place of, if there is one.
Input* superseded_by(Document& document, std::int64_t frame, const Edit& edit) {
    const ObjectId object = dragged_object(edit);
    if (!object.valid()) return nullptr;
    for (auto input = document.inputs.rbegin(); input != document.inputs.rend() && input->frame == frame; ++input) {
        if (input->edit.index() == edit.index() && dragged_object(input->edit) == object)
            return overwrites(edit, input->edit) ? &*input : nullptr;
        if (!commutes(edit, input->edit)) break;
    }
    return nullptr;
}

}  // namespace

std::span<const Input> inputs_at(const Document& document, std::int64_t frame) {
    return {first_input_after(document, frame - 1), first_input_after(document, frame)};
}

Scene scene_at(const Document& document, std::int64_t frame) {
    Scene scene = document.scene;
    std::for_each(document.inputs.begin(), first_input_after(document, frame),
                  [&](const Input& input) { apply_edit(scene, input.edit); });
    return scene;
}

void record_edit(Document& document, std::int64_t frame, const Edit& edit) {
    document.inputs.erase(first_input_after(document, frame), document.inputs.end());
    if (frame == 0) return apply_edit(document.scene, edit);
    if (Input* earlier = superseded_by(document, frame, edit))
        earlier->edit = edit;
    else
        document.inputs.push_back({frame, edit});
}

Document fold_inputs(const Document& document) {
    Document folded{.scene = scene_at(document, std::numeric_limits<std::int64_t>::max()), .last_id = document.last_id};
    folded.breakpoints = document.breakpoints;
    folded.bookmarks = document.bookmarks;
    for (SoftBodyDescription& body : folded.scene.soft_bodies)
        body.held.reset();
    for (const Input& input : document.inputs)
        if (const auto* add = std::get_if<AddBody>(&input.edit); add != nullptr && add->thrown)
            apply_edit(folded.scene, RemoveObject{add->body.id});
    return folded;
}

}  // namespace narrowscope
