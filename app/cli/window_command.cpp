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

Result<void> screenshot_command(const WindowOptions& options, const ScreenshotArguments& arguments) {
    const Result<SavedPictures> saved =
        check_display().and_then([&] { return save_screenshot(options, arguments.output, arguments.kind); });
    if (!saved) return tl::make_unexpected(saved.error());
    const Json files = json_list(saved->files, [](const std::filesystem::path& file) { return file.string(); });
    const Json result{{"file", files.front()}, {"width", options.width}, {"height", options.height}, {"files", files}};
    fmt::print("{}\n", arguments.json ? compact_json(result) : saved->report);
    return {};
}

}  // namespace narrowscope
