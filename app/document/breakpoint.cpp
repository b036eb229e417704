#include "app/document/breakpoint.hpp"

namespace narrowscope {

Breakpoint default_breakpoint(BreakKind kind) {
    Breakpoint breakpoint{.kind = kind};
    if (kind == BreakKind::penetration) breakpoint.limit = 0.01;
    if (kind == BreakKind::normal_turn) breakpoint.limit = pi / 6;
    return breakpoint;
}

}  // namespace narrowscope
