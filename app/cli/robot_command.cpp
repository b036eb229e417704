#include "app/cli/commands.hpp"
#include "app/explain/robot/joint_sweep.hpp"
#include "app/explain/robot/pose_sampling.hpp"
#include "app/explain/wording.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

template <typename T>
T accepted(Result<T> result, std::string_view flag = {}) {
    if (!result) reject("{}{}{}", flag, flag.empty() ? "" : ": ", result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

std::string_view without_spaces_around(std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of(" \t"), word.size()));
    return word.substr(0, word.find_last_not_of(" \t") + 1);
}

SetJoint read_joint_setting(const Robot& robot, std::size_t joint, std::string_view word, std::string_view flag) {
    word = without_spaces_around(word);
    const bool in_degrees = lower_case(word).ends_with("deg") && robot.links[joint].joint.type != JointType::prismatic;
    const std::optional<Real> number = parse_real(word.substr(0, word.size() - (in_degrees ? 3 : 0)));
    if (!number) reject("{}: {} is not a value for joint \"{}\"", flag, in_quotes(word), robot.links[joint].joint.name);
    const Real value = in_degrees ? glm::radians(*number) : *number;
    accepted(check_joint_value(robot, joint, value), flag);
    return {joint, value};
}

std::vector<Edit> read_joint_settings(const Robot& robot, std::string_view list) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start <= list.size(); start += words.back().size() + 1)
        words.push_back(list.substr(start, list.find(',', start) - start));
    const bool named = list.find('=') != std::string_view::npos;
    const std::vector<std::size_t> free = robot.free_joints();
    if (!named && words.size() != free.size())
        reject("--joints: {} given, but the robot has {}; name them, as in NAME=VALUE", counted(words.size(), "value"),
               counted(free.size(), "free joint"));
    std::vector<Edit> edits;
    for (const std::string_view word : words) {
        const std::size_t equals = word.rfind('=');
        if (named && equals == std::string_view::npos) reject("--joints: {} is not NAME=VALUE", in_quotes(word));
        const std::size_t joint =
            named ? accepted(robot.joint_named(without_spaces_around(word.substr(0, equals))), "--joints")
                  : free[edits.size()];
        edits.emplace_back(read_joint_setting(robot, joint, word.substr(equals + 1), "--joints"));
    }
    return edits;
}

LiveScene posed_robot_scene(const RobotArguments& arguments) {
    LoadedDocument loaded = accepted(open_to_run(arguments.file, 0));
    if (!loaded.document.scene.robot)
        reject("{}: it has no robot; give a URDF, or a scene saved from one", arguments.file);
    LiveScene live = replay(loaded.document, loaded.document.frame);
    const auto apply = [&](const Edit& edit) {
        accepted(check_edit(live.scene(), edit), arguments.file);
        live.apply(edit);
    };
    if (!arguments.obstacles.empty()) {
        const Scene obstacles = accepted(load_scene(arguments.obstacles)).document.scene;
        for (BodyDescription body : obstacles.bodies) {
            body.id = loaded.document.new_id();
            body.name = unique_name(live.scene(), body.name);
            apply(AddBody{body});
        }
    }
    for (const std::string& list : arguments.joints)
        std::ranges::for_each(read_joint_settings(*live.scene().robot, list), apply);
    if (arguments.exact) std::ranges::for_each(edits_to_use_meshes(live.scene(), true), apply);
    return live;
}

/// Gathers the answer as JSON and as text at once.
class RobotReport {
public:
    RobotReport(const RobotCell& cell, bool exact) : cell_(cell) {
        const Robot& robot = cell.robot;
        json = {{"robot", robot.name},
                {"geometry", exact ? "meshes" : "hulls"},
                {"joints", Json::array()},
                {"links", Json::array()}};
        text = fmt::format("{}, measured as {}\n", robot.name, exact ? "exact meshes" : "hulls");
        const std::vector<Pose> poses = robot.link_poses();
        for (std::size_t index = 0; index < poses.size(); ++index) {
            const RobotJoint& joint = robot.links[index].joint;
            json["links"].push_back({{"name", robot.links[index].name},
                                     {"position", json_of(poses[index].position)},
                                     {"rotation", json_of(poses[index].rotation)}});
            if (joint.type == JointType::fixed) continue;
            const bool limited = joint.type != JointType::continuous;
            json["joints"].push_back({{"name", joint.name},
                                      {"type", joint_type_names[static_cast<std::size_t>(joint.type)]},
                                      {"value", robot.value_of(index)},
                                      {"lower", limited ? joint.lower : -infinity},
                                      {"upper", limited ? joint.upper : infinity},
                                      {"free", joint.is_free()}});
            text += fmt::format("  {} = {:.6g} {}{}\n", joint.name, robot.value_of(index), joint.unit(),
                                joint.mimic ? " (a mimic)" : "");
        }
    }

