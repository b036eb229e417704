#include "app/explain/overlays_painter.hpp"

namespace narrowscope {
namespace {

constexpr std::array<OverlaySwitch, 30> all_overlay_switches{{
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
    {&Overlays::queries, "queries", "Bodies", "Queries",
     "Every query and what it hits. A selected one is always shown.", palette::query, LegendMark::arrow},
    {&Overlays::soft_faces, "faces", "Soft elements", "Faces", "The triangles of the surface, or a rope's strand.",
     palette::soft_body, LegendMark::solid},
    {&Overlays::render_mesh, "render-mesh", "Soft elements", "Fine mesh",
     "A solid's render mesh, if it has one, in place of its faces. It is only drawn, and meets nothing.",
     palette::soft_body, LegendMark::solid},
    {&Overlays::soft_nodes, "nodes", "Soft elements", "Nodes", "The point masses. Pinned ones are always shown.",
     palette::ink, LegendMark::point},
    {&Overlays::soft_links, "links", "Soft elements", "Links",
     "The structural and shear links, coloured by strain: blue when squeezed, red when stretched.",
     palette::signed_ramp[2], LegendMark::line},
    {&Overlays::face_normals, "face-normals", "Soft elements", "Normals", "Each face's edges and its normal.",
     palette::normal, LegendMark::arrow},
    {&Overlays::tetras, "tetras", "Soft elements", "Tetrahedra",
     "A solid's elements, shrunk and coloured by volume ratio or stress, with a plane to cut it open.",
     palette::magnitude_ramp[1], LegendMark::solid},
    {&Overlays::clusters, "clusters", "Soft elements", "Clusters", "Each cluster's convex hull and best-fit frame.",
     palette::body_tint(4), LegendMark::solid},
    {&Overlays::ties, "ties", "Soft elements", "Ties", "The anchors of nodes, and the joints of clusters.",
     palette::anchor, LegendMark::point},
    {&Overlays::predicted, "predicted", "Soft elements", "Predicted",
     "From each node to where the step will leave it: a guess before the solve, final after it.", palette::predicted,
     LegendMark::line},
    {&Overlays::margins, "margins", "Soft elements", "Margins", "The skin that keeps other bodies away.",
     palette::selection, LegendMark::solid},
    {&Overlays::node_rigid_contacts, "node-rigid", "Soft contacts", "Node-rigid",
     "Nodes that may touch a rigid body in this step. The faint ones are not touching yet.",
     palette::node_rigid_contact, LegendMark::point},
    {&Overlays::face_rigid_contacts, "face-rigid", "Soft contacts", "Face-rigid",
     "Points of faces that may touch a rigid body in this step, between the nodes.", palette::face_rigid_contact,
     LegendMark::point},
    {&Overlays::face_node_contacts, "face-node", "Soft contacts", "Face-node",
     "Nodes that may touch a face of a soft body in this step, perhaps their own.", palette::face_node_contact,
     LegendMark::point},
    {&Overlays::cluster_contacts, "cluster-contacts", "Soft contacts", "Of clusters",
     "Clusters that may touch a rigid body or another cluster in this step.", palette::cluster_contact,
     LegendMark::point},
    {&Overlays::soft_tree, "node-tree", "Soft trees", "Node tree",
     "The box tree over the nodes, which finds those near another body.", palette::depth_ramp(1), LegendMark::box},
    {&Overlays::face_tree, "face-tree", "Soft trees", "Face tree", "The box tree over the faces.",
     palette::depth_ramp(0.7), LegendMark::box},
    {&Overlays::cone_tree, "cone-tree", "Soft trees", "Cone tree",
     "The cone that holds every face normal under a node of the face tree. Self collision skips narrow ones.",
     palette::depth_ramp(0.4), LegendMark::arrow},
    {&Overlays::cluster_tree, "cluster-tree", "Soft trees", "Cluster tree", "The box tree over the clusters.",
     palette::depth_ramp(0.1), LegendMark::dashed},
}};

Aabb box_around_scene(const Session& session) {
    const Aabb box = framing_bounds(session);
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

std::span<const OverlaySwitch> overlay_switches() {
    return all_overlay_switches;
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
    paint_soft_contacts(painter);
    paint_chosen_elements(painter);
    paint_queries(painter);
    if (overlays.selection_only && session.selection().empty())
        list.notes.emplace_back("Overlays cover only the selection, and nothing is selected");
}

Colour body_colour(const Session& session, ObjectId id) {
    const RigidBody* body = session.world().rigid(session.live().body_of(id));
    if (!body) {
        const auto& soft_bodies = session.scene().soft_bodies;
        return palette::soft_tint(std::ranges::find(soft_bodies, id, &SoftBodyDescription::id) - soft_bodies.begin());
    }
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

}  // namespace narrowscope
