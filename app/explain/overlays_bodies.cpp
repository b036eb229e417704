/// The bodies themselves, and the overlays that belong to one body.
#include "app/explain/overlays_painter.hpp"
#include "engine/core/prefetch.hpp"

namespace narrowscope {
namespace {

constexpr Colour dimmed_grey = rgb(0x5C6475);
constexpr Colour no_outline{0, 0, 0, 0};

struct BodyLook {
    Colour fill;
    Colour outline = no_outline;
};

/// A body that blocks nothing, so that others pass through it.
bool is_trigger_volume(const World& world, BodyId id) {
    return world.info(id).filter.blocks == 0;
}

BodyLook look_of(OverlayPainter& painter, BodyId id) {
    const ObjectId object = painter.object(id);
    const RigidBody* rigid = painter.world.rigid(id);
    const bool is_floor = painter.world.type(id) == ShapeType::plane;
    BodyLook look{body_colour(painter.session, object, rigid)};

    if (painter.inspected && (object == painter.inspected->a || object == painter.inspected->b)) {
        const Colour role = object == painter.inspected->a ? palette::shape_a : palette::shape_b;
        // Every triangle of a surface has an outline, which would bury the one that matters.
        if (rigid && is_surface(type_of(rigid->shape))) return {blend(look.fill, role, 0.6).with_alpha(0.6)};
        // A floor fills the view, so it takes only a hint of its colour.
        return is_floor ? BodyLook{blend(look.fill, role, 0.2)} : BodyLook{role.with_alpha(0.42), role};
    }
    if (rigid && rigid->asleep && painter.overlays.sleep_state && painter.covers(id)) {
        look.fill = blend(look.fill, palette::sleeping_body, 0.8);
        painter.list.add_legend("Asleep", palette::sleeping_body, LegendMark::solid);
    }
    if (painter.inspected && !is_floor) look.fill = blend(look.fill, dimmed_grey, 0.75);
    if (painter.selected.contains(object)) {
        look = {blend(look.fill, palette::selection, is_floor ? 0.15 : 0.3), palette::selection};
    } else if (painter.hover.contains(object) && !is_floor) {
        look.outline = palette::ink;
    }
    // With nothing to push them apart, bodies overlap freely, and their contacts would be hidden inside.
    if (!is_floor && !painter.world.settings().dynamics) look.fill = look.fill.with_alpha(0.6);
    // Like glass, it lets a line of sight through.
    if (!is_floor && painter.world.info(id).filter.response_to(visibility_channel) == Response::touch)
        look.fill = look.fill.with_alpha(0.45);
    if (!is_floor && is_trigger_volume(painter.world, id)) look.fill = look.fill.with_alpha(0.22);
    return look;
}

void paint_rigid_body(OverlayPainter& painter, BodyId id, const RigidBody& body) {
    BodyLook look = look_of(painter, id);
    if (painter.overlays.hull_sources && painter.covers(id) && type_of(body.shape) == ShapeType::hull) {
        const BodyDescription* description = painter.session.scene().find_body(painter.object(id));
        if (const std::optional<Mesh>& source = description->shape.hull_source()) {
            painter.list.add_solid(*source, body.pose, look.fill.with_alpha(1));
            painter.list.add_legend("Hull, around its source mesh", look.fill.with_alpha(0.4), LegendMark::solid);
            look.fill = look.fill.with_alpha(0.25);
        }
    }
    painter.list.add_solid(body.shape, body.pose, look.fill).outline = look.outline;
}

void paint_soft_body(OverlayPainter& painter, BodyId id, const SoftBody& body) {
    BodyLook look = look_of(painter, id);
    if (look.outline == palette::ink) look.fill = blend(look.fill, rgb(0xF4F6FA), 0.25);
    paint_soft_surface(painter, id, look.fill);
    for (const SoftNode& node : body.nodes) {
        if (!node.pinned()) continue;
        painter.list.add_point(node.position, palette::pin, 10);
        painter.list.add_legend("Pinned node", palette::pin, LegendMark::point);
    }
}

void paint_velocity(OverlayPainter& painter, BodyId id, OverlayQuota& arrows) {
    constexpr Real seconds = 0.2;
    const auto add = [&](const Vec3& from, const Vec3& velocity, float width) {
        if (length(velocity) * seconds < 1e-3 * length(painter.scene_box.half_extents()) || !arrows.take()) return;
        painter.list.add_arrow(from, from + seconds * velocity, palette::ink, {width});
        painter.list.add_legend("Velocity × 0.2 s", palette::ink, LegendMark::arrow);
    };
    if (const RigidBody* rigid = painter.world.rigid(id)) {
        if (rigid->is_moving()) add(rigid->centre_of_mass(), rigid->velocity, 2);
        return;
    }
    const std::vector<SoftNode>& nodes = painter.world.soft(id)->nodes;
    // A sample is enough to show the flow; an odd stride keeps it from lining up with the grid.
    for (std::size_t node = 0; node < nodes.size(); node += nodes.size() / 48 | 1U)
        add(nodes[node].position, nodes[node].velocity, 1);
}

}  // namespace

void paint_bodies(OverlayPainter& painter) {
    if (const std::optional<ObjectPair>& pair = painter.inspected) {
        painter.list.add_legend("A: " + painter.session.name_of(pair->a), palette::shape_a, LegendMark::solid);
        painter.list.add_legend("B: " + painter.session.name_of(pair->b), palette::shape_b, LegendMark::solid);
    }
    OverlayQuota arrows(4'000);
    const std::span bodies = painter.world.bodies();
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const BodyId id = bodies[index];
        if (const RigidBody* later = painter.world.rigid(bodies[std::min(index + 8, bodies.size() - 1)]))
            prefetch(*later);
        if (painter.hides(id)) continue;
        if (const SoftBody* soft = painter.world.soft(id)) {
            paint_soft_body(painter, id, *soft);
        } else {
            paint_rigid_body(painter, id, *painter.world.rigid(id));
        }
        if (painter.overlays.velocities && painter.covers(id)) paint_velocity(painter, id, arrows);
    }
    arrows.report(painter.list, "velocities");
}

}  // namespace narrowscope
