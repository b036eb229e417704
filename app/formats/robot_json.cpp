#include "app/formats/robot_json.hpp"

#include "app/document/limits.hpp"
#include "app/formats/shape_json.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

/// A mimic's leader may come later, so its name is handed back.
RobotJoint read_robot_joint(const JsonValue& value, std::optional<JsonValue>& leader) {
    JsonObject object(value);
    RobotJoint joint;
    object.read("name", joint.name);
    joint.type = static_cast<JointType>(object.require("type").choice(joint_type_names, "joint type"));
    joint.origin = read_placement(object);
    object.read("axis", joint.axis);
    object.read("lower", joint.lower);
    object.read("upper", joint.upper);
    object.check(check_joint(joint));
    if (joint.type != JointType::fixed) joint.value = std::clamp(0.0, joint.lower, joint.upper);
    object.read("value", joint.value);
    if (const auto found = object.find("mimic")) {
        JsonObject mimic(*found);
        leader = mimic.require("joint");
        joint.mimic = Mimic{};
        mimic.read("multiplier", joint.mimic->multiplier);
        mimic.read("offset", joint.mimic->offset);
        mimic.finish();
        object.check(check_joint(joint));
    }
    object.finish();
    return joint;
}

RobotLink read_robot_link(const JsonValue& value, const Robot& so_far, const NameIndex& names,
                          std::optional<JsonValue>& leader) {
    JsonObject object(value);
    RobotLink link{.name = object.require("name").as<std::string>()};
    const auto place_of = [&](const std::string& name) {
        return static_cast<std::size_t>(std::ranges::find(so_far.links, name, &RobotLink::name) - so_far.links.begin());
    };
    if (place_of(link.name) < so_far.links.size()) value.fail(in_quotes(link.name) + " is already the name of a link");
    if (const auto body = object.find("body")) {
        link.body = names.read_body_name(*body);
        const BodyDescription* rigid = names.scene().find_body(link.body);
        if (rigid == nullptr || rigid->motion == Motion::dynamic || so_far.link_of(link.body))
            body->fail("a link needs a kinematic or static body of its own");
    }
    if (const auto parent = object.find("parent")) {
        link.parent = place_of(parent->as<std::string>());
        if (link.parent == so_far.links.size()) parent->fail_expecting("the name of an earlier link");
    }
    if (const auto joint = object.find("joint")) link.joint = read_robot_joint(*joint, leader);
    if (so_far.joint_named(link.joint.name)) value.fail(in_quotes(link.joint.name) + " is already the name of a joint");
    object.finish();
    return link;
}

Json robot_joint_json(const Robot& robot, const RobotJoint& joint) {
    Json object{{"name", joint.name}, {"type", joint_type_names[static_cast<std::size_t>(joint.type)]}};
    write_placement(object, joint.origin);
    if (joint.type == JointType::fixed) return object;
    object.update({{"axis", json_of(joint.axis)}, {"lower", joint.lower}, {"upper", joint.upper}});
    if (joint.mimic)
        object["mimic"] = {{"joint", robot.links[joint.mimic->leader].joint.name},
                           {"multiplier", joint.mimic->multiplier},
                           {"offset", joint.mimic->offset}};
    else
        object["value"] = joint.value;
    return object;
}

}  // namespace

Robot read_robot(const JsonValue& value, const NameIndex& names) {
    JsonObject object(value);
    Robot robot;
    object.read("name", robot.name);
    const JsonValue list = object.require("links");
    std::vector<std::optional<JsonValue>> leaders(list.list_size(limits::robot_links));
    for (std::size_t index = 0; index < leaders.size(); ++index)
        robot.links.push_back(read_robot_link(list[index], robot, names, leaders[index]));
    for (std::size_t index = 0; index < leaders.size(); ++index) {
        if (!leaders[index]) continue;
        const Result<std::size_t> leader = robot.joint_named(leaders[index]->as<std::string>());
        if (!leader || !robot.links[*leader].joint.is_free())
            leaders[index]->fail_expecting("a joint that moves freely");
        robot.links[index].joint.mimic->leader = *leader;
    }
    for (const std::size_t joint : robot.free_joints())
        if (const Result<void> valid = check_joint_value(robot, joint, robot.value_of(joint)); !valid)
            list[joint].fail(valid.error());
    for (const Pose& pose : robot.link_poses())
        if (!(length(pose.position) <= limits::largest)) value.fail("its joints put a link farther than 1e9 m away");
    object.finish();
    return robot;
}

Json robot_json(const Scene& scene) {
    const Robot& robot = *scene.robot;
    const auto link_json = [&](const RobotLink& link) {
        Json object{{"name", link.name}};
        if (link.body.valid()) object["body"] = scene.name_of(link.body);
        if (link.parent) object["parent"] = robot.links[*link.parent].name;
        object["joint"] = robot_joint_json(robot, link.joint);
        return object;
    };
    return {{"name", robot.name}, {"links", json_list(robot.links, link_json)}};
}

}  // namespace narrowscope
