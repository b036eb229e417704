/// The phases of one step, and what each produced.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace narrowscope {

/// In the order in which they run.
enum class Phase : std::uint8_t {
    predict,      ///< Gravity and damping change the velocities.
    bounds,       ///< Each body gets a new box, and the trees follow.
    broadphase,   ///< Boxes that overlap become pairs.
    narrowphase,  ///< Each pair's handler finds its contacts.
    solve,        ///< Contact impulses change the velocities; soft bodies meet their constraints.
    integrate,    ///< Bodies move, and resting islands fall asleep.
};

inline constexpr std::array all_phases{Phase::predict,     Phase::bounds, Phase::broadphase,
                                       Phase::narrowphase, Phase::solve,  Phase::integrate};

[[nodiscard]] constexpr std::string_view name_of(Phase phase) {
    constexpr std::array<std::string_view, all_phases.size()> names{"predict",     "bounds", "broadphase",
                                                                    "narrowphase", "solve",  "integrate"};
    return names[static_cast<std::size_t>(phase)];
}

/// Each count is from the latest run of its phase.
struct PhaseCounts {
    std::size_t awake_bodies = 0;  ///< Predict.

    std::size_t boxes_updated = 0;  ///< Bounds.
    std::size_t leaves_reinserted = 0;

    std::size_t pairs = 0;  ///< Broadphase.
    std::size_t pairs_begun = 0;
    std::size_t pairs_ended = 0;

    std::size_t pairs_tested = 0;  ///< Narrowphase: those that the near callback did not skip.
    std::size_t pairs_touching = 0;
    std::size_t contacts = 0;

    std::size_t islands = 0;  ///< Solve: only the awake ones.
    std::size_t contacts_solved = 0;

    std::size_t bodies_moved = 0;  ///< Integrate.
    std::size_t bodies_asleep = 0;
};

}  // namespace narrowscope
