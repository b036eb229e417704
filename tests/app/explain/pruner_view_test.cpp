#include "app/explain/pruner_view.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {
namespace {

TEST_CASE("a pruner's bars tile each level, and a removal moves none of them", "[pruner]") {
    Pruner pruner;
    for (std::uint32_t slot = 0; slot < 9; ++slot)
        pruner.put({{slot, 0}, Aabb{Vec3{1.0 * slot}, Vec3{slot + 0.5}}});
    pruner.commit(PrunerMode::incremental);
    pruner.remove({8, 0});
    std::vector<std::array<std::uint32_t, 3>> spans;
    for (const PrunerBar& bar : pruner_bars(pruner.tree()))
        spans.push_back({static_cast<std::uint32_t>(bar.depth), bar.begin, bar.end});
    CHECK(spans == decltype(spans){{0, 0, 9}, {1, 0, 3}, {1, 3, 6}, {1, 6, 9}});
    CHECK(pruner_tree_text(pruner) == "8 bodies in 4 nodes");
}

TEST_CASE("a body added to a scene waits in the bucket until a rebuild, also after a seek", "[pruner]") {
    Session session(testing::yard());
    const auto dynamic_pruner = [&]() -> const Pruner& { return session.world().pruners().moving; };
    CHECK(dynamic_pruner().bucket().empty());
    session.seek(10);
    REQUIRE(session.edit(AddBody{testing::new_body(session.new_id(), "late", Box{}, {-3, 1, 0})}));
    session.seek(30);
    session.seek(20);
    CHECK(pruner_rebuild_text(dynamic_pruner(), PrunerMode::incremental, 100) ==
          "Building tree 2 from a snapshot: step 20 of 100.");
    REQUIRE(dynamic_pruner().bucket().size() == 1);
    DrawList list;
    draw_pruners(list, session, PrunerBoxes::leaves);
    CHECK(std::ranges::count(list.lines, pruner_bucket_colour, &DrawLine::colour) == 1);

    WorldSettings settings = session.scene().settings;
    settings.pruners.dynamic_mode = PrunerMode::full;
    REQUIRE(session.edit(ChangeSettings{settings}));
    CHECK(dynamic_pruner().bucket().empty());
    CHECK(pruner_tree_text(dynamic_pruner()) == "5 bodies in 3 nodes");
}

}  // namespace
}  // namespace narrowscope
