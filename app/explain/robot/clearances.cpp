#include "app/explain/robot/clearances.hpp"

#include "app/document/limits.hpp"
#include "app/explain/wording.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

std::vector<Child> placed_children_of(const PlacedShape& whole) {
    const auto* compound = std::get_if<Compound>(&whole.shape);
    if (compound == nullptr) return {Child{whole.shape, whole.pose}};
    std::vector<Child> children = compound->data->children;
    for (Child& child : children)
        child.pose = whole.pose * child.pose;
    return children;
}

/// A link whose one shape is shifted or turned is a compound too.
bool is_in_parts(const Shape& shape) {
    const auto* compound = std::get_if<Compound>(&shape);
    if (compound == nullptr) return has_parts(type_of(shape));
    return compound->data->children.size() > 1 || has_parts(type_of(compound->data->children.front().shape));
}

/// By the solid angle that the triangles fill, seen from the point: a whole sphere from inside, none from outside.
/// Unlike counting a ray's crossings, this forgives a few holes.
bool mesh_surrounds(const MeshData& mesh, const Vec3& point) {
    if (!contains(mesh.bounds, {point, point})) return false;
    Real half_angles = 0;
    for (const auto& [first, second, third] : mesh.triangles) {
        const Vec3 a = unit_or(mesh.vertices[first] - point, x_axis);
        const Vec3 b = unit_or(mesh.vertices[second] - point, x_axis);
        const Vec3 c = unit_or(mesh.vertices[third] - point, x_axis);
        half_angles += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return std::abs(half_angles) > 1.5 * pi;
}

/// For shapes whose surfaces do not cross. An obstacle's mesh may be a room, so only a link's counts as solid.
bool link_encloses(const RobotPiece& outer, const RobotPiece& inner) {
    if (!outer.link || !has_parts(type_of(outer.placed.shape)) || type_of(inner.placed.shape) == ShapeType::plane)
        return false;
    if (!overlaps(bounds_of(outer.placed.shape, outer.placed.pose), bounds_of(inner.placed.shape, inner.placed.pose)))
        return false;
    for (const Child& shell : placed_children_of(outer.placed)) {
        const MeshData* mesh = surface_of(shell.shape);
        for (const Child& part : mesh != nullptr ? placed_children_of(inner.placed) : std::vector<Child>{}) {
            const MeshData* surface = surface_of(part.shape);
            const Vec3 point = surface != nullptr ? surface->triangle(0).corners[0] : inner_point(part.shape);
            if (mesh_surrounds(*mesh, shell.pose.local_point(part.pose.point(point)))) return true;
        }
    }
    return false;
}

/// Nothing if it would be the same.
std::optional<ShapeDescription> with_exact_meshes(const ShapeDescription& shape, bool exact) {
    if (const MeshSource* source = shape.source(); source != nullptr && !source->mesh->triangles.empty()) {
        if ((shape.type() == ShapeType::mesh) == exact) return std::nullopt;
        return ShapeDescription::build(exact ? Geometry(MeshGeometry{*source}) : Geometry(HullGeometry{*source}))
            .value_or(shape);
    }
    const auto* compound = std::get_if<CompoundGeometry>(&shape.geometry());
    if (compound == nullptr) return std::nullopt;
    std::vector<ChildDescription> children = *compound->children;
    bool changed = false;
    for (ChildDescription& child : children) {
        const std::optional<ShapeDescription> other = with_exact_meshes(child.shape, exact);
        changed = changed || other;
        child.shape = other.value_or(child.shape);
    }
    if (!changed) return std::nullopt;
    return ShapeDescription::build(
               CompoundGeometry{std::make_shared<const std::vector<ChildDescription>>(std::move(children))})
        .value_or(shape);
}

PairExclusion exclusion_of(const LiveScene& live, const RobotPiece& a, const RobotPiece& b) {
    const PairAdmission rules = live.world.admission_rules(live.body_of(a.id), live.body_of(b.id));
    if (!rules.excluded) return rules.filter_passes() ? PairExclusion::none : PairExclusion::by_filter;
    const Kinship kinship = a.link && b.link ? live.scene().robot->kinship(*a.link, *b.link) : Kinship::none;
    if (kinship == Kinship::none) return PairExclusion::by_name;
    return kinship == Kinship::adjacent ? PairExclusion::adjacent : PairExclusion::rigid;
}

}  // namespace

