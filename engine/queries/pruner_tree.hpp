/// A pruner's four-wide box tree. It is built from the top down, a node at a time, and afterwards only refitted.
#pragma once

#include "engine/core/ids.hpp"
#include "engine/queries/box_lanes.hpp"

#include <span>
#include <vector>

namespace narrowscope {

struct PrunerEntry {
    BodyId body;
    Aabb box;
};

/// When many bodies move, their leaves share most of their ancestors.
enum class Refit : std::uint8_t { now, later };

class PrunerTree {
public:
    static constexpr std::size_t leaf_capacity = 4;
    static constexpr std::size_t most_children = 4;

    struct alignas(64) Node {
        BoxLanes below;  ///< Its children's boxes, or a leaf's entries'.
        std::int32_t parent = -1;
        std::int32_t first_child = -1;  ///< The others are the next nodes.
        std::int32_t child_count = 0;
        std::uint32_t first_entry = 0;
        std::uint32_t entry_count = 0;  ///< For a branch, as it was built.
        bool stale = false;             ///< Its box waits for `refit`.
        Aabb box;                       ///< Empty once every body below it has been removed.

        [[nodiscard]] bool is_leaf() const { return first_child < 0; }
    };

    PrunerTree() = default;
    /// One leaf that holds everything, until it is split.
    explicit PrunerTree(std::vector<PrunerEntry> entries);

    // Building.
    /// Splits the overfull leaves, level by level, until `work_done()` reaches `work`. Each split deals its entries
    /// equally among its children, by their places, so the height is logarithmic for any input.
    void build_until(std::size_t work);
    /// A split counts one unit of work for each of its entries.
    [[nodiscard]] std::size_t work_done() const { return work_done_; }
    [[nodiscard]] std::size_t total_work() const { return total_work_; }

    // Editing, once it is built. Each refits the boxes from that leaf upwards.
    void move(std::int32_t leaf, const PrunerEntry& entry, Refit when = Refit::now);
    void remove(std::int32_t leaf, BodyId body);
    /// Refits what `Refit::later` left, each node once.
    void refit();

    /// The root comes first, and each parent before its children. There are none without entries.
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] const Node& node(std::int32_t index) const { return nodes_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] std::span<const PrunerEntry> entries_of(const Node& leaf) const {
        return std::span(entries_).subspan(leaf.first_entry, leaf.entry_count);
    }
    [[nodiscard]] int depth_of(std::int32_t index) const;
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    Node& edit(std::int32_t index) { return nodes_[static_cast<std::size_t>(index)]; }
    void add_leaf(std::int32_t parent, std::uint32_t first_entry, std::uint32_t entry_count);
    void split(std::int32_t index);
    void add_children(std::int32_t parent, std::uint32_t first_entry, std::uint32_t entry_count,
                      std::uint32_t children);
    bool refit_node(std::int32_t index);
    void refit_upwards(std::int32_t index);
    [[nodiscard]] PrunerEntry& entry_of(std::int32_t leaf, BodyId body);
    template <typename Visit>
    void for_each_box_below(const Node& around, Visit visit) const;
    [[nodiscard]] Aabb fitted_box(const Node& around) const;
    void fill_lanes(Node& around) const;

    std::vector<Node> nodes_;
    std::vector<PrunerEntry> entries_;  ///< Those of one leaf are adjacent.
    std::int32_t next_to_split_ = 0;
    std::size_t work_done_ = 0;
    std::size_t total_work_ = 0;
    std::int32_t last_stale_ = -1;
};

}  // namespace narrowscope
