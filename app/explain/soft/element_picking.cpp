#include "app/explain/soft/element_picking.hpp"

#include "app/explain/soft/elements.hpp"
#include "engine/algorithms/ray_cast.hpp"

namespace narrowscope {
namespace {

/// The lowest score offered so far.
struct BestPick {
    Real score = infinity;
    const SoftBody* body = nullptr;
    SoftElement element;

    void offer(Real new_score, const SoftBody& owner, SoftElement candidate) {
        if (new_score < score) *this = {new_score, &owner, candidate};
    }
};

class ElementPicker {
public:
    ElementPicker(const World& world, const Pointer& pointer)
        : pointer_(pointer), ray_(pointer.camera.ray_through(pointer.pixel, pointer.view_size)) {
        for (const BodyId id : world.bodies()) {
            const RigidBody* rigid = world.rigid(id);
            if (!rigid || !ray_entry(world.bounds(id), ray_, plane_reach)) continue;
            const std::optional<RayHit> hit = cast_ray(rigid->shape, rigid->pose, ray_, plane_reach);
            if (hit && !hit->initial_overlap) surface_.score = std::min(surface_.score, hit->distance);
        }
    }

    /// Call it for every body before `offer_details`.
    void offer_surface(const SoftBody& body, const Overlays& shown) {
        if (!ray_entry(bounds_of(body), ray_, plane_reach)) return;
        if (shown.tetras && !body.tetras.empty()) {
            for (const std::uint32_t index : uncut_tetras(body, shown.tetra_view))
                for (const std::array<Vec3, 3>& corners : shrunken_faces(body, body.tetras[index]))
                    surface_.offer(depth_of(corners), body, {ElementKind::tetra, index});
        } else if (shown.soft_faces) {
            for (std::uint32_t index = 0; index < body.faces.size(); ++index)
                surface_.offer(depth_of(corners_of(body, body.faces[index])), body, {ElementKind::face, index});
        }
    }

    void offer_details(const SoftBody& body, const Overlays& shown, bool with_contacts) {
        // On a fine mesh, a full reach around each node would leave nothing of the faces.
        const Real spacing = node_spacing(body);
        const Real cell = spacing / pointer_.camera.pixel_length(bounds_of(body).centre(), pointer_.view_size);
        const Real reach = std::min(pointer_.reach, 0.25 * cell);
        const bool cut_open = shown.tetras && !body.tetras.empty() && !shown.soft_nodes;
        for (std::uint32_t index = 0; index < body.nodes.size() && !cut_open; ++index) {
            const SoftNode& node = body.nodes[index];
            const Real gap = pixels_to(node.position);
            if (gap <= (node.pinned() ? pointer_.reach : reach) && in_sight(node.position, spacing))
                node_.offer(gap, body, {ElementKind::node, index});
        }
        if (shown.soft_links || is_rope(body)) offer_links(body, is_rope(body) ? pointer_.reach : reach / 2, spacing);
        for (const ElementKind kind : all_element_kinds) {
            if (kind < ElementKind::cluster || !(shown.*overlay_showing(kind)) || (is_contact(kind) && !with_contacts))
                continue;
            for (std::uint32_t index = 0; index < element_count(body, kind); ++index)
                if (const Real gap = pixels_to(place_of(body, {kind, index})); gap <= pointer_.reach)
                    mark_.offer(gap, body, {kind, index});
        }
        if (shown.clusters && surface_.body == &body && surface_.element.kind == ElementKind::face)
            offer_clusters(body);
    }

    [[nodiscard]] BestPick best() const {
        for (const BestPick& pick : {mark_, node_, link_, cluster_})
            if (pick.body) return pick;
        return surface_;
    }

    [[nodiscard]] std::uint32_t nearest_node(const SoftBody& body, SoftElement element) const {
        const std::span<const std::uint32_t> nodes = nodes_of(body, element);
        if (nodes.empty()) return element.index;
        return *std::ranges::min_element(nodes, {},
                                         [&](std::uint32_t node) { return pixels_to(body.nodes[node].position); });
    }

private:
    [[nodiscard]] Real depth_of(const std::array<Vec3, 3>& corners) const {
        const std::optional<RayHit> hit = cast_ray(Triangle{corners}, {}, ray_, plane_reach);
        return hit ? hit->distance : infinity;
    }
    [[nodiscard]] Real pixels_to(const Vec3& point) const {
        const std::optional<Vec2> pixel = pointer_.camera.project(point, pointer_.view_size);
        return pixel ? distance(*pixel, pointer_.pixel) : infinity;
    }
    [[nodiscard]] bool in_sight(const Vec3& point, Real spacing) const {
        return dot(point - ray_.origin, ray_.direction) <= surface_.score + 0.6 * spacing;
    }

