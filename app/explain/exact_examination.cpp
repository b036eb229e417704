#include "app/explain/exact_examination.hpp"

#include "app/explain/wording.hpp"
#include "engine/queries/exact_test.hpp"

namespace narrowscope {
namespace {

void name_method(ExactExamination& examination, const QueryTarget& target) {
    switch (examination.trace->volume.kind) {
    case QueryKind::raycast:
        examination.method = "Ray, by formula";
        examination.reason =
            "A line is inside a convex solid from its latest entry through a bounding surface to its "
            "earliest exit. It passes through a triangle if it is on the same side of all three edges.";
        break;
    case QueryKind::sweep:
        examination.method = "Sweep, plane by plane";
        examination.reason = "Each round measures the gap and advances the shape to the plane across it, so it can "
                             "never pass through. An inflated ray is swept as a sphere.";
        break;
    case QueryKind::overlap:
        examination.method = "Overlap, by the gap";
        examination.reason = "The two overlap unless a plane fits between them. Touching counts.";
        break;
    }
    if (target.soft != nullptr)
        examination.reason += " A soft body is tested face by face, or a rope link by link, nearest box first.";
    else if (has_parts(type_of(*target.shape)))
        examination.reason += " The body's tree of boxes picks the parts to test, nearest first.";
}

}  // namespace

ExactExamination examine_exact_test(const LiveScene& live, const QueryDescription& query, BodyId body) {
    const PreparedQuery prepared = prepare_query(live, query);
    QueryTrace whole;
    static_cast<void>(live.world.query(prepared.query, prepared.callbacks, &whole));
    const auto ran = std::ranges::find_if(whole.events, [&](const QueryEvent& event) {
        return event.stage == QueryStage::exact_test && event.body == body;
    });

    ExactExamination examination;
    examination.forced = ran == whole.events.end();
    examination.note = examination.forced ? "The query never tests this body: it is pruned, filtered out or behind a "
                                            "block. This is what the test would find over the whole distance."
                                          : "This is the very test that the query runs on this body.";
    QueryVolume volume = prepared.query.volume;
    if (!examination.forced && query.is_cast() && ran->reach < volume.max_distance) {
        volume.max_distance = ran->reach;
        examination.note += " A block had already shortened the query to " + length_text(ran->reach) + ".";
    }
    const QueryTarget target = live.world.query_target(body);
    const auto trace = std::make_shared<ExactTestTrace>();
    if (exact_test(volume, target, prepared.query.options.hits, trace.get()).empty())
        examination.miss = closest_approach(volume, target).distance;
    examination.trace = trace;
    name_method(examination, target);
    return examination;
}

}  // namespace narrowscope
