#include "engine/soft/fem/decomposition.hpp"

namespace narrowscope {
namespace {

constexpr int most_jacobi_sweeps = 12;
/// An off-diagonal entry below this share of the diagonal counts as zero.
constexpr Real negligible_coupling = 1e-11;

/// Turns axes `p` and `q` so that their coupling vanishes. `couplings[r]` joins the two axes other than `r`.
template <int p, int q>
bool jacobi_rotate(SymmetricEigen& eigen, Vec3& couplings) {
    constexpr int r = 3 - p - q;
    Vec3& values = eigen.values;
    const Real coupling = couplings[r];
    if (std::abs(coupling) <= negligible_coupling * (std::abs(values[p]) + std::abs(values[q]))) return false;

    const Real half_gap = (values[q] - values[p]) / 2;
    const Real tangent =
        coupling / (half_gap + std::copysign(std::sqrt(square(half_gap) + square(coupling)), half_gap));
    const Real cosine = 1 / std::sqrt(1 + square(tangent));
    const Real sine = tangent * cosine;
    const auto turn = [&](auto& first, auto& second) {
        const auto old_first = first;
        first = cosine * first - sine * second;
        second = sine * old_first + cosine * second;
    };
    values[p] -= tangent * coupling;
    values[q] += tangent * coupling;
    couplings[r] = 0;
    turn(couplings[q], couplings[p]);
    turn(eigen.axes[p], eigen.axes[q]);
    return true;
}

void order_eigenvalues(SymmetricEigen& eigen, int first, int second) {
    if (eigen.values[first] >= eigen.values[second]) return;
    std::swap(eigen.values[first], eigen.values[second]);
    std::swap(eigen.axes[first], eigen.axes[second]);
    eigen.axes[second] = -eigen.axes[second];  // A swap alone would be a reflection.
}

}  // namespace

SymmetricEigen symmetric_eigen(const Mat3& matrix) {
    SymmetricEigen eigen{.values = {matrix[0][0], matrix[1][1], matrix[2][2]}};
    Vec3 couplings{matrix[1][2], matrix[0][2], matrix[0][1]};
    bool turned = true;
    for (int sweep = 0; turned && sweep < most_jacobi_sweeps; ++sweep) {
        turned = jacobi_rotate<0, 1>(eigen, couplings);
        turned |= jacobi_rotate<0, 2>(eigen, couplings);
        turned |= jacobi_rotate<1, 2>(eigen, couplings);
    }
    order_eigenvalues(eigen, 0, 1);
    order_eigenvalues(eigen, 1, 2);
    order_eigenvalues(eigen, 0, 1);
    return eigen;
}

PrincipalStretches principal_stretches(const Mat3& deformation) {
    const Mat3 rest_axes = symmetric_eigen(transpose(deformation) * deformation).axes;
    const Mat3 images = deformation * rest_axes;
    // Built from the longest image down, so that an element squashed to a plane, line or point still has axes.
    const Vec3 first = unit_or(images[0], x_axis);
    const Vec3 third = unit_or(cross(first, images[1]), perpendicular(first));
    const Vec3 second = unit_or(cross(third, first), perpendicular(first));
    const Mat3 axes{first, second, cross(first, second)};
    return {axes, {dot(axes[0], images[0]), dot(axes[1], images[1]), dot(axes[2], images[2])}, rest_axes};
}

}  // namespace narrowscope
