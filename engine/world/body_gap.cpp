#include "engine/world/body_gap.hpp"

#include "engine/shapes/compound.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/mesh.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/world/soft_touches.hpp"

namespace narrowscope {
namespace {

Child hull_of_nodes(const SoftBody& body, std::span<const std::uint32_t> nodes) {
    std::vector<Vec3> points;
    for (const std::uint32_t node : nodes)
        points.push_back(body.nodes[node].position);
    return {make_hull(points), {}};
}

Shape mesh_of_faces(const SoftBody& body) {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;
    std::ranges::transform(body.nodes, std::back_inserter(vertices), &SoftNode::position);
    std::ranges::transform(body.faces, std::back_inserter(triangles), &SoftFace::nodes);
    return make_mesh(std::move(vertices), std::move(triangles));
}

Separation nearest_node_to(const SoftBody& soft, const RigidBody& rigid) {
    const Transform frame(rigid.pose);
    Separation nearest{.algorithm = Algorithm::soft_rigid, .termination = Termination::closed_form};
    for (const SoftNode& node : soft.nodes) {
        const PointDistance found =
            signed_distance(rigid.shape, frame.local_point(node.position), std::max(nearest.distance, 0.0));
        if (found.distance >= nearest.distance) continue;
        nearest.distance = nearest.lower = nearest.upper = found.distance;
        nearest.normal = frame.direction(found.normal);
        nearest.point_a = node.position;
        nearest.point_b = node.position - found.distance * nearest.normal;
    }
    return nearest;
}

/// Measures the elements that the pair's handler would test.
Separation soft_rigid_gap(const World& world, BodyId soft_id, BodyId rigid_id) {
    const SoftBody& soft = *world.soft(soft_id);
    const auto measure = [&](bool by_clusters) {
        return query_pair(geometry_of(world, soft_id, by_clusters), geometry_of(world, rigid_id)).separation;
    };
    if (collides_by_clusters(soft)) return measure(true);
    const Separation of_nodes = nearest_node_to(soft, *world.rigid(rigid_id));
    if (!soft.collision.faces || soft.faces.empty()) return of_nodes;
    const Separation of_faces = measure(false);
    return of_faces.distance < of_nodes.distance ? of_faces : of_nodes;
}

}  // namespace

PlacedShape geometry_of(const World& world, BodyId id, bool by_clusters) {
    if (const RigidBody* rigid = world.rigid(id)) return {rigid->shape, rigid->pose};
    const SoftBody& body = *world.soft(id);
    if (!by_clusters && !body.faces.empty()) return {mesh_of_faces(body), {}};
    std::vector<Child> pieces;
    if (by_clusters) {
        for (const Cluster& cluster : body.clusters)
            pieces.push_back(hull_of_nodes(body, cluster.nodes));
    } else {
        for (const SoftLink& link : body.links)
            if (link.kind == LinkKind::structural) pieces.push_back(hull_of_nodes(body, link.nodes));
    }
    return {make_compound(pieces), {}};
}

Separation gap_between(const World& world, BodyId a, BodyId b) {
    if (world.soft(a) && world.rigid(b)) return soft_rigid_gap(world, a, b);
    if (world.rigid(a) && world.soft(b)) {
        Separation gap = soft_rigid_gap(world, b, a);
        std::swap(gap.point_a, gap.point_b);
        gap.normal = -gap.normal;
        return gap;
    }
    const bool by_clusters =
        world.soft(a) && collides_by_clusters(*world.soft(a)) && collides_by_clusters(*world.soft(b));
    return query_pair(geometry_of(world, a, by_clusters), geometry_of(world, b, by_clusters)).separation;
}

Real contact_threshold(const World& world, BodyId a, BodyId b) {
    if (world.rigid(a) && world.rigid(b)) return contact_threshold(world.rigid(a)->shape, world.rigid(b)->shape);
    return touching_margins * resting_gap(world, a, b);
}

Real resting_gap(const World& world, BodyId a, BodyId b) {
    const auto margin = [&](BodyId id) { return world.soft(id) ? world.soft(id)->margin : 0; };
    return margin(a) + margin(b);
}

}  // namespace narrowscope
