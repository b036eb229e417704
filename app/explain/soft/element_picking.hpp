/// Which element of a soft body is under the mouse.
#pragma once

#include "app/draw/pointer.hpp"
#include "app/explain/overlays.hpp"

namespace narrowscope {

struct PickedElement {
    ObjectId object;
    SoftElement element;  ///< In `Session::world`.
    ElementKey key;       ///< The same, for selecting it in this frame or a later one.
    /// The node of that body to drag, pin or anchor from here.
    std::uint32_t node = 0;
};

/// Picks among what the overlays in effect draw: marks first, then nodes and links, then what fills the space between.
/// Nodes can be picked even when they are not drawn. What a rigid body or a nearer surface hides cannot, except marks.
[[nodiscard]] std::optional<PickedElement> pick_element(const Session& session, const Overlays& chosen,
                                                        const Pointer& pointer);

/// Where a node held at `held` should go: under the pointer, as far from the camera as it was, and above any floor.
[[nodiscard]] Vec3 drag_target(const World& world, const Pointer& pointer, const Vec3& held, Real margin);
/// How far a held node gets in one step. The mouse can jump across the view, and that would fling the body away.
[[nodiscard]] Vec3 pulled_towards(const SoftBody& body, const Vec3& held, const Vec3& target, Real time_step);

}  // namespace narrowscope
