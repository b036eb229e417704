/// The words and numbers that explanations are made of.
#pragma once

#include "engine/core/ids.hpp"
#include "engine/narrowphase/dispatch_table.hpp"

#include <string>
#include <string_view>

namespace narrowscope {

/// Four significant digits, in the unit that suits: "1.25 m", "-3.2 mm".
[[nodiscard]] std::string length_text(Real metres);
/// Four significant digits, or as many as read back to the same bits.
[[nodiscard]] std::string number_text(Real value, bool full_precision = false);
[[nodiscard]] std::string vector_text(const Vec3& vector, bool full_precision = false);
/// "1 face", "3 faces". Give `plural` where adding an s is wrong.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// For people: "GJK, then EPA".
[[nodiscard]] std::string_view title_of(Algorithm algorithm);
[[nodiscard]] std::string_view title_of(Termination termination);
/// One sentence on why the algorithm stopped, and on what that means for its answer.
[[nodiscard]] std::string_view meaning_of(Termination termination);
/// False where the answer is missing, or is only as good as its bounds.
[[nodiscard]] bool is_trustworthy(Termination termination);
/// False for a yes-or-no answer, whose distance is only a bound.
[[nodiscard]] bool measures_distance(Termination termination);

/// Why this cell of the dispatch table holds its handler, or none.
[[nodiscard]] std::string dispatch_reason(DispatchCell cell, ShapeType a, ShapeType b);

/// "child 2", "triangle 17" or both; empty for a whole shape.
[[nodiscard]] std::string part_text(Part part);
/// "A's child 2 against B's triangle 17".
[[nodiscard]] std::string parts_text(PartPair parts);

}  // namespace narrowscope
