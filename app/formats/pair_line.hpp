/// One pair of shapes as a line of JSON: what `narrowscope pair` reads, and what the window copies and pastes.
#pragma once

#include "app/document/document.hpp"
#include "engine/narrowphase/pair_query.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace narrowscope {

struct PairSide {
    ShapeDescription shape;
    Placement placement;

    [[nodiscard]] PlacedShape placed() const { return {shape.shape(), placement.pose()}; }
};

struct PairLine {
    std::string id = "null";  ///< As JSON text, since any value may serve.
    PairSide a;
    PairSide b;
    std::vector<std::string> warnings;  ///< From reading.
};

/// Mesh files are found relative to `folder`.
[[nodiscard]] Result<PairLine> parse_pair_line(std::string_view line, const std::filesystem::path& folder = {});

/// With no line end. Mesh files are named in full.
[[nodiscard]] std::string pair_line_text(const PairLine& pair);

/// A collision-only scene of two bodies, "a" and "b". `scene_text` turns it into JSON.
[[nodiscard]] Document pair_as_document(const PairLine& pair);

}  // namespace narrowscope
