#include "engine/broadphase/broadphase.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

#include <set>

using namespace narrowscope;

namespace {

using SlotPairs = std::set<std::pair<std::uint32_t, std::uint32_t>>;

Response admit_every_pair(BodyId, BodyId) {
    return Response::block;
}

Aabb cube_at(const Vec3& centre, Real half = 0.5) {
    return {centre - half, centre + half};
}

/// A broadphase under random edits, beside plain lists of what it should hold.
class Crowd {
public:
    Crowd(std::uint64_t seed, std::size_t slots)
        : random_(seed), boxes_(slots), reach_(std::cbrt(static_cast<Real>(slots))) {}

    void step() {
        PairChanges changes;
        const Real restless = random_.chance(0.5) ? 0.08 : 0.8;
        for (std::uint32_t slot = 0; slot < boxes_.size(); ++slot)
            if (random_.chance(restless)) disturb(slot, changes);
        broadphase_.settle();
        broadphase_.find_pairs(admit, changes);

        for (const Pair& pair : changes.ended)
            REQUIRE(from_events_.erase(std::minmax(pair.a.index, pair.b.index)) == 1);
        for (const Pair& pair : changes.begun)
            REQUIRE(from_events_.insert(std::minmax(pair.a.index, pair.b.index)).second);
    }

    void check() const {
        SlotPairs cached;
        for (const Pair& pair : broadphase_.cache().pairs())
            cached.insert(std::minmax(pair.a.index, pair.b.index));
        REQUIRE(cached.size() == broadphase_.cache().pairs().size());
        REQUIRE(std::ranges::is_sorted(broadphase_.cache().pairs(), {}, &Pair::key));
        REQUIRE(cached == from_events_);
        REQUIRE(cached == brute_force([&](std::uint32_t slot) { return broadphase_.fat_bounds({slot}); }));
        REQUIRE(std::ranges::includes(cached, brute_force([&](std::uint32_t slot) { return boxes_[slot]; })));
        REQUIRE(broadphase_.moving_tree().leaf_count() + broadphase_.fixed_tree().leaf_count() == population());
    }

    [[nodiscard]] std::size_t population() const {
        return boxes_.size() - static_cast<std::size_t>(std::ranges::count_if(boxes_, &Aabb::empty));
    }

    [[nodiscard]] std::size_t moving_leaves() const { return broadphase_.moving_tree().leaf_count(); }

private:
    static Response admit(BodyId a, BodyId b) {
        return (a.index + b.index) % 7 == 5 ? Response::none : Response::block;
    }

    void disturb(std::uint32_t slot, PairChanges& changes) {
        Aabb& box = boxes_[slot];
        Vec3 travel{0};
        if (!box.empty() && random_.chance(0.2)) {
            broadphase_.withdraw({slot}, changes);
            box = {};
            return;
        }
        if (box.empty() || random_.chance(0.1)) {
            if (box.empty()) broadphase_.add({slot});
            box = cube_at(random_.vector(-reach_, reach_) / 2.0, random_.uniform(0.1, 0.8));
        } else {
            travel = random_.direction() * random_.magnitude(0.001, 0.3);
            box = {box.min + travel, box.max + travel};
        }
        broadphase_.update({slot}, box, travel, {});
    }

    template <typename BoxOf>
    [[nodiscard]] SlotPairs brute_force(BoxOf box_of) const {
        SlotPairs found;
        for (std::uint32_t a = 0; a < boxes_.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes_.size(); ++b) {
                if (boxes_[a].empty() || boxes_[b].empty() || admit({a}, {b}) == Response::none) continue;
                if (overlaps(box_of(a), box_of(b))) found.emplace(a, b);
            }
        }
        return found;
    }

    testing::Random random_;
    std::vector<Aabb> boxes_;
    Real reach_;
    Broadphase broadphase_;
    SlotPairs from_events_;
};

}  // namespace

TEST_CASE("The pair cache and its events match brute force") {
    Crowd crowd(1, 80);
    for (int step = 0; step < 400; ++step) {
        crowd.step();
        crowd.check();
    }
}

