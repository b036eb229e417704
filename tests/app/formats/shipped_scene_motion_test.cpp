#include "app/document/live_scene.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

LiveScene start_shipped_scene(const std::string& name) {
    const auto loaded = load_scene(std::filesystem::path(NARROWSCOPE_SOURCE_DIR) / "assets/scenes" / (name + ".json"));
    REQUIRE(loaded.has_value());
    return replay(loaded->document, 0);
}

void play_ten_seconds(World& world) {
    for (int step = 0; step < 600; ++step)
        world.step();
}

const RigidBody& body_called(const LiveScene& live, std::string_view name) {
    const ObjectDescription* object = live.scene().find_named(name);
    REQUIRE(object != nullptr);
    return *live.world.rigid(live.body_of(object->id));
}

}  // namespace

TEST_CASE("A shipped scene plays out as its description says, with everything staying in view") {
    const std::string name =
        GENERATE("welcome", "tower", "pyramid", "dominoes", "bouncing", "friction_ramp", "hammock", "mixer");
    CAPTURE(name);
    LiveScene live = start_shipped_scene(name);
    play_ten_seconds(live.world);

    for (const BodyId id : live.world.bodies()) {
        if (live.world.type(id) == ShapeType::plane) continue;
        CAPTURE(live.name_of(id));
        CHECK(contains({{-7, -0.1, -7}, Vec3{7}}, live.world.bounds(id)));
        if (live.name_of(id).starts_with("domino")) CHECK((live.world.rigid(id)->pose.rotation * y_axis).y < 0.95);
    }
    if (name == "tower") CHECK(distance(body_called(live, "crate 10").pose.position, Vec3{0, 5.7, 0}) < 0.01);
    if (name == "pyramid") CHECK(body_called(live, "row 6 block 1").pose.position.y < 2.5);
    if (name == "hammock") {
        CHECK(body_called(live, "ball").pose.position.y > 1.5);
        play_ten_seconds(live.world);
        CHECK(body_called(live, "gem").asleep);
    }
    if (name == "friction_ramp") {
        CHECK(body_called(live, "friction 0.35").pose.position.x > 2);
        CHECK(body_called(live, "friction 0.45").pose.position.x < -2.3);
    }
}

TEST_CASE("The cart rolls on its hinged wheels into the jellies, while the arm holds its weight") {
    LiveScene live = start_shipped_scene("clusters");
    for (int step = 0; step < 200; ++step)
        live.world.step();
    const Vec3 cart = body_called(live, "cart").pose.position;
    CHECK(cart.x > 1.5);
    CHECK(cart.y == Approx(0.3).margin(0.05));
    CHECK(live.world.bounds(live.body_of(live.scene().find_named("lower jelly")->id)).min.x > cart.x);
    const Vec3 weight = body_called(live, "weight").pose.position;
    CHECK(std::hypot(weight.x - 1.2, weight.y - 2.7) == Approx(1.75).margin(0.15));
    CHECK(weight.z == Approx(-1.8).margin(0.02));
}

TEST_CASE("In the self-collision scene, only the ribbon that collides with itself piles up") {
    LiveScene live = start_shipped_scene("self_collision");
    for (int step = 0; step < 240; ++step)
        live.world.step();
    const BodyId folded = live.body_of(live.scene().find_named("with self collision")->id);
    const BodyId ghostly = live.body_of(live.scene().find_named("without")->id);
    CHECK(live.world.self_contacts(folded).size() > 100);
    CHECK(live.world.bounds(folded).max.y > live.world.bounds(ghostly).max.y + 0.05);
    CHECK(live.world.bounds(folded).max.y < 1);
}

TEST_CASE("The soft scenes settle as their descriptions say") {
    const std::string name = GENERATE("drape", "pressure_ball", "soft_stack");
    CAPTURE(name);
    LiveScene live = start_shipped_scene(name);
    for (int step = 0; step < 180; ++step)
        live.world.step();
    const auto box = [&](std::string_view body) {
        return live.world.bounds(live.body_of(live.scene().find_named(body)->id));
    };
    const auto height = [&](std::string_view body) { return 2 * box(body).half_extents().y; };

    for (const SoftBodyDescription& body : live.scene().soft_bodies) {
        CHECK_FALSE(live.world.soft(live.body_of(body.id))->diverged);
        CHECK(box(body.name).min.y >= 0);
    }
    if (name == "drape") {
        CHECK(box("fine cloth").max.y == Approx(box("ball").max.y).margin(0.05));
        CHECK(box("coarse cloth").max.y == Approx(box("spike").max.y).margin(0.1));
        CHECK(height("fine cloth") > 0.8);
    } else if (name == "pressure_ball") {
        CHECK(height("flabby") + 0.1 < height("soft"));
        CHECK(height("soft") + 0.1 < height("firm"));
    } else {
        CHECK(height("mass-spring") > 0.45);
        CHECK(box("weight").min.y > 1.3);
    }
}

TEST_CASE("Each of the gallery's pairs overlaps a little") {
    World world = start_shipped_scene("pair_gallery").world;
    world.step();
    CHECK(world.counts().pairs_touching == 9);
    for (const Pair& pair : world.pairs()) {
        if (!pair.touching) continue;
        const Real distance = world.handler(pair)->nearest()->closest.distance;
        CHECK(distance < -0.01);
        CHECK(distance > -0.15);
    }
}

}  // namespace narrowscope
