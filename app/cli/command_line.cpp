#include "app/cli/command_line.hpp"

#include "app/cli/commands.hpp"
#include "app/document/breakpoint.hpp"
#include "app/document/limits.hpp"
#include "app/formats/peer_helpers.hpp"
#include "app/formats/text.hpp"
#include "build_info.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace narrowscope {
namespace {

constexpr int failed_check_status = 1;
constexpr int bad_input_status = 2;

/// In decimal only: left to itself, CLI11 reads 010 as eight.
template <typename Target>
CLI::Option* add_count(CLI::App& app, const std::string& flag, Target& target, std::int64_t low, std::int64_t high,
                       const std::string& help) {
    const auto read = [&target, flag, low, high](const std::string& word) {
        const std::optional<std::int64_t> value = parse_integer(word);
        if (!value || *value < low || *value > high)
            throw CLI::ValidationError(
                flag, fmt::format("{} is not a whole number from {} to {}", in_quotes(word), low, high));
        target = static_cast<int>(*value);
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("N");
}

template <typename Target>
void add_amount(CLI::App& app, const std::string& flag, Target& target, Real low, Real high, const std::string& help) {
    const auto read = [&target, flag, low, high](const std::string& word) {
        const std::optional<Real> value = parse_real(word);
        if (!value || !(*value >= low && *value <= high))
            throw CLI::ValidationError(flag,
                                       fmt::format("{} is not a number from {} to {}", in_quotes(word), low, high));
        target = static_cast<Target>(*value);
    };
    app.add_option_function<std::string>(flag, read, help)->type_name("X");
}

void read_window_size(const std::string& word, WindowOptions& options) {
    const std::size_t cross = word.find_first_of("xX");
    const std::int64_t width = parse_integer(word.substr(0, cross)).value_or(0);
    const std::int64_t height = cross == std::string::npos ? 0 : parse_integer(word.substr(cross + 1)).value_or(0);
    if (width < 320 || height < 240 || width > 8192 || height > 8192)
        throw CLI::ValidationError("--size", in_quotes(word) + " is not WIDTHxHEIGHT, from 320x240 to 8192x8192");
    options.width = static_cast<int>(width);
    options.height = static_cast<int>(height);
}

Algorithm read_algorithm(const std::string& word) {
    const std::vector<std::string_view> names = pair_algorithm_names();
    const std::string_view nearest = nearest_word(word, names);
    if (same_word(word, nearest)) return *algorithm_named(nearest);
    throw CLI::ValidationError("--algorithm", fmt::format("{} is not an algorithm; the nearest is \"{}\" (of {})",
                                                          in_quotes(word), nearest, fmt::join(names, ", ")));
}

void add_window_options(CLI::App& app, WindowOptions& options) {
    add_count(app, "--steps", options.steps, 0, limits::frames,
              "Simulate this many steps, or go to this frame of a capture; then pause");
    const auto read_pair = [&options](const std::vector<std::string>& names) { options.pair = {names[0], names[1]}; };
    CLI::Option* pair =
        app.add_option_function<std::vector<std::string>>("--pair", read_pair, "Inspect these two bodies");
    pair->expected(2)->allow_extra_args(false)->option_text("A B");
    add_count(app, "--iteration", options.iteration, 0, 1'000'000, "Show this step of the pair, counted from 1")
        ->needs(pair);
    const auto force = [&options](const std::string& word) { options.algorithm = read_algorithm(word); };
    app.add_option_function<std::string>("--algorithm", force, "Force it on that pair")->type_name("NAME")->needs(pair);
    add_count(app, "--lesson-step", options.lesson_step, 1, limits::lesson_steps, "Open a lesson at this step");
    app.add_flag("--follow", options.follow, "Stay on a capture's newest frame as it is written");
    app.add_flag("--flat", options.flat, "Look straight at the XY plane");
    app.add_flag("--present", options.presenting, "Large text, thick lines and no panels");
    app.add_flag("--why", options.why, "Show why the pair does or does not collide")->needs(pair);
    const auto read_size = [&options](const std::string& word) { read_window_size(word, options); };
    app.add_option_function<std::string>("--size", read_size, "The window's size in pixels (1600x900)")
        ->type_name("WxH");
    add_amount(app, "--ui-scale", options.ui_scale, 0.5, 4, "The size of text and controls (the monitor's)");
    app.add_flag("--light", options.light_theme, "Use the light theme");
    app.add_flag("--maximise-inspector", options.maximise_inspector, "Let the pair inspector fill the window");
    const auto read_state = [&options](const std::string& file) { options.ui_state = file; };
    app.add_option_function<std::string>("--ui-state", read_state,
                                         "Keep the window's state in this JSON file, for tests")
        ->type_name("FILE");
}

CLI::App* add_run(CLI::App& app, RunArguments& arguments) {
    CLI::App* run = app.add_subcommand("run", "Simulate a scene, and print its bodies and contacts");
    run->add_option("SCENE", arguments.scene, "A scene, or a mesh to drop on a floor")->required()->type_name("");
    add_count(*run, "--steps", arguments.steps, 0, limits::frames, "How many; 0 tests the starting poses (0)");
    add_count(*run, "--threads", arguments.threads, 1, 1024,
              "The most threads to use; no result depends on it (every core)");
    const std::string help = fmt::format("Stop at the first hit, and exit with status 1. It may be repeated. KIND is "
                                         "one of {}; or saved, for the scene's own",
                                         fmt::join(break_kind_names, ", "));
    run->add_option("--break-on", arguments.break_on, help)
        ->allow_extra_args(false)
        ->option_text("KIND[=LIMIT][:A[,B]]");
    run->add_flag("--json", arguments.json, "Print one JSON object");
    return run;
}

CLI::App* add_pair(CLI::App& app, PairArguments& arguments) {
    CLI::App* pair = app.add_subcommand("pair", "Measure pairs of shapes: one JSON line in, one out");
    pair->add_option("FILE", arguments.file, "The pairs; - is standard input")->required()->type_name("");
    const auto read = [&arguments](const std::string& word) { arguments.algorithm = read_algorithm(word); };
    const std::string help = fmt::format("Force one of: {}", fmt::join(pair_algorithm_names(), ", "));
    pair->add_option_function<std::string>("--algorithm", read, help)->type_name("NAME");
    add_amount(*pair, "--tolerance", arguments.search.tolerance, 0, 1,
               fmt::format("As a share of the smaller shape's size ({})", arguments.search.tolerance));
    add_count(*pair, "--max-iterations", arguments.search.max_iterations, 1, limits::iterations,
              fmt::format("For each algorithm that runs ({})", arguments.search.max_iterations));
    pair->add_flag("--trace", arguments.trace, "Add every step that the algorithms took");
    pair->add_flag("--compare", arguments.compare, "Add the answers of our other algorithms, of Bullet and of FCL");
    pair->add_flag("--json")->description("No effect: the output is always JSON");
    return pair;
}

CLI::App* add_query(CLI::App& app, QueryArguments& arguments) {
    CLI::App* query = app.add_subcommand("query", "Run a scene's raycasts, sweeps and overlaps, and print their hits");
    query->add_option("SCENE", arguments.scene, "A scene with queries")->required()->type_name("");
    add_count(*query, "--steps", arguments.steps, 0, limits::frames, "Simulate this many steps first (0)");
    query->add_flag("--json", arguments.json, "Print one JSON object");
    return query;
}

CLI::App* add_why(CLI::App& app, WhyArguments& arguments) {
    CLI::App* why = app.add_subcommand("why", "Explain why two bodies, or a query and a body, do or do not collide");
    why->add_option("SCENE", arguments.scene, "A scene")->required()->type_name("");
    why->add_option("A", arguments.a, "The name of a body or a query")->required()->type_name("");
    why->add_option("B", arguments.b, "The name of the other")->required()->type_name("");
    add_count(*why, "--steps", arguments.steps, 0, limits::frames,
              "Explain this step; 0 judges the starting poses (0)");
    why->add_flag("--json", arguments.json, "Print one JSON object");
    return why;
}

CLI::App* add_info(CLI::App& app, InfoArguments& arguments) {
    CLI::App* info = app.add_subcommand("info", "Describe any file, and report on a mesh");
    info->add_option("FILE", arguments.file, "Any file that Narrowscope reads")->required()->type_name("");
    info->add_flag("--json", arguments.json, "Print one JSON object");
    return info;
}

CLI::App* add_robot(CLI::App& app, RobotArguments& arguments) {
    CLI::App* robot =
        app.add_subcommand("robot", "Pose a robot and measure its links' distances; sweep a joint; write an SRDF");
    robot->add_option("FILE", arguments.file, "A URDF, or a scene with a robot")->required()->type_name("");
    robot
        ->add_option("--joints", arguments.joints,
                     "NAME=VALUE,... or every free joint's value in order; radians or metres, or 30deg")
        ->allow_extra_args(false)
        ->option_text("LIST");
    robot->add_option("--obstacles", arguments.obstacles, "Add this scene's rigid bodies")->type_name("SCENE");
    robot->add_flag("--exact", arguments.exact, "Measure the meshes' triangles, not their hulls");
    add_amount(*robot, "--clearance", arguments.clearance, -limits::largest, limits::largest,
               "Exit with status 1 if a pair is nearer than this, in metres");
    robot
        ->add_option("--sweep", arguments.sweep,
                     "Find a joint's first contact: in both directions, or on the way to a value")
        ->option_text("JOINT[=VALUE]");
    add_count(*robot, "--samples", arguments.samples, 1, 100'000'000,
              "Count each pair's collisions in this many random poses");
    add_count(*robot, "--seed", arguments.seed, 0, std::numeric_limits<int>::max(), "Of those poses (1)");
    robot->add_option("--srdf", arguments.srdf, "Write disable_collisions from the samples (10000 of them)")
        ->type_name("OUT.srdf");
    robot->add_flag("--json", arguments.json, "Print one JSON object");
    return robot;
}

CLI::App* add_audit(CLI::App& app, AuditArguments& arguments) {
    CLI::App* audit =
        app.add_subcommand("audit", "Check another engine's captured contacts; exit with status 1 on findings");
    audit->add_option("FILE", arguments.file, "A capture (.jsonl)")->required()->type_name("");
    add_count(*audit, "--top", arguments.top, 0, 1000, "How many findings the text lists (20)");
    audit->add_flag("--json", arguments.json, "Print one JSON object");
    return audit;
}

CLI::App* add_pack(CLI::App& app, PackArguments& arguments) {
    CLI::App* pack = app.add_subcommand("pack", "Save a scene as one file, with its meshes and its run's hashes");
    pack->add_option("SCENE", arguments.scene, "A scene, or a mesh to drop on a floor")->required()->type_name("");
    pack->add_option("-o,--output", arguments.output, "The file to write")->required()->type_name("OUT.json");
    add_count(*pack, "--steps", arguments.steps, 0, limits::frames, "The frame that it opens on (the saved one)");
    pack->add_flag("--json", arguments.json, "Print one JSON object");
    return pack;
}

CLI::App* add_screenshot(CLI::App& app, std::string& file, WindowOptions& window, ScreenshotArguments& arguments) {
    CLI::App* screenshot = app.add_subcommand("screenshot", "Save the window, its view or a pair's steps as PNG");
    screenshot->add_option("FILE", file, "A scene, a lesson or a mesh")->required()->type_name("");
    screenshot->add_option("-o,--output", arguments.output, "The file to write")->required()->type_name("OUT.png");
    const auto add_kind = [&](const char* flag, PictureKind kind, const char* help) {
        return screenshot->add_flag_callback(
            flag, [&arguments, kind] { arguments.kind = kind; }, help);
    };
    CLI::Option* view = add_kind("--view", PictureKind::view, "Only the 3D view, with no panels");
    CLI::Option* frames = add_kind("--frames", PictureKind::frames, "Each step of the pair, as OUT-001.png and so on");
    add_kind("--sheet", PictureKind::sheet, "The pair's steps in one picture; --size is that of one step")
        ->excludes(view, frames->excludes(view));
    add_window_options(*screenshot, window);
    screenshot->add_flag("--json", arguments.json, "Print one JSON object");
    return screenshot;
}

CLI::App* add_lessons(CLI::App& app, WindowOptions& window, LessonsArguments& arguments) {
    CLI::App* lessons = app.add_subcommand("lessons", "List the lessons, open one, check them, or make one");
    CLI::Option* name = lessons->add_option("LESSON", arguments.lesson, "A name, a number or a file")->type_name("");
    CLI::Option* check =
        lessons->add_flag("--check", arguments.check, "Play with no window, and verify claims and exercises");
    CLI::Option* text =
        lessons->add_flag("--text", arguments.text, "Check, and print each step with its values and answers");
    CLI::Option* output =
        lessons->add_option("-o,--output", arguments.output, "The lesson to write")->type_name("OUT.json");
    output->needs(lessons->add_option("--from-bookmarks", arguments.from_bookmarks, "Make a step of each bookmark")
                      ->type_name("SCENE")
                      ->needs(output)
                      ->excludes(name, check, text));
    add_window_options(*lessons, window);
    lessons->add_flag("--json", arguments.json, "Print one JSON object");
    return lessons;
}

/// A first word that is neither a command nor a file is most likely a mistyped command.
Result<void> check_first_word(const CLI::App& app, const std::string& word) {
    std::vector<std::string_view> commands;
    for (const CLI::App* command : app.get_subcommands(nullptr))
        commands.push_back(command->get_name());
    const std::string_view nearest = nearest_word(word, commands);
    std::error_code error;
    const bool may_be_file = word.find_first_of("./") != std::string::npos || std::filesystem::exists(word, error);
    if (word == nearest || word.starts_with('-') || may_be_file) return {};
    return failure("{} is neither a command nor a file; the commands are {}", in_quotes(word),
                   fmt::join(commands, ", "));
}

Result<void> dispatch_command(int argc, const char* const* argv, Check& check) {
    CLI::App app("Narrowscope: a sandbox and visual debugger for collision detection.\n"
                 "With no command, it opens its window. Only the window and screenshot need a display.",
                 "narrowscope");
    app.set_version_flag("--version", fmt::format("narrowscope {}", build_info::version));
    app.footer(peer_features_text());
    app.require_subcommand(0, 1);
    WindowOptions window;
    std::string file;
    app.add_option("FILE", file,
                   "A scene or lesson (.json), a robot (.urdf), a Bullet snapshot (.bullet), a capture (.jsonl), a "
                   "mesh (.obj .stl .ply .gltf .glb .dae) or tetrahedra (.node .ele .face "
                   ".vtk .msh)")
        ->type_name("");
    add_window_options(app, window);

    RunArguments run_arguments;
    PairArguments pair_arguments;
    QueryArguments query_arguments;
    WhyArguments why_arguments;
    InfoArguments info_arguments;
    const CLI::App* run = add_run(app, run_arguments);
    const CLI::App* pair = add_pair(app, pair_arguments);
    const CLI::App* query = add_query(app, query_arguments);
    const CLI::App* why = add_why(app, why_arguments);
    const CLI::App* info = add_info(app, info_arguments);
    RobotArguments robot_arguments;
    const CLI::App* robot = add_robot(app, robot_arguments);
    AuditArguments audit_arguments;
    const CLI::App* audit = add_audit(app, audit_arguments);
    PackArguments pack_arguments;
    const CLI::App* pack = add_pack(app, pack_arguments);
    LessonsArguments lessons_arguments;
    const CLI::App* lessons = add_lessons(app, window, lessons_arguments);
    ScreenshotArguments screenshot_arguments;
    const CLI::App* screenshot = add_screenshot(app, file, window, screenshot_arguments);

    if (Result<void> known = argc > 1 ? check_first_word(app, argv[1]) : Result<void>(); !known) return known;
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        return failure("{} (see --help)", error.what());
    }
    if (!app.get_subcommands().empty() && !app.parse_order().empty())
        return failure("the command must come first, as in \"narrowscope {} FILE\"",
                       app.get_subcommands()[0]->get_name());

    const auto keep = [&](Check outcome) { check = outcome; };
    if (run->parsed()) return run_command(run_arguments).map(keep);
    if (robot->parsed()) return robot_command(robot_arguments).map(keep);
    if (audit->parsed()) return audit_command(audit_arguments).map(keep);
    if (pair->parsed()) return pair_command(pair_arguments);
    if (query->parsed()) return query_command(query_arguments);
    if (why->parsed()) return why_command(why_arguments);
    if (info->parsed()) return info_command(info_arguments);
    if (pack->parsed()) return pack_command(pack_arguments);
    if (lessons->parsed()) return lessons_command(lessons_arguments, window).map(keep);
    window.file = file;
    return screenshot->parsed() ? screenshot_command(window, screenshot_arguments) : window_command(window);
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
    Result<void> done;
    Check check = Check::passed;
    try {
        done = dispatch_command(argc, argv, check);
        if (done && std::fflush(stdout) != 0) done = failure("the output could not be written");
    } catch (const std::bad_alloc&) {
        done = failure("there is not enough memory for this input");
    } catch (const std::system_error& error) {
        done = failure("{}", error.what());
    }
    if (done) return check == Check::passed ? 0 : failed_check_status;
    fmt::print(stderr, "narrowscope: {}\n", done.error());
    return bad_input_status;
}

}  // namespace narrowscope
