#include "engine/soft/cloth.hpp"

#include "engine/soft/position_solver.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

void step_cloth(SoftBody& cloth, int steps, std::span<RigidBody> rigid = {}, const StepSettings& settings = {}) {
    for (int step = 0; step < steps; ++step) {
        predict(cloth, settings);
        refit_node_tree(cloth);
        for (std::uint32_t index = 0; index < rigid.size(); ++index)
            find_node_contacts(cloth, rigid[index], index, settings, cloth.rigid_contacts);
        solve_soft_bodies({&cloth, 1}, rigid, {}, settings);
        integrate(cloth);
    }
}

RigidBody obstacle(const Shape& shape, const Pose& pose = {}) {
    RigidBody body;
    set_shape(body, shape);
    body.pose = pose;
    return body;
}

}  // namespace

TEST_CASE("A cloth has the stated layout, mass and area") {
    const SoftBody cloth = make_cloth({{3, 2}, {4, 3}}, {.position = {0, 5, 0}}, 6);
    REQUIRE(cloth.nodes.size() == 12);
    CHECK(distance(cloth.nodes[1].position, Vec3{-0.5, 5, -1}) < 1e-12);
    CHECK(distance(cloth.nodes[4].position, Vec3{-1.5, 5, 0}) < 1e-12);
    CHECK(cloth.nodes[0].mass == Approx(0.25));
    CHECK(cloth.nodes[5].mass == Approx(1));
    CHECK(cloth.margin == Approx(0.03));
    CHECK(cloth.links.size() == (9 + 8) + 12 + (6 + 4));
    Real area = 0;
    for (const SoftFace& face : cloth.faces) {
        area += face.rest_area;
        CHECK(distance(face.normal, y_axis) < 1e-12);
    }
    CHECK(area == Approx(6));
}

TEST_CASE("A hanging cloth keeps its pins and barely stretches") {
    SoftBody cloth = make_cloth({{2, 2}, {24, 24}});
    cloth.damping = 3;
    REQUIRE(pin_inside(cloth, {{-2, -1, -2}, {2, 1, -0.99}}) == 24);
    const Vec3 pinned = cloth.nodes[0].position;
    step_cloth(cloth, 240);
    CHECK(cloth.nodes[0].position == pinned);
    CHECK(bounds_of(cloth).min.y == Approx(-2).epsilon(0.005));
}

TEST_CASE("A soft link stretches alike for any number of substeps") {
    const auto sag = [](int substeps) {
        SoftBody cloth = make_cloth({{1, 1}, {2, 2}}, {.rotation = rotation_by(pi / 2 * x_axis)});
        cloth.material = {.stretch = 1e-4, .shear = 0, .bending = 0};
        cloth.damping = 10;
        pin(cloth, 0);
        pin(cloth, 1);
        step_cloth(cloth, 240, {}, {.soft_substeps = substeps});
        return -0.5 - bounds_of(cloth).min.y;
    };
    CHECK(sag(10) > 0.01);
    CHECK(sag(10) == Approx(sag(40)).epsilon(0.01));
}

TEST_CASE("Cloth holds on a slope or slides down it as Coulomb's law says") {
    const Real slope = GENERATE(0.2, 0.5);
    const Pose tilt{.rotation = rotation_by(slope * z_axis)};
    SoftBody cloth = make_cloth({{1, 1}, {6, 6}}, tilt * Pose{.position = {0, 0.01, 0}});
    RigidBody ground = obstacle(Plane{}, tilt);
    step_cloth(cloth, 60, {&ground, 1});
    const Real speed = 9.81 * std::max(0.0, std::sin(slope) - 0.25 * std::cos(slope));
    CHECK(length(momentum_of(cloth)) == Approx(speed).margin(0.01));
    CHECK(cloth.rigid_contacts.front().sliding_kept == Approx(speed > 0 ? 1 : 0).margin(0.01));
}

TEST_CASE("Fast cloth does not pass through a shape with no thickness") {
    SoftBody cloth = make_cloth({{1, 1}, {6, 6}}, {.position = {0, 1.3, 0}});
    set_velocity(cloth, {0, -50, 0});
    RigidBody sheet = obstacle(Triangle{{Vec3{-9, 0, -9}, Vec3{9, 0, -9}, Vec3{0, 0, 9}}});
    step_cloth(cloth, 10, {&sheet, 1});
    CHECK(bounds_of(cloth).min.y == Approx(cloth.margin));
}

TEST_CASE("Cloth that starts inside a body is eased out, not shot out") {
    SoftBody cloth = make_cloth({{1, 1}, {6, 6}}, {.position = {0, -0.3, 0}});
    RigidBody ground = obstacle(Plane{});
    for (int step = 0; step < 240; ++step) {
        step_cloth(cloth, 1, {&ground, 1});
        REQUIRE(bounds_of(cloth).max.y < 0.1);
    }
    CHECK(bounds_of(cloth).min.y == Approx(cloth.margin));
}

}  // namespace narrowscope
