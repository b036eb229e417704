#include "app/formats/preferences.hpp"

#include "app/formats/files.hpp"
#include "app/formats/json_reader.hpp"

#include <cstdlib>

namespace narrowscope {
namespace {

constexpr std::string_view preferences_name = "preferences.json";
constexpr std::array<std::string_view, 2> theme_words{"dark", "light"};

Result<Json> preferences_json(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::exists(file, error) ? read_json_file(file) : Json::object();
}

double read_preferred_number(const JsonValue& value, double low, double high) {
    const auto number = value.as<double>();
    if (number < low || number > high) value.fail(fmt::format("must be between {} and {}, not {}", low, high, number));
    return number;
}

Result<Preferences> read_preferences(const Json& json) {
    try {
        ReadNotes notes;
        JsonObject object(JsonValue(json, notes));
        Preferences read;
        if (const auto theme = object.find("theme")) read.light_theme = theme->choice(theme_words, "theme") == 1;
        if (const auto scale = object.find("ui_scale")) read.ui_scale = read_preferred_number(*scale, 0.5, 4);
        if (const auto budget = object.find("memory_budget_mib"))
            read.memory_budget_mib = static_cast<int>(budget->integer(1, 1 << 20));
        if (const auto layout = object.find("layout")) {
            if (!layout->json().is_object()) layout->fail_expecting("an object in { }");
            for (auto item = layout->json().begin(); item != layout->json().end(); ++item)
                read.layout[item.key()] = read_preferred_number({*item, notes, "layout." + item.key()}, 0, 10'000);
        }
        if (const auto files = object.find("recent_files"))
            read.recent_files = files->read_list(Preferences::most_recent_files, [](const JsonValue& file) {
                return std::filesystem::path(file.as<std::string>());
            });
        return read;
    } catch (const InputError& error) {
        return failure("{}", error.what());
    }
}

/// This window's files, with those that other windows have added after the latest one.
Json merged_recent_files(const Preferences& stored, const Preferences& before, const Preferences& after) {
    const auto lists = [](const auto& files, const auto& file) { return std::ranges::count(files, file) > 0; };
    std::vector<std::filesystem::path> files = after.recent_files;
    std::size_t place = std::min<std::size_t>(1, files.size());
    for (const std::filesystem::path& file : stored.recent_files)
        if (!lists(before.recent_files, file) && !lists(files, file))
            files.insert(files.begin() + static_cast<std::ptrdiff_t>(place++), file);
    files.resize(std::min(files.size(), Preferences::most_recent_files));
    return json_list(files, [](const std::filesystem::path& file) { return file.string(); });
}

}  // namespace

std::filesystem::path config_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (const auto config = variable("XDG_CONFIG_HOME"); config.is_absolute()) return config / "narrowscope";
    const std::filesystem::path home = variable("HOME");
    return home.is_absolute() ? home / ".config" / "narrowscope" : std::filesystem::path();
}

Result<Preferences> load_preferences(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / preferences_name;
    return preferences_json(file).and_then([&](const Json& json) {
        return read_preferences(json).map_error(
            [&](const std::string& cause) { return fmt::format("{}: {}", file.string(), cause); });
    });
}

Result<void> save_preferences(const std::filesystem::path& folder, const Preferences& before,
                              const Preferences& after) {
    const std::filesystem::path file = folder / preferences_name;
    Json json = preferences_json(file).value_or(Json::object());
    const Result<Preferences> stored = read_preferences(json);
    if (!stored) json = Json::object();

    if (after.light_theme && after.light_theme != before.light_theme)
        json["theme"] = theme_words[*after.light_theme ? 1 : 0];
    if (after.ui_scale && after.ui_scale != before.ui_scale) json["ui_scale"] = *after.ui_scale;
    if (after.memory_budget_mib && after.memory_budget_mib != before.memory_budget_mib)
        json["memory_budget_mib"] = *after.memory_budget_mib;
    if (after.layout != before.layout) json["layout"] = after.layout;
    if (after.recent_files != before.recent_files)
        json["recent_files"] = merged_recent_files(stored.value_or(Preferences{}), before, after);

    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return write_file_atomically(file, pretty_json(json));
}

void note_recent_file(std::vector<std::filesystem::path>& recent, const std::filesystem::path& file) {
    const std::filesystem::path full = full_path(file);
    std::erase(recent, full);
    recent.insert(recent.begin(), full);
    recent.resize(std::min(recent.size(), Preferences::most_recent_files));
}

}  // namespace narrowscope
