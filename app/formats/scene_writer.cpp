#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/filter_json.hpp"
#include "app/formats/query_json.hpp"
#include "app/formats/robot_json.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/scene_words.hpp"
#include "app/formats/settings_json.hpp"
#include "app/formats/soft_body_json.hpp"
#include "app/formats/view_json.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

/// A file has no ids: an input names its body as that is called when the input applies.
Json input_json(const Input& input, const Scene& running, MeshFileWriter& files) {
    Json object{{"frame", input.frame}, {"type", edit_names[input.edit.index()]}};
    const std::vector<std::string> channels = running.channel_names();
    const auto name = [&](ObjectId id) { object["name"] = running.name_of(id); };
    std::visit(
        Overloaded{
            [&](const AddBody& add) {
                object["body"] = body_json(add.body, channels, files);
                if (add.thrown) object["thrown"] = true;
            },
            [&](const AddSoftBody& add) { object["body"] = soft_body_json(add.body, running, files); },
            [&](const ChangeBody& change) {
                name(change.body.id);
                object["body"] = body_json(change.body, channels, files);
            },
            [&](const ChangeSoftBody& change) {
                name(change.body.id);
                object["body"] = soft_body_json(change.body, running, files);
            },
            [&](const MoveObject& move) {
                name(move.id);
                write_placement(object, move.placement);
            },
            [&](const SetVelocity& set) {
                name(set.id);
                object["velocity"] = json_of(set.velocity);
                object["angular_velocity"] = json_of(set.angular_velocity);
            },
            [&](const AddQuery& add) { object["query"] = query_json(add.query, running, files); },
            [&](const ChangeQuery& change) {
                name(change.query.id);
                object["query"] = query_json(change.query, running, files);
            },
            [&](const PullBody& pull) {
                name(pull.id);
                object["point"] = json_of(pull.point);
                object["target"] = json_of(pull.target);
            },
            [&](const ReleaseBody& release) { name(release.id); }, [&](const RemoveObject& remove) { name(remove.id); },
            [&](const SetJoint& set) {
                object["joint"] = running.robot->links[set.joint].joint.name;
                object["value"] = set.value;
            },
            [&](const ChangeSettings& change) { object["settings"] = settings_json(change.settings); },
            [&](const NameChannels& own) { object["channels"] = own.names; },
            [&](const ExcludePair& exclude) {
                object["pair"] = Json::array({running.find(exclude.pair.a)->name, running.find(exclude.pair.b)->name});
                object["excluded"] = exclude.excluded;
            },
            [&](const HoldNode& hold) {
                name(hold.id);
                object["node"] = hold.node;
                object["position"] = json_of(hold.position);
            },
            [&](const ReleaseNode& release) { name(release.id); },
            [&](const PinNode& pin) {
                name(pin.id);
                object["node"] = pin.node;
                object["pinned"] = pin.pinned;
            },
            [&](const AnchorNode& tie) {
                name(tie.id);
                object.update(anchor_json(tie.anchor, running));
            }},
        input.edit);
    restore_unknown_keys(object, input.unknown_keys);
    return object;
}

Json inputs_json(const Document& document, MeshFileWriter& files) {
    Scene running = document.scene;
    return json_list(document.inputs, [&](const Input& input) {
        Json object = input_json(input, running, files);
        apply_edit(running, input.edit);
        return object;
    });
}

Json stored_hashes_json(const RunHashes& hashes) {
    return {{"interval", hashes.interval},
            {"values", json_list(hashes.values, [](std::uint64_t hash) { return fmt::format("{:016x}", hash); })}};
}

}  // namespace

std::string scene_text(const Document& document, const std::filesystem::path& file, const SaveOptions& options) {
    const Scene& scene = document.scene;
    MeshFileWriter files(file.empty() ? file : full_path(file).parent_path(), options.embed_meshes);
    const std::vector<std::string> channels = scene.channel_names();

    Json root{{"format", scene_format_name}, {"version", scene_format_version}};
    if (!scene.title.empty()) root["title"] = scene.title;
    if (!scene.description.empty()) root["description"] = scene.description;
    root["settings"] = settings_json(scene.settings);
    if (!scene.channels.empty()) root["channels"] = scene.channels;
    root["bodies"] = json_list(scene.bodies, [&](const auto& body) { return body_json(body, channels, files); });
    if (!scene.soft_bodies.empty())
        root["soft_bodies"] =
            json_list(scene.soft_bodies, [&](const auto& body) { return soft_body_json(body, scene, files); });
    if (!scene.excluded_pairs.empty()) root["excluded_pairs"] = excluded_pairs_json(scene);
    if (scene.robot) root["robot"] = robot_json(scene);
    if (!scene.queries.empty())
        root["queries"] = json_list(scene.queries, [&](const auto& query) { return query_json(query, scene, files); });
    if (!document.inputs.empty()) root["inputs"] = inputs_json(document, files);
    write_breakpoints_and_bookmarks(root, document);
    if (document.frame != 0) root["frame"] = document.frame;
    if (!options.hashes.values.empty()) root["hashes"] = stored_hashes_json(options.hashes);
    if (Json meshes = files.embedded_json(); !meshes.empty()) root["embedded_meshes"] = std::move(meshes);
    restore_unknown_keys(root, scene.unknown_keys);
    return pretty_json(root);
}

Result<void> save_scene(const Document& document, const std::filesystem::path& file, const SaveOptions& options) {
    const std::string text = scene_text(document, file, options);
    if (text.size() > limits::json_bytes)
        return failure("{}: cannot be saved: it would exceed the limit of {} MiB for a scene file", file.string(),
                       limits::json_bytes >> 20U);
    return write_file_atomically(file, text);
}

}  // namespace narrowscope
