/// A world's bodies: adding, changing, removing and finding them.
#include "engine/world/world.hpp"

#include "engine/soft/fem/fem_memory.hpp"
#include "engine/soft/soft_handlers.hpp"

namespace narrowscope {
namespace {

template <typename... Lists>
std::size_t bytes_of_lists(const Lists&... lists) {
    return (... + (lists.size() * sizeof(typename Lists::value_type)));
}

std::size_t soft_body_bytes(const SoftBody& body) {
    const std::size_t leaves =
        body.node_tree.leaf_count() + body.face_tree.leaf_count() + body.cluster_tree.leaf_count();
    std::size_t bytes =
        sizeof(SoftBody) + 2 * leaves * sizeof(DynamicTree::Node) +
        bytes_of_lists(body.nodes, body.links, body.faces, body.tetras, body.anchors, body.clusters, body.joints,
                       body.rest_positions, body.cones, body.rigid_contacts, body.face_rigid_contacts,
                       body.face_node_contacts, body.cluster_contacts, body.residuals);
    for (const Cluster& cluster : body.clusters)
        bytes += bytes_of_lists(cluster.nodes, cluster.masses, cluster.rest_offsets, cluster.neighbours);
    if (body.fem_memory) bytes += bytes_of_lists(body.fem_memory->impulses);
    return bytes;
}

/// Two of the flags only mirror the body, so that they can never disagree with it.
BodyInfo with_flags_of(const RigidBody* body, BodyInfo info) {
    std::uint32_t& flags = info.filter.flags;
    flags = with_flag(flags, filter_flag::continuous, body != nullptr && body->ccd);
    flags = with_flag(flags, filter_flag::static_shape, body != nullptr && body->motion == Motion::fixed);
    return info;
}

}  // namespace

World::World(const WorldSettings& settings) : settings_(settings) {}

BodyId World::occupy_slot(const BodyInfo& info) {
    assert(between_steps());
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
        rigid_.emplace_back();
    }
    const std::uint32_t index = free_slots_.back();
    free_slots_.pop_back();

    Slot& slot = slots_[index];
    slot.used = true;
    slot.edited = true;
    const BodyId id{index, slot.generation};
    set_info(id, info);
    order_.push_back(id);
    broadphase_.add(id);
    return id;
}

BodyId World::add(RigidBody body, const BodyInfo& info) {
    const BodyId id = occupy_slot(with_flags_of(&body, info));
    rigid_[id.index] = std::move(body);
    update_pruners(id);
    return id;
}

BodyId World::add(SoftBody body, const BodyInfo& info) {
    const BodyId id = occupy_slot(with_flags_of(nullptr, info));
    slots_[id.index].soft_index = soft_.size();
    body.slot = id.index;
    soft_.push_back(std::move(body));
    update_pruners(id);
    return id;
}

void World::wake_neighbours(BodyId id) {
    assert(between_steps() && contains(id));
    slots_[id.index].edited = true;
    wake(rigid_[id.index]);
    for (const Pair& pair : pairs()) {
        if (!pair.holds(id) || !pair.touching || pair.response != Response::block) continue;
        wake(rigid_[(pair.a == id ? pair.b : pair.a).index]);
    }
    if (!soft(id)) return;
    for (const Anchor& anchor : soft(id)->anchors)
        wake(rigid_[anchor.body]);
    for (const SoftJoint& joint : soft(id)->joints)
        wake(rigid_[joint.other.slot]);
}

void World::forget_in_soft_bodies(BodyId id) {
    const auto names_it = [&](const auto& entry) { return entry.body == id.index; };
    const auto other_is_it = [&](const auto& entry) { return entry.other.slot == id.index; };
    for (SoftBody& body : soft_) {
        if (body.slot == id.index) continue;
        for (const Anchor& anchor : body.anchors)
            body.nodes[anchor.node].attached = false;
        std::erase_if(body.anchors, names_it);
        for (const Anchor& anchor : body.anchors)
            body.nodes[anchor.node].attached = true;
        forget_contacts_with(body, id.index);
        std::erase_if(body.joints, other_is_it);
    }
}

void World::withdraw(BodyId id) {
    wake_neighbours(id);
    forget_in_soft_bodies(id);
    slots_[id.index].had_diverged = false;
    PairChanges changes;
    broadphase_.withdraw(id, changes);
    report_pairs(changes, edit_events_);
    pairs_visited_ = pairs().size();
}

void World::replace(BodyId id, RigidBody body, const BodyInfo& info) {
    assert(rigid(id));
    rigid_[id.index] = std::move(body);
    withdraw(id);
    set_info(id, with_flags_of(rigid(id), info));
    update_pruners(id);
}

void World::replace(BodyId id, SoftBody body, const BodyInfo& info) {
    assert(soft(id));
    withdraw(id);
    body.slot = id.index;
    soft_[*slots_[id.index].soft_index] = std::move(body);
    set_info(id, with_flags_of(nullptr, info));
    update_pruners(id);
}

