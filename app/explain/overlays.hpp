/// The scene at the cursor and the overlays on it, as a draw list. It shows only what the frame knows so far.
#pragma once

#include "app/draw/overlay_switches.hpp"
#include "app/playback/session.hpp"

#include <span>

namespace narrowscope {

/// The switch that draws elements of that kind.
[[nodiscard]] bool Overlays::*overlay_showing(ElementKind kind);

/// The user's switches, with those added that show the cursor's phase and the selected element's kind.
[[nodiscard]] Overlays overlays_in_effect(const Overlays& chosen, const Session& session);

/// Appends the bodies, the overlays and their legend. A selected pair turns translucent, and the rest dims.
void draw_scene(DrawList& list, const Session& session, const Overlays& overlays, const Hover& hover = {});

/// The colour of a body when it is neither selected nor asleep.
[[nodiscard]] Colour body_colour(const Session& session, ObjectId id);

/// Where a pair's line meets `body`. A floor's centre is far from most of what rests on it, so there the line ends
/// just under the other body.
[[nodiscard]] Vec3 pair_line_end(const World& world, BodyId body, BodyId other);

/// What the camera should fit to see these objects, or the whole scene if there are none. Planes are left out.
[[nodiscard]] Aabb framing_bounds(const Session& session, std::span<const ObjectId> objects = {});

/// Around everything, unless the ground dwarfs what moves on it, as it often does in other engines' scenes.
[[nodiscard]] Aabb bounds_of_the_action(const Session& session);

}  // namespace narrowscope
