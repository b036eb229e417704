/// What every pair algorithm answers with, and the settings that they share.
#pragma once

#include "engine/core/tolerances.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace narrowscope {

enum class Algorithm : std::uint8_t {
    none,  ///< No test applies; the dispatch table says why.
    sphere_sphere,
    sphere_capsule,
    capsule_capsule,
    sphere_box,
    sphere_triangle,
    convex_plane,
    sat,
    gjk_epa,
    gjk,          ///< Distance only: it has no depth for shapes that overlap.
    gjk_boolean,  ///< Only whether they overlap.
    mpr,
    bepu,
    convex_surface,
    plane_surface,
    surface_surface,
    compound,
    soft_rigid,
    soft_soft,
};
inline constexpr std::size_t algorithm_count = 19;

/// Why an algorithm stopped.
enum class Termination : std::uint8_t {
    closed_form,
    converged,         ///< The bounds met within the tolerance.
    no_progress,       ///< Rounding stopped the search before the bounds met.
    iteration_cap,     ///< The answer is only as good as its bounds.
    refined,           ///< EPA could not close its bounds, and a local search finished from its best plane.
    separating_axis,   ///< Proved apart, without measuring by how much.
    origin_enclosed,   ///< Proved overlapping, without measuring by how much.
    flat_difference,   ///< A - B has no volume, so the smallest move frees the shapes' cores.
    least_overlap,     ///< SAT tried every axis.
    portal_converged,  ///< MPR reached the surface along its ray, which need not be the shortest way out.
    within_margins,    ///< BEPU's tester answered from the cores and their margins.
    unsupported,
};

/// The names in JSON and on the command line, such as "gjk-epa" and "iteration-cap".
[[nodiscard]] std::string_view name_of(Algorithm algorithm);
[[nodiscard]] std::string_view name_of(Termination termination);
[[nodiscard]] std::optional<Algorithm> algorithm_named(std::string_view name);
/// Those that test two convex parts; the others only walk a tree down to such parts.
[[nodiscard]] std::vector<std::string_view> pair_algorithm_names();

/// How far apart two shapes are: `point_a = point_b + distance * normal`.
struct Separation {
    Real distance = infinity;  ///< Negative when they penetrate.
    Real lower = -infinity;    ///< The true signed distance is proved to be at least this,
    Real upper = infinity;     ///< and at most this.
    Vec3 normal{0, 1, 0};      ///< Unit, on B, pointing towards A.
    Vec3 point_a{0};
    Vec3 point_b{0};
    Algorithm algorithm = Algorithm::none;
    Termination termination = Termination::unsupported;
    int iterations = 0;
};

struct SearchSettings {
    Real tolerance = tolerance::exact;  ///< As a share of the smaller shape's size.
    int max_iterations = 256;           ///< For each algorithm that runs.
    /// Where to look first, in A's frame, if not from the cache or along the line of centres.
    std::optional<Vec3> start_direction;
    /// A search may stop once it has proved a wider gap than this.
    Real max_distance = infinity;
    /// BEPU's tester only: each shape's margin, in metres.
    Real margin = 0.04;
};

}  // namespace narrowscope
