#include "app/explain/steps/voronoi.hpp"
#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

/// Vertices are named after the iteration that found them.
std::string gjk_vertex_name(const GjkTrace& run, std::size_t iteration, const SupportPoint& vertex) {
    while (iteration > 0 && !(run.steps[iteration].added && run.steps[iteration].support.point == vertex.point))
        --iteration;
    return fmt::format("w{}", iteration + 1);
}

/// A step's simplex, split by whether the closest point needs the vertex.
struct ReducedSimplex {
    std::vector<Vec3> kept;
    std::vector<Vec3> dropped;
    std::vector<std::string> kept_names;
    std::vector<std::string> dropped_names;
    std::vector<Vec3> kept_on_a;
    std::vector<Vec3> kept_on_b;
    SupportPoint closest;
};

ReducedSimplex reduced_simplex(const GjkTrace& run, std::size_t iteration) {
    const GjkStep& step = run.steps[iteration];
    ReducedSimplex result;
    result.closest.point = step.closest;
    for (std::size_t index = 0; index < step.simplex.size(); ++index) {
        const SupportPoint& vertex = step.simplex[index];
        const bool kept = step.weights[index] > 0;
        (kept ? result.kept : result.dropped).push_back(vertex.point);
        (kept ? result.kept_names : result.dropped_names).push_back(gjk_vertex_name(run, iteration, vertex));
        if (!kept) continue;
        result.kept_on_a.push_back(vertex.on_a);
        result.kept_on_b.push_back(vertex.on_b);
        result.closest.on_a += step.weights[index] * vertex.on_a;
        result.closest.on_b += step.weights[index] * vertex.on_b;
    }
    return result;
}

void draw_simplex(Canvas& canvas, const std::vector<Vec3>& corners, Colour colour) {
    if (corners.size() < 4) {
        canvas.polygon(corners, colour, 0.2, {2.5F});
        return;
    }
    for (std::size_t face = 0; face < 4; ++face)
        canvas.polygon(std::array{corners[face], corners[(face + 1) % 4], corners[(face + 2) % 4]}, colour, 0.08,
                       {2.5F});
}

void draw_kept(Sketch& sketch, const ReducedSimplex& simplex) {
    draw_simplex(sketch.minkowski, simplex.kept, palette::ink);
    draw_simplex(sketch.world, simplex.kept_on_a, palette::shape_a);
    draw_simplex(sketch.world, simplex.kept_on_b, palette::shape_b);
    for (std::size_t index = 0; index < simplex.kept.size(); ++index)
        sketch.minkowski.point(simplex.kept[index], palette::ink, simplex.kept_names[index], 8);
    sketch.minkowski.key("Simplex", palette::ink, LegendMark::line);
}

void draw_closest(Sketch& sketch, const ReducedSimplex& simplex) {
    if (simplex.kept.size() == 4) return;
    sketch.minkowski.point(simplex.closest.point, palette::separation, "v", 11);
    sketch.minkowski.line(Vec3{0}, simplex.closest.point, palette::separation, {3});
    sketch.minkowski.key("v: nearest to the origin", palette::separation, LegendMark::point);
    sketch.world.point(simplex.closest.on_a, palette::shape_a);
    sketch.world.point(simplex.closest.on_b, palette::shape_b);
    sketch.world.line(simplex.closest.on_a, simplex.closest.on_b, palette::separation, {3});
    sketch.world.key("v, between the shapes", palette::separation, LegendMark::line);
}

void draw_region(Canvas& canvas, const ReducedSimplex& simplex) {
    const Vec3& closest = simplex.closest.point;
    const Vec3 out = unit_or(-closest, Vec3{0});
    const Real height = length(closest) + 0.25 * canvas.unit;
    const Colour colour = palette::selection.with_alpha(0.55);
    std::vector<std::vector<Vec3>> walls;
    if (simplex.kept.size() == 3) {
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec3& from = simplex.kept[edge];
            const Vec3& to = simplex.kept[(edge + 1) % 3];
            walls.push_back({from, to, to + height * out, from + height * out});
        }
    } else {
        const Vec3 centre = 0.5 * (simplex.kept.front() + simplex.kept.back());
        const Real radius = std::hypot(std::min(height, 0.7 * canvas.unit), length(simplex.kept.front() - centre));
        walls = wall_polygons(voronoi_walls(simplex.kept, simplex.dropped), centre, radius);
    }
    for (const std::vector<Vec3>& wall : walls)
        canvas.polygon(wall, colour, 0.12, {1});
    if (!walls.empty()) canvas.key("Voronoi region", colour, LegendMark::solid);
}

