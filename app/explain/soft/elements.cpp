#include "app/explain/soft/elements.hpp"

#include "engine/shapes/hull.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

constexpr std::array<KindLook, all_element_kinds.size()> kind_looks{{
    {"node", "Nodes", "A point mass. Everything else in a soft body is made of nodes.", palette::ink},
    {"link", "Links", "Keeps two nodes at their rest distance.", palette::signed_ramp[2]},
    {"face", "Faces", "A triangle of the surface: it collides, and carries any pressure.", palette::soft_body},
    {"tetrahedron", "Tetrahedra", "A piece of a solid, deformed evenly by its four nodes.", palette::magnitude_ramp[1]},
    {"cluster", "Clusters", "Nodes that collide as one convex hull, and that joints hold as one body.",
     palette::body_tint(4)},
    {"anchor", "Anchors", "Ties a node to a point of a rigid body. Each pulls on the other.", palette::anchor},
    {"joint", "Joints", "Makes a cluster share a point or an axis with another body.", palette::anchor},
    {"node-rigid contact", "Node-rigid", "A node that may reach a rigid body in this step.",
     palette::node_rigid_contact},
    {"face-rigid contact", "Face-rigid", "A point between the nodes that may reach a rigid body in this step.",
     palette::face_rigid_contact},
    {"face-node contact", "Face-node", "A node that may reach a soft body's face in this step.",
     palette::face_node_contact},
    {"cluster contact", "Of clusters", "A cluster's hull that may reach another body in this step.",
     palette::cluster_contact},
}};

Vec3 mean_position(const SoftBody& body, std::span<const std::uint32_t> nodes) {
    Vec3 sum{0};
    for (const std::uint32_t node : nodes)
        sum += body.nodes[node].position;
    return sum / static_cast<Real>(nodes.size());
}

template <typename AnyContact>
ContactOutline outline_from(const AnyContact& contact, SoftElement own, std::uint32_t other_slot, Real margin,
                            std::optional<SoftElement> other = std::nullopt) {
    return {own,    other_slot,       other,          contact.point, contact.normal, contact.distance,
            margin, contact.friction, contact.impulse};
}

}  // namespace

const KindLook& look_of(ElementKind kind) {
    return kind_looks[static_cast<std::size_t>(kind)];
}

std::string element_text(SoftElement element) {
    return fmt::format("{} {}", look_of(element.kind).noun, element.index);
}

std::string element_title(SoftElement element) {
    std::string title = element_text(element);
    title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

ContactOutline outline_of(const SoftBody& body, SoftElement contact) {
    assert(is_contact(contact.kind));
    if (contact.kind == ElementKind::node_rigid_contact) {
        const NodeRigidContact& found = body.rigid_contacts[contact.index];
        return outline_from(found, {ElementKind::node, found.node}, found.body, body.margin);
    }
    if (contact.kind == ElementKind::face_rigid_contact) {
        const FaceRigidContact& found = body.face_rigid_contacts[contact.index];
        return outline_from(found, {ElementKind::face, found.face}, found.body, body.margin);
    }
    if (contact.kind == ElementKind::face_node_contact) {
        const FaceNodeContact& found = body.face_node_contacts[contact.index];
        return outline_from(found, {ElementKind::node, found.node}, found.body, found.margin,
                            SoftElement{ElementKind::face, found.face});
    }
    const ClusterContact& found = body.cluster_contacts[contact.index];
    ContactOutline outline = outline_from(found, {ElementKind::cluster, found.cluster}, found.other.slot, found.margin);
    if (!found.other.is_rigid()) outline.other = SoftElement{ElementKind::cluster, found.other.cluster};
    return outline;
}

std::span<const std::uint32_t> nodes_of(const SoftBody& body, SoftElement element) {
    const std::uint32_t index = element.index;
    switch (element.kind) {
    case ElementKind::node: break;
    case ElementKind::link: return body.links[index].nodes;
    case ElementKind::face: return body.faces[index].nodes;
    case ElementKind::tetra: return body.tetras[index].nodes;
    case ElementKind::cluster: return body.clusters[index].nodes;
    case ElementKind::anchor: return {&body.anchors[index].node, 1};
    case ElementKind::joint: return body.clusters[body.joints[index].cluster].nodes;
    case ElementKind::node_rigid_contact: return {&body.rigid_contacts[index].node, 1};
    case ElementKind::face_rigid_contact: return body.faces[body.face_rigid_contacts[index].face].nodes;
    case ElementKind::face_node_contact: return {&body.face_node_contacts[index].node, 1};
    case ElementKind::cluster_contact: return body.clusters[body.cluster_contacts[index].cluster].nodes;
    }
    return {};
}

Vec3 place_of(const SoftBody& body, SoftElement element) {
    if (element.kind == ElementKind::node) return body.nodes[element.index].position;
    if (element.kind == ElementKind::cluster) return body.clusters[element.index].frame.position;
    if (element.kind == ElementKind::joint) {
        const SoftJoint& joint = body.joints[element.index];
        const Pose& frame = body.clusters[joint.cluster].frame;
        return joint.kind == JointKind::linear ? frame.point(joint.in_cluster) : frame.position;
    }
    if (!is_contact(element.kind)) return mean_position(body, nodes_of(body, element));
    const ContactOutline contact = outline_of(body, element);
    return contact.point + contact.distance * contact.normal;
}

Aabb surroundings_of(const SoftBody& body, SoftElement element) {
    Aabb box;
    box.include(place_of(body, element));
    for (const std::uint32_t node : nodes_of(body, element))
        box.include(body.nodes[node].position);
    return box.padded(2 * node_spacing(body));
}

Pose frame_of(const World& world, const ClusterOrBody& side) {
    const BodyId id = world.body_in(side.slot);
    return side.is_rigid() ? world.rigid(id)->pose : world.soft(id)->clusters[side.cluster].frame;
}

Real node_spacing(const SoftBody& body) {
    Real sum = 0;
    for (const SoftFace& face : body.faces)
        sum += face.rest_area;
    if (!body.faces.empty()) return std::sqrt(2 * sum / static_cast<Real>(body.faces.size()));
    return body.links.empty() ? body.margin : body.links.front().rest_length;
}

std::array<Vec3, 3> corners_of(const SoftBody& body, const SoftFace& face) {
    return {body.nodes[face.nodes[0]].position, body.nodes[face.nodes[1]].position, body.nodes[face.nodes[2]].position};
}

std::array<std::array<Vec3, 3>, 4> shrunken_faces(const SoftBody& body, const SoftTetra& tetra) {
    constexpr Real drawn_size = 0.8;
    const Vec3 middle = mean_position(body, tetra.nodes);
    const auto corner = [&](std::size_t index) {
        return middle + drawn_size * (body.nodes[tetra.nodes[index]].position - middle);
    };
    const std::array at{corner(0), corner(1), corner(2), corner(3)};
    return {{{at[0], at[2], at[1]}, {at[0], at[1], at[3]}, {at[0], at[3], at[2]}, {at[1], at[2], at[3]}}};
}

std::vector<std::uint32_t> uncut_tetras(const SoftBody& body, const TetraView& view) {
    const Aabb box = bounds_of(body);
    const Real plane = std::lerp(box.min[view.cut_axis], box.max[view.cut_axis], view.cut);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t index = 0; index < body.tetras.size(); ++index)
        if (mean_position(body, body.tetras[index].nodes)[view.cut_axis] <= plane) kept.push_back(index);
    return kept;
}

