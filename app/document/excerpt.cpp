#include "app/document/excerpt.hpp"

#include "app/document/numbered_name.hpp"

#include <numeric>
#include <set>

namespace narrowscope {
namespace {

template <typename AnyScene, typename Visit>
void for_each_object(AnyScene& scene, Visit visit) {
    std::ranges::for_each(scene.bodies, visit);
    std::ranges::for_each(scene.soft_bodies, visit);
    std::ranges::for_each(scene.queries, visit);
}

void cut_outside_ties(Scene& piece, const std::set<ObjectId>& inside) {
    const auto is_outside = [&](ObjectId id) { return id.valid() && !inside.contains(id); };
    const auto leads_outside = [&](const auto& tie) { return is_outside(tie.body); };
    for (SoftBodyDescription& body : piece.soft_bodies) {
        std::erase_if(body.anchors, leads_outside);
        std::erase_if(body.joints, leads_outside);
    }
    for (QueryDescription& query : piece.queries) {
        std::erase_if(query.ignored, is_outside);
        if (is_outside(query.cached)) query.cached = {};
    }
}

/// A little more than the piece's height, so that a copy clears its original. Planes have no height.
Real stacking_step(const Scene& piece, const Vec3& up) {
    Aabb box;
    for (const BodyDescription& body : piece.bodies)
        if (body.shape.type() != ShapeType::plane)
            box = merged(box, bounds_of(body.shape.shape(), body.placement.pose()));
    for (const SoftBodyDescription& body : piece.soft_bodies)
        box = merged(box, bounds_of(Box{body.source.bounds().half_extents()}, body.placement.pose()));
    for (const QueryDescription& query : piece.queries)
        if (!query.is_cast()) box = merged(box, query.bounds());
    const Real step =
        box.empty() ? 0 : std::max(2.1 * dot(box.half_extents(), abs(up)), 0.2 * length(box.half_extents()));
    return step > 0 ? step : 0.5;
}

/// Hands out names as `unique_name` does, but remembers them, so that thousands take no longer each than one.
class FreeNames {
public:
    explicit FreeNames(const Scene& scene) {
        for_each_object(scene, [&](const auto& object) { taken_.insert(object.name); });
    }

