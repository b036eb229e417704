#include "engine/soft/cluster_frame.hpp"

namespace narrowscope {
namespace {

using QuaternionForm = glm::mat<4, 4, Real>;
using QuaternionVector = glm::vec<4, Real>;  ///< In the order w, x, y, z.

/// For a unit quaternion q, qᵀ N q is the sum of mass x . R r, which the best rotation makes greatest (Horn, 1987).
QuaternionForm alignment_form(const Mat3& s) {
    const Vec3 twist{s[1][2] - s[2][1], s[2][0] - s[0][2], s[0][1] - s[1][0]};
    const Real trace = s[0][0] + s[1][1] + s[2][2];
    const Mat3 rest = s + transpose(s) - Mat3{trace};
    return {QuaternionVector{trace, twist}, QuaternionVector{twist.x, rest[0]}, QuaternionVector{twist.y, rest[1]},
            QuaternionVector{twist.z, rest[2]}};
}

}  // namespace

Quat best_fit_rotation(const Mat3& covariance, const Quat& previous) {
    const Real size =
        std::sqrt(length_squared(covariance[0]) + length_squared(covariance[1]) + length_squared(covariance[2]));
    if (!(size > 0) || !std::isfinite(size)) return previous;

    // The shift makes every eigenvalue positive, so a high power projects onto the greatest one's eigenvectors.
    constexpr int most_squarings = 20;
    QuaternionForm power = alignment_form(covariance / size) + QuaternionForm{2};
    for (int round = 0; round < most_squarings; ++round) {
        power = power * power;
        const Real trace = power[0][0] + power[1][1] + power[2][2] + power[3][3];
        power *= 1 / trace;
        // A matrix of trace 1 keeps that trace when squared only if one eigenvalue is left.
        if (round > 0 && trace > 1 - 1e-8) break;
    }

    QuaternionVector best = power * QuaternionVector{previous.w, previous.x, previous.y, previous.z};
    // Half a turn from `previous`, its projection vanishes; some column's does not.
    constexpr Real shortest_projection = 1e-3;
    for (int column = 0; column < 4 && length(best) < shortest_projection; ++column)
        best = power[column];
    return normalize(Quat{best[0], best[1], best[2], best[3]});
}

Mat3 invert_cluster_inertia(const Mat3& inertia) {
    const Real trace = inertia[0][0] + inertia[1][1] + inertia[2][2];
    if (!(trace > 0)) return Mat3{0};

    constexpr Real well_conditioned = 1e-5;
    const Mat3 scaled = inertia / trace;
    if (determinant(scaled) > well_conditioned) return inverse(scaled) / trace;
    // Each principal moment m becomes m / (m + softening)², which is 1 / m unless m is next to nothing.
    constexpr Real softening = 1e-5;
    const Mat3 softened = inverse(scaled + Mat3{softening});
    return softened * scaled * softened / trace;
}

}  // namespace narrowscope
