#include "engine/soft/fem/elastic_law.hpp"

#include <cassert>

namespace narrowscope {
namespace {

/// Two stretches that cancel leave the corotated law's rotation undecided.
constexpr Real least_stretch_sum = 1e-3;

Vec3 products_of_others(const Vec3& s) {
    return {s.y * s.z, s.z * s.x, s.x * s.y};
}

Vec3 sums_of_others(const Vec3& s) {
    return {s.y + s.z, s.z + s.x, s.x + s.y};
}

Mat3 without_negative_eigenvalues(const Mat3& m) {
    const bool positive = m[0][0] > 0 && m[0][0] * m[1][1] > square(m[0][1]) && determinant(m) > 0;
    if (positive) return m;
    const SymmetricEigen eigen = symmetric_eigen(m);
    return recomposed(eigen.axes, glm::max(eigen.values, Vec3{0}), eigen.axes);
}

}  // namespace

ContinuumLaw::ContinuumLaw(const Elasticity& elasticity)
    : corotated_(elasticity.law == ElasticLaw::corotated),
      mu_(elasticity.young_modulus / (2 * (1 + elasticity.poisson_ratio))),
      lambda_(2 * mu_ * elasticity.poisson_ratio / (1 - 2 * elasticity.poisson_ratio)) {
    assert(elasticity.young_modulus > 0 && elasticity.poisson_ratio > -1 && elasticity.poisson_ratio < 0.5);
    if (corotated_) return;
    lambda_ += 5 * mu_ / 6;
    mu_ *= Real{4} / 3;
}

LawResponse ContinuumLaw::response_to(const Mat3& deformation) const {
    if (corotated_) {
        const PrincipalStretches principal = principal_stretches(deformation);
        const Vec3 strains = principal.stretches - Real{1};
        return {mu_ * length_squared(strains) + lambda_ / 2 * square(strains.x + strains.y + strains.z),
                recomposed(principal.deformed_axes, principal_stress(principal.stretches), principal.rest_axes)};
    }
    const Mat3 cofactors = cofactor_matrix(deformation);
    const Real trace_c = sum_of_squares(deformation);
    const Real volume_ratio = dot(deformation[0], cofactors[0]);
    const Real stretching = trace_c - 3;
    const Real swelling = volume_ratio - 1;
    return {mu_ / 2 * (stretching - std::log1p(stretching / 4)) + (lambda_ / 2 * swelling - 0.75 * mu_) * swelling,
            shear_factor(trace_c) * deformation + pressure_factor(volume_ratio) * cofactors};
}

Vec3 ContinuumLaw::principal_stress(const Vec3& stretches) const {
    const Vec3& s = stretches;
    if (corotated_) return 2 * mu_ * (s - Real{1}) + lambda_ * (s.x + s.y + s.z - 3);
    return shear_factor(length_squared(s)) * s + pressure_factor(s.x * s.y * s.z) * products_of_others(s);
}

ModalStiffness ContinuumLaw::stiffness(const Vec3& stretches) const {
    const ModalStiffness exact = corotated_ ? corotated_modes(stretches) : neo_hookean_modes(stretches);
    return {without_negative_eigenvalues(exact.scaling), glm::max(exact.twist, Vec3{0}), glm::max(exact.flip, Vec3{0})};
}

ModalStiffness ContinuumLaw::neo_hookean_modes(const Vec3& stretches) const {
    const Vec3& s = stretches;
    const Real trace_c = length_squared(s);
    const Real shear = shear_factor(trace_c);
    const Real pressure = pressure_factor(s.x * s.y * s.z);
    const Vec3 volume_gradient = products_of_others(s);
    const Mat3 volume_hessian{0, s.z, s.y, s.z, 0, s.x, s.y, s.x, 0};
    return {.scaling = Mat3{shear} + 2 * mu_ / square(trace_c + 1) * outerProduct(s, s) +
                       lambda_ * outerProduct(volume_gradient, volume_gradient) + pressure * volume_hessian,
            .twist = shear + pressure * s,
            .flip = shear - pressure * s};
}

ModalStiffness ContinuumLaw::corotated_modes(const Vec3& stretches) const {
    return {.scaling = Mat3{2 * mu_} + lambda_ * outerProduct(Vec3{1}, Vec3{1}),
            .twist = sums_of_others(principal_stress(stretches)) /
                     glm::max(sums_of_others(stretches), Vec3{least_stretch_sum}),
            .flip = Vec3{2 * mu_}};
}

}  // namespace narrowscope
