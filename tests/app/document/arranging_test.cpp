#include "app/document/grouping.hpp"
#include "app/document/ready_groups.hpp"
#include "app/document/settling.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {
namespace {

using namespace testing;

/// A live scene that takes rearrangements, each checked first.
struct Worktop {
    Document document = yard();
    LiveScene live{document.scene};
    IdSource new_id = [this] { return document.new_id(); };

    std::vector<ObjectId> take(const Result<Rearrangement>& change) {
        REQUIRE(change.has_value());
        const Result<void> valid = check_edits(live.scene(), change->edits);
        INFO((valid ? "" : valid.error()));
        REQUIRE(valid.has_value());
        for (const Edit& edit : change->edits)
            live.apply(edit);
        return change->objects;
    }
    ObjectId add(const Geometry& geometry, const Vec3& position, const Vec3& turn = Vec3{0}) {
        BodyDescription body = new_body(new_id(), unique_name(live.scene(), "new"), geometry, position);
        body.placement.rotation = rotation_by(turn);
        live.apply(AddBody{body});
        return body.id;
    }
    [[nodiscard]] const RigidBody& rigid(ObjectId id) const { return *live.world.rigid(live.body_of(id)); }
    [[nodiscard]] Aabb bounds(ObjectId id) const { return live.world.bounds(live.body_of(id)); }
};

TEST_CASE("Dropped bodies land on what is below, and on each other") {
    Worktop top;
    const ObjectId upper = top.add(Sphere{0.2}, {-5, 9, 0});
    const ObjectId lower = top.add(Box{}, {-5, 4, 0});
    const ObjectId sunk = top.add(Box{}, {-8, 0.1, 0});
    const ObjectId tilted = top.add(Box{}, {-11, 7, 0}, {0, 0, pi / 4});
    top.add(Box{{0.5, 3, 0.5}}, {-6, 3, 0});  // It touches the side of `lower` all the way down.
    top.take(edits_to_drop(top.live, std::array{upper, lower, sunk, tilted, floor_id}, y_axis));
    CHECK(distance(top.rigid(lower).pose.position, Vec3{-5, 0.5, 0}) < 1e-8);
    CHECK(distance(top.rigid(upper).pose.position, Vec3{-5, 1.2, 0}) < 1e-8);
    CHECK(distance(top.rigid(sunk).pose.position, Vec3{-8, 0.5, 0}) < 1e-8);
    CHECK(distance(top.rigid(tilted).pose.position, Vec3{-11, std::sqrt(0.5), 0}) < 1e-8);

    top.take(edits_to_drop(top.live, std::array{upper, lower}, y_axis));
    CHECK(distance(top.rigid(upper).pose.position, Vec3{-5, 1.2, 0}) < 1e-7);

    top.live.apply(RemoveObject{floor_id});
    CHECK_FALSE(edits_to_drop(top.live, std::array{sunk}, y_axis).has_value());
}

TEST_CASE("A dropped cloth stops a margin above the floor") {
    Worktop top;
    top.live.apply(RemoveObject{ball_id});
    top.take(edits_to_drop(top.live, std::array{sheet_id}, y_axis));
    const SoftBody& sheet = *top.live.world.soft(top.live.body_of(sheet_id));
    CHECK(std::abs(sheet.nodes[0].position.y - sheet.margin) < 1e-8);
}

TEST_CASE("Moving until touching closes a gap, or leaves an overlap, by the shortest way") {
    Worktop top;
    const ObjectId block = top.add(Box{}, {10, 5, 0});
    const ObjectId far = top.add(Sphere{0.25}, {13.5, 9.5, 0});
    const ObjectId inside = top.add(Sphere{0.25}, {10, 5.1, 0.4});
    top.take(edits_to_touch(top.live, far, block));
    top.take(edits_to_touch(top.live, inside, block));
    CHECK(distance(top.rigid(far).pose.position, Vec3{10.5, 5.5, 0} + 0.25 * Vec3{0.6, 0.8, 0}) < 1e-9);
    CHECK(distance(top.rigid(inside).pose.position, Vec3{10, 5.1, 0.75}) < 1e-9);
    top.take(edits_to_touch(top.live, floor_id, block));
    CHECK(distance(top.rigid(block).pose.position, Vec3{10, 0.5, 0}) < 1e-9);
    CHECK_FALSE(edits_to_touch(top.live, sheet_id, block).has_value());

    for (int index = 0; index < 20; ++index) {
        const Vec3 turn{std::sin(index), std::cos(3 * index), 1};
        const ObjectId cone = top.add(Cone{}, Vec3{10, 0.5, 0} + 0.1 * index * turn, turn);
        top.take(edits_to_touch(top.live, cone, block));
        const Separation gap = query_pair({Cone{}, top.rigid(cone).pose}, {Box{}, top.rigid(block).pose}).separation;
        CHECK(std::abs(gap.distance) < 1e-6);
    }
}

TEST_CASE("Grouping and ungrouping move no shape, and keep the mass and the anchors") {
    Worktop top;
    const ObjectId turned = top.add(Capsule{}, {2, 3, 1}, {0.3, 0.2, 0.9});
    top.live.apply(AnchorNode{sheet_id, {.node = 0, .body = turned, .point = Vec3{0, 0.5, 0}}});
    const Pose before = top.rigid(turned).pose;
    const Aabb around = merged(top.bounds(turned), top.bounds(crate_id));

    const ObjectId whole = top.take(edits_to_group(top.live, std::array{turned, crate_id}, top.new_id)).at(0);
    CHECK_FALSE(top.live.scene().contains(turned));
    CHECK(top.rigid(whole).mass == 2);
    CHECK(distance(top.bounds(whole).min, around.min) + distance(top.bounds(whole).max, around.max) < 1e-12);
    const AnchorDescription anchor = top.live.scene().find_soft_body(sheet_id)->anchors.at(0);
    CHECK(anchor.body == whole);
    CHECK(distance(top.rigid(whole).pose.position + anchor.point.value(),
                   before.position + before.rotation * Vec3{0, 0.5, 0}) < 1e-12);

    const std::vector<ObjectId> parts = top.take(edits_to_ungroup(top.live, std::array{whole}, top.new_id));
    REQUIRE(parts.size() == 2);
    CHECK(distance(top.rigid(parts[1]).pose.position, before.position) < 1e-12);
    CHECK(std::abs(top.rigid(parts[0]).mass + top.rigid(parts[1]).mass - 2) < 1e-12);

    CHECK_FALSE(edits_to_group(top.live, std::array{floor_id, ball_id}, top.new_id).has_value());
    CHECK_FALSE(edits_to_group(top.live, std::array{sheet_id, ball_id, drum_id}, top.new_id).has_value());
}

TEST_CASE("An inserted excerpt has new names, its own ties, and a place of its own") {
    Worktop top;
    top.live.apply(AnchorNode{sheet_id, {.node = 0, .body = ball_id}});
    top.live.apply(AnchorNode{sheet_id, {.node = 1, .body = crate_id}});
    top.live.apply(ExcludePair{{ball_id, sheet_id}});
    const Scene copied = excerpt_of(top.live, std::array{sheet_id, ball_id}, OutsideTies::cut);
    Real height = top.rigid(ball_id).pose.position.y;
    for (const char* name : {"ball 2", "ball 3"}) {
        Scene piece = copied;
        lift_off_twins(piece, top.live, y_axis);
        const std::vector<ObjectId> made = top.take(edits_to_insert(top.live.scene(), piece, top.new_id));
        const Scene& scene = top.live.scene();
        CHECK(scene.name_of(made.at(0)) == name);
        CHECK(scene.find_soft_body(made.at(1))->anchors == std::vector<AnchorDescription>{{0, made[0]}});
        CHECK(scene.excluded_pairs.back() == ExcludedPair{made[0], made[1]});
        const Real below = std::exchange(height, top.rigid(made[0]).pose.position.y);
        CHECK(height > below + 1);
    }
}

TEST_CASE("Pasted filters keep their channels' names, whatever their numbers") {
    Worktop top;
    top.live.apply(NameChannels{{"Water", "Glass"}});
    Scene piece{.channels = {"Glass", "Unused", "Smoke"}, .bodies = {new_body({1}, "pane", Box{}, Vec3{9})}};
    piece.bodies[0].filter.channel = own_channel(0);
    piece.bodies[0].filter.responses[own_channel(2)] = Response::touch;
    piece.channels.push_back("Water");
    piece.bodies[0].filter.responses[own_channel(3)] = Response::none;
    const ObjectId pane = top.take(edits_to_insert(top.live.scene(), piece, top.new_id)).at(0);
    CHECK(top.live.scene().channels == std::vector<std::string>{"Water", "Glass", "Smoke"});
    const FilterDescription& filter = top.live.scene().find_body(pane)->filter;
    CHECK(filter.channel == own_channel(1));
    CHECK(filter.responses ==
          std::map<Channel, Response>{{own_channel(0), Response::none}, {own_channel(2), Response::touch}});
}

TEST_CASE("Ready groups start without overlaps; stacks stand, and dominoes fall") {
    for (const GroupKind kind : {GroupKind::tower, GroupKind::pyramid, GroupKind::pile, GroupKind::dominoes}) {
        Worktop top;
        top.live = LiveScene(Scene{.bodies = {top.document.scene.bodies[0]}});
        const int count = kind == GroupKind::pile ? 40 : 6;
        const std::vector<ObjectId> made =
            top.take(edits_to_insert(top.live.scene(), Scene{.bodies = ready_group(kind, count)}, top.new_id));
        CHECK(std::ssize(made) == (kind == GroupKind::pyramid ? 21 : count));
        Real deepest = 0;
        for (const BodyDescription& a : top.live.scene().bodies)
            for (const BodyDescription& b : top.live.scene().bodies)
                if (a.id < b.id)
                    deepest = std::min(deepest, query_pair({a.shape.shape(), a.placement.pose()},
                                                           {b.shape.shape(), b.placement.pose()})
                                                    .separation.distance);
        CHECK(deepest > -1e-9);
        if (kind == GroupKind::pile) continue;

        const Vec3 start = top.rigid(made.back()).pose.position;
        for (int step = 0; step < 240; ++step)
            top.live.world.step();
        const Vec3 end = top.rigid(made.back()).pose.position;
        CHECK((kind == GroupKind::dominoes ? end.y < 0.1 : distance(start, end) < 0.05));
    }
}

}  // namespace
}  // namespace narrowscope
