#include "app/formats/view_json.hpp"

#include "app/document/limits.hpp"
#include "app/draw/overlay_switches.hpp"
#include "app/formats/body_json.hpp"
#include "app/formats/element_words.hpp"
#include "app/formats/text.hpp"

#include <set>

namespace narrowscope {
namespace {

constexpr std::int64_t largest_view_index = std::numeric_limits<std::int32_t>::max();
constexpr std::array<std::string_view, 2> up_axis_words{"y", "z"};
constexpr std::array<std::string_view, 3> cut_axis_words{"x", "y", "z"};
constexpr std::array<std::string_view, 2> colouring_words{"volume-ratio", "stress"};

void read_bounded(JsonObject& object, std::string_view key, Real& number, Real low, Real high) {
    const std::optional<JsonValue> value = object.find(key);
    if (!value) return;
    number = value->as<Real>();
    if (!(number >= low && number <= high))
        value->fail(fmt::format("must be between {:g} and {:g}, not {}", low, high, number));
}

template <typename Whole>
void read_index(JsonObject& object, std::string_view key, Whole& number, std::int64_t low = 0) {
    if (const auto value = object.find(key)) number = static_cast<Whole>(value->integer(low, largest_view_index));
}

/// A name, or [name, 2] for the second object that entered the run with it.
ObjectId read_run_object(const JsonValue& value, const ObjectNames& names) {
    const bool counted = value.json().is_array() && value.json().size() == 2;
    const auto name = (counted ? value[0] : value).as<std::string>();
    const auto nth = static_cast<std::size_t>(counted ? value[1].integer(1, largest_view_index) : 1);
    if (names.find(name) == nullptr) value.fail(unknown_name("body or query", name, names.names()));
    if (names.find(name, nth) == nullptr)
        value.fail(fmt::format("fewer than {} objects are called {}", nth, in_quotes(name)));
    return names.find(name, nth)->id;
}

std::vector<ObjectId> read_run_objects(const JsonValue& list, const ObjectNames& names, std::size_t limit) {
    std::set<ObjectId> seen;
    return list.read_list(limit, [&](const JsonValue& value) {
        const ObjectId id = read_run_object(value, names);
        if (!seen.insert(id).second) value.fail(in_quotes(names.find(id)->name) + " is named twice");
        return id;
    });
}

Json run_objects_json(std::span<const ObjectId> objects, const ObjectNames& names) {
    Json list = Json::array();
    for (const ObjectId id : objects)
        if (const NamedObject* object = names.find(id))
            list.push_back(object->nth == 1 ? Json(object->name) : Json::array({object->name, object->nth}));
    return list;
}

std::optional<Cursor> read_cursor(JsonObject& object) {
    const std::optional<JsonValue> phase = object.find("phase");
    const std::optional<JsonValue> pairs = object.find("pairs");
    const std::optional<JsonValue> iteration = object.find("iteration");
    if (!object.find("frame") && !phase && !pairs && !iteration) return std::nullopt;

    Cursor cursor{.frame = object.require("frame").integer(0, limits::frames)};
    std::array<std::string_view, all_phases.size()> phase_words;
    std::ranges::transform(all_phases, phase_words.begin(), [](Phase each) { return name_of(each); });
    if (phase) cursor.phase = all_phases[phase->choice(phase_words, "phase")];
    if (pairs && cursor.phase != Phase::narrowphase) pairs->fail(R"(needs "phase": "narrowphase")");
    if (pairs) cursor.pairs = static_cast<std::size_t>(pairs->integer(0, largest_view_index));
    read_index(object, "iteration", cursor.iteration);
    return cursor;
}

ElementKey read_element_key(const JsonValue& value) {
    JsonObject object(value);
    ElementKey key{static_cast<ElementKind>(object.require("kind").choice(element_kind_words, "kind of element"))};
    read_index(object, "index", key.index);
    read_index(object, "other_slot", key.other_slot);
    read_index(object, "other_index", key.other_index);
    read_index(object, "repeat", key.repeat);
    object.finish();
    return key;
}

Json element_key_json(const ElementKey& key) {
    Json object{{"kind", element_kind_words.at(static_cast<std::size_t>(key.kind))}, {"index", key.index}};
    if (key.other_slot != 0) object["other_slot"] = key.other_slot;
    if (key.other_index != 0) object["other_index"] = key.other_index;
    if (key.repeat != 0) object["repeat"] = key.repeat;
    return object;
}

Camera read_camera(const JsonValue& value) {
    // The camera may follow a body that has flown far beyond the range of a scene's own numbers.
    constexpr Real farthest = 1e30;
    JsonObject object(value);
    Camera camera;
    object.read("target", camera.target);
    if (!(largest_component(abs(camera.target)) <= farthest)) object.require("target").fail("is too far away");
    read_bounded(object, "distance", camera.distance, limits::smallest, farthest);
    read_bounded(object, "yaw", camera.yaw, -farthest, farthest);
    read_bounded(object, "pitch", camera.pitch, -pi, pi);
    object.read("orthographic", camera.orthographic);
    if (const auto up = object.find("up"))
        camera.up_axis = static_cast<UpAxis>(up->choice(up_axis_words, "vertical axis"));
    object.finish();
    return camera;
}

Json camera_json(const Camera& camera) {
    Json object{{"target", json_of(camera.target)},
                {"distance", camera.distance},
                {"yaw", camera.yaw},
                {"pitch", camera.pitch}};
    if (camera.orthographic) object["orthographic"] = true;
    if (camera.up_axis != UpAxis::y) object["up"] = up_axis_words[static_cast<std::size_t>(camera.up_axis)];
    return object;
}

/// They are listed as changes to the usual ones, so a file still shows the bodies when later versions add switches.
Overlays read_overlays(const JsonValue& value) {
    JsonObject object(value);
    Overlays overlays;
    std::vector<std::string_view> words;
    for (const OverlaySwitch& overlay : overlay_switches())
        words.emplace_back(overlay.name);
    for (const bool shown : {true, false}) {
        const std::optional<JsonValue> list = object.find(shown ? "show" : "hide");
        for (std::size_t index = 0; list && index < list->list_size(words.size()); ++index)
            overlays.*overlay_switches()[(*list)[index].choice(words, "kind of overlay")].flag = shown;
    }
    object.read("selection_only", overlays.selection_only);
    object.read("follow_phase", overlays.follow_phase);
    if (const auto depth = object.find("tree_depth"))
        overlays.tree_depth = static_cast<int>(depth->integer(-1, limits::objects));
    TetraView& tetras = overlays.tetra_view;
    if (const auto colouring = object.find("tetra_colouring"))
        tetras.colouring = static_cast<TetraColouring>(colouring->choice(colouring_words, "colouring"));
    if (const auto axis = object.find("cut_axis"))
        tetras.cut_axis = static_cast<int>(axis->choice(cut_axis_words, "coordinate axis"));
    read_bounded(object, "cut", tetras.cut, 0, 1);
    object.finish();
    return overlays;
}

Json overlays_json(const Overlays& overlays) {
    const Overlays usual;
    Json object = Json::object();
    for (const OverlaySwitch& overlay : overlay_switches())
        if (overlays.*overlay.flag != usual.*overlay.flag)
            object[overlays.*overlay.flag ? "show" : "hide"].push_back(overlay.name);
    if (overlays.selection_only != usual.selection_only) object["selection_only"] = overlays.selection_only;
    if (overlays.follow_phase != usual.follow_phase) object["follow_phase"] = overlays.follow_phase;
    if (overlays.tree_depth != usual.tree_depth) object["tree_depth"] = overlays.tree_depth;
    const TetraView& tetras = overlays.tetra_view;
    if (tetras == usual.tetra_view) return object;
    object["tetra_colouring"] = colouring_words[static_cast<std::size_t>(tetras.colouring)];
    object["cut_axis"] = cut_axis_words[static_cast<std::size_t>(tetras.cut_axis)];
    object["cut"] = tetras.cut;
    return object;
}

Bookmark read_bookmark(const JsonValue& value, const ObjectNames& names) {
    JsonObject object(value);
    Bookmark bookmark;
    object.read("note", bookmark.note);
    bookmark.view = read_view(object, names);
    (void)object.require("frame");
    if (const auto name = object.find("algorithm")) bookmark.algorithm = read_pair_algorithm(*name);
    object.read("flat", bookmark.flat);
    object.finish();
    bookmark.unknown_keys = object.take_unknown_keys();
    return bookmark;
}

Json bookmark_json(const Bookmark& bookmark, const ObjectNames& names) {
    Json object = Json::object();
    if (!bookmark.note.empty()) object["note"] = bookmark.note;
    write_view(object, bookmark.view, names);
    if (bookmark.algorithm) object["algorithm"] = name_of(*bookmark.algorithm);
    if (bookmark.flat) object["flat"] = true;
    restore_unknown_keys(object, bookmark.unknown_keys);
    return object;
}

std::string_view limit_key(BreakKind kind) {
    return kind == BreakKind::penetration ? "depth" : "angle";
}

Breakpoint read_breakpoint(const JsonValue& value, const ObjectNames& names) {
    JsonObject object(value);
    const auto kind = static_cast<BreakKind>(object.require("type").choice(break_kind_names, "kind of breakpoint"));
    Breakpoint breakpoint = default_breakpoint(kind);
    if (has_limit(kind)) object.read(limit_key(kind), breakpoint.limit);
    if (const auto list = object.find("objects")) {
        std::vector<ObjectId> objects = read_run_objects(*list, names, 2);
        objects.resize(2);
        breakpoint.a = objects[0];
        breakpoint.b = objects[1];
    }
    object.read("enabled", breakpoint.enabled);
    if (const Result<void> valid = names.check(breakpoint); !valid) value.fail(valid.error());
    object.finish();
    breakpoint.unknown_keys = object.take_unknown_keys();
    return breakpoint;
}

Json breakpoint_json(const Breakpoint& breakpoint, const ObjectNames& names) {
    Json object{{"type", name_of(breakpoint.kind)}};
    if (has_limit(breakpoint.kind)) object[std::string(limit_key(breakpoint.kind))] = breakpoint.limit;
    if (Json objects = run_objects_json(std::array{breakpoint.a, breakpoint.b}, names); !objects.empty())
        object["objects"] = std::move(objects);
    if (!breakpoint.enabled) object["enabled"] = false;
    restore_unknown_keys(object, breakpoint.unknown_keys);
    return object;
}

}  // namespace

Algorithm read_pair_algorithm(const JsonValue& name) {
    const std::vector<std::string_view> names = pair_algorithm_names();
    return *algorithm_named(names[name.choice(names, "pair algorithm")]);
}

View read_view(JsonObject& object, const ObjectNames& names) {
    View view{.cursor = read_cursor(object)};
    if (const auto list = object.find("selection"))
        view.selection = Selection{read_run_objects(*list, names, limits::objects + limits::queries)};
    if (const auto element = object.find("element")) {
        if (!view.selection || view.selection->objects.size() != 1) element->fail(R"(needs a "selection" of one body)");
        view.selection->element = read_element_key(*element);
    }
    if (const auto camera = object.find("camera")) view.camera = read_camera(*camera);
    if (const auto overlays = object.find("overlays")) view.overlays = read_overlays(*overlays);
    return view;
}

void write_view(Json& object, const View& view, const ObjectNames& names) {
    if (const std::optional<Cursor>& cursor = view.cursor) {
        object["frame"] = cursor->frame;
        if (cursor->phase) object["phase"] = name_of(*cursor->phase);
        if (cursor->pairs) object["pairs"] = *cursor->pairs;
        if (cursor->iteration > 0) object["iteration"] = cursor->iteration;
    }
    if (const std::optional<Selection>& selection = view.selection) {
        object["selection"] = run_objects_json(selection->objects, names);
        if (selection->element && object["selection"].size() == 1)
            object["element"] = element_key_json(*selection->element);
    }
    if (view.camera) object["camera"] = camera_json(*view.camera);
    if (view.overlays) object["overlays"] = overlays_json(*view.overlays);
}

void read_breakpoints_and_bookmarks(JsonObject& root, Document& document) {
    const std::optional<JsonValue> breakpoints = root.find("breakpoints");
    const std::optional<JsonValue> bookmarks = root.find("bookmarks");
    if (!breakpoints && !bookmarks) return;
    const ObjectNames names(document);
    if (breakpoints)
        document.breakpoints = breakpoints->read_list(
            limits::breakpoints, [&](const JsonValue& value) { return read_breakpoint(value, names); });
    if (bookmarks)
        document.bookmarks = bookmarks->read_list(limits::bookmarks,
                                                  [&](const JsonValue& value) { return read_bookmark(value, names); });
    std::ranges::stable_sort(document.bookmarks, {}, &Bookmark::frame);
}

void write_breakpoints_and_bookmarks(Json& root, const Document& document) {
    if (document.breakpoints.empty() && document.bookmarks.empty()) return;
    const ObjectNames names(document);
    for (const Breakpoint& breakpoint : document.breakpoints)
        if (names.check(breakpoint)) root["breakpoints"].push_back(breakpoint_json(breakpoint, names));
    for (const Bookmark& bookmark : document.bookmarks)
        root["bookmarks"].push_back(bookmark_json(bookmark, names));
}

}  // namespace narrowscope
