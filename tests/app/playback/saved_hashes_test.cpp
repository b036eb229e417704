#include "app/playback/saved_hashes.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {

TEST_CASE("A session saves its run's hashes, and tells a diverging replay from the user's edits") {
    Session first(testing::yard());
    CHECK(hashes_to_save(first).values.empty());
    first.seek(4);
    REQUIRE(first.edit(SetVelocity{testing::ball_id, {1, 0, 0}}));
    first.seek(10);
    const RunHashes hashes = hashes_to_save(first);
    CHECK(hashes == hashes_of_run(first.document(), 10));

    Session again;
    again.open(first.document());
    again.finish_seek();
    CHECK_FALSE(ReplayWatch(first.document(), hashes).check(again));

    RunHashes foreign = hashes;
    foreign.values[5] ^= 1U;
    ReplayWatch watch(first.document(), foreign);
    CHECK(watch.check(again).value_or(0) == 6);
    CHECK_FALSE(watch.check(again));

    again.seek(2);
    REQUIRE(again.edit(SetVelocity{testing::ball_id, {0, 3, 0}}));
    again.seek(10);
    CHECK_FALSE(ReplayWatch(first.document(), hashes).check(again));
}

}  // namespace narrowscope
