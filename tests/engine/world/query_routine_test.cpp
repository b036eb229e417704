/// The rules of the six stages, on a corridor of unit cubes whose distances are known.
#include "engine/shapes/mesh.hpp"
#include "engine/soft/generators.hpp"
#include "engine/world/contact_query.hpp"
#include "engine/world/query_verdict.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

/// A ray from the origin along X meets it at `near_face`.
BodyId add_cube(World& world, Real near_face, Response response, Motion motion = Motion::fixed) {
    BodyInfo info;
    info.filter.set_all_responses(response);
    return world.add(make_body(Box{}, {near_face + 0.5, 0, 0}, motion), info);
}

SceneQuery ray_along_x() {
    SceneQuery query{.volume = {.max_distance = 100}};
    query.filter.multi = true;
    return query;
}

std::vector<BodyId> touched_bodies(const QueryResult& result) {
    std::vector<BodyId> bodies;
    for (const QueryHit& hit : result.touches)
        bodies.push_back(hit.body);
    return bodies;
}

QueryVerdict verdict_on(const World& world, const SceneQuery& query, BodyId body, const QueryCallbacks& calls = {}) {
    QueryTrace trace;
    static_cast<void>(world.query(query, calls, &trace));
    return query_verdict(world, query, trace, body);
}

/// Farthest first, so that a search in the order of adding meets the block late.
struct Corridor {
    World world = weightless_world();
    BodyId far_wall = add_cube(world, 12, Response::block);
    BodyId far_fog = add_cube(world, 10, Response::touch);
    BodyId crate = add_cube(world, 8, Response::block, Motion::dynamic);
    BodyId ghost = add_cube(world, 6, Response::none);
    BodyId fog = add_cube(world, 4, Response::touch);
    BodyId glass = add_cube(world, 2, Response::touch, Motion::kinematic);
    SceneQuery query = ray_along_x();

    [[nodiscard]] QueryResult run(const QueryCallbacks& calls = {}) const { return world.query(query, calls); }
    [[nodiscard]] QueryFate fate(BodyId body) const { return verdict_on(world, query, body).fate; }
    [[nodiscard]] FilteredBy rule(BodyId body, const QueryCallbacks& calls = {}) const {
        return verdict_on(world, query, body, calls).rule;
    }
};

TEST_CASE_METHOD(Corridor, "the nearest block is kept, and culls the touches behind it", "[query]") {
    if (GENERATE(false, true)) world.commit_pruners();
    const QueryResult result = run();
    REQUIRE(result.block);
    CHECK(result.block->body == crate);
    CHECK(result.block->distance == Approx(8));
    CHECK(touched_bodies(result) == std::vector{glass, fog});
    CHECK_FALSE(result.touch_buffer_full);
    CHECK(fate(crate) == QueryFate::blocked);
    CHECK(fate(fog) == QueryFate::touched);
    CHECK(fate(far_fog) == QueryFate::behind_block);
    CHECK(fate(far_wall) == QueryFate::behind_block);
    CHECK(rule(ghost) == FilteredBy::body_response);

    query.filter.multi = false;
    CHECK(run().touches.empty());
    CHECK(run().block->body == crate);
    CHECK(fate(fog) == QueryFate::touch_dropped);
}

TEST_CASE_METHOD(Corridor, "a touch as far as the block survives, and equal blocks go by the scene's order",
                 "[query]") {
    const BodyId twin = add_cube(world, 8, Response::block);
    const BodyId skin = add_cube(world, 8, Response::touch, Motion::dynamic);
    CHECK(run().block->body == crate);
    CHECK(touched_bodies(run()) == std::vector{glass, fog, skin});
    CHECK(fate(twin) == QueryFate::behind_block);
}

TEST_CASE_METHOD(Corridor, "flags leave out either pruner", "[query]") {
    query.options.search_dynamic = false;
    query.cached = crate;
    CHECK(run().block->body == far_wall);
    CHECK(touched_bodies(run()) == std::vector{fog, far_fog});
    CHECK(fate(glass) == QueryFate::not_searched);
    query.options = {.search_static = false};
    CHECK(run().block->body == crate);
    CHECK(touched_bodies(run()) == std::vector{glass});
}

TEST_CASE_METHOD(Corridor, "no-block makes every hit a touch, and any-hit overrides it", "[query]") {
    query.options.no_block = true;
    CHECK_FALSE(run().block);
    CHECK(touched_bodies(run()) == std::vector{glass, fog, crate, far_fog, far_wall});

    query.options.any_hit = true;
    CHECK(run().block->body == far_wall);
    CHECK(run().touches.empty());
    CHECK(fate(glass) == QueryFate::not_reached);
    query.ignored = {far_wall};
    CHECK(run().block->body == far_fog);
}

