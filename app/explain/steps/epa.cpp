#include "app/explain/minkowski_body.hpp"
#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

template <typename Item>
const Item& numbered(const std::vector<Item>& items, int index) {
    return items[static_cast<std::size_t>(index)];
}

std::array<Vec3, 3> epa_corners(const EpaTrace& run, int face, Vec3 SupportPoint::*side = &SupportPoint::point) {
    const std::array<int, 3>& corners = numbered(run.faces, face).corners;
    return {numbered(run.vertices, corners[0]).*side, numbered(run.vertices, corners[1]).*side,
            numbered(run.vertices, corners[2]).*side};
}

/// The polytope after `iterations` iterations, without the faces in `hidden`.
void draw_polytope(Canvas& canvas, const EpaTrace& run, std::size_t iterations, const std::vector<int>& hidden = {}) {
    if (run.faces.size() < 4) return;
    std::vector<int> faces{0, 1, 2, 3};
    for (std::size_t index = 0; index < iterations; ++index) {
        for (const int face : run.steps[index].removed)
            std::erase(faces, face);
        faces.insert(faces.end(), run.steps[index].created.begin(), run.steps[index].created.end());
    }
    for (const int face : hidden)
        std::erase(faces, face);
    for (const int face : faces)
        canvas.polygon(epa_corners(run, face), palette::ink.with_alpha(0.7), 0.06, {1.4F});
    canvas.key("Polytope", palette::ink, LegendMark::line);
}

void draw_closest_face(Sketch& sketch, const EpaTrace& run, int index) {
    const EpaFace& face = numbered(run.faces, index);
    sketch.minkowski.polygon(epa_corners(run, index), palette::penetration, 0.4, {3});
    sketch.minkowski.line(Vec3{0}, face.distance * face.normal, palette::penetration, {4});
    sketch.minkowski.key("Closest face", palette::penetration, LegendMark::solid);
    sketch.world.polygon(epa_corners(run, index, &SupportPoint::on_a), palette::shape_a, 0.3);
    sketch.world.polygon(epa_corners(run, index, &SupportPoint::on_b), palette::shape_b, 0.3);
}

void draw_horizon(Sketch& sketch, const EpaTrace& run, const EpaStep& step) {
    for (const std::array<int, 2>& edge : step.horizon)
        sketch.minkowski.line(numbered(run.vertices, edge[0]).point, numbered(run.vertices, edge[1]).point,
                              palette::normal, {4});
    sketch.minkowski.point(step.support.point, palette::minkowski, "w", 13);
    sketch.minkowski.key("Horizon", palette::normal, LegendMark::line);
    sketch.world.point(step.support.on_a, palette::shape_a, "a", 12);
    sketch.world.point(step.support.on_b, palette::shape_b, "b", 12);
}

void write_first_polytope(Steps& steps, const EpaTrace& run) {
    constexpr std::array<const char*, 5> names{"empty", "a point", "a segment", "a triangle", "a tetrahedron"};
    std::vector<Vec3> corners;
    for (const SupportPoint& vertex : run.from_gjk)
        corners.push_back(vertex.point);
    for (const EpaSeed& seed : run.seeds) {
        Step& step = add_step(steps, Stage::epa, "epa-grow", "Grow the simplex",
                              fmt::format("EPA needs a solid to start from, but the simplex is only {}, so it adds "
                                          "the support point off to one side.",
                                          names[std::min<std::size_t>(corners.size(), 4)]));
        step.figures = search_figures(seed.direction, seed.support);
        step.variables = {{"w", seed.support.point}, count_variable("corners", corners.size() + 1)};
        step.draw = [&seed, corners](Sketch& sketch) {
            sketch.support(seed.direction, seed.support, "w");
            sketch.minkowski.polygon(corners, palette::ink, 0.2, {2.5F});
            for (const Vec3& corner : corners)
                sketch.minkowski.line(corner, seed.support.point, palette::ink, {1.5F, true});
        };
        corners.push_back(seed.support.point);
    }
    if (run.faces.empty()) return;
    add_step(steps, Stage::epa, "epa-start", "First polytope",
             fmt::format("{} is the first polytope; EPA will inflate it inside {} until it meets the surface "
                         "nearest the origin.",
                         run.seeds.empty() ? "GJK's last tetrahedron" : "This tetrahedron", searched_body(run.skins)))
        .draw = [&run](Sketch& sketch) { draw_polytope(sketch.minkowski, run, 0); };
}

void write_epa_search(Steps& steps, const EpaTrace& run, std::size_t iteration) {
    const EpaStep& traced = run.steps[iteration];
    const EpaFace& face = numbered(run.faces, traced.closest_face);
    const Real beyond = dot(traced.support.point, face.normal) - face.distance;
    Step& step =
        add_step(steps, Stage::epa, "epa-search", fmt::format("Iteration {}: closest face", iteration + 1),
                 fmt::format("The closest face is {} from the origin, and along its normal {} reaches {} "
                             "farther, so {}.",
                             length_text(face.distance), searched_body(run.skins), length_text(std::max(0.0, beyond)),
                             traced.expanded ? "this face is not yet on the surface" : "EPA goes no further"));
    step.lower = traced.lower;
    step.upper = traced.upper;
    step.figures = search_figures(face.normal, traced.support);
    step.figures.push_back({"Face distance", face.distance});
    step.variables = search_variables(face.normal, traced.support);
    step.variables.push_back({"s", face.distance});
    step.draw = [&run, &traced, &face, iteration](Sketch& sketch) {
        sketch.support(face.normal, traced.support, "w");
        draw_polytope(sketch.minkowski, run, iteration, {traced.closest_face});
        draw_closest_face(sketch, run, traced.closest_face);
    };
}

