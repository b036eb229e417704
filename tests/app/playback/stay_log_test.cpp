#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {
namespace {

/// Each contact entry of the log, with its first frame and its length.
std::string contact_log_of(const Session& session) {
    std::string text;
    for (const LogEntry& entry : session.recording().log()) {
        if (entry.kind == EventKind::contact_begin) text += fmt::format("begin {};", entry.frame);
        if (entry.kind == EventKind::contact_stay) text += fmt::format("stay {}+{};", entry.frame, entry.frames);
        if (entry.kind == EventKind::contact_end) text += fmt::format("end {};", entry.frame);
    }
    return text;
}

}  // namespace

TEST_CASE("A contact's stay is one entry of the log, which an edit in the past cuts short") {
    using namespace testing;
    Document document;
    document.last_id = 2;
    document.scene.bodies = {new_body(floor_id, "floor", Plane{}, Vec3{0}),
                             new_body(crate_id, "crate", Box{}, {0, 0.5, 0})};
    Session session(document);
    session.seek(200);
    CHECK(contact_log_of(session) == "begin 0;stay 1+199;");

    session.seek(50);
    REQUIRE(session.edit(NameChannels{{"Weapon"}}));
    CHECK(contact_log_of(session) == "begin 0;stay 1+49;");
    session.seek(60);
    CHECK(contact_log_of(session) == "begin 0;stay 1+59;");

    REQUIRE(session.edit(ExcludePair{{floor_id, crate_id}}));
    session.seek(62);
    REQUIRE(session.edit(ExcludePair{{floor_id, crate_id}, false}));
    session.seek(66);
    CHECK(contact_log_of(session) == "begin 0;stay 1+59;end 60;begin 62;stay 63+3;");

    // An end and a begin in one frame are two contacts.
    session.seek(60);
    REQUIRE(session.edit(ExcludePair{{floor_id, crate_id}, false}));
    session.seek(61);
    CHECK(contact_log_of(session) == "begin 0;stay 1+59;end 60;begin 60;");
}

}  // namespace narrowscope
