#include "app/document/live_scene.hpp"
#include "engine/shapes/mass.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

BodyDescription new_ball(Document& document, std::string name, Vec3 position) {
    BodyDescription ball = describe_body(std::move(name), {}, {position});
    ball.id = document.new_id();
    return ball;
}

Document one_ball() {
    Document document;
    record_edit(document, 0, AddBody{new_ball(document, "ball", {0, 10, 0})});
    return document;
}

}  // namespace

TEST_CASE("Names are made unique by counting on") {
    Document document = one_ball();
    CHECK(unique_name(document.scene, "box") == "box");
    CHECK(unique_name(document.scene, "ball") == "ball 2");
    record_edit(document, 0, AddBody{new_ball(document, "ball 2", {0, 0, 0})});
    CHECK(unique_name(document.scene, "ball 2") == "ball 3");
}

TEST_CASE("Edits that would spoil a scene are refused") {
    Document document = one_ball();
    BodyDescription ball = document.scene.bodies[0];
    CHECK(check_edit(document.scene, ChangeBody{ball}));
    CHECK_FALSE(check_edit(document.scene, AddBody{ball}));
    CHECK_FALSE(check_edit(document.scene, AddBody{new_ball(document, "ball", {0, 0, 0})}));
    CHECK_FALSE(check_edit(document.scene, RemoveObject{{99}}));
    CHECK_FALSE(check_edit(document.scene, MoveObject{ball.id, {Vec3{std::nan("")}}}));
    ball.mass = -1;
    CHECK(check_edit(document.scene, ChangeBody{ball}).error() == "mass: must be positive, not -1");
    CHECK_FALSE(ShapeDescription::build(Box{{1, 0, 1}}));
}

TEST_CASE("Scaling a shape by 2 makes it 8 times the volume") {
    const ShapeDescription hull = *ShapeDescription::build(hull_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    const auto children = std::make_shared<const std::vector<ChildDescription>>(
        std::vector<ChildDescription>{{hull, {{3, 0, 0}}}, {{}, {}}});
    for (const Geometry& geometry : std::vector<Geometry>{Sphere{}, Box{}, Capsule{}, Cylinder{}, Cone{},
                                                          hull.geometry(), CompoundGeometry{children}}) {
        const ShapeDescription small = *ShapeDescription::build(geometry);
        const Shape large = scaled(small, 2)->shape();
        CHECK(mass_properties(large).volume == Approx(8 * mass_properties(small.shape()).volume));
        CHECK(bounds_of(large).max.x == Approx(2 * bounds_of(small.shape()).max.x));
    }
}

TEST_CASE("An edit in the past drops the future, and a restart folds in the rest") {
    Document document = one_ball();
    const BodyDescription late = new_ball(document, "late", {5, 0, 0});
    record_edit(document, 10, AddBody{late});
    record_edit(document, 20, RemoveObject{late.id});
    CHECK(scene_at(document, 9).bodies.size() == 1);
    CHECK(scene_at(document, 10).bodies.size() == 2);
    CHECK(scene_at(document, 20).bodies.size() == 1);

    record_edit(document, 10, MoveObject{late.id, {{7, 0, 0}}});
    CHECK(inputs_at(document, 10).size() == 2);
    CHECK(inputs_at(document, 20).empty());
    Document restarted = fold_inputs(document);
    CHECK(restarted.inputs.empty());
    CHECK(restarted.scene.find(late.id)->placement.position == Vec3{7, 0, 0});
    CHECK(restarted.new_id() > late.id);
}

TEST_CASE("Changing a running body keeps its motion, and leaves earlier copies alone") {
    const Document document = one_ball();
    LiveScene live = replay(document, 30);
    const LiveScene checkpoint = live;
    BodyDescription ball = document.scene.bodies[0];
    const BodyId id = live.body_of(ball.id);
    ball.name = "heavy";
    ball.mass = 5;
    live.apply(ChangeBody{ball});

    CHECK(live.world.rigid(id)->mass == 5);
    CHECK(live.world.rigid(id)->velocity.y == Approx(-9.81 / 2));
    CHECK(live.world.rigid(id)->pose == checkpoint.world.rigid(id)->pose);
    CHECK(live.name_of(id) == "heavy");
    CHECK(checkpoint.name_of(id) == "ball");

    live.apply(RemoveObject{ball.id});
    CHECK_FALSE(live.body_of(ball.id).valid());
    CHECK_FALSE(live.object_of(id).valid());
    CHECK(live.name_of(id).empty());
}

TEST_CASE("A replay matches the run in which the edits were made") {
    Document document = one_ball();
    LiveScene live(document.scene);
    const auto step_then = [&](const Edit& edit) {
        live.world.step();
        REQUIRE(check_edit(live.scene(), edit));
        live.apply(edit);
        record_edit(document, live.world.frame(), edit);
    };
    SoftBodyDescription cloth;
    cloth.id = document.new_id();
    cloth.name = "cloth";
    cloth.source = SoftSource::build(Cloth{.resolution = {4, 4}}).value();
    const BodyDescription other = new_ball(document, "other", {0, 10.8, 0});
    step_then(AddSoftBody{cloth});
    step_then(AddBody{other});
    step_then(SetVelocity{other.id, {0, -3, 0}});
    step_then(MoveObject{cloth.id, {{0, 9.5, 0}}});
    step_then(RemoveObject{document.scene.bodies[0].id});

    CHECK(live.name_of(live.body_of(cloth.id)) == "cloth");
    CHECK(live.name_of(live.body_of(other.id)) == "other");
    CHECK(replay(document, 5).world.hash() == live.world.hash());
    CHECK(replay(fold_inputs(document), 5).world.hash() != live.world.hash());
}

}  // namespace narrowscope
