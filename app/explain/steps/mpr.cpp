#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

using TracedPortal = FixedVector<SupportPoint, 3>;

std::vector<Vec3> portal_corners(const TracedPortal& portal, Vec3 SupportPoint::*side = &SupportPoint::point) {
    std::vector<Vec3> corners;
    for (const SupportPoint& vertex : portal)
        corners.push_back(vertex.*side);
    return corners;
}

void draw_portal(Sketch& sketch, const MprTrace& run, const TracedPortal& portal) {
    Canvas& canvas = sketch.minkowski;
    const Real reach = std::max(length(run.ray.origin), length(run.exit - run.ray.origin)) + 0.3 * canvas.unit;
    if (run.ray.origin != Vec3{0}) canvas.point(run.ray.origin, palette::selection, "inner point", 10);
    canvas.arrow(run.ray.origin, run.ray.at(reach), palette::selection);
    canvas.key("Origin ray", palette::selection, LegendMark::arrow);
    if (portal.empty()) return;
    canvas.polygon(portal_corners(portal), palette::ink, 0.25, {2.5F});
    for (const SupportPoint& vertex : portal)
        canvas.line(run.ray.origin, vertex.point, palette::ink.with_alpha(0.5), {1, true});
    canvas.key("Portal", palette::ink, LegendMark::solid);
    sketch.world.polygon(portal_corners(portal, &SupportPoint::on_a), palette::shape_a, 0.3);
    sketch.world.polygon(portal_corners(portal, &SupportPoint::on_b), palette::shape_b, 0.3);
}

std::string portal_sentence(const MprStep& step, Real tolerance) {
    if (const Real short_by = -dot(step.support.point, step.direction); short_by > tolerance)
        return fmt::format("The plane through w stops {} short of the origin, so the origin is outside A − B.",
                           length_text(short_by));
    const bool unchanged = portal_corners(step.before) == portal_corners(step.portal);
    if (step.stage == MprStage::finding_portal) {
        if (step.portal.size() > step.before.size())
            return fmt::format("The support point w becomes corner {} of the portal, a triangle that the ray must "
                               "pass through.",
                               step.portal.size());
        return unchanged ? "The support point w settles the question before there is a whole portal."
                         : "The ray would miss the triangle made with w, so w replaces the corner on the far side.";
    }
    const Real beyond = step.before.empty() ? 0 : dot(step.support.point - step.before[0].point, step.direction);
    return fmt::format("Along the portal's normal A − B reaches {} farther, {}.", length_text(std::max(0.0, beyond)),
                       unchanged ? "within the tolerance, so the portal lies on the surface"
                                 : "so w replaces the one corner that keeps the ray passing through");
}

}  // namespace

void write_steps(Steps& steps, const LeafTrace& /*leaf*/, const MprTrace& run) {
    const char* purpose =
        run.ray.origin == Vec3{0}
            ? "MPR casts a ray from the origin along a likely normal, to see how soon it leaves A − B that way."
            : "MPR casts a ray from a point inside A − B through the origin, to learn whether it passes the origin "
              "before it "
              "leaves through the surface.";
    Step& start = add_step(steps, Stage::mpr, "mpr-ray", "The origin ray", purpose);
    start.lower = -infinity;
    start.upper = infinity;
    start.figures = {{"Ray origin", run.ray.origin}, {"Ray direction", run.ray.direction, false}};
    start.variables = {{"c", run.ray.origin}};
    start.draw = [&run](Sketch& sketch) { draw_portal(sketch, run, {}); };

    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        const MprStep& traced = run.steps[index];
        Step& step = add_step(steps, Stage::mpr, traced.stage == MprStage::finding_portal ? "mpr-find" : "mpr-refine",
                              fmt::format("Iteration {}: {} the portal", index + 1,
                                          traced.stage == MprStage::finding_portal ? "find" : "refine"),
                              portal_sentence(traced, run.tolerance));
        step.lower = traced.lower;
        step.upper = traced.upper;
        step.figures = search_figures(traced.direction, traced.support);
        step.variables = search_variables(traced.direction, traced.support);
        step.draw = [&run, &traced](Sketch& sketch) {
            sketch.support(traced.direction, traced.support, "w");
            sketch.minkowski.polygon(portal_corners(traced.before), palette::muted, 0, {1.5F, true});
            if (traced.before.size() == 3) sketch.minkowski.key("Portal before", palette::muted, LegendMark::dashed);
            draw_portal(sketch, run, traced.portal);
        };
    }

    const std::vector<Figure> last = steps.back().variables;
    const std::string_view line = run.termination == Termination::portal_converged  ? "mpr-done"
                                  : run.termination == Termination::separating_axis ? "mpr-apart"
                                                                                    : "";
    Step& stop = add_step(steps, Stage::mpr, line, fmt::format("Stop: {}", title_of(run.termination)),
                          std::string(meaning_of(run.termination)));
    stop.variables = last;
    stop.figures = {{"Ray leaves at", run.exit}, {"Tolerance", run.tolerance}};
    stop.draw = [&run](Sketch& sketch) {
        if (run.termination == Termination::portal_converged)
            sketch.minkowski.point(run.exit, palette::minkowski, "exit", 12);
        draw_portal(sketch, run, run.steps.empty() ? TracedPortal{} : run.steps.back().portal);
    };
}

}  // namespace narrowscope
