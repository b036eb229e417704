/// A robot: a tree of links, whose joints' values place the links' bodies. Nothing here is simulated.
#pragma once

#include "app/document/object_id.hpp"
#include "app/document/shape_description.hpp"

#include <array>
#include <optional>
#include <span>

namespace narrowscope {

enum class JointType : std::uint8_t { fixed, revolute, continuous, prismatic };
inline constexpr std::array<std::string_view, 4> joint_type_names{"fixed", "revolute", "continuous", "prismatic"};

/// The joint's value is `multiplier` times its leader's, plus `offset`.
struct Mimic {
    std::size_t leader = 0;  ///< A link whose joint is free.
    Real multiplier = 1;
    Real offset = 0;
};

/// Values are in radians, or in metres for a prismatic joint.
struct RobotJoint {
    std::string name;
    JointType type = JointType::fixed;
    Placement origin;    ///< The link's frame at a value of 0, in its parent's.
    Vec3 axis{1, 0, 0};  ///< In the link's frame; any length but zero.
    Real lower = -pi;
    Real upper = pi;
    Real value = 0;
    std::optional<Mimic> mimic;

    /// Whether its value is the user's to choose.
    [[nodiscard]] bool is_free() const { return type != JointType::fixed && !mimic; }
    [[nodiscard]] const char* unit() const { return type == JointType::prismatic ? "m" : "rad"; }
};

struct RobotLink {
    std::string name;
    ObjectId body;                      ///< Invalid for a link with nothing to collide.
    std::optional<std::size_t> parent;  ///< An earlier link.
    RobotJoint joint;                   ///< To its parent, or to the world.
};

/// Why a pair of links is not worth measuring.
enum class Kinship : std::uint8_t {
    none,
    adjacent,  ///< One hangs from the other, with no other body in between.
    rigid,     ///< No joint between them can move.
};

/// A joint has the number of the link that it carries.
struct Robot {
    std::string name;
    std::vector<RobotLink> links;

    /// Also for a joint that mimics another.
    [[nodiscard]] Real value_of(std::size_t joint) const;
    [[nodiscard]] std::vector<Pose> link_poses() const;
    [[nodiscard]] std::vector<std::size_t> free_joints() const;
    [[nodiscard]] std::optional<std::size_t> link_of(ObjectId body) const;
    [[nodiscard]] Result<std::size_t> joint_named(std::string_view wanted) const;
    /// The joints that lead from the two links' common ancestor down to `link`, the nearest to `link` first.
    [[nodiscard]] std::vector<std::size_t> joints_above(std::size_t link, std::optional<std::size_t> other) const;
    [[nodiscard]] Kinship kinship(std::size_t a, std::size_t b) const;
};

/// Each error starts with the key at fault.
[[nodiscard]] Result<void> check_joint(const RobotJoint& joint);
/// Why the joint cannot take that value.
[[nodiscard]] Result<void> check_joint_value(const Robot& robot, std::size_t joint, Real value);

}  // namespace narrowscope
