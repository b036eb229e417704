#include "app/lessons/expression.hpp"

#include "app/explain/wording.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/text.hpp"
#include "app/lessons/vocabulary.hpp"

namespace narrowscope {
namespace {

/// In `Relation`'s order, which puts the longer signs first.
constexpr std::array<std::string_view, 6> relation_signs{"<=", ">=", "!=", "=", "<", ">"};

std::string_view without_spaces_around(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<std::string> split_arguments(std::string_view list) {
    std::vector<std::string> arguments;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        arguments.emplace_back(without_spaces_around(list.substr(start, end - start)));
        start = end + 1;
    }
    return arguments;
}

const NamedValue& value_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const NamedValue& value : vocabulary()) {
        if (same_word(value.name, name)) return value;
        names.push_back(value.name);
    }
    reject("{}", unknown_name("value", name, names));
}

void check_arguments(const Reference& reference) {
    const std::string_view wanted = reference.value->parameters;
    const std::size_t count = wanted.empty() ? 0 : split_arguments(wanted).size();
    if (reference.arguments.size() == count || (reference.arguments.empty() && wanted == of_a_pair)) return;
    if (count == 0) reject("{} takes no arguments", in_quotes(reference.value->name));
    reject("{} should be {}({})", in_quotes(reference.written), reference.value->name, wanted);
}

std::variant<Value, Reference> parse_right_side(std::string_view text) {
    if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'')
        return Value{std::string(text.substr(1, text.size() - 2))};
    if (const std::optional<Real> number = parse_real(text)) return Value{*number};
    return parse_reference(text);
}

bool nearly_equal(Real a, Real b) {
    return a == b || std::abs(a - b) <= 1e-6 * std::max(Real{1}, std::min(std::abs(a), std::abs(b)));
}

/// Rounding noise reads as zero.
Real tidied(Real number) {
    return std::abs(number) < 1e-11 ? 0 : number;
}

}  // namespace

std::string Value::text() const {
    if (const auto* word = std::get_if<std::string>(&content)) return *word;
    if (const auto* vector = std::get_if<Vec3>(&content))
        return fmt::format("({:.3g}, {:.3g}, {:.3g})", tidied(vector->x), tidied(vector->y), tidied(vector->z));
    const auto* number = std::get_if<Real>(&content);
    if (number == nullptr) return "?";
    if (is_length) return length_text(tidied(*number));
    const bool whole = *number == std::floor(*number) && std::abs(*number) < 1e15;
    return whole ? fmt::format("{:.0f}", *number + 0.0) : number_text(tidied(*number));
}

Reference parse_reference(std::string_view text) {
    text = without_spaces_around(text);
    Reference reference{.written = std::string(text)};
    for (int axis = 0; axis < 3; ++axis)
        if (text.ends_with(std::string{'.', "xyz"[axis]})) reference.component = axis;
    if (reference.component >= 0) text.remove_suffix(2);
    if (const std::size_t open = text.find('('); open != std::string_view::npos) {
        if (!text.ends_with(')')) reject("{} lacks its closing parenthesis", in_quotes(reference.written));
        reference.arguments = split_arguments(text.substr(open + 1, text.size() - open - 2));
        text = without_spaces_around(text.substr(0, open));
    }
    reference.value = &value_named(text);
    check_arguments(reference);
    return reference;
}

Claim parse_claim(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
        for (std::size_t sign = 0; depth == 0 && sign < relation_signs.size(); ++sign) {
            if (!text.substr(at).starts_with(relation_signs[sign])) continue;
            return {std::string(text), parse_reference(text.substr(0, at)), static_cast<Relation>(sign),
                    parse_right_side(without_spaces_around(text.substr(at + relation_signs[sign].size())))};
        }
    }
    reject("{} compares nothing; it needs one of {}", in_quotes(text), fmt::join(relation_signs, " "));
}

Value evaluate(const Reference& reference, const Observation& seen) {
    Value value = reference.value->read(seen, reference.arguments);
    if (reference.component < 0) return value;
    const auto* vector = std::get_if<Vec3>(&value.content);
    return vector != nullptr ? Value{(*vector)[reference.component], value.is_length} : Value{};
}

bool holds(const Claim& claim, const Observation& seen) {
    const auto* other = std::get_if<Reference>(&claim.right);
    const Value left = evaluate(claim.left, seen);
    const Value right = other != nullptr ? evaluate(*other, seen) : std::get<Value>(claim.right);
    if (!left.known() || left.content.index() != right.content.index()) return false;

    const auto* a = std::get_if<Real>(&left.content);
    const auto* b = std::get_if<Real>(&right.content);
    const bool equal = a != nullptr ? nearly_equal(*a, *b) : same_word(left.text(), right.text());
    switch (claim.relation) {
    case Relation::equals: return equal;
    case Relation::differs: return !equal;
    case Relation::at_most: return a != nullptr && (equal || *a < *b);
    case Relation::at_least: return a != nullptr && (equal || *a > *b);
    case Relation::less: return a != nullptr && !equal && *a < *b;
    case Relation::greater: return a != nullptr && !equal && *a > *b;
    }
    return false;
}

bool all_hold(std::span<const Claim> claims, const Observation& seen) {
    return std::ranges::all_of(claims, [&](const Claim& claim) { return holds(claim, seen); });
}

}  // namespace narrowscope
