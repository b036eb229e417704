#include "engine/soft/soft_body.hpp"

#include "engine/core/recycled_vector.hpp"
#include "engine/soft/soft_handlers.hpp"
#include "engine/soft/soft_trees.hpp"

#include <cassert>

namespace narrowscope {

void pin(SoftBody& body, std::size_t node) {
    assert(node < body.nodes.size());
    body.nodes[node].inverse_mass = 0;
    body.nodes[node].velocity = Vec3{0};
}

std::size_t pin_inside(SoftBody& body, const Aabb& box) {
    std::size_t count = 0;
    for (std::size_t node = 0; node < body.nodes.size(); ++node) {
        const Vec3& position = body.nodes[node].position;
        if (!contains(box, {position, position})) continue;
        pin(body, node);
        ++count;
    }
    return count;
}

void set_velocity(SoftBody& body, const Vec3& velocity) {
    for (SoftNode& node : body.nodes)
        if (!node.pinned()) node.velocity = velocity;
}

void carry(SoftBody& body, const Pose& from, const Pose& to) {
    for (SoftNode& node : body.nodes) {
        node.position = to.point(from.local_point(node.position));
        node.predicted = node.position;
        node.velocity = to.rotation * (conjugate(from.rotation) * node.velocity);
    }
    for (Cluster& cluster : body.clusters)
        cluster.frame = to * relative_to(from, cluster.frame);
    forget_contacts(body);
    refresh_normals(body);
    refit_trees(body);
}

void refresh_normals(SoftBody& body) {
    for (SoftNode& node : body.nodes) {
        node.normal = Vec3{0};
        node.area = 0;
    }
    for (SoftFace& face : body.faces) {
        const auto [a, b, c] = face.nodes;
        const Vec3& corner = body.nodes[a].position;
        const Vec3 area_normal = cross(body.nodes[b].position - corner, body.nodes[c].position - corner);
        face.normal = unit_or(area_normal, y_axis);
        const Real third_of_area = dot(area_normal, face.normal) * (1.0 / 6);
        for (const std::uint32_t node : face.nodes) {
            body.nodes[node].normal += area_normal;
            body.nodes[node].area += third_of_area;
        }
    }
    for (SoftNode& node : body.nodes)
        node.normal = unit_or(node.normal, y_axis);
}

void refit_node_tree(SoftBody& body) {
    // Links can drag a node off its predicted path, by an amount that grows with the speed of the others.
    Real longest_path_squared = 0;
    for (const SoftNode& node : body.nodes)
        longest_path_squared = std::max(longest_path_squared, length_squared(node.predicted - node.position));
    const Real slack = (body.margin + std::sqrt(longest_path_squared)) / 2;

    RecycledVector<Aabb> boxes;
    for (const SoftNode& node : body.nodes) {
        const Aabb path{glm::min(node.position, node.predicted), glm::max(node.position, node.predicted)};
        boxes.push_back(path.padded(body.margin + slack));
    }
    if (body.node_tree.leaf_count() == boxes.size()) {
        body.node_tree.refit(boxes);
    } else {
        body.node_tree = DynamicTree(boxes);
    }
}

Aabb bounds_of(const SoftBody& body) {
    Aabb bounds;
    for (const SoftNode& node : body.nodes)
        bounds.include(node.position);
    return bounds;
}

Vec3 centre_of_mass(const SoftBody& body) {
    Vec3 moment{0};
    Real mass = 0;
    for (const SoftNode& node : body.nodes) {
        moment += node.mass * node.position;
        mass += node.mass;
    }
    return mass > 0 ? moment / mass : moment;
}

Vec3 momentum_of(const SoftBody& body) {
    Vec3 momentum{0};
    for (const SoftNode& node : body.nodes)
        momentum += node.mass * node.velocity;
    return momentum;
}

Real strain_of(const SoftBody& body, const SoftLink& link) {
    return distance(body.nodes[link.nodes[0]].position, body.nodes[link.nodes[1]].position) / link.rest_length - 1;
}

}  // namespace narrowscope
