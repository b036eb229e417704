/// The window's two entry points.
#pragma once

#include "app/ui/picture_request.hpp"
#include "engine/algorithms/separation.hpp"

#include <tl/expected.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace narrowscope {

struct WindowOptions {
    std::filesystem::path file;                               ///< Any that can be opened; empty for the welcome scene.
    std::optional<std::int64_t> steps;                        ///< Simulates this many steps and pauses.
    std::optional<std::pair<std::string, std::string>> pair;  ///< Selects the bodies with these names.
    std::optional<int> iteration;                             ///< Where the pair inspector's scrubber starts.
    std::optional<Algorithm> algorithm;                       ///< Forced on that pair.
    std::optional<std::size_t> lesson_step;                   ///< From 1.
    int width = 1600;
    int height = 900;
    bool light_theme = false;
    bool follow = false;  ///< Stays on a capture's newest frame.
    bool flat = false;
    bool presenting = false;
    bool maximise_inspector = false;
    bool why = false;                ///< Opens the pair on its Why tab.
    float ui_scale = 0;              ///< 0 follows the monitor.
    std::filesystem::path ui_state;  ///< If set, the window keeps its state and widget rectangles there, as JSON.
};

/// Returns when the user closes the window. An error is one message for the user.
[[nodiscard]] tl::expected<void, std::string> run_window(const WindowOptions& options);

struct SavedPictures {
    std::vector<std::filesystem::path> files;
    std::string report;
};

/// Saves the whole window as a PNG file, or else one kind of picture, without showing anything.
[[nodiscard]] tl::expected<SavedPictures, std::string>
save_screenshot(const WindowOptions& options, const std::filesystem::path& output, std::optional<PictureKind> kind);

}  // namespace narrowscope
