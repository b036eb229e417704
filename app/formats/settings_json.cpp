#include "app/formats/settings_json.hpp"

#include "app/document/checks.hpp"
#include "app/formats/shape_json.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 2> manifold_names{"full-patch", "one-point"};
constexpr std::array<std::string_view, 2> pruner_mode_names{"incremental", "full"};
constexpr std::array pruner_mode_keys{std::pair{"static_pruner", &PrunerSettings::static_mode},
                                      std::pair{"dynamic_pruner", &PrunerSettings::dynamic_mode}};

/// Calls `visit(key, value, default)` for each plain setting, so that reading and writing cannot disagree.
template <typename Settings, typename Visit>
void for_each_setting(Settings& settings, Visit visit) {
    const WorldSettings usual;
    visit("gravity", settings.gravity, usual.gravity);
    visit("time_step", settings.time_step, usual.time_step);
    visit("sleeping", settings.sleeping, usual.sleeping);
    visit("dynamics", settings.dynamics, usual.dynamics);
    visit("velocity_iterations", settings.velocity_iterations, usual.velocity_iterations);
    visit("position_iterations", settings.position_iterations, usual.position_iterations);
    visit("soft_substeps", settings.soft_substeps, usual.soft_substeps);
    visit("tree_margin", settings.broadphase.margin, usual.broadphase.margin);
    visit("tree_look_ahead", settings.broadphase.look_ahead, usual.broadphase.look_ahead);
    visit("pruner_rebuild_steps", settings.pruners.rebuild_steps, usual.pruners.rebuild_steps);
    visit("fix_inner_edges", settings.narrowphase.fix_inner_edges, usual.narrowphase.fix_inner_edges);
    visit("search_tolerance", settings.narrowphase.search.tolerance, usual.narrowphase.search.tolerance);
    visit("search_iterations", settings.narrowphase.search.max_iterations, usual.narrowphase.search.max_iterations);
    visit("search_margin", settings.narrowphase.search.margin, usual.narrowphase.search.margin);
}

ShapeType read_table_type(const JsonValue& value) {
    std::array<std::string_view, shape_type_count> names;
    for (std::size_t index = 0; index < names.size(); ++index)
        names[index] = name_of(static_cast<ShapeType>(index));
    return static_cast<ShapeType>(value.choice(names, "shape type"));
}

void read_dispatch_cell(const JsonValue& value, DispatchTable& table) {
    JsonObject cell(value);
    const ShapeType a = read_table_type(cell.require("a"));
    const ShapeType b = read_table_type(cell.require("b"));
    std::vector<Algorithm> handlers = handlers_for(a, b);
    handlers.push_back(Algorithm::none);
    std::vector<std::string_view> names;
    names.reserve(handlers.size());
    for (const Algorithm handler : handlers)
        names.push_back(name_of(handler));
    const std::string meaning = fmt::format("handler for {} and {}", name_of(a), name_of(b));
    table.assign(a, b, handlers[cell.require("algorithm").choice(names, meaning)]);
    cell.finish();
}

Json changed_cells(const DispatchTable& table) {
    const DispatchTable usual = world_dispatch_table();
    Json cells = Json::array();
    for (std::size_t row = 0; row < shape_type_count; ++row) {
        for (std::size_t column = row; column < shape_type_count; ++column) {
            const auto a = static_cast<ShapeType>(row);
            const auto b = static_cast<ShapeType>(column);
            if (table.at(a, b) == usual.at(a, b)) continue;
            cells.push_back({{"a", name_of(a)}, {"b", name_of(b)}, {"algorithm", name_of(table.at(a, b).algorithm)}});
        }
    }
    return cells;
}

}  // namespace

WorldSettings read_settings(const JsonValue& value) {
    JsonObject object(value);
    WorldSettings settings;
    for_each_setting(settings, [&](const char* key, auto& setting, const auto&) { object.read(key, setting); });
    if (const std::optional<JsonValue> mode = object.find("manifold"))
        settings.narrowphase.manifold = static_cast<ManifoldMode>(mode->choice(manifold_names, "manifold mode"));
    for (const auto& [key, member] : pruner_mode_keys)
        if (const std::optional<JsonValue> mode = object.find(key))
            settings.pruners.*member = static_cast<PrunerMode>(mode->choice(pruner_mode_names, "pruner mode"));
    if (const std::optional<JsonValue> cells = object.find("dispatch"))
        for (std::size_t index = 0; index < cells->list_size(shape_type_count * shape_type_count); ++index)
            read_dispatch_cell((*cells)[index], settings.narrowphase.table);
    object.check(check_settings(settings));
    object.finish();
    return settings;
}

Json settings_json(const WorldSettings& settings) {
    Json object = Json::object();
    for_each_setting(settings, [&](const char* key, const auto& setting, const auto& usual) {
        write_unless_default(object, key, setting, usual);
    });
    if (settings.narrowphase.manifold != NarrowphaseSettings{}.manifold)
        object["manifold"] = manifold_names[static_cast<std::size_t>(settings.narrowphase.manifold)];
    for (const auto& [key, member] : pruner_mode_keys)
        if (settings.pruners.*member != PrunerSettings{}.*member)
            object[key] = pruner_mode_names[static_cast<std::size_t>(settings.pruners.*member)];
    if (Json cells = changed_cells(settings.narrowphase.table); !cells.empty()) object["dispatch"] = std::move(cells);
    return object;
}

}  // namespace narrowscope
