#include "app/explain/dispatch_grid.hpp"
#include "app/explain/tree_story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

#include <set>

namespace narrowscope {
namespace {

using namespace testing;

/// The yard, with balls that fall on each other at different times.
Document yard_in_hail() {
    Document document = yard();
    for (int ball = 0; ball < 14; ++ball) {
        const Vec3 position{-3 - 0.3 * (ball % 4), 0.3 + 0.55 * ball, 0.1 * (ball % 3)};
        document.scene.bodies.push_back(
            new_body(document.new_id(), "hail " + std::to_string(ball), Sphere{0.25}, position));
    }
    return document;
}

bool marks_are_in_their_trees(const std::vector<TreeStoryStep>& steps) {
    return std::ranges::all_of(steps, [](const TreeStoryStep& step) {
        return !step.sentence.empty() && std::ranges::all_of(step.marks, [&](const TreeMark& mark) {
            return mark.node.index == no_node || step.trees[mark.node.fixed]->has(mark.node.index);
        });
    });
}

TEST_CASE("Tracing the broadphase changes neither the hash nor the trees") {
    World plain = LiveScene(yard_in_hail().scene).world;
    World traced = plain;
    std::size_t searches = 0;
    for (std::size_t frame = 0; frame < 150; ++frame) {
        BroadphaseTrace trace{.body = plain.bodies()[1 + frame % 17], .partner = plain.bodies()[0]};
        plain.step();
        traced.step({.broadphase = &trace});
        if (trace.search) ++searches;
        REQUIRE(traced.hash() == plain.hash());
        REQUIRE(traced.broadphase().moving_tree() == plain.broadphase().moving_tree());
        REQUIRE(traced.broadphase().fixed_tree() == plain.broadphase().fixed_tree());
    }
    CHECK(searches > 0);
}

TEST_CASE("A leaf has a story in exactly the frames in which it changed") {
    LiveScene run(yard_in_hail().scene);
    std::set<LeafCause> causes;
    for (int frame = 0; frame < 90; ++frame, run.world.step()) {
        for (const BodyId body : run.world.bodies()) {
            const TreeInspection inspection = inspect_trees(run, run.object_of(body));
            const Broadphase& before = run.world.broadphase();
            const Broadphase& after = inspection.world.broadphase();
            const bool changed = before.fat_bounds(body) != after.fat_bounds(body) ||
                                 before.proxy(body.index).in_fixed_tree != after.proxy(body.index).in_fixed_tree;
            std::vector<TreeStoryStep> steps = leaf_story(run, inspection, TreeEvent::insertion);
            if (steps.empty()) steps = leaf_story(run, inspection, TreeEvent::reinsertion);
            REQUIRE(steps.empty() != changed);
            if (!changed) continue;
            causes.insert(inspection.trace.operations.front().cause);
            REQUIRE(marks_are_in_their_trees(steps));
            REQUIRE(steps.back().marks.front().box == after.fat_bounds(body));
        }
    }
    CHECK(
        (causes.contains(LeafCause::added) && causes.contains(LeafCause::moved) && causes.contains(LeafCause::rested)));
}

TEST_CASE("In a large tree the story is that of a leaf which is resized where it is") {
    Document document = yard();
    for (int ball = 0; ball < 600; ++ball)
        document.scene.bodies.push_back(
            new_body(document.new_id(), "hail " + std::to_string(ball), Sphere{0.25}, {ball % 25, 20, ball / 25}));
    LiveScene run(document.scene);
    std::vector<TreeStoryStep> steps;
    for (int frame = 0; frame < 20 && steps.empty(); ++frame, run.world.step())
        steps = leaf_story(run, inspect_trees(run, run.object_of(run.world.bodies().back())), TreeEvent::reinsertion);
    REQUIRE(steps.size() >= 3);
    CHECK(steps.front().sentence.ends_with("resized where it is."));
    CHECK(marks_are_in_their_trees(steps));
    for (const TreeStoryStep& step : std::span(steps).subspan(1, steps.size() - 2))
        CHECK(step.line == "leaf-refit");
    CHECK(steps.back().marks.front().box == run.world.broadphase().fat_bounds(run.world.bodies().back()));
}

TEST_CASE("Every pair leads back to the search that found it, which never prunes the partner") {
    LiveScene run(yard_in_hail().scene);
    std::map<PairKey, std::int64_t> begun;
    std::set<bool> kinds;
    for (int frame = 0; frame < 150; ++frame, run.world.step()) {
        World next = run.world;
        next.detect();
        for (const Pair& pair : next.pairs()) {
            const bool is_new = run.world.find_pair(pair.a, pair.b) == nullptr;
            if (is_new) begun[pair.key] = frame;
            const TreeInspection inspection = inspect_trees(run, run.object_of(pair.a), run.object_of(pair.b));
            REQUIRE(inspection.last_frame_of(TreeEvent::search) == begun[pair.key]);
            const std::vector<TreeStoryStep> brief = search_story(run, inspection, false);
            REQUIRE(brief.empty() != is_new);
            if (!is_new) continue;

            kinds.insert(inspection.trace.search->seeker.valid());
            REQUIRE(search_story(run, inspection, true).size() == inspection.trace.search->trace.steps.size() + 2);
            REQUIRE(marks_are_in_their_trees(brief));
            const auto finds = [](const TreeStoryStep& step) { return step.sentence.ends_with("the pair is found."); };
            REQUIRE(std::ranges::count_if(brief, finds) == 1);
            const TreeNode partner = brief.back().marks.front().node;
            for (const TreeStoryStep& step : brief)
                for (const TreeNode& pruned : step.pruned)
                    REQUIRE_FALSE(step.trees[partner.fixed]->holds(pruned.index, partner.index));
        }
    }
    CHECK(kinds.size() == 2);
}

TEST_CASE("A diagram gives each leaf its own column, from one leaf to thousands") {
    for (const std::uint32_t count : {1U, 2U, 3000U}) {
        DynamicTree tree;
        for (std::uint32_t item = 0; item < count; ++item) {
            const Vec3 corner{item * 37 % 101, item * 11 % 53, 0};
            tree.insert({corner, corner + Vec3{1}}, item);
        }
        const TreeDiagram diagram(tree);
        std::set<float> columns;
        for (std::uint32_t item = 0; item < count; ++item)
            columns.insert(diagram.place(diagram.leaf_of(item)).column);
        CHECK(columns.size() == count);
        CHECK(diagram.height() == tree.height());
        CHECK(diagram.place(tree.root()).leaves() == count);
    }
}

TEST_CASE("The dispatch grid counts pairs, and a chosen handler is replayed") {
    Session session(yard());
    const TypePair cell{ShapeType::box, ShapeType::cylinder};
    const DispatchGrid grid(session);
    CHECK(grid.at(cell).users == std::vector<ObjectPair>{{crate_id, drum_id}});
    CHECK(grid.at(cell.mirrored()).pairs == 0);
    CHECK(grid.both_ways({ShapeType::box, ShapeType::plane}).pairs == 1);

    session.seek(3);
    REQUIRE(session.edit(choose_handler(session, cell, Algorithm::mpr)));
    session.seek(6);
    const LiveScene again = replay(session.document(), 6);
    CHECK(again.world.hash() == session.live().world.hash());
    CHECK(
        again.world.handler(*again.world.find_pair(again.body_of(crate_id), again.body_of(drum_id)))->cell.algorithm ==
        Algorithm::mpr);
    CHECK(choices_for({ShapeType::plane, ShapeType::plane}).empty());
}

TEST_CASE("The triangle row counts a mesh's part tests") {
    Document document;
    MeshGeometry square;
    square.mesh = std::make_shared<SourceMesh>(
        SourceMesh{{{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}}, {{0, 2, 1}, {0, 3, 2}}});
    document.scene.bodies = {new_body(document.new_id(), "ground", square, Vec3{0}),
                             new_body(document.new_id(), "crate", Box{}, {0, 0.499, 0})};
    const DispatchGrid grid{Session(document)};
    CHECK(grid.at({ShapeType::mesh, ShapeType::box}).pairs == 1);
    CHECK(grid.at({ShapeType::triangle, ShapeType::box}).parts == 2);
    CHECK(grid.at({ShapeType::triangle, ShapeType::box}).pairs == 0);
}

}  // namespace
}  // namespace narrowscope
