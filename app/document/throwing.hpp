/// A ball thrown into a running scene.
#pragma once

#include "app/document/live_scene.hpp"

namespace narrowscope {

/// The whole number of steps, about a third of a second, that a throw takes.
[[nodiscard]] std::int64_t flight_steps(const WorldSettings& settings);

/// A ball whose centre reaches `target` after `flight_steps`, unless it meets something. It weighs as much as the
/// scene's median dynamic body, and is swept so that it does not tunnel. It has no id yet.
[[nodiscard]] Result<BodyDescription> thrown_ball(const Scene& scene, const Vec3& start, const Vec3& target,
                                                  Real radius);

}  // namespace narrowscope
