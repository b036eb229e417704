#include "app/document/hull_points.hpp"
#include "app/document/soft_building.hpp"
#include "app/document/throwing.hpp"
#include "app/document/transforming.hpp"
#include "app/document/up_axis.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

using testing::ball_id;
using testing::crate_id;
using testing::drum_id;
using testing::sheet_id;

const RigidBody& running_body(const LiveScene& live, ObjectId id) {
    return *live.world.rigid(live.body_of(id));
}

void apply_checked(LiveScene& live, const std::vector<Edit>& edits) {
    for (const Edit& edit : edits) {
        REQUIRE(check_edit(live.scene(), edit));
        live.apply(edit);
    }
}

void run_steps(LiveScene& live, std::int64_t steps) {
    for (std::int64_t step = 0; step < steps; ++step)
        live.world.step();
}

}  // namespace

TEST_CASE("tools: stretching a shape scales its bounds by the factors that its kind allows") {
    const Vec3 factors{2, 3, 0.5};
    const auto growth = [&](const Geometry& geometry) {
        const ShapeDescription shape = ShapeDescription::build(geometry).value();
        return bounds_of(stretched(shape, factors).value().shape()).half_extents() /
               bounds_of(shape.shape()).half_extents();
    };
    CHECK(growth(Box{}) == factors);
    CHECK(growth(hull_of({Vec3{0}, x_axis, y_axis, z_axis})) == factors);
    CHECK(growth(Cylinder{0.5, 1}) == Vec3{2, 3, 2});
    CHECK(growth(Cone{0.5, 1}) == Vec3{2, 3, 2});
    CHECK(growth(Sphere{1}) == Vec3{3});
    const auto heights = std::make_shared<const std::vector<Real>>(std::vector<Real>{0, 1, 0, 1});
    CHECK(growth(HeightfieldGeometry{heights, 2, 1}) == Vec3{2, 3, 2});
    CHECK(!stretched({}, Vec3{1e12}));
}

TEST_CASE("tools: several objects move, turn and scale as one, and come back to the same bits") {
    Document document = testing::yard();
    document.scene.soft_bodies[0].pins.boxes = {{{1, 2, -2}, {2.6, 4, 2}}};
    const std::vector<std::uint32_t> pinned = pinned_nodes(document.scene.soft_bodies[0]);
    REQUIRE(!pinned.empty());
    const ObjectId ray = document.new_id();
    document.scene.queries.push_back({.id = ray, .name = "ray", .max_distance = 4});
    const LiveScene before(document.scene);
    const std::array objects{crate_id, ball_id, sheet_id, ray, ObjectId{99}};
    const Vec3 centre = pivot_of(before, objects).value().frame.position;
    CHECK(centre == Vec3{1.5, 1.5, 0});

    testing::Random random(1);
    LiveScene live = before;
    HeldObjects held(live, objects);
    for (int trial = 0; trial < 12; ++trial) {
        const Quat turn = trial % 3 == 0 ? Pose{}.rotation : random.rotation();
        const Real factor = trial % 2 == 0 ? 1 : random.uniform(0.5, 2);
        const Vec3 to = random.vector(-5, 5);
        apply_checked(live, held.edits_for({centre, to, turn, Vec3{factor}}).value());
        const auto miss = [&](const Vec3& now, const Vec3& old) {
            return distance(now, to + turn * (old - centre) * factor);
        };

        const RigidBody& crate = running_body(live, crate_id);
        CHECK(miss(crate.pose.point(std::get<Box>(crate.shape).half_extents), {0.5, 0.999, 0.5}) < 1e-12);
        CHECK(miss(live.scene().find_query(ray)->end(), {4, 0, 0}) < 1e-12);
        const auto node_in = [](const LiveScene& scene) {
            return scene.world.soft(scene.body_of(sheet_id))->nodes[7].position;
        };
        CHECK(miss(node_in(live), node_in(before)) < 1e-12);
        CHECK(pinned_nodes(*live.scene().find_soft_body(sheet_id)) == pinned);
        CHECK(running_body(live, drum_id).pose == running_body(before, drum_id).pose);
    }
    apply_checked(live, held.edits_for({centre, centre}).value());
    CHECK(live.scene().bodies == before.scene().bodies);
    CHECK(live.scene().soft_bodies == before.scene().soft_bodies);
    CHECK(held.edits_for({}).value().empty());
}

TEST_CASE("tools: a paused drag in mid-run leaves one input for each object, with the same outcome") {
    for (const Real growth : {0.0, 0.01}) {
        Document document = testing::yard();
        LiveScene live = replay(document, 20);
        const std::array objects{crate_id, ball_id, sheet_id};
        HeldObjects held(live, objects);
        for (int move = 1; move <= 10; ++move) {
            const auto edits = held.edits_for({.to = {0.1 * move, 1, 0}, .factors = Vec3{1 + growth * move}}).value();
            apply_checked(live, edits);
            for (const Edit& edit : edits)
                record_edit(document, 20, edit);
        }
        CHECK(document.inputs.size() == objects.size());
        const LiveScene merged = replay(document, 20);
        for (const ObjectId id : objects) {
            const Aabb box = merged.world.bounds(merged.body_of(id));
            CHECK(distance(box.min, live.world.bounds(live.body_of(id)).min) < 1e-12);
            CHECK(distance(box.max, live.world.bounds(live.body_of(id)).max) < 1e-12);
        }
    }
}