void add_cluster_hull(DrawList& list, const SoftBody& body, const Cluster& cluster, Colour fill, Colour edge) {
    std::vector<Vec3> points;
    for (const std::uint32_t node : cluster.nodes)
        points.push_back(body.nodes[node].position);
    const Hull hull = make_hull(points);
    const std::vector<Vec3>& vertices = hull.data->vertices;
    for (const HullFace& face : hull.data->faces) {
        const std::span<const std::uint32_t> loop = hull.data->corners_of(face);
        for (std::size_t corner = 2; corner < loop.size(); ++corner)
            list.add_triangle(vertices[loop[0]], vertices[loop[corner - 1]], vertices[loop[corner]], fill);
    }
    for (const HullEdge& side : hull.data->edges)
        list.add_line(vertices[side.from], vertices[side.to], edge, {.width = 1.2F, .shows_through = false});
    if (hull.data->dimension == 1) list.add_line(vertices[0], vertices[1], edge, {3});
}

void highlight_element(DrawList& list, const SoftBody& body, SoftElement element, Colour colour) {
    const Vec3 place = place_of(body, element);
    if (is_contact(element.kind)) {
        const ContactOutline contact = outline_of(body, element);
        highlight_element(list, body, contact.own, colour);
        list.add_arrow(contact.point, contact.point + 1.5 * node_spacing(body) * contact.normal, palette::normal);
        list.add_point(place, look_of(element.kind).colour, 8);
        return;
    }
    if (element.kind == ElementKind::cluster || element.kind == ElementKind::joint) {
        const std::uint32_t cluster =
            element.kind == ElementKind::joint ? body.joints[element.index].cluster : element.index;
        add_cluster_hull(list, body, body.clusters[cluster], colour.with_alpha(0.4), colour);
        list.add_point(place, colour, 11);
        return;
    }
    const std::span<const std::uint32_t> nodes = nodes_of(body, element);
    if (nodes.size() < 2) list.add_point(place, colour, 13);
    for (std::size_t first = 0; first < nodes.size(); ++first)
        for (std::size_t second = 0; second < first; ++second)
            list.add_line(body.nodes[nodes[first]].position, body.nodes[nodes[second]].position, colour, {4});
}

const World& world_holding(const Session& session, ElementKind kind) {
    return kind >= ElementKind::anchor ? session.solved() : session.world();
}

std::optional<ChosenElement> selected_element(const Session& session) {
    const Selection& selection = session.selection();
    if (!selection.element || selection.objects.size() != 1) return std::nullopt;
    const World& world = world_holding(session, selection.element->kind);
    const SoftBody* body = world.soft(session.live().body_of(selection.objects[0]));
    const std::optional<SoftElement> element = body ? find_element(*body, *selection.element) : std::nullopt;
    if (!element) return std::nullopt;
    return ChosenElement{&world, body, *element};
}

std::string divergence_text(const Session& session, const Divergence& divergence) {
    return fmt::format("\"{}\" diverged at {}, and is frozen as it last was. Go back a frame, and try a shorter time "
                       "step, a softer material or backward Euler.",
                       session.name_of(divergence.object), element_text(divergence.element));
}

}  // namespace narrowscope
