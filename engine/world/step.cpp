/// The phases of a step. The narrowphase's work on each pair is in contacts.cpp.
#include "engine/core/threads.hpp"
#include "engine/rigid/contact_solver.hpp"
#include "engine/rigid/islands.hpp"
#include "engine/soft/anchors.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/continuous_pass.hpp"
#include "engine/soft/fem/fem_solver.hpp"
#include "engine/soft/position_solver.hpp"
#include "engine/soft/soft_handlers.hpp"
#include "engine/soft/soft_trees.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t bodies_worth_a_thread = 256;

/// The soft bodies that must not cross each other, or themselves.
std::vector<SoftBodyPair> swept_soft_pairs(const World& world) {
    std::vector<SoftBodyPair> swept;
    for (const Pair& pair : world.pairs()) {
        const PairHandler* handler = world.handler(pair);
        if (pair.response != Response::block || pair.ignored) continue;
        if (!handler || handler->cell.algorithm != Algorithm::soft_soft) continue;
        if (is_swept(*world.soft(pair.a), *world.soft(pair.b))) swept.push_back({pair.a.index, pair.b.index});
    }
    for (const BodyId id : world.bodies())
        if (const SoftBody* body = world.soft(id); body && body->collision.self && is_swept(*body, *body))
            swept.push_back({id.index, id.index});
    return swept;
}

template <typename SoftContact>
std::size_t count_pushed(const std::vector<SoftContact>& contacts) {
    const auto pushed = [](const SoftContact& contact) { return contact.impulse != Vec3{0}; };
    return static_cast<std::size_t>(std::ranges::count_if(contacts, pushed));
}

}  // namespace

void World::step(const StepHooks& hooks) {
    detect(hooks);
    while (!between_steps())
        advance_phase(hooks);
}

void World::detect(const StepHooks& hooks) {
    while (next_phase_ <= Phase::narrowphase)
        advance_phase(hooks);
}

void World::advance_phase(const StepHooks& hooks) {
    switch (next_phase_) {
    case Phase::predict: run_predict(); break;
    case Phase::bounds: run_bounds(hooks.broadphase); break;
    case Phase::broadphase: run_broadphase(hooks.broadphase); break;
    case Phase::narrowphase:
        visit_remaining_pairs(hooks);
        finish_narrowphase(hooks);
        break;
    case Phase::solve: run_solve(); break;
    case Phase::integrate: run_integrate(hooks); break;
    }
    next_phase_ = all_phases[(static_cast<std::size_t>(next_phase_) + 1) % all_phases.size()];
}

void World::advance_pair(const StepHooks& hooks) {
    assert(next_phase_ == Phase::narrowphase);
    if (pairs_visited_ < pairs().size()) visit_next_pair(hooks);
    if (pairs_visited_ == pairs().size()) advance_phase(hooks);
}

void World::run_predict() {
    events_ = edit_events_;
    edit_events_.clear();
    counts_.awake_bodies = 0;
    if (!settings_.dynamics) {
        std::ranges::for_each(soft_, forget_contacts);
        return;
    }

    for (const SoftBody& body : soft_)
        wake_joined_bodies(body, rigid_);
    if (pulled_) wake(rigid_[pulled_->body.index]);
    for (RigidBody& body : rigid_) {
        predict(body, settings_);
        if (body.is_simulated()) ++counts_.awake_bodies;
    }
    if (pulled_) pull(rigid_[pulled_->body.index], pulled_->spring, settings_);
    for (SoftBody& body : soft_) {
        predict(body, settings_);
        if (body.model == SoftModel::finite_element) predict_finite_elements(body, settings_);
    }
    counts_.awake_bodies += soft_.size();
}

Aabb World::broadphase_box(BodyId id) const {
    const RigidBody& body = rigid_[id.index];
    const bool pairs_kinematics = body.motion == Motion::kinematic && info(id).filter.has(filter_flag::kinematic_pairs);
    // Contacts begin before shapes touch, at a gap set by the smaller one, so either body's padding covers it.
    // Leaving it to the dynamic body keeps a wide floor from pairing with everything well above it.
    const Real size = size_of(body.shape);
    const bool padded = std::isfinite(size) && (body.is_dynamic() || !settings_.dynamics || pairs_kinematics);
    const Aabb box = bounds_of(body).padded(padded ? tolerance::contact_threshold * size : 0);
    return soft_.empty() || !settings_.dynamics ? box : merged(box, swept_bounds_of(body, settings_));
}

void World::run_bounds(BroadphaseTrace* trace) {
    counts_.boxes_updated = 0;
    counts_.leaves_reinserted = 0;
    thread_local std::vector<Aabb> box_memory;
    box_memory.resize(slots_.size());
    const std::span boxes = box_memory;
    parallel_for(soft_.size(), 1, [&](std::size_t index) {
        if (!is_active(body_in(soft_[index].slot))) return;
        refit_trees(soft_[index]);
        boxes[soft_[index].slot] = soft_[index].node_tree.bounds();
    });
    parallel_for(order_.size(), bodies_worth_a_thread, [&](std::size_t index) {
        if (const BodyId id = order_[index]; is_active(id) && !soft(id)) boxes[id.index] = broadphase_box(id);
    });
    for (const BodyId id : order_) {
        if (!is_active(id)) continue;
        const RigidBody& body = rigid_[id.index];
        const Vec3 travel = settings_.dynamics && body.is_moving() ? body.velocity * settings_.time_step : Vec3{0};
        ++counts_.boxes_updated;
        if (broadphase_.update(id, boxes[id.index], travel, settings_.broadphase, trace)) ++counts_.leaves_reinserted;
    }
    broadphase_.settle(trace);
}

