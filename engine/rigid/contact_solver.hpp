/// Contact impulses for rigid bodies, by sequential impulses (projected Gauss-Seidel) with conjugate directions.
///
/// Each contact in turn gets the impulse that would satisfy it alone, clamped so that the total never pulls and
/// friction stays inside Coulomb's cone. Sweeps start from the last step's impulses. Overlap is removed by a second
/// set of velocities that is thrown away after the step ("split impulse"), so it adds no kinetic energy.
/// Large islands go to lane_solver.hpp.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/rigid/rigid_body.hpp"

namespace narrowscope {

struct SolverReport {
    std::size_t islands = 0;   ///< Awake ones with contacts.
    std::size_t contacts = 0;  ///< Solved; those of sleeping islands are not.
    int iterations = 0;        ///< The most sweeps that an island took.
    Real residual = 0;         ///< The largest change of speed in any island's last sweep, in m/s.
};

/// Changes the bodies' velocities and pushes, and stores each contact's impulses. Call `wake_islands` first.
/// The order of `pairs` affects the result, so it must be reproducible.
SolverReport solve_contacts(std::span<RigidBody> bodies, std::span<const ContactPair> pairs,
                            const StepSettings& settings);

}  // namespace narrowscope
