#include "engine/world/diagnosis.hpp"

#include "engine/world/body_gap.hpp"

namespace narrowscope {
namespace {

Aabb box_for_broadphase(const World& world, BodyId id) {
    return world.soft(id) ? world.soft(id)->node_tree.bounds() : world.broadphase_box(id);
}

PairFate run_narrowphase(World& world, BodyId a, BodyId b) {
    PairFate fate = PairFate::unpaired;
    StepHooks hooks;
    hooks.near_callback = [&](const World& running, const Pair& pair) {
        const bool wanted = default_near_callback(running, pair);
        if (pair.holds(a) && pair.holds(b)) fate = wanted ? PairFate::tested : PairFate::skipped;
        return wanted;
    };
    world.detect(hooks);
    return fate;
}

std::optional<InnerEdgeContact> worst_inner_edge(const PairTrace& trace) {
    // Less than a degree throws nothing off its course.
    Real least_cosine = std::cos(pi / 180);
    std::optional<InnerEdgeContact> worst;
    for (const LeafTrace& leaf : trace.leaves) {
        const InnerEdgeTrace& edge = leaf.inner_edge;
        const Separation& raw = leaf.separation;
        if (edge.action == InnerEdgeAction::none || dot(raw.normal, edge.face_normal) >= least_cosine) continue;
        least_cosine = dot(raw.normal, edge.face_normal);
        worst = {std::max(leaf.a.part.triangle, leaf.b.part.triangle), edge.neighbour, raw.point_b, raw.normal,
                 edge.face_normal};
    }
    return worst;
}

/// Tests two rigid bodies afresh, for what only their parts can tell.
void examine_parts(const World& world, const RigidBody& a, const RigidBody& b, PairDiagnosis& diagnosis) {
    NarrowphaseSettings settings = world.settings().narrowphase;
    settings.fix_inner_edges = true;
    PairHandler handler;
    PairTrace trace;
    collide(collider_of(a), collider_of(b), settings, handler, &trace);
    diagnosis.inner_edge = worst_inner_edge(trace);
    if (handler.contact_count() > 0 || !diagnosis.contacts.empty()) return;
    for (const LeafTrace& leaf : trace.leaves) {
        if (leaf.cell.algorithm != Algorithm::none) continue;
        diagnosis.types = {type_of(leaf.a.shape), type_of(leaf.b.shape)};
        diagnosis.cell = leaf.cell;
    }
}

}  // namespace

std::string_view name_of(Gate gate) {
    constexpr std::array<std::string_view, all_gates.size()> names{"motion",   "sleep",    "filter",  "bounds",
                                                                   "dispatch", "distance", "response"};
    return names.at(static_cast<std::size_t>(gate));
}

bool PairDiagnosis::passes(Gate gate) const {
    switch (gate) {
    case Gate::motion: return admission.motion_passes();
    case Gate::sleep: return admission.motion_rule() != MotionRule::has_dynamic || awake[0] || awake[1];
    case Gate::filter: return admission.filter_passes();
    // The broadphase compares leaves, which are a little larger than these boxes.
    case Gate::bounds: return overlaps(boxes[0], boxes[1]) || !contacts.empty();
    case Gate::dispatch: return cell.algorithm != Algorithm::none;
    case Gate::distance: return step_measured() ? !contacts.empty() : gap.distance <= threshold;
    case Gate::response: return response_between(admission.a, admission.b) == Response::block && !ignored;
    }
    return false;
}

bool PairDiagnosis::colliding() const {
    return std::ranges::all_of(all_gates, [this](Gate gate) { return passes(gate); });
}

PairDiagnosis diagnose(const World& start, BodyId a, BodyId b, bool integrate) {
    assert(start.between_steps() && a != b);
    PairDiagnosis diagnosis{.admission = start.admission_rules(a, b),
                            .types = {start.type(a), start.type(b)},
                            .cell = start.settings().narrowphase.table.at(start.type(a), start.type(b)),
                            .threshold = contact_threshold(start, a, b),
                            .gap = gap_between(start, a, b)};
    World world = start;
    diagnosis.fate = run_narrowphase(world, a, b);
    diagnosis.boxes = {box_for_broadphase(world, a), box_for_broadphase(world, b)};

    world.advance_phase();
    const auto is_awake = [&](BodyId id) { return world.soft(id) || world.rigid(id)->is_moving(); };
    diagnosis.awake = {is_awake(a), is_awake(b)};
    diagnosis.soft_pushes = count_soft_pushes(world, a, b);
    if (const Pair* pair = world.find_pair(a, b); pair && pair->touching) {
        diagnosis.contacts = world.contacts(*pair);
        diagnosis.ignored = pair->ignored;
    }
    if (world.rigid(a) && world.rigid(b) && (has_parts(world.type(a)) || has_parts(world.type(b))))
        examine_parts(world, *world.rigid(a), *world.rigid(b), diagnosis);
    if (!integrate) return diagnosis;

    world.advance_phase();
    diagnosis.stopped = was_stopped(world, a, b);
    diagnosis.tunnelling = find_tunnelling(world, {start, a}, {start, b});
    return diagnosis;
}

}  // namespace narrowscope
