/// A pair from a running scene, as text that reproduces it elsewhere.
#pragma once

#include "app/formats/pair_line.hpp"
#include "app/playback/inspection.hpp"

namespace narrowscope {

/// The two bodies' shapes at their poses in this frame. Both must be rigid.
[[nodiscard]] PairLine pair_line_of(const Scene& scene, const PairInspection& inspection);

/// A collision-only scene file.
[[nodiscard]] std::string pair_scene_text(const PairLine& pair);

/// A Catch2 test for tests/app that pins the answer which `options`' algorithm gives today.
[[nodiscard]] std::string pair_test_text(const PairLine& pair, const PairQueryOptions& options = {});

}  // namespace narrowscope
