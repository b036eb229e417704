#include "app/explain/ghost_drawing.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

/// Nearer than this share of its size, a ghost would only flicker through its body.
constexpr Real visible_shift = 2e-3;
constexpr std::size_t most_ghost_ties = 200;

Real ghost_shift(const RigidBody& ghost, const RigidBody& present) {
    const Real cosine = std::min<Real>(1, std::abs(dot(ghost.pose.rotation, present.pose.rotation)));
    return distance(ghost.pose.position, present.pose.position) + 2 * std::acos(cosine) * ghost.radius +
           std::abs(ghost.radius - present.radius);
}

Real ghost_shift(const SoftBody& ghost, const SoftBody& present) {
    if (ghost.nodes.size() != present.nodes.size()) return infinity;
    Real shift = 0;
    for (std::size_t node = 0; node < ghost.nodes.size(); ++node)
        shift = std::max(shift, distance(ghost.nodes[node].position, present.nodes[node].position));
    return shift;
}

bool stands_apart(const World& ghost, BodyId id, const World& present, BodyId twin) {
    // A second floor would hide the whole scene.
    if (ghost.type(id) == ShapeType::plane) return false;
    if (!twin.valid() || ghost.type(id) != present.type(twin)) return true;
    const Real shift = ghost.soft(id) != nullptr ? ghost_shift(*ghost.soft(id), *present.soft(twin))
                                                 : ghost_shift(*ghost.rigid(id), *present.rigid(twin));
    return shift > visible_shift * length(ghost.bounds(id).half_extents());
}

void draw_soft_ghost(DrawList& list, const SoftBody& body) {
    const auto at = [&](std::uint32_t node) { return body.nodes[node].position; };
    for (const SoftFace& face : body.faces)
        list.add_triangle(at(face.nodes[0]), at(face.nodes[1]), at(face.nodes[2]), ghost_colour.with_alpha(0.3));
    if (!body.faces.empty()) return;
    for (const SoftLink& link : body.links)
        if (link.kind == LinkKind::structural)
            list.add_line(at(link.nodes[0]), at(link.nodes[1]), ghost_colour.with_alpha(0.7), {2});
}

}  // namespace

void draw_ghost(DrawList& list, const World& ghost, const World& present) {
    std::vector<DrawLine> ties;
    for (const BodyId id : ghost.bodies()) {
        const BodyId twin = present.find(ghost.info(id).tag);
        if (!stands_apart(ghost, id, present, twin)) continue;
        if (const RigidBody* rigid = ghost.rigid(id))
            list.add_solid(rigid->shape, rigid->pose, ghost_colour.with_alpha(0.2)).outline = ghost_colour;
        else
            draw_soft_ghost(list, *ghost.soft(id));
        list.add_legend("The old future", ghost_colour.with_alpha(0.5), LegendMark::solid);
        if (twin.valid() && present.type(twin) != ShapeType::plane)
            ties.push_back({ghost.bounds(id).centre(), present.bounds(twin).centre(), ghost_colour, {1, true}});
    }
    // Among so many, no line could be followed.
    if (ties.size() <= most_ghost_ties) list.lines.insert(list.lines.end(), ties.begin(), ties.end());
}

std::string ghost_verdict(const Ghost& ghost, std::int64_t end) {
    if (ghost.first_difference)
        return fmt::format("Differs {} frame {}", ghost.frames.stride() == 1 ? "from" : "by", *ghost.first_difference);
    if (end >= ghost.frames.end()) return "Same to its end";
    return fmt::format("Same up to frame {}", end / ghost.frames.stride() * ghost.frames.stride());
}

}  // namespace narrowscope