void draw_reduction(Sketch& sketch, const ReducedSimplex& simplex) {
    if (simplex.kept.empty()) return;
    draw_closest(sketch, simplex);
    draw_kept(sketch, simplex);
    draw_region(sketch.minkowski, simplex);
    for (std::size_t index = 0; index < simplex.dropped.size(); ++index) {
        const Vec3& vertex = simplex.dropped[index];
        sketch.minkowski.point(vertex, palette::muted, simplex.dropped_names[index] + " dropped", 8);
        for (const Vec3& other : simplex.kept)
            sketch.minkowski.line(vertex, other, palette::muted, {1.5F, true});
        for (std::size_t other = 0; other < index; ++other)
            sketch.minkowski.line(vertex, simplex.dropped[other], palette::muted, {1.5F, true});
    }
}

std::string gjk_search_sentence(const GjkTrace& run, std::size_t iteration) {
    const GjkStep& step = run.steps[iteration];
    if (iteration == 0) {
        const char* how = run.start == StartDirection::cached   ? "warm, along the axis cached from the last test"
                          : run.start == StartDirection::forced ? "along the direction that you chose"
                                                                : "cold, along the line between the centres";
        return fmt::format("GJK starts {}, and takes the farthest point of {} that way as w1.", how,
                           searched_body(run.skins));
    }
    const Real beyond = dot(step.support.point, step.direction);
    if (beyond < 0)
        return fmt::format("Searching from v towards the origin finds w{}, whose plane stops {} short of it, so "
                           "nothing in {} is nearer than that.",
                           iteration + 1, length_text(-beyond), searched_body(run.skins));
    return fmt::format(
        "Searching from v towards the origin finds w{}, {} beyond it, so the origin may still be inside.",
        iteration + 1, length_text(beyond));
}

std::string gjk_reduction_sentence(const ReducedSimplex& simplex) {
    if (simplex.kept.size() == 4) return "The origin is behind all four faces of the tetrahedron, so it is inside.";
    const std::string away = length_text(length(simplex.closest.point));
    if (simplex.kept.size() + simplex.dropped.size() <= 1)
        return fmt::format("The simplex is this one point, so that is its nearest point v, {} from the origin.", away);
    const char* feature = simplex.kept.size() == 1 ? "corner" : simplex.kept.size() == 2 ? "edge" : "face";
    const std::string fate = simplex.dropped.empty()
                                 ? "every vertex stays"
                                 : fmt::format("{} {} dropped", fmt::join(simplex.dropped_names, " and "),
                                               simplex.dropped.size() == 1 ? "is" : "are");
    return fmt::format(
        "The origin is in the Voronoi region of {} {}, so the nearest point v lies there, {} away, and {}.", feature,
        fmt::join(simplex.kept_names, "-"), away, fate);
}

std::string gjk_stop_sentence(const GjkTrace& run, const Step& last) {
    switch (run.termination) {
    case Termination::converged:
        if (last.on_cores)
            return fmt::format(
                "The bounds have met, so v is the distance between the cores, and taking off {} of radius leaves {}.",
                length_text(run.skins.a + run.skins.b), length_text(last.upper));
        return fmt::format(
            "The bounds are {} apart, within the tolerance of {}, so v is the nearest point and GJK stops.",
            length_text(std::max(0.0, last.upper - last.lower)), length_text(run.tolerance));
    case Termination::separating_axis:
        return fmt::format("The last plane has the origin on one side and all of A − B on the other, which proves a "
                           "gap of at least {}, and that is all that was asked.",
                           length_text(last.lower));
    case Termination::origin_enclosed:
        return fmt::format(
            "The simplex reaches the origin, so the {} share a point, but GJK cannot tell how deep they are.",
            last.on_cores ? "cores" : "shapes");
    case Termination::iteration_cap:
        return fmt::format("GJK has used its {}, so it stops with no more than its bounds.",
                           counted(run.steps.size(), "iteration"));
    default: return std::string(meaning_of(run.termination));
    }
}

