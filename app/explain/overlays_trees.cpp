/// The overlays made of boxes: bounds, and the nodes of trees.
#include "app/explain/overlays_painter.hpp"

#include <fmt/format.h>

#include <set>

namespace narrowscope {
namespace {

constexpr std::size_t most_overlay_boxes = 5'000;

void add_bounded_box(OverlayPainter& painter, Aabb box, Colour colour, LineStyle style) {
    if (box.empty()) return;
    if (largest_component(box.half_extents()) >= plane_reach / 4) {
        for (int axis = 0; axis < 3; ++axis) {
            if (box.min[axis] <= -plane_reach / 4) box.min[axis] = std::min(painter.scene_box.min[axis], box.max[axis]);
            if (box.max[axis] >= plane_reach / 4) box.max[axis] = std::max(painter.scene_box.max[axis], box.min[axis]);
        }
        colour = colour.with_alpha(0.45);
        const std::string note = "A plane's box has no end: it is drawn faintly, cut to the scene";
        if (std::ranges::find(painter.list.notes, note) == painter.list.notes.end()) painter.list.notes.push_back(note);
    }
    painter.list.add_box(box, colour, style);
}

struct TreeLook {
    std::string_view name;
    bool dashed = false;
};

/// Draws the nodes in `only`, or all if that is null.
void paint_tree(OverlayPainter& painter, const DynamicTree& tree, const TreeLook& look, const std::set<NodeIndex>* only,
                OverlayQuota& quota) {
    if (tree.empty() || (only && only->empty())) return;
    const int last_level = tree.height() - 1;
    const int wanted = painter.overlays.tree_depth;
    const auto share_of = [&](int depth) { return last_level == 0 ? 0 : static_cast<Real>(depth) / last_level; };

    tree.walk([&](NodeIndex index, int depth) {
        if (only && !only->contains(index)) return false;
        // A level includes the leaves that end above it, so that it still covers every item.
        const bool on_level = depth == wanted || tree.node(index).is_leaf();
        if ((wanted < 0 || on_level) && quota.take()) {
            const auto width = static_cast<float>(wanted < 0 ? 2.2 - 1.2 * share_of(depth) : 1.5);
            add_bounded_box(painter, tree.node(index).box, palette::depth_ramp(share_of(depth)), {width, look.dashed});
        }
        return depth != wanted;
    });

    const LegendMark mark = look.dashed ? LegendMark::dashed : LegendMark::box;
    const auto add_level = [&](int depth) {
        const std::string level = depth == 0 ? "root" : fmt::format("depth {}", depth);
        painter.list.add_legend(fmt::format("{}, {}", look.name, level), palette::depth_ramp(share_of(depth)), mark);
    };
    if (wanted < 0) add_level(0);
    add_level(wanted < 0 ? last_level : std::min(wanted, last_level));
}

void paint_broadphase_tree(OverlayPainter& painter, bool fixed) {
    const Broadphase& broadphase = painter.world.broadphase();
    const DynamicTree& tree = fixed ? broadphase.fixed_tree() : broadphase.moving_tree();

    // For a selection: the nodes on the way from the root to its leaves.
    std::set<NodeIndex> paths;
    for (const ObjectId object : painter.session.selection().objects) {
        const BodyId body = painter.session.live().body_of(object);
        if (!body.valid() || broadphase.proxy(body.index).in_fixed_tree != fixed) continue;
        for (NodeIndex at = broadphase.proxy(body.index).leaf; at != no_node; at = tree.node(at).parent)
            paths.insert(at);
    }
    OverlayQuota quota(most_overlay_boxes);
    paint_tree(painter, tree, {fixed ? "Fixed tree" : "Moving tree", fixed},
               painter.overlays.selection_only ? &paths : nullptr, quota);
    quota.report(painter.list, fixed ? "nodes of the fixed tree" : "nodes of the moving tree");
}

void paint_bounds(OverlayPainter& painter) {
    const Broadphase& broadphase = painter.world.broadphase();
    const bool tight = painter.overlays.tight_bounds && painter.session.cursor().has_reached(Phase::bounds);
    if (!tight && !painter.overlays.fat_bounds) return;

    OverlayQuota quota(most_overlay_boxes);
    for (const BodyId id : painter.world.bodies()) {
        // A plane's own box would only frame the floor.
        if (!painter.covers(id) || painter.world.type(id) == ShapeType::plane || !quota.take()) continue;
        if (tight) {
            // From the frame's start, because integration moves a body out of the box that this frame used.
            add_bounded_box(painter, painter.session.live().world.bounds(id), palette::tight_bounds, {1.2F});
            painter.list.add_legend("Tight box", palette::tight_bounds, LegendMark::box);
        }
        if (!painter.overlays.fat_bounds) continue;
        if (broadphase.proxy(id.index).changed) {
            add_bounded_box(painter, broadphase.fat_bounds(id), palette::depth_ramp(1), {2, true});
            painter.list.add_legend("Fat box, just reinserted", palette::depth_ramp(1), LegendMark::dashed);
        } else {
            add_bounded_box(painter, broadphase.fat_bounds(id), palette::fat_bounds, {1.2F, true});
            painter.list.add_legend("Fat box", palette::fat_bounds, LegendMark::dashed);
        }
    }
    quota.report(painter.list, "bodies' bounds");
}

}  // namespace

void paint_trees_and_bounds(OverlayPainter& painter) {
    if (painter.overlays.moving_tree) paint_broadphase_tree(painter, false);
    if (painter.overlays.fixed_tree) paint_broadphase_tree(painter, true);
    paint_bounds(painter);
    if (!painter.overlays.soft_tree) return;

    OverlayQuota quota(most_overlay_boxes);
    for (const BodyId id : painter.world.bodies()) {
        const SoftBody* soft = painter.world.soft(id);
        if (soft && painter.covers(id)) paint_tree(painter, soft->node_tree, {"Node tree"}, nullptr, quota);
    }
    quota.report(painter.list, "boxes of node trees");
}

}  // namespace narrowscope
