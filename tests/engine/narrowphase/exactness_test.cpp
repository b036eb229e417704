// Random hard pairs, each checked against a certificate that shares no code with the algorithms.
// NARROWSCOPE_PAIRS=1000000 asks for a longer run.
#include "engine/shapes/signed_distance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

#include <cstdlib>

namespace narrowscope::testing {
namespace {

/// The widest gap that blind search finds: random directions, walks uphill, and the rings of a round shape's side.
Real widest_gap_found(const ShapePair& pair, const Vec3& reported, Random& random) {
    Vec3 best_normal = reported;
    Real best = -infinity;
    const auto consider = [&](const Vec3& normal) {
        const Real gap = pair.gap_along(normal);
        if (gap <= best) return false;
        best = gap;
        best_normal = normal;
        return true;
    };
    for (int i = 0; i < 60; ++i)
        consider(random.direction());
    for (const auto& [placed, outwards] : {std::pair{&pair.a, -1.0}, std::pair{&pair.b, 1.0}}) {
        const auto* cone = std::get_if<Cone>(&placed->shape);
        const Real rise = cone != nullptr ? cone->radius / (2 * cone->half_height) : 0;
        const auto on_ring = [&, turn = placed->pose.rotation, side = outwards](Real angle) {
            return side * (turn * normalize(Vec3{std::cos(angle), rise, std::sin(angle)}));
        };
        Real at = 0;
        for (Real step = pi / 16; step > 1e-6; step /= 4) {
            const Real around = at;
            for (int i = -16; i < 16; ++i) {
                if (pair.gap_along(on_ring(around + i * step)) > pair.gap_along(on_ring(at))) at = around + i * step;
            }
        }
        consider(on_ring(at));
    }
    for (Real step = 0.3; step > 1e-7; step *= 0.9)
        consider(normalize(best_normal + step * random.direction()));
    for (Real step = 0.1; step > 1e-7; step *= 0.8)
        consider(normalize(reported + step * random.direction()));
    return best;
}

Real distance_outside(const PlacedShape& placed, const Vec3& point) {
    return signed_distance(placed.shape, placed.pose.local_point(point)).distance;
}

std::string fault_of(const ShapePair& pair, const Separation& found, Random& random) {
    const Real allowed = 5e-7 * pair.size();
    if (!std::isfinite(found.distance) || !is_finite(found.normal + found.point_a + found.point_b)) return "not finite";
    if (std::abs(length(found.normal) - 1) > 1e-12) return "normal is not unit";
    if (!(found.lower <= found.distance && found.distance <= found.upper)) return "outside its own bounds";
    if (std::abs(pair.gap_along(found.normal) - found.distance) > allowed) return "the gap along the normal differs";
    if (distance(found.point_a, found.point_b + found.distance * found.normal) > allowed)
        return "points disagree with the normal";
    // Two points on the shapes prove a gap from above.
    const Real off = std::max(distance_outside(pair.a, found.point_a), distance_outside(pair.b, found.point_b));
    if (off > 10 * allowed) return "a point is off its shape by " + std::to_string(off / allowed);
    const Real widest = widest_gap_found(pair, found.normal, random);
    if (widest > found.distance + allowed)
        return "a wider gap exists, by " + std::to_string((widest - found.distance) / allowed);
    if (widest > found.upper + allowed / 10) return "the upper bound is wrong";
    return {};
}

}  // namespace

TEST_CASE("the default algorithm is right to half a millionth of the size on hard pairs") {
    const char* asked = std::getenv("NARROWSCOPE_PAIRS");
    const long count = asked != nullptr ? std::strtol(asked, nullptr, 10) : 9000;
    int faults = 0;
    for (long seed = 0; seed < count && faults < 40; ++seed) {
        Random random(static_cast<std::uint64_t>(seed));
        const ShapePair pair = random_pair(random, static_cast<Family>(seed % family_count));
        const Separation found = query_pair(pair.a, pair.b).separation;
        const std::string fault = fault_of(pair, found, random);
        if (fault.empty()) continue;
        ++faults;
        UNSCOPED_INFO("seed " << seed << " (family " << seed % family_count << "): " << fault << "; "
                              << describe(pair, found));
    }
    CHECK(faults == 0);
}

}  // namespace narrowscope::testing
