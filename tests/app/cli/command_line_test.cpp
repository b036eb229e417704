/// These run the real program, with no display and in a folder of its own.
#include "app/formats/json.hpp"
#include "app/formats/resources.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

#include <sys/wait.h>

#include <fstream>

namespace narrowscope {
namespace {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] Json json(std::size_t line = 0) const {
        std::istringstream lines(out);
        std::string text;
        for (std::size_t index = 0; index <= line; ++index)
            std::getline(lines, text);
        INFO(err);
        const Result<Json> json = parse_json(text);
        REQUIRE(json);
        return *json;
    }
};

Outcome run_in(const testing::ScratchFolder& folder, std::string_view arguments) {
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "narrowscope";
    const std::string command = fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY '{}' {} >out 2>err",
                                            folder.path().string(), program.string(), arguments);
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), folder.read("out"), folder.read("err")};
}

bool mentions(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

constexpr std::string_view sunken_ball = R"({"format": "narrowscope-scene", "version": 1, "bodies": [
    {"name": "ball", "shape": {"type": "sphere", "radius": 1}, "position": [0, 0.75, 0]},
    {"name": "floor", "shape": {"type": "plane"}},
    {"name": "bird", "shape": {"type": "sphere", "radius": 1}, "position": [0, 50, 0], "colour": "red"}]})";

constexpr std::string_view ball_and_drum =
    R"({"id": 7, "a": {"shape": {"type": "sphere", "radius": 1}, "position": [3, 0, 0]},)"
    R"( "b": {"shape": {"type": "cylinder", "radius": 0.5, "half_height": 2}}})";

}  // namespace

TEST_CASE("lessons lists and checks with no display, and exits 1 for a lesson that is untrue") {
    const testing::ScratchFolder folder;
    CHECK(mentions(run_in(folder, "lessons").out, "05-gjk"));
    const Outcome all = run_in(folder, "lessons --check --json");
    const Json lessons = all.json()["lessons"];
    CHECK(all.status == 0);
    CHECK(lessons.size() >= 12);
    for (const Json& lesson : lessons)
        CHECK(lesson["passed"] == true);

    folder.write("own.json", R"({"format": "narrowscope-lesson", "version": 1, "title": "Own", "scenes": {"empty": {}},
                                 "steps": [{"title": "Count", "claims": "bodies = 1"}]})");
    const Outcome own = run_in(folder, "lessons own.json --check --json");
    CHECK(own.status == 1);
    CHECK(own.json()["lessons"][0]["name"] == "own");
    CHECK(own.json()["lessons"][0]["passed"] == false);
    CHECK(run_in(folder, "info own.json --json").json()["kind"] == "lesson");
    const Outcome unknown = run_in(folder, "lessons 05-gkj --check");
    CHECK(unknown.status == 2);
    CHECK(mentions(unknown.err, R"(the nearest is "05-gjk")"));
}

TEST_CASE("run stops at a breakpoint, says where, and exits 1", "[breakpoints]") {
    const testing::ScratchFolder folder;
    const std::string shots = "'" NARROWSCOPE_SOURCE_DIR "/assets/scenes/tunnelling.json' --json ";
    const Outcome stopped = run_in(folder, "run --break-on 'tunnel:without ccd' " + shots + "--steps 60");
    CHECK(stopped.status == 1);
    const Json hit = stopped.json()["breakpoints_hit"].at(0);
    CHECK(hit["frame"] == 4);
    CHECK(hit["phase"] == "integrate");
    CHECK(hit["a"] == "thin wall");
    CHECK(stopped.json()["hash"] == run_in(folder, "run " + shots + "--steps 5").json()["hash"]);
    CHECK(run_in(folder, "run " + shots + "--steps 4 --break-on 'tunnel:without ccd'").status == 0);

    folder.write("s.json", sunken_ball);
    const Outcome sunk = run_in(folder, "run s.json --break-on pair:bird --break-on penetration=0.2");
    CHECK(sunk.status == 1);
    CHECK(mentions(sunk.out, "penetration at frame 0, narrowphase: ball and floor are 0.25 m deep"));
    CHECK(run_in(folder, "run s.json --break-on penetration=0.3").status == 0);
    const Outcome mistyped = run_in(folder, "run s.json --break-on pair:ball,flor");
    CHECK(mistyped.status == 2);
    CHECK(mentions(mistyped.err, R"("flor" is not a body or query; the nearest is "floor")"));
}

