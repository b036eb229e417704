/// A body's filter as a scene describes it, the ready-made ones, and the names of channels.
#pragma once

#include "app/document/result.hpp"
#include "engine/broadphase/filter.hpp"
#include "engine/rigid/rigid_body.hpp"
#include "engine/world/contact_rules.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace narrowscope {

struct FilterDescription {
    std::optional<Channel> channel;  ///< By default, the one for the body's motion.
    Response response = Response::block;
    std::map<Channel, Response> responses;  ///< Exceptions to `response`.
    std::uint8_t mask = 0;
    /// Without `continuous` and `static_shape`, which follow the body's `ccd` and motion.
    std::uint32_t flags = Filter{}.flags;
    std::uint32_t group = Filter{}.group;
    std::uint32_t group_mask = Filter{}.group_mask;
    ContactRules rules;

    [[nodiscard]] Filter resolved(Motion motion) const;
    /// Leaves no exception that equals `response`.
    void set_response(Channel other, Response wanted);
    /// Takes all 32, with the fewest exceptions.
    void take_responses(const Filter& filter);
    bool operator==(const FilterDescription&) const = default;
};

/// Each error starts with the key at fault.
[[nodiscard]] Result<void> check_filter(const FilterDescription& filter);

/// Takes the channel, responses, mask and flags of `filter`, and keeps the rest.
void adopt_filter(FilterDescription& description, const Filter& filter);

/// Sets a body's channel and responses, and nothing else.
struct FilterPreset {
    std::string_view key;  ///< In scene files.
    std::string_view title;
    std::string_view meaning;
    std::optional<Channel> channel;
    Response response = Response::block;
    std::map<Channel, Response> responses;

    void apply_to(FilterDescription& filter) const;
};

[[nodiscard]] std::span<const FilterPreset> filter_presets();
/// The preset that has the same effect on a body of that motion; null if there is none.
[[nodiscard]] const FilterPreset* preset_of(const FilterDescription& filter, Motion motion);

inline constexpr std::size_t own_channel_count = channel_count - builtin_channel_names.size();

/// A scene's own channels take the game's numbers, 14 to 31, and after those the reserved ones, 8 to 13.
[[nodiscard]] Channel own_channel(std::size_t place);
/// All 32, indexed by `Channel`. Those that the scene does not name have Unreal's names, such as GameTraceChannel1.
[[nodiscard]] std::vector<std::string> all_channel_names(std::span<const std::string> own);
/// The built-in channels and then the scene's own: those worth listing.
[[nodiscard]] std::vector<Channel> named_channels(std::span<const std::string> own);
/// Why `name` cannot follow the channels in `earlier`.
[[nodiscard]] Result<void> check_channel_name(std::string_view name, std::span<const std::string> earlier);

}  // namespace narrowscope
