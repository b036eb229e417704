/// The contacts that a shape would have if it were put into a world, after Bullet's contact test.
#pragma once

#include "engine/world/world.hpp"

namespace narrowscope {

struct ContactProbe {
    Shape shape;  ///< Any shape, convex or not.
    Pose pose;
    Filter filter;  ///< A body's: both sides must agree.
    std::vector<BodyId> ignored;
};

struct ProbeContacts {
    BodyId body;
    Response response = Response::block;
    std::vector<Contact> contacts;  ///< The probe is A, and at rest. There is at least one.
};

/// The contacts that a shape at rest, as A, would have with one body, whatever its filter.
[[nodiscard]] std::vector<Contact> probe_body(const World& world, const Shape& shape, const Pose& pose, BodyId body);

/// Runs the world's own handlers and settings against every body, static and sleeping ones too, and lists those with
/// contacts in the world's order. No pair is made, no body wakes and no event fires.
[[nodiscard]] std::vector<ProbeContacts> contact_query(const World& world, const ContactProbe& probe);

}  // namespace narrowscope
