/// Finds the pairs of bodies whose boxes overlap, after Bullet's Dbvt broadphase.
///
/// Each body has a leaf in one of two trees. A leaf is a little larger than its body, so that small movements cost
/// nothing. Bodies start in the moving tree, go to the fixed one after a whole step without an update, and return when
/// they are updated. Only leaves that changed look for new pairs, so whatever rests costs no search.
#pragma once

#include "engine/broadphase/broadphase_trace.hpp"
#include "engine/broadphase/pair_cache.hpp"
#include "engine/broadphase/slot_pair.hpp"

#include <functional>

namespace narrowscope {

struct BroadphaseSettings {
    Real margin = 0.1;    ///< How much a leaf is padded, as a share of its box's mean half extent.
    Real look_ahead = 2;  ///< How many steps of travel a leaf is stretched by.

    bool operator==(const BroadphaseSettings&) const = default;
};

/// A body, as the broadphase knows it.
struct Proxy {
    BodyId body;
    std::uint32_t rank = 0;    ///< How many bodies were added before it.
    NodeIndex leaf = no_node;  ///< None until its first update.
    Aabb box;                  ///< The leaf's; empty without one.
    bool in_fixed_tree = false;
    std::uint8_t resizes = 0;  ///< Since its leaf was last given a place.
    /// The last steps, from 0, in which it was updated, got a new leaf and outgrew one; -1 for never.
    std::int64_t updated_in = -1;
    std::int64_t inserted_in = -1;
    std::int64_t reinserted_in = -1;
};

struct PairChanges {
    std::vector<Pair> begun;
    std::vector<Pair> ended;
};

class Broadphase {
public:
    /// The response for two bodies; `none` keeps them out of the cache.
    using Admission = std::function<Response(BodyId, BodyId)>;

    /// A tree with fewer leaves is quick to search in any shape, and easier to follow if it changes a leaf at a time.
    /// From here on, it is cheaper to resize leaves where they are and to rebuild the tree now and then.
    static constexpr std::size_t large_tree = 500;

    void add(BodyId body);
    /// Takes the body's leaf and pairs away, until its next update. Needed when its admission changes.
    void withdraw(BodyId body, PairChanges& changes);
    /// The same for every body.
    void withdraw_all(PairChanges& changes);
    /// Has the next search look for the body's pairs even if its leaf is unchanged. Needed when more are admitted.
    void search_again(BodyId body) { changed_[body.index] = 1; }

    /// Gives a body its new box, and how far it will move in one step. Returns whether its leaf had to change.
    bool update(BodyId body, const Aabb& box, const Vec3& travel, const BroadphaseSettings& settings,
                BroadphaseTrace* trace = nullptr);
    /// After a step's updates: moves the bodies that had none to the fixed tree, and improves both trees a little.
    /// A large tree is rebuilt whenever changes have worn it.
    void settle(BroadphaseTrace* trace = nullptr);
    /// Afterwards the cache holds exactly the admitted pairs whose leaves overlap.
    void find_pairs(const Admission& admit, PairChanges& changes, BroadphaseTrace* trace = nullptr);

    [[nodiscard]] const PairCache& cache() const { return cache_; }
    [[nodiscard]] PairCache& cache() { return cache_; }
    [[nodiscard]] const DynamicTree& moving_tree() const { return moving_; }
    [[nodiscard]] const DynamicTree& fixed_tree() const { return fixed_; }
    /// A tree's items are body slots.
    [[nodiscard]] const Proxy& proxy(std::uint32_t slot) const { return proxies_[slot]; }
    /// Whether the body has had a new leaf box since the last search for pairs.
    [[nodiscard]] bool leaf_changed(BodyId body) const { return changed_[body.index] != 0; }
    /// The body's leaf box; empty while it has none.
    [[nodiscard]] Aabb fat_bounds(BodyId body) const { return proxies_[body.index].box; }
    /// The same in either order.
    [[nodiscard]] PairKey key_of(BodyId a, BodyId b) const;

    [[nodiscard]] std::size_t memory_bytes() const;

private:
    void remove_leaf(Proxy& proxy);
    void give_new_leaf(Proxy& proxy, const Aabb& box, LeafCause cause, BroadphaseTrace* trace);
    void rebuild_if_worn(DynamicTree& tree);
    void find_overlaps_of_changed_leaves(std::vector<SlotPair>& found, BroadphaseTrace* trace) const;

    std::vector<Proxy> proxies_;
    /// By slot: 1 if it got a new leaf box since the last search. Small, so it stays in the cache.
    std::vector<std::uint8_t> changed_;
    DynamicTree moving_;
    DynamicTree fixed_;
    PairCache cache_;
    std::uint32_t next_rank_ = 0;
    std::int64_t steps_settled_ = 0;
    std::size_t leaves_updated_ = 0;  ///< Since the trees last settled. All of them are in the moving tree.
};

}  // namespace narrowscope
