#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/filter_json.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/query_json.hpp"
#include "app/formats/robot_json.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/scene_words.hpp"
#include "app/formats/settings_json.hpp"
#include "app/formats/soft_body_json.hpp"
#include "app/formats/text.hpp"
#include "app/formats/view_json.hpp"

#include <charconv>

namespace narrowscope {
namespace {

void check_format(JsonObject& root) {
    const std::optional<JsonValue> format = root.find("format");
    if (!format) reject(R"(not a scene file: it needs "format": "{}")", scene_format_name);
    if (!same_word(format->as<std::string>(), scene_format_name))
        format->fail_expecting(fmt::format("\"{}\"", scene_format_name));
    const JsonValue version = root.require("version");
    const std::int64_t number = version.integer(1, std::numeric_limits<int>::max());
    if (number > scene_format_version)
        version.fail(fmt::format("the file is of version {}, but this Narrowscope reads up to version {}; it needs a "
                                 "newer one",
                                 number, scene_format_version));
}

std::uint64_t read_stored_hash(const JsonValue& value) {
    const auto digits = value.as<std::string>();
    std::uint64_t hash = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 16 || std::from_chars(digits.data(), end, hash, 16).ptr != end)
        value.fail_expecting("16 hexadecimal digits");
    return hash;
}

RunHashes read_stored_hashes(const JsonValue& value) {
    JsonObject object(value);
    RunHashes hashes;
    if (const auto interval = object.find("interval")) hashes.interval = interval->integer(1, limits::frames);
    hashes.values = object.require("values").read_list(limits::stored_hashes, read_stored_hash);
    if (hashes.last_frame() > limits::frames)
        value.fail(fmt::format("they reach frame {}, and the limit is {}", hashes.last_frame(), limits::frames));
    object.finish();
    return hashes;
}

/// `check_edit` compares a new body with every other, which a file of many additions cannot afford. The reader has
/// checked the body itself and made its id.
Result<void> check_read_input(const NameIndex& names, const Edit& edit) {
    const Scene& scene = names.scene();
    const auto* add = std::get_if<AddBody>(&edit);
    const bool plainly_fits = add != nullptr && !add->body.name.empty() &&
                              !names.object_named(add->body.name).valid() &&
                              scene.bodies.size() + scene.soft_bodies.size() < limits::objects;
    return plainly_fits ? Result<void>() : check_edit(scene, edit);
}

SetJoint read_joint_input(JsonObject& object, const Scene& scene) {
    const JsonValue name = object.require("joint");
    if (!scene.robot) name.fail("the scene has no robot");
    const Result<std::size_t> joint = scene.robot->joint_named(name.as<std::string>());
    if (!joint) name.fail(joint.error());
    return {*joint, object.require("value").as<Real>()};
}

void note_name_given_by(const Edit& edit, NameIndex& names) {
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.body.name; }) names.note(kind.body.name, kind.body.id);
            if constexpr (requires { kind.query.name; }) names.note(kind.query.name, kind.query.id);
        },
        edit);
}

class SceneReader {
public:
    SceneReader(const std::filesystem::path& folder, LoadControl* control)
        : shapes_(folder, control), soft_sources_(shapes_, control), control_(control) {}

    LoadedDocument read(const JsonValue& value) {
        JsonObject root(value);
        Scene& scene = document_.scene;
        check_format(root);
        root.keep("$schema");
        SaveOptions saved_with;
        if (const auto hashes = root.find("hashes")) saved_with.hashes = read_stored_hashes(*hashes);
        if (const auto meshes = root.find("embedded_meshes")) {
            shapes_.use_embedded(read_embedded_meshes(*meshes));
            saved_with.embed_meshes = true;
        }
        root.read("title", scene.title);
        root.read("description", scene.description);
        if (const auto settings = root.find("settings")) scene.settings = read_settings(*settings);
        if (const auto channels = root.find("channels")) scene.channels = read_channels(*channels);
        use_channels_of(scene);
        read_objects(root);
        const NameIndex names(scene);
        if (const auto pairs = root.find("excluded_pairs")) scene.excluded_pairs = read_excluded_pairs(*pairs, names);
        if (const auto robot = root.find("robot")) {
            scene.robot = read_robot(*robot, names);
            place_links(scene);
        }
        if (const auto queries = root.find("queries")) read_queries(*queries, names);
        if (const auto inputs = root.find("inputs")) read_inputs(*inputs);
        read_breakpoints_and_bookmarks(root, document_);
        if (const auto frame = root.find("frame")) document_.frame = frame->integer(0, limits::frames);
        root.finish();
        scene.unknown_keys = root.take_unknown_keys();
        return {std::move(document_), {}, std::move(saved_with)};
    }

private:
    void use_channels_of(const Scene& scene) {
        channel_names_ = scene.channel_names();
        channels_.assign(channel_names_.begin(), channel_names_.end());
    }