TEST_CASE_METHOD(Corridor, "callbacks reclassify, and a post-filter's none is never converted", "[query]") {
    std::vector<BodyId> asked;
    const QueryCallbacks before{.pre_filter = [&](BodyId body, Response so_far) {
        asked.push_back(body);
        return body == fog ? Response::none : body == crate ? Response::touch : so_far;
    }};
    CHECK(touched_bodies(run(before)) == std::vector{glass, crate, far_fog});
    CHECK(asked == std::vector{far_wall, far_fog, fog, crate, glass});
    CHECK(rule(fog, before) == FilteredBy::pre_filter);

    const QueryCallbacks after{.post_filter = [](const QueryHit& hit, Response) {
        return hit.distance > 3 && hit.distance < 5 ? Response::block : Response::none;
    }};
    query.filter.multi = false;
    CHECK(run(after).block->body == fog);
    CHECK(rule(glass, after) == FilteredBy::post_filter);
    query.options.no_block = true;
    CHECK(touched_bodies(run(after)) == std::vector{fog});
    query.options.any_hit = true;
    CHECK(run(after).block->body == fog);
}

TEST_CASE_METHOD(Corridor, "a full touch buffer is reported only if a touch before the block was lost", "[query]") {
    for (const Real near_face : {9.0, 9.5, 11.0})
        add_cube(world, near_face, Response::touch);
    query.options.touch_capacity = 2;
    CHECK(touched_bodies(run()) == std::vector{glass, fog});
    CHECK_FALSE(run().touch_buffer_full);
    CHECK(fate(far_fog) == QueryFate::behind_block);

    query.options.touch_capacity = 1;
    CHECK(touched_bodies(run()) == std::vector{glass});
    CHECK(run().touch_buffer_full);
    CHECK(run().block->body == crate);
    CHECK(fate(fog) == QueryFate::buffer_full);
}

TEST_CASE_METHOD(Corridor, "a cached body spares exact tests and changes no answer", "[query]") {
    const auto exact_tests = [&] {
        QueryTrace trace;
        const QueryResult result = world.query(query, {}, &trace);
        CHECK(result.block->body == crate);
        CHECK(touched_bodies(result) == std::vector{glass, fog});
        return std::ranges::count(trace.events, QueryStage::exact_test, &QueryEvent::stage);
    };
    CHECK(exact_tests() == 5);
    query.cached = crate;
    CHECK(exact_tests() == 3);
    query.cached = ghost;
    CHECK(exact_tests() == 5);
    world.remove(ghost);
    CHECK(exact_tests() == 5);
}

TEST_CASE_METHOD(Corridor, "an overlap lists every accepted body, touching counts, and nothing culls", "[query]") {
    query = {.volume = {.kind = QueryKind::overlap, .shape = Box{{3.5, 1, 1}}, .pose = {{8.5, 0, 0}}}};
    CHECK_FALSE(run().block);
    CHECK(touched_bodies(run()) == std::vector{far_wall, far_fog, crate, fog});
    query.options.any_hit = true;
    CHECK(run().block);
    CHECK(run().touches.empty());
}

TEST_CASE_METHOD(Corridor, "a sweep that starts inside blocks at no distance, or at minus the depth", "[query]") {
    query.volume = {.kind = QueryKind::sweep, .shape = Sphere{0.25}, .pose = {{8.5, 0.6, 0}}, .max_distance = 10};
    REQUIRE(run().block);
    CHECK(run().block->initial_overlap);
    CHECK(run().block->distance == 0);
    CHECK(run().block->normal == -x_axis);

    query.options.hits.measure_initial_overlap = true;
    CHECK(run().block->distance == Approx(-0.15));
    CHECK(run().block->normal.y == Approx(1));
    const BodyId deeper = world.add(make_body(Box{}, {8.5, 1.1, 0}));
    CHECK(run().block->body == deeper);
}

TEST_CASE_METHOD(Corridor, "a verdict names the rule that filtered a body", "[query]") {
    query.filter.blocks = 0;
    CHECK(rule(crate) == FilteredBy::query_response);
    CHECK(rule(ghost) == FilteredBy::both_responses);
    query.filter.by_object_type = true;
    CHECK(rule(ghost) == FilteredBy::object_types);
    BodyInfo info;
    info.filter.flags = filter_flag::complex_geometry;
    info.filter.mask = 4;
    world.replace(crate, *world.rigid(crate), info);
    CHECK(rule(crate) == FilteredBy::geometry);
    query.filter.mask = 6;
    CHECK(rule(crate) == FilteredBy::ignore_mask);
    query.ignored = {crate};
    CHECK(rule(crate) == FilteredBy::ignore_list);
}