TEST_CASE("why judges every gate, reports tunnelling in its step, and suggests names") {
    const testing::ScratchFolder folder;
    folder.write("s.json", sunken_ball);
    const Outcome apart = run_in(folder, "why s.json bird floor --json");
    CHECK(apart.status == 0);
    CHECK(apart.json()["colliding"] == false);
    CHECK(apart.json()["distance"].get<Real>() == Approx(49));
    const Json gates = apart.json()["gates"];
    std::string judged;
    for (const Json& gate : gates)
        judged += gate["gate"].get<std::string>() + (gate["passed"] == true ? "+" : "-");
    CHECK(judged == "motion+sleep+filter+bounds-dispatch+distance-response+");
    CHECK(mentions(run_in(folder, "why s.json ball floor").out, "ball and floor collide, with 1 contact."));

    const std::string shot = "why '" NARROWSCOPE_SOURCE_DIR "/assets/scenes/tunnelling.json' 'thin wall' 'without ccd'";
    CHECK(run_in(folder, shot + " --steps 5 --json").json()["tunnelled"] == true);
    const Json later = run_in(folder, shot + " --steps 8 --json").json();
    CHECK(later["tunnelled"] == false);
    CHECK(later["earlier"] == Json{{"step", 5}, {"tunnelled", true}});

    const Outcome misspelt = run_in(folder, "why s.json ball flor");
    CHECK(misspelt.status == 2);
    CHECK(mentions(misspelt.err, "the nearest is \"floor\""));
    CHECK(run_in(folder, "why s.json ball ball").status == 2);
}

TEST_CASE("info describes a tetrahedral file, and run reports a solid's volume and divergence") {
    const testing::ScratchFolder folder;
    const Json info =
        run_in(folder, "info '" NARROWSCOPE_SOURCE_DIR "/tests/app/formats/samples/tetra/kite.face' --json").json();
    CHECK(info["tetrahedra"] == 2);
    CHECK(info["triangles"] == 6);
    CHECK(info["volume"].get<Real>() == Approx(1.5));
    CHECK(info["bounds"]["min"][2] == -0.5);

    folder.write("s.json", R"({"format": "narrowscope-scene", "version": 1, "soft_bodies": [
        {"name": "steel", "model": "fem", "integrator": "explicit", "young_modulus": 2e11, "pins": {"nodes": [0]},
         "source": {"type": "block", "half_extents": [1, 1, 0.5], "resolution": 2}}]})");
    const Json start = run_in(folder, "run s.json --json").json()["soft_bodies"].at(0);
    CHECK(start["volume"].get<Real>() == Approx(4));
    CHECK(start["diverged"].is_null());
    const Outcome later = run_in(folder, "run s.json --steps 20 --json");
    CHECK(later.json()["soft_bodies"].at(0)["diverged"].contains("index"));
    CHECK(mentions(later.err, R"(warning: "steel" diverged at )"));
}

TEST_CASE("query prints each query's hits, after any steps") {
    const testing::ScratchFolder folder;
    folder.write("s.json", R"({"format": "narrowscope-scene", "version": 1, "bodies": [
        {"name": "zone", "shape": {"type": "box", "half_extents": [1, 1, 1]}, "motion": "static",
         "filter": {"response": "touch"}},
        {"name": "lift", "shape": {"type": "sphere", "radius": 1}, "motion": "kinematic", "velocity": [0, -6, 0]}],
        "queries": [{"name": "down", "type": "raycast", "origin": [0, 5, 0], "direction": [0, -2, 0], "multi": true},
                    {"type": "overlap", "shape": {"type": "sphere", "radius": 0.1}}]})");
    const Json start = run_in(folder, "query s.json --json").json()["queries"];
    CHECK(start[0]["block"] == Json::parse(R"({"body": "lift", "distance": 4, "point": [0, 1, 0],
                                               "normal": [0, 1, 0], "initial_overlap": false, "termination": "closed-form"})"));
    CHECK(start[1]["block"].is_null());
    CHECK(start[1]["touches"][0]["body"] == "lift");
    CHECK(start[1]["touches"][1]["body"] == "zone");
    CHECK(start[1]["touches"][1]["point"].is_null());
    const Outcome later = run_in(folder, "query s.json --steps 10");
    CHECK(later.status == 0);
    CHECK(mentions(later.out, "touch zone: 4 m, at (0, 1, 0), normal (0, 1, 0)\n  block lift: 5 m"));
}

