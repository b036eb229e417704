/// The five stages of a finite-element step, and where each runs among the world's phases.
#pragma once

#include <array>
#include <string_view>

namespace narrowscope {

struct FemStage {
    std::string_view name;
    std::string_view phase;  ///< The name of the world's phase that ends it.
    std::string_view meaning;
};

inline constexpr std::array<FemStage, 5> fem_stages{{
    {"initialise", "predict", "Remembers each node's velocity and forgets the last step's contacts."},
    {"predict", "bounds", "Guesses where each node will go, and refits the trees around its path."},
    {"detect", "narrowphase", "Lists the node-rigid, face-rigid and face-node contacts that may close in this step."},
    {"solve", "solve",
     "Finds the velocities that balance inertia, elasticity and contacts, then the split velocities."},
    {"integrate", "integrate", "Moves each node by its velocity and its split velocity."},
}};

}  // namespace narrowscope
