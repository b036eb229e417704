#include "app/formats/filter_json.hpp"

#include "app/document/limits.hpp"
#include "app/formats/text.hpp"

#include <set>

namespace narrowscope {
namespace {

struct FlagKey {
    const char* key;
    std::uint32_t flag;
};

constexpr std::array<FlagKey, 5> flag_keys{{{"simple_geometry", filter_flag::simple_geometry},
                                            {"complex_geometry", filter_flag::complex_geometry},
                                            {"contact_events", filter_flag::contact_events},
                                            {"modify_contacts", filter_flag::modify_contacts},
                                            {"kinematic_pairs", filter_flag::kinematic_pairs}}};

/// A rule would do nothing without the flag, so it implies it.
std::uint32_t default_flags(const ContactRules& rules) {
    return FilterDescription{}.flags | (rules != ContactRules{} ? filter_flag::modify_contacts : 0);
}

/// Bullet's bits are a signed number, in which -1 is all of them.
std::uint32_t read_group_bits(const JsonValue& value) {
    return static_cast<std::uint32_t>(value.integer(std::numeric_limits<std::int32_t>::min(), Filter::every_bit));
}

const FilterPreset& read_preset(const JsonValue& value) {
    std::vector<std::string_view> keys;
    for (const FilterPreset& preset : filter_presets())
        keys.push_back(preset.key);
    return filter_presets()[value.choice(keys, "preset")];
}

}  // namespace

Response read_response(const JsonValue& value) {
    constexpr std::array<std::string_view, 5> names{"block", "touch", "none", "overlap", "ignore"};
    constexpr std::array responses{Response::block, Response::touch, Response::none, Response::touch, Response::none};
    return responses[value.choice(names, "response")];
}

std::map<Channel, Response> read_responses(const JsonValue& value, std::span<const std::string_view> channels) {
    if (!value.json().is_object()) value.fail_expecting("an object from channel names to responses");
    std::map<Channel, Response> responses;
    for (auto item = value.json().begin(); item != value.json().end(); ++item) {
        const Json name = item.key();
        const std::size_t channel = JsonValue(name, value.notes(), value.path()).choice(channels, "channel");
        const JsonValue response(*item, value.notes(), value.path() + "." + item.key());
        if (!responses.emplace(static_cast<Channel>(channel), read_response(response)).second)
            response.fail("the channel is repeated");
    }
    return responses;
}

FilterDescription read_filter(const JsonValue& value, std::span<const std::string_view> channels) {
    JsonObject object(value);
    FilterDescription filter;
    if (const auto preset = object.find("preset")) read_preset(*preset).apply_to(filter);
    if (const auto channel = object.find("channel"))
        filter.channel = static_cast<Channel>(channel->choice(channels, "channel"));
    if (const auto response = object.find("response")) filter.response = read_response(*response);
    if (const auto responses = object.find("responses"))
        for (const auto& [channel, response] : read_responses(*responses, channels))
            filter.responses[channel] = response;
    if (const auto mask = object.find("mask")) filter.mask = static_cast<std::uint8_t>(mask->integer(0, 63));
    if (const auto group = object.find("group")) filter.group = read_group_bits(*group);
    if (const auto mask = object.find("group_mask")) filter.group_mask = read_group_bits(*mask);
    if (const auto side = object.find("one_way")) filter.rules.one_way = side->as<Vec3>();
    if (const auto velocity = object.find("conveyor")) filter.rules.conveyor = velocity->as<Vec3>();
    filter.flags = default_flags(filter.rules);
    for (const FlagKey& entry : flag_keys)
        if (const auto set = object.find(entry.key))
            filter.flags = with_flag(filter.flags, entry.flag, set->as<bool>());
    object.finish();
    return filter;
}

Json filter_json(const FilterDescription& filter, std::span<const std::string> channels) {
    const FilterDescription usual;
    Json object = Json::object();
    if (filter.channel) object["channel"] = channels[*filter.channel];
    if (filter.response != usual.response) object["response"] = name_of(filter.response);
    for (const auto& [channel, response] : filter.responses)
        object["responses"][channels[channel]] = name_of(response);
    if (filter.mask != usual.mask) object["mask"] = filter.mask;
    if (filter.group != usual.group) object["group"] = filter.group;
    if (filter.group_mask != usual.group_mask) object["group_mask"] = filter.group_mask;
    if (filter.rules.one_way) object["one_way"] = json_of(*filter.rules.one_way);
    if (filter.rules.conveyor) object["conveyor"] = json_of(*filter.rules.conveyor);
    const std::uint32_t unusual = filter.flags ^ default_flags(filter.rules);
    for (const FlagKey& entry : flag_keys)
        if ((unusual & entry.flag) != 0) object[entry.key] = (filter.flags & entry.flag) != 0;
    return object;
}

std::vector<std::string> read_channels(const JsonValue& list) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < list.list_size(own_channel_count); ++index) {
        auto name = list[index].as<std::string>();
        if (const Result<void> valid = check_channel_name(name, names); !valid) list[index].fail(valid.error());
        names.push_back(std::move(name));
    }
    return names;
}

ExcludedPair read_body_pair(const JsonValue& value, const NameIndex& names) {
    if (!value.json().is_array() || value.json().size() != 2) value.fail_expecting("a list of two bodies' names");
    const ExcludedPair pair{names.read_body_name(value[0]), names.read_body_name(value[1])};
    if (pair.a == pair.b) value.fail("needs two different bodies");
    return pair;
}

std::vector<ExcludedPair> read_excluded_pairs(const JsonValue& list, const NameIndex& names) {
    std::vector<ExcludedPair> pairs;
    std::set<std::pair<ObjectId, ObjectId>> seen;
    for (std::size_t index = 0; index < list.list_size(limits::excluded_pairs); ++index) {
        const ExcludedPair pair = read_body_pair(list[index], names);
        if (seen.emplace(std::min(pair.a, pair.b), std::max(pair.a, pair.b)).second) pairs.push_back(pair);
    }
    return pairs;
}

Json excluded_pairs_json(const Scene& scene) {
    Json list = Json::array();
    for (const ExcludedPair& pair : scene.excluded_pairs)
        list.push_back(Json::array({scene.name_of(pair.a), scene.name_of(pair.b)}));
    return list;
}

}  // namespace narrowscope
