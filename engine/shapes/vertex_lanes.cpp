// Highway includes this file once for each instruction set.
#include "engine/shapes/vertex_lanes.hpp"

#include "engine/core/lane_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/shapes/vertex_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace narrowscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t farthest_vertex(std::span<const VertexLanes::Batch> batches, Real x, Real y, Real z) {
    constexpr hn::CappedTag<Real, VertexLanes::lanes> tag;
    constexpr std::size_t width = hn::MaxLanes(tag);
    constexpr std::array<Real, VertexLanes::lanes> first_indices{0, 1, 2, 3};
    auto index = hn::LoadU(tag, first_indices.data());
    auto best = hn::Zero(tag);
    // Not minus infinity, which the greatest of the lanes is never equal to where Highway emulates them.
    auto best_reach = hn::Set(tag, std::numeric_limits<Real>::lowest());
    for (const VertexLanes::Batch& batch : batches) {
        for (std::size_t lane = 0; lane < VertexLanes::lanes; lane += width) {
            const auto reach = hn::LoadU(tag, &batch.x[lane]) * hn::Set(tag, x) +
                               hn::LoadU(tag, &batch.y[lane]) * hn::Set(tag, y) +
                               hn::LoadU(tag, &batch.z[lane]) * hn::Set(tag, z);
            const auto farther = reach > best_reach;
            best = hn::IfThenElse(farther, index, best);
            best_reach = hn::IfThenElse(farther, reach, best_reach);
            index += hn::Set(tag, width);
        }
    }
    const auto winners = hn::IfThenElse(best_reach == hn::MaxOfLanes(tag, best_reach), best, index);
    return static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(tag, winners)));
}

}  // namespace
}  // namespace narrowscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace narrowscope {

std::vector<VertexLanes::Search> VertexLanes::searches() {
    return runnable_versions<Search>(HWY_STATIC_DISPATCH(farthest_vertex), HWY_CHOOSE_SSSE3(farthest_vertex),
                                     HWY_CHOOSE_AVX2(farthest_vertex));
}

VertexLanes::VertexLanes(std::span<const Vec3> vertices, Search search)
    : batches_((vertices.size() + lanes - 1) / lanes) {
    static const Search fastest = searches().back();
    search_ = search != nullptr ? search : fastest;
    for (std::size_t index = 0; index < lanes * batches_.size(); ++index) {
        const Vec3& vertex = vertices[std::min(index, vertices.size() - 1)];
        Batch& batch = batches_[index / lanes];
        batch.x[index % lanes] = vertex.x;
        batch.y[index % lanes] = vertex.y;
        batch.z[index % lanes] = vertex.z;
    }
}

}  // namespace narrowscope
#endif
