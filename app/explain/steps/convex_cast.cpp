#include "app/explain/steps/exact_test.hpp"

namespace narrowscope {
namespace {

std::string cast_stop_sentence(const QueryVolume& volume, const PartTest& test) {
    const CastRound& last = test.cast.rounds.back();
    const std::string gap = length_text(last.gap);
    if (volume.kind == QueryKind::overlap)
        return test.hit ? "No plane fits between the two, so they overlap."
                        : fmt::format("A plane fits between the two with {} to spare, so they do not overlap.", gap);
    switch (test.cast.outcome) {
    case CastOutcome::impact:
        return fmt::format("After {} the gap is within the {} that counts as touching, so this is a hit.",
                           length_text(test.hit->distance), length_text(test.cast.tolerance));
    case CastOutcome::initial_overlap: return "No plane fits between the two before the shape has moved at all.";
    case CastOutcome::moving_away:
        return fmt::format("The gap is {} and the path does not lead towards the plane between them, so they never "
                           "meet.",
                           gap);
    case CastOutcome::out_of_reach:
        return fmt::format("Crossing the gap of {} would take the shape to {}, beyond its reach of {}.", gap,
                           length_text(last.travelled + last.advance), length_text(test.reach));
    case CastOutcome::iteration_cap:
        return fmt::format("The rounds ran out with a gap of {}, so {}, as far as was proved clear, counts as a hit.",
                           gap, length_text(test.hit->distance));
    }
    return "";
}

std::string cast_stop_title(const QueryVolume& volume, CastOutcome outcome) {
    if (volume.kind == QueryKind::overlap) return outcome == CastOutcome::initial_overlap ? "Overlapping" : "Apart";
    constexpr std::array titles{"Touching", "Overlapping at the start", "Moving away", "Out of reach", "Iteration cap"};
    return titles[static_cast<std::size_t>(outcome)];
}

void draw_cast_round(Canvas& world, const QueryVolume& volume, const PartTest& test, std::size_t index) {
    const CastRound& round = test.cast.rounds[index];
    const Separation& found = round.measurement.separation;
    draw_path(world, volume, test.reach, round.travelled);
    draw_volume(world, volume, round.travelled, 0.3);
    if (round.gap <= test.cast.tolerance) {
        world.point(found.point_b, palette::penetration, {}, 11);
        return;
    }
    const Vec3 on_volume = found.point_a - volume.inflation * found.normal;
    world.line(on_volume, found.point_b, palette::separation, {4});
    world.label(0.5 * (on_volume + found.point_b), length_text(round.gap), palette::separation);
    world.point(on_volume, palette::shape_a);
    world.point(found.point_b, palette::shape_b);
    world.plane(found.point_b, found.normal, 1.6 * world.unit, palette::normal);
    world.key("Gap", palette::separation, LegendMark::line);
    world.key("Separating plane", palette::normal.with_alpha(0.5), LegendMark::solid);
    if (index + 1 == test.cast.rounds.size()) return;
    draw_volume(world, volume, round.travelled + round.advance, 0.08);
    world.arrow(on_volume, on_volume + round.advance * volume.direction, palette::ink);
    world.key("Safe advance", palette::ink, LegendMark::arrow);
}

void write_depth(Steps& steps, const ExactTestTrace& trace) {
    const LeafTrace& depth = *trace.depth;
    Step& step =
        add_exact_step(steps, Stage::cast, "Measure the depth",
                       fmt::format("The query asks for the way out, so the overlap is measured: it is {} deep.",
                                   length_text(-trace.hits.front().distance)),
                       meeting_box(trace.volume, 0, depth.b), &depth.b);
    step.measurement = &depth;
    step.draw = [&trace](Sketch& sketch) {
        const ShapeHit& hit = trace.hits.front();
        draw_volume(sketch.world, trace.volume, 0, 0.3);
        sketch.witnesses(hit.point + hit.distance * hit.normal, hit.point, hit.distance);
    };
}

}  // namespace

void write_cast_test(Steps& steps, const QueryVolume& volume, const PartTest& test) {
    const std::vector<CastRound>& rounds = test.cast.rounds;
    for (std::size_t index = 0; index < rounds.size(); ++index) {
        const CastRound& round = rounds[index];
        const bool last = index + 1 == rounds.size();
        Aabb subject =
            merged(meeting_box(volume, rounds.back().travelled, test.part), volume_box(volume, round.travelled));
        subject.include(round.measurement.separation.point_b);
        Step& step = add_exact_step(
            steps, Stage::cast,
            part_title(test.part.part,
                       last ? cast_stop_title(volume, test.cast.outcome) : fmt::format("Advance {}", index + 1)),
            last ? cast_stop_sentence(volume, test)
                 : fmt::format("The gap is {}, and nothing can touch before the shape reaches the plane across it, so "
                               "it is safe to advance by {}.",
                               length_text(round.gap), length_text(round.advance)),
            subject, &test.part);
        step.measurement = &round.measurement;
        step.figures = {{"Gap", round.gap}, {"Normal n, world", round.measurement.separation.normal, false}};
        if (volume.inflation > 0) step.figures.push_back({"Inflation, taken off the gap", volume.inflation});
        if (volume.kind == QueryKind::sweep) {
            step.figures.push_back({"Travelled", round.travelled});
            step.figures.push_back({"Approach, −n·d", round.approach, false});
            if (round.gap > test.cast.tolerance && round.advance > 0)
                step.formula =
                    fmt::format("advance = gap / approach\n        = {} / {}\n        = {}", number_text(round.gap),
                                number_text(round.approach), length_text(round.advance));
        }
        step.draw = [&volume, &test, index](Sketch& sketch) { draw_cast_round(sketch.world, volume, test, index); };
    }
}

void write_way_out(Steps& steps, const ExactTestTrace& trace) {
    if (trace.depth) write_depth(steps, trace);
    const Aabb start = volume_box(trace.volume, 0);
    for (std::size_t index = 0; index < trace.ways_out.size(); ++index) {
        const WayOut& way = trace.ways_out[index];
        const bool clears = std::isfinite(way.distance);
        Step& step = add_exact_step(
            steps, Stage::cast, fmt::format("Way out {} of {}", index + 1, trace.ways_out.size()),
            clears ? fmt::format("Along this direction the shape is clear of every part after {}, the shortest so far.",
                                 length_text(way.distance))
                   : "Along this direction no shorter way out was found.",
            start.padded(0.6 * length(start.half_extents()) + (clears ? way.distance : 0)));
        step.figures = {{"Direction, world", way.direction, false}};
        step.draw = [&trace, &way, clears](Sketch& sketch) {
            QueryVolume leaving = trace.volume;
            leaving.direction = way.direction;
            draw_volume(sketch.world, leaving, 0, 0.3);
            if (clears) draw_volume(sketch.world, leaving, way.distance, 0.08);
            const Vec3& from = leaving.pose.position;
            sketch.world.arrow(from, from + (clears ? way.distance : sketch.world.unit) * way.direction,
                               clears ? palette::normal : palette::muted, clears ? length_text(way.distance) : "");
        };
    }
}

}  // namespace narrowscope
