#include "engine/narrowphase/collide.hpp"
#include "engine/narrowphase/pair_trace.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

/// A shape over a wide slab whose top is y = 0.
struct OnSlab {
    Shape shape = Box{};
    Shape slab = Box{{5, 0.5, 5}};
    NarrowphaseSettings settings;
    PairHandler handler;
    PairTrace trace;

    const Manifold& place(const Pose& pose) {
        collide({&shape, pose, pose.position}, {&slab, {{0, -0.5, 0}}}, settings, handler, &trace);
        return handler.manifolds.at(0);
    }

    [[nodiscard]] long events(PointFate fate, PointRule rule) const {
        const auto& all = trace.leaves.at(0).events;
        return std::count_if(all.begin(), all.end(),
                             [&](const PointEvent& event) { return event.fate == fate && event.rule == rule; });
    }
};

}  // namespace

TEST_CASE("every contact lies on both shapes, and the deepest is the pair's distance") {
    Random random(6);
    for (int round = 0; round < 3000; ++round) {
        ShapePair pair = random_pair(random, round % 2 == 0 ? Family::general : Family::shared_axis);
        const Real threshold = contact_threshold(pair.a.shape, pair.b.shape);
        set_gap(pair, threshold * random.uniform(-1, 0.9));
        const Separation exact = query_pair(pair.a, pair.b).separation;
        PairHandler handler;
        collide({&pair.a.shape, pair.a.pose}, {&pair.b.shape, pair.b.pose}, {}, handler);
        INFO("round " << round << ": " << describe(pair, exact));
        Real deepest = infinity;
        for (const Contact& contact : handler.manifolds.at(0).contacts) {
            deepest = std::min(deepest, contact.distance);
            REQUIRE(distance(contact.point_a, contact.point_b + contact.distance * contact.normal) < 1e-9);
            REQUIRE(signed_distance(pair.a.shape, pair.a.pose.local_point(contact.point_a)).distance <
                    0.11 * threshold);
            REQUIRE(signed_distance(pair.b.shape, pair.b.pose.local_point(contact.point_b)).distance <
                    0.11 * threshold);
        }
        REQUIRE(deepest == Approx(exact.distance).margin(0.006 * threshold));
    }
}

TEST_CASE("a full patch is reused while the pair barely moves, and matched when it moves more") {
    OnSlab scene;
    CHECK(scene.place({{0, 0.499, 0}}).contacts.size() == 4);
    CHECK(scene.events(PointFate::created, PointRule::no_neighbour) == 4);
    scene.handler.manifolds[0].contacts[2].normal_impulse = 7;

    CHECK(scene.place({{0.0002, 0.4995, 0}}).closest.distance == Approx(-0.0005));
    CHECK(scene.trace.leaves[0].patch_reused);
    CHECK(scene.trace.leaves[0].convex.runs.empty());

    const Manifold& moved = scene.place({{0.3, 0.4995, 0}});
    CHECK_FALSE(scene.trace.leaves[0].patch_reused);
    CHECK(scene.events(PointFate::matched, PointRule::same_feature) == 4);
    CHECK(moved.contacts[2].normal_impulse == 7);
    CHECK(moved.contacts[2].age == 2);

    CHECK(scene.place({{0.3, 0.52, 0}}).contacts.empty());
    CHECK(scene.events(PointFate::dropped, PointRule::gap) == 4);
}

TEST_CASE("the one-point manifold gains a point a step, keeps four, and drops what slides") {
    OnSlab scene{.shape = Cylinder{}};
    scene.settings.manifold = ManifoldMode::one_point;
    for (std::size_t step = 0; step < 5; ++step) {
        const Real angle = 1.2 * static_cast<Real>(step);
        CHECK(scene.place({{0, 0.499, 0}, rotation_by(0.002 * Vec3{std::cos(angle), 0, std::sin(angle)})})
                  .contacts.size() == std::min<std::size_t>(step + 1, 4));
    }
    CHECK(scene.events(PointFate::dropped, PointRule::reduction) == 1);
    CHECK(scene.place({{0.1, 0.499, 0}, rotation_by({0.002, 0, 0})}).contacts.size() == 1);
    CHECK(scene.events(PointFate::dropped, PointRule::slide) == 4);
    scene.place({{0.1, 0.499, 0}, rotation_by({0.002, 0, 0})});
    CHECK(scene.events(PointFate::replaced, PointRule::nearest) == 1);
}

TEST_CASE("round shapes stand on four points and lie on two") {
    const Quat lying = rotation_by({pi / 2, 0, 0});
    CHECK(OnSlab{.shape = Cylinder{}}.place({{0, 0.5, 0}}).contacts.size() == 4);
    CHECK(OnSlab{.shape = Cone{}}.place({{0, 0.5, 0}}).contacts.size() == 4);
    CHECK(OnSlab{.shape = Cylinder{}}.place({{0, 0.5, 0}, lying}).contacts.size() == 2);
    CHECK(OnSlab{.shape = Capsule{0.5, 1}}.place({{0, 0.5, 0}, lying}).contacts.size() == 2);
    CHECK(OnSlab{.shape = Sphere{}}.place({{0, 0.5, 0}}).contacts.size() == 1);
}

TEST_CASE("a contact reports how fast A's material moves against B's") {
    const Shape ball = Sphere{0.5};
    const Shape floor = Plane{};
    PairHandler handler;
    collide({&floor, {}, Vec3{0}, {0, 0, 1}}, {&ball, {{0, 0.5, 0}}, {0, 0.5, 0}, {3, 0, 0}, {0, 0, -2}}, {}, handler);
    CHECK(handler.cell == DispatchCell{Algorithm::convex_plane, true});
    const Contact& contact = handler.manifolds.at(0).contacts[0];
    CHECK(contact.normal == -y_axis);
    CHECK(distance(contact.relative_velocity, Vec3{-2, 0, 1}) < 1e-12);
}

}  // namespace narrowscope::testing
