#include "engine/queries/pruner.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

#include <map>

namespace narrowscope {
namespace {

PrunerEntry entry_at(std::uint32_t slot, Real x) {
    return {{slot, 0}, Aabb{{x, 0, 0}, {x, 0, 0}}.padded(0.25)};
}

Pruner row_of(std::uint32_t count, PrunerMode mode) {
    Pruner pruner;
    for (std::uint32_t slot = 0; slot < count; ++slot)
        pruner.put(entry_at(slot, slot));
    pruner.commit(mode);
    return pruner;
}

/// Every box is exactly that around what lies below it, and the pruner holds just these bodies, each once.
bool is_sound(const Pruner& pruner, const std::map<BodyId, Aabb>& expected) {
    std::vector<PrunerEntry> held(pruner.bucket().begin(), pruner.bucket().end());
    const PrunerTree& tree = pruner.tree();
    for (const PrunerTree::Node& node : tree.nodes()) {
        Aabb box;
        if (node.is_leaf()) {
            if (node.entry_count > 4) return false;
            for (const PrunerEntry& entry : tree.entries_of(node))
                box = merged(box, held.emplace_back(entry).box);
        } else {
            for (std::int32_t child = 0; child < node.child_count; ++child)
                box = merged(box, tree.node(node.first_child + child).box);
        }
        if (box != node.box) return false;
    }
    std::map<BodyId, Aabb> found;
    for (const PrunerEntry& entry : held)
        if (!found.emplace(entry.body, entry.box).second || pruner.box_of(entry.body) != entry.box) return false;
    return found == expected && pruner.size() == expected.size();
}

TEST_CASE("the lanes never miss a box that a ray meets, nor enter it late, at any scale and place") {
    testing::Random random(3);
    int clear_misses = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const Real size = random.magnitude(1e-6, 1e6);
        const Vec3 centre = random.magnitude(1e-3, 1e5) * size * random.direction();
        const Aabb box{centre - size * random.vector(0, 1), centre + size * random.vector(0, 1)};
        // Aimed at a corner, or along an axis through it: rounding decides these.
        const Vec3 direction = trial % 2 == 0 ? random.direction() : Mat3{trial % 4 == 1 ? 1.0 : -1.0}[trial % 3];
        const Ray ray{box.max - random.magnitude(1, 1e3) * size * direction, direction};
        BoxLanes lanes;
        lanes.set(1, box);
        lanes.set(2, {box.min + 9 * size * perpendicular(direction), box.max + 9 * size * perpendicular(direction)});
        const Lanes entries = LaneSweep({ray.origin, ray.origin}, direction).entries(lanes);
        if (const auto exact = ray_entry(box, ray, infinity)) REQUIRE(entries[1] <= *exact);
        REQUIRE(std::isinf(entries[0]));
        clear_misses += std::isinf(entries[2]) ? 1 : 0;
    }
    CHECK(clear_misses == 20'000);
}

TEST_CASE("a pruner's first tree is built at once, in either mode") {
    const Pruner pruner = row_of(64, GENERATE(PrunerMode::incremental, PrunerMode::full));
    CHECK(pruner.bucket().empty());
    CHECK(pruner.tree().nodes().size() == 1 + 4 + 16);
    CHECK(pruner.tree().depth_of(pruner.leaf_of({63, 0})) == 2);
}

TEST_CASE("a step refits the boxes of the moves that left it for later") {
    testing::Random random(4);
    Pruner pruner = row_of(300, PrunerMode::incremental);
    std::map<BodyId, Aabb> expected;
    for (int step = 0; step < 25; ++step) {
        for (std::uint32_t slot = 0; slot < 300; ++slot) {
            if (step > 0 && !random.chance(step % 2 == 0 ? 0.01 : 0.7)) continue;
            const PrunerEntry entry = entry_at(slot, random.uniform(-50, 50));
            pruner.put(entry, random.chance(0.9) ? Refit::later : Refit::now);
            expected[entry.body] = entry.box;
        }
        pruner.step(PrunerMode::incremental, 10);
        REQUIRE(is_sound(pruner, expected));
    }
}

TEST_CASE("a full pruner rebuilds at the commit after any edit, and only then") {
    Pruner pruner = row_of(16, PrunerMode::full);
    pruner.put(entry_at(3, 3));
    pruner.step(PrunerMode::full, 100);
    CHECK(pruner.trees_built() == 1);

    pruner.put(entry_at(0, 20));
    pruner.commit(PrunerMode::full);
    CHECK(pruner.leaf_of({0, 0}) == pruner.leaf_of({15, 0}));
    pruner.put(entry_at(16, 7));
    pruner.commit(PrunerMode::full);
    CHECK(pruner.bucket().empty());
    pruner.remove({5, 0});
    pruner.commit(PrunerMode::full);
    CHECK(pruner.trees_built() == 4);
    CHECK_FALSE(pruner.rebuild());
}

TEST_CASE("an incremental pruner refits, and its replacement takes only what predates the snapshot") {
    constexpr PrunerMode mode = PrunerMode::incremental;
    Pruner pruner = row_of(64, mode);
    const std::int32_t old_leaf = pruner.leaf_of({0, 0});
    pruner.put(entry_at(0, 70));
    pruner.put(entry_at(64, 30));
    pruner.commit(mode);
    CHECK(pruner.leaf_of({0, 0}) == old_leaf);
    CHECK(pruner.tree().node(old_leaf).box.max.x == 70.25);
    CHECK(pruner.bucket().size() == 1);

    for (int step = 0; step < 50; ++step)
        pruner.step(mode, 100);
    REQUIRE(pruner.rebuild());
    const PrunerTree& half_built = pruner.rebuild()->tree;
    // The root's 65 entries, its children's, and the 5 of one grandchild. Half of that ends within the first child.
    CHECK(half_built.total_work() == 65 + 65 + 5);
    CHECK(half_built.work_done() == 65 + 16);
    pruner.put(entry_at(65, 40));
    pruner.put(entry_at(1, -9));
    pruner.remove({2, 0});
    for (int step = 0; step < 49; ++step)
        pruner.step(mode, 100);
    CHECK(pruner.bucket().size() == 2);

    pruner.step(mode, 100);
    CHECK(pruner.trees_built() == 2);
    CHECK(pruner.leaf_of({0, 0}) == pruner.leaf_of({63, 0}));
    REQUIRE(pruner.bucket().size() == 1);
    CHECK(pruner.bucket()[0].body.index == 65);
    CHECK(pruner.tree().node(0).box.min.x == -9.25);
    CHECK_FALSE(pruner.holds({2, 0}));

    for (int step = 0; step < 250; ++step)
        pruner.step(mode, 100);
    CHECK(pruner.bucket().empty());
    CHECK(pruner.trees_built() == 3);
    CHECK_FALSE(pruner.rebuild());
}

TEST_CASE("a pruner stays sound through random edits, steps and changes of mode") {
    testing::Random random(GENERATE(1U, 2U, 3U));
    Pruner pruner;
    std::map<BodyId, Aabb> expected;
    std::array<std::uint32_t, 60> generations{};
    PrunerMode mode = PrunerMode::incremental;
    for (int round = 0; round < 1000; ++round) {
        const auto slot = static_cast<std::uint32_t>(random.below(60));
        const BodyId body{slot, generations[slot]};
        if (random.chance(0.7)) {
            const Vec3 at = round % 3 == 0 ? Vec3{1} : random.vector(-5, 5);
            expected[body] = Aabb{at, at}.padded(random.uniform(0, 1));
            pruner.put({body, expected[body]});
        } else {
            pruner.remove(body);
            expected.erase(body);
            if (random.chance(0.5)) ++generations[slot];
        }
        if (random.chance(0.02)) mode = random.chance(0.3) ? PrunerMode::full : PrunerMode::incremental;
        if (random.chance(0.4)) pruner.step(mode, 3 + random.below(20));
        REQUIRE(is_sound(pruner, expected));

        const Aabb region{random.vector(-5, 0), random.vector(0, 5)};
        const auto inside = [&](const auto& entry) { return overlaps(entry.second, region); };
        REQUIRE(std::ssize(pruner.overlapping(region)) == std::ranges::count_if(expected, inside));
    }
    CHECK(pruner.trees_built() > 20);
}

}  // namespace
}  // namespace narrowscope
