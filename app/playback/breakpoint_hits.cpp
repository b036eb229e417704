#include "app/playback/breakpoint_hits.hpp"

#include "app/document/live_query.hpp"
#include "engine/spatial/static_tree.hpp"
#include "engine/world/tunnelling.hpp"

namespace narrowscope {
namespace {

ObjectId object_in(const World& world, BodyId body) {
    return {static_cast<std::uint32_t>(world.info(body).tag)};
}

Real least_distance_of(std::span<const Contact> contacts) {
    Real least = infinity;
    for (const Contact& contact : contacts)
        least = std::min(least, contact.distance);
    return least;
}

/// Each normal is measured against the nearest old one. So a box in a corner, with two steady normals, does not count,
/// while a new contact on a mesh's inner edge does.
Real largest_turn(std::span<const Contact> before, std::span<const Contact> now) {
    if (before.empty()) return 0;
    Real largest_chord = 0;
    for (const Contact& contact : now) {
        Real chord = infinity;
        for (std::size_t old = 0; old < before.size() && chord > largest_chord; ++old)
            chord = std::min(chord, distance(contact.normal, before[old].normal));
        largest_chord = std::max(largest_chord, chord);
    }
    return 2 * std::asin(std::min(largest_chord / 2, 1.0));
}

/// The test of the pair's parts that ran out of iterations, if any did.
const Separation* capped_test(const World& world, const Pair* pair) {
    const PairHandler* handler = pair != nullptr ? world.handler(*pair) : nullptr;
    if (handler == nullptr) return nullptr;
    for (const Manifold& manifold : handler->manifolds)
        if (manifold.closest.termination == Termination::iteration_cap) return &manifold.closest;
    return nullptr;
}

/// Holds every point of the body throughout the step.
Aabb path_bounds(const World& start, const World& after, BodyId id) {
    const Aabb ends = merged(start.bounds(id), after.bounds(id));
    const RigidBody* body = after.rigid(id);
    if (body == nullptr) return ends;
    // A point of a turning body leaves the straight line between its ends by less than this.
    return ends.padded(body->radius * std::min(2.0, length(body->twist().angular) * after.settings().time_step));
}

bool has_moved(const World& start, const World& after, BodyId id) {
    const RigidBody* body = after.rigid(id);
    if (body == nullptr) return true;
    const Pose& before = start.rigid(id)->pose;
    return body->pose.position != before.position || body->pose.rotation != before.rotation;
}

/// The bodies whose paths may have crossed, by their places in the world's order. The pair cache will not do: a body
/// that jumps a wall never pairs with it.
std::vector<std::pair<std::size_t, std::size_t>> crossing_paths(const World& start, const World& after) {
    const std::span<const BodyId> bodies = after.bodies();
    std::vector<StaticTree::Item> paths;
    std::vector<bool> moved;
    for (const BodyId id : bodies) {
        // The tree splits at boxes' centres, which a plane's lacks.
        const Aabb path = path_bounds(start, after, id);
        const Vec3 far_away{1e30};
        paths.push_back(
            {{glm::max(path.min, -far_away), glm::min(path.max, far_away)}, static_cast<std::int32_t>(paths.size())});
        moved.push_back(has_moved(start, after, id));
    }
    const StaticTree tree = build_static_tree(paths);
    std::vector<std::pair<std::size_t, std::size_t>> crossing;
    for (std::size_t mover = 0; mover < bodies.size(); ++mover) {
        if (!moved[mover]) continue;
        tree.query(paths[mover].box, [&](std::int32_t found) {
            const auto other = static_cast<std::size_t>(found);
            if (other > mover || !moved[other]) crossing.emplace_back(std::min(mover, other), std::max(mover, other));
        });
    }
    std::ranges::sort(crossing);
    return crossing;
}

using QueryRoles = std::map<ObjectId, QueryRole>;

QueryRoles roles_in_answer(const LiveScene& live, const QueryDescription& query) {
    const QueryAnswer answer = run_query(live, query);
    QueryRoles roles;
    for (const QueryHit& touch : answer.touches)
        roles[live.object_of(touch.body)] = QueryRole::touch;
    if (answer.block) roles[live.object_of(answer.block->body)] = QueryRole::block;
    return roles;
}

/// One breakpoint against one step.
class HitFinder {
public:
    HitFinder(const Breakpoint& breakpoint, std::size_t place, const WatchedStep& step,
              std::vector<BreakpointHit>& hits)
        : breakpoint_(breakpoint), place_(place), step_(step), before_(step.arrival.world), after_(step.after),
          hits_(hits) {}

    void find() {
        switch (breakpoint_.kind) {
        case BreakKind::tunnel: return find_tunnels();
        case BreakKind::query_change: return find_query_changes();
        case BreakKind::contact_end: find_lost_pairs(); break;
        default: break;
        }
        for (std::size_t index = 0; index < after_.pairs().size(); ++index)
            check_pair(after_.pairs()[index], index);
    }

private:
    BreakpointHit& add(ObjectId a, ObjectId b, Phase phase, Real value = 0) {
        hits_.push_back({place_, breakpoint_.kind, {before_.frame(), phase}, a, b, value});
        return hits_.back();
    }

    void check_pair(const Pair& pair, std::size_t index) {
        const ObjectId a = object_in(after_, pair.a);
        const ObjectId b = object_in(after_, pair.b);
        if (!breakpoint_.watches(a, b)) return;
        const Pair* old = before_.broadphase().cache().find(pair.key);
        if (breakpoint_.kind == BreakKind::pair) {
            if (old == nullptr) add(a, b, Phase::broadphase);
        } else if (const std::optional<Real> value = narrowphase_change(old, pair)) {
            add(a, b, Phase::narrowphase, *value).cursor.pairs = index + 1;
        }
    }

