#include "engine/spatial/dynamic_tree.hpp"

#include <cassert>

namespace narrowscope {
namespace {

/// Only the stand-in bounds of an endless shape are wider than this, in metres.
constexpr Real widest_bounded_box = 1e10;

/// Against 1 for a resized leaf, which at least stays beside its old neighbours, in space and in memory.
constexpr std::size_t wear_of_insertion = 3;

/// Twice that distance, since only comparisons matter.
inline Real manhattan_distance_between_centres(const Aabb& a, const Aabb& b) {
    const Vec3 offset = (a.min + a.max) - (b.min + b.max);
    return std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z);
}

}  // namespace

DynamicTree::DynamicTree(std::span<const Aabb> boxes) : leaf_count_(boxes.size()) {
    std::vector<NodeIndex> leaves;
    for (std::uint32_t item = 0; item < boxes.size(); ++item)
        leaves.push_back(allocate({.box = boxes[item], .item = item}));
    if (!leaves.empty()) root_ = join_by_halves(leaves);
}

NodeIndex DynamicTree::insert(const Aabb& box, std::uint32_t item, TreeTrace* trace) {
    const NodeIndex leaf = allocate({.box = box, .item = item});
    attach(leaf, trace);
    ++leaf_count_;
    return leaf;
}

void DynamicTree::remove(NodeIndex leaf, TreeTrace* trace) {
    detach(leaf, trace);
    free_nodes_.push_back(leaf);
    --leaf_count_;
}

void DynamicTree::reinsert(NodeIndex leaf, const Aabb& box, TreeTrace* trace) {
    detach(leaf, trace);
    edit(leaf).box = box;
    attach(leaf, trace);
}

void DynamicTree::resize(NodeIndex leaf, const Aabb& box, TreeTrace* trace) {
    ++wear_;
    edit(leaf).box = box;
    refit_upwards(node(leaf).parent, trace);
}

bool DynamicTree::update(NodeIndex leaf, const Aabb& box, Real margin, const Vec3& travel, TreeTrace* trace,
                         Renewal renewal) {
    if (contains(node(leaf).box, box)) {
        record(trace, TreeAction::keep, leaf);
        return false;
    }
    Aabb fat = box.padded(margin);
    fat.min += glm::min(travel, Vec3{0});
    fat.max += glm::max(travel, Vec3{0});
    if (renewal == Renewal::reinsert) {
        reinsert(leaf, fat, trace);
    } else {
        resize(leaf, fat, trace);
    }
    return true;
}

void DynamicTree::optimise(int passes, TreeTrace* trace) {
    for (int pass = 0; pass < passes && !empty(); ++pass) {
        // The lowest bit changes fastest and chooses at the root, so successive passes land far apart.
        NodeIndex at = root_;
        for (unsigned level = 0; !node(at).is_leaf(); ++level)
            at = node(at).children[(optimise_path_ >> (level % 32U)) & 1U];
        detach(at, trace);
        attach(at, trace);
        ++optimise_path_;
    }
}

[[gnu::flatten]] void DynamicTree::refit(std::span<const Aabb> boxes) {
    // A tree that is still as it was built stores children before their parents, so one pass in memory order will do.
    NodeIndex index = 0;
    for (; free_nodes_.empty() && index < std::ssize(nodes_); ++index) {
        Node& at = edit(index);
        if (std::max(at.children[0], at.children[1]) > index) break;
        if (at.is_leaf()) {
            at.box = boxes[at.item];
        } else {
            at.box = box_around_children(index);
        }
    }
    if (index == std::ssize(nodes_)) return;

    std::vector<NodeIndex> parents_first;
    parents_first.reserve(leaf_count_);
    walk([&](NodeIndex at, int) {
        if (node(at).is_leaf()) {
            edit(at).box = boxes[node(at).item];
        } else {
            parents_first.push_back(at);
        }
        return true;
    });
    for (auto branch = parents_first.rbegin(); branch != parents_first.rend(); ++branch)
        edit(*branch).box = box_around_children(*branch);
}

/// Level by level, so that no read waits for the one before it, as each would on a walk.
int DynamicTree::height() const {
    thread_local std::vector<NodeIndex> memory;
    memory.resize(2 * leaf_count_ + 1);
    const std::span queue = memory;
    queue[0] = root_;
    int levels = 0;
    for (std::size_t next = 0, end = empty() ? 0 : 1; next < end; ++levels) {
        for (const std::size_t level_end = end; next < level_end; ++next) {
            const Node& at = node(queue[next]);
            queue[end] = at.children[0];
            queue[end + 1] = at.children[1];
            end += 2 * static_cast<std::size_t>(!at.is_leaf());
        }
    }
    return levels;
}

Real DynamicTree::cost() const {
    Real area = 0;
    walk([&](NodeIndex at, int) {
        const Aabb& box = node(at).box;
        if (!node(at).is_leaf() && largest_component(box.max - box.min) < widest_bounded_box)
            area += box.surface_area();
        return true;
    });
    return area;
}