    void read_objects(JsonObject& root) {
        Scene& scene = document_.scene;
        if (const auto list = root.find("bodies")) read_bodies(*list);
        if (const auto list = root.find("soft_bodies")) read_soft_bodies(*list);
        if (const auto list = root.find("queries")) reserve_query_names(*list);
        // Only now are all the written names known.
        for (BodyDescription& body : scene.bodies)
            name_if_unnamed(body, name_of(body.shape.type()));
        for (SoftBodyDescription& body : scene.soft_bodies)
            name_if_unnamed(body, body.source.kind());
    }

    void read_bodies(const JsonValue& list) {
        for (std::size_t index = 0; index < list.list_size(limits::objects); ++index)
            shapes_.count_file_triangles(JsonObject(list[index]).require("shape"));
        document_.scene.bodies = list.read_list(limits::objects, [&](const JsonValue& value) {
            report_progress(control_, document_.last_id, list.json().size());
            return enrolled(read_body(value, channels_, shapes_), value);
        });
    }

    /// Queries are read last, since they may name bodies by the names that are made for them.
    void reserve_query_names(const JsonValue& list) {
        for (std::size_t index = 0; index < list.list_size(limits::queries); ++index)
            if (const auto name = JsonObject(list[index]).find("name"))
                reserve_name(name->as<std::string>(), list[index]);
    }

    void read_queries(const JsonValue& list, const NameIndex& names) {
        Scene& scene = document_.scene;
        for (std::size_t index = 0; index < list.list_size(limits::queries); ++index) {
            report_progress(control_, index, list.json().size());
            QueryDescription query = read_query(list[index], names, shapes_);
            query.id = document_.new_id();
            name_if_unnamed(query, name_of(query.type));
            scene.queries.push_back(std::move(query));
        }
    }

    /// A joint may name a soft body that comes later, so the ids that they will get are worked out first.
    std::map<std::string, ObjectId> ids_by_name(const JsonValue& soft_list, std::size_t count) const {
        std::map<std::string, ObjectId> ids;
        for (const BodyDescription& body : document_.scene.bodies)
            ids.emplace(body.name, body.id);
        for (std::uint32_t index = 0; index < count; ++index)
            if (const auto name = JsonObject(soft_list[index]).find("name"))
                ids.emplace(name->as<std::string>(), ObjectId{document_.last_id + 1 + index});
        ids.erase("");
        return ids;
    }

    void read_soft_bodies(const JsonValue& list) {
        Scene& scene = document_.scene;
        const std::size_t count = list.list_size(limits::objects - scene.bodies.size());
        const std::map<std::string, ObjectId> ids = ids_by_name(list, count);
        const FindNamed find_named = [&](const std::string& name) {
            return ids.contains(name) ? ids.at(name) : ObjectId{};
        };
        std::size_t nodes = 0;
        for (std::size_t index = 0; index < count; ++index) {
            report_progress(control_, index, count);
            const JsonValue value = list[index];
            scene.soft_bodies.push_back(enrolled(read_soft_body(value, channels_, soft_sources_, find_named), value));
            nodes += scene.soft_bodies.back().node_count();
            if (nodes > limits::scene_nodes)
                value.fail(fmt::format("makes {} nodes in all, and the limit is {}", nodes, limits::scene_nodes));
        }
        for (std::size_t index = 0; index < count; ++index)
            JsonObject(list[index]).check(check_ties(scene, scene.soft_bodies[index]));
    }

    template <typename Description>
    Description enrolled(Description body, const JsonValue& value) {
        body.id = document_.new_id();
        reserve_name(body.name, value);
        return body;
    }

    void reserve_name(const std::string& name, const JsonValue& value) {
        if (name.empty()) return;
        const auto [holder, is_new] = name_holders_.emplace(name, value.path());
        if (!is_new) reject("{}.name: {} is already the name of {}", value.path(), in_quotes(name), holder->second);
    }

    template <typename Description>
    void name_if_unnamed(Description& body, std::string_view kind) {
        while (body.name.empty()) {
            const int number = ++names_made_[kind];
            const std::string name = number == 1 ? std::string(kind) : fmt::format("{} {}", kind, number);
            if (!name_holders_.contains(name)) body.name = name;
        }
    }

    void read_inputs(const JsonValue& list) {
        Scene running = document_.scene;
        std::int64_t frame = 1;
        NameIndex names(running);
        std::size_t done = 0;
        document_.inputs = list.read_list(limits::inputs, [&](const JsonValue& value) {
            report_progress(control_, done++, list.json().size());
            JsonObject object(value);
            frame = object.require("frame").integer(frame, limits::frames);
            Edit edit = read_edit(object, names);
            if (const Result<void> valid = check_read_input(names, edit); !valid) value.fail(valid.error());
            object.finish();
            apply_edit(running, edit);
            note_name_given_by(edit, names);
            if (std::holds_alternative<NameChannels>(edit)) use_channels_of(running);
            return Input{frame, std::move(edit), object.take_unknown_keys()};
        });
    }

