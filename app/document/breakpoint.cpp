#include "app/document/breakpoint.hpp"

#include "app/document/limits.hpp"
#include "app/document/object_names.hpp"

namespace narrowscope {

Breakpoint default_breakpoint(BreakKind kind) {
    Breakpoint breakpoint{.kind = kind};
    if (kind == BreakKind::penetration) breakpoint.limit = 0.01;
    if (kind == BreakKind::normal_turn) breakpoint.limit = pi / 6;
    return breakpoint;
}

Result<void> check_breakpoint(const Document& document, const Breakpoint& breakpoint) {
    const Real limit = breakpoint.limit;
    if (breakpoint.kind == BreakKind::penetration && !(limit >= 0 && limit <= limits::largest))
        return failure("the depth must be from 0 to {:g} m, not {:g}", limits::largest, limit);
    if (breakpoint.kind == BreakKind::normal_turn && !(limit > 0 && limit < pi))
        return failure("the angle must be between 0 and pi radians (180 degrees), not {:g} radians", limit);
    if (!breakpoint.a.valid() && !breakpoint.b.valid()) return {};

    const ObjectNames names(document);
    std::vector<const NamedObject*> chosen;
    for (const ObjectId id : {breakpoint.a, breakpoint.b}) {
        if (!id.valid()) continue;
        const NamedObject* object = names.find(id);
        if (object == nullptr) return failure("it watches an object that has been deleted");
        if (object->is_query && breakpoint.kind != BreakKind::query_change)
            return failure("\"{}\" is a query, and this kind of breakpoint watches bodies", object->name);
        chosen.push_back(object);
    }
    if (chosen.size() < 2) return {};
    if (chosen[0] == chosen[1]) return failure("a pair needs two objects, but \"{}\" is named twice", chosen[0]->name);
    if (breakpoint.kind == BreakKind::query_change && chosen[0]->is_query == chosen[1]->is_query)
        return failure("this kind of breakpoint watches a query and a body, not two {}",
                       chosen[0]->is_query ? "queries" : "bodies");
    return {};
}

}  // namespace narrowscope
