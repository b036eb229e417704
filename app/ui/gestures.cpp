#include "app/ui/gestures.hpp"

#include "app/playback/session.hpp"
#include "app/ui/imgui_compat.hpp"

namespace narrowscope::ui {

bool gesture_is_held() {
    return ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void end_finished_gesture(Session& session) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool typing = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
    // A field hands in its text as it loses the keyboard, be it to the next field or to a press elsewhere.
    const ImGuiID before = context.ActiveIdPreviousFrame;
    const bool left_a_field =
        before != 0 && before != context.ActiveId && (typing || before == context.InputTextState.ID);
    if (left_a_field || !(typing || ImGui::IsMouseDown(ImGuiMouseButton_Left))) session.end_gesture();
}

}  // namespace narrowscope::ui
