/// Which way is up in a scene. Gravity says so, and no other setting can then disagree with it.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/draw/camera.hpp"

namespace narrowscope {

/// Z where gravity points mostly along -Z; nothing without gravity; otherwise Y.
[[nodiscard]] std::optional<UpAxis> up_axis_of(const Scene& scene);

/// The edits that point gravity down the other axis. With `turn_objects` every object turns about the origin with it,
/// so that the scene behaves as before; without, only the planes do.
[[nodiscard]] std::vector<Edit> edits_to_stand_on(UpAxis up, const LiveScene& live, bool turn_objects);

}  // namespace narrowscope
