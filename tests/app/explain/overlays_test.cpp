#include "app/explain/overlays.hpp"
#include "app/explain/pair_rows.hpp"
#include "app/explain/phase_summary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

using namespace narrowscope;
using namespace narrowscope::testing;

namespace {

Overlays overlays_with(std::initializer_list<bool Overlays::*> flags) {
    Overlays overlays{.follow_phase = false};
    for (const OverlaySwitch& overlay : overlay_switches())
        overlays.*overlay.flag = false;
    for (bool Overlays::*flag : flags)
        overlays.*flag = true;
    return overlays;
}

DrawList drawn_with(const Session& session, const Overlays& overlays) {
    DrawList list;
    draw_scene(list, session, overlays);
    return list;
}

}  // namespace

TEST_CASE("The overlays show only what the frame knows so far") {
    Session session(yard());
    session.seek(2);
    const auto known = [&] {
        return std::array{drawn_with(session, overlays_with({&Overlays::tight_bounds})).lines.size(),
                          drawn_with(session, overlays_with({&Overlays::pairs})).lines.size(),
                          drawn_with(session, overlays_with({&Overlays::contact_points})).points.size()};
    };
    using Counts = std::array<std::size_t, 3>;
    const Counts whole = known();
    session.step_phase();
    CHECK(known() == Counts{0, 0, 0});
    CHECK(pair_rows(session).empty());
    CHECK(summarise_phase(session, Phase::broadphase).result.empty());
    session.step_phase();
    CHECK(known() == Counts{4, 0, 0});
    session.step_phase();
    CHECK(known() == Counts{4, 2, 0});
    CHECK(summarise_phase(session, Phase::broadphase).result == "2 pairs");
    session.step_pair();
    CHECK(known() == Counts{4, 2, 4});
    CHECK(pair_rows(session).at(1).state == PairState::untested);
    session.step_phase();
    CHECK(known() == whole);
}

TEST_CASE("Every overlay draws something, and explains it in the legend") {
    Document document = yard();
    const auto corner = std::make_shared<const SourceMesh>(
        SourceMesh{{Vec3{0}, x_axis, y_axis, z_axis}, {{0, 1, 2}, {0, 2, 3}, {0, 3, 1}}});
    document.scene.bodies.push_back(new_body(document.new_id(), "corner", HullGeometry{{corner}}, {-4, 40, 0}));
    document.scene.queries.push_back(
        {.id = document.new_id(), .name = "ray", .placement = {{-3, 0.5, 0}}, .max_distance = 5});
    Session session(document);
    session.seek(120);
    const DrawList plain = drawn_with(session, overlays_with({}));
    CHECK(plain.legend.empty());
    for (const OverlaySwitch& overlay : overlay_switches()) {
        if (overlay.is_for_soft_bodies()) continue;
        INFO(overlay.name);
        const DrawList list = drawn_with(session, overlays_with({overlay.flag}));
        const bool has_more =
            list.lines.size() + list.points.size() + list.triangles.size() + list.solids.size() > plain.solids.size();
        CHECK((has_more || list.solids[1].colour != plain.solids[1].colour));
        CHECK_FALSE(list.legend.empty());
        CHECK(largest_component(list.bounds().half_extents()) < 100);
    }
}

TEST_CASE("One level of a tree, or the selection, narrows an overlay") {
    Session session(yard());
    Overlays overlays = overlays_with({&Overlays::moving_tree});
    CHECK(drawn_with(session, overlays).lines.size() == 2 * 5 - 1);
    overlays.tree_depth = 1;
    CHECK(drawn_with(session, overlays).lines.size() == 2);

    overlays = overlays_with({&Overlays::contact_points});
    overlays.selection_only = true;
    CHECK(drawn_with(session, overlays).points.empty());
    session.select(floor_id);
    CHECK(drawn_with(session, overlays).points.size() == 4);
}

TEST_CASE("An inspected pair is translucent in A's and B's colours") {
    Session session(yard());
    const DrawList before = drawn_with(session, {});
    session.select_pair(drum_id, crate_id);
    const DrawList list = drawn_with(session, {});
    CHECK(list.solids[1].outline == palette::shape_a);
    CHECK(list.solids[2].outline == palette::shape_b);
    CHECK(list.solids[1].colour.a < 255);
    CHECK(list.solids[3].colour.g < before.solids[3].colour.g);
}

TEST_CASE("Pair rows carry the test's result, and sort by it") {
    std::vector<PairRow> rows = pair_rows(Session(yard()));
    sort_pair_rows(rows, PairColumn::distance, false);
    REQUIRE(rows.size() == 2);
    CHECK(rows[0].name_b == "drum");
    CHECK(rows[0].algorithm == Algorithm::gjk_epa);
    CHECK(rows[0].state == PairState::penetrating);
    CHECK(rows[0].distance == Approx(-0.002).margin(1e-5));
    CHECK(rows[1].distance == Approx(-0.001));
}
