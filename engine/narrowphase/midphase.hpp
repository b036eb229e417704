/// Takes two shapes apart into the pairs of convex parts that are worth testing.
#pragma once

#include "engine/narrowphase/pair_trace.hpp"
#include "engine/shapes/mesh.hpp"

#include <functional>

namespace narrowscope {

/// A shape or a piece of one, in world space. Valid only while it is being visited.
struct PartView {
    const Shape* shape = nullptr;
    Pose pose;
    Part part;
    const MeshData* surface = nullptr;  ///< The mesh or heightfield that a triangle belongs to.
};

using PartVisitor = std::function<void(const PartView& a, const PartView& b)>;

/// Visits each pair of convex parts (or planes) whose bounds are within `limit`, nearer branches first. The visitor may
/// shrink the limit, down to 0. Two convex shapes are always visited, however far apart.
void for_each_part_pair(const PartView& a, const PartView& b, const Real& limit, const PartVisitor& visit,
                        PairTrace* trace = nullptr);

/// Starts the record of a test. Null without a trace, and once its list is full.
[[nodiscard]] LeafTrace* start_leaf(PairTrace* trace, const PartView& a, const PartView& b, DispatchCell cell);

}  // namespace narrowscope
