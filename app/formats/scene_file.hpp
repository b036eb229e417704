/// Scene files, as docs/scene-format.md describes them.
#pragma once

#include "app/document/document.hpp"
#include "app/formats/mesh_file.hpp"
#include "app/formats/run_hashes.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace narrowscope {

inline constexpr int scene_format_version = 1;

/// What a scene file holds beside its document.
struct SaveOptions {
    bool embed_meshes = false;
    RunHashes hashes;
};

class Capture;

struct LoadedDocument {
    Document document;
    std::vector<std::string> warnings;  ///< Each names the file and the place.
    SaveOptions saved_with;
    std::shared_ptr<const Capture> capture;  ///< If the file is one. The document is then its first frame.
};

/// Judges by the extension alone, in any letter case.
[[nodiscard]] bool is_scene_file(const std::filesystem::path& file);

/// `file` names the text in messages, and mesh files are found relative to it.
[[nodiscard]] Result<LoadedDocument> parse_scene(std::string_view text, const std::filesystem::path& file,
                                                 LoadControl* control = nullptr);
[[nodiscard]] Result<LoadedDocument> load_scene(const std::filesystem::path& file, LoadControl* control = nullptr);

/// The text that `file` would hold; mesh files are named relative to it, or in full if it is empty.
[[nodiscard]] std::string scene_text(const Document& document, const std::filesystem::path& file = {},
                                     const SaveOptions& options = {});
/// Atomic: after an error the old file is still whole.
[[nodiscard]] Result<void> save_scene(const Document& document, const std::filesystem::path& file,
                                      const SaveOptions& options = {});

/// By the JSON pointer of each object in a valid scene, the keys that the reader looks for there. The schema is held
/// to this.
using KeysByPointer = std::map<std::string, std::set<std::string>>;
[[nodiscard]] Result<KeysByPointer> keys_known_in(const std::filesystem::path& file);

}  // namespace narrowscope
