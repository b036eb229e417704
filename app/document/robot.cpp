#include "app/document/robot.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"

namespace narrowscope {

Real Robot::value_of(std::size_t joint) const {
    const std::optional<Mimic>& mimic = links[joint].joint.mimic;
    return mimic ? mimic->multiplier * links[mimic->leader].joint.value + mimic->offset : links[joint].joint.value;
}

std::vector<Pose> Robot::link_poses() const {
    std::vector<Pose> poses;
    poses.reserve(links.size());
    for (const RobotLink& link : links) {
        Pose motion;
        if (link.joint.type != JointType::fixed) {
            const Vec3 travel = value_of(poses.size()) * normalize(link.joint.axis);
            motion = link.joint.type == JointType::prismatic ? Pose{travel} : Pose{Vec3{0}, rotation_by(travel)};
        }
        const Pose pose = (link.parent ? poses[*link.parent] : Pose{}) * link.joint.origin.pose() * motion;
        poses.push_back({pose.position, normalize(pose.rotation)});
    }
    return poses;
}

std::vector<std::size_t> Robot::free_joints() const {
    std::vector<std::size_t> joints;
    for (std::size_t link = 0; link < links.size(); ++link)
        if (links[link].joint.is_free()) joints.push_back(link);
    return joints;
}

std::optional<std::size_t> Robot::link_of(ObjectId body) const {
    const auto found = std::ranges::find(links, body, &RobotLink::body);
    if (!body.valid() || found == links.end()) return std::nullopt;
    return static_cast<std::size_t>(found - links.begin());
}

Result<std::size_t> Robot::joint_named(std::string_view wanted) const {
    for (std::size_t link = 0; link < links.size(); ++link)
        if (!wanted.empty() && links[link].joint.name == wanted) return link;
    std::string names;
    for (const std::size_t joint : free_joints())
        names += (names.empty() ? "" : ", ") + links[joint].joint.name;
    return failure("there is no joint \"{}\"; those that move are: {}", wanted, names.empty() ? "none" : names);
}

std::vector<std::size_t> Robot::joints_above(std::size_t link, std::optional<std::size_t> other) const {
    std::vector<std::size_t> joints;
    // Parents come first, so the later of the two is never the common ancestor.
    for (std::optional<std::size_t> at = link; at != other;) {
        if (at < other) {
            other = links[*other].parent;
        } else {
            joints.push_back(*at);
            at = links[*at].parent;
        }
    }
    return joints;
}

Kinship Robot::kinship(std::size_t a, std::size_t b) const {
    const std::vector<std::size_t> above_later = joints_above(std::max(a, b), std::min(a, b));
    const std::vector<std::size_t> above_earlier = joints_above(std::min(a, b), std::max(a, b));
    const auto has_body = [&](std::size_t link) { return links[link].body.valid(); };
    const auto moves = [&](std::size_t joint) { return links[joint].joint.type != JointType::fixed; };
    if (above_earlier.empty() && std::ranges::count_if(above_later, has_body) <= 1) return Kinship::adjacent;
    return std::ranges::any_of(above_later, moves) || std::ranges::any_of(above_earlier, moves) ? Kinship::none
                                                                                                : Kinship::rigid;
}

Result<void> check_joint(const RobotJoint& joint) {
    RangeCheck check;
    check.placement(joint.origin);
    if (joint.type == JointType::fixed) return check.result();
    if (joint.name.empty()) check.fail("name", "a joint that moves needs one");
    if (length(joint.axis) < limits::smallest) check.fail("axis", "must not be zero");
    check.vector("axis", joint.axis).between("lower", joint.lower, -limits::joint_value, limits::joint_value);
    check.between("upper", joint.upper, joint.lower, limits::joint_value);
    if (joint.mimic) {
        check.between("mimic.multiplier", joint.mimic->multiplier, -limits::joint_value, limits::joint_value);
        check.between("mimic.offset", joint.mimic->offset, -limits::joint_value, limits::joint_value);
    }
    return check.result();
}

Result<void> check_joint_value(const Robot& robot, std::size_t joint, Real value) {
    if (joint >= robot.links.size()) return failure("the robot has no such joint");
    const RobotJoint& it = robot.links[joint].joint;
    if (it.type == JointType::fixed) return failure("joint \"{}\" is fixed", it.name);
    if (it.mimic)
        return failure("joint \"{}\" mimics \"{}\"; set that one", it.name, robot.links[it.mimic->leader].joint.name);
    const bool endless = it.type == JointType::continuous;
    const Real lower = endless ? -limits::joint_value : it.lower;
    const Real upper = endless ? limits::joint_value : it.upper;
    if (value >= lower && value <= upper) return {};
    return failure("joint \"{}\" goes from {} to {} {}, not to {}", it.name, lower, upper, it.unit(), value);
}

}  // namespace narrowscope
