#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"

namespace narrowscope {
namespace {

/// Scaled first, so that the square of a very long or very short vector stays in range.
Vec3 unit_direction(const Vec3& direction) {
    const Real largest = largest_component(abs(direction));
    return largest > 0 ? normalize(direction / largest) : x_axis;
}

void check_rule(RangeCheck& check, const QueryRule& rule, std::size_t index) {
    const std::string place = fmt::format("{}[{}]", rule.is_pre_filter() ? "pre_filter" : "post_filter", index);
    if (rule.test == RuleTest::steeper_than)
        check.between(place + ".value", rule.value, 0, pi);
    else
        check.not_negative(place + ".value", rule.value);
}

}  // namespace

QueryVolume QueryDescription::volume() const {
    const QueryKind kind = type == QueryType::raycast ? QueryKind::raycast
                           : type == QueryType::sweep ? QueryKind::sweep
                                                      : QueryKind::overlap;
    return {kind,
            shape.shape(),
            placement.pose(),
            unit_direction(direction),
            is_cast() ? max_distance : 0,
            can_inflate() ? inflation : 0};
}

Vec3 QueryDescription::position_at(Real distance) const {
    return placement.position + distance * unit_direction(direction);
}

Aabb QueryDescription::bounds() const {
    const Vec3& start = placement.position;
    const Aabb first = has_shape() ? bounds_of(shape.shape(), placement.pose()) : Aabb{start, start};
    const Vec3 travel = end() - start;
    return merged(first, Aabb{first.min + travel, first.max + travel}).padded(volume().inflation);
}

Result<void> check_query(const QueryDescription& query) {
    RangeCheck check;
    if (query.name.empty()) check.fail("name", "must not be empty");
    if (!query.has_shape()) check.vector("origin", query.placement.position);
    check.placement(query.placement);
    if (query.has_shape() && !is_convex(query.shape.type()))
        check.fail("shape", fmt::format("a query needs a bounded convex shape, and a {} is not one; use a sphere, box, "
                                        "capsule, cylinder, cone or hull",
                                        name_of(query.shape.type())));
    if (!is_finite(query.direction)) check.fail("direction", "must be finite");
    if (query.is_cast() && query.direction == Vec3{0}) check.fail("direction", "must not be zero");
    check.not_negative("max_distance", query.max_distance).not_negative("inflation", query.inflation);
    check.between("filter.mask", query.filter.mask, 0, 63);
    check.between("filter.geometry", query.filter.geometry, 1, 3);
    check.count("filter.ignore", query.ignored.size(), 0, limits::ignored_bodies);
    check.between("touch_capacity", static_cast<Real>(query.options.touch_capacity), 0, limits::touches);
    check.count("pre_filter and post_filter", query.rules.size(), 0, limits::query_rules);
    std::array<std::size_t, 2> seen{};
    for (const QueryRule& rule : query.rules)
        check_rule(check, rule, seen[rule.is_pre_filter() ? 0 : 1]++);
    return check.result();
}

}  // namespace narrowscope
