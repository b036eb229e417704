/// What to save as PNG.
#pragma once

#include <cstdint>
#include <filesystem>

namespace narrowscope {

enum class PictureKind : std::uint8_t {
    view,    ///< The viewport, or the microscope if that fills the window.
    frames,  ///< One numbered file for each step of the selected pair's test.
    sheet,   ///< Those steps side by side in one file.
};

struct PictureRequest {
    PictureKind kind = PictureKind::view;
    std::filesystem::path file;
    int width = 1920;  ///< For a sheet, of one step.
    int height = 1080;
};

}  // namespace narrowscope
