#include "app/cli/commands.hpp"
#include "app/explain/why/pair_past.hpp"
#include "app/explain/why/remedies.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

struct WhyReport {
    Why why;
    std::vector<Remedy> remedies;
    std::optional<PairPast> past;  ///< For two bodies that met in an earlier step, and do not collide in this one.
};

Result<ObjectId> object_named(const Scene& scene, const std::string& name, const std::string& file) {
    if (const ObjectId id = scene.id_named(name); id.valid()) return id;
    std::vector<std::string_view> names = scene.body_names();
    for (const QueryDescription& query : scene.queries)
        names.push_back(query.name);
    return failure("{}: {}", file, unknown_name("body or query", name, names));
}

Result<WhyReport> report_on_pair(const Document& document, ObjectId a, ObjectId b, std::int64_t steps) {
    PairPast past(LiveScene(document.scene), a, b);
    while (past.run().world.frame() < steps - 1)
        past.advance(document);
    const LiveScene& start = past.run();
    if (!start.body_of(a).valid() || !start.body_of(b).valid())
        return failure("one of the two is added after step {}, so that step knows nothing of it", steps);
    const WhyScope scope = steps == 0 ? WhyScope::poses_only : WhyScope::whole_step;
    WhyReport report{explain_pair(start, a, b, scope), pair_remedies(start, a, b, scope)};
    if (past.frame() && !report.why.colliding && !report.why.tunnelled) report.past = std::move(past);
    return report;
}

Result<WhyReport> report_on(const Document& document, const WhyArguments& arguments) {
    const Scene scene = scene_at(document, arguments.steps);
    const Result<ObjectId> a = object_named(scene, arguments.a, arguments.scene);
    if (!a) return tl::make_unexpected(a.error());
    const Result<ObjectId> b = object_named(scene, arguments.b, arguments.scene);
    if (!b) return tl::make_unexpected(b.error());
    if (*a == *b) return failure("why needs two objects, but {} is named twice", in_quotes(arguments.a));

    const bool a_is_query = scene.find_query(*a) != nullptr;
    const bool b_is_query = scene.find_query(*b) != nullptr;
    if (a_is_query && b_is_query)
        return failure("{} and {} are both queries; name two bodies, or a query and a body", in_quotes(arguments.a),
                       in_quotes(arguments.b));
    if (!a_is_query && !b_is_query) return report_on_pair(document, *a, *b, arguments.steps);
    const LiveScene live = replay(document, arguments.steps);
    const ObjectId query = a_is_query ? *a : *b;
    const ObjectId body = a_is_query ? *b : *a;
    return WhyReport{explain_query(live, query, body), query_remedies(live, query, body)};
}

void print_why_json(const WhyReport& report, const WhyArguments& arguments) {
    const Why& why = report.why;
    const auto gate_json = [](const WhyGate& gate) {
        return Json{{"gate", gate.name}, {"passed", gate.passed}, {"detail", gate.detail}, {"forced", gate.forced}};
    };
    const auto trap_json = [](const WhyTrap& trap) { return Json{{"trap", trap.name}, {"detail", trap.detail}}; };
    const auto remedy_json = [](const Remedy& remedy) {
        return Json{{"change", remedy.title}, {"outcome", remedy.outcome}, {"side_effects", remedy.side_effects}};
    };
    Json earlier;
    if (report.past) earlier = {{"step", *report.past->frame() + 1}, {"tunnelled", report.past->tunnelled()}};
    fmt::print("{}\n", compact_json({{"a", arguments.a},
                                     {"b", arguments.b},
                                     {"step", arguments.steps},
                                     {"colliding", why.colliding},
                                     {"tunnelled", why.tunnelled},
                                     {"verdict", why.verdict},
                                     {"gates", json_list(why.gates, gate_json)},
                                     {"happened", why.happened},
                                     {"forced_test", why.forced},
                                     {"distance", why.distance ? Json(*why.distance) : Json()},
                                     {"earlier", std::move(earlier)},
                                     {"traps", json_list(why.traps, trap_json)},
                                     {"remedies", json_list(report.remedies, remedy_json)}}));
}

void print_remedy_text(const Remedy& remedy) {
    constexpr std::size_t most_effects = 8;
    fmt::print("  {}\n    Then: {}\n", remedy.title, remedy.outcome);
    for (std::size_t index = 0; index < std::min(most_effects, remedy.side_effects.size()); ++index)
        fmt::print("    Also: {}\n", remedy.side_effects[index]);
    if (remedy.side_effects.size() > most_effects)
        fmt::print("    Also: {} more, which --json lists\n", remedy.side_effects.size() - most_effects);
}

void print_why_text(const WhyReport& report) {
    const Why& why = report.why;
    fmt::print("{}\n\n", why.verdict);
    for (const WhyGate& gate : why.gates)
        fmt::print("  {}  {:<9} {}{}\n", gate.passed ? "pass" : "FAIL", gate.name, gate.detail,
                   gate.forced ? " (forced test)" : "");
    fmt::print("\nWhat happened: {}\n", why.happened);
    if (report.past) fmt::print("Earlier: {}\n", report.past->text());
    fmt::print("A forced test: {}\n", why.forced);
    for (const WhyTrap& trap : why.traps)
        fmt::print("\n{}: {}\n", trap.title, trap.detail);
    if (!report.remedies.empty()) fmt::print("\nChanges that flip it, each proved on a copy:\n");
    std::ranges::for_each(report.remedies, print_remedy_text);
}

}  // namespace

Result<void> why_command(const WhyArguments& arguments) {
    const Result<LoadedDocument> loaded = open_to_run(arguments.scene, arguments.steps);
    if (!loaded) return tl::make_unexpected(loaded.error());
    const Result<WhyReport> report = report_on(loaded->document, arguments);
    if (!report) return tl::make_unexpected(report.error());
    arguments.json ? print_why_json(*report, arguments) : print_why_text(*report);
    return {};
}

}  // namespace narrowscope
