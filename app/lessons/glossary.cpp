#include "app/lessons/glossary.hpp"

#include "app/document/limits.hpp"
#include "app/draw/overlay_switches.hpp"
#include "app/formats/files.hpp"
#include "app/formats/json_reader.hpp"
#include "app/formats/resources.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t most_lights = 32;

std::vector<std::string> read_lights(JsonObject& object, std::string_view key) {
    const std::optional<JsonValue> list = object.find(key);
    if (!list) return {};
    return list->read_list(most_lights, [](const JsonValue& item) { return item.as<std::string>(); });
}

Term read_term(const JsonValue& value) {
    JsonObject object(value);
    Term term{object.require("term").as<std::string>(), object.require("meaning").as<std::string>()};
    object.read("bullet", term.bullet);
    object.read("physx", term.physx);
    object.read("bepu", term.bepu);
    term.legend = read_lights(object, "legend");
    term.labels = read_lights(object, "labels");
    if (const std::optional<JsonValue> list = object.find("overlays")) {
        std::vector<std::string_view> names;
        for (const OverlaySwitch& overlay : overlay_switches())
            names.emplace_back(overlay.name);
        term.overlays = list->read_list(most_lights, [&](const JsonValue& item) {
            return overlay_switches()[item.choice(names, "kind of overlay")].flag;
        });
    }
    object.finish();
    return term;
}

}  // namespace

const Term* Glossary::find(std::string_view name) const {
    std::string key = lower_case(name);
    for (const char ending : {'s', 'e', '\0'}) {
        if (const auto found = terms_.find(key); found != terms_.end()) return &found->second;
        if (!key.ends_with(ending)) break;
        key.pop_back();
    }
    return nullptr;
}

void Glossary::read(const JsonValue& list) {
    for (const Term& term : list.read_list(limits::glossary_terms, read_term))
        terms_[lower_case(term.name)] = term;
}

Result<Glossary> shipped_glossary() {
    const std::filesystem::path file = data_folder() / "assets" / "glossary.json";
    const Result<Json> json = read_json_file(file);
    if (!json) return tl::make_unexpected(json.error());
    try {
        ReadNotes notes;
        Glossary glossary;
        glossary.read(JsonValue(*json, notes));
        return glossary;
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

}  // namespace narrowscope
