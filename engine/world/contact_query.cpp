#include "engine/world/contact_query.hpp"

#include "engine/soft/soft_handlers.hpp"
#include "engine/soft/soft_trees.hpp"
#include "engine/world/admission.hpp"
#include "engine/world/soft_touches.hpp"

namespace narrowscope {
namespace {

std::vector<Contact> probe_rigid(const RigidBody& probe, const RigidBody& body, const WorldSettings& settings) {
    PairHandler handler;
    collide(collider_of(probe), collider_of(body), settings.narrowphase, handler);
    std::vector<Contact> contacts;
    for (const Manifold& manifold : handler.manifolds)
        contacts.insert(contacts.end(), manifold.contacts.begin(), manifold.contacts.end());
    return contacts;
}

/// Takes a copy, because the handler writes into the soft body's own lists.
std::vector<Contact> probe_soft(const RigidBody& probe, SoftBody body, const WorldSettings& settings) {
    if (settings.narrowphase.table.at(ShapeType::soft, type_of(probe.shape)).algorithm == Algorithm::none) return {};
    forget_contacts(body);
    for (SoftNode& node : body.nodes)
        node.predicted = node.position;
    refit_trees(body);
    detect_soft_rigid(body, probe, BodyId::no_slot, settings);
    return touches_between(probe, BodyId::no_slot, body);
}

std::vector<Contact> probe_either(const World& world, const RigidBody& probe, BodyId id) {
    return world.soft(id) ? probe_soft(probe, *world.soft(id), world.settings())
                          : probe_rigid(probe, *world.rigid(id), world.settings());
}

RigidBody stand_in_for(const Shape& shape, const Pose& pose) {
    RigidBody body;
    set_shape(body, shape);
    body.pose = pose;
    return body;
}

std::vector<BodyId> bodies_near(const World& world, const RigidBody& probe) {
    // The smaller shape sets the contact threshold, so the probe's is enough, unless it is endless.
    const Real size = size_of(probe.shape);
    if (!std::isfinite(size)) return {world.bodies().begin(), world.bodies().end()};
    const Aabb box = bounds_of(probe).padded(tolerance::contact_threshold * size);
    std::vector<BodyId> bodies = world.pruners().fixed.overlapping(box);
    std::ranges::copy(world.pruners().moving.overlapping(box), std::back_inserter(bodies));
    std::ranges::sort(bodies, {}, [&](BodyId id) { return world.broadphase().proxy(id.index).rank; });
    return bodies;
}

}  // namespace

std::vector<Contact> probe_body(const World& world, const Shape& shape, const Pose& pose, BodyId body) {
    return probe_either(world, stand_in_for(shape, pose), body);
}

std::vector<ProbeContacts> contact_query(const World& world, const ContactProbe& probe) {
    const RigidBody stand_in = stand_in_for(probe.shape, probe.pose);
    std::vector<ProbeContacts> found;
    for (const BodyId id : bodies_near(world, stand_in)) {
        const Response response = PairAdmission{.a = probe.filter, .b = world.info(id).filter}.filter_response();
        if (response == Response::none || std::ranges::find(probe.ignored, id) != probe.ignored.end()) continue;
        std::vector<Contact> contacts = probe_either(world, stand_in, id);
        if (!contacts.empty()) found.push_back({id, response, std::move(contacts)});
    }
    return found;
}

}  // namespace narrowscope
