#include "app/ui/query_fields.hpp"

#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/filter_fields.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

void show_hit_row(Ui& ui, ObjectId query, BodyId body, const char* glyph, Colour colour, std::string_view detail) {
    const ObjectId object = ui.session.live().object_of(body);
    const std::string name(ui.session.live().name_of(body));
    const bool pressed = list_row(ui, glyph, colour, name, detail, ui.hover.contains(object));
    name_item(ui, "hit/" + name);
    if (ImGui::IsItemHovered()) ui.next_hover = {object};
    if (pressed) ui.session.select_pair(query, object);
}

std::string hit_detail(const QueryDescription& query, const QueryHit& hit, Response response) {
    if (!query.is_cast()) return "overlaps";
    if (!hit.initial_overlap) return fmt::format("{} at {}", name_of(response), length_text(hit.distance));
    if (hit.distance < 0) return fmt::format("{}, {} deep", name_of(response), length_text(-hit.distance));
    return fmt::format("{}, starts inside", name_of(response));
}

/// Rows of an open combo, each with a tick where `ticked` says so. Returns the one that was clicked.
template <typename Names, typename Ticked>
std::optional<std::size_t> pick_name(Ui& ui, const Names& names, Ticked ticked) {
    std::optional<std::size_t> picked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(names.size()), ImGui::GetFontSize() + ui.theme.px(6));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const auto index = static_cast<std::size_t>(row);
            ui.cover(names[index]);
            ImGui::PushID(row);
            if (list_row(ui, ticked(index) ? icon::check : "", ui.theme.accent, names[index], "", ticked(index)))
                picked = index;
            name_item(ui, fmt::format("choice/{}", names[index]));
            ImGui::PopID();
        }
    }
    return picked;
}

/// A combo for one of `names`.
template <typename Names>
std::optional<std::size_t> choose_one_name(Ui& ui, const char* name, const Names& names, std::size_t chosen) {
    if (!begin_name_combo(ui, name, names[chosen])) return std::nullopt;
    const std::optional<std::size_t> picked = pick_name(ui, names, [&](std::size_t index) { return index == chosen; });
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return picked;
}

/// A combo for any number of `names`. Returns the one to tick or untick.
template <typename Names, typename Ticked>
std::optional<std::size_t> toggle_one_name(Ui& ui, const char* name, const Names& names, Ticked ticked) {
    std::vector<std::string_view> chosen;
    constexpr std::size_t most_shown = 8;
    for (std::size_t index = 0; index < names.size() && chosen.size() < most_shown; ++index)
        if (ticked(index)) chosen.push_back(names[index]);
    if (!begin_name_combo(ui, name, chosen.empty() ? "None" : fmt::format("{}", fmt::join(chosen, ", "))))
        return std::nullopt;
    const std::optional<std::size_t> picked = pick_name(ui, names, ticked);
    ImGui::EndCombo();
    return picked;
}

/// In the order of `Scene::body_names`.
ObjectId listed_body(const Scene& scene, std::size_t index) {
    return index < scene.bodies.size() ? scene.bodies[index].id : scene.soft_bodies[index - scene.bodies.size()].id;
}

bool edit_query_shape(Ui& ui, ShapeDescription& shape) {
    const std::array<Geometry, 5> kinds{Sphere{0.3}, Box{Vec3{0.3}}, Capsule{0.25, 0.3}, Cylinder{0.3, 0.3},
                                        Cone{0.3, 0.3}};
    std::vector<std::string_view> names{"Sphere", "Box", "Capsule", "Cylinder", "Cone"};
    if (shape.type() == ShapeType::hull) names.emplace_back("Hull");
    field_label(ui, "Shape", "Any convex shape. A hull comes from the scene file.");
    const auto now = static_cast<std::size_t>(shape.type());
    if (const auto picked = choose_one_name(ui, "Shape", names, now); picked && *picked != now) {
        shape = ShapeDescription::build(kinds.at(*picked)).value();
        return true;
    }
    const std::optional<ShapeDescription> resized = edit_shape(ui, shape);
    if (resized) shape = *resized;
    return resized.has_value();
}

constexpr std::array query_response_labels{"None", "Touch", "Block"};

bool edit_query_channels(Ui& ui, QueryFilter& filter) {
    if (filter.by_object_type) {
        muted_text(ui, "It finds the bodies of these channels, whatever their responses.");
        return channel_set_fields(ui, filter.object_types);
    }
    bool changed = channel_field(ui, "Channel", filter.channel, "Each body has a response to this channel.");
    Filter answers{filter.channel, filter.blocks, filter.touches};
    changed |= response_fields(ui, answers);
    filter.blocks = answers.blocks;
    filter.touches = answers.touches;
    return changed;
}

