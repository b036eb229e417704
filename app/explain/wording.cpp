#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

std::string_view merit_of(Algorithm algorithm) {
    switch (algorithm) {
    case Algorithm::none: return "";
    case Algorithm::sphere_sphere: return "two centres and two radii give the exact answer, with no search";
    case Algorithm::sphere_capsule: return "the distance from a point to a segment has an exact formula";
    case Algorithm::capsule_capsule: return "the distance between two segments has an exact formula";
    case Algorithm::sphere_box: return "clamping the sphere's centre to the box finds the nearest point directly";
    case Algorithm::sphere_triangle: return "the distance from a point to a triangle has an exact formula";
    case Algorithm::convex_plane: return "one support point, the lowest, decides everything against a plane";
    case Algorithm::sat: return "flat-sided shapes have only a few axes that could separate them, so it tries them all";
    case Algorithm::gjk_epa: return "this is the general method, which needs only each shape's support points";
    case Algorithm::gjk: return "it measures the gap between any two convex shapes, but not a depth";
    case Algorithm::gjk_boolean: return "it tells quickly whether two convex shapes overlap, but not by how much";
    case Algorithm::mpr: return "it follows one ray out of A − B, which is quick but need not be the shortest way";
    case Algorithm::bepu: return "it remembers whether the pair was apart, shallow or deep, and starts there";
    case Algorithm::convex_surface: return "a surface is not convex, so its tree picks triangles to test one by one";
    case Algorithm::plane_surface: return "each triangle near the plane is tested against it";
    case Algorithm::surface_surface: return "the two trees are walked together, down to pairs of triangles";
    case Algorithm::compound: return "each child within reach goes through the table again";
    case Algorithm::soft_rigid: return "each nearby node is tested against the rigid shape's signed distance";
    case Algorithm::soft_soft: return "the nodes of each are tested against the faces of the other";
    }
    return "";
}

}  // namespace

std::string length_text(Real metres) {
    const Real size = std::abs(metres);
    if (std::isinf(metres)) return metres > 0 ? "infinity" : "-infinity";
    if (size == 0) return "0 m";
    if (size >= 0.1 || size < 1e-9) return fmt::format("{:.4g} m", metres);
    if (size >= 1e-4) return fmt::format("{:.4g} mm", metres * 1e3);
    if (size >= 1e-7) return fmt::format("{:.4g} µm", metres * 1e6);
    return fmt::format("{:.4g} nm", metres * 1e9);
}

std::string number_text(Real value, bool full_precision) {
    return full_precision ? fmt::format("{}", value) : fmt::format("{:.4g}", value + 0.0);
}

