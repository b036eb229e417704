#include "engine/spatial/dynamic_tree.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

#include <map>

namespace narrowscope {
namespace {

using Items = std::vector<std::uint32_t>;
using ItemPairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

Aabb cube_at(const Vec3& centre, Real half = 0.5) {
    return {centre - half, centre + half};
}

/// On a coarse grid, so that boxes often only touch or coincide; now and then a plane's.
Aabb random_leaf_box(testing::Random& random) {
    if (random.chance(0.03)) return {Vec3{-1e12}, {1e12, 0, 1e12}};
    const Vec3 corner = glm::round(random.vector(-4, 4));
    return {corner, corner + glm::round(random.vector(0, 3))};
}

template <typename List>
List in_order(List list) {
    std::sort(list.begin(), list.end());
    return list;
}

bool is_well_formed(const DynamicTree& tree) {
    bool good = tree.empty() || tree.node(tree.root()).parent == no_node;
    std::size_t leaves = 0;
    tree.walk([&](NodeIndex at, int) {
        const DynamicTree::Node& node = tree.node(at);
        if (node.is_leaf()) {
            ++leaves;
            return true;
        }
        const DynamicTree::Node& first = tree.node(node.children[0]);
        const DynamicTree::Node& second = tree.node(node.children[1]);
        good = good && first.parent == at && second.parent == at && node.box == merged(first.box, second.box);
        return true;
    });
    return good && leaves == tree.leaf_count();
}

/// A tree beside the plain list of what it should hold.
struct MirroredTree {
    DynamicTree tree;
    std::map<std::uint32_t, NodeIndex> leaves;
    std::map<std::uint32_t, Aabb> boxes;
    std::uint32_t next_item = 0;

    void change(testing::Random& random, int most_leaves) {
        const int count = static_cast<int>(leaves.size());
        if (random.below(most_leaves) >= count) {
            boxes[next_item] = random_leaf_box(random);
            leaves[next_item] = tree.insert(boxes[next_item], next_item);
            ++next_item;
            return;
        }
        const auto [item, leaf] = *std::next(leaves.begin(), random.below(count));
        if (random.chance(0.6)) {
            tree.remove(leaf);
            leaves.erase(item);
            boxes.erase(item);
        } else {
            const Aabb box = random_leaf_box(random);
            const auto renewal = item % 2 == 0 ? DynamicTree::Renewal::reinsert : DynamicTree::Renewal::resize;
            if (tree.update(leaf, box, 0.25, Vec3{0}, nullptr, renewal)) boxes[item] = box.padded(0.25);
        }
        tree.optimise(random.below(3));
    }

