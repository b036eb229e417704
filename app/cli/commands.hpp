/// The commands. Each prints its result to standard output, or returns one message for standard error.
#pragma once

#include "app/document/result.hpp"
#include "app/ui/window.hpp"
#include "engine/algorithms/separation.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace narrowscope {

/// Of what the user asked to have checked. A failure is exit status 1.
enum class Check : std::uint8_t { passed, failed };

struct RunArguments {
    std::string scene;
    std::vector<std::string> break_on;
    std::int64_t steps = 0;
    int threads = 1024;
    bool json = false;
};

struct PairArguments {
    std::string file;  ///< "-" is standard input.
    std::optional<Algorithm> algorithm;
    SearchSettings search;
    bool trace = false;
    bool compare = false;
};

struct QueryArguments {
    std::string scene;
    std::int64_t steps = 0;
    bool json = false;
};

struct WhyArguments {
    std::string scene;
    std::string a;
    std::string b;
    std::int64_t steps = 0;
    bool json = false;
};

struct PackArguments {
    std::string scene;
    std::string output;
    std::optional<std::int64_t> steps;  ///< The frame that the file opens on.
    bool json = false;
};

struct ScreenshotArguments {
    std::string output;
    std::optional<PictureKind> kind;  ///< Nothing for the whole window.
    bool json = false;
};

struct LessonsArguments {
    std::string lesson;  ///< A name, a number or a file; empty for all the shipped ones.
    std::string from_bookmarks;
    std::string output;
    bool check = false;
    bool text = false;
    bool json = false;
};

struct RobotArguments {
    std::string file;
    std::string obstacles;
    std::vector<std::string> joints;  ///< NAME=VALUE, or a list of every free joint's value.
    bool exact = false;
    Real clearance = -infinity;
    std::string sweep;  ///< NAME, or NAME=TARGET.
    std::int64_t samples = 0;
    std::int64_t seed = 1;
    std::string srdf;
    bool json = false;
};

struct AuditArguments {
    std::string file;
    std::int64_t top = 20;
    bool json = false;
};

struct InfoArguments {
    std::string file;
    bool json = false;
};

[[nodiscard]] Result<Check> run_command(const RunArguments& arguments);
[[nodiscard]] Result<void> pair_command(const PairArguments& arguments);
[[nodiscard]] Result<void> query_command(const QueryArguments& arguments);
[[nodiscard]] Result<void> why_command(const WhyArguments& arguments);
[[nodiscard]] Result<void> info_command(const InfoArguments& arguments);
[[nodiscard]] Result<Check> robot_command(const RobotArguments& arguments);
[[nodiscard]] Result<Check> audit_command(const AuditArguments& arguments);
[[nodiscard]] Result<void> pack_command(const PackArguments& arguments);
[[nodiscard]] Result<void> window_command(const WindowOptions& options);
[[nodiscard]] Result<void> screenshot_command(const WindowOptions& options, const ScreenshotArguments& arguments);
[[nodiscard]] Result<Check> lessons_command(const LessonsArguments& arguments, WindowOptions window);

struct LoadedDocument;
/// Opens a file that is to run for `steps`, and prints its warnings: also one if that run leaves its stored hashes.
[[nodiscard]] Result<LoadedDocument> open_to_run(const std::string& file, std::int64_t steps);

[[nodiscard]] inline tl::unexpected<std::string> refuse_to_run_capture(const std::string& file) {
    return failure(
        "{}: a capture holds another engine's run, which is not simulated; use audit, or open it in the window", file);
}

/// For people, to six figures.
[[nodiscard]] inline std::string triple_text(const Vec3& v) {
    // Adding zero turns -0 into 0.
    return fmt::format("({:.6g}, {:.6g}, {:.6g})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

inline void print_warnings(std::span<const std::string> warnings, std::string_view place = "") {
    for (const std::string& warning : warnings)
        fmt::print(stderr, "narrowscope: warning: {}{}\n", place, warning);
}

}  // namespace narrowscope
