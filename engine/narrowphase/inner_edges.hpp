/// The cure for ghost bumps.
///
/// A triangle tested alone has edges that a body can catch on, though in the mesh its neighbours bury them. A normal is
/// genuine only if the whole surface around the contact lies behind it. Neighbours are found by position, not by shared
/// indices, so unwelded meshes and T-junctions are smooth too.
#pragma once

#include "engine/algorithms/clipping.hpp"
#include "engine/narrowphase/midphase.hpp"

namespace narrowscope {

struct InnerEdgeVerdict {
    InnerEdgeAction action = InnerEdgeAction::none;
    std::int32_t neighbour = -1;
    Vec3 normal{0};  ///< The triangle's own, turned to run from B towards A.
    Patch patch;     ///< Along that normal, for `face_normal`.
};

/// A search ends within its tolerance of the best normal. If a surface triangle's own normal is as good, this gives
/// that instead, so that a flat floor pushes exactly one way.
[[nodiscard]] Separation with_exact_face_normal(const PartView& a, const PartView& b, const ConvexPair& pair,
                                                Separation found, Real tolerance);

/// Judges the separation that a test found, if exactly one of the parts is a surface's triangle. In A's frame.
[[nodiscard]] InnerEdgeVerdict judge_inner_edge(const PartView& a, const PartView& b, const ConvexPair& pair,
                                                const Separation& found, Real threshold, ConvexTrace* trace = nullptr);

}  // namespace narrowscope
