/// A run of range checks that keeps its first fault.
#pragma once

#include "app/document/shape_description.hpp"

#include <string_view>

namespace narrowscope {

class RangeCheck {
public:
    RangeCheck& between(std::string_view key, Real value, Real low, Real high);
    /// A size or a mass.
    RangeCheck& positive(std::string_view key, Real value);
    RangeCheck& not_negative(std::string_view key, Real value);
    /// A position or a velocity.
    RangeCheck& vector(std::string_view key, const Vec3& value);
    RangeCheck& placement(const Placement& value, std::string_view key_prefix = "");
    RangeCheck& count(std::string_view key, std::size_t value, std::size_t least, std::size_t most);
    RangeCheck& fail(std::string_view key, std::string_view cause);

    [[nodiscard]] const Result<void>& result() const { return result_; }

private:
    Result<void> result_;
};

}  // namespace narrowscope
