/// The contact solver for a large island: the same sweeps, on several threads and in vector lanes.
#pragma once

#include "engine/rigid/contact_solver.hpp"

namespace narrowscope {

/// Changes the velocities and pushes of the island's bodies, and stores each contact's impulses.
SolverReport solve_in_lanes(std::span<RigidBody> bodies, std::span<const ContactPair* const> island,
                            const StepSettings& settings);

}  // namespace narrowscope
