#include "engine/narrowphase/manifold_rules.hpp"

namespace narrowscope {
namespace {

/// Moves the best of the points from `kept` on to that place. A later one must win by `lead`, so that rounding does
/// not pick differently from step to step.
template <typename Score>
void pick_next(Patch& patch, std::size_t kept, Real lead, Score score) {
    std::size_t best = kept;
    Real to_beat = score(patch[kept]) + lead;
    for (std::size_t i = kept + 1; i < patch.size(); ++i) {
        const Real scored = score(patch[i]);
        if (scored <= to_beat) continue;
        best = i;
        to_beat = scored + lead;
    }
    std::swap(patch[kept], patch[best]);
}

/// Puts first the deepest point, the one farthest from it, and the two that then add the most area.
void put_best_four_first(Patch& patch, const Vec3& normal, Real threshold) {
    const Real lead = 0.005 * threshold;
    const auto area = [&](std::size_t from, std::size_t to, const PatchPoint& p) {
        return dot(cross(patch[to].on_a - patch[from].on_a, p.on_a - patch[from].on_a), normal);
    };
    pick_next(patch, 0, lead, [](const PatchPoint& p) { return -p.distance; });
    pick_next(patch, 1, lead, [&](const PatchPoint& p) { return distance(p.on_a, patch[0].on_a); });
    const Real area_lead = lead * distance(patch[0].on_a, patch[1].on_a);
    pick_next(patch, 2, area_lead, [&](const PatchPoint& p) { return std::abs(area(0, 1, p)); });
    const Real outwards = area(0, 1, patch[2]) > 0 ? -1 : 1;
    pick_next(patch, 3, area_lead, [&](const PatchPoint& p) {
        return std::max({outwards * area(0, 1, p), outwards * area(1, 2, p), outwards * area(2, 0, p)});
    });
}

std::size_t slot_to_evict(const FixedVector<Contact, manifold_capacity>& contacts, const Contact& fresh) {
    const auto* deepest = std::min_element(contacts.begin(), contacts.end(),
                                           [](const Contact& a, const Contact& b) { return a.distance < b.distance; });
    std::size_t evicted = 0;
    Real largest = -1;
    for (std::size_t slot = 0; slot < contacts.size(); ++slot) {
        if (&contacts[slot] == deepest && deepest->distance < fresh.distance) continue;
        auto survivors = contacts;
        survivors.erase_at(slot);
        const Real area = length_squared(
            cross(fresh.anchor_a - survivors[0].anchor_a, survivors[2].anchor_a - survivors[1].anchor_a));
        if (area <= largest) continue;
        largest = area;
        evicted = slot;
    }
    return evicted;
}

}  // namespace

void ManifoldUpdate::report(PointFate fate, PointRule rule, Real value, const Contact& contact) const {
    if (events_ != nullptr) events_->push_back({fate, rule, value, threshold_, contact});
}

Contact ManifoldUpdate::contact_at(const PatchPoint& point, const Vec3& normal) const {
    const Vec3 on_b = frame_a_.point(point.on_b);
    return {.point_a = frame_a_.point(point.on_a),
            .point_b = on_b,
            .normal = frame_a_.direction(normal),
            .distance = point.distance,
            .anchor_a = point.on_a,
            .anchor_b = frame_b_.local_point(on_b),
            .feature = point.feature};
}

/// A point that slides keeps its place on one of the two shapes, so the nearer anchor counts.
ManifoldUpdate::Match ManifoldUpdate::match(const Contact& fresh) const {
    std::size_t nearest = 0;
    Real least = infinity;
    for (std::size_t i = 0; i < manifold_.contacts.size(); ++i) {
        if (adopted_[i]) continue;
        const Contact& old = manifold_.contacts[i];
        const Real squared =
            std::min(length_squared(old.anchor_a - fresh.anchor_a), length_squared(old.anchor_b - fresh.anchor_b));
        if (old.feature == fresh.feature && fresh.feature != 0 && squared <= square(threshold_))
            return {i, std::sqrt(squared), PointRule::same_feature};
        nearest = squared < least ? i : nearest;
        least = std::min(least, squared);
    }
    return {nearest, std::sqrt(least), least <= square(threshold_) ? PointRule::nearest : PointRule::no_neighbour};
}

void ManifoldUpdate::adopt(Contact& fresh, const Match& old, PointFate fate) {
    if (old.rule == PointRule::no_neighbour) {
        fresh.serial = manifold_.next_serial++;
        report(PointFate::created, old.rule, old.distance, fresh);
        return;
    }
    const Contact& before = manifold_.contacts[old.index];
    fresh.serial = before.serial;
    fresh.age = before.age + (fate == PointFate::matched ? 1 : 0);  // A replaced point has aged in the refresh.
    fresh.normal_impulse = before.normal_impulse;
    fresh.friction_impulse = before.friction_impulse;
    report(fate, old.rule, old.distance, fresh);
    adopted_[old.index] = true;
}

void ManifoldUpdate::refresh() {
    for (std::size_t i = 0; i < manifold_.contacts.size();) {
        Contact& contact = manifold_.contacts[i];
        contact.point_a = frame_a_.point(contact.anchor_a);
        const Vec3 on_b = frame_b_.point(contact.anchor_b);
        contact.distance = dot(contact.point_a - on_b, contact.normal);
        contact.point_b = contact.point_a - contact.distance * contact.normal;
        ++contact.age;
        const Real slide = distance(contact.point_b, on_b);
        const Real strain = std::max(contact.distance, slide);
        if (strain <= threshold_) {
            report(PointFate::kept, PointRule::still_valid, strain, contact);
            ++i;
        } else {
            report(PointFate::dropped, slide > contact.distance ? PointRule::slide : PointRule::gap, strain, contact);
            manifold_.contacts.erase_at(i);
        }
    }
}

void ManifoldUpdate::add_point(const PatchPoint& point, const Vec3& normal) {
    if (point.distance > threshold_) return;
    Contact fresh = contact_at(point, normal);
    const Match old = match(fresh);
    adopt(fresh, old, PointFate::replaced);
    if (old.rule != PointRule::no_neighbour) manifold_.contacts.erase_at(old.index);
    if (manifold_.contacts.full()) {
        const std::size_t slot = slot_to_evict(manifold_.contacts, fresh);
        report(PointFate::dropped, PointRule::reduction, 0, manifold_.contacts[slot]);
        manifold_.contacts[slot] = fresh;
    } else {
        manifold_.contacts.push_back(fresh);
    }
}

void ManifoldUpdate::replace_with(Patch& patch, const Vec3& normal) {
    patch.erase_if([&](const PatchPoint& point) { return point.distance > threshold_; });
    if (patch.size() > manifold_capacity) put_best_four_first(patch, normal, threshold_);
    for (std::size_t i = manifold_capacity; events_ != nullptr && i < patch.size(); ++i) {
        report(PointFate::dropped, PointRule::reduction, 0, contact_at(patch[i], normal));
    }

    SmallVector<Contact, manifold_capacity> fresh;
    const std::uint32_t first_new_serial = manifold_.next_serial;
    for (std::size_t i = 0; i < std::min(patch.size(), manifold_capacity); ++i) {
        fresh.push_back(contact_at(patch[i], normal));
        adopt(fresh[i], match(fresh[i]), PointFate::matched);
    }
    // The load on the pair has not gone with the points that carried it: the new points start with it shared out.
    Real load = 0;
    for (std::size_t i = 0; i < manifold_.contacts.size(); ++i) {
        if (adopted_[i]) continue;
        const Contact& old = manifold_.contacts[i];
        load += old.normal_impulse * std::max(0.0, dot(old.normal, frame_a_.direction(normal)));
        report(PointFate::dropped, PointRule::not_in_patch, 0, old);
    }
    for (Contact& contact : fresh) {
        if (contact.serial >= first_new_serial)
            contact.normal_impulse = load / (manifold_.next_serial - first_new_serial);
    }
    manifold_.contacts.clear();
    for (const Contact& contact : fresh)
        manifold_.contacts.push_back(contact);
}

void ManifoldUpdate::clear(Real gap) {
    for (const Contact& old : manifold_.contacts)
        report(PointFate::dropped, gap > threshold_ ? PointRule::gap : PointRule::not_in_patch, gap, old);
    manifold_.contacts.clear();
}

}  // namespace narrowscope
