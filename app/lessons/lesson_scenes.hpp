/// The scenes of a lesson that is being read, and the changes that its steps make to them.
#pragma once

#include "app/document/document.hpp"
#include "app/formats/json_reader.hpp"

#include <filesystem>

namespace narrowscope {

/// A scene, with the JSON that later changes start from.
struct LessonScene {
    std::shared_ptr<const Json> json;
    std::filesystem::path file;  ///< Its meshes are found from here.
    std::shared_ptr<const Document> document;
};

/// Each function throws an `InputError`.
class LessonScenes {
public:
    /// `scenes` maps names to scenes, or to their files.
    LessonScenes(const JsonValue& scenes, const std::filesystem::path& lesson_file);

    [[nodiscard]] const LessonScene& first() const { return scenes_.front(); }
    [[nodiscard]] const LessonScene& named(const JsonValue& name) const;
    /// `change` maps the names of objects, or "settings", to the keys that replace theirs.
    [[nodiscard]] LessonScene changed(const LessonScene& scene, const JsonValue& change);

private:
    [[nodiscard]] LessonScene build(Json json, const std::filesystem::path& file, const JsonValue& place);

    std::vector<std::string> names_;
    std::vector<LessonScene> scenes_;
    std::size_t bytes_ = 0;
};

/// The edits that make the objects and settings which `change` names as they are in `changed`.
[[nodiscard]] std::vector<Edit> edits_towards(const Scene& changed, const JsonValue& change);

}  // namespace narrowscope