TEST_CASE("run with no steps reports contacts at the starting poses") {
    const testing::ScratchFolder folder;
    folder.write("s.json", sunken_ball);
    const Outcome outcome = run_in(folder, "run s.json --json");
    const Json result = outcome.json();
    CHECK(outcome.status == 0);
    CHECK(mentions(outcome.err, "warning: s.json: bodies[2]: unknown key \"colour\""));
    CHECK(result["step"].get<int>() == 0);
    CHECK(result["bodies"][2]["velocity"][1].get<Real>() == 0);
    REQUIRE(result["pairs"].size() == 1);
    const Json& pair = result["pairs"][0];
    CHECK(pair["a"].get<std::string>() == "ball");
    CHECK(pair["response"].get<std::string>() == "block");
    CHECK(pair["contacts"].at(0)["distance"].get<Real>() == Approx(-0.25));
    CHECK(pair["contacts"].at(0)["normal"][1].get<Real>() == Approx(1));
    CHECK(mentions(run_in(folder, "run s.json").out, "ball and floor"));
}

TEST_CASE("run simulates, and gives the same bits each time") {
    const testing::ScratchFolder folder;
    folder.write("s.json", sunken_ball);
    const Outcome outcome = run_in(folder, "run s.json --steps 060 --json");
    CHECK(outcome.json()["bodies"][2]["velocity"][1].get<Real>() == Approx(-9.81));
    CHECK(run_in(folder, "run --json --threads 2 --steps 60 s.json").out == outcome.out);
    const Json welcome =
        run_in(folder, fmt::format("run '{}/assets/scenes/welcome.json' --json", data_folder().string())).json();
    CHECK_FALSE(welcome["soft_bodies"].at(0)["nodes"].empty());
}

TEST_CASE("pair answers every line, bad ones too") {
    const testing::ScratchFolder folder;
    folder.write("p.jsonl",
                 fmt::format("\xEF\xBB\xBF{0}\r\n\r\n{{\"id\": \"half\"}}\nnonsense\n# a note\n{0}", ball_and_drum));
    const Outcome outcome = run_in(folder, "pair - <p.jsonl");
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome.err, "standard input: line 3: \"a\" is missing"));
    const Json first = outcome.json();
    CHECK(first["id"].get<int>() == 7);
    CHECK(first["distance"].get<Real>() == Approx(1.5));
    CHECK(first["normal"][0].get<Real>() == Approx(1));
    CHECK(first["lower"].get<Real>() <= 1.5 + 1e-12);
    CHECK(first["upper"].get<Real>() >= 1.5 - 1e-12);
    CHECK(outcome.json(1)["id"].get<std::string>() == "half");
    CHECK(outcome.json(2).contains("error"));
    CHECK(compact_json(outcome.json(3)) == compact_json(first));
    CHECK(run_in(folder, "pair p.jsonl").out == outcome.out);
}

TEST_CASE("pair traces without changing its answer, and can be given an algorithm") {
    const testing::ScratchFolder folder;
    folder.write("p.jsonl", ball_and_drum);
    Json traced = run_in(folder, "pair p.jsonl --trace").json();
    const Json run = traced["trace"]["leaves"].at(0)["runs"].at(0);
    CHECK(run["type"].get<std::string>() == "gjk");
    CHECK_FALSE(run["steps"].empty());
    CHECK_FALSE(traced.at("steps").empty());
    traced.erase("steps");
    traced.erase("trace");
    CHECK(compact_json(traced) + "\n" == run_in(folder, "pair p.jsonl").out);
    CHECK(run_in(folder, "pair p.jsonl --algorithm GJK").json()["algorithm"].get<std::string>() == "gjk");
    CHECK(
        mentions(run_in(folder, "pair p.jsonl --algorithm sat").out, "sat does not apply to a sphere and a cylinder"));
}

