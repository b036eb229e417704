#include "app/explain/steps/exact_test.hpp"

namespace narrowscope {
namespace {

/// Of a hull with more faces than this, only those that narrow the stretch get a step.
constexpr std::size_t max_idle_surfaces = 12;

std::string surface_name(const RayStep& step) {
    switch (step.surface) {
    case RaySurface::ball: return step.place.y > 0 ? "top ball" : step.place.y < 0 ? "bottom ball" : "ball";
    case RaySurface::tube: return "endless tube";
    case RaySurface::cone: return "endless cone";
    case RaySurface::triangle: return "triangle";
    case RaySurface::plane: break;
    }
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(step.place[axis]) == 1)
            return fmt::format("{}{} face's plane", step.place[axis] > 0 ? "+" : "−", "XYZ"[axis]);
    return "face's plane";
}

std::string crossing_clause(const RayStep& step) {
    const std::string name = surface_name(step);
    const bool plane = step.surface == RaySurface::plane;
    if (step.from > step.to) return fmt::format("The line stays outside the {}", name);
    if (std::isfinite(step.from) && std::isfinite(step.to))
        return fmt::format("The line is in the {} from {} to {}", name, length_text(step.from), length_text(step.to));
    if (std::isfinite(step.from))
        return fmt::format("The line goes {} the {} at {}", plane ? "in through" : "into", name,
                           length_text(step.from));
    if (std::isfinite(step.to))
        return fmt::format("The line goes out {} the {} at {}", plane ? "through" : "of", name, length_text(step.to));
    return fmt::format("The line stays on the inner side of the {}", name);
}

bool narrows_stretch(std::span<const RayStep> steps, std::size_t index) {
    const RayStep& step = steps[index];
    return step.starts_piece || step.enter != steps[index - 1].enter || step.leave != steps[index - 1].leave;
}

std::string surface_sentence(std::span<const RayStep> steps, std::size_t index) {
    const RayStep& step = steps[index];
    const std::string crossing = crossing_clause(step);
    if (step.from > step.to) return crossing + ", so it cannot be inside what that bounds.";
    if (step.enter > step.leave)
        return fmt::format("{}; now the latest entry, {}, is after the earliest exit, {}, so it passes by.", crossing,
                           length_text(step.enter), length_text(step.leave));
    if (step.starts_piece) return crossing + ".";
    if (step.enter > steps[index - 1].enter) return crossing + ", which is the latest entry so far.";
    if (step.leave < steps[index - 1].leave) return crossing + ", which is the earliest exit so far.";
    return crossing + ", which does not narrow the stretch.";
}

std::string triangle_sentence(const RayStep& step, Real reach) {
    if (largest_component(step.sides) > 0 && largest_component(-step.sides) > 0)
        return "Seen along the ray, it is left of one edge and right of another, so it passes outside the triangle.";
    if (step.from > step.to) return "The ray runs in the triangle's plane, so it does not pass through it.";
    return fmt::format("Seen along the ray, it is on the same side of all three edges, and it meets the plane at {}{}.",
                       length_text(step.from),
                       step.from < 0       ? ", behind its origin"
                       : step.from > reach ? ", beyond its reach"
                                           : "");
}

void draw_ray_surface(Canvas& world, const RayStep& step, const PlacedPart& part, const Ray& ray) {
    const Colour colour = palette::normal;
    const auto ring = [&](const Vec3& centre, const Vec3& axis, Real radius) {
        world.polygon(disc_corners(centre, axis, radius), colour.with_alpha(0.7), 0, {1.5F});
    };
    if (step.surface == RaySurface::triangle) world.polygon(step.triangle.corners, colour, 0.15);
    if (step.surface == RaySurface::plane && type_of(part.shape) != ShapeType::plane)
        world.plane(step.extent * step.place, step.place, 1.3 * reach_of(part.shape), colour);
    if (step.surface == RaySurface::ball)
        for (const Vec3& axis : {x_axis, y_axis, z_axis, ray.direction})
            ring(step.place, axis, step.extent);
    for (int level = -3; level <= 3; ++level) {
        if (step.surface == RaySurface::tube) ring(level * reach_of(part.shape) / 2 * y_axis, y_axis, step.extent);
        // The base is twice as far below the apex as the apex is above the centre.
        if (const Real share = (level + 4) / 5.0; step.surface == RaySurface::cone)
            ring((1 - 2 * share) * step.place, y_axis, share * step.extent);
    }
    world.key("This surface", colour, LegendMark::line);
}

void draw_ray_step(Canvas& world, const QueryVolume& volume, const PartTest& test, const RayStep& step, Real in_view) {
    draw_path(world, volume, test.reach, in_view);
    world.frame = test.part.pose;
    const Ray& ray = test.ray.ray;
    draw_ray_surface(world, step, test.part, ray);
    const auto clipped = [&](Real at) {
        return std::clamp(at, in_view - 100 * world.unit, in_view + 100 * world.unit);
    };
    if (step.enter < step.leave) {
        world.line(ray.at(clipped(step.enter)), ray.at(clipped(step.leave)), palette::penetration, {6});
        world.key("Inside all surfaces so far", palette::penetration, LegendMark::line);
    }
    if (step.surface == RaySurface::triangle) {
        if (std::isfinite(step.from)) world.point(ray.at(step.from), palette::penetration, length_text(step.from), 11);
        return;
    }
    for (const Real crossing : {step.from, step.to})
        if (std::isfinite(crossing)) world.point(ray.at(crossing), palette::normal, {}, 12);
    if (std::isfinite(step.enter)) world.point(ray.at(step.enter), palette::ink, "in " + length_text(step.enter), 7);
    if (std::isfinite(step.leave)) world.point(ray.at(step.leave), palette::ink, "out " + length_text(step.leave), 7);
}

std::vector<Figure> ray_figures(const RayStep& step, const Ray& ray) {
    std::vector<Figure> figures{{"Origin o, body's frame", ray.origin}, {"Direction d", ray.direction, false}};
    if (step.surface == RaySurface::triangle) {
        figures.push_back({"Sides of the edges", step.sides, false});
        return figures;
    }
    if (step.surface == RaySurface::plane) figures.push_back({"Normal n", step.place, false});
    figures.push_back({step.surface == RaySurface::plane ? "Offset" : "Radius", step.extent});
    if (std::isfinite(step.enter)) figures.push_back({"Latest entry", step.enter});
    if (std::isfinite(step.leave)) figures.push_back({"Earliest exit", step.leave});
    return figures;
}

std::string plane_formula(const RayStep& step, const Ray& ray) {
    const Real crossing = std::isfinite(step.from) ? step.from : step.to;
    if (step.surface != RaySurface::plane || !std::isfinite(crossing)) return "";
    return fmt::format("t = (offset − n·o) / n·d\n  = {} / {}\n  = {}",
                       number_text(step.extent - dot(step.place, ray.origin)),
                       number_text(dot(step.place, ray.direction)), length_text(crossing));
}

}  // namespace