std::string vector_text(const Vec3& vector, bool full_precision) {
    if (full_precision) return fmt::format("{}, {}, {}", vector.x, vector.y, vector.z);
    // One number of decimals for all three, so that rounding noise beside a large component reads as zero.
    const Real largest = largest_component(abs(vector));
    if (largest > 0 && (largest < 1e-3 || largest >= 1e5))
        return fmt::format("{:.2e}, {:.2e}, {:.2e}", vector.x, vector.y, vector.z);
    const int decimals = largest >= 100 ? 1 : largest >= 0.1 || largest == 0 ? 3 : 5;
    const Real scale = std::pow(10.0, decimals);
    const Vec3 shown = round(vector * scale) / scale + 0.0;
    return fmt::format("{0:.{3}f}, {1:.{3}f}, {2:.{3}f}", shown.x, shown.y, shown.z, decimals);
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string_view title_of(Algorithm algorithm) {
    switch (algorithm) {
    case Algorithm::none: return "No handler";
    case Algorithm::sphere_sphere: return "Sphere-sphere formula";
    case Algorithm::sphere_capsule: return "Sphere-capsule formula";
    case Algorithm::capsule_capsule: return "Capsule-capsule formula";
    case Algorithm::sphere_box: return "Sphere-box formula";
    case Algorithm::sphere_triangle: return "Sphere-triangle formula";
    case Algorithm::convex_plane: return "Convex-plane formula";
    case Algorithm::sat: return "Separating axes (SAT)";
    case Algorithm::gjk_epa: return "GJK, then EPA";
    case Algorithm::gjk: return "Distance GJK";
    case Algorithm::gjk_boolean: return "Boolean GJK";
    case Algorithm::mpr: return "Portal refinement (MPR)";
    case Algorithm::bepu: return "BEPU's tester";
    case Algorithm::convex_surface: return "Triangle by triangle";
    case Algorithm::plane_surface: return "Triangles against a plane";
    case Algorithm::surface_surface: return "Tree against tree";
    case Algorithm::compound: return "Child by child";
    case Algorithm::soft_rigid: return "Nodes against a shape";
    case Algorithm::soft_soft: return "Nodes against faces";
    }
    return "";
}

std::string_view title_of(Termination termination) {
    switch (termination) {
    case Termination::closed_form: return "Closed form";
    case Termination::converged: return "Converged";
    case Termination::no_progress: return "No progress";
    case Termination::iteration_cap: return "Iteration cap";
    case Termination::refined: return "Refined";
    case Termination::separating_axis: return "Separating axis";
    case Termination::origin_enclosed: return "Origin enclosed";
    case Termination::flat_difference: return "Flat difference";
    case Termination::least_overlap: return "Least overlap";
    case Termination::portal_converged: return "Portal converged";
    case Termination::within_margins: return "Within margins";
    case Termination::unsupported: return "Unsupported";
    }
    return "";
}

std::string_view meaning_of(Termination termination) {
    switch (termination) {
    case Termination::closed_form: return "A formula gave the answer, so there was nothing to iterate.";
    case Termination::converged: return "The lower and upper bounds met within the tolerance.";
    case Termination::no_progress: return "Rounding stopped the search before its bounds met; trust only the bounds.";
    case Termination::iteration_cap: return "It ran out of iterations, so the answer is only as good as its bounds.";
    case Termination::refined: return "The bounds would not close on a curved shape, so a local search finished.";
    case Termination::separating_axis: return "A plane fits between the shapes; the gap is at least the lower bound.";
    case Termination::origin_enclosed: return "The origin is inside A − B: the shapes overlap, by an unmeasured depth.";
    case Termination::flat_difference: return "A − B has no volume, so the smallest move frees the shapes' cores.";
    case Termination::least_overlap: return "No axis separates the shapes, so the one that overlaps least wins.";
    case Termination::portal_converged: return "The portal reached the surface on its ray; a shorter way may exist.";
    case Termination::within_margins: return "The cores are apart but their margins overlap, which gives the contact.";
    case Termination::unsupported: return "No algorithm can answer for these two shapes.";
    }
    return "";
}

bool is_trustworthy(Termination termination) {
    return termination != Termination::iteration_cap && termination != Termination::no_progress &&
           termination != Termination::unsupported;
}

bool measures_distance(Termination termination) {
    return termination != Termination::separating_axis && termination != Termination::origin_enclosed &&
           termination != Termination::unsupported;
}

std::string dispatch_reason(DispatchCell cell, ShapeType a, ShapeType b) {
    if (a == ShapeType::plane && b == ShapeType::plane)
        return "Two planes have no handler: unless they face each other exactly, half-spaces overlap without end, so "
               "there is no depth to report.";
    const std::string where = fmt::format("{} and {}", name_of(a), name_of(b));
    if (cell.algorithm == Algorithm::none)
        return fmt::format("The dispatch table's cell for {} is empty, so the pair is never tested.", where);

    const std::vector<Algorithm> handlers = handlers_for(a, b);
    const std::string_view swapped = cell.swapped ? " It takes B first, and its answer is turned back." : "";
    if (!handlers.empty() && handlers.front() != cell.algorithm)
        return fmt::format("Chosen in place of the default for {} ({}): {}.{}", where, title_of(handlers.front()),
                           merit_of(cell.algorithm), swapped);
    return fmt::format("The dispatch table's choice for {}: {}.{}", where, merit_of(cell.algorithm), swapped);
}

std::string part_text(Part part) {
    if (part.child >= 0 && part.triangle >= 0) return fmt::format("triangle {} of child {}", part.triangle, part.child);
    if (part.child >= 0) return fmt::format("child {}", part.child);
    return part.triangle >= 0 ? fmt::format("triangle {}", part.triangle) : "";
}

std::string parts_text(PartPair parts) {
    const auto side = [](Part part, const char* name) {
        return part == Part{} ? std::string(name) : fmt::format("{}'s {}", name, part_text(part));
    };
    return fmt::format("{} against {}", side(parts.a, "A"), side(parts.b, "B"));
}

}  // namespace narrowscope
