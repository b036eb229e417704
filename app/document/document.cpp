#include "app/document/document.hpp"

namespace narrowscope {
namespace {

std::vector<Input>::const_iterator first_input_after(const Document& document, std::int64_t frame) {
    return std::partition_point(document.inputs.begin(), document.inputs.end(),
                                [&](const Input& input) { return input.frame <= frame; });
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
    if (frame == 0)
        apply_edit(document.scene, edit);
    else
        document.inputs.push_back({frame, edit});
}

Document fold_inputs(const Document& document) {
    return {.scene = scene_at(document, std::numeric_limits<std::int64_t>::max()), .last_id = document.last_id};
}

}  // namespace narrowscope
