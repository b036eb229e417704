#include "app/cli/commands.hpp"
#include "app/formats/json.hpp"

#include <cstdlib>

namespace narrowscope {
namespace {

Result<void> check_display() {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY"})
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') return {};
    return failure("there is no display, so the window cannot open. The commands run, pair and info need none (see "
                   "--help), and screenshot works under xvfb-run.");
}

}  // namespace

Result<void> window_command(const WindowOptions& options) {
    return check_display().and_then([&] { return run_window(options); });
}

Result<void> screenshot_command(const WindowOptions& options, const std::filesystem::path& output, bool json) {
    Result<void> saved = check_display().and_then([&] { return save_screenshot(options, output); });
    if (saved && json)
        fmt::print("{}\n",
                   compact_json({{"file", output.string()}, {"width", options.width}, {"height", options.height}}));
    else if (saved)
        fmt::print("Saved {} ({}x{})\n", output.string(), options.width, options.height);
    return saved;
}

}  // namespace narrowscope