TEST_CASE(
    "The pair cache matches brute force in trees that are large enough to resize their leaves and to be rebuilt") {
    Crowd crowd(3, 1500);
    std::size_t large_steps = 0;
    for (int step = 0; step < 30; ++step) {
        crowd.step();
        crowd.check();
        if (crowd.moving_leaves() >= Broadphase::large_tree) ++large_steps;
    }
    CHECK(large_steps > 5);
}

TEST_CASE("A body that crosses a large tree does not drag its branch along") {
    Broadphase broadphase;
    constexpr std::uint32_t count = 1000;
    const auto place_of = [](std::uint32_t slot) { return 2.0 * Vec3{slot % 100, slot / 100, 0}; };
    for (std::uint32_t slot = 0; slot < count; ++slot)
        broadphase.add({slot});
    Real cost_when_built = 0;
    std::set<LeafCause> causes;
    for (int step = 0; step < 300; ++step) {
        BroadphaseTrace trace{.body = {0}};
        for (std::uint32_t slot = 0; slot < count; ++slot)
            broadphase.update({slot}, cube_at(place_of(slot) + (slot == 0 ? 0.6 * step : 0) * x_axis), Vec3{0}, {},
                              &trace);
        broadphase.settle();
        if (step == 0) cost_when_built = broadphase.moving_tree().cost();
        causes.insert(trace.operations.back().cause);
    }
    CHECK(causes == std::set{LeafCause::added, LeafCause::moved, LeafCause::drifted});
    CHECK(broadphase.moving_tree().cost() < 1.1 * cost_when_built);
}

TEST_CASE("The broadphase passes through zero, one and two leaves") {
    Crowd crowd(2, 3);
    std::array<int, 4> visits{};
    for (int step = 0; step < 20'000; ++step) {
        crowd.step();
        crowd.check();
        ++visits[crowd.population()];
    }
    CHECK(std::ranges::min(visits) > 20);
}

TEST_CASE("A body is fixed after a step without an update, and returns with its pairs") {
    Broadphase broadphase;
    PairChanges changes;
    for (const std::uint32_t slot : {0U, 1U}) {
        broadphase.add({slot});
        broadphase.update({slot}, cube_at({slot, 0, 0}), Vec3{0}, {});
    }
    const auto finish_step = [&] {
        broadphase.settle();
        broadphase.find_pairs(admit_every_pair, changes);
    };
    finish_step();
    CHECK(broadphase.moving_tree().leaf_count() == 2);
    finish_step();
    CHECK(broadphase.fixed_tree().leaf_count() == 2);

    broadphase.update({1}, cube_at({0.9, 0, 0}), Vec3{0}, {});
    finish_step();
    CHECK(broadphase.moving_tree().leaf_count() == 1);
    CHECK(changes.begun.size() == 1);
    CHECK(changes.ended.empty());
    CHECK(broadphase.cache().pairs()[0].age == 2);
}

TEST_CASE("A handler stays with its pair, and goes back to the pool clean") {
    PairCache cache;
    std::vector<Pair> events;
    cache.merge(std::array{Pair{.key = 5}});
    cache.acquire_handler(cache.pairs()[0]).manifolds.resize(2);

    cache.merge(std::array{Pair{.key = 3}});
    REQUIRE(cache.pairs().size() == 2);
    CHECK(cache.handler_of(*cache.find(3)) == nullptr);
    CHECK(cache.handler_of(*cache.find(5))->manifolds.size() == 2);

    cache.remove_if([](const Pair& pair) { return pair.key == 5; }, events);
    CHECK(cache.acquire_handler(cache.pairs()[0]).manifolds.empty());
    CHECK(cache.pool_size() == 1);
}

TEST_CASE("Two filters take the weaker response") {
    Filter wall{.channel = world_static_channel};
    Filter ghost{.channel = 31};
    CHECK(response_between(wall, ghost) == Response::block);
    ghost.set_response(world_static_channel, Response::touch);
    CHECK(response_between(wall, ghost) == Response::touch);
    CHECK(response_between(ghost, Filter{}) == Response::block);
    wall.set_response(31, Response::none);
    CHECK(response_between(ghost, wall) == Response::none);
}
