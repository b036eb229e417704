/// The pruners and the routine against a plain loop over every body, while a world is edited and stepped.
#include "engine/shapes/heightfield.hpp"
#include "engine/soft/generators.hpp"
#include "engine/world/query_verdict.hpp"
#include "tests/engine/world/physics_support.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::physics_test {
namespace {

using testing::Random;

BodyId any_body(Random& random, const World& world) {
    return world.bodies()[static_cast<std::size_t>(random.below(static_cast<int>(world.bodies().size())))];
}

/// Half of them are cubes on a grid, so that queries along the axes meet edges and equal distances.
RigidBody random_obstacle(Random& random) {
    const auto motion = static_cast<Motion>(random.below(3));
    if (random.chance(0.5)) return make_body(Box{}, round(random.vector(-3, 3)), motion);
    RigidBody body =
        make_body(testing::random_convex(random, static_cast<ShapeType>(random.below(5)), random.vector(0.25, 1)),
                  Vec3{0}, motion);
    body.pose = random.pose(4);
    body.velocity = random.vector(-5, 5);
    body.angular_velocity = random.vector(-3, 3);
    return body;
}

BodyInfo random_responses(Random& random) {
    BodyInfo info;
    info.filter.set_all_responses(random.chance(0.1) ? Response::none : Response::touch);
    if (random.chance(0.3)) info.filter.set_response(visibility_channel, Response::block);
    return info;
}

void edit_at_random(Random& random, World& world) {
    const BodyId id = any_body(random, world);
    if (world.soft(id)) {
        world.edit_soft(id, [&](SoftBody& body) { carry(body, {}, {random.vector(-1, 1)}); });
        return;
    }
    if (!is_convex(world.type(id))) return;
    const RigidBody fresh = random_obstacle(random);
    switch (random.below(4)) {
    case 0: world.add(fresh, random_responses(random)); break;
    case 1: world.remove(id); break;
    case 2: world.replace(id, fresh, random_responses(random)); break;
    default: world.set_pose(id, fresh.pose); break;
    }
}

SceneQuery random_query(Random& random, const World& world) {
    SceneQuery query;
    QueryVolume& volume = query.volume;
    volume.kind = static_cast<QueryKind>(random.below(3));
    volume.max_distance = random.chance(0.2) ? 1e4 : random.uniform(0, 12);
    if (random.chance(0.4)) {
        volume.shape = Box{};
        volume.pose.position = round(random.vector(-7, 7)) / 2.0;
        volume.direction = Vec3{0};
        volume.direction[random.below(3)] = random.chance(0.5) ? 1 : -1;
    } else {
        volume.shape = testing::random_convex(random);
        volume.pose = random.pose(5);
        volume.direction = normalize(random.vector(-2, 2) - volume.pose.position);
        if (random.chance(0.2)) volume.inflation = 0.3;
    }
    if (volume.max_distance == 1e4 && volume.kind != QueryKind::overlap) volume.pose.position -= 9e3 * volume.direction;
    query.filter.multi = random.chance(0.7);
    query.options = {.search_static = random.chance(0.9),
                     .search_dynamic = random.chance(0.9),
                     .no_block = random.chance(0.2),
                     .touch_capacity = random.chance(0.2) ? 2U : 1000U};
    query.options.hits = {random.chance(0.3) ? MeshHits::all : MeshHits::nearest, random.chance(0.3)};
    if (random.chance(0.3)) query.cached = any_body(random, world);
    if (random.chance(0.3)) query.ignored = {any_body(random, world)};
    return query;
}

QueryResult brute_force(const World& world, const SceneQuery& query) {
    const bool all_touch = query.options.no_block || query.volume.kind == QueryKind::overlap;
    QueryResult result;
    for (const BodyId id : world.bodies()) {
        const bool is_static = world.rigid(id) && world.rigid(id)->motion == Motion::fixed;
        const Response response = world.info(id).filter.response_to(visibility_channel);
        if (!(is_static ? query.options.search_static : query.options.search_dynamic)) continue;
        if (response == Response::none || std::ranges::count(query.ignored, id) > 0) continue;
        std::vector<ShapeHit> hits = exact_test(query.volume, world.query_target(id), query.options.hits);
        std::ranges::sort(hits, {}, &ShapeHit::part);
        for (const ShapeHit& hit : hits) {
            if (all_touch || (response == Response::touch && query.filter.multi))
                result.touches.push_back({hit, id});
            else if (response == Response::block && (!result.block || hit.distance < result.block->distance))
                result.block = {hit, id};
        }
    }
    if (result.block)
        std::erase_if(result.touches, [&](const QueryHit& hit) { return hit.distance > result.block->distance; });
    std::ranges::stable_sort(result.touches, {}, &QueryHit::distance);
    result.touch_buffer_full = result.touches.size() > query.options.touch_capacity;
    if (result.touch_buffer_full) result.touches.resize(query.options.touch_capacity);
    return result;
}

/// To the bit.
bool same_result(const QueryResult& a, const QueryResult& b) {
    const auto same = [](const QueryHit& x, const QueryHit& y) {
        return x.body == y.body && x.distance == y.distance && x.point == y.point && x.normal == y.normal &&
               x.part == y.part && x.initial_overlap == y.initial_overlap;
    };
    return a.block.has_value() == b.block.has_value() && (!a.block || same(*a.block, *b.block)) &&
           std::ranges::equal(a.touches, b.touches, same) && a.touch_buffer_full == b.touch_buffer_full;
}

bool is_true_verdict(const World& world, const SceneQuery& query, const QueryResult& result,
                     const QueryVerdict& verdict) {
    const std::vector<ShapeHit> hits = exact_test(query.volume, world.query_target(verdict.body), query.options.hits);
    if (result.block && result.block->body == verdict.body) return verdict.fate == QueryFate::blocked;
    if (std::ranges::count(result.touches, verdict.body, &QueryHit::body) > 0)
        return verdict.fate == QueryFate::touched;
    switch (verdict.fate) {
    case QueryFate::touch_dropped: return !hits.empty() && !query.filter.multi;
    case QueryFate::buffer_full: return !hits.empty() && result.touch_buffer_full;
    case QueryFate::behind_block: return !hits.empty() && result.block && hits[0].distance >= result.block->distance;
    case QueryFate::filtered:
        return verdict.rule == FilteredBy::ignore_list || verdict.filter.of_body == Response::none;
    case QueryFate::missed: return hits.empty() && verdict.miss && verdict.miss->distance > 0;
    case QueryFate::pruned: return hits.empty();
    case QueryFate::not_searched: return !query.options.search_static || !query.options.search_dynamic;
    default: return false;
    }
}

World random_query_world(Random& random, PrunerMode mode) {
    WorldSettings settings;
    settings.gravity = {0, -1, 0};
    settings.pruners = {mode, mode, 7};
    World world(settings);
    world.add(make_body(Plane{}, {0, -4, 0}, Motion::fixed));
    std::vector<Real> heights(25);
    std::ranges::generate(heights, [&] { return random.uniform(0, 1); });
    world.add(make_body(make_heightfield(heights, 5, 1), {0, -2, 0}, Motion::fixed), random_responses(random));
    world.add(make_soft_body(block_mesh({Vec3{0.5}, {2, 2, 2}}), random.pose(2)), random_responses(random));
    world.add(make_soft_body(rope_mesh({4, 5}), random.pose(2)), random_responses(random));
    for (int count = 0; count < 40; ++count)
        world.add(random_obstacle(random), random_responses(random));
    return world;
}

TEST_CASE("queries equal brute force through random edits and steps, traced or not", "[query]") {
    const PrunerMode mode = GENERATE(PrunerMode::incremental, PrunerMode::full);
    const unsigned seed = GENERATE(1U, 2U, 3U);
    Random random(seed);
    World world = random_query_world(random, mode);
    int blocks = 0;
    for (int round = 0; round < 200; ++round) {
        CAPTURE(mode, seed, round);
        if (world.between_steps() && random.chance(0.7)) edit_at_random(random, world);
        if (random.chance(0.1)) world.commit_pruners();
        if (random.chance(0.4)) random.chance(0.7) ? world.step() : world.advance_phase();

        SceneQuery query = random_query(random, world);
        const QueryResult result = world.query(query);
        REQUIRE(same_result(result, brute_force(world, query)));
        QueryTrace trace;
        REQUIRE(same_result(result, world.query(query, {}, &trace)));
        for (const QueryVerdict& verdict : query_verdicts(world, query, trace))
            if (!is_true_verdict(world, query, result, verdict))
                FAIL("fate " << static_cast<int>(verdict.fate) << " of a " << name_of(world.type(verdict.body)));
        blocks += result.block ? 1 : 0;

        query.options.no_block = true;
        const bool hits_anything = !brute_force(world, query).touches.empty();
        query.options.any_hit = true;
        REQUIRE(world.query(query).block.has_value() == hits_anything);
    }
    CHECK(blocks > 40);
    CHECK(world.pruners().moving.trees_built() > 5);
}

TEST_CASE("the pruners' mode does not affect a simulation, and a copy's pruners have the same future", "[query]") {
    Random random(5);
    Random same_random(5);
    World world = random_query_world(random, PrunerMode::incremental);
    World other_mode = random_query_world(same_random, PrunerMode::full);
    run_for(world, 0.2);
    REQUIRE(world.pruners().moving.rebuild());
    World copy = world;
    run_for(world, 0.2);
    run_for(copy, 0.2);
    run_for(other_mode, 0.4);
    CHECK(other_mode.hash() == world.hash());
    CHECK(std::ranges::equal(world.pruners().moving.tree().nodes(), copy.pruners().moving.tree().nodes(), {},
                             &PrunerTree::Node::box, &PrunerTree::Node::box));
}

}  // namespace
}  // namespace narrowscope::physics_test
