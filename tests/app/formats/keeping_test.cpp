/// Saves that fail, meshes and hashes that travel with a scene, autosaves and preferences.
#include "app/document/limits.hpp"
#include "app/document/live_scene.hpp"
#include "app/formats/autosaver.hpp"
#include "app/formats/files.hpp"
#include "app/formats/preferences.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/scratch_folder.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace narrowscope {
namespace {

const std::filesystem::path kept_samples = NARROWSCOPE_SOURCE_DIR "/tests/app/formats/samples";

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

/// Writes stop part of the way, as they do on a disk that fills up.
Result<void> save_with_room_for(rlim_t bytes, const Document& document, const std::filesystem::path& file) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{bytes, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    Result<void> saved = save_scene(document, file);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    return saved;
}

/// Permissions do not bind root.
Result<void> save_as_ordinary_user(const std::filesystem::path& file) {
    constexpr uid_t nobody = 65534;
    const bool root = geteuid() == 0;
    if (root) REQUIRE(seteuid(nobody) == 0);
    Result<void> saved = save_scene({}, file);
    if (root) REQUIRE(seteuid(0) == 0);
    return saved;
}

std::string refusal_of(std::string_view keys) {
    const auto loaded = parse_scene(fmt::format(R"({{"format": "narrowscope-scene", "version": 1, {}}})", keys), "");
    return loaded ? "it was read" : loaded.error();
}

}  // namespace

TEST_CASE("A save that runs out of room leaves the old file whole") {
    const testing::ScratchFolder folder;
    const auto file = folder.write("a.json", "old");
    const std::size_t size = scene_text(testing::yard()).size();
    for (const std::size_t room : {std::size_t{0}, size / 2, size - 1}) {
        const Result<void> saved = save_with_room_for(room, testing::yard(), file);
        REQUIRE_FALSE(saved);
        CHECK(saved.error().starts_with(file.string() + ": cannot be saved: "));
        CHECK(folder.read("a.json") == "old");
        CHECK(entries_in(folder.path()) == 1);
    }
    CHECK(save_with_room_for(size, testing::yard(), file));
}

TEST_CASE("A read-only folder or file is not written") {
    using std::filesystem::perms;
    const testing::ScratchFolder folder;
    const auto file = folder.write("a.json", "old");
    for (const auto& [of_folder, of_file] : {std::pair{0555, 0666}, std::pair{0777, 0444}}) {
        std::filesystem::permissions(file, static_cast<perms>(of_file));
        std::filesystem::permissions(folder.path(), static_cast<perms>(of_folder));
        const Result<void> saved = save_as_ordinary_user(file);
        REQUIRE_FALSE(saved);
        CHECK(saved.error() == file.string() + ": cannot be saved: Permission denied");
        CHECK(folder.read("a.json") == "old");
        CHECK(entries_in(folder.path()) == 1);
    }
}

TEST_CASE("Embedded meshes give the same run with their files gone") {
    const testing::ScratchFolder folder;
    const auto home = folder.path() / "home";
    std::filesystem::copy(kept_samples, home, std::filesystem::copy_options::recursive);
    const Document original = load_scene(home / "version_1_soft.json").value().document;
    const std::string asked = scene_text(original, home / "a.json", {.embed_meshes = true});
    CHECK(scene_text(original, home / "a.json").find("embedded_meshes") == std::string::npos);
    std::filesystem::remove_all(home);
    // The scene now holds the only copy, so it embeds them unasked.
    CHECK(scene_text(original, home / "a.json") == asked);

    const auto elsewhere = folder.write("elsewhere/b.json", asked);
    const LoadedDocument moved = load_scene(elsewhere).value();
    CHECK(moved.warnings.empty());
    CHECK(replay(moved.document, 5).world.hash() == replay(original, 5).world.hash());
    CHECK(scene_text(moved.document, elsewhere, moved.saved_with) == asked);
}

TEST_CASE("Stored hashes name the frame at which a replay diverges") {
    Document document = testing::yard();
    document.inputs.push_back({7, SetVelocity{testing::ball_id, {1, 0, 0}}});
    const RunHashes hashes = hashes_of_run(document, 12);
    CHECK(hashes.at(9) == replay(document, 9).world.hash());
    LoadedDocument loaded = parse_scene(scene_text(document, {}, {.hashes = hashes}), "").value();
    CHECK(loaded.saved_with.hashes == hashes);
    CHECK_FALSE(first_divergence(loaded.document, hashes, 100));

    std::get<SetVelocity>(loaded.document.inputs[0].edit).velocity.x = std::nextafter(1.0, 2.0);
    CHECK(first_divergence(loaded.document, hashes, 100).value_or(0) == 7);
    CHECK_FALSE(first_divergence(loaded.document, hashes, 6));
}

