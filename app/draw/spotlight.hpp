/// Making one thing in a drawing stand out, and the rest fade.
#pragma once

#include "app/draw/draw_list.hpp"

namespace narrowscope {

struct Spotlight {
    std::vector<std::string> legend;  ///< Lights what a legend entry stands for, if its text starts with one of these.
    std::vector<std::string> labels;  ///< Rings the point that has one of these labels.
    std::optional<Pose> solid;        ///< Outlines the solids at this pose.
    DrawList scene_marks;             ///< Lines and points to add, in a view of the whole scene.

    [[nodiscard]] bool empty() const {
        return legend.empty() && labels.empty() && !solid && scene_marks.lines.empty() && scene_marks.points.empty();
    }
};

/// Nothing if the list has nothing to light.
[[nodiscard]] std::optional<DrawList> spotlit(DrawList list, const Spotlight& spotlight, bool whole_scene);

}  // namespace narrowscope