void DynamicTree::query_together(std::span<const Aabb> boxes, std::vector<Overlap>& found, TreeTrace* trace) const {
    struct Test {
        std::uint32_t box;
        NodeIndex node;
    };
    constexpr std::size_t widest = 64;
    const std::size_t width = empty() ? 0 : std::min(boxes.size(), widest);
    thread_local std::vector<Test> memory;
    std::vector<Test>& pending = memory;
    std::array<Test, widest> batch{};
    std::size_t waiting = 0;
    std::size_t hits = 0;
    for (std::uint32_t next_box = 0;;) {
        if (pending.size() < waiting + 2 * width) pending.resize(2 * (waiting + width));
        if (found.size() < hits + width) found.resize(hits + 4 * width);
        while (waiting < width && next_box < boxes.size())
            pending[waiting++] = {next_box++, root_};
        if (waiting == 0) break;

        const std::span tests = std::span(batch).first(std::min(waiting, width));
        waiting -= tests.size();
        for (std::size_t index = 0; index < tests.size(); ++index) {
            tests[index] = pending[waiting + index];
            prefetch_line(&node(tests[index].node));
        }
        for (const Test test : tests) {
            // Both outcomes are written, and the counts say which one stays. A branch here could not be predicted.
            const Node& at = node(test.node);
            const auto hit = static_cast<std::size_t>(overlaps(at.box, boxes[test.box]));
            const auto leaf = static_cast<std::size_t>(at.is_leaf());
            pending[waiting] = {test.box, at.children[1]};
            pending[waiting + 1] = {test.box, at.children[0]};
            found[hits] = {test.box, at.item};
            waiting += 2 * (hit & ~leaf);
            hits += hit & leaf;
        }
        if (!trace) continue;
        for (const Test test : tests)
            record_test(*trace, test.node, overlaps(node(test.node).box, boxes[test.box]));
    }
    found.resize(hits);
}

NodeIndex DynamicTree::allocate(const Node& contents) {
    if (free_nodes_.empty()) {
        nodes_.push_back(contents);
        return static_cast<NodeIndex>(nodes_.size() - 1);
    }
    const NodeIndex index = free_nodes_.back();
    free_nodes_.pop_back();
    edit(index) = contents;
    return index;
}

/// Makes a branch, as yet without a parent, over two nodes.
NodeIndex DynamicTree::join(NodeIndex first, NodeIndex second) {
    const NodeIndex branch = allocate({.box = merged(node(first).box, node(second).box), .children = {first, second}});
    edit(first).parent = branch;
    edit(second).parent = branch;
    return branch;
}

/// Splits at the median along the widest axis, so this one recursion is only logarithmically deep.
NodeIndex DynamicTree::join_by_halves(std::span<NodeIndex> leaves) {
    if (leaves.size() == 1) return leaves.front();
    Aabb centres;
    for (const NodeIndex leaf : leaves)
        centres.include(node(leaf).box.centre());
    const int axis = largest_axis(centres.half_extents());
    std::sort(leaves.begin(), leaves.end(), [&](NodeIndex a, NodeIndex b) {
        return std::pair(node(a).box.centre()[axis], a) < std::pair(node(b).box.centre()[axis], b);
    });
    const NodeIndex first = join_by_halves(leaves.first(leaves.size() / 2));
    const NodeIndex second = join_by_halves(leaves.subspan(leaves.size() / 2));
    return join(first, second);
}

struct DynamicTree::SortedLeaf {
    glm::vec3 centre;
    NodeIndex index;
};

void DynamicTree::rebuild() {
    thread_local std::vector<Node> old_nodes;
    thread_local std::vector<SortedLeaf> leaves;
    for (const NodeIndex unused : free_nodes_)
        edit(unused).children[0] = unused;
    old_nodes = nodes_;
    leaves.clear();
    for (NodeIndex index = 0; index < std::ssize(nodes_); ++index)
        if (node(index).is_leaf()) leaves.push_back({node(index).box.centre(), index});
    nodes_.clear();
    free_nodes_.clear();
    wear_ = 0;
    root_ = leaves.empty() ? no_node : join_around_middle(leaves, old_nodes, 0);
}

/// Splits at the middle of the widest axis, which needs no sorting. Leaves that crowd at one end could make that
/// recursion as deep as their number, so far down it splits them into equal halves as they come.
NodeIndex DynamicTree::join_around_middle(std::span<SortedLeaf> leaves, std::span<const Node> old_nodes, int depth) {
    constexpr int deepest_by_place = 48;
    if (leaves.size() == 1)
        return allocate({.box = old_nodes[leaves[0].index].box, .item = old_nodes[leaves[0].index].item});
    glm::vec3 least = leaves[0].centre;
    glm::vec3 greatest = least;
    for (const SortedLeaf& leaf : leaves) {
        least = glm::min(least, leaf.centre);
        greatest = glm::max(greatest, leaf.centre);
    }
    const glm::vec3 spread = greatest - least;
    const int axis = largest_axis(spread);
    const float middle = least[axis] + spread[axis] / 2;
    std::size_t below = 0;
    for (SortedLeaf& leaf : leaves) {
        const bool is_below = leaf.centre[axis] < middle;
        std::swap(leaf, leaves[below]);
        below += is_below ? 1 : 0;
    }
    if (below == 0 || below == leaves.size() || depth > deepest_by_place) below = leaves.size() / 2;
    const NodeIndex first = join_around_middle(leaves.first(below), old_nodes, depth + 1);
    return join(first, join_around_middle(leaves.subspan(below), old_nodes, depth + 1));
}