TEST_CASE("A long run keeps evenly spaced hashes") {
    RunHashes hashes;
    while (hashes.next_frame() <= 100'000)
        hashes.append(static_cast<std::uint64_t>(hashes.next_frame()));
    CHECK(hashes.interval == 4);
    for (const std::uint64_t frame : {4U, 36'000U, 36'004U, 72'004U, 100'000U})
        CHECK(hashes.at(static_cast<std::int64_t>(frame)).value_or(0) == frame);
    CHECK(hashes.difference_text(8).find("in frames 5 to 8") != std::string::npos);
}

TEST_CASE("Faults in meshes, hashes and numbers are named, and overlong lists refused") {
    CHECK(refusal_of(R"("hashes": {"values": ["12"]})").starts_with("hashes.values[0]: expected 16 hexadecimal"));
    CHECK(refusal_of(R"("embedded_meshes": [{"file": "a.obj", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 1]]}])")
              .starts_with("embedded_meshes[0].triangles[0][2]: must be between 0 and 0"));
    for (const char* word : {"NaN", "-Infinity", "inf"})
        CHECK(refusal_of(fmt::format(R"("settings": {{"time_step": {}}})", word))
                  .ends_with("is not a finite number (settings.time_step)"));

    // The text is cut short, so this error shows that the rest was never read.
    std::string queries = R"("queries": [)";
    for (std::size_t count = 0; count <= limits::queries; ++count)
        queries += "{},";
    CHECK(refusal_of(queries) == "queries: has more than the limit of 10000 entries");

    const testing::ScratchFolder folder;
    const auto huge = folder.write("huge.json", "{");
    std::filesystem::resize_file(huge, limits::json_bytes + 1);
    CHECK(load_scene(huge).error().ends_with("larger than the limit of 128 MiB"));
}

TEST_CASE("An autosave is offered once its owner is gone, and to one window only") {
    const testing::ScratchFolder folder;
    const auto root = folder.path() / "autosave";
    const auto origin = folder.path() / "work.json";
    {
        const AutosaveSlot owned = AutosaveSlot::create(root, origin).value();
        REQUIRE(owned.write(testing::yard(), {}));
        CHECK(AutosaveSlot::abandoned(root).empty());
    }
    const std::vector<AutosaveSlot> found = AutosaveSlot::abandoned(root);
    REQUIRE(found.size() == 1);
    CHECK(AutosaveSlot::abandoned(root).empty());
    CHECK(found[0].origin() == origin);
    CHECK(scene_text(load_scene(found[0].scene_file()).value().document) == scene_text(testing::yard()));

    CHECK_FALSE(found[0].origin_is_newer());
    std::filesystem::last_write_time(folder.write("work.json", ""), found[0].written() + std::chrono::seconds(5));
    CHECK(found[0].origin_is_newer());
}

TEST_CASE("The autosaver leaves the latest work, or nothing once it is saved") {
    const testing::ScratchFolder folder;
    {
        Autosaver autosaver(folder.path());
        autosaver.keep(UnsavedWork{});
        autosaver.keep(UnsavedWork{testing::yard(), {}, folder.path() / "named.json"});
    }
    const std::vector<AutosaveSlot> found = AutosaveSlot::abandoned(folder.path());
    REQUIRE(found.size() == 1);
    CHECK(load_scene(found[0].scene_file()).value().document.scene.bodies.size() == 4);
    {
        Autosaver autosaver(folder.path());
        autosaver.supersede(found[0]);
        autosaver.keep(UnsavedWork{});
        autosaver.keep(std::nullopt);
    }
    CHECK(entries_in(folder.path()) == 0);
}

TEST_CASE("Two windows keep each other's preferences, and a damaged file is named") {
    const testing::ScratchFolder folder;
    CHECK(load_preferences(folder.path()).value() == Preferences{});
    REQUIRE(save_preferences(folder.path(), {}, {.light_theme = true, .recent_files = {"/a/一.json"}}));
    REQUIRE(save_preferences(folder.path(), {}, {.ui_scale = 1.5, .recent_files = {"/b.json"}}));
    const Preferences both{.light_theme = true, .ui_scale = 1.5, .recent_files = {"/b.json", "/a/一.json"}};
    CHECK(load_preferences(folder.path()).value() == both);

    folder.write("preferences.json", R"({"ui_scale": 90})");
    CHECK(load_preferences(folder.path()).error().ends_with("ui_scale: must be between 0.5 and 4, not 90"));
}

}  // namespace narrowscope
