/// Eigenvalues and singular values of 3 x 3 matrices.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope {

/// `matrix = axes * diag(values) * transpose(axes)`, where `axes` is a rotation.
struct SymmetricEigen {
    Mat3 axes{1};
    Vec3 values{0};  ///< Largest first.
};

/// By Jacobi's rotations.
[[nodiscard]] SymmetricEigen symmetric_eigen(const Mat3& matrix);

/// `F = deformed_axes * diag(stretches) * transpose(rest_axes)`. Both sets of axes are rotations, never reflections,
/// so the last stretch of an inverted element is negative, and undoing it is the shortest way back.
struct PrincipalStretches {
    Mat3 deformed_axes{1};
    Vec3 stretches{1};  ///< Largest first.
    Mat3 rest_axes{1};
};

[[nodiscard]] PrincipalStretches principal_stretches(const Mat3& deformation);

/// `left * diag(values) * transpose(right)`.
[[nodiscard]] inline Mat3 recomposed(const Mat3& left, const Vec3& values, const Mat3& right) {
    return Mat3{values.x * left[0], values.y * left[1], values.z * left[2]} * transpose(right);
}

[[nodiscard]] inline Real sum_of_squares(const Mat3& matrix) {
    return length_squared(matrix[0]) + length_squared(matrix[1]) + length_squared(matrix[2]);
}

[[nodiscard]] inline Real diagonal_sum(const Mat3& matrix) {
    return matrix[0][0] + matrix[1][1] + matrix[2][2];
}

}  // namespace narrowscope