    Edit read_edit(JsonObject& object, const NameIndex& names) {
        const std::string_view type = edit_names[object.require("type").choice(edit_names, "kind of input")];
        const auto rigid = [&] { return read_body(object.require("body"), channels_, shapes_); };
        const FindNamed find_named = [&](const std::string& name) { return names.body_named(name); };
        const auto soft = [&] { return read_soft_body(object.require("body"), channels_, soft_sources_, find_named); };
        const auto with_id = [](ObjectId id, auto body) {
            body.id = id;
            return body;
        };
        if (type == "settings") return ChangeSettings{read_settings(object.require("settings"))};
        if (type == "channels") return NameChannels{read_channels(object.require("channels"))};
        if (type == "exclude-pair") {
            ExcludePair exclude{read_body_pair(object.require("pair"), names)};
            object.read("excluded", exclude.excluded);
            return exclude;
        }
        if (type == "set-joint") return read_joint_input(object, names.scene());
        if (type == "add-body") {
            AddBody add{with_id(document_.new_id(), rigid())};
            object.read("thrown", add.thrown);
            return add;
        }
        if (type == "add-soft-body") return AddSoftBody{with_id(document_.new_id(), soft())};
        const auto query = [&] { return read_query(object.require("query"), names, shapes_); };
        if (type == "add-query") return AddQuery{with_id(document_.new_id(), query())};

        const JsonValue name = object.require("name");
        const ObjectId target = names.object_named(name.as<std::string>());
        if (!target.valid()) name.fail(fmt::format("no body is called {} then", in_quotes(name.as<std::string>())));
        if (type == "change-query") return ChangeQuery{with_id(target, query())};
        if (type == "change-body") return ChangeBody{with_id(target, rigid())};
        if (type == "change-soft-body") return ChangeSoftBody{with_id(target, soft())};
        if (type == "move") return MoveObject{target, read_placement(object)};
        if (type == "remove") return RemoveObject{target};
        if (type == "pull-body")
            return PullBody{target, object.require("point").as<Vec3>(), object.require("target").as<Vec3>()};
        if (type == "release-body") return ReleaseBody{target};
        if (type == "hold-node")
            return HoldNode{target, read_node_number(object), object.require("position").as<Vec3>()};
        if (type == "release-node") return ReleaseNode{target};
        if (type == "anchor-node") return AnchorNode{target, read_anchor(object, find_named)};
        if (type == "pin-node") {
            PinNode pin{target, read_node_number(object)};
            object.read("pinned", pin.pinned);
            return pin;
        }
        SetVelocity set{target};
        object.read("velocity", set.velocity);
        object.read("angular_velocity", set.angular_velocity);
        return set;
    }

    ShapeReader shapes_;
    SoftSourceReader soft_sources_;
    LoadControl* control_;
    Document document_;
    std::vector<std::string> channel_names_;
    std::vector<std::string_view> channels_;
    std::map<std::string, std::string> name_holders_;  ///< Each written name, and the path of its body.
    std::map<std::string_view, int> names_made_;
};

Result<LoadedDocument> read_scene_text(std::string text, const std::filesystem::path& file, LoadControl* control,
                                       ReadNotes notes = {}) {
    const std::string prefix = file.empty() ? "" : file.string() + ": ";
    const Result<Json> json = parse_json(as_utf8(std::move(text)));
    if (!json) return tl::make_unexpected(prefix + json.error());
    try {
        LoadedDocument loaded = SceneReader(file.parent_path(), control).read(JsonValue(*json, notes));
        for (const std::string& warning : notes.warnings)
            loaded.warnings.push_back(prefix + warning);
        return loaded;
    } catch (const InputError& error) {
        return tl::make_unexpected(prefix + error.what());
    }
}

}  // namespace

bool is_scene_file(const std::filesystem::path& file) {
    return extension_of(file) == ".json";
}

Result<LoadedDocument> parse_scene(std::string_view text, const std::filesystem::path& file, LoadControl* control) {
    return read_scene_text(std::string(text), file, control);
}

Result<KeysByPointer> keys_known_in(const std::filesystem::path& file) {
    KeysByPointer keys;
    return read_file(file, limits::json_bytes)
        .and_then(
            [&](std::string text) { return read_scene_text(std::move(text), file, nullptr, {.known_keys = &keys}); })
        .map([&](const LoadedDocument&) { return keys; });
}

Result<LoadedDocument> load_scene(const std::filesystem::path& file, LoadControl* control) {
    return read_file(file, limits::json_bytes).and_then([&](std::string text) {
        return read_scene_text(std::move(text), file, control);
    });
}

}  // namespace narrowscope
