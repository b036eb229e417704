#include "engine/algorithms/separation.hpp"

#include <array>

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, algorithm_count> algorithm_names{"none",           "sphere-sphere",
                                                                        "sphere-capsule", "capsule-capsule",
                                                                        "sphere-box",     "sphere-triangle",
                                                                        "convex-plane",   "sat",
                                                                        "gjk-epa",        "gjk",
                                                                        "gjk-boolean",    "mpr",
                                                                        "bepu",           "convex-surface",
                                                                        "plane-surface",  "surface-surface",
                                                                        "compound",       "soft-rigid",
                                                                        "soft-soft"};

constexpr std::array<std::string_view, 12> termination_names{
    "closed-form",     "converged",       "no-progress",   "iteration-cap",    "refined",        "separating-axis",
    "origin-enclosed", "flat-difference", "least-overlap", "portal-converged", "within-margins", "unsupported"};

}  // namespace

std::string_view name_of(Algorithm algorithm) {
    return algorithm_names[static_cast<std::size_t>(algorithm)];
}

std::string_view name_of(Termination termination) {
    return termination_names[static_cast<std::size_t>(termination)];
}

std::vector<std::string_view> pair_algorithm_names() {
    std::vector<std::string_view> names;
    for (auto index = static_cast<int>(Algorithm::none) + 1; index < static_cast<int>(Algorithm::convex_surface);
         ++index)
        names.push_back(name_of(static_cast<Algorithm>(index)));
    return names;
}

std::optional<Algorithm> algorithm_named(std::string_view name) {
    const auto* found = std::find(algorithm_names.begin(), algorithm_names.end(), name);
    if (found == algorithm_names.end()) return std::nullopt;
    return static_cast<Algorithm>(found - algorithm_names.begin());
}

}  // namespace narrowscope
