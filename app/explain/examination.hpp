/// Chooses the trace to show for a pair, and says where it came from.
#pragma once

#include "app/playback/inspection.hpp"
#include "engine/narrowphase/pair_trace.hpp"

#include <string>

namespace narrowscope {

/// Settings that the user forces on one test. They never reach the simulation.
struct Experiment {
    bool enabled = false;
    std::optional<Algorithm> algorithm;  ///< Ignored for parts that it does not apply to.
    SearchSettings search;               ///< Its start direction is in world axes.
    bool warm = false;
};

enum class Provenance : std::uint8_t {
    simulated,  ///< The very test that this frame's step runs.
    fresh,      ///< No search ran in this frame, so this is a one-off query.
    forced,     ///< A one-off query with the user's settings.
};

struct Examination {
    std::shared_ptr<const PairTrace> trace;
    std::size_t leaf = 0;  ///< The parts to follow; beyond the leaves if there are none.
    Provenance provenance = Provenance::simulated;
    std::string tag;     ///< The provenance and its cause, in a few words.
    std::string note;    ///< Why the trace is the simulation's, or is not.
    std::string reason;  ///< Why this algorithm.
    Algorithm algorithm = Algorithm::none;
    std::optional<Real> exact_distance;  ///< From a one-off query, where the run shown proved only yes or no.
};

/// Needs two rigid bodies. Follows `parts` if they exist, and otherwise the nearest or deepest.
[[nodiscard]] Examination examine(const PairInspection& inspection, const DispatchTable& table,
                                  const Experiment& experiment = {}, std::optional<PartPair> parts = {});

/// One convex piece of a shape, in world space; nothing if the shape has no such piece.
[[nodiscard]] std::optional<PlacedPart> find_part(const PlacedShape& whole, Part part);

}  // namespace narrowscope
