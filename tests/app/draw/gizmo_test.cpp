#include "app/draw/gizmo_drag.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

/// A gizmo somewhere in the view of some camera.
struct GizmoStage {
    Pointer pointer;
    Gizmo gizmo;
    Real size = 0;

    GizmoStage(testing::Random& random, GizmoMode mode) {
        const Real scale = random.magnitude(1e-3, 1e3);
        pointer.camera = {random.vector(-scale, scale), scale, random.uniform(-4, 4), random.uniform(-1.5, 1.5)};
        pointer.camera.orthographic = random.chance(0.5);
        pointer.camera.up_axis = random.chance(0.5) ? UpAxis::y : UpAxis::z;
        pointer.view_size = {900, 500};
        gizmo = {mode, {pointer.camera.target + random.vector(-0.1, 0.1) * scale, random.rotation()}};
        size = gizmo.size(pointer);
    }

    /// `offset` is from the gizmo's centre, in its radii.
    [[nodiscard]] Pointer over(const Vec3& offset) const {
        Pointer moved = pointer;
        moved.pixel = pointer.camera.project(gizmo.frame.position + size * offset, pointer.view_size).value();
        return moved;
    }
    [[nodiscard]] Real facing(int axis) const {
        return std::abs(dot(gizmo.axis(axis), pointer.camera.towards_viewer(gizmo.frame.position)));
    }
    [[nodiscard]] Transformation dragged(GizmoHandle handle, const Vec3& from, const Vec3& to,
                                         const SnapSteps& steps = {}) const {
        GizmoDrag drag(gizmo, handle, over(from));
        drag.follow(over(to), steps);
        return drag.transformation();
    }
};

}  // namespace

TEST_CASE("gizmo: arrows and squares move and scale by the pointer's travel in the world") {
    testing::Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        GizmoStage stage(random, GizmoMode::move);
        const int axis = random.below(3);
        const Vec3 along = stage.gizmo.axis(axis);
        const Vec3 u = stage.gizmo.axis((axis + 1) % 3);
        const Vec3 v = stage.gizmo.axis((axis + 2) % 3);
        const Vec3 spot = 0.45 * (u + v);
        const Real travel = random.uniform(-2, 2);
        const Real factor = random.uniform(0.1, 3);
        const auto miss = [&](const Transformation& change, const Vec3& expected) {
            return distance((change.to - change.from) / stage.size, expected);
        };
        const bool has_arrow = stage.facing(axis) < 0.97;
        const bool has_square = stage.facing(axis) > 0.3;
        if (has_arrow)
            CHECK(miss(stage.dragged({HandleKind::axis, axis}, along, (1 + travel) * along), travel * along) < 1e-9);
        const Vec3 slide = travel * u + 0.3 * v;
        if (has_square) CHECK(miss(stage.dragged({HandleKind::plane, axis}, spot, spot + slide), slide) < 1e-9);

        stage.gizmo.mode = GizmoMode::scale;
        Vec3 one{1};
        one[axis] = factor;
        if (has_arrow) {
            CHECK(distance(stage.dragged({HandleKind::axis, axis}, 0.7 * along, 0.7 * factor * along).factors, one) <
                  1e-9);
            CHECK(stage.dragged({HandleKind::axis, axis}, along, -along).factors[axis] > 0);
        }
        if (has_square)
            CHECK(distance(stage.dragged({HandleKind::plane, axis}, spot, factor * spot).factors, factor / one) < 1e-9);
    }
}

TEST_CASE("gizmo: a ring follows the pointer through whole turns, and rolls when seen edge on") {
    testing::Random random(2);
    int rolled = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const GizmoStage stage(random, GizmoMode::rotate);
        const Vec3 axis = stage.gizmo.axis(1);
        const Vec3 to_viewer = stage.pointer.camera.towards_viewer(stage.gizmo.frame.position);
        const Vec3 front = normalize(to_viewer - dot(to_viewer, axis) * axis);
        const bool edge_on = stage.facing(1) < 0.25;
        const Real degrees = edge_on ? random.uniform(-10, 10) : random.uniform(-700, 700);
        GizmoDrag drag(stage.gizmo, {HandleKind::axis, 1}, stage.over(front));
        for (int step = 1; step <= 20; ++step)
            drag.follow(stage.over(glm::angleAxis(glm::radians(degrees) * step / 20, axis) * front), {});
        CHECK(drag.degrees() == Approx(degrees).epsilon(edge_on ? 0.25 : 1e-9));
        CHECK(distance(drag.transformation().turn * axis, axis) < 1e-12);
        rolled += edge_on ? 1 : 0;
    }
    CHECK(rolled > 20);
}

TEST_CASE("gizmo: snapping gives round numbers, and leaves the other coordinates' bits") {
    testing::Random random(3);
    GizmoStage stage(random, GizmoMode::move);
    stage.pointer.camera = {};
    stage.gizmo.frame = {{0.04, 0.123, -0.7}};
    stage.size = stage.gizmo.size(stage.pointer);
    const SnapSteps steps{0.1, 15, 0.25};
    const Vec3 moved_tip = (1 + 0.27 / stage.size) * x_axis;
    CHECK(stage.dragged({HandleKind::axis, 0}, x_axis, moved_tip, steps).to == Vec3{0.3, 0.123, -0.7});

    stage.gizmo.mode = GizmoMode::scale;
    stage.gizmo.stretch = Stretch::upright;
    CHECK(stage.dragged({HandleKind::axis, 0}, x_axis, 1.45 * x_axis, steps).factors == Vec3{1.5, 1, 1.5});

    stage.gizmo.mode = GizmoMode::rotate;
    const Quat turn = stage.dragged({HandleKind::axis, 1}, z_axis, x_axis + 0.1 * z_axis, steps).turn;
    CHECK(distance(turn * z_axis, x_axis) < 1e-15);
    CHECK(stage.dragged({HandleKind::axis, 1}, z_axis, z_axis + 0.1 * x_axis, steps).is_identity());
}

TEST_CASE("gizmo: every handle that is drawn can be picked, and a view along an axis drops what is useless") {
    testing::Random random(4);
    for (int trial = 0; trial < 60; ++trial) {
        const GizmoStage stage(random, static_cast<GizmoMode>(trial % 3));
        Pointer pointer = stage.over(2.0 * stage.pointer.camera.axes()[0]);
        CHECK(!pick_handle(stage.gizmo, pointer));
        for (const HandleOutline& outline : outlines_of(stage.gizmo, pointer)) {
            const auto picks_it = [&](const Vec2& pixel) {
                pointer.pixel = pixel;
                return pick_handle(stage.gizmo, pointer) == outline.handle;
            };
            CHECK(std::ranges::any_of(outline.points, picks_it));
        }
    }
    const Pointer from_the_front{{.yaw = 0, .pitch = 0}, {900, 500}};
    std::vector<GizmoHandle> handles;
    for (const HandleOutline& outline : outlines_of({}, from_the_front))
        handles.push_back(outline.handle);
    CHECK(handles == std::vector<GizmoHandle>{{HandleKind::plane, 2}, {HandleKind::axis, 0}, {HandleKind::axis, 1}});
}

}  // namespace narrowscope
