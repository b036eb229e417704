/// The names by which a lesson asks about what is on show, and the claims that it makes with them.
#pragma once

#include "engine/core/math.hpp"

#include <span>
#include <string>
#include <variant>
#include <vector>

namespace narrowscope {

class Observation;
struct NamedValue;

/// Nothing where the name does not apply to what is on show.
struct Value {
    std::variant<std::monostate, Real, Vec3, std::string> content;
    bool is_length = false;

    [[nodiscard]] bool known() const { return content.index() != 0; }
    [[nodiscard]] std::string text() const;
};

/// `name`, `name(argument, argument)`, and either with `.x`, `.y` or `.z`.
struct Reference {
    std::string written;
    const NamedValue* value = nullptr;
    std::vector<std::string> arguments;
    int component = -1;
};

enum class Relation : std::uint8_t { at_most, at_least, differs, equals, less, greater };

/// A reference against a number, a 'word' or another reference. Numbers within a millionth are equal.
struct Claim {
    std::string written;
    Reference left;
    Relation relation = Relation::equals;
    std::variant<Value, Reference> right;
};

/// Both throw an `InputError`.
[[nodiscard]] Reference parse_reference(std::string_view text);
[[nodiscard]] Claim parse_claim(std::string_view text);

[[nodiscard]] Value evaluate(const Reference& reference, const Observation& seen);
/// False if either side is unknown.
[[nodiscard]] bool holds(const Claim& claim, const Observation& seen);
[[nodiscard]] bool all_hold(std::span<const Claim> claims, const Observation& seen);

}  // namespace narrowscope
