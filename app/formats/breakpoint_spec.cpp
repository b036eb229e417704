#include "app/formats/breakpoint_spec.hpp"

#include "app/document/object_names.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

Result<BreakKind> parse_break_kind(std::string_view word) {
    const auto found =
        std::ranges::find_if(break_kind_names, [&](std::string_view name) { return same_word(word, name); });
    if (found != break_kind_names.end()) return static_cast<BreakKind>(found - break_kind_names.begin());
    return failure("{} is not a kind of breakpoint; the nearest is \"{}\" (of {}, saved)", in_quotes(word),
                   nearest_word(word, break_kind_names), fmt::join(break_kind_names, ", "));
}

Result<Real> parse_break_limit(BreakKind kind, std::string_view word) {
    if (!has_limit(kind)) return failure("{} takes no number", name_of(kind));
    const bool is_angle = kind == BreakKind::normal_turn;
    const bool in_degrees = is_angle && lower_case(word).ends_with("deg");
    const std::optional<Real> number = parse_real(in_degrees ? word.substr(0, word.size() - 3) : word);
    if (!number)
        return failure("{} is not {}", in_quotes(word),
                       is_angle ? "an angle, such as 0.5 or 30deg" : "a depth in metres");
    return in_degrees ? glm::radians(*number) : *number;
}

/// Tries the whole as one name, then each comma as the divide.
Result<void> choose_watched(Breakpoint& breakpoint, std::string_view list, const ObjectNames& names) {
    if (const NamedObject* only = names.find(list)) {
        breakpoint.a = only->id;
        return {};
    }
    std::string_view unknown = list;
    for (std::size_t comma = list.find(','); comma != std::string_view::npos; comma = list.find(',', comma + 1)) {
        const NamedObject* first = names.find(list.substr(0, comma));
        const NamedObject* second = names.find(list.substr(comma + 1));
        if (first != nullptr && second != nullptr) {
            breakpoint.a = first->id;
            breakpoint.b = second->id;
            return {};
        }
        if (first != nullptr || unknown == list)
            unknown = first != nullptr ? list.substr(comma + 1) : list.substr(0, comma);
    }
    return failure("{}", unknown_name("body or query", unknown, names.names()));
}

Result<Breakpoint> parse_breakpoint(std::string_view word, const ObjectNames& names) {
    const std::size_t colon = word.find(':');
    const std::string_view condition = word.substr(0, colon);
    const std::size_t equals = condition.find('=');
    const Result<BreakKind> kind = parse_break_kind(condition.substr(0, equals));
    if (!kind) return tl::make_unexpected(kind.error());

    Breakpoint breakpoint = default_breakpoint(*kind);
    if (equals != std::string_view::npos) {
        const Result<Real> limit = parse_break_limit(*kind, condition.substr(equals + 1));
        if (!limit) return tl::make_unexpected(limit.error());
        breakpoint.limit = *limit;
    }
    const Result<void> chosen =
        colon == std::string_view::npos ? Result<void>() : choose_watched(breakpoint, word.substr(colon + 1), names);
    return chosen.and_then([&] { return names.check(breakpoint); }).map([&] { return breakpoint; });
}

}  // namespace

Result<std::vector<Breakpoint>> parse_breakpoints(std::span<const std::string> words, const Document& document) {
    std::vector<Breakpoint> breakpoints;
    if (words.empty()) return breakpoints;
    const ObjectNames names(document);
    for (const std::string& word : words) {
        // A check that could never fail must not pass in silence.
        if (same_word(word, "saved")) {
            if (std::ranges::none_of(document.breakpoints, &Breakpoint::enabled))
                return failure("saved: the scene has no breakpoint that is switched on");
            breakpoints.insert(breakpoints.end(), document.breakpoints.begin(), document.breakpoints.end());
            continue;
        }
        const Result<Breakpoint> parsed = parse_breakpoint(word, names);
        if (!parsed) return failure("{}: {}", in_quotes(word), parsed.error());
        if (parsed->kind == BreakKind::query_change && std::ranges::none_of(names.objects(), &NamedObject::is_query))
            return failure("{}: the scene has no queries", in_quotes(word));
        breakpoints.push_back(*parsed);
    }
    return breakpoints;
}

}  // namespace narrowscope