void World::set_info(BodyId id, const BodyInfo& info) {
    const std::pair old_entry{slots_[id.index].info.tag, id};
    if (const auto old = std::ranges::lower_bound(by_tag_, old_entry); old != by_tag_.end() && *old == old_entry)
        by_tag_.erase(old);
    const std::pair entry{info.tag, id};
    by_tag_.insert(std::ranges::lower_bound(by_tag_, entry), entry);
    slots_[id.index].info = info;
}

void World::set_pose(BodyId id, const Pose& pose) {
    assert(rigid(id));
    rigid_[id.index].pose = pose;
    wake_neighbours(id);
    update_pruners(id);
}

void World::set_velocity(BodyId id, const Vec3& velocity, const Vec3& angular_velocity) {
    assert(rigid(id));
    rigid_[id.index].velocity = velocity;
    rigid_[id.index].angular_velocity = angular_velocity;
    wake_neighbours(id);
}

void World::edit_soft(BodyId id, const std::function<void(SoftBody&)>& edit) {
    assert(soft(id));
    wake_neighbours(id);  // Those that the edit lets go of.
    edit(soft_[*slots_[id.index].soft_index]);
    wake_neighbours(id);
    update_pruners(id);
}

void World::remove(BodyId id) {
    if (pulled_ && pulled_->body == id) pulled_.reset();
    withdraw(id);
    pruners_.fixed.remove(id);
    pruners_.moving.remove(id);
    if (const std::optional<std::size_t> gone = slots_[id.index].soft_index) {
        soft_.erase(soft_.begin() + static_cast<std::ptrdiff_t>(*gone));
        for (Slot& slot : slots_)
            if (slot.soft_index > gone) --*slot.soft_index;
    }
    std::erase(by_tag_, std::pair{info(id).tag, id});
    rigid_[id.index] = {};
    slots_[id.index] = {};
    slots_[id.index].generation = id.generation + 1;
    free_slots_.push_back(id.index);
    std::erase(order_, id);
}

void World::set_settings(const WorldSettings& settings) {
    assert(between_steps());
    if (settings.dynamics != settings_.dynamics) {
        PairChanges changes;
        broadphase_.withdraw_all(changes);
        report_pairs(changes, edit_events_);
        pairs_visited_ = 0;
    }
    settings_ = settings;
    for (const BodyId id : order_) {
        slots_[id.index].edited = true;
        wake(rigid_[id.index]);
    }
}

WorldEvent World::event_for(EventKind kind, const Pair& pair) const {
    return {kind, pair.response, slots_[pair.a.index].info.tag, slots_[pair.b.index].info.tag};
}

void World::report_pairs(const PairChanges& changes, std::vector<WorldEvent>& events) const {
    for (const Pair& pair : changes.ended) {
        if (pair.touching && reports_contacts(pair)) events.push_back(event_for(EventKind::contact_end, pair));
        events.push_back(event_for(EventKind::pair_end, pair));
    }
    for (const Pair& pair : changes.begun)
        events.push_back(event_for(EventKind::pair_begin, pair));
}

BodyId World::find(std::uint64_t tag) const {
    const auto found = std::ranges::lower_bound(by_tag_, std::pair{tag, BodyId{0, 0}});
    return found != by_tag_.end() && found->first == tag ? found->second : BodyId{};
}

BodyId World::body_in(std::uint32_t slot) const {
    return slot < slots_.size() && slots_[slot].used ? BodyId{slot, slots_[slot].generation} : BodyId{};
}

ShapeType World::type(BodyId id) const {
    assert(contains(id));
    return soft(id) ? ShapeType::soft : type_of(rigid_[id.index].shape);
}

Aabb World::bounds(BodyId id) const {
    assert(contains(id));
    return soft(id) ? bounds_of(*soft(id)) : bounds_of(rigid_[id.index]);
}

const Pair* World::find_pair(BodyId a, BodyId b) const {
    return contains(a) && contains(b) ? broadphase_.cache().find(broadphase_.key_of(a, b)) : nullptr;
}

DispatchCell World::dispatch(const Pair& pair) const {
    return settings_.narrowphase.table.at(type(pair.a), type(pair.b));
}

std::size_t World::memory_bytes() const {
    std::size_t bytes = sizeof(World) + broadphase_.memory_bytes() + events_.size() * sizeof(WorldEvent) +
                        slots_.size() * (sizeof(Slot) + sizeof(RigidBody) + 3 * sizeof(BodyId)) +
                        bytes_of_lists(soft_touches_, excluded_, modified_terms_);
    bytes += pruners_.fixed.memory_bytes() + pruners_.moving.memory_bytes();
    for (const SoftBody& body : soft_)
        bytes += soft_body_bytes(body);
    return bytes;
}

}  // namespace narrowscope
