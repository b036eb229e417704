/// Drawing pictures off screen, at a size of their own, and saving them.
#pragma once

#include "app/ui/picture_request.hpp"
#include "app/ui/platform.hpp"

#include <functional>

namespace narrowscope::ui {

struct Workbench;

/// Red, green and blue bytes, from the top row down.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

/// Ends the ImGui frame that is under way, and draws it.
[[nodiscard]] Image finish_as_image(Platform& platform, Colour background);
[[nodiscard]] Result<void> save_png(const Image& image, const std::filesystem::path& file);

class PictureJob {
public:
    /// Fails if it asks for steps, and the selection has none.
    [[nodiscard]] static Result<PictureJob> start(Workbench& bench, PictureRequest request);

    /// Between the window's frames: works for about `seconds`. The window must load its fonts again afterwards.
    [[nodiscard]] Result<void> advance(Platform& platform, Workbench& bench, double seconds);
    [[nodiscard]] bool finished() const { return done_ == steps_.size(); }
    [[nodiscard]] float progress() const { return static_cast<float>(done_) / static_cast<float>(steps_.size()); }

    /// Those written so far.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    [[nodiscard]] std::string report() const;

private:
    [[nodiscard]] Image draw(Platform& platform, Workbench& bench, std::optional<std::size_t> step) const;
    [[nodiscard]] Result<void> keep(const Image& image);

    PictureRequest request_;
    std::uint64_t version_ = 0;
    std::size_t step_count_ = 0;
    std::vector<std::optional<std::size_t>> steps_;  ///< One for each picture.
    std::size_t done_ = 0;
    Image sheet_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace narrowscope::ui
