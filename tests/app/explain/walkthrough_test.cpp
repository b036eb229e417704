#include "app/explain/comparison.hpp"
#include "app/explain/steps/voronoi.hpp"
#include "app/explain/walkthrough.hpp"
#include "app/explain/wording.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

#include <set>

using namespace narrowscope;
using testing::Random;

namespace {

Walkthrough walk_through(const PlacedShape& a, const PlacedShape& b, const PairQueryOptions& options = {}) {
    const auto trace = std::make_shared<PairTrace>();
    static_cast<void>(query_pair(a, b, options, trace.get()));
    return {trace, nearest_leaf(*trace)};
}

Shape any_convex_shape(Random& random) {
    const Vec3 size = random.vector(0.2, 0.8);
    switch (random.below(7)) {
    case 0: return Sphere{size.x};
    case 1: return Box{size};
    case 2: return Capsule{size.x, size.y};
    case 3: return Cylinder{size.x, size.y};
    case 4: return Cone{size.x, size.y};
    case 5: return Triangle{{random.direction(), random.direction(), random.direction()}};
    default: break;
    }
    std::vector<Vec3> points(9);
    for (Vec3& point : points)
        point = size * random.direction();
    return make_hull(points);
}

bool is_drawable(const DrawList& list) {
    return std::ranges::all_of(list.points, [](const DrawPoint& point) { return is_finite(point.position); }) &&
           std::ranges::all_of(list.lines, [](const DrawLine& line) { return is_finite(line.from + line.to); }) &&
           std::ranges::all_of(list.triangles, [](const DrawTriangle& face) {
               return is_finite(face.corners[0] + face.corners[1] + face.corners[2]);
           });
}

std::size_t steps_in(const Walkthrough& walk, Stage stage) {
    return static_cast<std::size_t>(std::ranges::count(walk.steps(), stage, &Step::stage));
}

}  // namespace

TEST_CASE("Every step of every algorithm has one sentence, true bounds and a finite drawing") {
    Random random(31);
    std::set<Stage> seen;
    for (int round = 0; round < 30; ++round) {
        // Every third pair is upright and concentric, which makes simplices and axes degenerate.
        const bool aligned = round % 3 == 0;
        const PlacedShape a{any_convex_shape(random), aligned ? Pose{} : random.pose(0.7)};
        const PlacedShape b{any_convex_shape(random), aligned ? Pose{} : random.pose(0.7)};
        const Real truth = query_pair(a, b).separation.distance;
        for (const Algorithm algorithm : algorithms_for(type_of(a.shape), type_of(b.shape))) {
            const Walkthrough walk = walk_through(a, b, {.algorithm = algorithm, .search = {.max_iterations = 24}});
            REQUIRE(walk.steps().back().stage == Stage::answer);
            for (std::size_t index = 0; index < walk.steps().size(); ++index) {
                const Step& step = walk.steps()[index];
                INFO("round " << round << ", " << name_of(algorithm) << ", " << step.title << ": " << step.sentence);
                seen.insert(step.stage);
                REQUIRE(step.sentence.ends_with('.'));
                REQUIRE(step.sentence.find(". ") == std::string::npos);
                REQUIRE(step.sentence.find("nan") == std::string::npos);
                const Sketch sketch = walk.marks(index);
                REQUIRE((is_drawable(sketch.world.list) && is_drawable(sketch.minkowski.list)));
                if (algorithm == Algorithm::bepu) continue;  // Its bounds are for shapes rounded by its margins.
                REQUIRE(step.lower <= truth + 1e-6);
                REQUIRE(step.upper >= truth - 1e-6);
            }
        }
    }
    for (const Stage stage :
         {Stage::closed_form, Stage::gjk, Stage::epa, Stage::sat, Stage::clip, Stage::mpr, Stage::tester})
        CHECK(seen.contains(stage));
}

TEST_CASE("The Minkowski body reaches as far as A and the reflection of B together") {
    Random random(32);
    for (int round = 0; round < 25; ++round) {
        const LeafTrace leaf{.a = {any_convex_shape(random), random.pose(1), {}},
                             .b = {any_convex_shape(random), random.pose(1), {}}};
        const Shape body = minkowski_body(leaf).whole;
        for (int sample = 0; sample < 20; ++sample) {
            const Vec3 direction = random.direction();
            const Real expected = dot(direction, support_in(leaf.a.pose, leaf.a, direction) -
                                                     support_in(leaf.a.pose, leaf.b, -direction));
            const Real drawn = dot(direction, support(body, direction));
            REQUIRE(drawn <= expected + 1e-9);
            REQUIRE(drawn >= expected - 0.02);
        }
    }
}

