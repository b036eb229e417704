/// Cold tests of two convex shapes at random poses. Each engine is told whether they overlap.
#include "engine/narrowphase/pair_query.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/benchmarks/bullet_shapes.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace narrowscope::bench {
namespace {

using MakeShape = Shape (*)(testing::Random&);

struct PosedPair {
    PlacedShape a;
    PlacedShape b;
    std::array<std::shared_ptr<btConvexShape>, 2> peers;
    std::array<btTransform, 2> frames;
    Real truth = 0;  ///< Between bounds that are proved to a hundred-millionth of the size.
};

std::vector<PosedPair> posed_pairs(MakeShape make, bool penetrating, std::size_t count) {
    constexpr std::size_t kinds = 16;
    testing::Random random(1);
    std::vector<Shape> shapes;
    std::vector<std::shared_ptr<btConvexShape>> peers;
    while (shapes.size() < kinds)
        peers.push_back(bullet_shape(shapes.emplace_back(make(random))));
    std::vector<PosedPair> pairs;
    while (pairs.size() < count) {
        const auto first = static_cast<std::size_t>(random.below(kinds));
        const auto second = static_cast<std::size_t>(random.below(kinds));
        PosedPair pair{{shapes[first], {Vec3{0}, random.rotation()}},
                       {shapes[second], {random.uniform(1.2, 3) * random.direction(), random.rotation()}},
                       {peers[first], peers[second]}};
        const Separation apart = query_pair(pair.a, pair.b).separation;
        if (apart.distance < 0.01) continue;
        const Real size = std::min(size_of(pair.a.shape), size_of(pair.b.shape));
        if (penetrating) pair.b.pose.position += (apart.distance + random.uniform(0.01, 0.3) * size) * apart.normal;
        pair.truth = query_pair(pair.a, pair.b).separation.distance;
        pair.frames = {to_bullet(pair.a.pose), to_bullet(pair.b.pose)};
        if (!penetrating || pair.truth < -0.01 * size) pairs.push_back(std::move(pair));
    }
    return pairs;
}

/// Bullet's GJK and EPA stop at this.
constexpr Real bullet_tolerance = 1e-4;

/// The depth of two boxes is the dispatch table's choice, SAT. All else is GJK and EPA.
Real our_signed_distance(const PosedPair& pair, Real tolerance) {
    const bool by_sat = pair.truth < 0 && type_of(pair.a.shape) == ShapeType::box;
    const PairQueryOptions options{.algorithm = by_sat ? Algorithm::sat : Algorithm::gjk_epa,
                                   .search = {.tolerance = tolerance}};
    return query_pair(pair.a, pair.b, options).separation.distance;
}

Real bullet_signed_distance(const PosedPair& pair) {
    const btVector3 guess = pair.frames[0].getOrigin() - pair.frames[1].getOrigin();
    btGjkEpaSolver2::sResults results{};
    if (pair.truth > 0)
        btGjkEpaSolver2::Distance(pair.peers[0].get(), pair.frames[0], pair.peers[1].get(), pair.frames[1], guess,
                                  results);
    else
        btGjkEpaSolver2::Penetration(pair.peers[0].get(), pair.frames[0], pair.peers[1].get(), pair.frames[1], guess,
                                     results, false);
    return results.distance;
}

template <typename Measure>
MakeTrial pair_trial(const std::shared_ptr<const std::vector<PosedPair>>& pairs, Measure measure) {
    return [pairs, measure] {
        const auto worst = std::make_shared<Real>(0);
        const auto run = [=] {
            for (const PosedPair& pair : *pairs)
                *worst = std::max(*worst, std::abs(measure(pair) - pair.truth));
        };
        return Trial{run, [worst] { return *worst; }};
    };
}

Benchmark pair_benchmark(const std::string& shape, MakeShape make, bool penetrating, double target,
                         Real tolerance = tolerance::simulation) {
    const auto compare = [=](bool quick) {
        const auto pairs =
            std::make_shared<const std::vector<PosedPair>>(posed_pairs(make, penetrating, quick ? 300 : 5000));
        return Comparison{
            "pair",
            static_cast<double>(pairs->size()),
            "worst error in m",
            pair_trial(pairs, [=](const PosedPair& pair) { return our_signed_distance(pair, tolerance); }),
            {pair_trial(pairs, bullet_signed_distance)}};
    };
    return {(penetrating ? "depth/" : "distance/") + shape, target, compare};
}

Shape some_box(testing::Random& random) {
    return Box{{random.uniform(0.3, 0.6), random.uniform(0.3, 0.6), random.uniform(0.3, 0.6)}};
}

Shape some_cylinder(testing::Random& random) {
    return Cylinder{random.uniform(0.3, 0.6), random.uniform(0.3, 0.6)};
}

template <int Corners>
Shape some_hull(testing::Random& random) {
    return ellipsoid_hull(random, Corners);
}

const Registered pair_benchmarks{pair_benchmark("box", some_box, false, 1.5),
                                 pair_benchmark("box", some_box, true, 1.5),
                                 pair_benchmark("cylinder", some_cylinder, false, 1.5),
                                 pair_benchmark("cylinder", some_cylinder, true, 1.5),
                                 pair_benchmark("hull-32", some_hull<32>, false, 1.5),
                                 pair_benchmark("hull-32", some_hull<32>, true, 1.5),
                                 pair_benchmark("hull-256", some_hull<256>, false, 3),
                                 pair_benchmark("hull-256", some_hull<256>, true, 3),
                                 pair_benchmark("cylinder-coarse", some_cylinder, false, 1.5, bullet_tolerance),
                                 pair_benchmark("cylinder-coarse", some_cylinder, true, 1.5, bullet_tolerance)};

}  // namespace
}  // namespace narrowscope::bench
