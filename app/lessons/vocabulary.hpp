/// Every value that a lesson can name. docs/lesson-format.md lists them, and a test holds it to this table.
#pragma once

#include "app/lessons/expression.hpp"
#include "app/lessons/observation.hpp"

namespace narrowscope {

using ValueArguments = std::span<const std::string>;

struct NamedValue {
    std::string_view name;
    std::string_view parameters;  ///< Such as "query, body".
    Value (*read)(const Observation&, ValueArguments) = nullptr;
};

/// These parameters may be left out, for the selected pair.
inline constexpr std::string_view of_a_pair = "a, b";

[[nodiscard]] std::span<const NamedValue> vocabulary();

/// Its three parts.
[[nodiscard]] std::span<const NamedValue> scene_values();
[[nodiscard]] std::span<const NamedValue> algorithm_values();
[[nodiscard]] std::span<const NamedValue> soft_body_values();

template <typename Count>
[[nodiscard]] Value count_value(Count count) {
    return {static_cast<Real>(count)};
}
[[nodiscard]] inline Value length_value(Real metres) {
    return std::isfinite(metres) ? Value{metres, true} : Value{};
}
[[nodiscard]] inline Value word_value(std::string_view word) {
    return {std::string(word)};
}
[[nodiscard]] inline Value truth_value(bool truth) {
    return word_value(truth ? "yes" : "no");
}

}  // namespace narrowscope
