#include "app/explain/steps/exact_test.hpp"

#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t max_box_steps = 300;
constexpr std::size_t max_drawn_hits = 100;

std::string box_sentence(const QueryVolume& volume, const NodeVisit& node) {
    const std::string box = node.leaf ? "the box of " + part_text(node.part) : std::string("this branch's box");
    const char* mover = volume.kind == QueryKind::raycast ? "The ray" : "The shape's box";
    const char* next = node.leaf ? "what is in it is tested" : "its two halves are looked at, the nearer first";
    if (!std::isfinite(node.gap))
        return fmt::format("{} {} {}, so nothing in it is tested.", mover,
                           volume.kind == QueryKind::overlap ? "is clear of" : "never reaches", box);
    if (!node.entered)
        return fmt::format("{} reaches {} after {}, but a hit has shortened the search to {}, so it is skipped.", mover,
                           box, length_text(node.gap), length_text(node.limit));
    if (node.gap == 0) return fmt::format("{} is in {} from the start, so {}.", mover, box, next);
    return fmt::format("{} reaches {} after {}, so {}.", mover, box, length_text(node.gap), next);
}

void write_box_step(Steps& steps, const ExactTestTrace& trace, std::size_t index) {
    const NodeVisit& node = trace.nodes[index];
    const QueryVolume& volume = trace.volume;
    Aabb subject = transformed(node.box, Transform(node.frame));
    // A compound's plane makes its branches endless.
    if (largest_component(subject.half_extents()) > plane_reach / 4) subject = volume_box(volume, 0).padded(2);
    const Real abreast =
        volume.kind == QueryKind::overlap
            ? 0
            : std::clamp(dot(subject.centre() - volume.pose.position, volume.direction), 0.0, volume.max_distance);
    const Real shown_at = std::isfinite(node.gap) ? node.gap : abreast;
    subject = merged(subject, volume_box(volume, shown_at));
    Step& step = add_exact_step(
        steps, Stage::midphase,
        fmt::format("Box {} of {}: {}", index + 1, trace.nodes_visited, node.entered ? "entered" : "pruned"),
        box_sentence(volume, node), subject);
    if (volume.kind != QueryKind::overlap) step.figures = {{"Reached after", node.gap}, {"Pruned beyond", node.limit}};
    step.draw = [&trace, &node, index, shown_at](Sketch& sketch) {
        Canvas& world = sketch.world;
        for (const NodeVisit& earlier : std::span(trace.nodes).first(index))
            world.list.add_box(earlier.box, (earlier.entered ? palette::shape_b : palette::muted).with_alpha(0.4),
                               {1, !earlier.entered}, earlier.frame);
        world.list.add_box(node.box, palette::ink, {3, !node.entered}, node.frame);
        world.key("This box", palette::ink, LegendMark::box);
        world.key("Pruned box", palette::muted, LegendMark::dashed);
        draw_path(world, trace.volume, node.limit, shown_at);
        draw_volume(world, trace.volume, shown_at, 0.3);
    };
}

void write_part_test(Steps& steps, const QueryVolume& volume, const PartTest& test) {
    if (volume.kind == QueryKind::raycast)
        write_ray_test(steps, volume, test);
    else
        write_cast_test(steps, volume, test);
}

Aabb box_around(std::span<const Vec3> points) {
    Aabb box;
    for (const Vec3& point : points)
        box.include(point);
    return box;
}

void write_enclosure(Steps& steps, const ExactTestTrace& trace) {
    const std::array<Vec3, 4>& corners = *trace.enclosing_tetrahedron;
    add_exact_step(
        steps, Stage::midphase, "Inside the solid",
        "The query starts in this tetrahedron, so it is inside the soft body whether or not it meets a face.",
        merged(box_around(corners), volume_box(trace.volume, 0)))
        .draw = [&trace, &corners](Sketch& sketch) {
        for (std::size_t face = 0; face < 4; ++face)
            sketch.world.polygon(std::array{corners[face], corners[(face + 1) % 4], corners[(face + 2) % 4]},
                                 palette::penetration, 0.15);
        sketch.world.point(trace.volume.pose.position, palette::shape_a, "start");
        draw_volume(sketch.world, trace.volume, 0, 0.3);
    };
}

