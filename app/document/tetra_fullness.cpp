/// Apart from the rest of soft_source.hpp, so that the tetrahedral readers can be fuzzed without the engine.
#include "app/document/soft_source.hpp"

namespace narrowscope {

Real tetra_fullness(std::span<const Vec3> points, const std::array<std::uint32_t, 4>& corners) {
    Real longest = 0;
    for (std::size_t from = 0; from < 4; ++from)
        for (std::size_t to = 0; to < from; ++to)
            longest = std::max(longest, distance(points[corners[from]], points[corners[to]]));
    const Real cube = longest * longest * longest;
    const Real volume = signed_volume(points[corners[0]], points[corners[1]], points[corners[2]], points[corners[3]]);
    return cube > 0 ? volume / cube : 0;
}

}  // namespace narrowscope
