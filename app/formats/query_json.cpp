#include "app/formats/query_json.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/formats/filter_json.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 3> mesh_hit_names{"nearest", "any", "all"};
/// Indexed by the geometry flags, less one.
constexpr std::array<std::string_view, 3> query_geometry_names{"simple", "complex", "either"};
static_assert(filter_flag::simple_geometry == 1 && filter_flag::complex_geometry == 2);

void read_trace_keys(JsonObject& object, std::span<const std::string_view> channels, QueryFilter& filter) {
    const auto find = [&](std::string_view key) {
        std::optional<JsonValue> found = object.find(key);
        if (found && filter.by_object_type)
            found->fail(R"(belongs to a trace, but "object_types" makes this an object query; keep one of the two)");
        return found;
    };
    if (const auto channel = find("channel"))
        filter.channel = static_cast<Channel>(channel->choice(channels, "channel"));
    Filter answers;
    if (const auto response = find("response")) answers.set_all_responses(read_response(*response));
    if (const auto responses = find("responses"))
        for (const auto& [channel, response] : read_responses(*responses, channels))
            answers.set_response(channel, response);
    filter.blocks = answers.blocks;
    filter.touches = answers.touches;
}

void read_query_filter(const JsonValue& value, const NameIndex& names, QueryDescription& query) {
    const std::vector<std::string> channel_names = names.scene().channel_names();
    const std::vector<std::string_view> channels(channel_names.begin(), channel_names.end());
    JsonObject object(value);
    QueryFilter& filter = query.filter;
    if (const auto types = object.find("object_types")) {
        filter.by_object_type = true;
        for (std::size_t index = 0; index < types->list_size(limits::json_keys); ++index)
            filter.object_types |= 1U << (*types)[index].choice(channels, "channel");
    }
    read_trace_keys(object, channels, filter);
    if (const auto mask = object.find("mask")) filter.mask = static_cast<std::uint8_t>(mask->integer(0, 63));
    if (const auto geometry = object.find("geometry"))
        filter.geometry = 1 + static_cast<std::uint32_t>(geometry->choice(query_geometry_names, "kind of geometry"));
    if (const auto ignore = object.find("ignore"))
        query.ignored = ignore->read_list(limits::ignored_bodies,
                                          [&](const JsonValue& name) { return names.read_body_name(name); });
    object.finish();
}

void read_query_options(JsonObject& object, QueryOptions& options) {
    object.read("search_static", options.search_static);
    object.read("search_dynamic", options.search_dynamic);
    object.read("any_hit", options.any_hit);
    object.read("no_block", options.no_block);
    if (const auto capacity = object.find("touch_capacity"))
        options.touch_capacity = static_cast<std::size_t>(capacity->integer(0, limits::touches));
    if (const auto hits = object.find("mesh_hits"))
        options.hits.mesh_hits = static_cast<MeshHits>(hits->choice(mesh_hit_names, "choice of triangles"));
    object.read("measure_initial_overlap", options.hits.measure_initial_overlap);
}

QueryRule read_rule(const JsonValue& value, bool pre_filter) {
    JsonObject object(value);
    const JsonValue test = object.require("if");
    QueryRule rule{static_cast<RuleTest>(test.choice(rule_test_names, "rule"))};
    if (rule.is_pre_filter() != pre_filter)
        test.fail(pre_filter ? R"(this asks about a hit, so it belongs in "post_filter")"
                             : R"(this asks about a body, so it belongs in "pre_filter")");
    if (rule.has_value()) object.require("value").read(rule.value);
    if (rule.test == RuleTest::name_starts_with) object.require("value").read(rule.text);
    if (const auto response = object.find("response")) rule.response = read_response(*response);
    object.finish();
    return rule;
}

void read_rules(const std::optional<JsonValue>& list, bool pre_filter, std::vector<QueryRule>& rules) {
    for (std::size_t index = 0; list && index < list->list_size(limits::query_rules); ++index)
        rules.push_back(read_rule((*list)[index], pre_filter));
}

void write_trace_keys(Json& object, const QueryFilter& filter, std::span<const std::string> channels) {
    if (filter.channel != visibility_channel) object["channel"] = channels[filter.channel];
    FilterDescription answers;
    adopt_filter(answers, {filter.channel, filter.blocks, filter.touches});
    if (answers.response != Response::block) object["response"] = name_of(answers.response);
    for (const auto& [channel, response] : answers.responses)
        object["responses"][channels[channel]] = name_of(response);
}

