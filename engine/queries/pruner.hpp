/// What spares a query most of the scene, after PhysX 3.4: a box tree, and a bucket for the bodies that it lacks.
///
/// Every edit takes effect at once: a move or a removal refits the tree, and a new body enters the bucket. Both leave
/// the tree worse than a fresh one, and the mode says how it is made good again.
#pragma once

#include "engine/queries/pruner_tree.hpp"

#include <optional>

namespace narrowscope {

enum class PrunerMode : std::uint8_t {
    incremental,  ///< A replacement is built from a snapshot over many steps, corrected, and swapped in.
    full,         ///< The whole tree is rebuilt at the first commit after any edit.
};

struct PrunerSettings {
    PrunerMode static_mode = PrunerMode::incremental;
    PrunerMode dynamic_mode = PrunerMode::incremental;
    int rebuild_steps = 100;  ///< How many steps a replacement tree takes.

    bool operator==(const PrunerSettings&) const = default;
};

class Pruner {
public:
    struct Rebuild {
        PrunerTree tree;  ///< With the bodies and boxes of the snapshot.
        int steps_done = 0;
    };

    /// Adds the body, or gives it a new box. `Refit::later` leaves the tree unfit for queries until `step`.
    void put(const PrunerEntry& entry, Refit when = Refit::now);
    /// Does nothing if the body is not here.
    void remove(BodyId body);
    /// Rebuilds after edits, in full mode. A pruner's first tree is built at once in either mode.
    void commit(PrunerMode mode);
    /// Commits, and does one step's share of the replacement tree.
    void step(PrunerMode mode, int rebuild_steps);

    [[nodiscard]] const PrunerTree& tree() const { return tree_; }
    [[nodiscard]] std::span<const PrunerEntry> bucket() const { return bucket_; }
    [[nodiscard]] const std::optional<Rebuild>& rebuild() const { return rebuild_; }
    [[nodiscard]] std::size_t trees_built() const { return trees_built_; }
    /// Whether anything was edited since the latest tree, or the replacement's snapshot, was made.
    [[nodiscard]] bool edited() const { return edited_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool holds(BodyId body) const;
    /// The tree's node that holds the body; -1 if it is in the bucket, or not here.
    [[nodiscard]] std::int32_t leaf_of(BodyId body) const;
    /// Of a body that is here.
    [[nodiscard]] const Aabb& box_of(BodyId body) const;
    /// The bodies whose boxes overlap `box`, in no useful order.
    [[nodiscard]] std::vector<BodyId> overlapping(const Aabb& box) const;
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    struct Place {
        BodyId body;  ///< Not `valid()` while the slot's body is not here.
        std::int32_t leaf = -1;
        std::uint32_t in_bucket = 0;  ///< Its index there, if it has no leaf.
    };

    [[nodiscard]] PrunerTree snapshot() const;
    void correct(PrunerTree& replacement) const;
    void swap_in(PrunerTree replacement);

    PrunerTree tree_;
    std::vector<PrunerEntry> bucket_;
    std::vector<Place> places_;  ///< By slot.
    std::optional<Rebuild> rebuild_;
    std::size_t size_ = 0;
    std::size_t trees_built_ = 0;
    bool edited_ = false;
};

/// Static bodies are kept apart, so that their tree is not spoilt by those that move.
struct Pruners {
    Pruner fixed;   ///< The static pruner.
    Pruner moving;  ///< The dynamic pruner: dynamic, kinematic and soft bodies, asleep or not.
};

}  // namespace narrowscope