    /// The hit's value, if the pair's test made one. `old` is null for a new pair.
    [[nodiscard]] std::optional<Real> narrowphase_change(const Pair* old, const Pair& pair) const {
        const bool touched = old != nullptr && old->touching;
        const auto old_contacts = [&] { return touched ? before_.contacts(*old) : std::vector<Contact>(); };
        const Real limit = breakpoint_.limit;
        switch (breakpoint_.kind) {
        case BreakKind::contact_begin:
            if (pair.touching && !touched) return least_distance_of(after_.contacts(pair));
            break;
        case BreakKind::contact_end:
            if (touched && !pair.touching) return 0;
            break;
        case BreakKind::penetration:
            if (const Real depth = -least_distance_of(after_.contacts(pair)); depth > limit)
                if (-least_distance_of(old_contacts()) <= limit) return depth;
            break;
        case BreakKind::normal_turn:
            if (const Real angle = largest_turn(old_contacts(), after_.contacts(pair)); angle > limit) return angle;
            break;
        case BreakKind::iteration_cap:
            if (const Separation* test = capped_test(after_, &pair); test != nullptr)
                if (capped_test(before_, old) == nullptr) return test->iterations;
            break;
        default: break;
        }
        return std::nullopt;
    }

    /// A pair that parts quickly leaves the cache while it still has contacts.
    void find_lost_pairs() {
        for (const Pair& old : before_.pairs()) {
            if (!old.touching || after_.broadphase().cache().find(old.key) != nullptr) continue;
            const ObjectId a = object_in(before_, old.a);
            const ObjectId b = object_in(before_, old.b);
            if (breakpoint_.watches(a, b)) add(a, b, Phase::broadphase);
        }
    }

    void find_tunnels() {
        if (!after_.between_steps()) return;
        const World& start = step_.start.world;
        for (const auto& places : crossing_paths(start, after_)) {
            const BodyId first = after_.bodies()[places.first];
            const BodyId second = after_.bodies()[places.second];
            const ObjectId a = object_in(after_, first);
            const ObjectId b = object_in(after_, second);
            if (!breakpoint_.watches(a, b)) continue;
            if (const std::optional<Tunnelling> found = find_tunnelling(after_, {start, first}, {start, second}))
                add(a, b, Phase::integrate, found->travel);
        }
    }

    void find_query_changes() {
        if (step_.start.scene().queries.empty()) return;
        if (&step_.arrival != &step_.start) compare_answers(step_.arrival, step_.start, Phase::predict);
        if (!after_.between_steps()) return;
        LiveScene moved = step_.start;
        moved.world = after_;
        compare_answers(step_.start, moved, Phase::integrate);
    }

    void compare_answers(const LiveScene& earlier, const LiveScene& later, Phase phase) {
        const auto rules_out = [&](ObjectId chosen, ObjectId query) {
            return chosen != query && later.scene().find_query(chosen) != nullptr;
        };
        for (const QueryDescription& query : later.scene().queries) {
            if (rules_out(breakpoint_.a, query.id) || rules_out(breakpoint_.b, query.id)) continue;
            const QueryDescription* old_query = earlier.scene().find_query(query.id);
            if (old_query == nullptr) continue;
            QueryRoles was = roles_in_answer(earlier, *old_query);
            QueryRoles is = roles_in_answer(later, query);
            for (const auto& role : was)
                is.try_emplace(role.first, QueryRole::missed);
            for (const auto& [body, role] : is) {
                if (was[body] == role || !breakpoint_.watches(query.id, body)) continue;
                BreakpointHit& hit = add(query.id, body, phase);
                hit.was = was[body];
                hit.is = role;
            }
        }
    }

    const Breakpoint& breakpoint_;
    std::size_t place_;
    const WatchedStep& step_;
    const World& before_;
    const World& after_;
    std::vector<BreakpointHit>& hits_;
};

}  // namespace

bool any_enabled(std::span<const Breakpoint> breakpoints) {
    return std::ranges::any_of(breakpoints, &Breakpoint::enabled);
}

bool comes_before(const Cursor& first, const Cursor& second) {
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    return std::pair(first.phase, first.pairs.value_or(all)) < std::pair(second.phase, second.pairs.value_or(all));
}

std::vector<BreakpointHit> find_hits(std::span<const Breakpoint> breakpoints, const WatchedStep& step) {
    std::vector<BreakpointHit> hits;
    for (std::size_t place = 0; place < breakpoints.size(); ++place)
        if (breakpoints[place].enabled) HitFinder(breakpoints[place], place, step, hits).find();
    std::ranges::stable_sort(hits, comes_before, &BreakpointHit::cursor);
    return hits;
}

std::vector<BreakpointHit> step_watched(LiveScene& run, const Document& document,
                                        std::span<const Breakpoint> breakpoints) {
    const std::span<const Input> inputs = inputs_at(document, run.world.frame());
    if (!any_enabled(breakpoints)) {
        run.apply(inputs);
        run.world.step();
        return {};
    }
    std::optional<LiveScene> arrival;
    if (!inputs.empty()) arrival = run;
    run.apply(inputs);
    World after = run.world;
    after.step();
    std::vector<BreakpointHit> hits = find_hits(breakpoints, {arrival ? *arrival : run, run, after});
    run.world = std::move(after);
    return hits;
}

}  // namespace narrowscope
