#include "app/document/limits.hpp"
#include "app/explain/pseudocode.hpp"
#include "app/formats/text.hpp"
#include "app/formats/view_json.hpp"
#include "app/lessons/lesson_file.hpp"
#include "app/lessons/lesson_scenes.hpp"

namespace narrowscope {
namespace {

/// One item stands for a list of one.
template <typename Read>
auto read_one_or_more(const JsonValue& value, Read read) {
    if (value.json().is_array()) return value.read_list(limits::lesson_list, read);
    return std::vector<decltype(read(value))>{read(value)};
}

/// Gives the parser's error the place of its text.
template <typename Parse>
auto parse_text(const JsonValue& value, Parse parse) {
    const auto text = value.as<std::string>();
    if (text.size() > limits::lesson_text_bytes)
        value.fail(fmt::format("it is longer than the limit of {} bytes", limits::lesson_text_bytes));
    try {
        return parse(text);
    } catch (const InputError& error) {
        value.fail(error.what());
    }
}

std::vector<Claim> read_claims(const JsonValue& value) {
    return read_one_or_more(value, [](const JsonValue& item) { return parse_text(item, parse_claim); });
}

CodeAddress read_code_address(const JsonValue& value) {
    CodeAddress address{lower_case(value.as<std::string>())};
    if (const std::size_t space = address.label.find(' '); space != std::string::npos) {
        const std::int64_t nth = parse_integer(address.label.substr(space + 1)).value_or(0);
        if (nth < 1 || nth > limits::frames) value.fail_expecting(R"(a label and a count, such as "gjk-search 2")");
        address = {address.label.substr(0, space), static_cast<int>(nth)};
    }
    std::vector<std::string_view> labels{"answer"};
    for (const Listing& listing : listings())
        for (const CodeLine& line : listing.lines)
            if (!line.label.empty() && !line.label.ends_with('-') && line.label != labels.back())
                labels.push_back(line.label);
    if (std::ranges::find(labels, address.label) == labels.end())
        value.fail(unknown_name("label of the pseudocode", address.label, labels));
    return address;
}

Station read_station(JsonObject& object, const Document& document) {
    Station station{read_view(object, ObjectNames(document))};
    if (const auto at = object.find("at")) station.at = read_code_address(*at);
    return station;
}

Experiment read_experiment(const JsonValue& value) {
    JsonObject object(value);
    Experiment experiment{.enabled = true};
    if (const auto name = object.find("algorithm")) experiment.algorithm = read_pair_algorithm(*name);
    object.read("warm", experiment.warm);
    if (const auto direction = object.find("direction")) experiment.search.start_direction = direction->as<Vec3>();
    if (const auto cap = object.find("max_iterations"))
        experiment.search.max_iterations = static_cast<int>(cap->integer(1, limits::iterations));
    object.finish();
    return experiment;
}

SupportExercise read_support_exercise(JsonObject& object) {
    constexpr std::array<std::string_view, 3> shapes{"difference", "a", "b"};
    SupportExercise task;
    if (const auto of = object.find("of")) task.of = static_cast<SupportExercise::Of>(of->choice(shapes, "shape"));
    if (const auto direction = object.find("direction")) {
        task.direction = unit_or(direction->as<Vec3>(), Vec3{0});
        if (task.direction == Vec3{0}) direction->fail("cannot be zero");
    }
    return task;
}

AxisExercise read_axis_exercise(JsonObject& object) {
    constexpr std::array<std::string_view, 2> kinds{"separating", "least-overlap"};
    const JsonValue names = object.require("bodies");
    AxisExercise task{names.read_list(2, [](const JsonValue& name) { return name.as<std::string>(); })};
    if (task.bodies.size() != 2) names.fail_expecting("two names");
    if (const auto find = object.find("find")) task.least_overlap = find->choice(kinds, "kind of axis") == 1;
    return task;
}

class LessonReader {
public:
    LessonReader(JsonObject& root, const std::filesystem::path& file, Glossary glossary)
        : lesson_{.name = file.stem().string(), .glossary = std::move(glossary)}, scenes_(root.require("scenes"), file),
          base_(scenes_.first()) {}

    Lesson read(JsonObject& root) {
        root.require("title").read(lesson_.title);
        std::string summary;
        root.read("summary", summary);
        if (const auto terms = root.find("glossary")) lesson_.glossary.read(*terms);
        const JsonValue steps = root.require("steps");
        lesson_.steps = steps.read_list(limits::lesson_steps, [&](const JsonValue& step) { return read_step(step); });
        if (lesson_.steps.empty()) steps.fail("a lesson needs at least one");
        root.finish();
        return std::move(lesson_);
    }

private:
    Prose read_prose(const std::optional<JsonValue>& value) const {
        if (!value) return {};
        const auto parse = [&](std::string_view text) { return parse_paragraph(text, lesson_.glossary); };
        return read_one_or_more(*value, [&](const JsonValue& item) { return parse_text(item, parse); });
    }

