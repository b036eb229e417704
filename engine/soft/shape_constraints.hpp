/// What keeps a position-based body in shape: pressure, pose matching, the tetrahedra's volumes, tethers and links.
/// None of them changes the momentum of a body without pins.
#pragma once

#include "engine/soft/link_sweep.hpp"
#include "engine/soft/soft_body.hpp"
#include "engine/soft/tethers.hpp"

#include <span>

namespace narrowscope {

/// The share of a constraint's error that one substep of `h` seconds removes. The stiffness is read as a compliance,
/// as XPBD does, so that a material is the same spring at any substep.
[[nodiscard]] Real share_removed(Real stiffness, Real h);

/// Above the outside's, in Pa, when the body's closed surface holds `volume`.
[[nodiscard]] Real pressure_at(const SoftBody& body, Real volume);

/// Set up for one step of a body, which must outlive it.
class ShapeConstraints {
public:
    ShapeConstraints(const SoftBody& body, Real h);

    /// One sweep over everything.
    void project(std::span<Particle> particles);

    /// The root-mean-square strain of the structural links that can move.
    [[nodiscard]] Real residual(std::span<const Particle> particles) const {
        return structural_links_.mean_strain(particles);
    }
    /// In the last sweep, in N.
    [[nodiscard]] Vec3 pressure_force(std::size_t node) const {
        return volume_gradients_.empty() ? Vec3{0} : pressure_ * volume_gradients_[node];
    }

private:
    struct Volume {
        std::array<std::uint32_t, 4> nodes{};
        Real rest_volume = 0;
        Real least_response = 0;  ///< Stands in for the gradients of a tetrahedron that is crushed to a line.
    };

    void add_links();
    void add_volumes();
    void apply_pressure(std::span<Particle> particles);
    void match_pose(std::span<Particle> particles);
    static void keep_volume(const Volume& tetra, Real share, std::span<Particle> particles);

    const SoftBody* body_;
    Real h_;
    LinkSweep yielding_links_;  ///< Bending and shear.
    LinkSweep structural_links_;
    std::vector<Tether> tethers_;  ///< Only if the links are meant not to stretch at all.
    std::vector<Volume> volumes_;
    std::vector<Vec3> volume_gradients_;  ///< By node; empty without pressure.
    Real pressure_ = 0;
    Quat fitted_rotation_{1, 0, 0, 0};
};

}  // namespace narrowscope