bool edit_ignored_bodies(Ui& ui, std::vector<ObjectId>& ignored) {
    const Scene& scene = ui.session.scene();
    field_label(ui, "Ignore", "Bodies that it never sees, such as the one that fires it.");
    const auto listed = [&](std::size_t index) { return std::ranges::count(ignored, listed_body(scene, index)) > 0; };
    const std::optional<std::size_t> toggled = toggle_one_name(ui, "Ignore", scene.body_names(), listed);
    if (toggled && std::erase(ignored, listed_body(scene, *toggled)) == 0)
        ignored.push_back(listed_body(scene, *toggled));
    return toggled.has_value();
}

bool edit_cached_body(Ui& ui, ObjectId& cached) {
    const Scene& scene = ui.session.scene();
    field_label(ui, "Try first", "A cached body, tested before the trees so that its hit shortens the search.");
    const auto chosen = [&](std::size_t index) { return cached == listed_body(scene, index); };
    const std::optional<std::size_t> toggled = toggle_one_name(ui, "Try first", scene.body_names(), chosen);
    if (toggled) cached = chosen(*toggled) ? ObjectId{} : listed_body(scene, *toggled);
    return toggled.has_value();
}

bool edit_rule_value(Ui& ui, QueryRule& rule) {
    if (rule.test == RuleTest::name_starts_with) {
        field_label(ui, "Text");
        ui.cover(rule.text);
        return text_field("text", "Any name", rule.text);
    }
    if (rule.test == RuleTest::lighter_than) return number_field(ui, "Mass", rule.value, {"kg", 0.01, 0});
    if (rule.test == RuleTest::nearer_than) return number_field(ui, "Nearer than", rule.value, {"m", 0.01, 0});
    if (rule.test != RuleTest::steeper_than) return false;
    Real slope = glm::degrees(rule.value);
    const bool changed = number_field(ui, "Slope", slope, {"°", 0.5, 0, 180, "Between the hit's normal and +Y."});
    if (changed) rule.value = slope / 180 * pi;
    return changed;
}

bool edit_rule(Ui& ui, QueryRule& rule) {
    constexpr std::array<std::string_view, rule_test_names.size()> tests{
        "Name starts with", "Body is soft",  "Body is asleep",  "Body is lighter",
        "Starts inside",    "Hit is nearer", "Slope is steeper"};
    const std::optional<std::size_t> picked = choose_one_name(ui, "Rule", tests, static_cast<std::size_t>(rule.test));
    if (picked && static_cast<RuleTest>(*picked) != rule.test) {
        rule = {static_cast<RuleTest>(*picked), rule.response};
        if (rule.has_value()) rule.value = rule.test == RuleTest::steeper_than ? pi / 4 : 2;
    }
    return picked.has_value();
}

}  // namespace

void show_query_result(Ui& ui, const QueryDescription& query) {
    const QueryAnswer& answer = *ui.session.answer(query.id);
    constexpr std::size_t most_rows = 12;
    heading(ui, "Result");
    std::size_t rows = 0;
    const auto row = [&](BodyId body, const char* glyph, Colour colour, const std::string& detail) {
        ImGui::PushID(static_cast<int>(++rows));
        show_hit_row(ui, query.id, body, glyph, colour, detail);
        ImGui::PopID();
    };
    const auto say_if_more = [&](std::size_t count, std::string_view what) {
        if (count > most_rows) muted_text(ui, fmt::format("and {} more {}", count - most_rows, what));
    };
    for (const QueryHit& touch : std::span(answer.touches).first(std::min(most_rows, answer.touches.size())))
        row(touch.body, icon::ring, palette::query_touch, hit_detail(query, touch, Response::touch));
    say_if_more(answer.touches.size(), "touches");
    if (answer.block)
        row(answer.block->body, icon::circle, palette::query_block, hit_detail(query, *answer.block, Response::block));
    for (const QueryContact& contact : std::span(answer.contacts).first(std::min(most_rows, answer.contacts.size())))
        row(contact.body, icon::link, palette::penetration, "contact, " + length_text(contact.distance));
    say_if_more(answer.contacts.size(), "contacts");
    if (rows > 0) ImGui::Spacing();
    if (answer.touch_buffer_full) wrapped_text("The touch buffer is full, so touches were lost.", ui.theme.warning);
    const FontScope font(ui.theme.fonts.small);
    muted_text(ui, rows == 0 ? "No hit. Ctrl+click a body to ask why."
                             : "Click a hit, or Ctrl+click any body, to ask why.");
}

bool edit_query_volume(Ui& ui, QueryDescription& query) {
    constexpr std::array types{"Ray", "Sweep", "Overlap", "Contact"};
    heading(ui, "Query");
    int type = static_cast<int>(query.type);
    const bool changed = segmented(ui, "query type", types, type);
    query.type = static_cast<QueryType>(type);
    return (query.has_shape() && edit_query_shape(ui, query.shape)) || changed;
}

