#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t max_node_steps = 200;
constexpr std::size_t max_drawn_nodes = 1500;
constexpr std::size_t max_drawn_leaves = 400;

Colour node_colour(const NodeVisit& node) {
    return !node.entered ? palette::muted : node.of_a ? palette::shape_a : palette::shape_b;
}

void draw_visited_nodes(DrawList& list, const PairTrace& trace, std::size_t count) {
    for (std::size_t index = 0; index < std::min(count, max_drawn_nodes); ++index) {
        const NodeVisit& node = trace.nodes[index];
        list.add_box(node.box, node_colour(node).with_alpha(0.5), {1, !node.entered}, node.frame);
    }
    if (count > max_drawn_nodes) list.add_cut_short("nodes", max_drawn_nodes, count);
    list.add_legend("Pruned node", palette::muted, LegendMark::dashed);
}

void draw_tested_parts(DrawList& list, const PairTrace& trace) {
    for (std::size_t index = 0; index < std::min(trace.leaves.size(), max_drawn_leaves); ++index) {
        const LeafTrace& leaf = trace.leaves[index];
        const Colour colour = colour_of_distance(leaf.separation.distance);
        for (const PlacedPart* part : {&leaf.a, &leaf.b})
            if (part->part != Part{} && type_of(part->shape) != ShapeType::plane)
                list.add_solid(part->shape, part->pose, colour.with_alpha(0.25)).outline = colour;
        list.add_legend(leaf.separation.distance < 0 ? "Tested, overlapping" : "Tested, apart", colour,
                        LegendMark::solid);
    }
    if (trace.leaves_tested > max_drawn_leaves)
        list.add_cut_short("tested parts", max_drawn_leaves, trace.leaves_tested);
}

/// The box that the node is measured against, where the other shape is one convex piece.
void draw_measured_bounds(DrawList& list, const PairTrace& trace, const NodeVisit& node) {
    if (trace.leaves.empty()) return;
    const PlacedPart& other = node.of_a ? trace.leaves.front().b : trace.leaves.front().a;
    if (other.part != Part{} || !is_convex(type_of(other.shape))) return;
    const Colour colour = node.of_a ? palette::shape_b : palette::shape_a;
    list.add_box(bounds_of(other.shape, relative_to(node.frame, other.pose)), colour, {2}, node.frame);
    list.add_legend("The other shape's box", colour, LegendMark::box);
}

std::string node_sentence(const NodeVisit& node) {
    const std::string subject = node.leaf ? "The box of " + part_text(node.part) : std::string("This branch's box");
    const std::string where = node.gap > 0 ? fmt::format("is {} from the other shape's", length_text(node.gap))
                                           : std::string("overlaps the other shape's");
    if (!node.entered)
        return fmt::format("{} {}, and only {} or less could matter, so nothing in it is tested.", subject, where,
                           length_text(node.limit));
    return fmt::format("{} {}, which is near enough to matter, so {}.", subject, where,
                       node.leaf ? "it gets an exact test" : "its two halves are looked at");
}

}  // namespace

void write_midphase(Steps& steps, const PairTrace& trace, std::size_t leaf) {
    if (trace.nodes.empty()) return;
    for (std::size_t index = 0; index < std::min(trace.nodes.size(), max_node_steps); ++index) {
        const NodeVisit& node = trace.nodes[index];
        Step& step = add_step(steps, Stage::midphase,
                              !node.entered ? "midphase-prune"
                              : node.leaf   ? "midphase-leaf"
                                            : "midphase-branch",
                              fmt::format("Node {} of {}, in {}: {}", index + 1, trace.nodes_visited,
                                          node.of_a ? "A" : "B", node.entered ? "entered" : "pruned"),
                              node_sentence(node));
        step.item = static_cast<int>(index);
        step.figures = {{"Gap between boxes", node.gap}, {"Pruned beyond", node.limit}};
        step.variables = {{"gap", node.gap}, {"limit", node.limit}};
        step.draw = [&trace, &node, index](Sketch& sketch) {
            draw_visited_nodes(sketch.world.list, trace, index);
            draw_measured_bounds(sketch.world.list, trace, node);
            sketch.world.list.add_box(node.box, palette::ink, {3, !node.entered}, node.frame);
            sketch.world.key("This node", palette::ink, LegendMark::box);
        };
    }
    const std::string next =
        leaf < trace.leaves.size()
            ? "; the next steps follow " + parts_text({trace.leaves[leaf].a.part, trace.leaves[leaf].b.part})
            : "";
    add_step(steps, Stage::midphase, "parts-left", "What the tree left",
             fmt::format("Visiting {} left {} to test exactly{}.", counted(trace.nodes_visited, "node"),
                         counted(trace.leaves_tested, "pair of parts", "pairs of parts"), next))
        .draw = [&trace](Sketch& sketch) {
        draw_visited_nodes(sketch.world.list, trace, trace.nodes.size());
        draw_tested_parts(sketch.world.list, trace);
    };
}

}  // namespace narrowscope
