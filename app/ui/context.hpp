/// What every panel receives.
#pragma once

#include "app/draw/spotlight.hpp"
#include "app/ui/theme.hpp"
#include "engine/core/aabb.hpp"

#include <map>
#include <optional>
#include <string>

namespace narrowscope {
class Renderer;
class Session;
struct Overlays;
struct Hover;
}  // namespace narrowscope

namespace narrowscope::ui {

struct Ui {
    Session& session;
    Overlays& overlays;
    Renderer& renderer;
    Theme theme;

    /// What the mouse was over in the last frame, in any panel: read `hover` to highlight, write `next_hover`.
    Hover& hover;
    Hover& next_hover;

    Vec3 up{y_axis};                    ///< The viewport's up axis, +Y or +Z. Things drop the other way.
    std::optional<Aabb> frame_request;  ///< Set it to make the viewport's camera fit that box.
    bool inspector_maximised = false;   ///< The right-hand region takes over the whole window.
    bool animating = false;             ///< Set it in each frame that needs another to follow without any input.
    bool patient = false;               ///< Panels wait for their background work, since this frame is for a picture.
    int iteration_steps = 0;            ///< From this frame's left and right arrow keys, for the pair inspector.
    std::optional<int> iteration_request;  ///< From the command line; the pair inspector takes it.

    bool flat = false;        ///< Every view faces the XY plane, and drags stay in it.
    bool presenting = false;  ///< For a projector: large, bold, and with no panels but a lesson's own.
    Spotlight spotlight;      ///< What the term under the mouse names, in this frame.

    std::optional<std::string> pasted_pair;  ///< Set it to have the window open that line of `narrowscope pair`.

    std::string error;                    ///< Set it to show a message that stays until dismissed.
    std::string notice;                   ///< Set it to show a passing message.
    std::map<std::string, ImRect> items;  ///< This frame's named widgets; see `name_item`.
    ImRect viewport_toolbar;              ///< Empty in a frame that has none.

    std::pair<ImGuiID, Real> typed_number;  ///< What has been typed so far, and into which number field.

    /// Every character that the fonts were asked for and did not start with.
    std::string extra_characters;
    /// Has the next frame's fonts hold every character of a user's text, if any installed font does.
    void cover(std::string_view words);
};

}  // namespace narrowscope::ui
