/// The changes that can be made to a scene, or to a world as it runs.
#pragma once

#include "app/document/scene.hpp"

#include <span>
#include <variant>

namespace narrowscope {

/// The description needs a new id (`Document::new_id`) and a free name (`unique_name`).
struct AddBody {
    BodyDescription body;
    bool thrown = false;  ///< It belongs to this run alone, so a restart leaves it out.
};

struct AddSoftBody {
    SoftBodyDescription body;
};

/// Replaces the description with the same id. A running body keeps its pose and its velocities, except any that differ
/// from the old description.
struct ChangeBody {
    BodyDescription body;
};

/// A running soft body keeps its state, unless its source, pose, velocity, pins, joints or number of clusters changed:
/// then it starts again.
struct ChangeSoftBody {
    SoftBodyDescription body;
};

/// Puts a body or a query at a pose, and keeps its velocities or its direction. A soft body is carried along from its
/// described pose, as it is.
struct MoveObject {
    ObjectId id;
    Placement placement;
};

/// For rigid bodies only.
struct SetVelocity {
    ObjectId id;
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
};

/// A body or a query. The anchors, joints and excluded pairs that name it go too, and queries forget it.
struct RemoveObject {
    ObjectId id;
};

struct ChangeSettings {
    WorldSettings settings;
};

/// Grabs a soft body's node, or moves the one that is held: it stays at `position` until it is released.
struct HoldNode {
    ObjectId id;
    std::uint32_t node = 0;
    Vec3 position{0};
};

/// Lets go of the held node, if there is one. A pinned node stays where it was left.
struct ReleaseNode {
    ObjectId id;
};

/// Pins a node where it is now, or frees it.
struct PinNode {
    ObjectId id;
    std::uint32_t node = 0;
    bool pinned = true;
};

/// Replaces the node's anchor. With an invalid `anchor.body`, it only removes the old one.
struct AnchorNode {
    ObjectId id;
    AnchorDescription anchor;
};

/// Replaces the list of the scene's own channels. Filters hold channels' numbers, so no behaviour changes.
struct NameChannels {
    std::vector<std::string> names;
};

/// Keeps two bodies from pairing, or lets them again.
struct ExcludePair {
    ExcludedPair pair;
    bool excluded = true;
};

/// The description needs a new id and a free name.
struct AddQuery {
    QueryDescription query;
};

/// Replaces the description with the same id.
struct ChangeQuery {
    QueryDescription query;
};

/// Ties a spring to a rigid body, or moves its far end. There is one spring, and it belongs to the run: the scene does
/// not change, so it does nothing at frame 0.
struct PullBody {
    ObjectId id;
    Vec3 point{0};  ///< In the body's frame.
    Vec3 target{0};
};

/// Takes the spring off this body, if it has it.
struct ReleaseBody {
    ObjectId id;
};

/// Gives one of the robot's joints a value, and moves the links.
struct SetJoint {
    std::size_t joint = 0;
    Real value = 0;
};

using Edit = std::variant<AddBody, AddSoftBody, ChangeBody, ChangeSoftBody, MoveObject, SetVelocity, RemoveObject,
                          ChangeSettings, HoldNode, ReleaseNode, PinNode, AnchorNode, NameChannels, ExcludePair,
                          AddQuery, ChangeQuery, PullBody, ReleaseBody, SetJoint>;

/// An edit made in mid-run. It applies once `frame` steps are done, before the next one starts.
struct Input {
    std::int64_t frame = 0;
    Edit edit;
    std::vector<UnknownKey> unknown_keys;
};

/// Why the scene cannot take the edit: an unknown id, a name that is taken, a number out of range.
[[nodiscard]] Result<void> check_edit(const Scene& scene, const Edit& edit);
/// Each against the scene that those before it leave.
[[nodiscard]] Result<void> check_edits(const Scene& scene, std::span<const Edit> edits);

/// The edit must pass `check_edit`.
void apply_edit(Scene& scene, const Edit& edit);

}  // namespace narrowscope
