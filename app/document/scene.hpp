/// The editable description of a world. Numbers are kept as written; only the world's copy is normalised.
#pragma once

#include "app/document/filter_description.hpp"
#include "app/document/query_description.hpp"
#include "app/document/robot.hpp"
#include "app/document/soft_source.hpp"
#include "engine/world/world.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace narrowscope {

/// Two bodies that never pair, whatever their filters say.
struct ExcludedPair {
    ObjectId a;
    ObjectId b;

    [[nodiscard]] bool holds(ObjectId id) const { return a == id || b == id; }
    /// In either order.
    bool operator==(const ExcludedPair& other) const { return holds(other.a) && holds(other.b); }
};

/// What rigid and soft bodies share.
struct ObjectDescription {
    ObjectId id;
    std::string name;
    Placement placement;
    Vec3 velocity{0};  ///< Of the centre of mass, in world axes.
    Real mass = 1;
    Real friction = 0.5;
    FilterDescription filter;
    std::vector<UnknownKey> unknown_keys;

    bool operator==(const ObjectDescription&) const = default;
};

struct BodyDescription : ObjectDescription {
    ShapeDescription shape;
    Motion motion = Motion::dynamic;  ///< See `default_motion`.
    Vec3 angular_velocity{0};
    Real restitution = 0;
    Real linear_damping = 0;  ///< A rate, in 1/s.
    Real angular_damping = 0;
    bool ccd = false;
    std::optional<Real> peer_margin;  ///< The margin that another engine gave its shape. Ours has none.

    bool operator==(const BodyDescription&) const = default;
};

struct Pins {
    std::vector<std::uint32_t> nodes;  ///< X fastest, then Y, then Z; or in the file's order.
    std::vector<Aabb> boxes;           ///< In world space: they pin the nodes that start inside.

    bool operator==(const Pins&) const = default;
};

/// Ties a node to a rigid body.
struct AnchorDescription {
    std::uint32_t node = 0;
    ObjectId body;
    std::optional<Vec3> point;  ///< In the rigid body's frame. By default, where the node is when it is tied.
    Real influence = 1;

    bool operator==(const AnchorDescription&) const = default;
};

/// Joins a cluster to a rigid body or to another cluster. The point and axis are in world space, at the start.
struct JointDescription {
    JointKind kind = JointKind::linear;
    ObjectId body;  ///< Rigid or soft. Invalid for another cluster of the same soft body.
    Vec3 point{0};
    Vec3 axis{0, 1, 0};                    ///< Of an angular joint; any length but zero.
    std::optional<std::uint32_t> cluster;  ///< By default, the one nearest to `point`.
    std::optional<std::uint32_t> other_cluster;

    bool operator==(const JointDescription&) const = default;
};

/// A node that the user's hand keeps in place.
struct HeldNode {
    std::uint32_t node = 0;
    Vec3 position{0};

    bool operator==(const HeldNode&) const = default;
};

/// As a number of clusters: one for each tetrahedron, else each face, else each link.
inline constexpr int cluster_per_element = 0;

struct SoftBodyDescription : ObjectDescription {
    SoftSource source;
    SoftModel model = SoftModel::position_based;
    SoftMaterial material;
    Elasticity elasticity;
    SoftCollisionSettings collision;
    std::optional<int> clusters;  ///< How many. By default, a number that suits the body, if it needs any.
    Pins pins;
    std::vector<AnchorDescription> anchors;  ///< At most one for each node.
    std::vector<JointDescription> joints;
    std::optional<HeldNode> held;
    std::optional<Real> margin;  ///< By default, 1% of the longest rest extent.
    Real damping = 0;            ///< A rate, in 1/s.

    [[nodiscard]] std::size_t node_count() const { return source.node_count(); }
    bool operator==(const SoftBodyDescription&) const = default;
};

struct Scene {
    std::string title;
    std::string description;
    WorldSettings settings;
    std::vector<std::string> channels;  ///< The scene's own; `own_channel` gives their numbers.
    std::vector<BodyDescription> bodies;
    std::vector<SoftBodyDescription> soft_bodies;
    std::vector<ExcludedPair> excluded_pairs;
    std::vector<QueryDescription> queries;
    std::optional<Robot> robot;
    std::vector<UnknownKey> unknown_keys;

    /// Each is null if there is no such object.
    [[nodiscard]] const BodyDescription* find_body(ObjectId id) const;
    [[nodiscard]] const SoftBodyDescription* find_soft_body(ObjectId id) const;
    [[nodiscard]] const QueryDescription* find_query(ObjectId id) const;
    /// These two find a rigid or soft body, never a query.
    [[nodiscard]] const ObjectDescription* find(ObjectId id) const;
    [[nodiscard]] const ObjectDescription* find_named(std::string_view name) const;

    /// These three cover bodies and queries alike. An object that is not there has an invalid id and an empty name.
    [[nodiscard]] bool contains(ObjectId id) const { return find(id) != nullptr || find_query(id) != nullptr; }
    [[nodiscard]] ObjectId id_named(std::string_view name) const;
    [[nodiscard]] std::string_view name_of(ObjectId id) const;
    /// Rigid, then soft.
    [[nodiscard]] std::vector<std::string_view> body_names() const;

    [[nodiscard]] std::size_t soft_node_count() const;

    /// All 32, indexed by `Channel`. To list only those that have been named, see `named_channels`.
    [[nodiscard]] std::vector<std::string> channel_names() const;
};

/// Static for planes, meshes and heightfields; otherwise dynamic.
[[nodiscard]] Motion default_motion(ShapeType type);

/// A body with the default motion for its shape, and no id yet.
[[nodiscard]] BodyDescription describe_body(std::string name, ShapeDescription shape, Placement placement = {});

/// Puts the bodies of the robot's links where its joints say.
void place_links(Scene& scene);

/// `wanted` if no object has that name; otherwise the first free one of "box 2", "box 3" and so on.
[[nodiscard]] std::string unique_name(const Scene& scene, std::string_view wanted);

}  // namespace narrowscope
