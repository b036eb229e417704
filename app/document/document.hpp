/// A run: a starting scene, and the edits made to it along the way.
#pragma once

#include "app/document/breakpoint.hpp"
#include "app/document/edit.hpp"
#include "app/document/view.hpp"

#include <span>
#include <vector>

namespace narrowscope {

struct Document {
    Scene scene;                ///< At frame 0.
    std::vector<Input> inputs;  ///< In order, and none at frame 0.
    std::int64_t frame = 0;     ///< Where the user was when it was saved.
    std::uint32_t last_id = 0;
    // Neither of these affects the run.
    std::vector<Breakpoint> breakpoints;
    std::vector<Bookmark> bookmarks;  ///< In the order of their frames.

    /// An id that this document has never used.
    [[nodiscard]] ObjectId new_id() { return {++last_id}; }
};

/// The inputs stamped with exactly this frame.
[[nodiscard]] std::span<const Input> inputs_at(const Document& document, std::int64_t frame);

/// The starting scene after every input up to and including `frame`.
[[nodiscard]] Scene scene_at(const Document& document, std::int64_t frame);

/// Drops the inputs after `frame`, then changes the starting scene (at frame 0) or adds an input.
/// The edit must pass `check_edit`.
void record_edit(Document& document, std::int64_t frame, const Edit& edit);

/// A run with no inputs, whose starting scene has had them all: what Restart plays. Held nodes are let go.
[[nodiscard]] Document fold_inputs(const Document& document);

}  // namespace narrowscope
