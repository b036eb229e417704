#include "app/explain/overlays_painter.hpp"

namespace narrowscope {
namespace {

bool is_bounded(const Aabb& box) {
    return largest_component(box.half_extents()) < plane_reach / 4;
}

/// Around all its bodies but planes. The tree has that ready, except on the way down to a plane.
Aabb bounded_part_of(const Pruner& pruner) {
    Aabb whole;
    const auto include = [&](std::span<const PrunerEntry> entries) {
        for (const PrunerEntry& entry : entries)
            if (is_bounded(entry.box)) whole = merged(whole, entry.box);
    };
    include(pruner.bucket());
    std::vector<std::int32_t> pending(pruner.tree().nodes().empty() ? 0 : 1, 0);
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const PrunerTree::Node& node = pruner.tree().node(pending[next]);
        if (is_bounded(node.box)) {
            whole = merged(whole, node.box);
            continue;
        }
        if (node.is_leaf()) include(pruner.tree().entries_of(node));
        for (std::int32_t child = 0; child < node.child_count; ++child)
            pending.push_back(node.first_child + child);
    }
    return whole;
}

Aabb box_around_scene(const Session& session) {
    const Pruners& pruners = session.world().pruners();
    Aabb box;
    for (const Pruner* pruner : {&pruners.fixed, &pruners.moving})
        box = merged(box, bounded_part_of(*pruner));
    if (box.empty() || box.min == box.max || !session.scene().queries.empty()) box = framing_bounds(session);
    return box.padded(0.25 * largest_component(box.half_extents()));
}

}  // namespace

bool Overlays::*overlay_showing(ElementKind kind) {
    switch (kind) {
    case ElementKind::node: return &Overlays::soft_nodes;
    case ElementKind::link: return &Overlays::soft_links;
    case ElementKind::face: return &Overlays::soft_faces;
    case ElementKind::tetra: return &Overlays::tetras;
    case ElementKind::cluster: return &Overlays::clusters;
    case ElementKind::anchor:
    case ElementKind::joint: break;
    case ElementKind::node_rigid_contact: return &Overlays::node_rigid_contacts;
    case ElementKind::face_rigid_contact: return &Overlays::face_rigid_contacts;
    case ElementKind::face_node_contact: return &Overlays::face_node_contacts;
    case ElementKind::cluster_contact: return &Overlays::cluster_contacts;
    }
    return &Overlays::ties;
}

Overlays overlays_in_effect(const Overlays& chosen, const Session& session) {
    Overlays shown = chosen;
    if (const std::optional<ElementKey>& element = session.selection().element)
        shown.*overlay_showing(element->kind) = true;
    const Cursor& cursor = session.cursor();
    if (!chosen.follow_phase || !cursor.phase) return shown;
    switch (*cursor.phase) {
    case Phase::bounds: shown.tight_bounds = shown.fat_bounds = shown.predicted = true; break;
    case Phase::broadphase: shown.fat_bounds = shown.pairs = true; break;
    case Phase::narrowphase:
        shown.pairs = shown.contact_points = shown.contact_normals = true;
        shown.node_rigid_contacts = shown.face_rigid_contacts = shown.face_node_contacts = true;
        shown.cluster_contacts = true;
        break;
    case Phase::predict:
    case Phase::solve:
    case Phase::integrate: shown.velocities = true; break;
    }
    return shown;
}

void draw_scene(DrawList& list, const Session& session, const Overlays& overlays, const Hover& hover) {
    OverlayPainter painter{.list = list,
                           .session = session,
                           .world = session.world(),
                           .overlays = overlays_in_effect(overlays, session),
                           .hover = hover,
                           .inspected = session.selected_pair(),
                           .scene_box = box_around_scene(session)};
    paint_bodies(painter);
    paint_soft_elements(painter);
    paint_trees_and_bounds(painter);
    paint_pairs_and_contacts(painter);
    paint_captured_contacts(painter);
    paint_soft_contacts(painter);
    paint_chosen_elements(painter);
    paint_queries(painter);
    const auto is_present = [&](ObjectId id) { return session.scene().contains(id); };
    if (const auto hidden = std::ranges::count_if(session.hidden(), is_present); hidden > 0)
        list.notes.push_back(fmt::format("{} hidden, and still colliding. Ctrl+Shift+H shows everything", hidden));
    if (overlays.selection_only && session.selection().empty())
        list.notes.emplace_back("Overlays cover only the selection, and nothing is selected");
}

Colour body_colour(const Session& session, ObjectId id) {
    return body_colour(session, id, session.world().rigid(session.live().body_of(id)));
}

Colour body_colour(const Session& session, ObjectId id, const RigidBody* body) {
    if (!body) {
        const auto& soft_bodies = session.scene().soft_bodies;
        return palette::soft_tint(std::ranges::find(soft_bodies, id, &SoftBodyDescription::id) - soft_bodies.begin());
    }
    if (body->is_dynamic() || (session.scene().robot && session.scene().robot->link_of(id)))
        return palette::body_tint(id.value);
    return body->motion == Motion::kinematic ? palette::kinematic_body : palette::static_body;
}

Aabb framing_bounds(const Session& session, std::span<const ObjectId> objects) {
    const World& world = session.world();
    Aabb box;
    const auto include = [&](BodyId body) {
        if (!world.contains(body)) return;
        const Aabb bounds = world.bounds(body);
        if (is_bounded(bounds)) box = merged(box, bounds);
    };
    for (const ObjectId id : objects) {
        include(session.live().body_of(id));
        if (session.scene().find_query(id) != nullptr) box = merged(box, query_framing_bounds(session, id));
    }
    if (!box.empty()) return box;
    std::ranges::for_each(world.bodies(), include);
    for (const QueryDescription& query : session.scene().queries)
        box.include(query.placement.position);
    if (box.min == box.max) box = box.padded(1);
    return box.empty() ? Aabb{{-2, 0, -2}, {2, 1, 2}} : box;
}

Aabb bounds_of_the_action(const Session& session) {
    std::vector<ObjectId> moving;
    for (const BodyDescription& body : session.scene().bodies)
        if (body.motion != Motion::fixed) moving.push_back(body.id);
    const Aabb whole = framing_bounds(session);
    const Aabb part = framing_bounds(session, moving);
    const Real size = length(part.half_extents());
    return length(whole.half_extents()) > 12 * size ? part.padded(size / 2) : whole;
}

}  // namespace narrowscope
