#include "app/explain/walkthrough.hpp"
#include "engine/queries/exact_test.hpp"
#include "engine/queries/exact_test_trace.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/soft/generators.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

std::shared_ptr<ExactTestTrace> traced_exact_test(const QueryVolume& volume, const QueryTarget& target,
                                                  const HitOptions& options = {}) {
    auto trace = std::make_shared<ExactTestTrace>();
    static_cast<void>(exact_test(volume, target, options, trace.get()));
    return trace;
}

void check_exact_steps(const Walkthrough& walk) {
    REQUIRE(walk.steps().back().stage == Stage::answer);
    for (std::size_t index = 0; index < walk.steps().size(); ++index) {
        const Step& step = walk.steps()[index];
        INFO(step.title << ": " << step.sentence);
        CHECK(step.sentence.ends_with('.'));
        CHECK(step.sentence.find("infinity") == std::string::npos);
        CHECK(is_finite(step.subject.centre()));
        const DrawList list = walk.picture(index, Vec3{5}).world.list;
        CHECK(std::ranges::all_of(list.lines, [](const DrawLine& line) { return is_finite(line.from + line.to); }));
    }
}

}  // namespace

TEST_CASE("Every step of an exact test has a sentence, something to frame and a finite drawing") {
    Random random(521);
    const Shape terrain = make_heightfield({0, 0.5, 0, 0.2, 0, 0.4, 0, 0.3, 0}, 3, 1);
    const Shape compound = make_compound({{terrain, {}}, {Plane{}, {{0, -2, 0}}}, {Cone{}, {{0, 1, 0}}}});
    const SoftBody block = make_soft_body(block_mesh({.resolution = {2, 2, 2}}));
    for (int trial = 0; trial < 120; ++trial) {
        CAPTURE(trial);
        const std::array<Shape, 4> shapes{random_convex(random), terrain, compound, Plane{}};
        const QueryTarget target = trial % 5 == 4 ? QueryTarget{&block} : QueryTarget{nullptr, &shapes[trial % 5]};
        const Pose start = random.pose(trial % 2 == 0 ? 3 : 0.5);
        const QueryVolume volume{static_cast<QueryKind>(trial % 3), random_convex(random), start,
                                 normalize(random.vector(-1, 1) - start.position), 6};
        const HitOptions options{static_cast<MeshHits>(random.below(3)), random.chance(0.5)};
        check_exact_steps({traced_exact_test(volume, target, options), std::nullopt});
    }
}

TEST_CASE("An exact test's steps give its own numbers, and open into the search that measured a gap") {
    const Shape crate = Box{};
    const Walkthrough ray(traced_exact_test({QueryKind::raycast, {}, {{-3, 0, 0}}, x_axis, 9}, {nullptr, &crate}), {});
    CHECK(ray.steps().size() == 7);
    CHECK(ray.steps()[1].sentence ==
          "The line goes in through the −X face's plane at 2.5 m, which is the latest entry so far.");
    CHECK(ray.steps().back().sentence == "The ray hits this body after 2.5 m.");

    const auto sweep = traced_exact_test({QueryKind::sweep, Cone{}, {{-3, 0.2, 0}}, x_axis, 9}, {nullptr, &crate});
    const Walkthrough closed(sweep, std::nullopt);
    const Walkthrough opened(sweep, 0);
    CHECK(closed.steps().size() == sweep->tests[0].cast.rounds.size() + 1);
    CHECK(opened.leaf() == &sweep->tests[0].cast.rounds[0].measurement);
    CHECK(opened.steps()[1].stage == Stage::gjk);
    CHECK(opened.steps().back().sentence == closed.steps().back().sentence);
}

}  // namespace narrowscope::testing
