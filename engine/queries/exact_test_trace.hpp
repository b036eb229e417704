/// What one exact test did, as plain data.
#pragma once

#include "engine/algorithms/ray_cast.hpp"
#include "engine/queries/convex_cast.hpp"

namespace narrowscope {

/// The volume against one convex part or plane. A ray fills `ray`, and anything with a shape fills `cast`.
struct PartTest {
    PlacedPart part;
    Real reach = 0;  ///< What earlier hits had left of the query's distance.
    RayTrace ray;
    ConvexCastTrace cast;
    std::optional<ShapeHit> hit;
};

/// One direction in which a volume that starts overlapping was led out of a shape with several parts.
struct WayOut {
    Vec3 direction{0};
    Real distance = infinity;  ///< Infinite if it was given up for being no shorter than an earlier one.
};

struct ExactTestTrace {
    static constexpr std::size_t max_nodes = 5000;
    static constexpr std::size_t max_tests = 200;

    QueryVolume volume;  ///< As tested: an inflated ray is a swept sphere.
    /// Boxes of the target's tree, or around a soft body's faces. Each one's gap is how far the volume's own box
    /// travels before it gets there, and is infinite if it never does.
    std::vector<NodeVisit> nodes;
    std::vector<PartTest> tests;    ///< In the order tested. The nearest hit's is always among them.
    std::size_t nodes_visited = 0;  ///< More than the lists hold, if they were cut short.
    std::size_t parts_tested = 0;
    std::optional<std::array<Vec3, 4>> enclosing_tetrahedron;  ///< Of a soft solid that the volume starts in.
    std::optional<LeafTrace> depth;                            ///< Of an initial overlap with one convex shape.
    std::vector<WayOut> ways_out;
    std::vector<ShapeHit> hits;  ///< The answer.
};

}  // namespace narrowscope