std::string exact_answer_sentence(const ExactTestTrace& trace) {
    const QueryVolume& volume = trace.volume;
    const char* mover = volume.kind == QueryKind::raycast ? "ray" : "shape";
    if (trace.hits.empty() && volume.kind == QueryKind::overlap) return "The shape does not touch this body.";
    if (trace.hits.empty())
        return fmt::format("The {} does not reach this body within {}.", mover, length_text(volume.max_distance));
    const ShapeHit& hit = trace.hits.front();
    const std::string what = hit.part == Part{} ? "this body" : part_text(hit.part);
    const std::string more =
        trace.hits.size() > 1 ? fmt::format(", the first of {}", counted(trace.hits.size(), "hit")) : "";
    if (!is_trustworthy(hit.termination) && !hit.initial_overlap)
        return fmt::format("The search gave up, so {}, as far as the way was proved clear, counts as a hit.",
                           length_text(hit.distance));
    if (volume.kind == QueryKind::overlap) return fmt::format("The shape overlaps {}{}.", what, more);
    if (hit.distance < 0)
        return fmt::format("The shape starts overlapping, and moving it {} along the normal frees it{}.",
                           length_text(-hit.distance), is_trustworthy(hit.termination) ? "" : " from the deepest part");
    if (hit.initial_overlap)
        return fmt::format("The {} starts inside or touching {}, which is a hit at distance 0.", mover, what);
    return fmt::format("The {} hits {} after {}{}.", mover, what, length_text(hit.distance), more);
}

void draw_exact_answer(Canvas& world, const ExactTestTrace& trace, Real in_view) {
    const QueryVolume& volume = trace.volume;
    draw_path(world, volume, trace.hits.empty() ? volume.max_distance : trace.hits.back().distance, in_view);
    if (in_view > 0) draw_volume(world, volume, 0, 0.08);
    draw_volume(world, volume, in_view, 0.3);
    if (volume.kind == QueryKind::overlap || trace.hits.empty()) return;
    for (const ShapeHit& hit : std::span(trace.hits).first(std::min(trace.hits.size(), max_drawn_hits))) {
        world.point(hit.point, palette::penetration, length_text(hit.distance), 11);
        world.arrow(hit.point, hit.point + world.unit * hit.normal, palette::normal, "n");
    }
    if (trace.hits.size() > max_drawn_hits) world.list.add_cut_short("hits", max_drawn_hits, trace.hits.size());
    world.key("Hit", palette::penetration, LegendMark::point);
    world.key("Normal n", palette::normal, LegendMark::arrow);
}

void write_exact_answer(Steps& steps, const ExactTestTrace& trace) {
    const QueryVolume& volume = trace.volume;
    const ShapeHit* hit = trace.hits.empty() ? nullptr : &trace.hits.front();
    const auto decisive = std::ranges::find_if(
        trace.tests, [&](const PartTest& test) { return hit == nullptr || (test.hit && test.part.part == hit->part); });
    const PlacedPart* part = decisive != trace.tests.end() ? &decisive->part : nullptr;
    Aabb subject = steps.empty() ? volume_box(volume, 0).padded(1) : steps.front().subject;
    Real shown_at =
        std::clamp(dot(subject.centre() - volume.pose.position, volume.direction), 0.0, volume.max_distance);
    if (part != nullptr && !decisive->cast.rounds.empty()) shown_at = decisive->cast.rounds.back().travelled;
    if (hit != nullptr) shown_at = std::max(hit->distance, 0.0);
    if (volume.kind == QueryKind::overlap) shown_at = 0;
    if (part != nullptr) subject = meeting_box(volume, shown_at, *part);

    const char* title = hit == nullptr                      ? "Miss"
                        : !is_trustworthy(hit->termination) ? "Unfinished"
                        : volume.kind == QueryKind::overlap ? "Overlapping"
                        : hit->initial_overlap              ? "Starts inside"
                                                            : "Hit";
    Step& step = add_exact_step(steps, Stage::answer, title, exact_answer_sentence(trace), subject, part);
    if (hit != nullptr && volume.kind != QueryKind::overlap)
        step.figures = {
            {"Distance", hit->distance}, {"Point, world", hit->point}, {"Normal, world", hit->normal, false}};
    step.draw = [&trace, shown_at](Sketch& sketch) { draw_exact_answer(sketch.world, trace, shown_at); };
}

}  // namespace

