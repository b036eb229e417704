#include "app/explain/steps/sat.hpp"

#include "app/explain/minkowski_body.hpp"
#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t max_axis_steps = 300;

std::string feature_name(const PlacedPart& part, const char* side, const char* kind, int feature) {
    if (type_of(part.shape) == ShapeType::box && feature >= 0 && feature < 3)
        return fmt::format("{}.{}", side, "xyz"[feature]);
    return fmt::format("{} {} {}", side, kind, feature);
}

/// One shape's shadow on the axis: a bar beside the ruler, tied to the points that cast its ends.
void draw_shadow(Canvas& world, const LeafTrace& leaf, const PlacedPart& part, const SatAxis& axis, const Vec3& ruler) {
    const bool is_a = &part == &leaf.a;
    const Vec2& interval = is_a ? axis.interval_a : axis.interval_b;
    const Colour colour = is_a ? palette::shape_a : palette::shape_b;
    const Vec3 least = ruler + interval.x * axis.axis;
    const Vec3 greatest = ruler + interval.y * axis.axis;
    world.line(least, greatest, colour, {6});
    world.line(support_in(leaf.a.pose, part, -axis.axis), least, colour.with_alpha(0.7), {1.2F, true});
    world.line(support_in(leaf.a.pose, part, axis.axis), greatest, colour.with_alpha(0.7), {1.2F, true});
    world.key(is_a ? "A's interval" : "B's interval", colour, LegendMark::line);
}

void draw_axis(Sketch& sketch, const LeafTrace& leaf, const SatAxis& axis) {
    Canvas& world = sketch.world;
    const Vec3 centre_b = relative_to(leaf.a.pose, leaf.b.pose).position;
    if (axis.source == AxisSource::edges) {
        world.arrow(Vec3{0}, 0.7 * world.unit * axis.edge_a, palette::shape_a, "A's edge");
        world.arrow(centre_b, centre_b + 0.7 * world.unit * axis.edge_b, palette::shape_b, "B's edge");
    }
    if (axis.degenerate) return;

    // The ruler runs beside the smaller shape, above it where it can.
    const Vec3& direction = axis.axis;
    const auto across = [&direction](const Vec3& v) { return v - dot(v, direction) * direction; };
    const Mat3 world_axes = mat3_cast(conjugate(leaf.a.pose.rotation));
    const Vec3 aside = normalize(across(world_axes[std::abs(dot(world_axes[1], direction)) < 0.8 ? 1 : 0]));
    const PlacedPart& smaller = size_of(leaf.a.shape) <= size_of(leaf.b.shape) ? leaf.a : leaf.b;
    const Vec3 ruler = across(support_in(leaf.a.pose, smaller, aside)) + 0.2 * world.unit * aside;
    const Vec3 lane = 0.08 * world.unit * aside;
    const Colour colour = colour_of_distance(axis.gap);
    const Vec3 gap_from = ruler + axis.interval_b.y * direction;
    const Vec3 gap_to = ruler + axis.interval_a.x * direction;
    world.label(0.5 * (gap_from + gap_to), length_text(axis.gap), colour);
    world.line(gap_from, gap_to, colour, {6});
    // The axis is drawn on either side of the gap, which would otherwise be hidden under it.
    const Real from = std::min(axis.interval_a.x, axis.interval_b.x) - 0.1 * world.unit;
    const Real to = std::max(axis.interval_a.y, axis.interval_b.y) + 0.25 * world.unit;
    world.line(ruler + from * direction, axis.gap < 0 ? gap_to : gap_from, palette::normal);
    world.arrow(axis.gap < 0 ? gap_from : gap_to, ruler + to * direction, palette::normal, axis_name(leaf, axis));
    draw_shadow(world, leaf, leaf.a, axis, ruler + lane);
    draw_shadow(world, leaf, leaf.b, axis, ruler - lane);
    world.key(axis.gap < 0 ? "Overlap" : "Gap", colour, LegendMark::line);

    Canvas& minkowski = sketch.minkowski;
    minkowski.point(axis.gap * direction, colour, length_text(axis.gap));
    minkowski.line(Vec3{0}, axis.gap * direction, colour, {5});
    minkowski.arrow(Vec3{0}, 0.6 * minkowski.unit * direction, palette::normal, axis_name(leaf, axis));
    const Vec3 foot = axis.gap * direction;
    const Vec3 touch = support_in(leaf.a.pose, leaf.a, -direction) - support_in(leaf.a.pose, leaf.b, direction);
    minkowski.point(touch, palette::minkowski, {}, 11);
    minkowski.plane(0.5 * (foot + touch), direction, 0.5 * length(touch - foot) + 0.25 * minkowski.unit,
                    palette::normal);
    minkowski.key("Axis", palette::normal, LegendMark::arrow);
    minkowski.key("Supporting plane", palette::normal.with_alpha(0.5), LegendMark::solid);
}

