#include "app/playback/inspection.hpp"

#include "engine/narrowphase/pair_trace.hpp"

namespace narrowscope {
namespace {

std::optional<PlacedShape> placed_shape_of(const World& world, BodyId id) {
    const RigidBody* body = world.rigid(id);
    if (!body) return std::nullopt;
    return PlacedShape{body->shape, body->pose};
}

Separation deepest_node_contact(const std::vector<Contact>& contacts, Algorithm algorithm) {
    Separation result;
    result.algorithm = algorithm;
    if (contacts.empty()) return result;
    const Contact& deepest = *std::ranges::min_element(contacts, {}, &Contact::distance);
    result.distance = result.lower = result.upper = deepest.distance;
    result.normal = deepest.normal;
    result.point_a = deepest.point_a;
    result.point_b = deepest.point_b;
    result.termination = Termination::closed_form;
    return result;
}

/// Runs the narrowphase up to and including `pair`, which is tested even if the step would skip it.
void run_through_pair(World& world, const Pair& pair, PairTrace* trace, PairInspection& inspection) {
    if (const PairHandler* handler = world.handler(pair)) inspection.before = *handler;

    bool visited = false;
    StepHooks hooks{.traced_pair = pair.key, .trace = trace};
    hooks.near_callback = [&](const World& running, const Pair& candidate) {
        const bool wanted = default_near_callback(running, candidate);
        if (candidate.key != pair.key) return wanted;
        inspection.source = wanted ? InspectionSource::simulated : InspectionSource::skipped;
        visited = true;
        return true;
    };
    while (!visited)
        world.advance_pair(hooks);

    inspection.after = *world.handler(pair);
    inspection.contacts = world.contacts(pair);
    if (!trace)
        inspection.closest = deepest_node_contact(inspection.contacts, inspection.cell.algorithm);
    else if (const Manifold* nearest = inspection.after.nearest())
        inspection.closest = nearest->closest;
}

std::shared_ptr<const AdvancementTrace> trace_sweep(const World& start, BodyId a, BodyId b) {
    if (!start.rigid(a)->ccd && !start.rigid(b)->ccd) return nullptr;
    World world = start;
    const auto trace = std::make_shared<AdvancementTrace>();
    world.step({.traced_pair = world.broadphase().key_of(a, b), .advancement = trace.get()});
    return trace->steps.empty() ? nullptr : trace;
}

}  // namespace

PairInspection inspect_pair(const LiveScene& start, ObjectPair objects) {
    World world = start.world;
    while (world.next_phase() != Phase::narrowphase)
        world.advance_phase();

    PairInspection inspection;
    BodyId a = start.body_of(objects.a);
    BodyId b = start.body_of(objects.b);
    if (world.broadphase().proxy(b.index).rank < world.broadphase().proxy(a.index).rank) std::swap(a, b);
    inspection.objects = {start.object_of(a), start.object_of(b)};
    inspection.body_a = a;
    inspection.body_b = b;
    inspection.response = world.admission(a, b);
    inspection.cell = world.settings().narrowphase.table.at(world.type(a), world.type(b));
    inspection.a = placed_shape_of(world, a);
    inspection.b = placed_shape_of(world, b);

    const auto trace = inspection.a && inspection.b ? std::make_shared<PairTrace>() : nullptr;
    inspection.trace = trace;
    if (trace) inspection.advancement = trace_sweep(start.world, a, b);
    if (const Pair* pair = world.find_pair(a, b)) {
        run_through_pair(world, *pair, trace.get(), inspection);
    } else if (trace) {
        inspection.closest = query_pair(*inspection.a, *inspection.b, {}, trace.get()).separation;
    }
    return inspection;
}

}  // namespace narrowscope
