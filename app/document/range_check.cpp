#include "app/document/range_check.hpp"

#include "app/document/limits.hpp"

namespace narrowscope {

RangeCheck& RangeCheck::fail(std::string_view key, std::string_view cause) {
    if (result_) result_ = failure("{}: {}", key, cause);
    return *this;
}

RangeCheck& RangeCheck::between(std::string_view key, Real value, Real low, Real high) {
    if (value >= low && value <= high) return *this;
    return fail(key, fmt::format("must be between {:g} and {:g}, not {}", low, high, value));
}

RangeCheck& RangeCheck::positive(std::string_view key, Real value) {
    if (value <= 0) return fail(key, fmt::format("must be positive, not {}", value));
    return between(key, value, limits::smallest, limits::largest);
}

RangeCheck& RangeCheck::not_negative(std::string_view key, Real value) {
    if (value < 0) return fail(key, fmt::format("must not be negative, but is {}", value));
    return between(key, value, 0, limits::largest);
}

RangeCheck& RangeCheck::vector(std::string_view key, const Vec3& value) {
    for (int axis = 0; axis < 3; ++axis)
        between(key, value[axis], -limits::largest, limits::largest);
    return *this;
}

RangeCheck& RangeCheck::placement(const Placement& value, std::string_view key_prefix) {
    const std::string prefix(key_prefix);
    vector(prefix + "position", value.position);
    const Real norm = length(value.rotation);
    if (norm == 0) return fail(prefix + "rotation", "the quaternion is zero; no rotation is written [0, 0, 0, 1]");
    if (norm >= limits::smallest && norm <= limits::largest) return *this;
    return fail(prefix + "rotation", fmt::format("the quaternion's length, {}, is too far from 1", norm));
}

RangeCheck& RangeCheck::count(std::string_view key, std::size_t value, std::size_t least, std::size_t most) {
    if (value < least) return fail(key, fmt::format("needs at least {}, but has {}", least, value));
    if (value > most) return fail(key, fmt::format("has {}, and the limit is {}", value, most));
    return *this;
}

}  // namespace narrowscope