    /// Returns how many pairs are under the clearance.
    std::size_t add_distances(Real clearance) {
        json["pairs"] = json["excluded"] = Json::array();
        std::size_t under = 0;
        for (const Clearance& row : measure_clearances(cell_)) {
            const std::string names = cell_.pieces[row.pair.a].name + " and " + cell_.pieces[row.pair.b].name;
            if (row.pair.exclusion != PairExclusion::none) {
                json["excluded"].emplace_back(names_json(row.pair))["reason"] = cell_.exclusion_text(row.pair);
                text += fmt::format("{:>12}  {}: {}\n", "excluded", names, cell_.exclusion_text(row.pair));
                continue;
            }
            const bool is_under =
                row.separation.distance < clearance || (row.at_least_as_deep && std::isfinite(clearance));
            under += is_under ? 1 : 0;
            json["pairs"].push_back(clearance_json(row));
            text += fmt::format("{:>12}  {}{}\n", clearance_text(row), names, is_under ? ": under the clearance" : "");
        }
        if (std::isfinite(clearance)) {
            json["under_clearance"] = under;
            text += fmt::format("{} under the clearance of {}\n", counted(under, "pair"), length_text(clearance));
        }
        return under;
    }

    void add_sweeps(std::string_view wanted) {
        const Robot& robot = cell_.robot;
        const std::size_t equals = robot.joint_named(wanted) ? std::string_view::npos : wanted.rfind('=');
        const std::size_t joint = accepted(robot.joint_named(wanted.substr(0, equals)), "--sweep");
        accepted(check_joint_value(robot, joint, robot.links[joint].joint.value), "--sweep");
        std::vector<Real> targets{end_of_travel(robot.links[joint].joint, false),
                                  end_of_travel(robot.links[joint].joint, true)};
        if (equals != std::string_view::npos)
            targets = {read_joint_setting(robot, joint, wanted.substr(equals + 1), "--sweep").value};
        for (const Real target : targets) {
            const JointSweep sweep = sweep_joint(cell_, joint, target);
            json["sweeps"].push_back(
                {{"joint", robot.links[joint].joint.name},
                 {"target", target},
                 {"value", sweep.value},
                 {"contact", sweep.contact ? clearance_json(*sweep.contact) : Json()},
                 {"gave_up", sweep.gave_up},
                 {"touching_at_start",
                  json_list(sweep.touching_at_start, [&](const RobotPair& pair) { return names_json(pair); })}});
            text += sweep_text(cell_, sweep) + "\n";
        }
    }

    void add_sampling(const PoseSampling& sampling) {
        json["samples"] = sampling.poses;
        json["sampled"] = json_list(sampling.pairs, [&](const SampledPair& sampled) {
            Json object = names_json(sampled.pair);
            object.update({{"collisions", sampled.collisions}, {"verdict", name_of(sampled.verdict)}});
            return object;
        });
        text += sampling_text(sampling) + "\n";
    }

    Json json;
    std::string text;

private:
    [[nodiscard]] Json names_json(const RobotPair& pair) const {
        return {{"a", cell_.pieces[pair.a].name}, {"b", cell_.pieces[pair.b].name}};
    }

    [[nodiscard]] Json clearance_json(const Clearance& row) const {
        Json object = names_json(row.pair);
        const Separation& found = row.separation;
        object.update({{"distance", found.distance},
                       {"normal", json_of(found.normal)},
                       {"point_a", json_of(found.point_a)},
                       {"point_b", json_of(found.point_b)},
                       {"may_be_deeper", row.at_least_as_deep},
                       {"enclosed", row.enclosed}});
        return object;
    }

    const RobotCell& cell_;
};

}  // namespace

Result<Check> robot_command(const RobotArguments& arguments) {
    try {
        const LiveScene live = posed_robot_scene(arguments);
        const RobotCell cell = accepted(RobotCell::of(live), arguments.file);
        RobotReport report(cell, uses_exact_meshes(live.scene()));
        const std::size_t under = report.add_distances(arguments.clearance);
        if (!arguments.sweep.empty()) report.add_sweeps(arguments.sweep);
        if (arguments.samples > 0 || !arguments.srdf.empty()) {
            const auto poses = static_cast<std::size_t>(arguments.samples > 0 ? arguments.samples : 10'000);
            const PoseSampling sampling = sample_poses(cell, poses, static_cast<std::uint64_t>(arguments.seed));
            report.add_sampling(sampling);
            if (!arguments.srdf.empty()) accepted(write_file_atomically(arguments.srdf, srdf_text(cell, sampling)));
        }
        fmt::print("{}", arguments.json ? compact_json(report.json) + "\n" : report.text);
        return under == 0 ? Check::passed : Check::failed;
    } catch (const InputError& error) {
        return failure("{}", error.what());
    }
}

}  // namespace narrowscope
