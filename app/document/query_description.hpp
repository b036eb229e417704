/// A scene query as the user wrote it. Like a body it has an id and a name, but the world never holds it.
#pragma once

#include "app/document/object_id.hpp"
#include "app/document/shape_description.hpp"
#include "engine/queries/scene_query.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace narrowscope {

/// `contact` is an overlap that also returns the contacts which its shape would have as a body.
enum class QueryType : std::uint8_t { raycast, sweep, overlap, contact };

inline constexpr std::array<std::string_view, 4> query_type_names{"raycast", "sweep", "overlap", "contact"};

[[nodiscard]] constexpr std::string_view name_of(QueryType type) {
    return query_type_names[static_cast<std::size_t>(type)];
}

/// What a ready rule asks. Those before `starts_inside` ask about a body, and run in the pre-filter; the others ask
/// about a hit, and run in the post-filter.
enum class RuleTest : std::uint8_t {
    name_starts_with,
    soft,
    asleep,
    lighter_than,  ///< A dynamic body, of less than so many kilograms.
    starts_inside,
    nearer_than,   ///< In metres along a cast.
    steeper_than,  ///< The angle between a cast's hit normal and +Y, in radians.
};

inline constexpr std::array<std::string_view, 7> rule_test_names{
    "name-starts-with", "soft", "asleep", "lighter-than", "starts-inside", "nearer-than", "steeper-than"};

/// A filter callback that a scene file can hold: where its test holds, the response becomes `response`.
struct QueryRule {
    RuleTest test = RuleTest::starts_inside;
    Response response = Response::none;
    Real value = 0;
    std::string text;

    [[nodiscard]] bool is_pre_filter() const { return test < RuleTest::starts_inside; }
    [[nodiscard]] bool has_value() const { return test == RuleTest::lighter_than || test > RuleTest::starts_inside; }
    bool operator==(const QueryRule&) const = default;
};

struct QueryDescription {
    ObjectId id;
    std::string name;  ///< No body has it either.
    QueryType type = QueryType::raycast;
    ShapeDescription shape;   ///< Convex. A raycast ignores it.
    Placement placement;      ///< At the start. A ray's origin is its position.
    Vec3 direction{1, 0, 0};  ///< Of a cast; any length but zero.
    Real max_distance = 1000;
    Real inflation = 0;
    QueryFilter filter;
    std::vector<ObjectId> ignored;
    ObjectId cached;  ///< The body to try first, if it is valid.
    QueryOptions options;
    std::vector<QueryRule> rules;  ///< In each of the two stages, the first whose test holds decides.
    std::vector<UnknownKey> unknown_keys;

    [[nodiscard]] bool is_cast() const { return type <= QueryType::sweep; }
    [[nodiscard]] bool has_shape() const { return type != QueryType::raycast; }
    [[nodiscard]] bool can_inflate() const { return type != QueryType::contact; }
    /// What the engine sends through the scene, with a unit direction and rotation.
    [[nodiscard]] QueryVolume volume() const;
    /// The position after `distance` along the path.
    [[nodiscard]] Vec3 position_at(Real distance) const;
    /// Of the whole path; the position itself, for a query that is not a cast.
    [[nodiscard]] Vec3 end() const { return position_at(is_cast() ? max_distance : 0); }
    /// Around everything that the volume passes through.
    [[nodiscard]] Aabb bounds() const;
};

}  // namespace narrowscope
