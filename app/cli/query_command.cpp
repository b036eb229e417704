#include "app/cli/commands.hpp"
#include "app/document/live_query.hpp"
#include "app/explain/wording.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"

namespace narrowscope {
namespace {

Json hit_json(const LiveScene& live, const QueryDescription& query, const QueryHit& hit) {
    Json object{{"body", live.name_of(hit.body)},
                {"distance", hit.distance},
                {"point", query.is_cast() ? json_of(hit.point) : Json()},
                {"normal", query.is_cast() ? json_of(hit.normal) : Json()},
                {"initial_overlap", hit.initial_overlap},
                {"termination", name_of(hit.termination)}};
    if (hit.part.child != Part{}.child) object["child"] = hit.part.child;
    if (hit.part.triangle != Part{}.triangle) object["triangle"] = hit.part.triangle;
    return object;
}

Json probe_contact_json(const LiveScene& live, const QueryContact& contact) {
    return {{"body", live.name_of(contact.body)},
            {"point_a", json_of(contact.point_a)},
            {"point_b", json_of(contact.point_b)},
            {"normal", json_of(contact.normal)},
            {"distance", contact.distance}};
}

Json query_answer_json(const LiveScene& live, const QueryDescription& query) {
    const QueryAnswer answer = run_query(live, query);
    const auto json_of_hit = [&](const QueryHit& hit) { return hit_json(live, query, hit); };
    Json object{{"name", query.name},
                {"type", name_of(query.type)},
                {"block", answer.block ? json_of_hit(*answer.block) : Json()},
                {"touches", json_list(answer.touches, json_of_hit)},
                {"touch_buffer_full", answer.touch_buffer_full}};
    if (query.type == QueryType::contact)
        object["contacts"] = json_list(answer.contacts, [&](const auto& one) { return probe_contact_json(live, one); });
    return object;
}

void print_hit(const LiveScene& live, const QueryDescription& query, std::string_view response, const QueryHit& hit) {
    fmt::print("  {} {}", response, live.name_of(hit.body));
    if (const std::string part = part_text(hit.part); !part.empty()) fmt::print(", {}", part);
    if (query.is_cast())
        fmt::print(": {:.6g} m, at {}, normal {}{}", hit.distance + 0.0, triple_text(hit.point),
                   triple_text(hit.normal), hit.initial_overlap ? ", starts inside" : "");
    if (!is_trustworthy(hit.termination)) fmt::print(" (the search gave up: {})", name_of(hit.termination));
    fmt::print("\n");
}

void print_query_answer(const LiveScene& live, const QueryDescription& query) {
    const QueryAnswer answer = run_query(live, query);
    fmt::print("\n{}: {} {} {}", query.name, name_of(query.type), query.is_cast() ? "from" : "at",
               triple_text(query.placement.position));
    fmt::print("{}\n", query.is_cast() ? " to " + triple_text(query.end()) : "");
    for (const QueryHit& touch : answer.touches)
        print_hit(live, query, "touch", touch);
    if (answer.block) print_hit(live, query, "block", *answer.block);
    for (const QueryContact& contact : answer.contacts)
        fmt::print("  contact with {}: {:.6g} m, at {}, normal {}\n", live.name_of(contact.body),
                   contact.distance + 0.0, triple_text(contact.point_b), triple_text(contact.normal));
    if (answer.touch_buffer_full)
        fmt::print("  the touch buffer of {} is full, so some touches were lost\n", query.options.touch_capacity);
    else if (!answer.block && answer.touches.empty() && answer.contacts.empty())
        fmt::print("  no hit\n");
}

}  // namespace

Result<void> query_command(const QueryArguments& arguments) {
    const Result<LoadedDocument> loaded = open_to_run(arguments.scene, arguments.steps);
    if (!loaded) return tl::make_unexpected(loaded.error());

    const LiveScene live = replay(loaded->document, arguments.steps);
    const std::vector<QueryDescription>& queries = live.scene().queries;
    if (arguments.json) {
        const Json answers = json_list(queries, [&](const auto& query) { return query_answer_json(live, query); });
        fmt::print("{}\n", compact_json({{"step", live.world.frame()}, {"queries", answers}}));
        return {};
    }
    fmt::print("Step {}, {}\n", live.world.frame(), counted(queries.size(), "query", "queries"));
    for (const QueryDescription& query : queries)
        print_query_answer(live, query);
    return {};
}

}  // namespace narrowscope
