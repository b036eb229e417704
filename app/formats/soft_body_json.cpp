#include "app/formats/soft_body_json.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 2> soft_model_words{"pbd", "fem"};
constexpr std::array<std::string_view, 2> soft_collision_words{"nodes", "clusters"};
constexpr std::array<std::string_view, 3> elastic_law_words{"neo-hookean", "corotated", "mass-spring"};
constexpr std::array<std::string_view, 2> integrator_words{"backward-euler", "explicit"};
constexpr std::array<std::string_view, 2> joint_words{"linear", "angular"};
constexpr std::array<std::string_view, 1> cluster_words{"elements"};

/// These three list each plain key once, for reading and writing alike. `usual` is the default.
template <typename Material, typename Visit>
void for_each_stiffness(Material& material, Visit visit) {
    const SoftMaterial usual;
    visit("stretch", material.stretch, usual.stretch);
    visit("shear", material.shear, usual.shear);
    visit("bending", material.bending, usual.bending);
    visit("volume", material.volume, usual.volume);
    visit("pose_matching", material.pose_matching, usual.pose_matching);
}

template <typename Body, typename Visit>
void for_each_soft_value(Body& body, Visit visit) {
    const SoftBodyDescription usual;
    visit("damping", body.damping, usual.damping);
    visit("pressure", body.material.pressure, default_pressure(body.source, body.mass));
    visit("volume_keeping", body.material.volume_keeping, usual.material.volume_keeping);
    visit("young_modulus", body.elasticity.young_modulus, usual.elasticity.young_modulus);
    visit("poisson_ratio", body.elasticity.poisson_ratio, usual.elasticity.poisson_ratio);
    visit("viscosity", body.elasticity.viscosity, usual.elasticity.viscosity);
    visit("split_impulse", body.elasticity.split_impulse, usual.elasticity.split_impulse);
    visit("face_collision", body.collision.faces, usual.collision.faces);
    visit("self_collision", body.collision.self, usual.collision.self);
    visit("cone_culling", body.collision.cone_culling, usual.collision.cone_culling);
    visit("continuous_collision", body.collision.continuous, usual.collision.continuous);
}

/// The first word is the default.
template <typename Body, typename Visit>
void for_each_soft_choice(Body& body, Visit visit) {
    visit("model", body.model, soft_model_words, "soft-body model");
    visit("law", body.elasticity.law, elastic_law_words, "elastic law");
    visit("integrator", body.elasticity.integrator, integrator_words, "integrator");
    visit("collision", body.collision.mode, soft_collision_words, "collision mode");
}

/// Calls `read` on the value as an object, and then warns of its other keys.
template <typename Read>
auto read_keys_of(const JsonValue& value, Read read) {
    JsonObject object(value);
    auto result = read(object);
    object.finish();
    return result;
}

template <typename Read>
auto read_objects_in(JsonObject& owner, std::string_view key, std::size_t limit, Read read) {
    const std::optional<JsonValue> list = owner.find(key);
    if (!list) return std::vector<decltype(read(owner))>{};
    return list->read_list(limit, [&](const JsonValue& value) { return read_keys_of(value, read); });
}

std::uint32_t as_element_number(const JsonValue& value) {
    return static_cast<std::uint32_t>(value.integer(0, limits::soft_elements));
}

Pins read_pins(JsonObject& object) {
    Pins pins;
    if (const auto nodes = object.find("nodes")) pins.nodes = nodes->read_list(limits::soft_nodes, as_element_number);
    pins.boxes = read_objects_in(object, "boxes", limits::pin_boxes, [](JsonObject& box) {
        return Aabb{box.require("min").as<Vec3>(), box.require("max").as<Vec3>()};
    });
    return pins;
}

SoftMaterial read_stiffness(JsonObject& object) {
    SoftMaterial material;
    for_each_stiffness(material, [&](const char* key, Real& value, Real /*usual*/) { object.read(key, value); });
    return material;
}

HeldNode read_held_node(JsonObject& object) {
    return {read_node_number(object), object.require("position").as<Vec3>()};
}

int read_cluster_count(const JsonValue& value) {
    if (!value.json().is_string()) return static_cast<int>(value.integer(1, limits::clusters));
    static_cast<void>(value.choice(cluster_words, "kind of clusters"));
    return cluster_per_element;
}

ObjectId read_tied_body(JsonObject& object, const FindNamed& find_named) {
    const std::optional<JsonValue> name = object.find("body");
    if (!name) return {};
    const ObjectId id = find_named(name->as<std::string>());
    if (!id.valid()) name->fail(fmt::format("no body is called {}", in_quotes(name->as<std::string>())));
    return id;
}

JointDescription read_joint(JsonObject& object, const FindNamed& find_named) {
    JointDescription joint{static_cast<JointKind>(object.require("type").choice(joint_words, "joint type")),
                           read_tied_body(object, find_named), object.require("point").as<Vec3>()};
    if (joint.kind == JointKind::angular) joint.axis = object.require("axis").as<Vec3>();
    if (const auto cluster = object.find("cluster")) joint.cluster = as_element_number(*cluster);
    if (const auto cluster = object.find("other_cluster")) joint.other_cluster = as_element_number(*cluster);
    return joint;
}

