#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

std::string construction_of(const ClosedFormTrace& run) {
    const char* other = run.algorithm == Algorithm::sphere_box ? "box" : "triangle";
    const auto nearest_on = [other](const char* feature) {
        return fmt::format("The {}'s nearest point to the sphere's centre is {}, so the normal runs from one to the "
                           "other.",
                           other, feature);
    };
    switch (run.which) {
    case ClosedFormCase::centres: return "A sphere is its centre plus a radius, so only the line of centres matters.";
    case ClosedFormCase::segment_end:
        return "A capsule is a segment plus a radius; here the nearest point is clamped to an end of the segment.";
    case ClosedFormCase::segment_side:
        return "A capsule is a segment plus a radius; here the shortest line meets it between its ends, at a right "
               "angle.";
    case ClosedFormCase::face: return nearest_on("on a face");
    case ClosedFormCase::edge: return nearest_on("on an edge");
    case ClosedFormCase::corner: return nearest_on("a corner");
    case ClosedFormCase::inside: return "The sphere's centre is inside the box, so it leaves by the nearest face.";
    case ClosedFormCase::coincident:
        return "The two cores meet, so no line joins them and the normal is chosen from several that are as good.";
    case ClosedFormCase::lowest_point:
        return "The support point against the plane's normal is the shape's lowest, so it would touch first.";
    }
    return "";
}

void draw_core_segment(Sketch& sketch, const LeafTrace& leaf, const PlacedPart& part, Colour colour) {
    const auto* capsule = std::get_if<Capsule>(&part.shape);
    if (capsule == nullptr) return;
    const Pose inner = relative_to(leaf.a.pose, part.pose);
    sketch.world.line(inner.point(capsule->half_height * y_axis), inner.point(-capsule->half_height * y_axis), colour,
                      {3});
}

void draw_construction(Sketch& sketch, const LeafTrace& leaf, const ClosedFormTrace& run) {
    draw_core_segment(sketch, leaf, leaf.a, palette::shape_a);
    draw_core_segment(sketch, leaf, leaf.b, palette::shape_b);
    sketch.world.point(run.core_a, palette::shape_a, "a", 12);
    sketch.world.point(run.core_b, palette::shape_b, "b", 12);
    sketch.world.line(run.core_a, run.core_b, palette::ink, {1.5F, true});
    sketch.minkowski.point(run.core_a - run.core_b, palette::minkowski, "a − b", 12);
    sketch.minkowski.line(Vec3{0}, run.core_a - run.core_b, palette::ink, {1.5F, true});
}

void draw_radii(Sketch& sketch, const ClosedFormTrace& run) {
    const Vec3 on_a = run.core_a - run.skins.a * run.normal;
    const Vec3 on_b = run.core_b + run.skins.b * run.normal;
    sketch.witnesses(on_a, on_b, run.distance);
    sketch.way_out(run.normal, run.distance);
    if (run.skins.a > 0) sketch.world.label(0.5 * (run.core_a + on_a), "rA", palette::shape_a);
    if (run.skins.b > 0) sketch.world.label(0.5 * (run.core_b + on_b), "rB", palette::shape_b);
    sketch.world.line(run.core_a, on_a, palette::shape_a, {2.5F});
    sketch.world.line(run.core_b, on_b, palette::shape_b, {2.5F});
}

}  // namespace

void write_steps(Steps& steps, const LeafTrace& leaf, const ClosedFormTrace& run) {
    const Real between = dot(run.core_a - run.core_b, run.normal);
    Step& construction =
        add_step(steps, Stage::closed_form, "formula-points", "Find the nearest points", construction_of(run));
    construction.figures = {
        {"a, on A's core", run.core_a}, {"b, on B's core", run.core_b}, {"Normal n", run.normal, false}};
    construction.variables = {{"a", run.core_a}, {"b", run.core_b}, {"n", run.normal, false}};
    construction.on_cores = true;
    construction.draw = [&leaf, &run](Sketch& sketch) {
        draw_construction(sketch, leaf, run);
        sketch.world.arrow(run.core_b, run.core_b + 0.6 * sketch.world.unit * run.normal, palette::normal, "n");
    };

    const Real radii = run.skins.a + run.skins.b;
    Step& measure = add_step(
        steps, Stage::closed_form, "formula-measure", "Measure along the normal",
        radii > 0
            ? fmt::format("The points are {} apart along the normal, and taking off {} of radius leaves {}.",
                          length_text(between), length_text(radii), length_text(run.distance))
            : fmt::format("That point's height over the plane, {}, is the signed distance.", length_text(between)));
    measure.formula = fmt::format("d = (a − b)·n − rA − rB\n  = {} − {} − {}\n  = {} m", number_text(between),
                                  number_text(run.skins.a), number_text(run.skins.b), number_text(run.distance));
    measure.figures = {
        {"(a − b)·n", between}, {"Radius rA", run.skins.a}, {"Radius rB", run.skins.b}, {"Distance d", run.distance}};
    if (radii == 0) {
        measure.formula = fmt::format("d = (a − b)·n\n  = {} m", number_text(run.distance));
        measure.figures = {{"Distance d", run.distance}};
    }
    measure.variables = {{"(a − b)·n", between}, {"rA", run.skins.a}, {"rB", run.skins.b}, {"d", run.distance}};
    measure.lower = measure.upper = run.distance;
    measure.on_cores = true;
    measure.draw = [&leaf, &run](Sketch& sketch) {
        draw_radii(sketch, run);
        draw_construction(sketch, leaf, run);
    };
}

}  // namespace narrowscope
