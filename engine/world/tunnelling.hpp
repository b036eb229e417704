/// Whether two bodies passed through each other within one step.
///
/// A step tests the poses at which it starts. This looks between those and the poses at which it ends: along the
/// steady move of two rigid bodies, or along the straight path of each node of a soft one.
#pragma once

#include "engine/world/world.hpp"

namespace narrowscope {

/// Where a body was when the step began.
struct BodyStart {
    BodyId id;
    Pose pose;
    std::vector<Vec3> nodes;

    BodyStart(const World& world, BodyId body);
};

struct Tunnelling {
    Real share = 0;   ///< Of the step, when they first overlapped.
    Real travel = 0;  ///< Of one against the other, over the step.
    Vec3 point{0};    ///< Where they met.
    BodyId mover;     ///< The one that moved farther.
    Vec3 from{0};     ///< Its centre of mass, or the node that crossed, before and after the step.
    Vec3 to{0};
    bool ends_inside = false;  ///< They still overlap, but the shortest way out is now the far side.
};

/// `after` has just finished the step. Bodies that are not admitted, that a trigger saw, or that a one-way rule lets
/// by, pass through each other by design, which is not tunnelling.
[[nodiscard]] std::optional<Tunnelling> find_tunnelling(const World& after, const BodyStart& a, const BodyStart& b);

/// Whether continuous detection stopped one of the two at the other, in the step that `after` has just finished.
[[nodiscard]] bool was_stopped(const World& after, BodyId a, BodyId b);

/// How many entries of the soft bodies' contact lists between the two were given an impulse. The lists look ahead, so
/// this can happen to bodies that did not touch when the step began.
[[nodiscard]] std::size_t count_soft_pushes(const World& after, BodyId a, BodyId b);

}  // namespace narrowscope
