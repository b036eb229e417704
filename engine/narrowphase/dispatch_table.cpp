#include "engine/narrowphase/dispatch_table.hpp"

namespace narrowscope {
namespace {

/// Whether the handler takes these two types in this order.
bool takes(Algorithm algorithm, ShapeType first, ShapeType second) {
    using enum ShapeType;
    switch (algorithm) {
    case Algorithm::none: return false;
    case Algorithm::sphere_sphere: return first == sphere && second == sphere;
    case Algorithm::sphere_capsule: return first == sphere && second == capsule;
    case Algorithm::capsule_capsule: return first == capsule && second == capsule;
    case Algorithm::sphere_box: return first == sphere && second == box;
    case Algorithm::sphere_triangle: return first == sphere && second == triangle;
    case Algorithm::convex_plane: return is_convex(first) && second == plane;
    case Algorithm::sat: return is_polytope(first) && is_polytope(second);
    case Algorithm::gjk_epa:
    case Algorithm::gjk:
    case Algorithm::gjk_boolean:
    case Algorithm::mpr:
    case Algorithm::bepu: return is_convex(first) && is_convex(second);
    case Algorithm::convex_surface: return is_convex(first) && is_surface(second);
    case Algorithm::plane_surface: return first == plane && is_surface(second);
    case Algorithm::surface_surface: return is_surface(first) && is_surface(second);
    case Algorithm::compound: return first == compound && second != soft;
    case Algorithm::soft_rigid: return first == soft && second != soft;
    case Algorithm::soft_soft: return first == soft && second == soft;
    }
    return false;
}

}  // namespace

bool applies(Algorithm algorithm, ShapeType a, ShapeType b) {
    return takes(algorithm, a, b) || takes(algorithm, b, a);
}

std::vector<Algorithm> handlers_for(ShapeType a, ShapeType b) {
    std::vector<Algorithm> handlers;
    for (std::size_t index = 0; index < algorithm_count; ++index) {
        const auto algorithm = static_cast<Algorithm>(index);
        const bool has_depth = algorithm != Algorithm::gjk && algorithm != Algorithm::gjk_boolean;
        if (has_depth && applies(algorithm, a, b)) handlers.push_back(algorithm);
    }
    // The most specific handler comes first, but SAT tries every pair of edges: it is the default for boxes alone.
    if (applies(Algorithm::sat, a, b) && (a != ShapeType::box || b != ShapeType::box))
        std::swap(handlers[0], handlers[1]);
    return handlers;
}

DispatchTable::DispatchTable() {
    constexpr auto rigid_types = static_cast<std::size_t>(ShapeType::soft);
    for (std::size_t row = 0; row < rigid_types; ++row) {
        for (std::size_t column = row; column < rigid_types; ++column) {
            const auto a = static_cast<ShapeType>(row);
            const auto b = static_cast<ShapeType>(column);
            const std::vector<Algorithm> handlers = handlers_for(a, b);
            if (!handlers.empty()) assign(a, b, handlers.front());
        }
    }
}

DispatchCell cell_for(Algorithm algorithm, ShapeType a, ShapeType b) {
    return {algorithm, !takes(algorithm, a, b) && takes(algorithm, b, a)};
}

void DispatchTable::assign(ShapeType a, ShapeType b, Algorithm algorithm) {
    assert(algorithm == Algorithm::none || applies(algorithm, a, b));
    cells_[static_cast<std::size_t>(a)][static_cast<std::size_t>(b)] = cell_for(algorithm, a, b);
    cells_[static_cast<std::size_t>(b)][static_cast<std::size_t>(a)] = cell_for(algorithm, b, a);
}

}  // namespace narrowscope
