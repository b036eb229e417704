#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

const char* clip_feature_word(const std::vector<Vec3>& corners) {
    return corners.size() > 2 ? "face" : corners.size() == 2 ? "edge" : "point";
}

Colour incident_colour(const ClipTrace& run) {
    return run.reference_is_a ? palette::shape_b : palette::shape_a;
}

void draw_reference(Canvas& world, const ClipTrace& run) {
    const Colour colour = run.reference_is_a ? palette::shape_a : palette::shape_b;
    world.polygon(run.reference, colour, 0.3, {3});
    world.key(fmt::format("Reference {}", clip_feature_word(run.reference)), colour, LegendMark::solid);
}

void draw_incident(Canvas& world, const ClipTrace& run, const std::vector<Vec3>& remaining) {
    world.polygon(run.incident, incident_colour(run).with_alpha(0.6), 0, {1.2F, true});
    world.polygon(remaining, incident_colour(run), 0.45, {3});
    for (const Vec3& corner : remaining)
        world.point(corner, incident_colour(run), {}, 8);
    world.key(fmt::format("Incident {}", clip_feature_word(run.incident)), incident_colour(run), LegendMark::solid);
}

void draw_clip_plane(Canvas& world, const ClipTrace& run, const ClipStep& step) {
    const Vec3 up = 0.4 * world.unit * run.normal;
    const Vec3 along = 0.2 * world.unit * unit_or(step.edge_to - step.edge_from, cross(run.normal, step.inwards));
    const Vec3 from = step.edge_from - along;
    const Vec3 to = step.edge_to + along;
    const Vec3 middle = 0.5 * (from + to) + 0.7 * up;
    world.polygon(std::array{from - up, to - up, to + up, from + up}, palette::selection, 0.25, {1.5F});
    world.arrow(middle, middle + 0.35 * world.unit * step.inwards, palette::selection, "keep");
    world.key("Clipping plane", palette::selection, LegendMark::solid);
}

void write_clip_plane(Steps& steps, const ClipTrace& run, std::size_t index) {
    const ClipStep& traced = run.steps[index];
    const std::vector<Vec3>& before = index == 0 ? run.incident : run.steps[index - 1].remaining;
    const auto cut =
        static_cast<std::size_t>(std::count_if(before.begin(), before.end(), [&traced](const Vec3& corner) {
            return std::find(traced.remaining.begin(), traced.remaining.end(), corner) == traced.remaining.end();
        }));
    Step& step =
        add_step(steps, Stage::clip, "clip-plane", fmt::format("Plane {} of {}", index + 1, run.steps.size()),
                 cut == 0 ? "Nothing sticks out past this side of the reference, so the plane cuts nothing off."
                          : fmt::format("This side's plane cuts off {} that would overhang the reference, leaving {}.",
                                        counted(cut, "corner"), counted(traced.remaining.size(), "point")));
    step.variables = {count_variable("cut", cut), count_variable("corners", traced.remaining.size())};
    step.figures = {{"Through", traced.edge_from}, {"Inwards", traced.inwards, false}};
    step.draw = [&run, &traced](Sketch& sketch) {
        draw_reference(sketch.world, run);
        draw_incident(sketch.world, run, traced.remaining);
        draw_clip_plane(sketch.world, run, traced);
    };
}

}  // namespace

void write_steps(Steps& steps, const LeafTrace& /*leaf*/, const ClipTrace& run) {
    Step& reference =
        add_step(steps, Stage::clip, "clip-reference", fmt::format("Reference {}", clip_feature_word(run.reference)),
                 fmt::format("One point cannot hold a body steady, so a patch is cut out, starting from "
                             "the {} of {} that lies squarest to the normal.",
                             clip_feature_word(run.reference), run.reference_is_a ? "A" : "B"));
    reference.figures = {{"Normal", run.normal, false}};
    reference.variables = {{"n", run.normal, false}};
    reference.draw = [&run](Sketch& sketch) { draw_reference(sketch.world, run); };

    add_step(steps, Stage::clip, "clip-incident", fmt::format("Incident {}", clip_feature_word(run.incident)),
             fmt::format("This {} of {} faces the reference most directly, so it is the one to be trimmed.",
                         clip_feature_word(run.incident), run.reference_is_a ? "B" : "A"))
        .draw = [&run](Sketch& sketch) {
        draw_reference(sketch.world, run);
        draw_incident(sketch.world, run, run.incident);
    };
    steps.back().variables = {count_variable("corners", run.incident.size())};
    for (std::size_t index = 0; index < run.steps.size(); ++index)
        write_clip_plane(steps, run, index);

    Step& patch =
        add_step(steps, Stage::clip, "clip-patch", "The patch",
                 fmt::format("Measuring what is left along the normal gives {} for the manifold to choose from.",
                             counted(run.points.size(), "point")));
    for (const PatchPoint& point : run.points)
        patch.figures.push_back({fmt::format("Point {}", patch.figures.size() + 1), point.distance});
    patch.variables = {count_variable("corners", run.points.size())};
    patch.draw = [&run](Sketch& sketch) {
        draw_reference(sketch.world, run);
        for (const PatchPoint& point : run.points) {
            sketch.world.point(point.on_b, colour_of_distance(point.distance), length_text(point.distance), 10);
            sketch.world.line(point.on_a, point.on_b, colour_of_distance(point.distance), {3});
        }
    };
}

}  // namespace narrowscope
