#include "app/formats/resources.hpp"

#include "app/formats/files.hpp"
#include "app/formats/json.hpp"
#include "build_info.hpp"

namespace narrowscope {
namespace {

ShippedScene describe_shipped(const std::filesystem::path& file) {
    ShippedScene scene{.title = file.stem().string(), .file = file};
    std::replace_if(
        scene.title.begin(), scene.title.end(), [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    // A damaged scene stays in the list, so that opening it says what is wrong.
    const Result<Json> json = read_json_file(file);
    if (!json) return scene;
    if (json->contains("title") && json->at("title").is_string()) json->at("title").get_to(scene.title);
    if (json->contains("description") && json->at("description").is_string())
        json->at("description").get_to(scene.description);
    return scene;
}

}  // namespace

std::filesystem::path program_folder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

std::filesystem::path data_folder() {
    const auto holds_data = [](const std::filesystem::path& folder) {
        std::error_code error;
        return is_directory(folder / "shaders", error) && is_directory(folder / "assets" / "scenes", error);
    };
    std::filesystem::path folder = program_folder();
    if (holds_data(folder / build_info::installed_data))
        return (folder / build_info::installed_data).lexically_normal();
    for (; folder.has_relative_path(); folder = folder.parent_path())
        if (holds_data(folder)) return folder;
    return build_info::source_folder;
}

std::vector<ShippedScene> shipped_scenes() {
    std::vector<ShippedScene> scenes;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(data_folder() / "assets" / "scenes", error))
        if (extension_of(entry.path()) == ".json") scenes.push_back(describe_shipped(entry.path()));
    std::sort(scenes.begin(), scenes.end(),
              [](const ShippedScene& a, const ShippedScene& b) { return a.file < b.file; });
    return scenes;
}

}  // namespace narrowscope
