/// The data that ships with the program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace narrowscope {

[[nodiscard]] std::filesystem::path program_folder();

/// The folder that holds shaders/ and assets/: the installed one, the nearest one above the executable, or else the
/// source tree that it was built from. It never depends on the working directory.
[[nodiscard]] std::filesystem::path data_folder();

struct ShippedScene {
    std::string title;
    std::string description;
    std::filesystem::path file;
};

/// The scenes in assets/scenes, sorted by file name. A scene with no `title` takes one from its file name.
[[nodiscard]] std::vector<ShippedScene> shipped_scenes();

}  // namespace narrowscope
