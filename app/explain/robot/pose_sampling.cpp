#include "app/explain/robot/pose_sampling.hpp"

#include "app/explain/wording.hpp"

#include <tinyxml2.h>

#include <random>

namespace narrowscope {
namespace {

/// In the words that MoveIt's setup assistant writes.
const char* srdf_reason(const SampledPair& sampled) {
    if (sampled.verdict != SampledVerdict::excluded)
        return sampled.verdict == SampledVerdict::never ? "Never" : "Always";
    return sampled.pair.exclusion <= PairExclusion::rigid ? "Adjacent" : "User";
}

}  // namespace

std::string_view name_of(SampledVerdict verdict) {
    constexpr std::array<std::string_view, 4> names{"sometimes", "never", "always", "excluded"};
    return names[static_cast<std::size_t>(verdict)];
}

PoseSampling sample_poses(RobotCell cell, std::size_t poses, std::uint64_t seed, LoadControl* control) {
    PoseSampling sampling;
    for (const RobotPair& pair : cell.pairs)
        if (cell.pieces[pair.a].link && cell.pieces[pair.b].link) sampling.pairs.push_back({pair});
    std::mt19937_64 bits(seed);
    std::vector<Aabb> boxes(cell.pieces.size());
    for (; sampling.poses < poses && (control == nullptr || !control->cancelled); ++sampling.poses) {
        for (std::size_t piece = 0; piece < boxes.size(); ++piece)
            if (cell.pieces[piece].link)
                boxes[piece] = bounds_of(cell.pieces[piece].placed.shape, cell.pieces[piece].placed.pose);
        for (SampledPair& sampled : sampling.pairs)
            if (sampled.pair.exclusion == PairExclusion::none && overlaps(boxes[sampled.pair.a], boxes[sampled.pair.b]))
                sampled.collisions += measure_clearance(cell, sampled.pair, 0).collides() ? 1 : 0;
        for (const std::size_t index : cell.robot.free_joints()) {
            RobotJoint& joint = cell.robot.links[index].joint;
            joint.value = std::lerp(joint.lower, joint.upper, static_cast<Real>(bits() >> 11U) * 0x1p-53);
        }
        cell.place_pieces();
        if (control != nullptr) control->progress = static_cast<float>(sampling.poses) / static_cast<float>(poses);
    }
    for (SampledPair& sampled : sampling.pairs) {
        if (sampled.pair.exclusion != PairExclusion::none) continue;
        sampled.verdict = sampled.collisions == 0                ? SampledVerdict::never
                          : sampled.collisions == sampling.poses ? SampledVerdict::always
                                                                 : SampledVerdict::sometimes;
    }
    return sampling;
}

std::string sampling_text(const PoseSampling& sampling) {
    return fmt::format("In {}, {} of links never collided, {} always did and {} sometimes; {} excluded.",
                       counted(sampling.poses, "pose"), counted(sampling.count(SampledVerdict::never), "pair"),
                       sampling.count(SampledVerdict::always), sampling.count(SampledVerdict::sometimes),
                       sampling.count(SampledVerdict::excluded));
}

std::string srdf_text(const RobotCell& cell, const PoseSampling& sampling) {
    tinyxml2::XMLPrinter xml;
    xml.PushHeader(false, true);
    xml.OpenElement("robot");
    xml.PushAttribute("name", cell.robot.name.c_str());
    xml.PushComment(fmt::format(" Never and Always hold for {} random poses. ", sampling.poses).c_str());
    for (const SampledPair& sampled : sampling.pairs) {
        if (sampled.verdict == SampledVerdict::sometimes) continue;
        xml.OpenElement("disable_collisions");
        xml.PushAttribute("link1", cell.robot.links[*cell.pieces[sampled.pair.a].link].name.c_str());
        xml.PushAttribute("link2", cell.robot.links[*cell.pieces[sampled.pair.b].link].name.c_str());
        xml.PushAttribute("reason", srdf_reason(sampled));
        xml.CloseElement();
    }
    xml.CloseElement();
    return xml.CStr();
}

}  // namespace narrowscope