    void offer_links(const SoftBody& body, Real reach, Real spacing) {
        const auto across_ray = [&](const Vec3& vector) {
            return vector - dot(vector, ray_.direction) * ray_.direction;
        };
        for (std::uint32_t index = 0; index < body.links.size(); ++index) {
            const SoftLink& link = body.links[index];
            if (link.kind == LinkKind::bending) continue;
            const Vec3& from = body.nodes[link.nodes[0]].position;
            const Vec3 span = body.nodes[link.nodes[1]].position - from;
            const Vec3 seen = across_ray(span);
            if (seen == Vec3{0}) continue;
            const Vec3 nearest =
                from + std::clamp(dot(ray_.origin - from, seen) / length_squared(seen), 0.0, 1.0) * span;
            const Real miss = length(across_ray(nearest - ray_.origin));
            if (miss > spacing && !is_rope(body)) continue;
            if (const Real gap = pixels_to(nearest); gap <= reach && in_sight(nearest, spacing))
                link_.offer(gap, body, {ElementKind::link, index});
        }
    }

    void offer_clusters(const SoftBody& body) {
        const Vec3 point = ray_.at(surface_.score);
        for (std::uint32_t index = 0; index < body.clusters.size(); ++index)
            cluster_.offer(distance(point, body.clusters[index].frame.position), body, {ElementKind::cluster, index});
    }

    Pointer pointer_;
    Ray ray_;
    BestPick surface_;  ///< Scored by depth. It has no body where a rigid one is nearest.
    BestPick mark_;
    BestPick node_;
    BestPick link_;
    BestPick cluster_;
};

}  // namespace

std::optional<PickedElement> pick_element(const Session& session, const Overlays& chosen, const Pointer& pointer) {
    const World& world = session.world();
    const Overlays in_effect = overlays_in_effect(chosen, session);
    std::vector<std::pair<const SoftBody*, Overlays>> bodies;
    for (const BodyId id : world.bodies()) {
        if (session.hidden().contains(session.live().object_of(id))) continue;
        const bool covered = !chosen.selection_only || session.selection().contains(session.live().object_of(id));
        if (world.soft(id)) bodies.emplace_back(world.soft(id), covered ? in_effect : Overlays{});
    }
    if (bodies.empty()) return std::nullopt;

    ElementPicker picker(world, pointer);
    for (const auto& [body, shown] : bodies)
        picker.offer_surface(*body, shown);
    for (const auto& [body, shown] : bodies)
        picker.offer_details(*body, shown, session.cursor().has_reached(Phase::narrowphase));
    const BestPick best = picker.best();
    if (!best.body) return std::nullopt;
    return PickedElement{session.live().object_of(world.body_in(best.body->slot)), best.element,
                         key_of(*best.body, best.element), picker.nearest_node(*best.body, best.element)};
}

Vec3 drag_target(const World& world, const Pointer& pointer, const Vec3& held, Real margin) {
    Vec3 target = pointer.at_depth_of(held);
    for (const BodyId id : world.bodies()) {
        if (world.type(id) != ShapeType::plane) continue;
        const Pose& floor = world.rigid(id)->pose;
        target += std::max<Real>(0, margin - floor.local_point(target).y) * (floor.rotation * y_axis);
    }
    return target;
}

Vec3 pulled_towards(const SoftBody& body, const Vec3& held, const Vec3& target, Real time_step) {
    constexpr Real diagonals_per_second = 2;
    Aabb at_rest;
    for (const Vec3& position : body.rest_positions)
        at_rest.include(position);
    const Real reach = diagonals_per_second * distance(at_rest.min, at_rest.max) * time_step;
    return distance(held, target) <= reach ? target : held + reach * normalize(target - held);
}

}  // namespace narrowscope