std::string axis_sentence(const SatAxis& axis) {
    if (axis.degenerate) return "These two edges are parallel, so their cross product gives no axis and it is skipped.";
    const char* source = axis.source == AxisSource::face_a   ? "this face normal of A"
                         : axis.source == AxisSource::face_b ? "this face normal of B"
                         : axis.source == AxisSource::edges  ? "the cross product of an edge of each"
                                                             : "this direction in the flat shape's own plane";
    if (axis.gap > 0)
        return fmt::format("Along {}, the two intervals are {} apart, which proves that the shapes do not touch.",
                           source, length_text(axis.gap));
    return fmt::format("Along {}, the two intervals overlap by {}, {}.", source, length_text(-axis.gap),
                       axis.best_so_far ? "the least so far, so it is the best way out yet"
                                        : "which does not beat the best axis so far");
}

void attach_axis(Step& step, const LeafTrace& leaf, const SatTrace& run, std::size_t index) {
    const SatAxis& axis = run.axes[index];
    step.item = static_cast<int>(index);
    step.draw = [&leaf, &axis](Sketch& sketch) { draw_axis(sketch, leaf, axis); };
    if (axis.degenerate) {
        step.figures = {{"A's edge", axis.edge_a, false}, {"B's edge", axis.edge_b, false}};
        return;
    }
    step.variables = {{"n", axis.axis, false}, {"gap", axis.gap}, {"best", step.lower}};
    step.figures = {{"Axis", axis.axis, false},    {"A from", axis.interval_a.x}, {"A to", axis.interval_a.y},
                    {"B from", axis.interval_b.x}, {"B to", axis.interval_b.y},   {"Gap", axis.gap}};
}

}  // namespace

std::string axis_name(const LeafTrace& leaf, const SatAxis& axis) {
    switch (axis.source) {
    case AxisSource::face_a: return feature_name(leaf.a, "A", "face", axis.feature_a);
    case AxisSource::face_b: return feature_name(leaf.b, "B", "face", axis.feature_b);
    case AxisSource::side_a: return feature_name(leaf.a, "A", "side", axis.feature_a);
    case AxisSource::side_b: return feature_name(leaf.b, "B", "side", axis.feature_b);
    case AxisSource::edges: break;
    }
    return feature_name(leaf.a, "A", "edge", axis.feature_a) + " × " +
           feature_name(leaf.b, "B", "edge", axis.feature_b);
}

void write_steps(Steps& steps, const LeafTrace& leaf, const SatTrace& run) {
    if (run.axes.empty()) return;
    Real lower = -infinity;
    for (std::size_t index = 0; index < run.axes.size(); ++index) {
        const SatAxis& axis = run.axes[index];
        if (!axis.degenerate) lower = std::max(lower, axis.gap);
        if (index >= max_axis_steps && !axis.best_so_far) continue;
        Step& step = add_step(steps, Stage::sat, axis.source == AxisSource::edges ? "sat-edges" : "sat-face",
                              fmt::format("Axis {} of {}: {}", index + 1, run.axes.size(), axis_name(leaf, axis)),
                              axis_sentence(axis));
        step.lower = lower;
        attach_axis(step, leaf, run, index);
    }
    const auto best = static_cast<std::size_t>(run.best);
    const SatAxis& axis = run.axes[best];
    const std::string tried = counted(run.axes.size(), "axis", "axes");
    Step& verdict = add_step(
        steps, Stage::sat, axis.gap > 0 ? "axis-apart" : "axis-least", "Best axis: " + axis_name(leaf, axis),
        axis.gap > 0
            ? fmt::format("Of {} tried, this one shows the widest gap, {}, and the true distance is at least that.",
                          tried, length_text(axis.gap))
            : fmt::format("None of {} separates the shapes, so the least overlap, {}, is the depth and its "
                          "axis is the normal.",
                          tried, length_text(-axis.gap)));
    if (run.termination == Termination::least_overlap) verdict.upper = std::max(lower, axis.gap);
    attach_axis(verdict, leaf, run, best);
    if (run.edge_pairs_skipped > 0)
        verdict.figures.push_back({"Edge pairs ruled out", static_cast<Real>(run.edge_pairs_skipped), false});
}

}  // namespace narrowscope