std::string part_title(Part part, const std::string& title) {
    return part == Part{} ? title : fmt::format("{} ({})", title, part_text(part));
}

Aabb volume_box(const QueryVolume& volume, Real travelled) {
    const Vec3 position = volume.pose.position + travelled * volume.direction;
    if (volume.kind == QueryKind::raycast) return {position, position};
    return bounds_of(volume.shape, {position, volume.pose.rotation}).padded(volume.inflation);
}

Aabb meeting_box(const QueryVolume& volume, Real travelled, const PlacedPart& part) {
    const Aabb own = volume_box(volume, travelled);
    const Real size = length(own.half_extents());
    const bool dwarfs = type_of(part.shape) == ShapeType::plane || (size > 0 && size_of(part.shape) > 8 * size);
    return dwarfs ? own.padded(size > 0 ? size : 1) : merged(own, bounds_of(part.shape, part.pose));
}

void draw_path(Canvas& world, const QueryVolume& volume, Real reach, Real in_view) {
    if (volume.kind == QueryKind::overlap) return;
    const Ray ray{volume.pose.position, volume.direction};
    const Real far = in_view + 100 * world.unit;
    const Real end = std::clamp(reach, 0.0, far);
    if (end > 0) world.list.add_arrow(ray.origin, ray.at(end), palette::shape_a, {2});
    world.line(ray.at(end), ray.at(std::min(volume.max_distance, far)), palette::muted, {1.2F, true});
    world.point(ray.origin, palette::shape_a, {}, 7);
    world.key(volume.kind == QueryKind::raycast ? "Ray" : "Path", palette::shape_a, LegendMark::arrow);
}

void draw_volume(Canvas& world, const QueryVolume& volume, Real travelled, double opacity) {
    if (volume.kind == QueryKind::raycast) return;
    const Pose pose{volume.pose.position + travelled * volume.direction, volume.pose.rotation};
    world.list.add_solid(volume.shape, pose, palette::shape_a.with_alpha(opacity)).outline =
        palette::shape_a.with_alpha(std::min(1.0, 2.5 * opacity));
    world.key("Query shape", palette::shape_a, LegendMark::solid);
}

void write_exact_test(Steps& steps, const ExactTestTrace& trace) {
    if (trace.enclosing_tetrahedron) write_enclosure(steps, trace);
    std::size_t next_test = 0;
    for (std::size_t index = 0; index < std::min(trace.nodes.size(), max_box_steps); ++index) {
        write_box_step(steps, trace, index);
        const NodeVisit& node = trace.nodes[index];
        if (node.leaf && next_test < trace.tests.size() && trace.tests[next_test].part.part == node.part)
            write_part_test(steps, trace.volume, trace.tests[next_test++]);
    }
    if (trace.nodes_visited > max_box_steps) {
        const Aabb whole = steps.front().subject;
        add_exact_step(steps, Stage::midphase, "And so on",
                       fmt::format("The search goes on through {} and {} in all; only the test that gave the answer "
                                   "follows.",
                                   counted(trace.nodes_visited, "box", "boxes"), counted(trace.parts_tested, "part")),
                       whole);
    }
    for (const PartTest& test : std::span(trace.tests).subspan(next_test))
        if (trace.nodes.empty() || (!trace.hits.empty() && test.part.part == trace.hits.front().part))
            write_part_test(steps, trace.volume, test);
    write_way_out(steps, trace);
    write_exact_answer(steps, trace);
}

}  // namespace narrowscope
