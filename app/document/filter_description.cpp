#include "app/document/filter_description.hpp"

#include "app/document/range_check.hpp"

#include <bit>

namespace narrowscope {
namespace {

constexpr std::uint32_t described_flags = filter_flag::simple_geometry | filter_flag::complex_geometry |
                                          filter_flag::contact_events | filter_flag::modify_contacts |
                                          filter_flag::kinematic_pairs;

Channel channel_for(Motion motion) {
    if (motion == Motion::fixed) return world_static_channel;
    return motion == Motion::kinematic ? world_dynamic_channel : physics_body_channel;
}

/// Files match channels' names in any case of ASCII letters.
bool same_channel_name(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string stock_channel_name(Channel channel) {
    if (channel >= first_game_channel) return fmt::format("GameTraceChannel{}", channel - first_game_channel + 1);
    return fmt::format("EngineTraceChannel{}", channel - builtin_channel_names.size() + 1);
}

}  // namespace

Filter FilterDescription::resolved(Motion motion) const {
    Filter filter{.channel = channel.value_or(channel_for(motion)),
                  .mask = mask,
                  .flags = flags,
                  .group = group,
                  .group_mask = group_mask};
    filter.set_all_responses(response);
    for (const auto& [other, exception] : responses)
        filter.set_response(other, exception);
    return filter;
}

void FilterDescription::set_response(Channel other, Response wanted) {
    responses.erase(other);
    if (wanted != response) responses.emplace(other, wanted);
}

void FilterDescription::take_responses(const Filter& filter) {
    const int blocked = std::popcount(filter.blocks);
    const int touched = std::popcount(filter.touches & ~filter.blocks);
    const int most = std::max({blocked, touched, static_cast<int>(channel_count) - blocked - touched});
    response = most == blocked ? Response::block : most == touched ? Response::touch : Response::none;
    for (Channel other = 0; other < channel_count; ++other)
        set_response(other, filter.response_to(other));
}

Result<void> check_filter(const FilterDescription& filter) {
    RangeCheck check;
    check.between("filter.mask", filter.mask, 0, 63);
    check.between("filter.channel", filter.channel.value_or(0), 0, channel_count - 1);
    for (const auto& exception : filter.responses)
        check.between("filter.responses", exception.first, 0, channel_count - 1);
    if ((filter.flags & ~described_flags) != 0) check.fail("filter", "has a flag that a description cannot set");
    check.vector("filter.conveyor", filter.rules.conveyor.value_or(Vec3{0}));
    if (const std::optional<Vec3>& side = filter.rules.one_way) {
        check.vector("filter.one_way", *side);
        if (length(*side) < 1e-9) check.fail("filter.one_way", "must not be zero: it points to the solid side");
    }
    return check.result();
}

void adopt_filter(FilterDescription& description, const Filter& filter) {
    description.take_responses(filter);
    description.channel = filter.channel;
    description.mask = filter.mask;
    description.flags = filter.flags & described_flags;
}

void FilterPreset::apply_to(FilterDescription& filter) const {
    filter.channel = channel;
    filter.response = response;
    filter.responses = responses;
}

std::span<const FilterPreset> filter_presets() {
    using enum Response;
    static const std::vector<FilterPreset> presets{
        {"block-all", "Block all", "Solid to every body and trace.", {}, block, {}},
        {"touch-all", "Touch all", "Every body and trace passes through, and reports it.", {}, touch, {}},
        {"no-collision", "No collision", "Makes no pair, and no trace sees it.", {}, none, {}},
        {"trigger",
         "Trigger",
         "Reports the bodies that enter it. Visibility traces do not see it.",
         world_dynamic_channel,
         touch,
         {{visibility_channel, none}}},
        {"pawn",
         "Pawn",
         "A character: solid, but Visibility traces do not see it.",
         pawn_channel,
         block,
         {{visibility_channel, none}}},
        {"pawn-trigger",
         "Pawn trigger",
         "Reports the pawns that enter it, and nothing else.",
         world_dynamic_channel,
         none,
         {{pawn_channel, touch}}},
        {"invisible-wall",
         "Invisible wall",
         "Solid, but Visibility traces pass, as through glass.",
         {},
         block,
         {{visibility_channel, none}}},
        {"debris",
         "Debris",
         "Lands on the world, but stops neither pawns, cameras nor other debris.",
         destructible_channel,
         block,
         {{pawn_channel, none}, {camera_channel, none}, {destructible_channel, none}}},
        {"vehicle", "Vehicle", "Solid to everything, on the Vehicle channel.", vehicle_channel, block, {}},
        {"spectator",
         "Spectator",
         "A pawn that only the static world stops.",
         pawn_channel,
         none,
         {{world_static_channel, block}}}};
    return presets;
}

const FilterPreset* preset_of(const FilterDescription& filter, Motion motion) {
    for (const FilterPreset& preset : filter_presets()) {
        FilterDescription changed = filter;
        preset.apply_to(changed);
        if (changed.resolved(motion) == filter.resolved(motion)) return &preset;
    }
    return nullptr;
}

Channel own_channel(std::size_t place) {
    assert(place < own_channel_count);
    const std::size_t channel = first_game_channel + place;
    return static_cast<Channel>(channel < channel_count ? channel : channel - own_channel_count);
}

std::vector<std::string> all_channel_names(std::span<const std::string> own) {
    std::vector<std::string> names(builtin_channel_names.begin(), builtin_channel_names.end());
    names.resize(channel_count);
    for (std::size_t place = 0; place < own_channel_count; ++place) {
        std::string& name = names[own_channel(place)];
        name = place < own.size() ? own[place] : stock_channel_name(own_channel(place));
        // The scene may have given this stock name to another channel.
        const auto is_same = [&](const std::string& taken) { return same_channel_name(taken, name); };
        while (place >= own.size() && std::ranges::any_of(own, is_same))
            name += '_';
    }
    return names;
}

std::vector<Channel> named_channels(std::span<const std::string> own) {
    std::vector<Channel> channels;
    for (std::size_t index = 0; index < builtin_channel_names.size(); ++index)
        channels.push_back(static_cast<Channel>(index));
    for (std::size_t place = 0; place < own.size(); ++place)
        channels.push_back(own_channel(place));
    return channels;
}

Result<void> check_channel_name(std::string_view name, std::span<const std::string> earlier) {
    if (earlier.size() >= own_channel_count) return failure("a scene names at most {} channels", own_channel_count);
    if (name.empty()) return failure("a channel needs a name");
    for (const std::string_view taken : builtin_channel_names)
        if (same_channel_name(name, taken)) return failure("there is already a channel \"{}\"", taken);
    for (const std::string& taken : earlier)
        if (same_channel_name(name, taken)) return failure("there is already a channel \"{}\"", taken);
    return {};
}

}  // namespace narrowscope
