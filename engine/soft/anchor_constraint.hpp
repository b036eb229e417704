/// Holds a node to a point of a rigid body through the substeps of a step.
#pragma once

#include "engine/soft/coupled_body.hpp"
#include "engine/soft/elements.hpp"
#include "engine/soft/particle.hpp"

namespace narrowscope {

/// The share of the gap between a node and its anchor's point that a substep closes.
inline constexpr Real anchor_hardness = 0.7;

/// Moves the node, gives the body the opposite impulse and adds it to the anchor's.
void solve_anchor(Anchor& anchor, Particle& node, CoupledBody& body, Real h);

}  // namespace narrowscope
