/// What can be chosen for one soft body.
#pragma once

#include "engine/core/math.hpp"

#include <cstdint>

namespace narrowscope {

enum class SoftModel : std::uint8_t { position_based, finite_element };

enum class SoftCollision : std::uint8_t { nodes, clusters };

/// For the position-based model. Each stiffness runs from 0 (absent) to 1 (as rigid as the solver can make it).
struct SoftMaterial {
    Real stretch = 1;  ///< Linear.
    Real shear = 0.02;
    Real bending = 0.02;     ///< Angular.
    Real volume = 1;         ///< Of each tetrahedron.
    Real pose_matching = 0;  ///< Pulls the nodes towards the rest shape, turned and moved to fit them.

    Real pressure = 0;        ///< Inside a closed surface at its rest volume, in Pa. It falls as the volume grows.
    Real volume_keeping = 0;  ///< More pressure per share of the rest volume that a closed surface has lost, in Pa.

    bool operator==(const SoftMaterial&) const = default;
};

enum class ElasticLaw : std::uint8_t { neo_hookean, corotated, mass_spring };

enum class Integrator : std::uint8_t { backward_euler, explicit_euler };

/// For the finite-element model.
struct Elasticity {
    ElasticLaw law = ElasticLaw::neo_hookean;
    Real young_modulus = 1e5;  ///< In Pa.
    Real poisson_ratio = 0.3;
    Real viscosity = 0.01;  ///< Damps deformation alone: the stiffness times this many seconds.
    Integrator integrator = Integrator::backward_euler;
    bool split_impulse = true;

    bool operator==(const Elasticity&) const = default;
};

struct SoftCollisionSettings {
    SoftCollision mode = SoftCollision::nodes;
    bool faces = true;  ///< Faces meet rigid bodies too, so that a small or sharp one cannot slip between nodes.
    bool self = false;
    bool cone_culling = false;  ///< Self collision skips patches too flat to touch themselves, and may miss some.
    bool continuous = true;     ///< Stops nodes that would cross a face within the step.

    bool operator==(const SoftCollisionSettings&) const = default;
};

}  // namespace narrowscope
