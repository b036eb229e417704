/// The rules that decide whether two bodies may become a pair. The broadphase asks `response()`, and an explanation
/// asks the same rules one by one.
#pragma once

#include "engine/broadphase/filter.hpp"
#include "engine/rigid/rigid_body.hpp"

namespace narrowscope {

/// What the two motion types mean for a pair.
enum class MotionRule : std::uint8_t {
    has_dynamic,          ///< Passes. A soft body counts as dynamic.
    dynamics_off,         ///< Passes: in collision-only mode every pair is tested.
    kinematic_pair,       ///< Passes: both are kinematic, and one asks for such pairs.
    kinematic_pairs_off,  ///< Fails: both are kinematic, and neither asks.
    static_shape,         ///< Fails: one is static, and the other is not dynamic.
};

struct PairAdmission {
    Motion motion_a = Motion::dynamic;
    Motion motion_b = Motion::dynamic;
    Filter a;
    Filter b;
    bool dynamics = true;
    bool excluded = false;  ///< By name, with `World::set_excluded`.

    [[nodiscard]] MotionRule motion_rule() const {
        if (motion_a == Motion::dynamic || motion_b == Motion::dynamic) return MotionRule::has_dynamic;
        if (!dynamics) return MotionRule::dynamics_off;
        if (pair_has(a, b, filter_flag::static_shape)) return MotionRule::static_shape;
        return pair_has(a, b, filter_flag::kinematic_pairs) ? MotionRule::kinematic_pair
                                                            : MotionRule::kinematic_pairs_off;
    }
    [[nodiscard]] bool motion_passes() const { return motion_rule() <= MotionRule::kinematic_pair; }

    /// Each side's response to the other's channel.
    [[nodiscard]] Response response_of_a() const { return a.response_to(b.channel); }
    [[nodiscard]] Response response_of_b() const { return b.response_to(a.channel); }

    /// Whether that side's group mask shares a bit with the other's group.
    [[nodiscard]] bool mask_of_a_passes() const { return a.accepts_group_of(b); }
    [[nodiscard]] bool mask_of_b_passes() const { return b.accepts_group_of(a); }

    /// By channels, groups and exclusion, whatever the motion types.
    [[nodiscard]] Response filter_response() const {
        if (excluded || !mask_of_a_passes() || !mask_of_b_passes()) return Response::none;
        return response_between(a, b);
    }
    [[nodiscard]] bool filter_passes() const { return filter_response() != Response::none; }

    [[nodiscard]] Response response() const { return motion_passes() ? filter_response() : Response::none; }
};

}  // namespace narrowscope
