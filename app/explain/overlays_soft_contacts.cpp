/// The contact lists of soft bodies, and the marks on single elements.
#include "app/explain/overlays_painter.hpp"
#include "app/explain/soft/elements.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

void paint_contact_list(OverlayPainter& painter, ElementKind kind) {
    const KindLook& look = look_of(kind);
    OverlayQuota quota(8'000);
    std::size_t total = 0;
    for (const SoftBody* body : painter.soft_bodies()) {
        const Real arrow = 0.7 * node_spacing(*body);
        total += element_count(*body, kind);
        for (std::uint32_t index = 0; index < element_count(*body, kind); ++index) {
            if (!quota.take()) continue;
            const ContactOutline contact = outline_of(*body, {kind, index});
            const Vec3 place = place_of(*body, {kind, index});
            const bool near = contact.distance <= 1.5 * contact.margin;
            painter.list.add_point(place, look.colour.with_alpha(near ? 1 : 0.45), near ? 7 : 4.5F);
            painter.list.add_line(contact.point, place, look.colour.with_alpha(0.45), {1});
            if (near) painter.list.add_arrow(place, place + arrow * contact.normal, look.colour, {1.2F});
        }
    }
    // The phase switches all four lists on, and most scenes fill one or two.
    if (total == 0 && painter.session.cursor().phase) return;
    painter.list.add_legend(fmt::format("{}: {}", look.caption, total), look.colour, LegendMark::point);
    quota.report(painter.list, fmt::format("{}s", look.noun));
}

void point_out(DrawList& list, const SoftBody& body, SoftElement element, Colour colour, std::string_view remark = {}) {
    highlight_element(list, body, element, colour);
    list.add_label(place_of(body, element), element_title(element) + std::string(remark), colour);
}

}  // namespace

void paint_soft_contacts(OverlayPainter& painter) {
    if (!painter.session.cursor().has_reached(Phase::narrowphase) || painter.soft_bodies().empty()) return;
    for (const ElementKind kind : all_element_kinds)
        if (is_contact(kind) && painter.overlays.*overlay_showing(kind)) paint_contact_list(painter, kind);
}

void paint_chosen_elements(OverlayPainter& painter) {
    const Session& session = painter.session;
    const std::optional<ChosenElement> chosen = selected_element(session);
    bool chosen_is_marked = false;
    for (const BodyId id : painter.world.bodies()) {
        const SoftBody* body = painter.world.soft(id);
        if (!body || !body->diverged) continue;
        const SoftElement fault = *body->diverged;
        painter.list.notes.push_back(
            fmt::format("\"{}\" diverged at {}, and is frozen", session.live().name_of(id), element_text(fault)));
        if (fault.index >= element_count(*body, fault.kind)) continue;
        point_out(painter.list, *body, fault, palette::penetration, " diverged");
        chosen_is_marked |= chosen && chosen->body->slot == body->slot && chosen->element == fault;
    }
    if (chosen && !chosen_is_marked) point_out(painter.list, *chosen->body, chosen->element, palette::shape_a);

    const std::optional<SoftElement>& hovered = painter.hover.element;
    if (!hovered) return;
    const SoftBody* body = world_holding(session, hovered->kind).soft(session.live().body_of(painter.hover.a));
    if (!body || hovered->index >= element_count(*body, hovered->kind)) return;
    if (!chosen || chosen->body != body || chosen->element != *hovered)
        point_out(painter.list, *body, *hovered, palette::ink);
}

}  // namespace narrowscope
