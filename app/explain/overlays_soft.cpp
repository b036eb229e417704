/// Soft bodies, and the overlays of their elements.
#include "app/explain/overlays_painter.hpp"
#include "app/explain/soft/elements.hpp"
#include "app/explain/wording.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/fem/tetra_state.hpp"
#include "engine/soft/render_mesh.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

using SoftBodies = std::span<const SoftBody* const>;

/// The next of 1, 2, 5, 10, 20 and so on, so that a scale holds still while its values waver.
Real round_scale_end(Real largest, Real least) {
    if (!std::isfinite(largest) || largest <= least) return least;
    const Real decade = std::pow(10.0, std::floor(std::log10(largest)));
    for (const Real step : {1, 2, 5})
        if (largest <= step * decade) return step * decade;
    return 10 * decade;
}

/// A solid keeps its sharp edges, which smooth shading would smear. Both normals are unit.
Vec3 creased_normal(const Vec3& of_vertex, const Vec3& of_face) {
    return dot(of_vertex, of_face) < 0.9 ? of_face : of_vertex;
}

/// Lifted along the nodes' normals by `offset`.
void add_soft_faces(DrawList& list, const SoftBody& body, Colour colour, Real offset = 0) {
    for (const SoftFace& face : body.faces) {
        DrawTriangle triangle{.colour = colour};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const SoftNode& node = body.nodes[face.nodes[corner]];
            triangle.corners[corner] = node.position + offset * node.normal;
            triangle.normals[corner] = body.tetras.empty() ? node.normal : creased_normal(node.normal, face.normal);
        }
        list.triangles.push_back(triangle);
    }
}

void add_render_mesh(DrawList& list, const SoftBody& body, Colour colour) {
    const std::vector<Vec3> vertices = render_vertices(body);
    std::vector<Vec3> normals(vertices.size(), Vec3{0});
    for (const auto& [a, b, c] : body.render_mesh->triangles) {
        const Vec3 area_normal = cross(vertices[b] - vertices[a], vertices[c] - vertices[a]);
        for (const std::uint32_t vertex : {a, b, c})
            normals[vertex] += area_normal;
    }
    for (const auto& [a, b, c] : body.render_mesh->triangles) {
        const Vec3 flat = unit_or(cross(vertices[b] - vertices[a], vertices[c] - vertices[a]), y_axis);
        const auto normal = [&](std::uint32_t vertex) { return creased_normal(unit_or(normals[vertex], flat), flat); };
        list.triangles.push_back({{vertices[a], vertices[b], vertices[c]}, {normal(a), normal(b), normal(c)}, colour});
    }
}

void add_strand(DrawList& list, const SoftBody& body, Real radius, Colour colour) {
    for (const SoftLink& link : body.links) {
        if (link.kind != LinkKind::structural) continue;
        const Vec3& from = body.nodes[link.nodes[0]].position;
        const Vec3& to = body.nodes[link.nodes[1]].position;
        const Pose pose{(from + to) / 2.0, Quat(y_axis, unit_or(to - from, y_axis))};
        list.add_solid(Capsule{radius, distance(from, to) / 2}, pose, colour).outline = colour.with_alpha(0.01);
    }
}

