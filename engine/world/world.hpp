/// Everything that affects a simulation's future, as one copyable value.
#pragma once

#include "engine/queries/scene_query.hpp"
#include "engine/rigid/continuous.hpp"
#include "engine/rigid/spring.hpp"
#include "engine/soft/soft_body.hpp"
#include "engine/world/admission.hpp"
#include "engine/world/contact_rules.hpp"
#include "engine/world/phase.hpp"
#include "engine/world/settings.hpp"

#include <functional>

namespace narrowscope {

/// What a world keeps about a body beside its physical state.
struct BodyInfo {
    Filter filter;          ///< The world sets its `continuous` and `static_shape` flags from the body.
    std::uint64_t tag = 0;  ///< The caller's own name for the body. It affects nothing.
    ContactRules rules;
};

/// The one body that the hand holds.
struct PulledBody {
    BodyId body;
    Spring spring;
};

enum class EventKind : std::uint8_t {
    pair_begin,
    pair_end,
    contact_begin,
    contact_stay,  ///< In every step between the two.
    contact_end,
    sleep,
    wake,
    ccd_stop,
    diverged,  ///< A soft body would have blown up; `SoftBody::diverged` names the element.
};

struct WorldEvent {
    EventKind kind = EventKind::pair_begin;
    Response response = Response::block;  ///< `touch` makes a contact event a trigger's.
    std::uint64_t tag_a = 0;              ///< Tags, because the bodies may be gone.
    std::uint64_t tag_b = 0;              ///< Unused for `sleep`, `wake` and `diverged`.
};

class World;
struct QueryTarget;
struct QueryTrace;
struct SoftPairTrace;

/// Decides whether a cached pair is tested in this step. A skipped pair keeps its contacts.
using NearCallback = std::function<bool(const World&, const Pair&)>;

/// Skips the pairs in which nothing moves.
[[nodiscard]] bool default_near_callback(const World& world, const Pair& pair);

/// Called in every step for each blocking pair that has contacts and `filter_flag::modify_contacts`, after the bodies'
/// own rules. Of a pair with a soft body, only `ignored` is read back.
using ContactCallback = std::function<void(const World&, const Pair&, std::span<const Contact>, ContactTerms&)>;

/// What a caller may plug into a step. None of it is stored in the world.
struct StepHooks {
    NearCallback near_callback = default_near_callback;
    ContactCallback modify_contacts;
    PairKey traced_pair = 0;
    PairTrace* trace = nullptr;               ///< Filled when `traced_pair` is tested. It never changes a result.
    AdvancementTrace* advancement = nullptr;  ///< Filled when that pair is swept.
    BroadphaseTrace* broadphase = nullptr;    ///< Filled for the bodies that it names.
    SoftPairTrace* soft_pair = nullptr;       ///< Filled when `traced_pair` holds a soft body and is tested.
    BodyId traced_self{};  ///< A soft body whose self collision fills `soft_self`, after the last pair.
    SoftPairTrace* soft_self = nullptr;
};

class World {
public:
    explicit World(const WorldSettings& settings = {});

    // Editing. Allowed only between steps.
    BodyId add(RigidBody body, const BodyInfo& info = {});
    BodyId add(SoftBody body, const BodyInfo& info = {});
    /// Keeps the id and the place in the order, forgets the body's pairs, and wakes what it touched. Like `remove`, it
    /// drops other bodies' anchors, joints and contacts that name this one.
    void replace(BodyId id, RigidBody body, const BodyInfo& info);
    void replace(BodyId id, SoftBody body, const BodyInfo& info);
    /// Teleports a rigid body, keeping its velocities and its pairs' handlers.
    void set_pose(BodyId id, const Pose& pose);
    void set_velocity(BodyId id, const Vec3& velocity, const Vec3& angular_velocity);
    /// The spring acts in every predict phase, and keeps its rigid body awake, until it is replaced or the body
    /// removed.
    void set_pulled(const std::optional<PulledBody>& pulled) { pulled_ = pulled; }
    /// Changes a soft body in place, keeping its pairs, and wakes what it touches. `edit` must keep its nodes and
    /// faces.
    void edit_soft(BodyId id, const std::function<void(SoftBody&)>& edit);
    void remove(BodyId id);
    void set_settings(const WorldSettings& settings);
    /// Ends a batch of edits with the rebuilds that the pruners' modes ask for, as each step does. Queries are right
    /// without it, but slower while many bodies wait in a bucket.
    void commit_pruners();
    /// Keeps two bodies from pairing whatever their filters say, or lets them again. `replace` does not undo it.
    void set_excluded(BodyId a, BodyId b, bool excluded = true);