void World::run_broadphase(BroadphaseTrace* trace) {
    thread_local PairChanges changes;
    changes.begun.clear();
    changes.ended.clear();
    broadphase_.find_pairs([this](BodyId a, BodyId b) { return admission(a, b); }, changes, trace);
    report_pairs(changes, events_);
    counts_.pairs = pairs().size();
    counts_.pairs_begun = changes.begun.size();
    counts_.pairs_ended = changes.ended.size();

    pairs_visited_ = 0;
    soft_touches_.clear();
    modified_terms_.clear();
    counts_.pairs_tested = 0;
    counts_.pairs_touching = 0;
    counts_.contacts = 0;
}

void World::run_solve() {
    counts_.islands = 0;
    counts_.contacts_solved = 0;
    if (!settings_.dynamics) return;

    thread_local std::vector<ContactPair> blocking;
    blocking.clear();
    for (std::size_t index = 0; index < pairs().size(); ++index) {
        Pair& pair = broadphase_.cache().pairs()[index];
        broadphase_.cache().prefetch_handler_ahead(index);
        if (!pair.touching || !is_solved(pair) || soft(pair.a) || soft(pair.b)) continue;
        blocking.push_back(
            {pair.a.index, pair.b.index, broadphase_.cache().acquire_handler(pair).manifolds, modified_terms(pair)});
    }
    for (const SoftBody& body : soft_)
        wake_anchored_bodies(body, rigid_);
    wake_islands(rigid_, blocking, settings_);
    const SolverReport report = solve_contacts(rigid_, blocking, settings_);
    const std::vector<SoftBodyPair> swept = soft_.empty() ? std::vector<SoftBodyPair>{} : swept_soft_pairs(*this);
    solve_soft_bodies(soft_, rigid_, blocking, settings_, swept);
    solve_finite_elements(soft_, rigid_, blocking, settings_);
    stop_crossings(soft_, swept);

    counts_.islands = report.islands;
    counts_.contacts_solved = report.contacts;
    for (const SoftBody& body : soft_)
        counts_.contacts_solved += count_pushed(body.rigid_contacts) + count_pushed(body.face_rigid_contacts) +
                                   count_pushed(body.face_node_contacts) + count_pushed(body.cluster_contacts);
}

std::vector<Stop> World::sweep_fast_bodies(const StepHooks& hooks) {
    const auto id_of = [this](std::uint32_t slot) { return BodyId{slot, slots_[slot].generation}; };
    const auto blocks = [&](std::uint32_t a, std::uint32_t b) { return stops_sweep(id_of(a), id_of(b)); };
    bool traced_b_first = false;
    const auto trace_for = [&](std::uint32_t a, std::uint32_t b) -> AdvancementTrace* {
        if (!hooks.advancement || broadphase_.key_of(id_of(a), id_of(b)) != hooks.traced_pair) return nullptr;
        traced_b_first = broadphase_.proxy(b).rank < broadphase_.proxy(a).rank;
        return hooks.advancement;
    };
    std::vector<Stop> stops = find_stops(rigid_, settings_.time_step, {blocks, trace_for});
    if (traced_b_first) swap_sides(*hooks.advancement);
    for (const Stop& stop : stops)
        events_.push_back({.kind = EventKind::ccd_stop,
                           .tag_a = slots_[stop.body].info.tag,
                           .tag_b = slots_[stop.obstacle].info.tag});
    return stops;
}

void World::run_integrate(const StepHooks& hooks) {
    counts_.bodies_moved = 0;
    if (settings_.dynamics) {
        const std::vector<Stop> stops = sweep_fast_bodies(hooks);
        for (std::size_t index = 0; index < rigid_.size(); ++index) {
            slots_[index].moved = rigid_[index].is_moving();
            if (slots_[index].moved) ++counts_.bodies_moved;
        }
        parallel_for(rigid_.size(), bodies_worth_a_thread,
                     [&](std::size_t index) { integrate(rigid_[index], settings_); });
        for (const Stop& stop : stops)
            rigid_[stop.body].pose = stop.pose;
        parallel_for(soft_.size(), 1, [&](std::size_t index) { integrate(soft_[index]); });
        counts_.bodies_moved += soft_.size();
        if (settings_.sleeping) update_sleep(rigid_, settings_);
    }
    step_pruners();
    report_sleep();
    report_divergence();
    ++frame_;
}

void World::report_divergence() {
    for (const SoftBody& body : soft_) {
        Slot& slot = slots_[body.slot];
        if (body.diverged && !slot.had_diverged)
            events_.push_back({.kind = EventKind::diverged, .tag_a = slot.info.tag});
        slot.had_diverged = body.diverged.has_value();
    }
}

void World::report_sleep() {
    counts_.bodies_asleep = 0;
    for (const BodyId id : order_) {
        Slot& slot = slots_[id.index];
        const bool asleep = rigid_[id.index].asleep;
        if (asleep) ++counts_.bodies_asleep;
        if (asleep != slot.was_asleep)
            events_.push_back({.kind = asleep ? EventKind::sleep : EventKind::wake, .tag_a = slot.info.tag});
        slot.was_asleep = asleep;
    }
}

}  // namespace narrowscope
