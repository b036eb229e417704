#include "app/explain/breakpoint_words.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

struct BreakKindWords {
    const char* title = "";
    const char* meaning = "";
};

constexpr std::array<BreakKindWords, break_kind_names.size()> break_kind_words{{
    {"A pair appears",
     "Two bodies' fat boxes begin to overlap, and their filters admit them. Stops after the broadphase."},
    {"A contact begins", "A pair that had no contacts gets some; triggers count. Stops just after that pair's test."},
    {"A contact ends",
     "A pair loses its last contact. Stops after its test, or after the broadphase if that dropped it."},
    {"Penetration exceeds a depth", "A pair's deepest contact passes the depth. Stops just after that pair's test."},
    {"A normal turns", "A contact's normal is farther than the angle from every normal that the pair had one step "
                       "earlier, as on a mesh's inner edge. Stops just after that pair's test."},
    {"An algorithm hits its cap",
     "The test of a rigid pair begins to run out of iterations. Stops just after that test."},
    {"A body tunnels", "Two bodies pass through each other within one step. Stops after the integration."},
    {"A query's result changes", "A body joins or leaves a query's hits, or changes between block and touch. Stops "
                                 "after the integration."},
}};

std::string degrees_text(Real radians) {
    return fmt::format("{:.4g}°", glm::degrees(radians));
}

std::string query_change_text(const BreakpointHit& hit, std::string_view query, std::string_view body) {
    if (hit.is == QueryRole::block) return fmt::format("{} is now blocked by {}", query, body);
    if (hit.is == QueryRole::touch) return fmt::format("{} now touches {}", query, body);
    return fmt::format("{} {} {}", query, hit.was == QueryRole::block ? "is no longer blocked by" : "no longer touches",
                       body);
}

}  // namespace

const char* title_of(BreakKind kind) {
    return break_kind_words[static_cast<std::size_t>(kind)].title;
}

const char* meaning_of(BreakKind kind) {
    return break_kind_words[static_cast<std::size_t>(kind)].meaning;
}

std::string condition_text(const Breakpoint& breakpoint) {
    if (breakpoint.kind == BreakKind::penetration) return "Penetration over " + length_text(breakpoint.limit);
    if (breakpoint.kind == BreakKind::normal_turn) return "A normal turns over " + degrees_text(breakpoint.limit);
    return title_of(breakpoint.kind);
}

std::string hit_text(const BreakpointHit& hit, std::string_view a, std::string_view b) {
    switch (hit.kind) {
    case BreakKind::pair: return fmt::format("{} and {} became a pair", a, b);
    case BreakKind::contact_begin: return fmt::format("{} and {} began to touch", a, b);
    case BreakKind::contact_end: return fmt::format("{} and {} stopped touching", a, b);
    case BreakKind::penetration: return fmt::format("{} and {} are {} deep", a, b, length_text(hit.value));
    case BreakKind::normal_turn:
        return fmt::format("a normal of {} and {} turned by {}", a, b, degrees_text(hit.value));
    case BreakKind::iteration_cap: return fmt::format("the test of {} and {} ran out of iterations", a, b);
    case BreakKind::tunnel:
        return fmt::format("{} and {} tunnelled, moving {} in one step", a, b, length_text(hit.value));
    case BreakKind::query_change: return query_change_text(hit, a, b);
    }
    return {};
}

std::string place_text(const Cursor& cursor) {
    if (!cursor.phase) return fmt::format("frame {}", cursor.frame);
    return fmt::format("frame {}, {}", cursor.frame, name_of(*cursor.phase));
}

}  // namespace narrowscope
