#include "engine/world/world.hpp"

#include <bit>

namespace narrowscope {
namespace {

/// FNV-1a over whole words, with a rotation that carries each word's high bits down into the rest.
class StateHasher {
public:
    void add_word(std::uint64_t word) { state_ = std::rotl((state_ ^ word) * 0x100000001B3ULL, 29); }
    void add(Real number) { add_word(std::bit_cast<std::uint64_t>(number)); }
    void add(const Vec3& vector) {
        add(vector.x);
        add(vector.y);
        add(vector.z);
    }

    void add(const RigidBody& body) {
        add(body.pose.position);
        add(Vec3{body.pose.rotation.x, body.pose.rotation.y, body.pose.rotation.z});
        add(body.pose.rotation.w);
        add(body.velocity);
        add(body.angular_velocity);
        add(body.still_time);
        add_word(body.asleep ? 1 : 0);
    }

    void add(const SoftBody& body) {
        for (const SoftNode& node : body.nodes) {
            add(node.position);
            add(node.velocity);
        }
    }

    void add(const Contact& contact) {
        add(contact.point_b);
        add(contact.normal);
        add(contact.distance);
        add(contact.normal_impulse);
        add(contact.friction_impulse);
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0xCBF29CE484222325ULL;
};

}  // namespace

std::uint64_t World::hash() const {
    StateHasher hasher;
    for (const BodyId id : order_) {
        if (soft(id))
            hasher.add(*soft(id));
        else
            hasher.add(*rigid(id));
    }
    for (const SoftBody& body : soft_)
        for (const Contact& contact : self_contacts(body_in(body.slot)))
            hasher.add(contact);
    for (const Pair& pair : pairs()) {
        hasher.add_word(pair.key);
        for (const Contact& contact : contacts(pair))
            hasher.add(contact);
    }
    return hasher.value();
}

}  // namespace narrowscope
