/// Where one entry of the history ends. It is read from the mouse and the keyboard, so no panel needs to say.
#pragma once

namespace narrowscope {
class Session;
}

namespace narrowscope::ui {

/// Whether the left button is dragging something. A press in a menu is not a drag.
[[nodiscard]] bool gesture_is_held();

/// Call it after each frame's panels. A gesture lasts while the button is down, or while one field has the keyboard.
void end_finished_gesture(Session& session);

}  // namespace narrowscope::ui
