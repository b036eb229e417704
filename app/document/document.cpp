#include "app/document/document.hpp"

namespace narrowscope {
namespace {

std::vector<Input>::const_iterator first_input_after(const Document& document, std::int64_t frame) {
    return std::partition_point(document.inputs.begin(), document.inputs.end(),
                                [&](const Input& input) { return input.frame <= frame; });
}

/// A drag while the run is paused moves one node or query many times in one frame, and only the last place counts.
bool supersedes(const Input& later, const Input& earlier) {
    if (later.frame != earlier.frame) return false;
    if (const auto* change = std::get_if<ChangeQuery>(&later.edit)) {
        const auto* before = std::get_if<ChangeQuery>(&earlier.edit);
        return before != nullptr && before->query.id == change->query.id;
    }
    const auto* next = std::get_if<HoldNode>(&later.edit);
    const auto* last = std::get_if<HoldNode>(&earlier.edit);
    return next != nullptr && last != nullptr && next->id == last->id && next->node == last->node;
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
    Input input{frame, edit};
    if (!document.inputs.empty() && supersedes(input, document.inputs.back())) document.inputs.pop_back();
    document.inputs.push_back(std::move(input));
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
