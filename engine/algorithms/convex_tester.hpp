/// The general convex tester of BEPUphysics 1: three states, each with the cheapest algorithm that can answer there.
///
///  - Separated: boolean GJK from the cached axis, until it reports a hit.
///  - Shallow: only the margins overlap, so distance GJK on the cores gives the contact.
///  - Deep: the cores overlap too, and MPR finds a way out.
///
/// Each shape is a core plus a margin. A box, cylinder or cone shrinks to make its core, which rounds its edges; a hull
/// or triangle is its own core, and so grows by the margin; a sphere's or capsule's margin is its radius. The answer
/// and its bounds are for those rounded shapes, which is why this tester is never the default. Works in A's frame.
#pragma once

#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {

[[nodiscard]] Separation run_convex_tester(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                                           ConvexTrace* trace = nullptr);

/// The core that the tester uses for a shape, and the margin around it. A thin shape gets a thinner margin.
[[nodiscard]] std::pair<Shape, Real> core_and_margin(const Shape& shape, Real margin);

}  // namespace narrowscope
