/// What the explanations of pairs and of queries have in common.
#pragma once

#include "app/explain/why/why.hpp"

namespace narrowscope {

/// "a", "a and b", "a, b, and c".
[[nodiscard]] std::string listed(const std::vector<std::string>& clauses);
/// The objections of the gates that fail, in one list. Disjoint bounds go unsaid where the distance says more.
[[nodiscard]] std::string objections_of(const std::vector<WhyGate>& gates);

/// "blocks", "only touches" or "ignores".
[[nodiscard]] std::string_view verb_of(Response response);
/// "pawn blocks WorldStatic".
[[nodiscard]] std::string response_text(const Scene& scene, std::string_view name, Response response, Channel channel);
/// "2 m apart" or "3 mm deep in each other".
[[nodiscard]] std::string gap_text(Real distance);
/// Of unit length, as in "(0, -1, 0)".
[[nodiscard]] std::string direction_text(const Vec3& direction);
/// "disjoint by 2 m along X", naming the axis with the widest gap; or the least overlap in the same way.
[[nodiscard]] std::string boxes_text(const Aabb& a, const Aabb& b);

/// A measured line between the two nearest points.
void mark_gap(DrawList& marks, const Separation& gap);

}  // namespace narrowscope
