#include "engine/soft/continuous_pass.hpp"

#include "engine/soft/feature_sweep.hpp"
#include "engine/soft/swept_surface.hpp"

#include <map>

namespace narrowscope {
namespace {

constexpr int impulse_rounds = 5;
/// Features may close to this share of their two margins. One that is stopped ends twice as far off, so that the next
/// push nearby does not undo it at once.
constexpr Real clearance_in_margins = 0.1;
/// Features of one body may close to this share of their distance at rest, if that is less.
constexpr Real clearance_of_rest = 0.1;

/// One body in the pass. Its nodes are numbered from `first` among those of all the bodies.
struct Sweeper {
    SoftBody* body = nullptr;
    SweptSurface surface;
    std::size_t first = 0;
};

struct Mover {
    SoftNode* node = nullptr;
    Real inverse_mass = 0;
    int moved_in = -1;     ///< The last round that changed its path.
    std::size_t zone = 0;  ///< A node of the same zone, which leads in the end to one that names itself.
};

/// A node and a face, or two edges; the first feature belongs to `a`.
struct FeaturePair {
    FeatureKind kind = FeatureKind::node_face;
    const Sweeper* a = nullptr;
    const Sweeper* b = nullptr;
    std::array<std::uint32_t, 4> nodes{};
    std::uint32_t face = 0;

    [[nodiscard]] const Sweeper& owner(std::size_t point) const {
        return point < (kind == FeatureKind::node_face ? 1U : 2U) ? *a : *b;
    }
    [[nodiscard]] std::size_t mover(std::size_t point) const { return owner(point).first + nodes[point]; }
};

class ContinuousPass {
public:
    ContinuousPass(std::span<SoftBody> bodies, std::span<const SoftBodyPair> pairs) : pairs_(pairs) {
        for (const SoftBodyPair& pair : pairs)
            for (const std::uint32_t slot : pair)
                if (!sweepers_.contains(slot)) enrol(*std::ranges::find(bodies, slot, &SoftBody::slot));
        for (const Mover& mover : movers_)
            drift_ += (mover.node->predicted - mover.node->position) / static_cast<Real>(movers_.size());
    }

    void run() {
        for (bool changed = true; changed; ++round_) {
            changed_ = false;
            for (auto& [slot, sweeper] : sweepers_)
                sweeper.surface.refit(drift_, clearance_in_margins * sweeper.body->margin);
            for (const auto& [a, b] : pairs_) {
                sweep_bodies(sweepers_.at(a), sweepers_.at(b));
                if (a != b && round_ > 0) sweep_bodies(sweepers_.at(b), sweepers_.at(a));
            }
            changed = changed_;
            if (changed && round_ >= impulse_rounds) move_zones_as_one();
        }
    }

private:
    void enrol(SoftBody& body) {
        sweepers_.emplace(body.slot, Sweeper{&body, SweptSurface(body), movers_.size()});
        for (SoftNode& node : body.nodes)
            movers_.push_back(
                {.node = &node, .inverse_mass = body.diverged ? 0 : node.inverse_mass, .zone = movers_.size()});
    }

    /// The first round sweeps every pair of pieces, and later ones those in which a piece of `a` has just moved.
    void sweep_bodies(const Sweeper& a, const Sweeper& b) {
        const DynamicTree& tree = a.surface.tree;
        if (round_ == 0) {
            tree.query_pairs(b.surface.tree, [&](std::uint32_t i, std::uint32_t j) { sweep_pieces(a, i, b, j); });
            return;
        }
        const auto just_moved = [&](std::uint32_t node) { return movers_[a.first + node].moved_in >= round_ - 1; };
        for (std::uint32_t i = 0; i < a.surface.pieces.size(); ++i) {
            if (std::ranges::none_of(a.surface.pieces[i].corners, just_moved)) continue;
            b.surface.tree.query(tree.node(static_cast<NodeIndex>(i)).box,
                                 [&](std::uint32_t j) { sweep_pieces(a, i, b, j); });
        }
    }

    void sweep_pieces(const Sweeper& a, std::uint32_t i, const Sweeper& b, std::uint32_t j) {
        sweep_nodes(a, i, b, j);
        sweep_nodes(b, j, a, i);
        for_each_near_edge_pair(a.surface, i, b.surface, j, [&](const std::array<std::uint32_t, 4>& ends) {
            sweep({FeatureKind::edge_edge, &a, &b, ends});
        });
    }

    void sweep_nodes(const Sweeper& a, std::uint32_t piece, const Sweeper& b, std::uint32_t face) {
        const FixedVector<std::uint32_t, 3>& corners = b.surface.pieces[face].corners;
        if (!corners.full()) return;
        for (const std::uint32_t node : a.surface.pieces[piece].own_nodes) {
            if (&a == &b && std::ranges::find(corners, node) != corners.end()) continue;
            if (overlaps(a.surface.node_boxes[node], b.surface.tree.node(static_cast<NodeIndex>(face)).box))
                sweep({FeatureKind::node_face, &a, &b, {node, corners[0], corners[1], corners[2]}, face});
        }
    }