Json query_filter_json(const QueryDescription& query, const Scene& scene) {
    const std::vector<std::string> channels = scene.channel_names();
    const QueryFilter& filter = query.filter;
    Json object = Json::object();
    if (filter.by_object_type) {
        object["object_types"] = Json::array();
        for (std::size_t channel = 0; channel < channels.size(); ++channel)
            if ((filter.object_types >> channel & 1U) != 0) object["object_types"].push_back(channels[channel]);
    } else {
        write_trace_keys(object, filter, channels);
    }
    if (filter.mask != 0) object["mask"] = filter.mask;
    if (filter.geometry != QueryFilter{}.geometry) object["geometry"] = query_geometry_names[filter.geometry - 1];
    if (!query.ignored.empty())
        object["ignore"] = json_list(query.ignored, [&](ObjectId id) { return scene.name_of(id); });
    return object;
}

void write_query_options(Json& object, const QueryOptions& options) {
    const QueryOptions usual;
    write_unless_default(object, "search_static", options.search_static, usual.search_static);
    write_unless_default(object, "search_dynamic", options.search_dynamic, usual.search_dynamic);
    write_unless_default(object, "any_hit", options.any_hit, usual.any_hit);
    write_unless_default(object, "no_block", options.no_block, usual.no_block);
    write_unless_default(object, "touch_capacity", options.touch_capacity, usual.touch_capacity);
    if (options.hits.mesh_hits != usual.hits.mesh_hits)
        object["mesh_hits"] = mesh_hit_names[static_cast<std::size_t>(options.hits.mesh_hits)];
    write_unless_default(object, "measure_initial_overlap", options.hits.measure_initial_overlap, false);
}

Json rule_json(const QueryRule& rule) {
    Json object{{"if", rule_test_names[static_cast<std::size_t>(rule.test)]}};
    if (rule.has_value()) object["value"] = rule.value;
    if (rule.test == RuleTest::name_starts_with) object["value"] = rule.text;
    object["response"] = name_of(rule.response);
    return object;
}

}  // namespace

QueryDescription read_query(const JsonValue& value, const NameIndex& names, ShapeReader& shapes) {
    JsonObject object(value);
    std::string name;
    object.read("name", name);
    QueryDescription query{.name = "unnamed"};
    query.type = static_cast<QueryType>(object.require("type").choice(query_type_names, "type of query"));
    if (query.has_shape()) {
        query.shape = shapes.read(object.require("shape"));
        query.placement = read_placement(object);
    } else {
        object.read("origin", query.placement.position);
    }
    if (query.is_cast()) {
        object.read("max_distance", query.max_distance);
        object.require("direction").read(query.direction);
    }
    if (query.can_inflate()) object.read("inflation", query.inflation);
    object.read("multi", query.filter.multi);
    if (const auto filter = object.find("filter")) read_query_filter(*filter, names, query);
    if (const auto cached = object.find("cached")) query.cached = names.read_body_name(*cached);
    read_query_options(object, query.options);
    read_rules(object.find("pre_filter"), true, query.rules);
    read_rules(object.find("post_filter"), false, query.rules);
    object.check(check_query(query));
    object.finish();
    query.name = std::move(name);
    query.unknown_keys = object.take_unknown_keys();
    return query;
}

Json query_json(const QueryDescription& query, const Scene& scene, MeshFileWriter& files) {
    Json object{{"name", query.name}, {"type", name_of(query.type)}};
    if (query.has_shape()) {
        object["shape"] = shape_json(query.shape, files);
        write_placement(object, query.placement);
    } else {
        object["origin"] = json_of(query.placement.position);
    }
    if (query.is_cast()) {
        object["direction"] = json_of(query.direction);
        object["max_distance"] = query.max_distance;
    }
    if (query.can_inflate()) write_unless_default(object, "inflation", query.inflation, Real{0});
    write_unless_default(object, "multi", query.filter.multi, false);
    if (Json filter = query_filter_json(query, scene); !filter.empty()) object["filter"] = std::move(filter);
    if (query.cached.valid()) object["cached"] = scene.name_of(query.cached);
    write_query_options(object, query.options);
    for (const QueryRule& rule : query.rules)
        object[rule.is_pre_filter() ? "pre_filter" : "post_filter"].push_back(rule_json(rule));
    restore_unknown_keys(object, query.unknown_keys);
    return object;
}

}  // namespace narrowscope