void write_epa_expansion(Steps& steps, const EpaTrace& run, std::size_t iteration) {
    const EpaStep& traced = run.steps[iteration];
    add_step(steps, Stage::epa, "epa-horizon", fmt::format("Iteration {}: horizon", iteration + 1),
             fmt::format("The new point w can see {}, which would end up inside, so EPA removes {} and leaves a hole "
                         "with a horizon of {}.",
                         counted(traced.removed.size(), "face"), traced.removed.size() == 1 ? "it" : "them",
                         counted(traced.horizon.size(), "edge")))
        .draw = [&run, &traced, iteration](Sketch& sketch) {
        draw_polytope(sketch.minkowski, run, iteration, traced.removed);
        for (const int face : traced.removed)
            sketch.minkowski.polygon(epa_corners(run, face), palette::penetration, 0.2, {1.5F, true});
        sketch.minkowski.key("Removed faces", palette::penetration, LegendMark::dashed);
        draw_horizon(sketch, run, traced);
    };
    steps.back().variables = {{"w", traced.support.point}, count_variable("faces seen", traced.removed.size())};
    add_step(
        steps, Stage::epa, "epa-join", fmt::format("Iteration {}: new faces", iteration + 1),
        fmt::format("Joining each edge of the horizon to w closes the hole with {}, and the polytope is convex again.",
                    counted(traced.created.size(), "new face")))
        .draw = [&run, &traced, iteration](Sketch& sketch) {
        draw_polytope(sketch.minkowski, run, iteration + 1, traced.created);
        for (const int face : traced.created)
            sketch.minkowski.polygon(epa_corners(run, face), palette::selection, 0.3, {2.5F});
        sketch.minkowski.key("New faces", palette::selection, LegendMark::solid);
        draw_horizon(sketch, run, traced);
    };
    steps.back().variables = {{"w", traced.support.point}, count_variable("edges", traced.horizon.size())};
}

std::string epa_stop_sentence(const EpaTrace& run, const Step& last) {
    const std::string width = length_text(std::max(0.0, last.upper - last.lower));
    if (run.termination == Termination::converged)
        return fmt::format("The bounds are {} apart, within the tolerance of {}, so the closest face marks the "
                           "shortest way out.",
                           width, length_text(run.tolerance));
    if (run.termination == Termination::iteration_cap)
        return fmt::format(
            "EPA has used its {} with the bounds still {} apart, so it keeps the best plane that it saw.",
            counted(run.steps.size(), "iteration"), width);
    return std::string(meaning_of(run.termination));
}

void write_plane(Steps& steps, const LeafTrace& leaf, const SupportPlane& plane, std::string title,
                 std::string sentence) {
    Step& step = add_step(steps, Stage::refine, "refine-better", std::move(title), std::move(sentence));
    step.lower = plane.gap;
    step.variables = {{"n", plane.normal, false}, {"gap", plane.gap}};
    step.figures = {{"Normal", plane.normal, false}, {"Gap along it", plane.gap}};
    step.draw = [&leaf, &plane](Sketch& sketch) {
        const Vec3 on_a = support_in(leaf.a.pose, leaf.a, -plane.normal);
        const Vec3 on_b = support_in(leaf.a.pose, leaf.b, plane.normal);
        sketch.support(-plane.normal, {on_a - on_b, on_a, on_b}, "w");
    };
}

}  // namespace

void write_steps(Steps& steps, const LeafTrace& /*leaf*/, const EpaTrace& run) {
    const std::size_t first = steps.size();
    write_first_polytope(steps, run);
    for (std::size_t iteration = 0; iteration < run.steps.size(); ++iteration) {
        write_epa_search(steps, run, iteration);
        if (run.steps[iteration].expanded) write_epa_expansion(steps, run, iteration);
    }
    const bool converged = run.termination == Termination::converged;
    const std::vector<Figure> last = converged ? steps.back().variables : std::vector<Figure>{};
    const bool flat = run.termination == Termination::flat_difference;
    Step& stop = add_step(steps, Stage::epa,
                          converged ? "epa-converged"
                          : flat    ? "epa-grow"
                                    : "epa-cap",
                          fmt::format("Stop: {}", title_of(run.termination)), "");
    stop.variables = last;
    stop.sentence = epa_stop_sentence(run, stop);
    stop.figures = {{"Tolerance", run.tolerance}};
    stop.draw = [&run](Sketch& sketch) {
        draw_polytope(sketch.minkowski, run, run.steps.size());
        if (!run.steps.empty() && !run.steps.back().expanded)
            draw_closest_face(sketch, run, run.steps.back().closest_face);
    };
    for (std::size_t index = first; index < steps.size(); ++index)
        steps[index].on_cores = run.skins.a + run.skins.b > 0;
}

void write_steps(Steps& steps, const LeafTrace& leaf, const RefineTrace& run) {
    write_plane(steps, leaf, run.start, "Start from the best plane",
                fmt::format("On a curved surface many normals are nearly as good, so a local search tries {} near the "
                            "best so far, and improves on it {}.",
                            counted(static_cast<std::size_t>(run.planes_tried), "plane"),
                            counted(run.improvements.size(), "time")));
    steps.back().upper = run.upper;
    steps.back().line = "refine-start";
    const SupportPlane* before = &run.start;
    for (const SupportPlane& plane : run.improvements) {
        write_plane(
            steps, leaf, plane, fmt::format("Better plane {}", &plane - run.improvements.data() + 1),
            fmt::format(
                "Turning the normal by {} rad raises the lower bound by {}, so this plane is the new best.",
                number_text(std::atan2(length(cross(plane.normal, before->normal)), dot(plane.normal, before->normal))),
                length_text(plane.gap - before->gap)));
        before = &plane;
    }
}

}  // namespace narrowscope
