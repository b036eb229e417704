/// Why two bodies did or did not collide, or a query did or did not hit a body, in words. The window and the command
/// line show this same answer.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/draw/draw_list.hpp"

namespace narrowscope {

struct WhyGate {
    std::string_view name;
    bool passed = false;
    std::string detail;
    std::string objection;  ///< What the verdict says of it if it fails: a clause, such as "they are 2 m apart".
    bool forced = false;    ///< Its numbers come from a test that the step or the query never ran.
};

struct WhyTrap {
    std::string_view name;  ///< For scripts.
    std::string_view title;
    std::string detail;
};

struct Why {
    bool colliding = false;  ///< Every gate passes.
    bool tunnelled = false;
    std::string verdict;  ///< One sentence.
    std::vector<WhyGate> gates;
    std::string happened;  ///< What the step or the query really did with them.
    std::string forced;    ///< What a test of the two alone finds, whatever the gates say.
    std::vector<WhyTrap> traps;
    std::optional<Real> distance;  ///< The forced test's: a gap, or a cast's distance to its hit.
    DrawList marks;
};

/// How much of the step that begins at a frame is explained.
enum class WhyScope : std::uint8_t {
    whole_step,
    poses_only,  ///< Nothing has moved yet, so nothing has tunnelled.
};

/// Two different bodies of `start`, which is between steps. They are named in the order given.
[[nodiscard]] Why explain_pair(const LiveScene& start, ObjectId a, ObjectId b, WhyScope scope = WhyScope::whole_step);

/// One of the scene's queries, and one of its bodies.
[[nodiscard]] Why explain_query(const LiveScene& live, ObjectId query, ObjectId body);

}  // namespace narrowscope
