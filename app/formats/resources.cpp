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

std::filesystem::path data_folder() {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", error);
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (is_directory(folder / "shaders", error) && is_directory(folder / "assets" / "scenes", error)) return folder;
    }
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