    // Stepping.
    /// Runs the rest of this step.
    void step(const StepHooks& hooks = {});
    /// Runs the rest of the next phase.
    void advance_phase(const StepHooks& hooks = {});
    /// Runs the next pair of the narrowphase, which must be the next phase.
    void advance_pair(const StepHooks& hooks = {});
    /// Runs what is left of this step up to the solver: on a copy, this finds the collisions at the present poses.
    void detect(const StepHooks& hooks = {});

    [[nodiscard]] std::int64_t frame() const { return frame_; }  ///< Steps completed.
    [[nodiscard]] Phase next_phase() const { return next_phase_; }
    [[nodiscard]] bool between_steps() const { return next_phase_ == Phase::predict; }
    /// How many of `pairs()`, from the first, the narrowphase has visited since the last broadphase.
    [[nodiscard]] std::size_t pairs_visited() const { return pairs_visited_; }
    [[nodiscard]] const PhaseCounts& counts() const { return counts_; }
    /// Of the step in progress; between steps, of the last one.
    [[nodiscard]] std::span<const WorldEvent> events() const { return events_; }

    // Bodies.
    [[nodiscard]] const WorldSettings& settings() const { return settings_; }
    /// In the order in which they were added.
    [[nodiscard]] std::span<const BodyId> bodies() const { return order_; }
    [[nodiscard]] bool contains(BodyId id) const;
    /// The body with that tag; not `valid()` if there is none.
    [[nodiscard]] BodyId find(std::uint64_t tag) const;
    /// The body in a slot, which is how soft bodies' contacts, anchors and joints name it; not `valid()` if it is free.
    [[nodiscard]] BodyId body_in(std::uint32_t slot) const;
    /// Null for a body of the other kind, or one that is gone.
    [[nodiscard]] const RigidBody* rigid(BodyId id) const;
    [[nodiscard]] const SoftBody* soft(BodyId id) const;
    [[nodiscard]] const BodyInfo& info(BodyId id) const;
    [[nodiscard]] ShapeType type(BodyId id) const;
    [[nodiscard]] const std::optional<PulledBody>& pulled() const { return pulled_; }
    /// The tightest box around the body as it is now.
    [[nodiscard]] Aabb bounds(BodyId id) const;
    /// What the bounds phase gives the broadphase for a rigid body: `bounds`, padded for the contact threshold.
    [[nodiscard]] Aabb broadphase_box(BodyId id) const;
    /// Whether the body can move in this step, or has moved or been edited since its pairs were last tested.
    [[nodiscard]] bool is_active(BodyId id) const;

    // Pairs.
    [[nodiscard]] const Broadphase& broadphase() const { return broadphase_; }
    [[nodiscard]] std::span<const Pair> pairs() const { return broadphase_.cache().pairs(); }
    /// In either order; null if the pair is not cached.
    [[nodiscard]] const Pair* find_pair(BodyId a, BodyId b) const;
    /// Null for a pair that was never tested. A pair with a soft body has no manifolds.
    [[nodiscard]] const PairHandler* handler(const Pair& pair) const { return broadphase_.cache().handler_of(pair); }
    [[nodiscard]] DispatchCell dispatch(const Pair& pair) const;
    /// What the pair's last test found, for rigid and soft pairs alike.
    [[nodiscard]] std::vector<Contact> contacts(const Pair& pair) const;
    [[nodiscard]] std::size_t contact_count(const Pair& pair) const;
    /// Where a soft body touches itself.
    [[nodiscard]] std::vector<Contact> self_contacts(BodyId id) const;
    /// The response that the broadphase gives two bodies: `none` if their motion types or filters rule them out.
    [[nodiscard]] Response admission(BodyId a, BodyId b) const;
    /// The rules behind that answer, with their numbers.
    [[nodiscard]] PairAdmission admission_rules(BodyId a, BodyId b) const;
    [[nodiscard]] bool is_excluded(BodyId a, BodyId b) const;
    /// Whether the pair's contacts make begin, stay and end events.
    [[nodiscard]] bool reports_contacts(const Pair& pair) const;
    /// What contact modification left for the pair in the last narrowphase; null if it did not run.
    [[nodiscard]] const ContactTerms* modified_terms(const Pair& pair) const;
    /// Whether the continuous pass would stop the first body at the second. The first must be rigid.
    [[nodiscard]] bool stops_sweep(BodyId swept, BodyId obstacle) const;

    // Queries. They see the bodies as they are now, also right after an edit, and change nothing.
    /// A raycast, sweep or overlap. The trace never changes the result.
    [[nodiscard]] QueryResult query(const SceneQuery& query, const QueryCallbacks& callbacks = {},
                                    QueryTrace* trace = nullptr) const;
    /// The body's geometry, for `exact_test`.
    [[nodiscard]] QueryTarget query_target(BodyId id) const;
    [[nodiscard]] const Pruners& pruners() const { return pruners_; }