    std::string take(const std::string& wanted) {
        const std::string stem(without_number(wanted));
        std::string name = wanted;
        for (int& number = last_numbers_.try_emplace(stem, 1).first->second; !taken_.insert(name).second;)
            name = fmt::format("{} {}", stem, ++number);
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> last_numbers_;
};

void renew_identities(Scene& piece, const Scene& scene, const IdSource& new_id, std::vector<ObjectId>& made) {
    FreeNames names(scene);
    std::map<ObjectId, ObjectId> renewed;
    for_each_object(piece, [&](auto& object) {
        made.push_back(new_id());
        if (object.id.valid()) renewed[object.id] = made.back();
        object.id = made.back();
        object.name = names.take(object.name);
    });
    const auto follow = [&](ObjectId& id) {
        if (const auto found = renewed.find(id); found != renewed.end()) id = found->second;
    };
    for (SoftBodyDescription& body : piece.soft_bodies) {
        std::ranges::for_each(body.anchors, follow, &AnchorDescription::body);
        std::ranges::for_each(body.joints, follow, &JointDescription::body);
    }
    for (QueryDescription& query : piece.queries) {
        std::ranges::for_each(query.ignored, follow);
        follow(query.cached);
    }
    for (ExcludedPair& pair : piece.excluded_pairs) {
        follow(pair.a);
        follow(pair.b);
    }
}

/// One bit for each channel that a filter singles out.
std::uint32_t channels_mentioned(const Scene& piece) {
    std::uint32_t bits = 0;
    const auto add_body = [&](const ObjectDescription& body) {
        if (body.filter.channel) bits |= 1U << *body.filter.channel;
        for (const auto& exception : body.filter.responses)
            bits |= 1U << exception.first;
    };
    std::ranges::for_each(piece.bodies, add_body);
    std::ranges::for_each(piece.soft_bodies, add_body);
    for (const QueryDescription& query : piece.queries)
        bits |= 1U << query.filter.channel | ~query.filter.blocks | query.filter.touches | query.filter.object_types;
    return bits;
}

using ChannelMap = std::array<Channel, channel_count>;

void renumber_channels(Scene& piece, const ChannelMap& to) {
    const auto renumber_body = [&](ObjectDescription& body) {
        if (body.filter.channel) body.filter.channel = to[*body.filter.channel];
        for (const auto& exception : std::exchange(body.filter.responses, {}))
            body.filter.responses[to[exception.first]] = exception.second;
    };
    std::ranges::for_each(piece.bodies, renumber_body);
    std::ranges::for_each(piece.soft_bodies, renumber_body);
    for (QueryDescription& query : piece.queries) {
        query.filter.channel = to[query.filter.channel];
        for (std::uint32_t* bits : {&query.filter.blocks, &query.filter.touches, &query.filter.object_types}) {
            const std::uint32_t before = std::exchange(*bits, 0);
            for (std::size_t channel = 0; channel < channel_count; ++channel)
                *bits |= (before >> channel & 1U) << to[channel];
        }
    }
}

/// Returns the scene's own channels, followed by those that the piece needs besides.
std::vector<std::string> match_channels(Scene& piece, std::vector<std::string> names) {
    const std::uint32_t mentioned = channels_mentioned(piece);
    ChannelMap to;
    std::iota(to.begin(), to.end(), Channel{0});
    for (std::size_t place = 0; place < piece.channels.size(); ++place) {
        if ((mentioned >> own_channel(place) & 1U) == 0) continue;
        const auto match = static_cast<std::size_t>(std::ranges::find(names, piece.channels[place]) - names.begin());
        if (match == names.size()) names.push_back(piece.channels[place]);
        // Swapping keeps two channels from becoming one. A list that has grown too long is refused with the edit.
        if (match < own_channel_count) std::swap(to[own_channel(place)], *std::ranges::find(to, own_channel(match)));
    }
    renumber_channels(piece, to);
    return names;
}

}  // namespace

Placement placement_now(const LiveScene& live, const ObjectDescription& object) {
    const RigidBody* body = live.world.rigid(live.body_of(object.id));
    if (body == nullptr || body->pose == object.placement.pose()) return object.placement;
    return {body->pose.position, body->pose.rotation};
}

Scene excerpt_of(const LiveScene& live, std::span<const ObjectId> objects, OutsideTies ties) {
    const std::set<ObjectId> inside(objects.begin(), objects.end());
    const auto is_inside = [&](const auto& object) { return inside.contains(object.id); };
    const Scene& scene = live.scene();
    Scene piece{.channels = scene.channels};
    std::ranges::copy_if(scene.bodies, std::back_inserter(piece.bodies), is_inside);
    std::ranges::copy_if(scene.soft_bodies, std::back_inserter(piece.soft_bodies), is_inside);
    std::ranges::copy_if(scene.queries, std::back_inserter(piece.queries), is_inside);
    for (const ExcludedPair& pair : scene.excluded_pairs) {
        const std::size_t ends_inside = inside.count(pair.a) + inside.count(pair.b);
        if (ends_inside >= (ties == OutsideTies::keep ? 1U : 2U)) piece.excluded_pairs.push_back(pair);
    }
    for (BodyDescription& body : piece.bodies)
        body.placement = placement_now(live, body);
    for (SoftBodyDescription& body : piece.soft_bodies)
        body.held.reset();
    if (ties == OutsideTies::cut) cut_outside_ties(piece, inside);
    return piece;
}

void shift(SoftBodyDescription& body, const Vec3& offset) {
    body.placement.position += offset;
    for (Aabb& box : body.pins.boxes)
        box = {box.min + offset, box.max + offset};
    for (JointDescription& joint : body.joints)
        joint.point += offset;
}

void shift(Scene& piece, const Vec3& offset) {
    for (BodyDescription& body : piece.bodies)
        body.placement.position += offset;
    for (SoftBodyDescription& body : piece.soft_bodies)
        shift(body, offset);
    for (QueryDescription& query : piece.queries)
        query.placement.position += offset;
}

void lift_off_twins(Scene& piece, const LiveScene& live, const Vec3& up) {
    const auto key_of = [](const Placement& at) { return std::array{at.position.x, at.position.y, at.position.z}; };
    std::set<std::array<Real, 3>> occupied;
    for_each_object(live.scene(), [&]<typename Object>(const Object& object) {
        if constexpr (std::is_same_v<Object, BodyDescription>)
            occupied.insert(key_of(placement_now(live, object)));
        else
            occupied.insert(key_of(object.placement));
    });
    const Vec3 step = stacking_step(piece, up) * up;
    // Far from the origin a small step is lost to rounding, so the tries are counted.
    for (std::size_t tries = 0; tries <= occupied.size(); ++tries) {
        bool clear = true;
        for_each_object(piece,
                        [&](const auto& object) { clear = clear && !occupied.contains(key_of(object.placement)); });
        if (clear) return;
        shift(piece, step);
    }
}

Rearrangement edits_to_insert(const Scene& scene, Scene piece, const IdSource& new_id) {
    Rearrangement done;
    renew_identities(piece, scene, new_id, done.objects);
    if (std::vector<std::string> names = match_channels(piece, scene.channels); names != scene.channels)
        done.edits.emplace_back(NameChannels{std::move(names)});
    for (const BodyDescription& body : piece.bodies)
        done.edits.emplace_back(AddBody{body});
    // A joint may name a soft body that comes later, so the joints follow once all are there.
    for (SoftBodyDescription body : piece.soft_bodies) {
        body.joints.clear();
        done.edits.emplace_back(AddSoftBody{std::move(body)});
    }
    for (const SoftBodyDescription& body : piece.soft_bodies)
        if (!body.joints.empty()) done.edits.emplace_back(ChangeSoftBody{body});
    for (const ExcludedPair& pair : piece.excluded_pairs)
        done.edits.emplace_back(ExcludePair{pair});
    for (const QueryDescription& query : piece.queries)
        done.edits.emplace_back(AddQuery{query});
    return done;
}

}  // namespace narrowscope
