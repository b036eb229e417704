#include "app/cli/commands.hpp"
#include "app/document/limits.hpp"
#include "app/explain/comparison.hpp"
#include "app/explain/examination.hpp"
#include "app/explain/second_opinions.hpp"
#include "app/explain/walkthrough.hpp"
#include "app/formats/files.hpp"
#include "app/formats/pair_line.hpp"
#include "app/formats/trace_json.hpp"
#include "engine/narrowphase/pair_trace.hpp"

#include <iostream>
#include <sstream>

namespace narrowscope {
namespace {

/// Numbered from 1, as the inspector and `--iteration` number them. A bound that is not known yet is null.
Json steps_json(const PairTrace& trace) {
    Json list = Json::array();
    for (const Step& step : steps_of(trace, nearest_leaf(trace))) {
        Json& entry = list.emplace_back(Json{{"step", list.size() + 1},
                                             {"stage", title_of(step.stage)},
                                             {"title", step.title},
                                             {"sentence", step.sentence}});
        if (!step.formula.empty()) entry["formula"] = step.formula;
        entry["lower"] = step.lower;
        entry["upper"] = step.upper;
        Json& numbers = entry["numbers"] = Json::object();
        for (const Figure& figure : step.figures) {
            const Vec3* vector = std::get_if<Vec3>(&figure.value);
            numbers[figure.name] = vector != nullptr ? json_of(*vector) : Json(std::get<Real>(figure.value));
        }
    }
    return list;
}

/// Every engine is given the same two convex parts: those that our answer names.
Json comparison_json(const PairLine& pair, const PairAnswer& answer, const SearchSettings& search) {
    Json rows = Json::array();
    const std::optional<PlacedPart> part_a = find_part(pair.a.placed(), answer.parts.a);
    const std::optional<PlacedPart> part_b = find_part(pair.b.placed(), answer.parts.b);
    if (!part_a || !part_b) return rows;
    const PlacedShape a{part_a->shape, part_a->pose};
    const PlacedShape b{part_b->shape, part_b->pose};
    const Separation exact = query_pair(a, b).separation;
    for (const ComparisonRow& row : compare_algorithms(a, b, search)) {
        Json& entry = rows.emplace_back(Json{{"engine", "Narrowscope"}, {"setting", name_of(row.algorithm)}});
        entry["distance"] = row.error ? Json(row.answer.distance) : Json();
        entry["error"] = row.error ? Json(error_against(exact, row.answer.distance)) : Json();
        entry["termination"] = name_of(row.answer.termination);
    }
    for (const SecondOpinion& opinion : ask_peers({a}, {b})) {
        const bool answered = opinion.failure.empty();
        Json& entry = rows.emplace_back(Json{{"engine", opinion.engine}, {"setting", opinion.setting}});
        entry["distance"] = answered ? Json(opinion.distance) : Json();
        entry["error"] = answered ? Json(opinion.error) : Json();
        if (opinion.point_a) entry["point_a"] = json_of(*opinion.point_a);
        if (opinion.point_b) entry["point_b"] = json_of(*opinion.point_b);
        if (!answered) entry["failure"] = opinion.failure;
    }
    return rows;
}

Result<Json> answer_pair(const PairLine& pair, const PairArguments& arguments) {
    PairTrace trace;
    const PairAnswer answer =
        query_pair(pair.a.placed(), pair.b.placed(), {.algorithm = arguments.algorithm, .search = arguments.search},
                   arguments.trace ? &trace : nullptr);
    if (answer.separation.termination == Termination::unsupported) {
        const std::string types =
            fmt::format("a {} and a {}", name_of(pair.a.shape.type()), name_of(pair.b.shape.type()));
        if (arguments.algorithm) return failure("{} does not apply to {}", name_of(*arguments.algorithm), types);
        return failure("no algorithm measures the distance between {}", types);
    }
    Json object{{"id", Json::parse(pair.id)}};
    object.update(pair_answer_json(answer));
    if (arguments.compare) object["comparison"] = comparison_json(pair, answer, arguments.search);
    if (arguments.trace) {
        object["steps"] = steps_json(trace);
        object["trace"] = pair_trace_json(trace);
    }
    return object;
}

/// A refused line still has its id, if it is JSON at all.
Json refusal(const std::string& line, const std::string& cause) {
    const Result<Json> json = parse_json(as_utf8(line));
    return {{"id", json && json->contains("id") ? json->at("id") : Json()}, {"error", cause}};
}

bool is_blank_or_comment(std::string_view line) {
    const std::size_t start = line.find_first_not_of(" \t\r");
    return start == std::string_view::npos || line.substr(start).starts_with("//") || line[start] == '#';
}

/// Each answer is flushed before the next line is read, so that another program can hold a conversation.
Result<void> answer_lines(std::istream& input, const std::string& name, const PairArguments& arguments) {
    const std::filesystem::path folder = std::filesystem::path(arguments.file).parent_path();
    std::string first_fault;
    std::size_t pairs = 0;
    std::size_t faults = 0;
    std::string line;
    for (std::size_t number = 1; std::getline(input, line); ++number) {
        if (is_blank_or_comment(as_utf8(line))) continue;
        ++pairs;
        const std::string place = fmt::format("{}: line {}: ", name, number);
        const Result<Json> answer = parse_pair_line(line, folder).and_then([&](const PairLine& pair) {
            print_warnings(pair.warnings, place);
            return answer_pair(pair, arguments);
        });
        std::string cause = answer ? "" : answer.error();
        if (constexpr std::string_view own_line = "line 1, "; cause.starts_with(own_line))
            cause.erase(0, own_line.size());
        if (!answer && faults++ == 0) first_fault = place + cause;
        fmt::print("{}\n", compact_json(answer ? *answer : refusal(line, cause)));
        std::fflush(stdout);
    }
    if (pairs == 0) print_warnings(std::array{name + ": it holds no pairs"});
    if (faults == 0) return {};
    return failure("{}{}", first_fault, faults == 1 ? "" : fmt::format(" ({} lines were refused in all)", faults));
}

Result<void> answer_text(std::string bytes, const std::string& name, const PairArguments& arguments) {
    bytes = as_utf8(std::move(bytes));
    if (bytes.find('\n') == std::string::npos) std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    std::istringstream text(bytes);
    return answer_lines(text, name, arguments);
}

}  // namespace

Result<void> pair_command(const PairArguments& arguments) {
    if (arguments.file != "-")
        return read_file(arguments.file, limits::file_bytes).and_then([&](std::string bytes) {
            return answer_text(std::move(bytes), arguments.file, arguments);
        });
    // UTF-16, as PowerShell pipes it, cannot be split into lines before it is converted.
    if (const int first = std::cin.peek(); first == 0xFF || first == 0xFE)
        return answer_text({std::istreambuf_iterator<char>(std::cin), {}}, "standard input", arguments);
    return answer_lines(std::cin, "standard input", arguments);
}

}  // namespace narrowscope
