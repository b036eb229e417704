/// The buttons that lie over the viewport, and the settings behind them.
#pragma once

#include "app/draw/gizmo_drag.hpp"
#include "app/ui/node_tools.hpp"
#include "app/ui/view3d.hpp"

namespace narrowscope::ui {

struct ToolSettings {
    bool local_axes = false;  ///< Scaling always uses the object's own.
    bool snapping = false;
    SnapSteps steps{0.25, 15, 0.1};
    bool following = false;        ///< The camera follows the selection.
    bool up_turns_objects = true;  ///< See `edits_to_stand_on`.

    /// What has been typed for an exact transformation.
    Vec3 move_by{0};
    Vec3 degrees_by{0};
    Vec3 scale_by{1};
};

/// Down the right side, in as many columns as the view's height needs. Returns the area that it covers.
ImRect show_toolbar(Ui& ui, View3d& view, Tool& tool, ToolSettings& settings);

/// The world's axes in the bottom right corner; a click on one looks along it. Returns the area that it covers.
ImRect show_axis_widget(Ui& ui, View3d& view);
inline constexpr float axis_widget_size = 88;

/// Makes that axis up, for the view and for gravity.
void set_up_axis(Ui& ui, UpAxis up, bool turn_objects);

}  // namespace narrowscope::ui
