/// The answer for two bodies: their diagnosis, its traps and its drawing.
#include "app/explain/why/hollow_hull.hpp"
#include "app/explain/why/pair_words.hpp"
#include "app/explain/why/phrases.hpp"
#include "app/explain/wording.hpp"
#include "engine/world/body_gap.hpp"

namespace narrowscope {
namespace {

void add_tunnelling(const LiveScene& start, const Tunnelling& tunnelling, Why& why) {
    const Real speed = tunnelling.travel / start.world.settings().time_step;
    why.traps.push_back(
        {"tunnelling", "Tunnelling",
         fmt::format(
             "At {} m/s they meet {:.0f}% of the way through the step, but a step tests only the poses where it "
             "starts. {}",
             number_text(speed), 100 * tunnelling.share,
             tunnelling.ends_inside ? "It ends so deep that the solver will push it out of the far side."
                                    : "By its end they are clear of each other again.")});
    why.marks.add_arrow(tunnelling.from, tunnelling.to, palette::penetration, {.width = 2.5F, .dashed = true});
    why.marks.add_point(tunnelling.point, palette::penetration, 10);
    why.marks.add_label(tunnelling.point, "passes through here", palette::penetration);
    why.marks.add_legend("Move in this step", palette::penetration, LegendMark::dashed);
    if (const RigidBody* mover = start.world.rigid(tunnelling.mover)) {
        const Pose arrived{mover->pose.position + tunnelling.to - tunnelling.from, mover->pose.rotation};
        if (mover->radius > 0) why.marks.add_solid(mover->shape, arrived, palette::penetration.with_alpha(0.35));
    }
}

void add_inner_edge(const World& world, const PairDiagnosis& diagnosis, Why& why) {
    const InnerEdgeContact& edge = *diagnosis.inner_edge;
    const Real degrees = glm::degrees(std::acos(std::clamp(dot(edge.raw_normal, edge.face_normal), -1.0, 1.0)));
    why.traps.push_back(
        {"inner-edge", "An inner-edge contact",
         fmt::format("Tested alone, triangle {} meets the body with an edge that triangle {} buries, and its normal "
                     "leans {:.1f} degrees from the face's. {}",
                     edge.triangle, edge.neighbour, degrees,
                     world.settings().narrowphase.fix_inner_edges
                         ? "The inner-edge fix corrects it, so nothing is felt."
                         : "The inner-edge fix is off, so a sliding body feels a ghost bump.")});
    const Real length = diagnosis.threshold / tolerance::contact_threshold;
    why.marks.add_arrow(edge.point, edge.point + length * edge.raw_normal, palette::penetration);
    why.marks.add_arrow(edge.point, edge.point + length * edge.face_normal, palette::normal);
    why.marks.add_legend("Inner edge's normal", palette::penetration, LegendMark::arrow);
    why.marks.add_legend("Face's normal", palette::normal, LegendMark::arrow);
}

}  // namespace

std::optional<std::pair<ObjectId, Real>> find_hollow_hull(const LiveScene& start, ObjectId a, ObjectId b,
                                                          const PairDiagnosis& diagnosis) {
    if (!diagnosis.passes(Gate::distance)) return std::nullopt;
    for (const ObjectId hull : {a, b}) {
        const BodyDescription* body = start.scene().find_body(hull);
        const std::optional<ShapeDescription> exact = body != nullptr ? with_exact_meshes(body->shape) : std::nullopt;
        if (!exact) continue;
        const Pose& pose = start.world.rigid(start.body_of(hull))->pose;
        const PlacedShape other = geometry_of(start.world, start.body_of(hull == a ? b : a));
        const Separation gap = query_pair({exact->shape(), pose}, other).separation;
        // A contact that merely rounds to either side of the threshold is no hollow.
        const bool clear =
            gap.distance > diagnosis.threshold && gap.distance > diagnosis.gap.distance + diagnosis.threshold / 2;
        if (clear && !is_in_material(exact->shape(), pose.local_point(gap.point_b))) return {{hull, gap.distance}};
    }
    return std::nullopt;
}

Why explain_pair(const LiveScene& start, ObjectId a, ObjectId b, WhyScope scope) {
    const PairDiagnosis diagnosis =
        diagnose(start.world, start.body_of(a), start.body_of(b), scope == WhyScope::whole_step);
    const PairWords words(start, a, b, diagnosis);
    Why why{diagnosis.colliding(), diagnosis.tunnelling.has_value(), words.verdict(), words.gates(), words.happened(),
            words.forced()};
    if (std::isfinite(diagnosis.gap.distance)) why.distance = diagnosis.gap.distance;

    if (diagnosis.tunnelling)
        add_tunnelling(start, *diagnosis.tunnelling, why);
    else
        mark_gap(why.marks, diagnosis.gap);
    for (const Contact& contact : diagnosis.contacts) {
        why.marks.add_point(contact.point_b, palette::normal);
        why.marks.add_legend("Contact", palette::normal, LegendMark::point);
    }
    if (const auto hollow = find_hollow_hull(start, a, b, diagnosis))
        why.traps.push_back(hollow_hull_trap(start.scene().name_of(hollow->first),
                                             start.scene().name_of(hollow->first == a ? b : a), hollow->second));
    if (diagnosis.inner_edge && diagnosis.step_measured()) add_inner_edge(start.world, diagnosis, why);
    return why;
}

}  // namespace narrowscope
