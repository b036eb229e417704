#include "app/lessons/lesson_scenes.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/scene_words.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

/// The member with that key in any letter case, which is made if there is none.
Json& member_in_any_case(Json& object, const std::string& key) {
    for (auto item = object.begin(); item != object.end(); ++item)
        if (same_word(item.key(), key)) return *item;
    return object[key];
}

Json* object_called(Json& scene, const std::string& name) {
    for (const char* list : {"bodies", "soft_bodies", "queries"})
        for (Json& object : member_in_any_case(scene, list))
            if (member_in_any_case(object, "name") == name) return &object;
    return name == "settings" ? &member_in_any_case(scene, name) : nullptr;
}

}  // namespace

LessonScenes::LessonScenes(const JsonValue& scenes, const std::filesystem::path& lesson_file) {
    if (!scenes.json().is_object() || scenes.json().empty()) scenes.fail_expecting("an object from names to scenes");
    if (scenes.json().size() > limits::lesson_scenes)
        scenes.fail(fmt::format("there are more than the limit of {}", limits::lesson_scenes));
    for (auto item = scenes.json().begin(); item != scenes.json().end(); ++item) {
        const JsonValue place(*item, scenes.notes(), scenes.path() + "." + item.key());
        const std::filesystem::path file =
            item->is_string() ? locate_file(lesson_file.parent_path(), place.as<std::string>()) : lesson_file;
        Result<Json> json = item->is_string() ? read_json_file(file) : Result<Json>(*item);
        if (!json) place.fail(json.error());
        if (!json->is_object()) place.fail_expecting("a scene, or the name of a scene file");
        if (Json& format = member_in_any_case(*json, "format"); format.is_null()) format = scene_format_name;
        // The scenes inside a lesson of this version are of this one, whatever later versions bring.
        if (Json& version = member_in_any_case(*json, "version"); version.is_null()) version = 1;
        names_.push_back(item.key());
        scenes_.push_back(build(std::move(*json), file, place));
    }
}

LessonScene LessonScenes::build(Json json, const std::filesystem::path& file, const JsonValue& place) {
    const std::string text = compact_json(json);
    bytes_ += text.size();
    if (bytes_ > limits::json_bytes)
        place.fail(
            fmt::format("the scenes and their changed copies pass the limit of {} MiB", limits::json_bytes >> 20U));
    const auto without_file = [&](const std::string& message) { return message.substr(file.string().size() + 2); };
    Result<LoadedDocument> loaded = parse_scene(text, file);
    if (!loaded) place.fail(without_file(loaded.error()));
    for (const std::string& warning : loaded->warnings)
        place.notes().warn(fmt::format("{}: {}", place.path(), without_file(warning)));
    loaded->document.frame = 0;
    return {std::make_shared<const Json>(std::move(json)), file,
            std::make_shared<const Document>(std::move(loaded->document))};
}

const LessonScene& LessonScenes::named(const JsonValue& name) const {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    return scenes_[name.choice(names, "scene of this lesson")];
}

LessonScene LessonScenes::changed(const LessonScene& scene, const JsonValue& change) {
    if (!change.json().is_object()) change.fail_expecting("an object from names to their new keys");
    Json json = *scene.json;
    for (auto item = change.json().begin(); item != change.json().end(); ++item) {
        const JsonValue keys(*item, change.notes(), change.path() + "." + item.key());
        Json* object = object_called(json, item.key());
        if (object == nullptr) change.fail(fmt::format("the scene names no object {}", in_quotes(item.key())));
        if (!item->is_object()) keys.fail_expecting("an object in { }");
        for (auto key = item->begin(); key != item->end(); ++key) {
            if (same_word(key.key(), "name")) keys.fail("a change cannot rename an object");
            member_in_any_case(*object, key.key()) = *key;
        }
    }
    return build(std::move(json), scene.file, change);
}

std::vector<Edit> edits_towards(const Scene& changed, const JsonValue& change) {
    std::vector<Edit> edits;
    for (auto item = change.json().begin(); item != change.json().end(); ++item) {
        const ObjectId id = changed.id_named(item.key());
        if (const BodyDescription* body = changed.find_body(id))
            edits.emplace_back(ChangeBody{*body});
        else if (const SoftBodyDescription* soft = changed.find_soft_body(id))
            edits.emplace_back(ChangeSoftBody{*soft});
        else if (const QueryDescription* query = changed.find_query(id))
            edits.emplace_back(ChangeQuery{*query});
        else
            edits.emplace_back(ChangeSettings{changed.settings});
    }
    return edits;
}

}  // namespace narrowscope