Result<RobotCell> RobotCell::of(const LiveScene& live) {
    RobotCell cell{*live.scene().robot};
    std::vector<std::size_t> links;
    for (const BodyDescription& body : live.scene().bodies) {
        const RigidBody& now = *live.world.rigid(live.body_of(body.id));
        cell.pieces.push_back({body.id, body.name, {now.shape, now.pose}, cell.robot.link_of(body.id)});
        if (cell.pieces.back().link) links.push_back(cell.pieces.size() - 1);
    }
    if (links.size() * cell.pieces.size() > limits::robot_pairs)
        return failure("{} links among {} bodies pass the limit of {} pairs", links.size(), cell.pieces.size(),
                       limits::robot_pairs);
    for (const std::size_t link : links) {
        for (std::size_t other = 0; other < cell.pieces.size(); ++other) {
            if (cell.pieces[other].link && other <= link) continue;
            const auto [a, b] = std::minmax(link, other);
            cell.pairs.push_back({a, b, exclusion_of(live, cell.pieces[a], cell.pieces[b])});
        }
    }
    return cell;
}

void RobotCell::place_pieces() {
    const std::vector<Pose> poses = robot.link_poses();
    for (RobotPiece& piece : pieces)
        if (piece.link) piece.placed.pose = poses[*piece.link];
}

std::string RobotCell::exclusion_text(const RobotPair& pair) const {
    switch (pair.exclusion) {
    case PairExclusion::none: return {};
    case PairExclusion::rigid: return "fixed to each other";
    case PairExclusion::by_name: return "excluded in the scene";
    case PairExclusion::by_filter: return "their filters ignore each other";
    case PairExclusion::adjacent: break;
    }
    const auto [parent, child] = std::minmax(*pieces[pair.a].link, *pieces[pair.b].link);
    std::string joints;
    for (const std::size_t joint : robot.joints_above(child, parent))
        joints.insert(0, robot.links[joint].joint.name + (joints.empty() ? "" : " and "));
    return "adjacent, by " + joints;
}

Clearance measure_clearance(const RobotCell& cell, const RobotPair& pair, Real reach) {
    const RobotPiece& a = cell.pieces[pair.a];
    const RobotPiece& b = cell.pieces[pair.b];
    Clearance clearance{pair};
    clearance.enclosed = link_encloses(a, b) || link_encloses(b, a);
    const SearchSettings search{.max_distance = clearance.enclosed ? infinity : reach};
    Separation& found = clearance.separation = query_pair(a.placed, b.placed, {.search = search}).separation;
    // Crossing triangles have no volume to overlap with, so rounding decides the sign of their distance.
    const bool in_parts = is_in_parts(a.placed.shape) || is_in_parts(b.placed.shape);
    const Real touching = tolerance::exact * std::min(size_of(a.placed.shape), size_of(b.placed.shape));
    if (in_parts && found.distance > 0 && found.distance <= touching) found.distance = 0;
    clearance.enclosed = clearance.enclosed && found.distance > 0;
    if (clearance.enclosed) {
        found.distance = -found.distance;
        found.normal = -found.normal;
    }
    clearance.at_least_as_deep = in_parts && clearance.collides();
    return clearance;
}

std::vector<Clearance> measure_clearances(const RobotCell& cell, const LoadControl* control) {
    std::vector<Clearance> rows;
    for (const RobotPair& pair : cell.pairs) {
        if (control != nullptr && control->cancelled) break;
        rows.push_back(pair.exclusion == PairExclusion::none ? measure_clearance(cell, pair) : Clearance{pair});
    }
    std::ranges::stable_sort(rows, {}, [](const Clearance& row) { return row.separation.distance; });
    return rows;
}

std::string clearance_text(const Clearance& clearance) {
    const Real distance = clearance.separation.distance;
    if (clearance.enclosed) return "inside";
    if (!clearance.at_least_as_deep) return length_text(distance);
    return distance == 0 ? "crossing" : "≤ " + length_text(distance);
}

std::vector<Edit> edits_to_use_meshes(const Scene& scene, bool exact) {
    std::vector<Edit> edits;
    for (const RobotLink& link : scene.robot->links) {
        const BodyDescription* body = scene.find_body(link.body);
        if (const auto shape = body != nullptr ? with_exact_meshes(body->shape, exact) : std::nullopt)
            std::get<ChangeBody>(edits.emplace_back(ChangeBody{*body})).body.shape = *shape;
    }
    return edits;
}

bool uses_exact_meshes(const Scene& scene) {
    return std::ranges::any_of(scene.robot->links, [&](const RobotLink& link) {
        const BodyDescription* body = scene.find_body(link.body);
        return body != nullptr &&
               std::ranges::any_of(placed_children_of({body->shape.shape()}),
                                   [](const Child& child) { return type_of(child.shape) == ShapeType::mesh; });
    });
}

}  // namespace narrowscope
