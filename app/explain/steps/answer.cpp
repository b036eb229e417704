#include "app/explain/contact_history.hpp"
#include "app/explain/minkowski_body.hpp"
#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

void draw_point_events(DrawList& list, const LeafTrace& leaf) {
    for (const PointEvent& event : leaf.events) {
        const bool gone = event.fate == PointFate::dropped;
        const Colour colour = gone ? palette::muted : colour_of_distance(event.contact.distance);
        list.add_point(event.contact.point_b, colour, gone ? 7 : 11);
        list.add_label(event.contact.point_b, fmt::format("{} {}", point_name(event.contact), title_of(event.fate)),
                       colour);
    }
}

std::string manifold_sentence(const LeafTrace& leaf) {
    std::vector<std::string> tallies;
    for (const PointFate fate :
         {PointFate::kept, PointFate::matched, PointFate::replaced, PointFate::created, PointFate::dropped}) {
        const auto count = std::count_if(leaf.events.begin(), leaf.events.end(),
                                         [fate](const PointEvent& event) { return event.fate == fate; });
        if (count > 0) tallies.push_back(fmt::format("{} {}", count, title_of(fate)));
    }
    if (leaf.patch_reused)
        return fmt::format("The pair has moved {} since its patch was clipped, within the {} allowed, so the old "
                           "points are only measured again ({}).",
                           length_text(leaf.movement), length_text(leaf.reuse_threshold), fmt::join(tallies, ", "));
    return fmt::format("New points are compared with the last step's, so that survivors keep their impulses: {}.",
                       fmt::join(tallies, ", "));
}

void write_inner_edge(Steps& steps, const LeafTrace& leaf) {
    const InnerEdgeTrace& edge = leaf.inner_edge;
    if (edge.action == InnerEdgeAction::none) return;
    Step& step =
        add_step(steps, Stage::manifold, "manifold-edge", "Inner edge",
                 fmt::format("The normal leans into neighbouring triangle {}, which would feel like a bump, so {}.",
                             edge.neighbour,
                             edge.action == InnerEdgeAction::dropped ? "this contact is left to the neighbour"
                                                                     : "the face's own normal takes its place"));
    step.figures = {{"Raw normal, world", leaf.separation.normal, false},
                    {"Face normal, world", edge.face_normal, false}};
    step.draw = [&leaf](Sketch& sketch) {
        Canvas& world = sketch.world;
        world.frame = {};
        const Vec3& at = leaf.separation.point_b;
        world.arrow(at, at + world.unit * leaf.separation.normal, palette::muted, "raw normal");
        world.arrow(at, at + world.unit * leaf.inner_edge.face_normal, palette::normal, "face normal");
    };
}

std::string answer_sentence(const LeafTrace& leaf) {
    const Separation& answer = leaf.separation;
    const bool whole = leaf.a.part == Part{} && leaf.b.part == Part{};
    const char* subject = whole ? "shapes" : "two parts";
    if (answer.termination == Termination::unsupported) return std::string(meaning_of(answer.termination));
    if (answer.termination == Termination::separating_axis)
        return fmt::format("The {} are at least {} apart; the search stopped as soon as it had proved a gap.", subject,
                           length_text(answer.lower));
    if (answer.termination == Termination::origin_enclosed)
        return fmt::format("The {} overlap, but this algorithm does not measure by how much.", subject);
    if (!is_trustworthy(answer.termination))
        return fmt::format("The search stopped early, so the distance is only known to lie between {} and {}.",
                           length_text(answer.lower), length_text(answer.upper));
    if (answer.distance > 0)
        return fmt::format("The origin is outside A − B, so the {} are apart, by {}.", subject,
                           length_text(answer.distance));
    if (answer.distance == 0)
        return fmt::format("The origin is on the surface of A − B, so the {} just touch.", subject);
    return fmt::format("The origin is inside A − B, so the {} overlap; moving A by {} along the normal frees {}.",
                       subject, length_text(-answer.distance), whole ? "them" : "these two, but maybe not the rest");
}

void draw_answer(Sketch& sketch, const LeafTrace& leaf) {
    const Separation& answer = leaf.separation;
    const Vec3 normal = conjugate(leaf.a.pose.rotation) * answer.normal;
    if (answer.termination == Termination::separating_axis) {
        const Vec3 on_a = support_in(leaf.a.pose, leaf.a, -normal);
        const Vec3 on_b = support_in(leaf.a.pose, leaf.b, normal);
        sketch.support(-normal, {on_a - on_b, on_a, on_b}, "w");
    }
    if (!measures_distance(answer.termination)) return;
    const Vec3 on_a = leaf.a.pose.local_point(answer.point_a);
    const Vec3 on_b = leaf.a.pose.local_point(answer.point_b);
    sketch.witnesses(on_a, on_b, answer.distance);
    sketch.world.arrow(on_b, on_b + (0.7 * sketch.world.unit) * normal, palette::normal, "n");
    sketch.world.key("Normal n", palette::normal, LegendMark::arrow);
    sketch.way_out(normal, answer.distance);
}

}  // namespace

void write_manifold(Steps& steps, const LeafTrace& leaf) {
    write_inner_edge(steps, leaf);
    if (leaf.events.empty()) return;
    Step& step = add_step(steps, Stage::manifold, leaf.patch_reused ? "manifold-reuse" : "manifold-update",
                          leaf.patch_reused ? "Reuse the patch" : "Update the manifold", manifold_sentence(leaf));
    for (const PointEvent& event : leaf.events)
        step.figures.push_back(
            {fmt::format("{} {}", point_name(event.contact), title_of(event.fate)), event.contact.distance});
    step.draw = [&leaf](Sketch& sketch) { draw_point_events(sketch.world.list, leaf); };
}

void write_answer(Steps& steps, const LeafTrace& leaf) {
    const Separation& answer = leaf.separation;
    const char* verdict = answer.termination == Termination::unsupported       ? "No answer"
                          : answer.termination == Termination::origin_enclosed ? "Overlapping"
                          : !is_trustworthy(answer.termination)                ? "Unfinished"
                          : answer.distance > 0                                ? "Apart"
                          : answer.distance == 0                               ? "Touching"
                                                                               : "Overlapping";
    Step& step = add_step(steps, Stage::answer, "answer", verdict, answer_sentence(leaf));
    step.lower = answer.lower;
    step.upper = answer.upper;
    if (measures_distance(answer.termination))
        step.figures = {{"Distance", answer.distance},
                        {"Normal, world", answer.normal, false},
                        {"On A, world", answer.point_a},
                        {"On B, world", answer.point_b}};
    step.draw = [&leaf](Sketch& sketch) { draw_answer(sketch, leaf); };
}

void write_no_answer(Steps& steps, const PairTrace& trace) {
    if (trace.cell.algorithm == Algorithm::none)
        add_step(steps, Stage::answer, "No answer", std::string(meaning_of(Termination::unsupported)));
    else
        add_step(steps, Stage::answer, "Apart",
                 "No part of one shape is within reach of the other, so none was tested.");
}

}  // namespace narrowscope
