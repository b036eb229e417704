#include "app/explain/robot/joint_sweep.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

/// The most that any point of `piece` can move, seen from where its chain meets the other's, for each unit of the
/// swept joint. No point is farther from a joint than the chain between them is long.
Real greatest_speed(const Robot& robot, const RobotPiece& piece, const RobotPiece& other, std::size_t swept,
                    Real span) {
    if (!piece.link) return 0;
    Real speed = 0;
    Real arm = reach_of(piece.placed.shape);
    for (const std::size_t index : robot.joints_above(*piece.link, other.link)) {
        const RobotJoint& joint = robot.links[index].joint;
        const bool follows = joint.mimic && joint.mimic->leader == swept;
        const Real rate = index == swept ? 1 : follows ? std::abs(joint.mimic->multiplier) : 0;
        const bool slides = joint.type == JointType::prismatic;
        speed += rate * (slides ? 1 : arm);
        arm += length(joint.origin.position) + (slides ? std::abs(robot.value_of(index)) + rate * span : 0);
    }
    return speed;
}

struct FollowedPair {
    RobotPair pair;
    Real speed = 0;
    Real clear_until = 0;  ///< Of the joint's travel.
    Real gap = infinity;
};

}  // namespace

JointSweep sweep_joint(RobotCell cell, std::size_t joint, Real target, LoadControl* control) {
    constexpr int most_steps = 2'000'000;
    const Real start = cell.robot.value_of(joint);
    const Real span = std::abs(target - start);
    const auto value_after = [&](Real travel) {
        return travel >= span ? target : start + std::copysign(travel, target - start);
    };
    JointSweep sweep{joint, target};
    std::vector<FollowedPair> followed;
    for (const RobotPair& pair : cell.pairs) {
        const RobotPiece& a = cell.pieces[pair.a];
        const RobotPiece& b = cell.pieces[pair.b];
        const Real speed =
            greatest_speed(cell.robot, a, b, joint, span) + greatest_speed(cell.robot, b, a, joint, span);
        if (pair.exclusion != PairExclusion::none || speed == 0) continue;
        const Clearance now = measure_clearance(cell, pair);
        if (now.separation.distance <= sweep_gap / 100)
            sweep.touching_at_start.push_back(pair);
        else
            followed.push_back({pair, speed, now.separation.distance / (2 * speed), now.separation.distance});
    }
    // Only the pair whose proof runs out first needs measuring again.
    for (int step = 0; !followed.empty(); ++step) {
        FollowedPair& next = *std::ranges::min_element(followed, {}, &FollowedPair::clear_until);
        if (next.clear_until >= span) break;
        cell.robot.links[joint].joint.value = value_after(next.clear_until);
        cell.place_pieces();
        const Clearance found = measure_clearance(cell, next.pair);
        const Real gap = found.separation.distance;
        sweep.gave_up = step == most_steps || (control != nullptr && control->cancelled);
        if (gap <= sweep_gap && gap < next.gap) sweep.contact = found;
        if (sweep.contact || sweep.gave_up) {
            sweep.value = value_after(next.clear_until);
            break;
        }
        if (control != nullptr) control->progress = static_cast<float>(next.clear_until / span);
        next.clear_until += (gap - std::min(gap, sweep_gap) / 2) / next.speed;
        next.gap = gap;
    }
    return sweep;
}

Real end_of_travel(const RobotJoint& joint, bool upwards) {
    if (joint.type == JointType::continuous) return joint.value + (upwards ? 2 : -2) * pi;
    return upwards ? joint.upper : joint.lower;
}

std::string sweep_text(const RobotCell& cell, const JointSweep& sweep) {
    const RobotJoint& joint = cell.robot.links[sweep.joint].joint;
    const std::string place = fmt::format("{:.5g} {}", sweep.value, joint.unit());
    const auto names = [&](const RobotPair& pair) {
        return fmt::format("{} and {}", cell.pieces[pair.a].name, cell.pieces[pair.b].name);
    };
    std::string text = fmt::format("{} reaches {} with no new contact.", joint.name, place);
    if (sweep.gave_up) text = fmt::format("{} is clear up to {}, where the search gave up.", joint.name, place);
    if (sweep.contact)
        text = fmt::format("{} first touch with {} at {}.", names(sweep.contact->pair), joint.name, place);
    if (sweep.touching_at_start.empty()) return text;
    return fmt::format("{} {} touched from the start, such as {}, and went unwatched.", text,
                       counted(sweep.touching_at_start.size(), "pair"), names(sweep.touching_at_start.front()));
}

}  // namespace narrowscope