void write_ray_test(Steps& steps, const QueryVolume& volume, const PartTest& test) {
    const std::vector<RayStep>& surfaces = test.ray.steps;
    const bool endless = type_of(test.part.shape) == ShapeType::plane;
    const Vec3 centre = endless ? volume.pose.position : bounds_of(test.part.shape, test.part.pose).centre();
    Real abreast = std::clamp(dot(centre - volume.pose.position, volume.direction), 0.0, volume.max_distance);
    if (endless && test.hit) abreast = test.hit->distance;
    Aabb subject = meeting_box(volume, abreast, test.part);
    subject = subject.padded(0.2 * length(subject.half_extents()));

    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const RayStep& surface = surfaces[index];
        // Once the stretch is empty, the piece's other surfaces can change nothing.
        if (!surface.starts_piece && surfaces[index - 1].enter > surfaces[index - 1].leave) continue;
        if (surfaces.size() > max_idle_surfaces && !narrows_stretch(surfaces, index)) continue;
        const bool triangle = surface.surface == RaySurface::triangle;
        const std::string title = triangle && surfaces.size() == 1
                                      ? "Three edges and a plane"
                                      : fmt::format("Surface {} of {}", index + 1, surfaces.size());
        Step& step = add_exact_step(
            steps, Stage::ray, part_title(test.part.part, title),
            triangle ? triangle_sentence(surface, test.reach) : surface_sentence(surfaces, index), subject, &test.part);
        step.formula = plane_formula(surface, test.ray.ray);
        step.figures = ray_figures(surface, test.ray.ray);
        step.draw = [&volume, &test, &surface, abreast](Sketch& sketch) {
            draw_ray_step(sketch.world, volume, test, surface, abreast);
        };
    }
}

}  // namespace narrowscope
