/// The overlays of the broadphase's pairs and the narrowphase's contacts.
#include "app/explain/overlays_painter.hpp"
#include "app/explain/pair_rows.hpp"
#include "app/explain/wording.hpp"
#include "engine/core/prefetch.hpp"

namespace narrowscope {
namespace {

struct PairLook {
    std::string_view text;
    Colour colour;
    LegendMark mark;
};

PairLook look_of_pair(const OverlayPainter& painter, std::size_t index) {
    switch (rough_state_of_pair(painter.world, index)) {
    case PairState::penetrating:
    case PairState::touching: return {"Pair, touching", palette::penetration, LegendMark::line};
    case PairState::trigger: return {"Pair, trigger", palette::kinematic_body, LegendMark::line};
    case PairState::apart: return {"Pair, apart", palette::separation, LegendMark::dashed};
    case PairState::no_handler: return {"Pair with no handler", palette::muted, LegendMark::dashed};
    case PairState::untested: break;
    }
    if (painter.world.pairs()[index].age == 0) return {"New pair", palette::depth_ramp(1), LegendMark::line};
    return {"Pair, not tested yet", palette::ink, LegendMark::dashed};
}

void paint_pair_line(OverlayPainter& painter, std::size_t index, bool emphasised) {
    const Pair& pair = painter.world.pairs()[index];
    const PairLook look = look_of_pair(painter, index);
    const Vec3 from = pair_line_end(painter.world, pair.a, pair.b);
    const Vec3 to = pair_line_end(painter.world, pair.b, pair.a);
    painter.list.add_line(from, to, look.colour, {emphasised ? 4.0F : 2.5F, look.mark == LegendMark::dashed});
    painter.list.add_point(from, look.colour, 5);
    painter.list.add_point(to, look.colour, 5);
    painter.list.add_legend(look.text, look.colour, look.mark);
}

/// Normals are drawn in proportion to the smaller body, so that they read alike at any scale.
Real normal_length_for(const OverlayPainter& painter, const Pair& pair) {
    Real result = length(painter.scene_box.half_extents());
    for (const BodyId id : {pair.a, pair.b}) {
        const RigidBody* rigid = painter.world.rigid(id);
        result = std::min(result, rigid ? 0.45 * size_of(rigid->shape)
                                        : 0.06 * length(painter.world.bounds(id).half_extents()));
    }
    return result;
}

Colour colour_of_contact(const Contact& contact) {
    return penetrates(contact) ? palette::penetration : palette::separation;
}

void paint_contacts(OverlayPainter& painter, const Pair& pair, OverlayQuota& quota, OverlayQuota& labels) {
    const Overlays& overlays = painter.overlays;
    DrawList& list = painter.list;
    const bool inspected = painter.is_inspected(pair);
    const bool of_nodes = painter.world.soft(pair.a) || painter.world.soft(pair.b);
    const World& start = painter.session.live().world;
    const bool at_rest = start.settings().dynamics && !start.is_active(pair.a) && !start.is_active(pair.b);
    // Kept contacts of sleepers, and a cloth's hundreds, would otherwise bury the few where something happens.
    const double opacity = inspected ? 1 : painter.inspected || at_rest ? 0.35 : 1;
    const float weight = (inspected ? 1.5F : 1) * (of_nodes ? 0.45F : 1);
    const bool with_normals = overlays.contact_normals && (!of_nodes || inspected || overlays.selection_only);
    const Real arrow_length = normal_length_for(painter, pair);

    const std::vector<Contact> contacts = painter.world.contacts(pair);
    for (const Contact& contact : contacts) {
        if (!inspected && !quota.take()) continue;
        const Colour colour = colour_of_contact(contact);
        if (overlays.contact_points) list.add_point(contact.point_b, colour.with_alpha(opacity), 5.5F * weight);
        if (with_normals) {
            list.add_arrow(contact.point_b, contact.point_b + arrow_length * contact.normal,
                           palette::normal.with_alpha(opacity), {1.3F * weight});
        }
        if (overlays.contact_depths)
            list.add_line(contact.point_b, contact.point_a, colour.with_alpha(opacity), {4 * weight});
    }
    const bool labelled = painter.inspected ? inspected : labels.take();
    if (!overlays.contact_depths || !labelled || contacts.empty()) return;
    const Contact& deepest = *std::ranges::min_element(contacts, {}, &Contact::distance);
    list.add_label(deepest.point_b, length_text(deepest.distance), colour_of_contact(deepest));
}

/// A large scene's manifolds do not fit the cache. Each is asked for well before it is drawn, and its handler earlier.
void prefetch_contacts_ahead(const World& world, std::size_t index) {
    constexpr std::size_t lead = 8;
    world.broadphase().cache().prefetch_handler_ahead(index);
    if (index + lead >= world.pairs().size() || !world.pairs()[index + lead].touching) return;
    const PairHandler* soon = world.handler(world.pairs()[index + lead]);
    if (soon != nullptr && !soon->manifolds.empty()) prefetch(soon->manifolds.front().contacts);
}

/// The same entries in the same order whichever contacts exist, so that the legend holds still while playing.
void add_contact_legend(const OverlayPainter& painter) {
    const Overlays& overlays = painter.overlays;
    const std::string whose = painter.session.capture() ? " (Narrowscope)" : "";
    if (overlays.contact_points || overlays.contact_depths) {
        const LegendMark mark = overlays.contact_points ? LegendMark::point : LegendMark::line;
        painter.list.add_legend("Contact, penetrating" + whose, palette::penetration, mark);
        painter.list.add_legend("Contact, small gap" + whose, palette::separation, mark);
    }
    if (overlays.contact_normals)
        painter.list.add_legend("Normal, from B to A" + whose, palette::normal, LegendMark::arrow);
}

}  // namespace

Vec3 pair_line_end(const World& world, BodyId body, BodyId other) {
    const RigidBody* rigid = world.rigid(body);
    if (!rigid) return centre_of_mass(*world.soft(body));
    const RigidBody* other_rigid = world.rigid(other);
    if (other_rigid && rigid->radius > 0 && rigid->radius < 2 * other_rigid->radius) return rigid->centre_of_mass();
    const Vec3 other_centre =
        world.type(other) == ShapeType::plane ? rigid->pose.position : world.bounds(other).centre();
    if (world.type(body) == ShapeType::plane)
        return rigid->pose.point(rigid->pose.local_point(other_centre) * Vec3{1, 0, 1});
    const Aabb box = bounds_of(*rigid);
    const bool dwarfs_other = size_of(rigid->shape) > 4 * length(world.bounds(other).half_extents());
    return dwarfs_other ? glm::clamp(other_centre, box.min, box.max) : rigid->centre_of_mass();
}

/// Longer than ours and dashed, with a wider point, so that both show where they agree.
void paint_captured_contacts(OverlayPainter& painter) {
    const Session& session = painter.session;
    const Overlays& overlays = painter.overlays;
    if (!session.capture() || !(overlays.contact_points || overlays.contact_normals)) return;
    OverlayQuota quota(8'000);
    for (const CapturedContact& contact : session.captured_frame().contacts) {
        const Pair pair{.a = session.live().body_of(contact.a), .b = session.live().body_of(contact.b)};
        const bool inspected = painter.is_inspected(pair);
        if (!painter.covers(pair) || (!inspected && !quota.take())) continue;
        const Colour colour = palette::other_engine.with_alpha(painter.inspected && !inspected ? 0.35 : 1);
        if (overlays.contact_points)
            painter.list.add_point(contact.point_b, colour.with_alpha(colour.a / 400.0), inspected ? 15 : 11);
        if (overlays.contact_normals)
            painter.list.add_arrow(contact.point_b,
                                   contact.point_b + 1.6 * normal_length_for(painter, pair) * contact.normal, colour,
                                   {inspected ? 2.2F : 1.4F, true});
    }
    const std::string& engine = session.capture()->header().engine;
    painter.list.add_legend(fmt::format("Contact and normal ({})", engine), palette::other_engine, LegendMark::dashed);
    quota.report(painter.list, "captured contacts");
}

void paint_pairs_and_contacts(OverlayPainter& painter) {
    if (!painter.session.cursor().has_reached(Phase::broadphase)) return;
    const Overlays& overlays = painter.overlays;
    const bool any_contacts = overlays.contact_points || overlays.contact_normals || overlays.contact_depths;

    if (painter.world.counts().contacts > 0) add_contact_legend(painter);

    const bool any_hovered = painter.hover.b != ObjectId{};
    // Nothing filters the pairs and none is special, so the totals are known without visiting the rest.
    const bool may_stop = !any_hovered && !painter.inspected && !overlays.selection_only && !overlays.contact_depths &&
                          painter.session.hidden().empty();
    OverlayQuota lines(10'000);
    OverlayQuota contacts(8'000);
    OverlayQuota labels(100);
    for (std::size_t index = 0; index < painter.world.pairs().size(); ++index) {
        const Pair& pair = painter.world.pairs()[index];
        if (may_stop && (lines.spent() || !overlays.pairs) && (contacts.spent() || !any_contacts)) break;
        if (any_contacts && !contacts.spent()) prefetch_contacts_ahead(painter.world, index);
        const bool hovered = any_hovered && painter.hover.is_pair(painter.object(pair.a), painter.object(pair.b));
        const bool covered = painter.covers(pair);
        if (hovered || (overlays.pairs && covered && lines.take()))
            paint_pair_line(painter, index, hovered || painter.is_inspected(pair));
        if (any_contacts && covered && !(may_stop && contacts.spent()) && index < painter.world.pairs_visited() &&
            pair.touching)
            paint_contacts(painter, pair, contacts, labels);
    }
    if (may_stop && lines.spent()) lines.want_in_all(painter.world.pairs().size());
    if (may_stop && contacts.spent()) contacts.want_in_all(painter.world.counts().contacts);
    lines.report(painter.list, "pairs");
    contacts.report(painter.list, "contacts");
    if (overlays.contact_depths) labels.report(painter.list, "depth labels");
}

}  // namespace narrowscope