    void sweep(const FeaturePair& pair) {
        FeaturePoints start;
        FeaturePoints end;
        for (std::size_t point = 0; point < 4; ++point) {
            start[point] = movers_[pair.mover(point)].node->position;
            end[point] = movers_[pair.mover(point)].node->predicted;
        }
        const SoftBody& body = *pair.a->body;
        Real clearance = clearance_in_margins * (body.margin + pair.b->body->margin);
        std::optional<FeatureGap> hit = sweep_features(pair.kind, start, end, clearance);
        if (hit && pair.a == pair.b) {
            FeaturePoints rest;
            for (std::size_t point = 0; point < 4; ++point)
                rest[point] = body.rest_positions[pair.nodes[point]];
            clearance = std::min(clearance, clearance_of_rest * length(nearest_features(pair.kind, rest).offset));
            hit = clearance > 0 ? sweep_features(pair.kind, start, end, clearance) : std::nullopt;
        }
        if (!hit) return;
        if (round_ < impulse_rounds) {
            push_apart(pair, *hit, 2 * clearance);
        } else {
            join_zones(pair);
        }
    }

    /// Moves the paths' ends to `wanted` apart, and cancels the approach. The move itself adds no velocity.
    void push_apart(const FeaturePair& pair, const FeatureGap& hit, Real wanted) {
        const Vec3 normal = unit_or(hit.offset, y_axis);
        Real gap = 0;
        Real approach = 0;
        Real response = 0;
        Real lightest = 0;
        for (std::size_t point = 0; point < 4; ++point) {
            Mover& mover = movers_[pair.mover(point)];
            gap += hit.weights[point] * dot(mover.node->predicted, normal);
            approach -= hit.weights[point] * dot(mover.node->velocity, normal);
            response += square(hit.weights[point]) * mover.inverse_mass;
            lightest = std::max(lightest, mover.inverse_mass);
            mover.moved_in = round_;
        }
        changed_ = true;
        // Next to a pin, the free nodes have too little leverage: that is left to a zone.
        if (response <= 0.01 * lightest) return;

        const Vec3 shift = std::max<Real>(0, wanted - gap) / response * normal;
        const Vec3 impulse = std::max<Real>(0, approach) / response * normal;
        for (std::size_t point = 0; point < 4; ++point) {
            const Mover& mover = movers_[pair.mover(point)];
            mover.node->predicted += hit.weights[point] * mover.inverse_mass * shift;
            mover.node->velocity += hit.weights[point] * mover.inverse_mass * impulse;
        }
        if (pair.kind == FeatureKind::node_face) record(pair, hit, wanted, impulse);
    }

    void record(const FeaturePair& pair, const FeatureGap& hit, Real margin, const Vec3& impulse) {
        SoftBody& body = *pair.a->body;
        const SoftBody& other = *pair.b->body;
        const auto [entry, is_new] =
            recorded_.try_emplace({pair.mover(0), pair.b->first, pair.face}, body.face_node_contacts.size());
        if (is_new) {
            FeaturePoints start;
            for (std::size_t point = 0; point < 4; ++point)
                start[point] = movers_[pair.mover(point)].node->position;
            const Vec3 weights = -Vec3{hit.weights[1], hit.weights[2], hit.weights[3]};
            body.face_node_contacts.push_back({.node = pair.nodes[0],
                                               .body = other.slot,
                                               .face = pair.face,
                                               .weights = weights,
                                               .point = Mat3{start[1], start[2], start[3]} * weights,
                                               .normal = unit_or(hit.offset, y_axis),
                                               .distance = length(hit.offset),
                                               .margin = margin,
                                               .continuous = true});
        }
        body.face_node_contacts[entry->second].impulse += impulse;
    }

    std::size_t zone_of(std::size_t mover) {
        while (movers_[mover].zone != mover)
            mover = movers_[mover].zone = movers_[movers_[mover].zone].zone;
        return mover;
    }

    void join_zones(const FeaturePair& pair) {
        const std::size_t zone = zone_of(pair.mover(0));
        for (std::size_t point = 1; point < 4; ++point) {
            const std::size_t other = zone_of(pair.mover(point));
            if (other == zone) continue;
            movers_[other].zone = zone;
            movers_[zone].moved_in = round_;
            changed_ = true;
        }
    }

    /// Of the zones that grew in this round. One that holds a pinned node stands still.
    void move_zones_as_one() {
        struct Zone {
            Real mass = 0;
            Vec3 moment{0};  ///< Mass times displacement.
            Vec3 momentum{0};
            bool held = false;
            bool grew = false;
        };
        std::vector<Zone> zones(movers_.size());
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            const SoftNode& node = *movers_[index].node;
            Zone& zone = zones[zone_of(index)];
            zone.mass += node.mass;
            zone.moment += node.mass * (node.predicted - node.position);
            zone.momentum += node.mass * node.velocity;
            zone.held |= movers_[index].inverse_mass == 0;
            zone.grew |= movers_[index].moved_in == round_;
        }
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            const Zone& zone = zones[zone_of(index)];
            if (!zone.grew) continue;
            SoftNode& node = *movers_[index].node;
            node.predicted = zone.held ? node.position : node.position + zone.moment / zone.mass;
            node.velocity = zone.held ? Vec3{0} : zone.momentum / zone.mass;
            movers_[index].moved_in = round_;
        }
    }

    std::span<const SoftBodyPair> pairs_;
    std::map<std::uint32_t, Sweeper> sweepers_;  ///< By slot.
    std::vector<Mover> movers_;
    std::map<std::array<std::size_t, 3>, std::size_t> recorded_;  ///< From node, body and face to their contact.
    Vec3 drift_{0};
    int round_ = 0;
    bool changed_ = false;
};

}  // namespace

void stop_crossings(std::span<SoftBody> bodies, std::span<const SoftBodyPair> pairs) {
    if (!pairs.empty()) ContinuousPass(bodies, pairs).run();
}

}  // namespace narrowscope