    template <typename Accept>
    [[nodiscard]] Items items_where(Accept accept) const {
        Items items;
        for (const auto& [item, box] : boxes)
            if (accept(box)) items.push_back(item);
        return items;
    }
};

void check_volume_and_ray(const MirroredTree& mirror, testing::Random& random) {
    const Aabb volume = random_leaf_box(random);
    Items found;
    mirror.tree.query(volume, [&](std::uint32_t item) { found.push_back(item); });
    REQUIRE(in_order(found) == mirror.items_where([&](const Aabb& box) { return overlaps(box, volume); }));

    const Ray ray{random.vector(-6, 6), random.chance(0.3) ? x_axis : random.direction()};
    found.clear();
    mirror.tree.cast_ray(ray, 8, [&](std::uint32_t item) {
        found.push_back(item);
        return infinity;
    });
    REQUIRE(in_order(found) == mirror.items_where([&](const Aabb& box) { return ray_entry(box, ray, 8).has_value(); }));
}

void check_tree_pairs(const MirroredTree& a, const MirroredTree& b) {
    const bool same = &a == &b;
    ItemPairs found;
    a.tree.query_pairs(b.tree, [&](std::uint32_t first, std::uint32_t second) {
        if (same && first > second) std::swap(first, second);
        found.emplace_back(first, second);
    });
    ItemPairs expected;
    for (const auto& [first, first_box] : a.boxes)
        for (const auto& [second, second_box] : b.boxes)
            if ((!same || first < second) && overlaps(first_box, second_box)) expected.emplace_back(first, second);
    REQUIRE(in_order(found) == expected);
}

std::vector<TreeAction> actions_of(const TreeTrace& trace) {
    std::vector<TreeAction> actions;
    for (const TreeStep& step : trace.steps)
        actions.push_back(step.action);
    return actions;
}

}  // namespace

TEST_CASE("A dynamic tree answers as brute force does, through any changes") {
    const int most_leaves = GENERATE(1, 2, 3, 60);
    testing::Random random(static_cast<std::uint64_t>(most_leaves));
    std::array<MirroredTree, 2> mirrors;
    for (int round = 0; round < 1500; ++round) {
        mirrors[static_cast<std::size_t>(random.below(2))].change(random, most_leaves);
        REQUIRE(is_well_formed(mirrors[0].tree));
        check_volume_and_ray(mirrors[0], random);
        check_tree_pairs(mirrors[0], mirrors[0]);
        check_tree_pairs(mirrors[0], mirrors[1]);
    }
}

TEST_CASE("Boxes that go down together find what brute force does, and a lone one makes the tests of a query") {
    const int most_leaves = GENERATE(1, 3, 300);
    testing::Random random(static_cast<std::uint64_t>(most_leaves));
    MirroredTree mirror;
    std::vector<DynamicTree::Overlap> met;
    for (int round = 0; round < 400; ++round) {
        std::vector<Aabb> boxes(static_cast<std::size_t>(1 + random.below(round % 10 == 0 ? 200 : 4)));
        ItemPairs expected;
        for (std::uint32_t index = 0; index < boxes.size(); ++index) {
            boxes[index] = random_leaf_box(random);
            for (const auto item : mirror.items_where([&](const Aabb& box) { return overlaps(box, boxes[index]); }))
                expected.emplace_back(index, item);
        }
        mirror.tree.query_together(boxes, met);
        ItemPairs found;
        for (const DynamicTree::Overlap overlap : met)
            found.emplace_back(overlap.box, overlap.item);
        REQUIRE(in_order(found) == expected);

        TreeTrace together;
        TreeTrace alone;
        mirror.tree.query_together(std::span(boxes).first(1), met, &together);
        mirror.tree.query(
            boxes[0], [](std::uint32_t) {}, &alone);
        REQUIRE(std::ranges::equal(together.steps, alone.steps, {}, &TreeStep::node, &TreeStep::node));
        REQUIRE(actions_of(together) == actions_of(alone));
        mirror.change(random, most_leaves);
    }
}

TEST_CASE("An update pads all sides and stretches only the leading ones") {
    DynamicTree tree;
    const NodeIndex leaf = tree.insert(cube_at({0, 0, 0}), 0);
    CHECK(tree.update(leaf, cube_at({1, 0, 0}), 0.25, {2, -1, 0}));
    CHECK(tree.node(leaf).box == Aabb{{0.25, -1.75, -0.75}, {3.75, 0.75, 0.75}});
    CHECK_FALSE(tree.update(leaf, cube_at({3, -1, 0}), 0.25));
}

TEST_CASE("Sorted insertion makes a chain, which every traversal survives and optimising shortens") {
    constexpr std::uint32_t count = 3000;
    DynamicTree tree;
    for (std::uint32_t item = 0; item < count; ++item)
        tree.insert(cube_at({item, 0, 0}), item);
    REQUIRE(tree.height() == count);

    std::uint32_t visits = 0;
    tree.query(tree.bounds(), [&](std::uint32_t) { ++visits; });
    tree.query_pairs(tree, [&](std::uint32_t, std::uint32_t) { ++visits; });
    tree.cast_ray({{-1, 0, 0}, x_axis}, infinity, [&](std::uint32_t) {
        ++visits;
        return infinity;
    });
    CHECK(visits == count + (count - 1) + count);

    const Real chain_cost = tree.cost();
    tree.optimise(2 * count);
    CHECK(is_well_formed(tree));
    // A path of random bits rarely runs deep, so a chain is worn down from the top rather than balanced.
    CHECK(tree.height() < static_cast<int>(count / 2));
    CHECK(tree.cost() < chain_cost / 10);
}

TEST_CASE("A tree built at once is balanced, and refitting follows its leaves") {
    testing::Random random(5);
    std::vector<Aabb> boxes(128);
    for (Aabb& box : boxes)
        box = random_leaf_box(random);
    DynamicTree tree(boxes);
    CHECK(tree.height() == 8);
    for (Aabb& box : boxes)
        box = random_leaf_box(random);
    tree.refit(boxes);
    CHECK(is_well_formed(tree));
    for (std::size_t item = 0; item < boxes.size(); ++item)
        CHECK(tree.node(static_cast<NodeIndex>(item)).box == boxes[item]);
}

TEST_CASE("A ray that shortens at each hit visits only the nearest leaf") {
    std::vector<Aabb> boxes;
    for (int index = 0; index < 16; ++index)
        boxes.push_back(cube_at({2 * index, 0, 0}));
    const Ray ray{{40, 0, 0}, -x_axis};
    Items visited;
    DynamicTree(boxes).cast_ray(ray, infinity, [&](std::uint32_t item) {
        visited.push_back(item);
        return ray_entry(boxes[item], ray, infinity).value_or(infinity);
    });
    CHECK(visited == Items{15});
}

TEST_CASE("A plane's box does not drown the tree's cost") {
    DynamicTree tree;
    tree.insert({Vec3{-1e12}, {1e12, 0, 1e12}}, 0);
    tree.insert(cube_at({0, 1, 0}), 1);
    tree.insert(cube_at({1, 1, 0}), 2);
    CHECK(tree.cost() == 10);
}

TEST_CASE("A tree's trace lists its steps and changes nothing") {
    using enum TreeAction;
    DynamicTree tree;
    tree.insert(cube_at({0, 0, 0}), 0);
    tree.insert(cube_at({10, 0, 0}), 1);
    DynamicTree untraced = tree;

    TreeTrace trace;
    const NodeIndex leaf = tree.insert(cube_at({12, 0, 0}), 2, &trace);
    untraced.insert(cube_at({12, 0, 0}), 2);
    CHECK(tree == untraced);
    CHECK(actions_of(trace) == std::vector{descend, join, refit});

    trace = {};
    const auto ignore = [](std::uint32_t) {};
    tree.query(cube_at({0, 0, 0}), ignore, &trace);
    CHECK(actions_of(trace) == std::vector{enter, report, prune});
    CHECK(trace.steps.back().box == Aabb{{9.5, -0.5, -0.5}, {12.5, 0.5, 0.5}});

    trace = {};
    tree.remove(leaf, &trace);
    CHECK(actions_of(trace) == std::vector{detach, refit});
}

}  // namespace narrowscope
