#include "app/explain/phase_summary.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

PhaseSummary describe_phase(const World& world, Phase phase) {
    const PhaseCounts& counts = world.counts();
    // A large tree resizes most of its leaves where they are.
    const char* renewed =
        world.broadphase().moving_tree().leaf_count() < Broadphase::large_tree ? "reinserted" : "renewed";
    switch (phase) {
    case Phase::predict:
        return {"Predict", "Gravity and damping change the velocity of every awake body.",
                fmt::format("{} awake", counts.awake_bodies),
                fmt::format("Awake: {} of {}.", counts.awake_bodies, counted(world.bodies().size(), "body", "bodies"))};
    case Phase::bounds:
        return {"Bounds", "Each moving body gets a new box. Its leaf in the tree changes only if that box has left it.",
                fmt::format("{} of {} {}", counts.leaves_reinserted, counts.boxes_updated, renewed),
                fmt::format("{} updated, {} {}.", counted(counts.boxes_updated, "box", "boxes"),
                            counted(counts.leaves_reinserted, "leaf", "leaves"), renewed)};
    case Phase::broadphase:
        return {"Broadphase",
                "Leaves that changed search both trees. Overlapping leaves become pairs, and parted ones end.",
                counted(counts.pairs, "pair", "pairs"),
                fmt::format("{}: {} began and {} ended.", counted(counts.pairs, "pair", "pairs"), counts.pairs_begun,
                            counts.pairs_ended)};
    case Phase::narrowphase:
        return {"Narrowphase", "The dispatch table gives each pair an algorithm, which finds its contacts.",
                counted(counts.contacts, "contact", "contacts"),
                fmt::format("{} tested and {} skipped as asleep; {} touching, with {}.",
                            counted(counts.pairs_tested, "pair", "pairs"), world.pairs_visited() - counts.pairs_tested,
                            counts.pairs_touching, counted(counts.contacts, "contact", "contacts"))};
    case Phase::solve:
        return {"Solve", "Impulses at the contacts change the velocities, and soft bodies meet their constraints.",
                fmt::format("{} solved", counts.contacts_solved),
                fmt::format("{} solved, in {} of rigid bodies.", counted(counts.contacts_solved, "contact", "contacts"),
                            counted(counts.islands, "awake island", "awake islands"))};
    case Phase::integrate:
        return {
            "Integrate", "Bodies move by their velocities. Islands that have been slow for a while fall asleep.",
            fmt::format("{} moved", counts.bodies_moved),
            fmt::format("{} moved, {} asleep.", counted(counts.bodies_moved, "body", "bodies"), counts.bodies_asleep)};
    }
    return {};
}

}  // namespace

PhaseSummary summarise_phase(const Session& session, Phase phase) {
    const Cursor& cursor = session.cursor();
    PhaseSummary summary = describe_phase(session.world(), phase);
    if (session.capture() && (phase == Phase::predict || phase >= Phase::solve)) {
        summary.result = "as captured";
        summary.detail = "The captured engine moved the bodies. Narrowscope only detects collisions at its poses.";
    } else if (cursor.has_reached(phase)) {
        if (phase == Phase::narrowphase && cursor.pairs)
            summary.result = fmt::format("pair {} of {}", *cursor.pairs, session.world().pairs().size());
    } else if (!cursor.phase && cursor.frame > 0) {
        summary.detail = "In the step before this frame: " + summary.detail;
    } else {
        summary.result.clear();
        summary.detail.clear();
    }
    const bool moves_bodies = phase == Phase::predict || phase >= Phase::solve;
    if (moves_bodies && !session.world().settings().dynamics) {
        summary.result = "off";
        summary.detail = "Dynamics is off in this scene, so nothing moves.";
    }
    return summary;
}

}  // namespace narrowscope
