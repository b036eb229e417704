#include "app/formats/snapshot_file.hpp"

#include "app/document/limits.hpp"
#include "app/formats/body_json.hpp"
#include "app/formats/files.hpp"
#include "app/formats/peer_helpers.hpp"
#include "app/formats/settings_json.hpp"
#include "engine/shapes/mass.hpp"

namespace narrowscope {
namespace {

/// Bullet takes a body's origin for its centre of mass, and we take the shape's centroid. Returns whether they differ.
bool move_velocity_to_centroid(BodyDescription& body) {
    if (body.motion != Motion::dynamic) return false;
    const Vec3 centre = mass_properties(body.shape.shape()).centre;
    body.velocity += cross(body.angular_velocity, body.placement.pose().rotation * centre);
    return length(centre) > 0.01 * size_of(body.shape.shape());
}

LoadedDocument document_from_snapshot(const Json& answer, const std::filesystem::path& file) {
    if (answer.contains("error")) reject("{}", answer["error"].get<std::string>());
    ReadNotes notes;
    LoadedDocument loaded;
    Scene& scene = loaded.document.scene;
    scene.title = file.stem().string();
    scene.settings = read_settings(JsonValue(answer.at("settings"), notes, "settings"));
    ShapeReader shapes({});
    for (const Json& shape : answer.at("shapes"))
        shapes.define(shape.at("name"),
                      shapes.read(JsonValue(shape.at("shape"), notes, "shape " + shape.at("name").get<std::string>())));

    std::set<std::string> names;
    std::size_t off_centre = 0;
    scene.bodies =
        JsonValue(answer.at("bodies"), notes, "bodies").read_list(limits::objects, [&](const JsonValue& value) {
            BodyDescription body = read_body(value, {}, shapes);
            body.id = loaded.document.new_id();
            if (body.name.empty()) body.name = fmt::format("{} {}", name_of(body.shape.type()), body.id.value);
            while (!names.insert(body.name).second)
                body.name += fmt::format(" {}", body.id.value);
            off_centre += move_velocity_to_centroid(body) ? 1 : 0;
            return body;
        });
    std::set<std::pair<std::size_t, std::size_t>> linked;
    for (const Json& pair : answer.at("excluded_pairs"))
        linked.insert(std::minmax(pair[0].get<std::size_t>(), pair[1].get<std::size_t>()));
    for (const auto& [a, b] : linked)
        scene.excluded_pairs.push_back({scene.bodies.at(a).id, scene.bodies.at(b).id});

    Json left_out = answer.at("not_modelled");
    if (off_centre > 0) left_out["centres of mass away from the shape's centroid"] = off_centre;
    scene.description = left_out.empty() ? "A Bullet snapshot." : "A Bullet snapshot. Not modelled:";
    for (const auto& entry : left_out.items()) {
        const std::string what = fmt::format("{}: {}", entry.key(), entry.value().get<std::size_t>());
        scene.description += "\n• " + what;
        loaded.warnings.push_back(fmt::format("{}: not modelled: {}", file.string(), what));
    }
    return loaded;
}

}  // namespace

bool is_snapshot_file(const std::filesystem::path& file) {
    return extension_of(file) == ".bullet";
}

Result<LoadedDocument> load_snapshot(const std::filesystem::path& file, LoadControl* control) {
    const Result<std::string> bytes = read_file(file, limits::file_bytes);
    if (!bytes) return tl::make_unexpected(bytes.error());
    const Result<std::filesystem::path> helper = helper_of(Peer::bullet);
    if (!helper) return failure("{}: Bullet snapshots are off: {}", file.string(), helper.error());
    const Real most_seconds = 10 + 2 * static_cast<Real>(bytes->size() >> 20U);
    const Result<Json> answer = run_helper(*helper, "snapshot", *bytes, most_seconds, control).and_then(parse_json);
    if (!answer)
        return failure("{}: Bullet's importer failed on it, so it may be damaged: {}", file.string(), answer.error());
    try {
        return document_from_snapshot(*answer, file);
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

}  // namespace narrowscope