std::string_view gjk_stop_line(const GjkTrace& run) {
    switch (run.termination) {
    case Termination::converged: return "gjk-converged";
    case Termination::separating_axis: return run.boolean ? "boolean-apart" : "gjk-far";
    case Termination::origin_enclosed: return run.boolean ? "boolean-enclosed" : "gjk-enclosed";
    default: return run.boolean ? "boolean-cap" : "gjk-cap";
    }
}

void add_bound_variables(Step& step) {
    if (std::isfinite(step.lower)) step.variables.push_back({"lower", step.lower});
    if (std::isfinite(step.upper)) step.variables.push_back({"upper", step.upper});
}

void write_gjk_reduction(Steps& steps, const GjkTrace& run, std::size_t iteration) {
    const GjkStep& traced = run.steps[iteration];
    const ReducedSimplex simplex = reduced_simplex(run, iteration);
    Step& step = add_step(steps, Stage::gjk, run.boolean ? "boolean-reduce" : "gjk-reduce",
                          fmt::format("Iteration {}: nearest point", iteration + 1), gjk_reduction_sentence(simplex));
    step.upper = traced.upper;
    step.variables = {count_variable("corners", simplex.kept.size()), {"v", traced.closest}};
    step.figures = {{"Nearest point v", traced.closest}, {"Length of v", length(traced.closest)}};
    for (std::size_t index = 0; index < traced.simplex.size(); ++index)
        step.figures.push_back(
            {"Weight of " + gjk_vertex_name(run, iteration, traced.simplex[index]), traced.weights[index], false});
    step.draw = [&run, iteration](Sketch& sketch) { draw_reduction(sketch, reduced_simplex(run, iteration)); };
}

}  // namespace

void write_steps(Steps& steps, const LeafTrace& /*leaf*/, const GjkTrace& run) {
    const std::size_t first = steps.size();
    const bool on_cores = run.skins.a + run.skins.b > 0;
    std::optional<std::size_t> latest;  // The last iteration that changed the simplex.
    const auto draw_latest = [&run](Sketch& sketch, std::optional<std::size_t> iteration) {
        if (!iteration) return;
        const ReducedSimplex simplex = reduced_simplex(run, *iteration);
        draw_closest(sketch, simplex);
        draw_kept(sketch, simplex);
    };
    for (std::size_t iteration = 0; iteration < run.steps.size(); ++iteration) {
        const GjkStep& traced = run.steps[iteration];
        Step& search =
            add_step(steps, Stage::gjk, run.boolean ? "boolean-search" : "gjk-search",
                     fmt::format("Iteration {}: search", iteration + 1), gjk_search_sentence(run, iteration));
        search.lower = traced.lower;
        if (iteration == 0) search.upper = infinity;
        if (!traced.added) search.upper = traced.upper;
        search.figures = search_figures(traced.direction, traced.support);
        search.variables = search_variables(traced.direction, traced.support);
        search.draw = [&traced, iteration, latest, draw_latest](Sketch& sketch) {
            sketch.support(traced.direction, traced.support, fmt::format("w{}", iteration + 1));
            draw_latest(sketch, latest);
        };
        if (!traced.added) continue;
        write_gjk_reduction(steps, run, iteration);
        latest = iteration;
    }
    if (first > 0 && first < steps.size() && steps[first - 1].stage == Stage::clip)
        steps[first].sentence = "No clipped point is as near as SAT's gap, which is then only a lower bound, so GJK "
                                "measures the distance, starting from w1.";
    Step& stop =
        add_step(steps, Stage::gjk, gjk_stop_line(run), fmt::format("Stop: {}", title_of(run.termination)), "");
    if (run.boolean && !run.steps.empty())
        stop.variables = search_variables(run.steps.back().direction, run.steps.back().support);
    for (std::size_t index = first; index < steps.size(); ++index) {
        steps[index].on_cores = on_cores;
        if (!run.boolean) add_bound_variables(steps[index]);
    }
    stop.sentence = gjk_stop_sentence(run, stop);
    stop.figures = {{"Tolerance", run.tolerance}};
    if (on_cores) stop.figures.push_back({"Radii taken off", run.skins.a + run.skins.b});
    stop.draw = [&run, latest, draw_latest](Sketch& sketch) {
        if (run.termination == Termination::separating_axis)
            sketch.support(run.steps.back().direction, run.steps.back().support, fmt::format("w{}", run.steps.size()));
        draw_latest(sketch, latest);
    };
}

}  // namespace narrowscope
