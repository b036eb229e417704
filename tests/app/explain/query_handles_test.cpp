#include "app/explain/query_handles.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {
namespace {

/// The yard, with a ray that meets the crate's side after 2.5 m.
struct YardWithRay {
    Session session{testing::yard()};
    QueryDescription ray{.id = session.new_id(), .name = "ray", .placement = {{-3, 0.5, 0}}, .max_distance = 5};

    YardWithRay() { REQUIRE(session.edit(AddQuery{ray})); }
};

}  // namespace

TEST_CASE_METHOD(YardWithRay, "A query's answer follows every edit while paused") {
    CHECK(session.answer(ray.id)->block->distance == Approx(2.5));
    REQUIRE(session.edit(MoveObject{testing::crate_id, {{1, 0.5, 0}}}));
    CHECK(session.answer(ray.id)->block->distance == Approx(3.5));

    session.seek(2);
    for (const Real shift : {-1.0, -2.0, -3.0})
        REQUIRE(session.edit(ChangeQuery{dragged(ray, QueryHandle::end, shift * x_axis)}));
    CHECK_FALSE(session.answer(ray.id)->block);
    CHECK(session.document().inputs.size() == 1);
    session.seek(1);
    CHECK(session.answer(ray.id)->block);

    session.select_pair(testing::crate_id, ray.id);
    CHECK(session.selected_query_and_body() == QueryAndBody{ray.id, testing::crate_id});
    CHECK_FALSE(session.selected_pair());
    REQUIRE(session.edit(RemoveObject{ray.id}));
    CHECK(session.answer(ray.id) == nullptr);
    CHECK(session.name_of(ray.id) == "ray");
}

TEST_CASE_METHOD(YardWithRay, "Once a frame is integrated, queries see the poses on show") {
    ray.placement.position = {3, 2.5, 0};
    ray.direction = -y_axis;
    REQUIRE(session.edit(ChangeQuery{ray}));
    CHECK(session.answer(ray.id)->block->distance == Approx(0.25));
    session.go_to_phase(Phase::integrate);
    const Real height = session.world().rigid(session.live().body_of(testing::ball_id))->pose.position.y;
    REQUIRE(height < 1.999);
    CHECK(session.answer(ray.id)->block->distance == Approx(2.25 - height));
}

TEST_CASE_METHOD(YardWithRay, "A query is picked by its ends or its path, and dragging one end leaves the other") {
    const auto pick_at = [&](const Vec3& point) {
        Pointer pointer{.view_size = {1000, 600}};
        pointer.pixel = *pointer.camera.project(point, pointer.view_size) + Vec2{0, 2};
        return pick_query(session, pointer, infinity);
    };
    CHECK(pick_at(ray.placement.position).value().handle == QueryHandle::start);
    CHECK(pick_at(ray.end()).value().handle == QueryHandle::end);
    CHECK(pick_at({-1, 0.5, 0}).value().handle == QueryHandle::whole);
    CHECK_FALSE(pick_at({-1, 1, 0}));

    const Vec3 shift{1, 2, 3};
    const QueryDescription by_start = dragged(ray, QueryHandle::start, shift);
    CHECK(distance(by_start.end(), ray.end()) < 1e-12);
    CHECK(by_start.placement.position == ray.placement.position + shift);
    const QueryDescription by_end = dragged(ray, QueryHandle::end, shift);
    CHECK(distance(by_end.end(), ray.end() + shift) < 1e-12);
    CHECK(by_end.placement == ray.placement);
    CHECK(session.edit(ChangeQuery{dragged(ray, QueryHandle::end, {-5, 0, 0})}));
}

TEST_CASE_METHOD(YardWithRay, "A sweep is drawn with its shape at the block, and dashed beyond it") {
    ray.type = QueryType::sweep;
    ray.shape = ShapeDescription::build(Sphere{0.2}).value();
    REQUIRE(session.edit(ChangeQuery{ray}));
    DrawList list;
    draw_scene(list, session, {});
    const Vec3 stop{-0.7, 0.5, 0};
    const auto at_block = std::ranges::find(list.solids, palette::query_block.with_alpha(0.5), &DrawSolid::outline);
    REQUIRE(at_block != list.solids.end());
    CHECK(distance(at_block->pose.position, stop) < 1e-6);
    CHECK(std::ranges::any_of(list.lines, [&](const DrawLine& line) {
        return line.style.dashed && distance(line.from, stop) < 1e-6 && line.to == ray.end();
    }));
}

}  // namespace narrowscope
