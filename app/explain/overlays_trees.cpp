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
    std::span<const NormalCone> cones;  ///< By node. If given, they are drawn in place of the boxes.
};

/// With its apex at the middle of the box. Beyond a right angle it opens backwards.
void add_normal_cone(DrawList& list, const NormalCone& cone, const Aabb& box, Colour colour, float width) {
    const Vec3 apex = box.centre();
    const Real slant = 0.6 * length(box.half_extents());
    list.add_arrow(apex, apex + slant * cone.axis, colour, {width});
    if (cone.half_angle < 0.02) return;
    constexpr int sides = 16;
    const Vec3 across = perpendicular(cone.axis);
    const Vec3 edge = slant * (std::cos(cone.half_angle) * cone.axis + std::sin(cone.half_angle) * across);
    const auto rim = [&](int side) { return apex + rotation_by(2 * pi * side / sides * cone.axis) * edge; };
    for (int side = 0; side < sides; ++side) {
        list.add_line(rim(side), rim(side + 1), colour, {width});
        list.add_triangle(apex, rim(side), rim(side + 1), colour.with_alpha(0.25));
    }
}

/// Draws the nodes in `only`, or all if that is null.
void paint_tree(OverlayPainter& painter, const DynamicTree& tree, const TreeLook& look, const std::set<NodeIndex>* only,
                OverlayQuota& quota) {
    if (tree.empty() || (only && only->empty())) return;
    const int last_level = tree.height() - 1;
    const int wanted = painter.overlays.tree_depth;
    const auto share_of = [&](int depth) { return last_level == 0 ? 0 : static_cast<Real>(depth) / last_level; };

    const bool wants_every_node = !only && wanted < 0;
    const std::size_t total = quota.wanted() + 2 * tree.leaf_count() - 1;
    tree.walk([&](NodeIndex index, int depth) {
        if (wants_every_node && quota.spent()) return false;
        if (only && !only->contains(index)) return false;
        // A level includes the leaves that end above it, so that it still covers every item.
        const bool on_level = depth == wanted || tree.node(index).is_leaf();
        if ((wanted < 0 || on_level) && quota.take()) {
            const auto width = static_cast<float>(wanted < 0 ? 2.2 - 1.2 * share_of(depth) : 1.5);
            const Colour colour = palette::depth_ramp(share_of(depth));
            const Aabb& box = tree.node(index).box;
            if (look.cones.empty())
                add_bounded_box(painter, box, colour, {width, look.dashed});
            else
                add_normal_cone(painter.list, look.cones[static_cast<std::size_t>(index)], box, colour, width);
        }
        return depth != wanted;
    });

    if (wants_every_node) quota.want_in_all(total);

    const LegendMark mark = !look.cones.empty() ? LegendMark::arrow
                            : look.dashed       ? LegendMark::dashed
                                                : LegendMark::box;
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
        if (broadphase.leaf_changed(id)) {
            add_bounded_box(painter, broadphase.fat_bounds(id), palette::depth_ramp(1), {2, true});
            painter.list.add_legend("Fat box, just renewed", palette::depth_ramp(1), LegendMark::dashed);
        } else {
            add_bounded_box(painter, broadphase.fat_bounds(id), palette::fat_bounds, {1.2F, true});
            painter.list.add_legend("Fat box", palette::fat_bounds, LegendMark::dashed);
        }
    }
    quota.report(painter.list, "bodies' bounds");
}

void paint_soft_trees(OverlayPainter& painter) {
    const Overlays& overlays = painter.overlays;
    OverlayQuota quota(most_overlay_boxes);
    bool any_cones = false;
    bool any_clusters = false;
    for (const SoftBody* body : painter.soft_bodies()) {
        if (overlays.soft_tree) paint_tree(painter, body->node_tree, {"Node tree"}, nullptr, quota);
        if (overlays.face_tree) paint_tree(painter, body->face_tree, {"Face tree"}, nullptr, quota);
        if (overlays.cluster_tree) paint_tree(painter, body->cluster_tree, {"Cluster tree", true}, nullptr, quota);
        if (overlays.cone_tree && !body->cones.empty())
            paint_tree(painter, body->face_tree, {"Normal cones", false, body->cones}, nullptr, quota);
        any_cones |= !body->cones.empty();
        any_clusters |= !body->cluster_tree.empty();
    }
    quota.report(painter.list, "nodes of soft bodies' trees");
    if (overlays.cone_tree && !any_cones)
        painter.list.notes.emplace_back("No cone tree: it needs self collision with cone culling");
    if (overlays.cluster_tree && !any_clusters)
        painter.list.notes.emplace_back("No cluster tree: it needs a body that collides by clusters");
}

}  // namespace

void paint_trees_and_bounds(OverlayPainter& painter) {
    if (painter.overlays.moving_tree) paint_broadphase_tree(painter, false);
    if (painter.overlays.fixed_tree) paint_broadphase_tree(painter, true);
    paint_bounds(painter);
    paint_soft_trees(painter);
}

}  // namespace narrowscope
