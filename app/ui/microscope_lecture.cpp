/// The microscope for an audience, and for pictures.
#include "app/ui/code_view.hpp"
#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

/// The answer runs no code of its own, so it keeps the last listing in sight, with nothing lit.
const Step& last_step_with_code(const MicroscopeState& state) {
    const std::vector<Step>& steps = state.walk->steps();
    std::size_t index = state.step;
    while (index > 0 && code_place(steps[index]).listing() == nullptr)
        --index;
    return steps[index];
}

void show_lecture_words(Ui& ui, MicroscopeState& state) {
    if (!state.still) {
        if (icon_button(ui, "microscope/maximise", icon::compress, "Back to the scene, with the inspector's tabs (M)"))
            ui.inspector_maximised = false;
        ImGui::SameLine();
        show_transport(ui, state);
    }
    show_sentence(ui, state, state.still ? ui.theme.fonts.title : ui.theme.fonts.body, 3);
    const Step& step = state.current();
    show_variables(ui, step.variables.empty() && step.stage == Stage::answer ? CodePlace{{}, step.figures}
                                                                             : code_place(step));
    const auto is_vector = [](const Figure& variable) { return std::holds_alternative<Vec3>(variable.value); };
    const LeafTrace* leaf = state.walk->leaf();
    if (leaf == nullptr || leaf->a.pose.rotation == Pose{}.rotation || std::ranges::none_of(step.variables, is_vector))
        return;
    const FontScope font(ui.theme.fonts.small);
    text("Vectors are in A's own frame.", ui.theme.muted);
}

}  // namespace

void show_lecture_layout(Ui& ui, MicroscopeState& state) {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 code = code_size(ui);
    const float gap = ui.theme.px(10);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float views_height = std::max(1.0F, room.y - code.y - gap);
    show_linked_views(ui, state, {room.x, views_height});

    const bool has_room_for_code = room.x > 1.8F * code.x;
    ImGui::SetCursorScreenPos(corner + ImVec2{0, views_height + gap});
    ImGui::BeginChild("words", {has_room_for_code ? room.x - code.x - gap : room.x, code.y}, false, fixed);
    show_lecture_words(ui, state);
    ImGui::EndChild();
    if (!has_room_for_code) return;
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("code", code, false, fixed);
    const Step& coded = last_step_with_code(state);
    show_listing(ui, code_place(coded), &coded == &state.current());
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
