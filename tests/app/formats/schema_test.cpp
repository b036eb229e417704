/// Holds the published schema to the keys that the reader asks for. tests/test_schema.py validates files against it.
#include "app/formats/files.hpp"
#include "app/formats/json.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

Json json_in_file(const std::filesystem::path& file) {
    return read_file(file, 1U << 20U).and_then(parse_json).value();
}

/// By the pointer of each part of the schema that describes an object: the keys that the reader asked for there.
class SchemaWalk {
public:
    explicit SchemaWalk(const Json& schema) : schema_(&schema) {}

    void follow(const std::filesystem::path& sample) {
        known_ = keys_known_in(sample).value();
        visit("", json_in_file(sample), "");
    }

    KeysByPointer asked;

private:
    [[nodiscard]] const Json& part_at(const std::string& place) const { return schema_->at(Json::json_pointer(place)); }

    void visit(const std::string& place, const Json& value, const std::string& pointer) {
        const Json& part = part_at(place);
        if (part.contains("$ref")) return visit(part["$ref"].get<std::string>().substr(1), value, pointer);
        if (value.is_array() && part.contains("items") && part["items"].is_object())
            for (std::size_t index = 0; index < value.size(); ++index)
                visit(place + "/items", value[index], fmt::format("{}/{}", pointer, index));
        if (!value.is_object()) return;
        if (part.contains("oneOf")) {
            for (std::size_t index = 0; index < part["oneOf"].size(); ++index) {
                const Json& types = part["oneOf"][index].at("properties").at("type").at("enum");
                if (std::find(types.begin(), types.end(), value.at("type")) != types.end())
                    visit(fmt::format("{}/oneOf/{}", place, index), value, pointer);
            }
        }
        if (!part.contains("properties")) return;
        asked[place].merge(known_.at(pointer));
        for (auto item = value.begin(); item != value.end(); ++item)
            visit(fmt::format("{}/properties/{}", place, item.key()), *item, fmt::format("{}/{}", pointer, item.key()));
    }

    const Json* schema_;
    KeysByPointer known_;
};

void collect_schema_keys(const Json& part, const std::string& place, KeysByPointer& keys) {
    if (!part.is_structured()) return;
    if (part.contains("properties"))
        for (const auto& property : part["properties"].items())
            keys[place].insert(property.key());
    for (const auto& item : part.items())
        collect_schema_keys(item.value(), fmt::format("{}/{}", place, item.key()), keys);
}

}  // namespace

TEST_CASE("The schema lists exactly the keys that the reader knows, and the samples reach all of it") {
    const std::filesystem::path root = NARROWSCOPE_SOURCE_DIR;
    const Json schema = json_in_file(root / "docs/scene.schema.json");
    SchemaWalk walk(schema);
    for (const char* sample : {"version_1.json", "version_1_soft.json", "version_1_run.json", "version_1_robot.json"})
        walk.follow(root / "tests/app/formats/samples" / sample);

    KeysByPointer listed;
    collect_schema_keys(schema, "", listed);
    CHECK(listed.size() > 40);
    for (const auto& entry : listed) {
        INFO("at #" << entry.first);
        CHECK(entry.second == walk.asked[entry.first]);
    }
}

}  // namespace narrowscope
