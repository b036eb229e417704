#include "engine/soft/fem/fem_memory.hpp"

#include "engine/soft/fem/tetra_state.hpp"

namespace narrowscope {

FemLayout::FemLayout(const SoftBody& body) {
    std::vector<BlockPattern::Edge> edges;
    for (const SoftLink& link : body.links)
        edges.push_back(link.nodes);
    for (const SoftTetra& tetra : body.tetras)
        for (const auto& [from, to] : tetra_edge_corners)
            edges.push_back({tetra.nodes[from], tetra.nodes[to]});
    pattern = BlockPattern(body.nodes.size(), std::move(edges));

    for (const SoftTetra& tetra : body.tetras) {
        std::array<std::uint32_t, 6>& blocks = tetra_blocks.emplace_back();
        for (std::size_t edge = 0; edge < blocks.size(); ++edge)
            blocks[edge] =
                pattern.find(tetra.nodes[tetra_edge_corners[edge][0]], tetra.nodes[tetra_edge_corners[edge][1]]);
    }
}

Vec3 FemMemory::impulse_of(const ConstraintKey& key, const Vec3& fallback) const {
    const auto found = std::ranges::lower_bound(impulses, key, {}, &RememberedImpulse::key);
    return found != impulses.end() && found->key == key ? found->impulse : fallback;
}

}  // namespace narrowscope