TEST_CASE("The Voronoi region drawn for each GJK iteration holds the origin") {
    Random random(33);
    int walls_checked = 0;
    for (int round = 0; round < 100; ++round) {
        PairTrace trace;
        static_cast<void>(query_pair({Box{random.vector(0.2, 1)}, random.pose(2)},
                                     {Box{random.vector(0.2, 1)}, random.pose(2)}, {.algorithm = Algorithm::gjk},
                                     &trace));
        for (const GjkStep& step : std::get<GjkTrace>(trace.leaves.at(0).convex.runs.at(0)).steps) {
            std::vector<Vec3> kept;
            std::vector<Vec3> dropped;
            for (std::size_t index = 0; index < step.simplex.size(); ++index)
                (step.weights[index] > 0 ? kept : dropped).push_back(step.simplex[index].point);
            for (const RegionWall& wall : voronoi_walls(kept, dropped)) {
                REQUIRE(dot(wall.outwards, -wall.through) <= 1e-9);
                ++walls_checked;
            }
        }
    }
    CHECK(walls_checked > 300);
}

TEST_CASE("Two boxes show all fifteen axes, with the parallel ones called out") {
    const Walkthrough walk = walk_through({Box{}, {{0.2, 0.9, 0.1}}}, {Box{}, {}});
    CHECK(steps_in(walk, Stage::sat) == 15 + 1);
    CHECK(std::ranges::count_if(
              walk.steps(), [](const Step& step) { return step.sentence.find("parallel") != std::string::npos; }) == 3);
    CHECK(steps_in(walk, Stage::clip) == 2 + 4 + 1);
    CHECK(walk.steps().back().sentence.find(length_text(1 - 0.9)) != std::string::npos);
}

TEST_CASE("A closed form shows its formula with the live numbers") {
    const Walkthrough walk = walk_through({Sphere{1}, {{3, 4, 0}}}, {Sphere{1.5}, {}});
    CHECK(walk.steps().at(1).formula == "d = (a − b)·n − rA − rB\n  = 5 − 1 − 1.5\n  = 2.5 m");
}

TEST_CASE("A capped search and an unsupported pair say so") {
    const Walkthrough capped = walk_through({Cylinder{}, {{2, 0.7, 0.3}, rotation_by({0.4, 0.2, 0.9})}}, {Cone{}, {}},
                                            {.algorithm = Algorithm::gjk, .search = {.max_iterations = 2}});
    CHECK(capped.steps().back().title == "Unfinished");
    CHECK(capped.steps().end()[-2].sentence.find("used its 2 iterations") != std::string::npos);

    const Walkthrough planes = walk_through({Plane{}, {}}, {Plane{}, {}});
    REQUIRE(planes.steps().size() == 1);
    CHECK(planes.steps()[0].title == "No answer");
    CHECK(is_drawable(planes.picture(0, Vec3{5}).minkowski.list));
    CHECK(dispatch_reason({}, ShapeType::plane, ShapeType::plane).starts_with("Two planes"));
}

TEST_CASE("A surface shows each node visited before the triangle's own test") {
    const Walkthrough walk =
        walk_through({Sphere{0.3}, {{0.3, 0.25, 0.2}}}, {make_heightfield(std::vector<Real>(64, 0.0), 8, 1), {}});
    CHECK(steps_in(walk, Stage::midphase) == walk.trace().nodes_visited + 1);
    CHECK(walk.leaf()->separation.distance == Approx(-0.05));
    CHECK(steps_in(walk, Stage::closed_form) == 2);
}

TEST_CASE("Conservative advancement follows the answer, a step for each advance") {
    const Shape ball = Sphere{0.01};
    const Shape wall = Box{{0.005, 1, 1}};
    const auto run = std::make_shared<AdvancementTrace>();
    REQUIRE(time_of_impact({&ball, {{-3, 0, 0}}, {-3, 0, 0}, {300, 0, 0}}, {&wall, {}}, 1.0 / 60, run.get()));
    const Walkthrough walk(std::make_shared<PairTrace>(), 0, run);
    CHECK(steps_in(walk, Stage::advancement) == run->steps.size());
    CHECK(walk.steps().back().sentence.starts_with("At 9.9"));
    CHECK(is_drawable(walk.marks(walk.steps().size() - 1).world.list));
}

TEST_CASE("The comparison runs every algorithm that applies, and measures the error of each") {
    const std::vector<ComparisonRow> rows = compare_algorithms({Box{}, {{0.6, 0.75, 0}}}, {Box{}, {}});
    REQUIRE(rows.size() == 6);
    CHECK(rows[0].algorithm == Algorithm::sat);
    for (const ComparisonRow& row : rows) {
        INFO(name_of(row.algorithm));
        CHECK(row.error.has_value() == (row.algorithm != Algorithm::gjk && row.algorithm != Algorithm::gjk_boolean));
        if (row.error) CHECK(*row.error == Approx(std::abs(row.answer.distance + 0.25)).margin(1e-7));
    }
}

TEST_CASE("Numbers are short for reading and exact on demand") {
    CHECK(length_text(-0.0032) == "-3.2 mm");
    CHECK(length_text(2.5e-6) == "2.5 µm");
    CHECK(vector_text({1, -1e-17, 0.25}) == "1.000, 0.000, 0.250");
    CHECK(std::stod(Figure{"third", 1.0 / 3}.text(true)) == 1.0 / 3);
}