void DynamicTree::replace_child(NodeIndex parent, NodeIndex child, NodeIndex replacement) {
    edit(replacement).parent = parent;
    if (parent == no_node) {
        root_ = replacement;
    } else {
        edit(parent).children[node(parent).children[0] == child ? 0 : 1] = replacement;
    }
}

void DynamicTree::attach(NodeIndex leaf, TreeTrace* trace) {
    wear_ += wear_of_insertion;
    if (empty()) {
        replace_child(no_node, no_node, leaf);
        return;
    }
    const Aabb box = node(leaf).box;
    NodeIndex sibling = root_;
    while (!node(sibling).is_leaf()) {
        const auto [first, second] = node(sibling).children;
        const bool first_is_nearer = manhattan_distance_between_centres(box, node(first).box) <
                                     manhattan_distance_between_centres(box, node(second).box);
        sibling = first_is_nearer ? first : second;
        record(trace, TreeAction::descend, sibling, first_is_nearer ? second : first);
    }

    NodeIndex ancestor = node(sibling).parent;
    const NodeIndex branch = join(sibling, leaf);
    replace_child(ancestor, sibling, branch);
    record(trace, TreeAction::join, branch, sibling);

    for (; ancestor != no_node && !contains(node(ancestor).box, box); ancestor = node(ancestor).parent) {
        edit(ancestor).box = box_around_children(ancestor);
        record(trace, TreeAction::refit, ancestor);
    }
    if (ancestor != no_node) record(trace, TreeAction::fits, ancestor);
}

void DynamicTree::detach(NodeIndex leaf, TreeTrace* trace) {
    assert(node(leaf).is_leaf());
    if (leaf == root_) {
        root_ = no_node;
        record(trace, TreeAction::detach, leaf);
        return;
    }
    const NodeIndex parent = node(leaf).parent;
    const NodeIndex sibling = node(parent).children[node(parent).children[0] == leaf ? 1 : 0];
    const NodeIndex ancestor = node(parent).parent;
    replace_child(ancestor, parent, sibling);
    free_nodes_.push_back(parent);
    record(trace, TreeAction::detach, leaf, sibling);
    refit_upwards(ancestor, trace);
}

[[gnu::flatten]] void DynamicTree::refit_upwards(NodeIndex ancestor, TreeTrace* trace) {
    for (; ancestor != no_node; ancestor = node(ancestor).parent) {
        const Aabb tight = box_around_children(ancestor);
        if (tight == node(ancestor).box) break;
        edit(ancestor).box = tight;
        record(trace, TreeAction::refit, ancestor);
    }
    if (ancestor != no_node) record(trace, TreeAction::fits, ancestor);
}

Aabb DynamicTree::box_around_children(NodeIndex branch) const {
    const auto [first, second] = node(branch).children;
    return merged(node(first).box, node(second).box);
}

bool DynamicTree::split_pair(const DynamicTree& other, NodePair pair, PendingPairs& pending, TreeTrace* trace) const {
    const Node& a = node(pair.first);
    const Node& b = other.node(pair.second);
    const bool same_node = &a == &b;
    if (same_node && a.is_leaf()) return false;

    TreeAction action = a.is_leaf() && b.is_leaf() ? TreeAction::report : TreeAction::enter;
    if (!overlaps(a.box, b.box)) action = TreeAction::prune;
    if (trace) trace->steps.push_back({action, pair.first, pair.second, a.box, b.box});
    if (action != TreeAction::enter) return action == TreeAction::report;

    if (same_node) {
        // Leaving out (second, first) is what makes each pair appear once.
        const auto [first, second] = a.children;
        for (const NodePair below : {NodePair{first, second}, {second, second}, {first, first}})
            pending.push_back(below);
    } else if (a.is_leaf()) {
        for (const NodeIndex child : b.children)
            pending.push_back({pair.first, child});
    } else if (b.is_leaf()) {
        for (const NodeIndex child : a.children)
            pending.push_back({child, pair.second});
    } else {
        for (const NodeIndex child_of_a : a.children)
            for (const NodeIndex child_of_b : b.children)
                pending.push_back({child_of_a, child_of_b});
    }
    return false;
}

void DynamicTree::record(TreeTrace* trace, TreeAction action, NodeIndex at, NodeIndex other) const {
    if (trace) trace->steps.push_back({action, at, other, node(at).box, other == no_node ? Aabb{} : node(other).box});
}

void DynamicTree::record_test(TreeTrace& trace, NodeIndex at, bool hit) const {
    const TreeAction on_hit = node(at).is_leaf() ? TreeAction::report : TreeAction::enter;
    record(&trace, hit ? on_hit : TreeAction::prune, at);
}

}  // namespace narrowscope
