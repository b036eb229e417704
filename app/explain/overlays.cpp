#include "app/explain/overlays_painter.hpp"

namespace narrowscope {
namespace {

constexpr std::array<OverlaySwitch, 15> all_overlay_switches{{
    {&Overlays::moving_tree, "moving-tree", "Broadphase", "Moving tree",
     "The box tree of the bodies that moved in the last step, coloured by depth.", palette::depth_ramp(0.7),
     LegendMark::box},
    {&Overlays::fixed_tree, "fixed-tree", "Broadphase", "Fixed tree",
     "The box tree of static and sleeping bodies, dashed and coloured by depth.", palette::depth_ramp(0.2),
     LegendMark::dashed},
    {&Overlays::pairs, "pairs", "Broadphase", "Pairs",
     "A line between two bodies whose leaves overlap: solid if they touch, dashed if not.", palette::separation,
     LegendMark::dashed},
    {&Overlays::tight_bounds, "tight-bounds", "Broadphase", "Tight boxes",
     "The smallest axis-aligned box around each body.", palette::tight_bounds, LegendMark::box},
    {&Overlays::fat_bounds, "fat-bounds", "Broadphase", "Fat boxes",
     "Each body's leaf: padded, and stretched along its velocity, so that the tree rarely changes.",
     palette::fat_bounds, LegendMark::dashed},
    {&Overlays::contact_points, "points", "Contacts", "Contacts",
     "Each contact's point on B: vermilion when penetrating, green across a small gap.", palette::penetration,
     LegendMark::point},
    {&Overlays::contact_normals, "normals", "Contacts", "Normals",
     "From B towards A. Those of a soft body show when its pair is selected.", palette::normal, LegendMark::arrow},
    {&Overlays::contact_depths, "depths", "Contacts", "Depths",
     "The segment between each contact's two points, and each pair's least distance.", palette::penetration,
     LegendMark::line},
    {&Overlays::sleep_state, "sleep", "Bodies", "Sleep", "Sleeping bodies turn slate blue.", palette::sleeping_body,
     LegendMark::solid},
    {&Overlays::velocities, "velocities", "Bodies", "Velocities",
     "How far each body would travel in a fifth of a second.", palette::ink, LegendMark::arrow},
    {&Overlays::hull_sources, "sources", "Bodies", "Hull source",
     "A hull made from a mesh turns translucent, to show that mesh inside.", palette::dynamic_body, LegendMark::solid},
    {&Overlays::soft_faces, "faces", "Soft bodies", "Soft faces", "The triangles of the surface.", palette::soft_body,
     LegendMark::solid},
    {&Overlays::soft_links, "links", "Soft bodies", "Soft links", "The structural and shear links between the nodes.",
     palette::tight_bounds, LegendMark::line},
    {&Overlays::soft_nodes, "nodes", "Soft bodies", "Soft nodes", "The point masses. Pinned ones are always shown.",
     palette::ink, LegendMark::point},
    {&Overlays::soft_tree, "node-tree", "Soft bodies", "Node tree",
     "The box tree over the nodes, which finds those near a rigid body.", palette::depth_ramp(1), LegendMark::box},
}};

Aabb box_around_scene(const Session& session) {
    const Aabb box = framing_bounds(session);
    return box.padded(0.25 * largest_component(box.half_extents()));
}

}  // namespace

std::span<const OverlaySwitch> overlay_switches() {
    return all_overlay_switches;
}

Overlays overlays_in_effect(const Overlays& chosen, const Cursor& cursor) {
    Overlays shown = chosen;
    if (!chosen.follow_phase || !cursor.phase) return shown;
    switch (*cursor.phase) {
    case Phase::bounds: shown.tight_bounds = shown.fat_bounds = true; break;
    case Phase::broadphase: shown.fat_bounds = shown.pairs = true; break;
    case Phase::narrowphase: shown.pairs = shown.contact_points = shown.contact_normals = true; break;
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
                           .overlays = overlays_in_effect(overlays, session.cursor()),
                           .hover = hover,
                           .inspected = session.selected_pair(),
                           .scene_box = box_around_scene(session)};
    paint_bodies(painter);
    paint_trees_and_bounds(painter);
    paint_pairs_and_contacts(painter);
    if (overlays.selection_only && session.selection().empty())
        list.notes.emplace_back("Overlays cover only the selection, and nothing is selected");
}

Colour body_colour(const Session& session, ObjectId id) {
    const RigidBody* body = session.world().rigid(session.live().body_of(id));
    if (!body) return palette::soft_body;
    if (body->is_dynamic()) return palette::body_tint(id.value);
    return body->motion == Motion::kinematic ? palette::kinematic_body : palette::static_body;
}

Aabb framing_bounds(const Session& session, std::span<const ObjectId> objects) {
    const World& world = session.world();
    Aabb box;
    const auto include = [&](BodyId body) {
        if (!world.contains(body)) return;
        const Aabb bounds = world.bounds(body);
        if (largest_component(bounds.half_extents()) < plane_reach / 4) box = merged(box, bounds);
    };
    for (const ObjectId id : objects)
        include(session.live().body_of(id));
    if (box.empty()) std::ranges::for_each(world.bodies(), include);
    return box.empty() ? Aabb{{-2, 0, -2}, {2, 1, 2}} : box;
}

}  // namespace narrowscope
