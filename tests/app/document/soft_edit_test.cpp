#include "app/document/live_scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

constexpr ObjectId hook_id{1};
constexpr ObjectId cloth_id{2};
constexpr ObjectId solid_id{3};

/// A cloth with its far edge pinned by a box, anchored to a hook and joined to a finite-element block.
Document tied_cloth() {
    Document document{.last_id = 3};
    document.scene.bodies = {testing::new_body(hook_id, "hook", Sphere{0.1}, {-1.3, 0, 1})};
    SoftBodyDescription cloth;
    cloth.id = cloth_id;
    cloth.name = "cloth";
    cloth.source = SoftSource::build(Cloth{.resolution = {4, 4}}).value();
    cloth.pins.boxes = {{{-2, -1, -1.1}, {2, 1, -0.9}}};
    cloth.anchors = {{12, hook_id}};
    cloth.joints = {{.body = solid_id, .point = {1, 0, 1}, .other_cluster = 1}};
    SoftBodyDescription solid;
    solid.id = solid_id;
    solid.name = "solid";
    solid.source = SoftSource::build(Block{Vec3{0.2}, {3, 2, 2}}).value();
    solid.model = SoftModel::finite_element;
    solid.placement.position = {1.3, 0, 1};
    solid.clusters = 2;
    document.scene.soft_bodies = {cloth, solid};
    return document;
}

const SoftBody& running_soft(const LiveScene& live, ObjectId id = cloth_id) {
    return *live.world.soft(live.body_of(id));
}

void apply_checked(LiveScene& live, const Edit& edit) {
    if (const Result<void> valid = check_edit(live.scene(), edit); !valid) FAIL(valid.error());
    live.apply(edit);
}

Edit random_node_edit(testing::Random& random, const LiveScene& live) {
    const auto below = [&](std::size_t count) {
        return static_cast<std::uint32_t>(random.uniform(0, static_cast<Real>(count) - 0.01));
    };
    SoftBodyDescription body = live.scene().soft_bodies[below(2)];
    const std::uint32_t node = below(body.node_count());
    const Vec3 near = running_soft(live, body.id).nodes[node].position + random.vector(-0.02, 0.02);
    body.mass = random.uniform(0.5, 2);
    switch (below(5)) {
    case 0: return HoldNode{body.id, node, near};
    case 1: return ReleaseNode{body.id};
    case 2: return PinNode{body.id, node, below(3) == 0};
    case 3: return AnchorNode{body.id, {node, below(4) == 0 ? hook_id : ObjectId{}}};
    default: return ChangeSoftBody{body};
    }
}

}  // namespace

TEST_CASE("A held node stays in the hand, and falls when it is let go") {
    const ObjectId id = GENERATE(cloth_id, solid_id);
    LiveScene live = replay(tied_cloth(), 2);
    const Vec3 hand = running_soft(live, id).nodes[9].position + Vec3{0, 0.05, 0};
    apply_checked(live, HoldNode{id, 9, hand});
    for (int step = 0; step < 5; ++step)
        live.world.step();
    CHECK(running_soft(live, id).nodes[9].position == hand);
    apply_checked(live, ReleaseNode{id});
    for (int step = 0; step < 5; ++step)
        live.world.step();
    CHECK(running_soft(live, id).nodes[9].position.y < hand.y);
    CHECK_FALSE(check_edit(live.scene(), HoldNode{id, 16, hand}));
    CHECK_FALSE(check_edit(live.scene(), HoldNode{hook_id, 0, hand}));
}

TEST_CASE("A drag within one frame is one input, and a restart lets go") {
    Document document = tied_cloth();
    for (const Real height : {0.1, 0.2, 0.3})
        record_edit(document, 4, HoldNode{cloth_id, 9, {0, height, 0}});
    REQUIRE(document.inputs.size() == 1);
    CHECK(scene_at(document, 4).soft_bodies[0].held->position.y == 0.3);
    CHECK_FALSE(fold_inputs(document).scene.soft_bodies[0].held);
}

TEST_CASE("Freeing one node of a pin box keeps the others pinned") {
    Scene scene = tied_cloth().scene;
    apply_edit(scene, PinNode{cloth_id, 1, false});
    CHECK(scene.soft_bodies[0].pins == Pins{{0, 2, 3}, {}});
}

TEST_CASE("Anchors and joints outlive edits of the bodies that they name, but not their removal") {
    LiveScene live = replay(tied_cloth(), 10);
    const SoftBody before = running_soft(live);
    BodyDescription hook = live.scene().bodies[0];
    SoftBodyDescription solid = live.scene().soft_bodies[1];
    SoftBodyDescription cloth = live.scene().soft_bodies[0];
    hook.mass = solid.mass = cloth.mass = 2;
    for (const Edit& edit : std::vector<Edit>{ChangeBody{hook}, ChangeSoftBody{solid}, ChangeSoftBody{cloth},
                                              MoveObject{solid_id, {{1.3, 0.1, 1}}}}) {
        apply_checked(live, edit);
        CHECK(running_soft(live).anchors.at(0).point_in_body == before.anchors[0].point_in_body);
        CHECK(running_soft(live).joints.at(0).in_other == before.joints[0].in_other);
        CHECK(running_soft(live).nodes[12].attached);
        CHECK(running_soft(live).nodes[9].position == before.nodes[9].position);
    }
    CHECK(running_soft(live).nodes[9].mass == Approx(2 * before.nodes[9].mass));

    solid.clusters = 1;
    CHECK(check_edit(live.scene(), ChangeSoftBody{solid}).error() == R"(clusters: a joint of "cloth" needs cluster 1)");
    solid.clusters = 3;
    apply_checked(live, ChangeSoftBody{solid});
    CHECK(running_soft(live).joints.size() == 1);

    apply_checked(live, RemoveObject{hook_id});
    apply_checked(live, RemoveObject{solid_id});
    CHECK(running_soft(live).anchors.size() + running_soft(live).joints.size() == 0);
    CHECK(live.scene().soft_bodies[0].anchors.size() + live.scene().soft_bodies[0].joints.size() == 0);
}

TEST_CASE("After any node edits, the world and its scene agree, and a replay matches") {
    testing::Random random(11);
    Document document = tied_cloth();
    LiveScene live(document.scene);
    for (int frame = 1; frame <= 80; ++frame) {
        live.world.step();
        const Edit edit = random_node_edit(random, live);
        apply_checked(live, edit);
        record_edit(document, frame, edit);

        const LiveScene rebuilt(live.scene());
        for (const ObjectId id : {cloth_id, solid_id}) {
            for (std::size_t node = 0; node < running_soft(live, id).nodes.size(); ++node) {
                REQUIRE(running_soft(live, id).nodes[node].inverse_mass ==
                        running_soft(rebuilt, id).nodes[node].inverse_mass);
                REQUIRE(running_soft(live, id).nodes[node].attached == running_soft(rebuilt, id).nodes[node].attached);
            }
        }
    }
    CHECK(replay(document, 80).world.hash() == live.world.hash());
}

}  // namespace narrowscope
