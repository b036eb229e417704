/// The points of a hull, as the user edits them one by one.
#pragma once

#include "app/document/shape_description.hpp"

namespace narrowscope {

inline constexpr std::size_t most_editable_points = 1'000;

/// In the shape's frame, already scaled: the points that the scene lists, inner ones too, or only the corners of a hull
/// that comes from a file or lists too many. Empty for any other shape, and for a hull of too many corners.
/// `hull_of` makes a hull whose editable points are the ones given, in the same order.
[[nodiscard]] std::vector<Vec3> editable_points(const ShapeDescription& shape);

}  // namespace narrowscope
