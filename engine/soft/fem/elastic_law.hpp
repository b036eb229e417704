/// How much energy a material stores per rest volume, as a function of the deformation gradient F.
///
/// Stable Neo-Hookean (Smith, de Goes and Kim, 2018), with μ and λ remapped to match the Lamé constants at rest:
///     Ψ = μ/2 (tr C - 3) - μ/2 ln((tr C + 1) / 4) + λ/2 (J - 1)² - 3μ/4 (J - 1)
/// Corotated, in the signed principal stretches s:
///     Ψ = μ Σ(s - 1)² + λ/2 (Σs - 3)²
/// Both are finite for flat and inverted elements, and push them back out.
#pragma once

#include "engine/soft/fem/decomposition.hpp"
#include "engine/soft/soft_settings.hpp"

namespace narrowscope {

/// The second derivative of Ψ, seen along the principal axes, where it falls apart into independent modes. Negative
/// eigenvalues are raised to zero, so that Newton's method always heads downhill.
struct ModalStiffness {
    Mat3 scaling{0};  ///< Between changes of the three stretches.
    Vec3 twist{0};    ///< Against turning about each axis.
    Vec3 flip{0};     ///< Against shearing the plane across each axis.
};

struct LawResponse {
    Real energy_density = 0;  ///< Ψ, in J/m³; zero at rest.
    Mat3 stress{0};           ///< The first Piola-Kirchhoff stress P = ∂Ψ/∂F, in Pa.
};

class ContinuumLaw {
public:
    /// Any law but the corotated one is taken as Neo-Hookean.
    explicit ContinuumLaw(const Elasticity& elasticity);

    [[nodiscard]] LawResponse response_to(const Mat3& deformation) const;
    /// P along the principal axes.
    [[nodiscard]] Vec3 principal_stress(const Vec3& stretches) const;
    [[nodiscard]] ModalStiffness stiffness(const Vec3& stretches) const;

private:
    /// The Neo-Hookean stress is `shear * F + pressure * cof F`.
    [[nodiscard]] Real shear_factor(Real trace_c) const { return mu_ * (1 - 1 / (trace_c + 1)); }
    [[nodiscard]] Real pressure_factor(Real volume_ratio) const { return lambda_ * (volume_ratio - 1) - 0.75 * mu_; }
    [[nodiscard]] ModalStiffness neo_hookean_modes(const Vec3& stretches) const;
    [[nodiscard]] ModalStiffness corotated_modes(const Vec3& stretches) const;

    bool corotated_;
    Real mu_;
    Real lambda_;
};

/// cof F = ∂J/∂F, which is J F⁻ᵀ where F has an inverse.
[[nodiscard]] inline Mat3 cofactor_matrix(const Mat3& m) {
    return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
}

}  // namespace narrowscope
