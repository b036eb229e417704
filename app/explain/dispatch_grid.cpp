#include "app/explain/dispatch_grid.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/wording.hpp"
#include "engine/shapes/compound.hpp"

#include <fmt/format.h>

#include <set>

namespace narrowscope {
namespace {

constexpr std::size_t most_highlighted_pairs = 2'000;

ShapeType type_of_part(const Shape& shape, Part part) {
    if (part.triangle >= 0) return ShapeType::triangle;
    if (part.child < 0) return type_of(shape);
    return type_of(std::get<Compound>(shape).data->children[static_cast<std::size_t>(part.child)].shape);
}

void outline_cell_user(DrawList& list, const World& world, BodyId id) {
    const RigidBody* body = world.rigid(id);
    if (!body || has_parts(world.type(id))) {
        list.add_box(world.bounds(id), palette::selection, {2, true});
    } else if (world.type(id) != ShapeType::plane) {
        DrawSolid& shell = list.add_solid(body->shape, body->pose, palette::depth_ramp(0).with_alpha(0.5));
        shell.outline = palette::selection;
        shell.scale = Vec3{1.03};
    }
}

}  // namespace

DispatchGrid::DispatchGrid(const Session& session) {
    if (!session.cursor().has_reached(Phase::broadphase)) return;
    const World& world = session.world();
    for (std::size_t index = 0; index < world.pairs().size(); ++index) {
        const Pair& pair = world.pairs()[index];
        const ObjectPair objects{session.live().object_of(pair.a), session.live().object_of(pair.b)};
        const auto use = [&](TypePair cell) -> CellUse& {
            CellUse& found = cells_[index_of(cell)];
            if (found.users.empty() || found.users.back() != objects) found.users.push_back(objects);
            return found;
        };
        ++use({world.type(pair.a), world.type(pair.b)}).pairs;

        const PairHandler* handler = world.handler(pair);
        if (!handler || index >= world.pairs_visited()) continue;
        for (const Manifold& manifold : handler->manifolds) {
            if (manifold.parts == PartPair{}) continue;
            ++use({type_of_part(world.rigid(pair.a)->shape, manifold.parts.a),
                   type_of_part(world.rigid(pair.b)->shape, manifold.parts.b)})
                  .parts;
        }
    }
}

CellUse DispatchGrid::both_ways(TypePair cell) const {
    CellUse sum = at(cell);
    if (cell.a == cell.b) return sum;
    const CellUse& mirror = at(cell.mirrored());
    sum.pairs += mirror.pairs;
    sum.parts += mirror.parts;
    for (const ObjectPair& user : mirror.users) {
        // Only two compounds can use a cell in both orders.
        const bool may_repeat = mirror.parts > 0 && at(cell).parts > 0;
        if (!may_repeat || std::ranges::find(at(cell).users, user) == at(cell).users.end()) sum.users.push_back(user);
    }
    return sum;
}

std::string_view cell_label(Algorithm algorithm) {
    switch (algorithm) {
    case Algorithm::none: return "none";
    case Algorithm::sphere_sphere:
    case Algorithm::sphere_capsule:
    case Algorithm::capsule_capsule:
    case Algorithm::sphere_box:
    case Algorithm::sphere_triangle: return "Formula";
    case Algorithm::convex_plane: return "Plane";
    case Algorithm::sat: return "SAT";
    case Algorithm::gjk_epa:
    case Algorithm::gjk:
    case Algorithm::gjk_boolean: return "GJK";
    case Algorithm::mpr: return "MPR";
    case Algorithm::bepu: return "BEPU";
    case Algorithm::convex_surface:
    case Algorithm::plane_surface: return "Tris";
    case Algorithm::surface_surface: return "Trees";
    case Algorithm::compound: return "Parts";
    case Algorithm::soft_rigid:
    case Algorithm::soft_soft: return "Nodes";
    }
    return "";
}

std::string cell_reason(const DispatchTable& table, TypePair cell) {
    if (cell.a == ShapeType::soft && cell.b == ShapeType::soft && choices_for(cell).empty())
        return "Two soft bodies have no handler: nodes are tested only against rigid shapes, so the two pass through "
               "each other.";
    return dispatch_reason(table.at(cell.a, cell.b), cell.a, cell.b);
}

std::vector<Algorithm> choices_for(TypePair cell) {
    static const DispatchTable usual = world_dispatch_table();
    if (usual.at(cell.a, cell.b).algorithm == Algorithm::none) return {};
    std::vector<Algorithm> choices = handlers_for(cell.a, cell.b);
    choices.push_back(Algorithm::none);
    return choices;
}

ChangeSettings choose_handler(const Session& session, TypePair cell, Algorithm algorithm) {
    WorldSettings settings = session.scene().settings;
    settings.narrowphase.table.assign(cell.a, cell.b, algorithm);
    return {settings};
}

void draw_cell_users(DrawList& list, const Session& session, TypePair cell, std::span<const ObjectPair> users) {
    if (users.empty()) return;
    const World& world = session.world();
    const std::size_t shown = std::min(users.size(), most_highlighted_pairs);
    std::set<BodyId> bodies;
    for (const ObjectPair& user : users.first(shown)) {
        const BodyId a = session.live().body_of(user.a);
        const BodyId b = session.live().body_of(user.b);
        if (!world.contains(a) || !world.contains(b)) continue;
        bodies.insert({a, b});
        const std::array ends{pair_line_end(world, a, b), pair_line_end(world, b, a)};
        list.add_line(ends[0], ends[1], palette::ink, {2.5F});
        for (const Vec3& end : ends)
            list.add_point(end, palette::ink, 6);
    }
    for (const BodyId id : bodies)
        outline_cell_user(list, world, id);
    list.add_legend(fmt::format("Pairs of {} and {}", name_of(cell.a), name_of(cell.b)), palette::depth_ramp(0),
                    LegendMark::solid);
    list.add_cut_short("pairs of this cell", shown, users.size());
}

}  // namespace narrowscope
