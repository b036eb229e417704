/// A condition on which a run stops.
#pragma once

#include "app/document/object_id.hpp"
#include "engine/core/math.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace narrowscope {

/// Each is a change from one step to the next, so a run can go on from a stop while the condition still holds.
enum class BreakKind : std::uint8_t {
    pair,  ///< The broadphase makes a pair.
    contact_begin,
    contact_end,
    penetration,    ///< The deepest contact passes `limit`.
    normal_turn,    ///< A contact's normal is more than `limit` from every normal of the step before.
    iteration_cap,  ///< The pair's test runs out of iterations.
    tunnel,
    query_change,  ///< A body joins or leaves a query's hits, or changes between block and touch.
};

/// In files and on the command line, in `BreakKind`'s order.
inline constexpr std::array<std::string_view, 8> break_kind_names{
    "pair", "contact-begin", "contact-end", "penetration", "normal-turn", "iteration-cap", "tunnel", "query-change"};

[[nodiscard]] constexpr std::string_view name_of(BreakKind kind) {
    return break_kind_names[static_cast<std::size_t>(kind)];
}

[[nodiscard]] constexpr bool has_limit(BreakKind kind) {
    return kind == BreakKind::penetration || kind == BreakKind::normal_turn;
}

struct Breakpoint {
    BreakKind kind = BreakKind::contact_begin;
    /// The pair must hold each of these that is valid, in either order. A query and a body count as a pair.
    ObjectId a;
    ObjectId b;
    Real limit = 0;  ///< A depth in metres, or an angle in radians.
    bool enabled = true;
    std::vector<UnknownKey> unknown_keys;

    [[nodiscard]] bool watches(ObjectId first, ObjectId second) const {
        return (!a.valid() || a == first || a == second) && (!b.valid() || b == first || b == second);
    }
    bool operator==(const Breakpoint&) const = default;
};

/// For all pairs, with a limit that suits bodies about a metre across.
[[nodiscard]] Breakpoint default_breakpoint(BreakKind kind);

}  // namespace narrowscope
