/// What filters do to a world's pairs: admission, exclusion, events and contact modification.
#include "engine/rigid/contact_constraint.hpp"
#include "engine/world/soft_touches.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

/// A soft body has no frame of its own, so its rules are in world axes.
Vec3 rule_in_world(const World& world, BodyId id, const Vec3& vector) {
    return world.rigid(id) ? world.rigid(id)->pose.rotation * vector : vector;
}

/// The soft solvers also act on contacts that are not touches yet, which would stop a body before it was let through.
std::vector<Contact> contacts_to_modify(const World& world, const Pair& pair) {
    const SoftBody* a = world.soft(pair.a);
    const SoftBody* b = world.soft(pair.b);
    std::vector<Contact> listed;
    if (a && b) listed = touches_between(*a, *b, true);
    if (a && !b) listed = touches_between(*a, *world.rigid(pair.b), pair.b.index, true);
    if (!a && b) listed = touches_between(*world.rigid(pair.a), pair.a.index, *b, true);
    if (listed.empty()) return world.contacts(pair);
    return listed;
}

void apply_contact_rules(const World& world, const Pair& pair, std::span<const Contact> contacts, ContactTerms& terms) {
    for (const BodyId id : {pair.a, pair.b}) {
        const ContactRules& rules = world.info(id).rules;
        // Normals and relative velocities are those of A against B.
        const Real sign = id == pair.b ? 1 : -1;
        if (rules.conveyor) terms.surface_velocity += sign * rule_in_world(world, id, *rules.conveyor);
        if (!rules.one_way) continue;
        const Vec3 solid_side = sign * normalize(rule_in_world(world, id, *rules.one_way));
        terms.ignored = terms.ignored || one_way_lets_pass(contacts, solid_side, pair.ignored);
    }
}

}  // namespace

PairAdmission World::admission_rules(BodyId a, BodyId b) const {
    const auto motion_of = [this](BodyId id) { return soft(id) ? Motion::dynamic : rigid_[id.index].motion; };
    return {motion_of(a), motion_of(b), info(a).filter, info(b).filter, settings_.dynamics, is_excluded(a, b)};
}

Response World::admission(BodyId a, BodyId b) const {
    return admission_rules(a, b).response();
}

bool World::is_excluded(BodyId a, BodyId b) const {
    return !excluded_.empty() && std::ranges::binary_search(excluded_, broadphase_.key_of(a, b));
}

void World::set_excluded(BodyId a, BodyId b, bool excluded) {
    assert(between_steps() && contains(a) && contains(b) && a != b);
    if (excluded == is_excluded(a, b)) return;
    wake_neighbours(a);
    wake_neighbours(b);
    const PairKey key = broadphase_.key_of(a, b);
    const auto place = std::ranges::lower_bound(excluded_, key);
    if (!excluded) {
        excluded_.erase(place);
        broadphase_.search_again(a);
        return;
    }
    excluded_.insert(place, key);
    PairChanges changes;
    broadphase_.cache().remove_if([&](const Pair& pair) { return pair.key == key; }, changes.ended);
    report_pairs(changes, edit_events_);
    pairs_visited_ = pairs().size();
}

bool World::has_flag(const Pair& pair, std::uint32_t flag) const {
    return pair_has(slots_[pair.a.index].info.filter, slots_[pair.b.index].info.filter, flag);
}

bool World::reports_contacts(const Pair& pair) const {
    // Events are all that a trigger is for.
    return pair.response == Response::touch || has_flag(pair, filter_flag::contact_events);
}

void World::modify_contacts(Pair& pair, const StepHooks& hooks) {
    if (pair.response != Response::block || !has_flag(pair, filter_flag::modify_contacts)) return;
    const std::vector<Contact> found = contacts_to_modify(*this, pair);
    ContactTerms terms = usual_terms(rigid_[pair.a.index], rigid_[pair.b.index]);
    if (!found.empty()) {
        apply_contact_rules(*this, pair, found, terms);
        if (hooks.modify_contacts) hooks.modify_contacts(*this, pair, found, terms);
        modified_terms_.emplace_back(pair.key, terms);
    }
    if (std::exchange(pair.ignored, terms.ignored) == terms.ignored) return;
    // No solver will overwrite the last impulses, which would then be shown, and used as a warm start.
    for (Manifold& manifold : broadphase_.cache().acquire_handler(pair).manifolds) {
        for (Contact& contact : manifold.contacts) {
            contact.normal_impulse = 0;
            contact.friction_impulse = Vec3{0};
        }
    }
    wake(rigid_[pair.a.index]);
    wake(rigid_[pair.b.index]);
}

const ContactTerms* World::modified_terms(const Pair& pair) const {
    const auto found = std::ranges::lower_bound(modified_terms_, pair.key, {}, &ModifiedPair::first);
    return found != modified_terms_.end() && found->first == pair.key ? &found->second : nullptr;
}

bool World::stops_sweep(BodyId swept, BodyId obstacle) const {
    if (!rigid(obstacle)) return false;
    const PairAdmission rules = admission_rules(swept, obstacle);
    if (rules.response() != Response::block) return false;
    if (!pair_has(rules.a, rules.b, filter_flag::modify_contacts)) return true;
    if (const Pair* pair = find_pair(swept, obstacle); pair && pair->ignored) return false;
    const auto lets_through = [this](BodyId platform, BodyId other) {
        const std::optional<Vec3>& solid_side = info(platform).rules.one_way;
        const Vec3 velocity = rigid(other)->twist().linear - rigid(platform)->twist().linear;
        return solid_side && dot(velocity, rule_in_world(*this, platform, *solid_side)) >= 0;
    };
    return !lets_through(obstacle, swept) && !lets_through(swept, obstacle);
}

}  // namespace narrowscope
