#include "engine/soft/tethers.hpp"

#include <numeric>

namespace narrowscope {
namespace {

constexpr std::size_t most_tethers_per_node = 4;
/// A correction becomes velocity, so a pin that the user has moved must reel its cloth in, not fling it.
constexpr Real fastest_reeling = 1;  // m/s

/// The structural links at each node.
class ThreadGraph {
public:
    struct Edge {
        std::uint32_t to = 0;
        Real length = 0;
    };

    explicit ThreadGraph(const SoftBody& body) : first_(body.nodes.size() + 1, 0) {
        const auto for_each_end = [&](auto&& visit) {
            for (const SoftLink& link : body.links) {
                if (link.kind != LinkKind::structural) continue;
                visit(link.nodes[0], Edge{link.nodes[1], link.rest_length});
                visit(link.nodes[1], Edge{link.nodes[0], link.rest_length});
            }
        };
        // A counting sort: each node's entry starts at the end of its range, and moves down as that fills.
        for_each_end([&](std::uint32_t from, const Edge&) { ++first_[from]; });
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        edges_.resize(first_.back());
        for_each_end([&](std::uint32_t from, const Edge& edge) { edges_[--first_[from]] = edge; });
    }

    [[nodiscard]] std::span<const Edge> edges_at(std::uint32_t node) const {
        return std::span(edges_).subspan(first_[node], first_[node + 1] - first_[node]);
    }

private:
    std::vector<std::size_t> first_;
    std::vector<Edge> edges_;
};

/// The groups of pins that have reached one node.
struct ReachedBy {
    std::array<std::uint32_t, most_tethers_per_node> groups{};
    std::size_t count = 0;

    /// False if the node has that group already, or enough others.
    bool admit(std::uint32_t group) {
        if (count == groups.size() || std::count(groups.begin(), groups.begin() + count, group) > 0) return false;
        groups[count++] = group;
        return true;
    }
};

/// Returns a chain of no length for each pin, and names each pin's group after its first member.
std::vector<Tether> group_pins(const SoftBody& body, const ThreadGraph& graph, std::vector<ReachedBy>& reached) {
    std::vector<Tether> pins;
    for (std::uint32_t first = 0; first < body.nodes.size(); ++first) {
        const auto join = [&](std::uint32_t node) {
            if (!body.nodes[node].pinned() || reached[node].count > 0) return;
            reached[node].admit(first);
            pins.push_back({node, node, 0});
        };
        std::size_t next = pins.size();
        for (join(first); next < pins.size(); ++next)
            for (const ThreadGraph::Edge& edge : graph.edges_at(pins[next].node))
                join(edge.to);
    }
    return pins;
}

/// Pins that are farther apart than the links reach must stretch them, and should do so evenly.
Real forced_stretch(const SoftBody& body, std::span<const Tether> chains) {
    Real stretch = 1;
    for (const auto& [node, pin, length] : chains)
        if (body.nodes[node].pinned() && length > 0)
            stretch = std::max(stretch, distance(body.nodes[node].position, body.nodes[pin].position) / length);
    return stretch;
}

}  // namespace

std::vector<Tether> make_tethers(const SoftBody& body) {
    if (std::ranges::none_of(body.nodes, &SoftNode::pinned)) return {};
    const ThreadGraph graph(body);
    std::vector<ReachedBy> reached(body.nodes.size());
    std::vector<Tether> chains = group_pins(body, graph, reached);
    // Breadth first: the chain of fewest links is not always the shortest, but any chain gives a true bound.
    for (std::size_t next = 0; next < chains.size(); ++next) {
        const Tether chain = chains[next];
        for (const ThreadGraph::Edge& edge : graph.edges_at(chain.node))
            if (reached[edge.to].admit(reached[chain.pin].groups[0]))
                chains.push_back({edge.to, chain.pin, chain.length + edge.length});
    }

    const Real stretch = forced_stretch(body, chains);
    std::erase_if(chains, [&](const Tether& chain) { return body.nodes[chain.node].pinned(); });
    for (Tether& chain : chains)
        chain.length *= stretch;
    return chains;
}

void pull_tethers(std::span<const Tether> tethers, std::span<Particle> particles, Real h) {
    for (const Tether& tether : tethers) {
        Particle& particle = particles[tether.node];
        const Vec3& pin = particles[tether.pin].position;
        const Vec3 span = particle.position - pin;
        if (length_squared(span) <= square(tether.length)) continue;
        const Real allowed = std::max(tether.length, distance(particle.start, pin) - fastest_reeling * h);
        particle.position = pin + std::min<Real>(1, allowed / length(span)) * span;
    }
}

}  // namespace narrowscope