    LessonStep read_step(const JsonValue& value) {
        JsonObject object(value);
        if (const auto name = object.find("scene")) base_ = scenes_.named(*name);
        const std::optional<JsonValue> change = object.find("change");
        const LessonScene scene = change ? scenes_.changed(base_, *change) : base_;
        LessonStep step{.title = object.require("title").as<std::string>(),
                        .text = read_prose(object.find("text")),
                        .document = scene.document,
                        .station = read_station(object, *scene.document)};
        // A step shows the same wherever the student comes from.
        View& view = step.station.view;
        view.cursor = view.cursor.value_or(Cursor{});
        view.selection = view.selection.value_or(Selection{});
        view.overlays = view.overlays.value_or(Overlays{});
        if (const auto force = object.find("force")) step.experiment = read_experiment(*force);
        if (const auto panels = object.find("show")) {
            for (const std::size_t panel :
                 read_one_or_more(*panels, [](const JsonValue& name) { return name.choice(panel_names, "panel"); }))
                step.panels.insert(static_cast<Panel>(panel));
        }
        object.read("flat", step.flat);
        object.read("play", step.plays);
        if (const auto claims = object.find("claims")) step.claims = read_claims(*claims);
        if (const auto exercise = object.find("exercise")) step.exercise = read_exercise(*exercise, scene);
        object.finish();
        return step;
    }

    Choice read_choice(const JsonValue& value) const {
        JsonObject object(value);
        Choice choice{read_prose(object.require("text")), read_claims(object.require("right_if")),
                      read_prose(object.find("reply"))};
        object.finish();
        return choice;
    }

    Attempt read_attempt(const JsonValue& value, const LessonScene& scene) {
        JsonObject object(value);
        Attempt attempt{.station = read_station(object, *scene.document)};
        if (const auto change = object.find("change"))
            attempt.edits = edits_towards(scenes_.changed(scene, *change).document->scene, *change);
        object.finish();
        return attempt;
    }

    Exercise read_exercise(const JsonValue& value, const LessonScene& scene) {
        constexpr std::array<std::string_view, 4> types{"choice", "support", "axis", "goal"};
        JsonObject object(value);
        Exercise exercise{read_prose(object.require("ask")), read_prose(object.require("hint")),
                          read_prose(object.find("done"))};
        if (const auto after = object.find("after")) exercise.after = after->integer(0, limits::lesson_look_ahead);
        const std::string_view type = types[object.require("type").choice(types, "type of exercise")];
        if (type == "choice") {
            ChoiceExercise task{object.require("choices").read_list(
                limits::lesson_list, [&](const JsonValue& choice) { return read_choice(choice); })};
            task.solution =
                static_cast<std::size_t>(object.require("solution").integer(1, std::ssize(task.choices)) - 1);
            exercise.task = std::move(task);
        } else if (type == "support") {
            exercise.task = read_support_exercise(object);
        } else if (type == "axis") {
            exercise.task = read_axis_exercise(object);
        } else {
            GoalExercise goal{read_claims(object.require("goal")), read_attempt(object.require("solution"), scene)};
            if (const auto mistake = object.find("mistake")) goal.mistake = read_attempt(*mistake, scene);
            exercise.task = std::move(goal);
        }
        object.finish();
        return exercise;
    }

    Lesson lesson_;
    LessonScenes scenes_;
    LessonScene base_;  ///< The last one that a step named.
};

void check_lesson_format(JsonObject& root) {
    const std::optional<JsonValue> format = root.find("format");
    if (!format || !same_word(format->as<std::string>(), lesson_format_name))
        reject(R"(not a lesson: it needs "format": "{}")", lesson_format_name);
    const JsonValue version = root.require("version");
    if (const std::int64_t number = version.integer(1, std::numeric_limits<int>::max()); number > lesson_format_version)
        version.fail(fmt::format("the file is of version {}, but this Narrowscope reads up to version {}; it needs a "
                                 "newer one",
                                 number, lesson_format_version));
}

}  // namespace

Result<Lesson> load_lesson(const std::filesystem::path& file) {
    const Result<Json> json = read_json_file(file);
    if (!json) return tl::make_unexpected(json.error());
    Result<Glossary> glossary = shipped_glossary();
    if (!glossary) return tl::make_unexpected(glossary.error());
    try {
        ReadNotes notes;
        JsonObject root(JsonValue(*json, notes));
        check_lesson_format(root);
        Lesson lesson = LessonReader(root, file, std::move(*glossary)).read(root);
        for (const std::string& warning : notes.warnings)
            lesson.warnings.push_back(fmt::format("{}: {}", file.string(), warning));
        return lesson;
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

}  // namespace narrowscope