TEST_CASE("tools: inputs whose order matters are not merged") {
    Document document = testing::yard();
    BodyDescription crate = document.scene.bodies[1];
    BodyDescription drum = document.scene.bodies[2];
    crate.name = "spare";
    record_edit(document, 5, ChangeBody{crate});
    drum.name = "crate";
    record_edit(document, 5, ChangeBody{drum});
    crate.name = "drum";
    record_edit(document, 5, ChangeBody{crate});
    for (const ObjectId id : {crate_id, drum_id, crate_id})
        record_edit(document, 5, PullBody{id});
    CHECK(document.inputs.size() == 6);
    const LiveScene live = replay(document, 5);
    CHECK(live.world.pulled()->body == live.body_of(crate_id));
}

TEST_CASE("tools: a body on the spring hangs g / ω² under the hand, whatever its mass and the time step") {
    for (const Real mass : {1e-3, 1e4}) {
        for (const Real time_step : {1.0 / 240, 1.0 / 10}) {
            Document document = testing::yard();
            document.scene.soft_bodies.clear();
            document.scene.bodies.resize(2);
            document.scene.bodies[1].mass = mass;
            document.scene.settings.time_step = time_step;
            const auto second = static_cast<std::int64_t>(1 / time_step);
            LiveScene live = replay(document, 2 * second);
            REQUIRE(running_body(live, crate_id).asleep);

            const PullBody pull{crate_id, Vec3{0.5}, {2, 4, 1}};
            live.apply(pull);
            run_steps(live, 10 * second);
            const Vec3 held = running_body(live, crate_id).pose.point(pull.point);
            CHECK(distance(held, pull.target - y_axis * 9.81 / square(2 * pi * Spring::frequency)) < 1e-4);
            CHECK(distance(running_body(live, crate_id).pose.position, held - std::sqrt(0.75) * y_axis) < 1e-3);

            LiveScene removed = live;
            removed.apply(RemoveObject{crate_id});
            CHECK(!removed.world.pulled());
            live.apply(ReleaseBody{crate_id});
            run_steps(live, second / 2);
            CHECK(running_body(live, crate_id).velocity.y == Approx(-9.81 / 2).margin(0.01));
        }
    }
}

TEST_CASE("tools: the spring cannot drag a body through a wall") {
    Document document = testing::yard();
    document.scene.soft_bodies.clear();
    document.scene.bodies.resize(2);
    LiveScene live = replay(document, 1);
    live.apply(PullBody{crate_id, Vec3{0}, {0, -1e6, 0}});
    run_steps(live, 120);
    CHECK(running_body(live, crate_id).pose.position.y == Approx(0.5).margin(0.02));
}

TEST_CASE("tools: a thrown ball reaches its target, and a restart leaves it out") {
    testing::Random random(2);
    for (int trial = 0; trial < 20; ++trial) {
        Document document;
        document.scene.settings.gravity = random.vector(-20, 20);
        document.scene.settings.time_step = random.magnitude(0.002, 0.1);
        const Vec3 target = random.vector(-10, 10);
        BodyDescription ball = thrown_ball(document.scene, random.vector(-10, 10), target, 0.1).value();
        ball.id = document.new_id();
        record_edit(document, 1, AddBody{ball, true});
        const LiveScene live = replay(document, 1 + flight_steps(document.scene.settings));
        CHECK(distance(running_body(live, ball.id).pose.position, target) < 1e-9);
        CHECK(fold_inputs(document).scene.bodies.empty());
    }
}

TEST_CASE("tools: a scene turned to Z up has the same future, turned") {
    Document document = testing::yard();
    document.scene.bodies[3].velocity = {0.5, 1, 2};
    document.scene.soft_bodies[0].velocity = {0, 0, -1};
    for (const std::int64_t frame : {0, 5}) {
        LiveScene upright = replay(document, frame);
        LiveScene turned = upright;
        apply_checked(turned, edits_to_stand_on(UpAxis::z, turned, true));
        CHECK(up_axis_of(upright.scene()) == UpAxis::y);
        CHECK(up_axis_of(turned.scene()) == UpAxis::z);
        CHECK(turned.scene().settings.gravity == Vec3{0, 0, -9.81});
        run_steps(upright, 20);
        run_steps(turned, 20);
        for (const ObjectId id : {crate_id, drum_id, ball_id, sheet_id}) {
            const Vec3 expected = upright_rotation(UpAxis::z) * upright.world.bounds(upright.body_of(id)).centre();
            CHECK(distance(turned.world.bounds(turned.body_of(id)).centre(), expected) < 1e-3);
        }
    }
    LiveScene live(document.scene);
    apply_checked(live, edits_to_stand_on(UpAxis::z, live, false));
    CHECK(running_body(live, ball_id).pose.position == Vec3{3, 2, 0});
    CHECK(distance(running_body(live, testing::floor_id).pose.rotation * y_axis, z_axis) < 1e-15);
}

TEST_CASE("tools: a hull's listed points keep their order, inner ones too; a file gives its corners") {
    HullGeometry hull = hull_of({Vec3{0.1}, Vec3{0}, x_axis, y_axis, z_axis});
    hull.scale = {2, 1, 1};
    const std::vector<Vec3> points = editable_points(ShapeDescription::build(hull).value());
    CHECK(points == std::vector<Vec3>{{0.2, 0.1, 0.1}, Vec3{0}, {2, 0, 0}, y_axis, z_axis});
    CHECK(editable_points(ShapeDescription::build(hull_of(points)).value()) == points);
    hull.file = "tetrahedron.obj";
    CHECK(editable_points(ShapeDescription::build(hull).value()).size() == 4);
    CHECK(editable_points({}).empty());
}

}  // namespace narrowscope
