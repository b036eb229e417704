#include "app/explain/pruner_view.hpp"

#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

constexpr std::size_t most_pruner_boxes = 1500;

void mark_pruner_nodes(std::vector<TreeMark>& marks, const PrunerTree& tree, Colour colour, std::string_view owner,
                       bool branches_too) {
    for (const PrunerTree::Node& node : tree.nodes()) {
        if (node.box.empty() || !(node.is_leaf() || branches_too)) continue;
        marks.push_back({.box = node.box,
                         .colour = colour,
                         .meaning = fmt::format("{} {}", owner, node.is_leaf() ? "leaf" : "branch"),
                         .dashed = !node.is_leaf()});
    }
}

}  // namespace

std::vector<PrunerBar> pruner_bars(const PrunerTree& tree) {
    std::vector<PrunerBar> bars(tree.nodes().size());
    if (bars.empty()) return bars;
    bars[0].end = std::max(1U, tree.node(0).entry_count);
    for (const PrunerBar& bar : bars) {
        const PrunerTree::Node& node = tree.node(bar.node);
        const std::int32_t last = node.first_child + node.child_count - 1;
        for (std::int32_t child = node.first_child; child <= last; ++child)
            bars[static_cast<std::size_t>(child)] = {child, bar.depth + 1, tree.node(child).first_entry,
                                                     child == last ? bar.end : tree.node(child + 1).first_entry};
    }
    return bars;
}

std::string pruner_tree_text(const Pruner& pruner) {
    if (pruner.tree().nodes().empty()) return "no tree";
    return fmt::format("{} in {}", counted(pruner.size() - pruner.bucket().size(), "body", "bodies"),
                       counted(pruner.tree().nodes().size(), "node"));
}

std::string pruner_rebuild_text(const Pruner& pruner, PrunerMode mode, int rebuild_steps) {
    if (mode == PrunerMode::full)
        return fmt::format("Rebuilt whole after every change: {} so far.", counted(pruner.trees_built(), "tree"));
    if (pruner.rebuild()) {
        const int steps_done = pruner.rebuild()->steps_done;
        return fmt::format("Building tree {} from a snapshot: step {} of {}.", pruner.trees_built() + 1, steps_done,
                           std::max(rebuild_steps, steps_done + 1));
    }
    return pruner.edited() ? "Changed since its snapshot: the next step begins a replacement."
                           : "Up to date. Move or add a body to start a replacement.";
}

std::string pruner_node_text(const PrunerTree& tree, const PrunerBar& bar) {
    const PrunerTree::Node& node = tree.node(bar.node);
    if (node.box.empty()) return "Empty: its bodies were removed. It stays until the next tree.";
    const std::string bodies = counted(node.entry_count, "body", "bodies");
    const std::string what = !node.is_leaf()                                ? "a branch built over " + bodies
                             : node.entry_count > PrunerTree::leaf_capacity ? bodies + ", still to be split"
                                                                            : "a leaf of " + bodies;
    const bool bounded = largest_component(node.box.half_extents()) < plane_reach / 4;
    return fmt::format("Depth {}: {}\n{}", bar.depth, what,
                       bounded ? "Surface area " + area_text(node.box.surface_area()) : "Endless: it holds a plane");
}

void draw_pruners(DrawList& list, const Session& session, PrunerBoxes boxes) {
    const Pruners& pruners = session.world().pruners();
    std::vector<TreeMark> marks;
    for (const Pruner* pruner : {&pruners.fixed, &pruners.moving})
        for (const PrunerEntry& entry : pruner->bucket())
            marks.push_back({.box = entry.box, .colour = pruner_bucket_colour, .meaning = "In a bucket"});
    for (const bool is_static : {true, false}) {
        const Pruner& pruner = is_static ? pruners.fixed : pruners.moving;
        if (boxes != PrunerBoxes::replacement)
            mark_pruner_nodes(marks, pruner.tree(), pruner_colour(is_static), is_static ? "Static" : "Dynamic",
                              boxes == PrunerBoxes::all_nodes);
        else if (pruner.rebuild())
            mark_pruner_nodes(marks, pruner.rebuild()->tree, pruner_replacement_colour, "Replacement's", false);
    }
    if (boxes == PrunerBoxes::replacement)
        list.notes.emplace_back(pruners.fixed.rebuild() || pruners.moving.rebuild()
                                    ? "A replacement's boxes are where the bodies were at its snapshot"
                                    : "No replacement tree is being built");
    if (marks.size() > most_pruner_boxes) {
        list.add_cut_short("pruner boxes", most_pruner_boxes, marks.size());
        marks.resize(most_pruner_boxes);
    }
    draw_tree_marks(list, session, marks);
}

}  // namespace narrowscope