TEST_CASE("pair lists the triangles where two meshes cross") {
    const testing::ScratchFolder folder;
    folder.write("in/flat.obj", "v 9 0 0\nv 10 0 0\nv 9 0 1\nv -1 0 -1\nv 1 0 -1\nv 0 0 1\nf 1 2 3\nf 4 5 6\n");
    folder.write("in/p.jsonl",
                 R"({"a": {"shape": {"type": "mesh", "file": "flat.obj"}}, "b": {"shape": {"type": "mesh",)"
                 R"( "vertices": [[0, -1, 0], [0.1, 1, 0], [-0.1, 1, 0]], "triangles": [[0, 1, 2]]}}})");
    CHECK(compact_json(run_in(folder, "pair in/p.jsonl").json()["crossing_triangles"]) == "[[1,0]]");
}

TEST_CASE("info describes meshes and scenes") {
    const testing::ScratchFolder folder;
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    folder.write("s.json", sunken_ball);
    CHECK(run_in(folder, "info m.obj --json").json()["volume"].get<Real>() == Approx(1));
    CHECK(mentions(run_in(folder, "info m.obj").out, "(0, 0, 0) to (1, 2, 3)"));
    const Json scene = run_in(folder, "info s.json --json").json();
    CHECK(scene["bodies"].get<int>() == 3);
    CHECK(scene["bounds"]["max"][1].get<Real>() == 51);
    CHECK(scene["warnings"].size() == 1);
}

TEST_CASE("Help and the version need no display") {
    const testing::ScratchFolder folder;
    CHECK(run_in(folder, "--version").out.starts_with("narrowscope "));
    CHECK(run_in(folder, "--help").status == 0);
    CHECK(mentions(run_in(folder, "screenshot --help").out, "--iteration"));
}

TEST_CASE("Bad arguments and input exit with 2 and one line") {
    const testing::ScratchFolder folder;
    folder.write("s.json", "{\n\"format\"");
    folder.write("notes.txt", "hello");
    const std::vector<std::pair<std::string, std::string>> cases{{"", "run, pair and info"},
                                                                 {"screenshot s.json -o a.png", "no display"},
                                                                 {"screenshot s.json -o a.png --size 9", "--size"},
                                                                 {"rn s.json", "neither a command nor a file"},
                                                                 {"--steps 3 run s.json", "must come first"},
                                                                 {"run", "SCENE"},
                                                                 {"run s.json", "s.json: line 2"},
                                                                 {"run s.json --steps -1", "--steps"},
                                                                 {"run s.json --fast", "--fast"},
                                                                 {"run absent.json", "absent.json: cannot be read"},
                                                                 {"info .", "is a folder"},
                                                                 {"info notes.txt", "notes.txt: not a kind of file"},
                                                                 {"pair s.json --tolerance nan", "--tolerance"},
                                                                 {"pair s.json --algorithm gjk_epa", "\"gjk-epa\""}};
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = run_in(folder, arguments);
        INFO(arguments << ": " << outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(mentions(outcome.err, message));
        CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
    }
}

TEST_CASE("pair answers every certified case within its tolerance") {
    const testing::ScratchFolder folder;
    const std::string path = NARROWSCOPE_SOURCE_DIR "/tests/data/pairs.jsonl";
    std::istringstream answers(run_in(folder, fmt::format("pair '{}'", path)).out);
    std::ifstream cases(path);
    int count = 0;
    for (std::string asked, answered; std::getline(cases, asked) && std::getline(answers, answered); ++count) {
        const Json expected = parse_json(asked).value()["expected"];
        const Json answer = parse_json(answered).value();
        INFO(answered);
        const auto tolerance = expected["tolerance"].get<Real>();
        REQUIRE(answer.at("distance").get<Real>() >= expected["low"].get<Real>() - tolerance);
        REQUIRE(answer.at("distance").get<Real>() <= expected["high"].get<Real>() + tolerance);
        REQUIRE(answer.at("upper").get<Real>() >= expected["low"].get<Real>() - tolerance);
    }
    CHECK(count == 788);
}

}  // namespace narrowscope
