/// Finds a robot's meshes without ROS's index of packages.
#include "app/formats/files.hpp"
#include "app/formats/text.hpp"
#include "app/formats/urdf_file.hpp"

namespace narrowscope {

std::optional<std::filesystem::path> find_urdf_mesh(const std::filesystem::path& folder, std::string address) {
    namespace fs = std::filesystem;
    constexpr int most_folders_up = 6;
    std::ranges::replace(address, '\\', '/');
    const std::size_t scheme = address.find("://");
    const bool in_package = scheme != std::string::npos && !lower_case(address).starts_with("file:");
    if (scheme != std::string::npos) address.erase(0, scheme + 3);
    const auto existing = [](const fs::path& base, const std::string& rest) -> std::optional<fs::path> {
        std::error_code error;
        const fs::path file = locate_file(base, rest);
        return fs::is_regular_file(file, error) ? std::optional(file) : std::nullopt;
    };
    if (auto as_written = in_package ? std::nullopt : existing(folder, address)) return as_written;

    // The whole address first, so that a package of that name wins. Then without its first folder, since a package is
    // often renamed. An absolute path is from another machine, and loses its folders one by one.
    const bool absolute = address.starts_with('/') || address.find(':') == 1;
    for (int dropped = 0; absolute || dropped <= (in_package ? 1 : 0); ++dropped) {
        fs::path base = folder;
        for (int up = 0; up <= most_folders_up && !address.starts_with('/'); ++up, base = base.parent_path())
            if (auto found = existing(base, address)) return found;
        const std::size_t slash = address.find('/');
        if (slash == std::string::npos) break;
        address.erase(0, slash + 1);
    }
    return std::nullopt;
}

}  // namespace narrowscope
