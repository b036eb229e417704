/// The window's two entry points.
#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace narrowscope {

struct WindowOptions {
    std::filesystem::path file;                               ///< A scene or a mesh; empty for the welcome scene.
    std::optional<std::int64_t> steps;                        ///< Simulates this many steps and pauses.
    std::optional<std::pair<std::string, std::string>> pair;  ///< Selects the bodies with these names.
    std::optional<int> iteration;                             ///< Where the pair inspector's scrubber starts.
    int width = 1600;
    int height = 900;
    bool light_theme = false;
    bool maximise_inspector = false;
    bool why = false;                ///< Opens the pair on its Why tab.
    float ui_scale = 0;              ///< 0 follows the monitor.
    std::filesystem::path ui_state;  ///< If set, the window keeps its state and widget rectangles there, as JSON.
};

/// Returns when the user closes the window. An error is one message for the user.
[[nodiscard]] tl::expected<void, std::string> run_window(const WindowOptions& options);

/// Saves the whole window as a PNG file, without showing it.
[[nodiscard]] tl::expected<void, std::string> save_screenshot(const WindowOptions& options,
                                                              const std::filesystem::path& output);

}  // namespace narrowscope