TEST_CASE_METHOD(Corridor, "a verdict tells a miss, and its size, from a pruned body", "[query]") {
    const BodyId grazed = world.add(make_body(Sphere{0.5}, {1, 0.45, 0.45}));
    const BodyId grazed_later = world.add(make_body(Sphere{0.5}, {20, 0.45, 0.45}));
    const BodyId aside = world.add(make_body(Sphere{0.5}, {1, 3, 0}));
    const QueryVerdict verdict = verdict_on(world, query, grazed);
    CHECK(verdict.fate == QueryFate::missed);
    CHECK(verdict.miss.value().distance == Approx(0.45 * std::numbers::sqrt2 - 0.5));
    CHECK(fate(grazed_later) == QueryFate::pruned);
    CHECK(fate(aside) == QueryFate::pruned);
    query.volume.inflation = 0.2;
    CHECK(fate(grazed) == QueryFate::blocked);
}

TEST_CASE("each triangle of a mesh is a hit of its own", "[query]") {
    std::vector<Vec3> corners;
    for (const Real x : {3.0, 1.0, 2.0})
        corners.insert(corners.end(), {{x, -1, -1}, {x, 2, -1}, {x, -1, 2}});
    World world;
    const BodyId sheets =
        world.add(make_body(make_mesh(corners, {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}}), Vec3{0}, Motion::fixed));
    SceneQuery query = ray_along_x();
    query.options.hits.mesh_hits = MeshHits::all;
    CHECK(world.query(query).block->part.triangle == 1);
    CHECK(verdict_on(world, query, sheets).fate == QueryFate::blocked);

    const QueryCallbacks second_blocks{.post_filter = [](const QueryHit& hit, Response) {
        return hit.part.triangle == 2 ? Response::block : Response::touch;
    }};
    const QueryResult result = world.query(query, second_blocks);
    CHECK(result.block->distance == Approx(2));
    CHECK(result.touches.size() == 1);
    query.options.no_block = true;
    CHECK(world.query(query).touches.size() == 3);
}

TEST_CASE("a query in a long row visits few nodes", "[query]") {
    World world;
    for (int index = 256; index > 0; --index)
        add_cube(world, 2 * index, Response::block);
    world.commit_pruners();
    SceneQuery query = ray_along_x();
    query.volume.max_distance = 1e4;
    QueryTrace trace;
    CHECK(world.query(query, {}, &trace).block->distance == Approx(2));
    CHECK(std::ranges::count(trace.events, QueryStage::tree, &QueryEvent::stage) == 1 + 2 * 6);
    CHECK(std::ranges::count(trace.events, QueryStage::exact_test, &QueryEvent::stage) <= 4);
}

TEST_CASE("a contact query finds the contacts that the same body would have, and changes nothing", "[query]") {
    World world = world_with_floor();
    const BodyId floor = world.bodies()[0];
    const BodyId crate = add_cube(world, 0.4, Response::touch);
    add_cube(world, -1.4, Response::none);
    add_cube(world, 5, Response::block);
    const BodyId jelly = world.add(make_soft_body(block_mesh({Vec3{0.25}, {3, 3, 3}}), {{0, 0.5, 0.74}}));
    const std::uint64_t hash = world.hash();

    ContactProbe probe{.shape = Box{}, .pose = {{0, 0.45, 0}}};
    const std::vector<ProbeContacts> found = contact_query(world, probe);
    CHECK(world.hash() == hash);
    REQUIRE(found.size() == 3);
    CHECK(found[0].body == floor);
    CHECK(found[0].contacts.size() == 4);
    CHECK(found[1].body == crate);
    CHECK(found[1].response == Response::touch);
    CHECK(found[2].body == jelly);

    WorldSettings still;
    still.dynamics = false;
    world.set_settings(still);
    const BodyId real = world.add(make_body(probe.shape, probe.pose.position));
    world.detect();
    const std::array depths{0.05, 0.1, 0.01};
    const std::array normals{y_axis, -x_axis, -z_axis};
    for (std::size_t index = 0; index < 3; ++index) {
        CHECK(found[index].contacts.size() == world.contact_count(*world.find_pair(real, found[index].body)));
        for (const Contact& contact : found[index].contacts) {
            CHECK(contact.distance == Approx(-depths[index]));
            CHECK(dot(contact.normal, normals[index]) == Approx(1));
        }
    }
    probe.ignored = {real, floor, jelly};
    CHECK(contact_query(world, probe).size() == 1);
    probe.filter.group_mask = 2;
    CHECK(contact_query(world, probe).empty());
}

}  // namespace
}  // namespace narrowscope::physics_test