    /// Of the exact bits of every pose, velocity, sleep timer, pair and contact impulse.
    [[nodiscard]] std::uint64_t hash() const;
    /// Roughly what a copy takes. Shapes are shared, so they do not count.
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    struct Slot {
        std::uint32_t generation = 0;
        bool used = false;
        std::optional<std::size_t> soft_index;
        BodyInfo info;
        bool moved = false;   ///< By the last integration.
        bool edited = false;  ///< Since the last narrowphase.
        bool was_asleep = false;
        bool had_diverged = false;
    };

    /// A contact of a soft body that no solver sees: a trigger's, or any in collision-only mode.
    struct SoftTouch {
        PairKey pair = 0;
        Contact contact;
    };

    using ModifiedPair = std::pair<PairKey, ContactTerms>;

    // world.cpp
    BodyId occupy_slot(const BodyInfo& info);
    void wake_neighbours(BodyId id);
    void withdraw(BodyId id);
    void forget_in_soft_bodies(BodyId id);
    void set_info(BodyId id, const BodyInfo& info);
    void report_pairs(const PairChanges& changes, std::vector<WorldEvent>& events) const;
    [[nodiscard]] WorldEvent event_for(EventKind kind, const Pair& pair) const;

    // step.cpp
    void run_predict();
    void run_bounds(BroadphaseTrace* trace);
    void run_broadphase(BroadphaseTrace* trace);
    void run_solve();
    void run_integrate(const StepHooks& hooks);
    [[nodiscard]] std::vector<Stop> sweep_fast_bodies(const StepHooks& hooks);
    void report_sleep();
    void report_divergence();

    // contacts.cpp
    void visit_remaining_pairs(const StepHooks& hooks);
    /// `known_contacts` is the number that the pair has, if it has just been tested.
    void visit_next_pair(const StepHooks& hooks, std::optional<std::size_t> known_contacts = {});
    void finish_narrowphase(const StepHooks& hooks);
    void test_rigid_pair(Pair& pair, PairTrace* trace);
    [[nodiscard]] bool is_solved(const Pair& pair) const;

    // pruners.cpp
    void update_pruners(BodyId id, Refit when = Refit::now);
    void step_pruners();

    // filtering.cpp
    [[nodiscard]] bool has_flag(const Pair& pair, std::uint32_t flag) const;
    void modify_contacts(Pair& pair, const StepHooks& hooks);

    // soft_pairs.cpp
    void test_soft_pair(Pair& pair, SoftPairTrace* trace);
    void hand_over_soft_contacts(const Pair& pair, SoftPairTrace* trace);
    void test_self_collisions(const StepHooks& hooks);
    [[nodiscard]] std::vector<Contact> soft_contacts(const Pair& pair) const;

    WorldSettings settings_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<BodyId> order_;
    std::vector<std::pair<std::uint64_t, BodyId>> by_tag_;  ///< Sorted.
    std::vector<RigidBody> rigid_;  ///< By slot. Unused slots and those of soft bodies hold a fixed default.
    std::vector<SoftBody> soft_;
    std::vector<SoftTouch> soft_touches_;
    std::optional<PulledBody> pulled_;
    Broadphase broadphase_;
    Pruners pruners_;
    std::vector<PairKey> excluded_;             ///< Sorted. A key is never used again, so removed bodies leave no trap.
    std::vector<ModifiedPair> modified_terms_;  ///< Sorted.

    std::int64_t frame_ = 0;
    Phase next_phase_ = Phase::predict;
    std::size_t pairs_visited_ = 0;
    PhaseCounts counts_;
    std::vector<WorldEvent> events_;
    std::vector<WorldEvent> edit_events_;  ///< Caused by edits; the next step reports them.
};

inline bool World::contains(BodyId id) const {
    return id.index < slots_.size() && slots_[id.index].used && slots_[id.index].generation == id.generation;
}

inline const RigidBody* World::rigid(BodyId id) const {
    return contains(id) && !slots_[id.index].soft_index ? &rigid_[id.index] : nullptr;
}

inline const SoftBody* World::soft(BodyId id) const {
    return contains(id) && slots_[id.index].soft_index ? &soft_[*slots_[id.index].soft_index] : nullptr;
}

inline const BodyInfo& World::info(BodyId id) const {
    assert(contains(id));
    return slots_[id.index].info;
}

inline bool World::is_active(BodyId id) const {
    assert(contains(id));
    const Slot& slot = slots_[id.index];
    if (slot.edited || slot.moved) return true;
    return settings_.dynamics && (slot.soft_index || rigid_[id.index].is_moving());
}

}  // namespace narrowscope
