#include "engine/soft/cloth.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "tests/engine/world/physics_support.hpp"

#include <map>

namespace narrowscope::physics_test {
namespace {

/// A sheet that folds over a cone's tip, and a second that lands on it.
struct Heap {
    World world = world_with_floor();
    BodyId cone;
    BodyId lower;
    BodyId upper;

    explicit Heap(bool culling) {
        cone = world.add(make_body(Cone{0.1, 0.2}, {0.04, 0.2, 0.03}, Motion::fixed));
        SoftBody sheet = make_cloth({{1, 0.5}, {9, 5}}, {{0, 0.8, 0}, rotation_by({0, 0, 0.6})});
        sheet.margin = 0.03;
        sheet.collision.self = true;
        sheet.collision.cone_culling = culling;
        sheet.material.bending = 0;
        lower = world.add(sheet);
        upper = world.add(make_cloth({{0.5, 0.5}, {4, 4}}, {.position = {0, 1.2, 0}}));
    }
};

void check_accepted(const SoftBody& body, const SoftCandidate& candidate) {
    REQUIRE(candidate.contact.has_value());
    const auto [kind, index] = *candidate.contact;
    const auto agrees = [&](const auto& contact, std::uint32_t element) {
        return element == candidate.element.index && contact.distance == candidate.distance &&
               candidate.distance <= candidate.limit;
    };
    if (kind == ElementKind::node_rigid_contact) {
        REQUIRE(agrees(body.rigid_contacts.at(index), body.rigid_contacts.at(index).node));
    } else if (kind == ElementKind::face_rigid_contact) {
        REQUIRE(agrees(body.face_rigid_contacts.at(index), body.face_rigid_contacts.at(index).face));
    } else {
        REQUIRE(agrees(body.face_node_contacts.at(index), body.face_node_contacts.at(index).node));
    }
}

/// Returns how many candidates were accepted.
std::size_t check_search(const World& world, const SoftSearch& search) {
    std::size_t accepted = 0;
    for (const SoftCandidate& candidate : search.candidates) {
        if (candidate.verdict != CandidateVerdict::accepted) continue;
        REQUIRE(search.traversal.steps.at(candidate.step).action == TreeAction::report);
        check_accepted(*world.soft(world.body_in(search.body)), candidate);
        ++accepted;
    }
    return accepted;
}

std::size_t contacts_begun(const World& world) {
    return static_cast<std::size_t>(std::ranges::count(world.events(), EventKind::contact_begin, &WorldEvent::kind));
}

}  // namespace

TEST_CASE("Tracing soft pairs changes no bit, and each accepted candidate names its contact") {
    const bool culling = GENERATE(false, true);
    Heap plain(culling);
    World traced = plain.world;
    std::map<SoftSearchKind, std::size_t> accepted;
    for (int step = 0; step < 45; ++step) {
        SoftPairTrace pair;
        SoftPairTrace self;
        StepHooks hooks{.soft_pair = &pair, .traced_self = plain.lower, .soft_self = &self};
        hooks.traced_pair = traced.broadphase().key_of(plain.lower, step % 2 == 0 ? plain.cone : plain.upper);
        traced.step(hooks);
        plain.world.step();
        REQUIRE(traced.hash() == plain.world.hash());
        for (const SoftSearch& search : pair.searches)
            accepted[search.kind] += check_search(traced, search);
        REQUIRE(self.searches.size() == 1);
        REQUIRE(self.searches[0].kind == (culling ? SoftSearchKind::cones : SoftSearchKind::face_node));
        check_search(traced, self.searches[0]);
    }
    CHECK(accepted[SoftSearchKind::node_rigid] > 0);
    CHECK(accepted[SoftSearchKind::face_rigid] > 0);
    CHECK(accepted[SoftSearchKind::face_node] > 0);
}

TEST_CASE("A copy of a world with soft contacts has the same future, and forgets a removed body") {
    Heap heap(true);
    const std::size_t bytes_at_start = heap.world.memory_bytes();
    run_for(heap.world, 0.5);
    heap.world.detect();
    CHECK(heap.world.memory_bytes() > bytes_at_start);
    World copy = heap.world;
    run_for(heap.world, 0.1);
    run_for(copy, 0.1);
    CHECK(copy.hash() == heap.world.hash());

    const auto names_upper = [&](const FaceNodeContact& contact) { return contact.body == heap.upper.index; };
    REQUIRE(std::ranges::any_of(copy.soft(heap.lower)->face_node_contacts, names_upper));
    copy.remove(heap.upper);
    CHECK(std::ranges::none_of(copy.soft(heap.lower)->face_node_contacts, names_upper));
    copy.step();
}

TEST_CASE("A soft trigger, or an empty dispatch cell, lets another soft body fall through") {
    const bool trigger = GENERATE(true, false);
    WorldSettings settings;
    if (!trigger) settings.narrowphase.table.assign(ShapeType::soft, ShapeType::soft, Algorithm::none);
    World alone(settings);
    const BodyId visitor = alone.add(make_cloth({{0.5, 0.5}, {3, 3}}, {.position = {0, 0.1, 0}}));
    World world = alone;
    SoftBody sheet = make_cloth({{2, 2}, {4, 4}});
    pin_inside(sheet, {Vec3{-2}, Vec3{2}});
    Filter filter;
    if (trigger) filter.set_all_responses(Response::touch);
    world.add(sheet, {.filter = filter});

    std::size_t visits = 0;
    for (int step = 0; step < 20; ++step) {
        alone.step();
        world.step();
        visits += contacts_begun(world);
        REQUIRE(world.soft(visitor)->face_node_contacts.empty());
    }
    CHECK(visits == (trigger ? 1 : 0));
    CHECK(world.bounds(visitor) == alone.bounds(visitor));
}

TEST_CASE("With dynamics off, two cloths report their gap and stay put") {
    WorldSettings settings;
    settings.dynamics = false;
    World world(settings);
    world.add(make_cloth({{2, 2}, {2, 2}}));
    const BodyId upper = world.add(make_cloth({{0.2, 0.2}, {2, 2}}, {.position = {0.6, 0.01, 0}}));
    for (int step = 0; step < 2; ++step) {
        world.step();
        const std::vector<Contact> contacts = world.contacts(world.pairs()[0]);
        REQUIRE(contacts.size() == 4);
        for (const Contact& contact : contacts) {
            CHECK(contact.distance == Approx(0.01));
            CHECK(distance(contact.normal, -y_axis) < 1e-12);
        }
    }
    CHECK(world.bounds(upper).min.y == 0.01);
}

}  // namespace narrowscope::physics_test