void paint_soft_nodes(DrawList& list, SoftBodies bodies) {
    OverlayQuota quota(30'000);
    list.add_legend("Node", palette::ink, LegendMark::point);
    for (const SoftBody* body : bodies)
        for (const SoftNode& node : body->nodes)
            if (!node.pinned() && quota.take()) list.add_point(node.position, palette::ink, is_rope(*body) ? 6 : 3.5F);
    quota.report(list, "nodes");
}

void paint_soft_links(DrawList& list, SoftBodies bodies) {
    Real largest = 0;
    for (const SoftBody* body : bodies)
        for (const SoftLink& link : body->links)
            if (link.kind == LinkKind::structural) largest = std::max(largest, std::abs(strain_of(*body, link)));
    const Real end = round_scale_end(largest, 0.001);
    const ColourScale scale{
        "Link strain", {fmt::format("-{:g}%", 100 * end), "0", fmt::format("+{:g}%", 100 * end)}, palette::signed_ramp};

    OverlayQuota quota(60'000);
    for (const SoftBody* body : bodies) {
        for (const SoftLink& link : body->links) {
            if (link.kind == LinkKind::bending || !quota.take()) continue;
            const bool structural = link.kind == LinkKind::structural;
            const Colour colour = scale.at(0.5 + 0.5 * strain_of(*body, link) / end).with_alpha(structural ? 1 : 0.3);
            const float width = is_rope(*body) ? 4 : structural ? 1.8F : 1;
            list.add_line(body->nodes[link.nodes[0]].position, body->nodes[link.nodes[1]].position, colour,
                          {.width = width, .shows_through = false});
        }
    }
    list.add_legend("Link; shear links are faint", palette::signed_ramp[1]);
    list.scales.push_back(scale);
    quota.report(list, "links");
}

void paint_face_normals(DrawList& list, SoftBodies bodies) {
    OverlayQuota quota(10'000);
    for (const SoftBody* body : bodies) {
        const Real arrow = 0.7 * node_spacing(*body);
        for (const SoftFace& face : body->faces) {
            if (!quota.take()) continue;
            const std::array<Vec3, 3> at = corners_of(*body, face);
            for (std::size_t corner = 0; corner < 3; ++corner)
                list.add_line(at[corner], at[(corner + 1) % 3], palette::ink.with_alpha(0.3), {1, false, false});
            const Vec3 middle = (at[0] + at[1] + at[2]) / 3.0;
            list.add_arrow(middle, middle + arrow * face.normal, palette::normal, {1, false, false});
        }
    }
    list.add_legend("Face normal", palette::normal, LegendMark::arrow);
    quota.report(list, "face normals");
}

void add_cutting_plane(DrawList& list, const SoftBody& body, const TetraView& view) {
    const Aabb box = bounds_of(body);
    Aabb plane = box.padded(0.05 * length(box.half_extents()));
    plane.min[view.cut_axis] = plane.max[view.cut_axis] =
        std::lerp(box.min[view.cut_axis], box.max[view.cut_axis], view.cut);
    list.add_box(plane, palette::selection, {1.2F});
    list.add_legend("Cutting plane", palette::selection, LegendMark::box);
}

void paint_tetras(DrawList& list, SoftBodies bodies, const TetraView& view) {
    const bool by_stress = view.colouring == TetraColouring::stress;
    const auto value_of = [by_stress](const SoftBody& body, const SoftTetra& tetra) {
        const TetraState state = tetra_state(body, tetra);
        return by_stress ? state.von_mises : state.volume_ratio - 1;
    };
    // The scale covers what is cut away too, so that moving the plane changes no colour.
    std::vector<std::vector<Real>> values;
    Real largest = -1;
    for (const SoftBody* body : bodies) {
        values.emplace_back();
        for (const SoftTetra& tetra : body->tetras)
            largest = std::max(largest, std::abs(values.back().emplace_back(value_of(*body, tetra))));
    }
    if (largest < 0) {
        list.notes.emplace_back("No tetrahedra: only solids have them");
        return;
    }
    const Real end = round_scale_end(largest, by_stress ? 1 : 0.001);
    const ColourScale scale =
        by_stress
            ? ColourScale{"Von Mises stress, kPa",
                          {"0", number_text(end / 2000), number_text(end / 1000)},
                          palette::magnitude_ramp}
            : ColourScale{"Volume ratio J", {number_text(1 - end), "1", number_text(1 + end)}, palette::signed_ramp};

    OverlayQuota quota(30'000);
    for (std::size_t at = 0; at < bodies.size(); ++at) {
        const SoftBody& body = *bodies[at];
        for (const std::uint32_t index : uncut_tetras(body, view)) {
            if (!quota.take()) continue;
            const Real share = values[at][index] / end;
            for (const auto& [a, b, c] : shrunken_faces(body, body.tetras[index]))
                list.add_triangle(a, b, c, scale.at(by_stress ? share : 0.5 + 0.5 * share));
        }
        if (body.tetras.empty()) continue;
        if (view.cut < 1) add_cutting_plane(list, body, view);
        if (by_stress && body.model == SoftModel::position_based)
            list.add_legend("Position-based: the stress that an elastic solid would have", palette::muted,
                            LegendMark::solid);
    }
    list.add_legend("Tetrahedron, shrunk", scale.colours[1], LegendMark::solid);
    list.scales.push_back(scale);
    quota.report(list, "tetrahedra");
}

void paint_clusters(DrawList& list, SoftBodies bodies) {
    OverlayQuota quota(1'200);
    bool any = false;
    for (const SoftBody* body : bodies) {
        const Real arm = node_spacing(*body);
        for (std::size_t index = 0; index < body->clusters.size(); ++index) {
            if (!quota.take()) continue;
            any = true;
            const Cluster& cluster = body->clusters[index];
            const Colour tint = palette::body_tint(index);
            add_cluster_hull(list, *body, cluster, tint.with_alpha(0.4), tint.with_alpha(0.6));
            list.add_point(cluster.frame.position, palette::ink, 6);
            for (int axis = 0; axis < 3; ++axis)
                list.add_line(cluster.frame.position, cluster.frame.point(arm * Mat3{1}[axis]),
                              palette::frame_axes[static_cast<std::size_t>(axis)], {2.2F});
        }
    }
    if (!any) {
        list.notes.emplace_back("No clusters: a body has them if it collides by clusters or has joints");
        return;
    }
    list.add_legend("Cluster's hull", palette::body_tint(4), LegendMark::solid);
    for (std::size_t axis = 0; axis < 3; ++axis)
        list.add_legend(fmt::format("Frame's {}", "XYZ"[axis]), palette::frame_axes[axis]);
    quota.report(list, "clusters");
}

void paint_ties(DrawList& list, const World& world, const SoftBody& body) {
    for (const Anchor& anchor : body.anchors) {
        const RigidBody& rigid = *world.rigid(world.body_in(anchor.body));
        const Vec3 target = rigid.pose.point(anchor.point_in_body);
        list.add_point(body.nodes[anchor.node].position, palette::anchor, 10);
        list.add_line(body.nodes[anchor.node].position, target, palette::anchor, {3});
        list.add_line(target, rigid.centre_of_mass(), palette::anchor, {1.2F, true});
        list.add_legend("Anchor", palette::anchor, LegendMark::point);
    }
    for (const SoftJoint& joint : body.joints) {
        const Pose& frame = body.clusters[joint.cluster].frame;
        const Pose other = frame_of(world, joint.other);
        const Vec3 here = joint_in_world(joint.kind, frame, joint.in_cluster);
        const Vec3 there = joint_in_world(joint.kind, other, joint.in_other);
        if (joint.kind == JointKind::linear) {
            list.add_point(here, palette::anchor, 10);
            list.add_line(here, there, palette::anchor, {3});
            list.add_line(frame.position, here, palette::anchor, {1.2F, true});
            list.add_line(other.position, there, palette::anchor, {1.2F, true});
            list.add_legend("Linear joint", palette::anchor, LegendMark::dashed);
        } else {
            const Real arm = 2 * node_spacing(body);
            list.add_arrow(frame.position, frame.position + arm * here, palette::anchor);
            list.add_arrow(other.position, other.position + arm * there, palette::anchor);
            list.add_legend("Angular joint's axis", palette::anchor, LegendMark::arrow);
        }
    }
}

void paint_predictions(DrawList& list, SoftBodies bodies, bool solved) {
    OverlayQuota quota(30'000);
    for (const SoftBody* body : bodies) {
        for (const SoftNode& node : body->nodes) {
            if (!quota.take()) continue;
            list.add_line(node.position, node.predicted, palette::predicted, {1.2F});
            list.add_point(node.predicted, palette::predicted, 3.5F);
        }
    }
    list.add_legend(solved ? "Solved position" : "Predicted position", palette::predicted, LegendMark::point);
    quota.report(list, "predictions");
}

void paint_margin(DrawList& list, const SoftBody& body) {
    const Colour skin = palette::selection.with_alpha(0.25);
    if (is_rope(body)) add_strand(list, body, body.margin, skin);
    add_soft_faces(list, body, skin, body.margin);
    if (body.rest_volume == 0) add_soft_faces(list, body, skin, -body.margin);
    list.add_legend("Margin, " + length_text(body.margin), palette::selection, LegendMark::solid);
}

}  // namespace

void paint_soft_surface(OverlayPainter& painter, BodyId id, Colour colour) {
    const SoftBody& body = *painter.world.soft(id);
    // Hiding the faces is a way to see inside, so it follows the overlays' scope too.
    const Overlays shown = painter.covers(id) ? painter.overlays : Overlays{};
    if (shown.tetras && !body.tetras.empty()) return;
    if (shown.clusters && !body.clusters.empty()) colour = colour.with_alpha(0.15);
    if (shown.soft_links) colour = blend(colour, Colour{40, 46, 58, colour.a}, 0.7);

    // The render mesh would hide the element that is being looked at.
    const Selection& selection = painter.session.selection();
    if (shown.render_mesh && body.render_mesh && !(selection.element && selection.contains(painter.object(id)))) {
        add_render_mesh(painter.list, body, colour);
        painter.list.add_legend("Render mesh", palette::soft_body, LegendMark::solid);
    } else if (shown.soft_faces && !is_rope(body)) {
        add_soft_faces(painter.list, body, colour);
    } else if (shown.soft_faces && !shown.soft_links) {
        const bool see_through = shown.soft_nodes && colour.a == 255;
        add_strand(painter.list, body, std::max(0.7 * body.margin, 0.05 * node_spacing(body)),
                   see_through ? colour.with_alpha(0.6) : colour);
    }
}

void paint_soft_elements(OverlayPainter& painter) {
    const std::vector<const SoftBody*> bodies = painter.soft_bodies();
    if (bodies.empty()) return;
    const Overlays& overlays = painter.overlays;
    const Cursor& cursor = painter.session.cursor();
    DrawList& list = painter.list;
    if (overlays.soft_nodes) paint_soft_nodes(list, bodies);
    if (overlays.soft_links) paint_soft_links(list, bodies);
    if (overlays.face_normals) paint_face_normals(list, bodies);
    if (overlays.tetras) paint_tetras(list, bodies, overlays.tetra_view);
    if (overlays.clusters) paint_clusters(list, bodies);
    if (overlays.predicted) paint_predictions(list, bodies, cursor.has_reached(Phase::solve));
    for (const SoftBody* body : bodies) {
        if (overlays.ties) paint_ties(list, painter.world, *body);
        if (overlays.margins) paint_margin(list, *body);
    }
}

}  // namespace narrowscope