bool edit_query_path(Ui& ui, QueryDescription& query) {
    bool changed = false;
    if (query.is_cast()) {
        changed |= vector_field(ui, "Direction", query.direction, {"", 0.005, -1e9, 1e9, "Of any length but zero."});
        changed |= number_field(ui, "Distance", query.max_distance, {"m", 0.02, 0});
    }
    if (query.can_inflate())
        changed |=
            number_field(ui, "Inflation", query.inflation, {"m", 0.002, 0, 1e9, "Grows the shape by this radius."});
    return changed;
}

bool edit_query_filter(Ui& ui, QueryDescription& query) {
    constexpr std::array modes{"Channel", "Object type"};
    constexpr std::array counts{"Single", "Multi"};
    constexpr std::array geometries{"Simple", "Complex", "Either"};
    QueryFilter& filter = query.filter;
    heading(ui, "Filter");
    bool changed = choice_field(ui, "Asks by", modes, filter.by_object_type,
                                "A trace has a channel, and both sides must agree. An object query picks bodies by "
                                "their own channel.");
    if (query.is_cast())
        changed |=
            choice_field(ui, "Hits", counts, filter.multi, "Single keeps the nearest block; multi, touches too.");
    changed |= edit_query_channels(ui, filter);
    changed |= edit_ignored_bodies(ui, query.ignored);
    changed |= mask_field(ui, filter.mask);
    int geometry = static_cast<int>(filter.geometry) - 1;
    changed |= choice_field(ui, "Geometry", geometries, geometry, "A body is seen only if it offers this kind.");
    filter.geometry = static_cast<std::uint32_t>(geometry + 1);
    return changed;
}

bool edit_query_rules(Ui& ui, QueryDescription& query) {
    heading(ui, "Rules");
    bool changed = false;
    std::optional<std::size_t> removed;
    for (std::size_t index = 0; index < query.rules.size(); ++index) {
        QueryRule& rule = query.rules[index];
        ImGui::PushID(static_cast<int>(index));
        field_label(ui, rule.is_pre_filter() ? "Pre-filter, if" : "Post-filter, if");
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ui.theme.px(8));
        changed |= edit_rule(ui, rule);
        ImGui::SameLine(0, ui.theme.px(4));
        if (icon_button(ui, "rule/remove", icon::close, "Remove this rule")) removed = index;
        changed |= edit_rule_value(ui, rule);
        changed |= choice_field(ui, "Then", query_response_labels, rule.response, "Replaces the response.");
        if (!query.is_cast() && !rule.is_pre_filter())
            wrapped_text("Only a cast's hits reach this rule.", ui.theme.warning);
        ImGui::PopID();
    }
    if (removed) query.rules.erase(query.rules.begin() + static_cast<std::ptrdiff_t>(*removed));
    const bool added = ImGui::Button("Add a rule", {-FLT_MIN, 0});
    name_item(ui, "rule/add");
    tooltip("A ready callback that changes the response, before the exact test or after it.");
    if (added) query.rules.push_back({query.is_cast() ? RuleTest::starts_inside : RuleTest::asleep});
    return changed || added || removed.has_value();
}

bool edit_query_options(Ui& ui, QueryDescription& query) {
    constexpr std::array triangles{"Nearest", "Any", "All"};
    QueryOptions& options = query.options;
    heading(ui, "Options");
    bool changed = switch_field(ui, "Static pruner", options.search_static, "Searches the static bodies.");
    changed |= switch_field(ui, "Dynamic pruner", options.search_dynamic, "Searches the bodies that can move.");
    changed |= switch_field(ui, "Any hit", options.any_hit, "Stops at the first hit, which need not be the nearest.");
    if (query.is_cast()) {
        changed |= switch_field(ui, "No block", options.no_block, "Makes every block a touch.");
        changed |= choice_field(ui, "Triangles", triangles, options.hits.mesh_hits,
                                "Which hits on one mesh, heightfield or soft body are reported.");
    }
    if (query.type == QueryType::sweep)
        changed |= switch_field(ui, "Measure depth", options.hits.measure_initial_overlap,
                                "A sweep that starts inside reports how deep it is, and the way out.");
    int capacity = static_cast<int>(options.touch_capacity);
    changed |= count_field(ui, "Touch buffer", capacity, {"", 0.1, 0, 1e6, "The most touches that are kept."});
    options.touch_capacity = static_cast<std::size_t>(std::max(capacity, 0));
    return edit_cached_body(ui, query.cached) || changed;
}

}  // namespace narrowscope::ui