Json joint_json(const JointDescription& joint, ObjectId owner, const Scene& scene) {
    Json object{{"type", joint_words[static_cast<std::size_t>(joint.kind)]}};
    if (joint.body.valid() && joint.body != owner) object["body"] = scene.find(joint.body)->name;
    object["point"] = json_of(joint.point);
    if (joint.kind == JointKind::angular) object["axis"] = json_of(joint.axis);
    if (joint.cluster) object["cluster"] = *joint.cluster;
    if (joint.other_cluster) object["other_cluster"] = *joint.other_cluster;
    return object;
}

void write_holds(Json& object, const SoftBodyDescription& body, const Scene& scene) {
    if (!body.pins.nodes.empty()) object["pins"]["nodes"] = body.pins.nodes;
    if (!body.pins.boxes.empty()) object["pins"]["boxes"] = json_list(body.pins.boxes);
    for (const AnchorDescription& anchor : body.anchors)
        object["anchors"].push_back(anchor_json(anchor, scene));
    for (const JointDescription& joint : body.joints)
        object["joints"].push_back(joint_json(joint, body.id, scene));
    if (body.held) object["held"] = {{"node", body.held->node}, {"position", json_of(body.held->position)}};
}

}  // namespace

std::uint32_t read_node_number(JsonObject& object) {
    return as_element_number(object.require("node"));
}

AnchorDescription read_anchor(JsonObject& object, const FindNamed& find_named) {
    AnchorDescription anchor{read_node_number(object), read_tied_body(object, find_named)};
    if (const auto point = object.find("point")) anchor.point = point->as<Vec3>();
    object.read("influence", anchor.influence);
    return anchor;
}

Json anchor_json(const AnchorDescription& anchor, const Scene& scene) {
    Json object{{"node", anchor.node}};
    if (anchor.body.valid()) object["body"] = scene.find(anchor.body)->name;
    if (anchor.point) object["point"] = json_of(*anchor.point);
    write_unless_default(object, "influence", anchor.influence, 1.0);
    return object;
}

SoftBodyDescription read_soft_body(const JsonValue& value, std::span<const std::string_view> channels,
                                   SoftSourceReader& sources, const FindNamed& find_named) {
    JsonObject object(value);
    SoftBodyDescription body;
    for_each_soft_choice(body, [&]<typename Choice>(const char* key, Choice& choice, auto& words, const char* meaning) {
        if (const auto word = object.find(key)) choice = static_cast<Choice>(word->choice(words, meaning));
    });
    body.source = sources.read(object.require("source"), body.model == SoftModel::position_based);
    std::string name = read_shared_keys(object, channels, body);
    if (const auto stiffness = object.find("stiffness")) body.material = read_keys_of(*stiffness, read_stiffness);
    for_each_soft_value(body, [&](const char* key, auto& setting, auto usual) {
        setting = usual;
        object.read(key, setting);
    });
    if (const auto margin = object.find("margin")) body.margin = margin->as<Real>();
    if (const auto clusters = object.find("clusters")) body.clusters = read_cluster_count(*clusters);
    if (const auto pins = object.find("pins")) body.pins = read_keys_of(*pins, read_pins);
    if (const auto held = object.find("held")) body.held = read_keys_of(*held, read_held_node);
    body.anchors = read_objects_in(object, "anchors", limits::soft_nodes,
                                   [&](JsonObject& anchor) { return read_anchor(anchor, find_named); });
    body.joints = read_objects_in(object, "joints", limits::joints,
                                  [&](JsonObject& joint) { return read_joint(joint, find_named); });
    object.check(check_soft_body(body));
    object.finish();
    body.name = std::move(name);
    body.unknown_keys = object.take_unknown_keys();
    return body;
}

Json soft_body_json(const SoftBodyDescription& body, const Scene& scene, MeshFileWriter& files) {
    Json object{{"name", body.name}, {"model", soft_model_words[0]}, {"source", soft_source_json(body.source, files)}};
    write_shared_keys(object, body, scene.channel_names());
    if (body.margin) object["margin"] = *body.margin;
    for_each_stiffness(body.material, [&](const char* key, Real value, Real usual) {
        if (value != usual) object["stiffness"][key] = value;
    });
    for_each_soft_choice(body, [&](const char* key, auto choice, auto& words, const char* /*meaning*/) {
        if (const auto index = static_cast<std::size_t>(choice); index != 0) object[key] = words[index];
    });
    for_each_soft_value(
        body, [&](const char* key, auto value, auto usual) { write_unless_default(object, key, value, usual); });
    if (body.clusters) object["clusters"] = *body.clusters;
    if (body.clusters == cluster_per_element) object["clusters"] = cluster_words[0];
    write_holds(object, body, scene);
    restore_unknown_keys(object, body.unknown_keys);
    return object;
}

}  // namespace narrowscope
