#include "app/formats/body_json.hpp"

#include "app/document/checks.hpp"
#include "app/formats/filter_json.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 3> motion_names{"static", "kinematic", "dynamic"};

}  // namespace

std::string read_shared_keys(JsonObject& object, std::span<const std::string_view> channels, ObjectDescription& body) {
    std::string name;
    object.read("name", name);
    body.name = "unnamed";
    body.placement = read_placement(object);
    object.read("velocity", body.velocity);
    object.read("mass", body.mass);
    object.read("friction", body.friction);
    if (const auto filter = object.find("filter")) body.filter = read_filter(*filter, channels);
    return name;
}

void write_shared_keys(Json& object, const ObjectDescription& body, std::span<const std::string> channels) {
    const ObjectDescription usual;
    write_placement(object, body.placement);
    write_unless_default(object, "velocity", body.velocity, usual.velocity);
    write_unless_default(object, "mass", body.mass, usual.mass);
    write_unless_default(object, "friction", body.friction, usual.friction);
    if (body.filter != usual.filter) object["filter"] = filter_json(body.filter, channels);
}

BodyDescription read_body(const JsonValue& value, std::span<const std::string_view> channels, ShapeReader& shapes) {
    JsonObject object(value);
    BodyDescription body = read_body_keys(object, channels, shapes);
    object.finish();
    body.unknown_keys = object.take_unknown_keys();
    return body;
}

BodyDescription read_body_keys(JsonObject& object, std::span<const std::string_view> channels, ShapeReader& shapes) {
    BodyDescription body = describe_body("", shapes.read(object.require("shape")));
    std::string name = read_shared_keys(object, channels, body);
    if (const auto motion = object.find("motion"))
        body.motion = static_cast<Motion>(motion->choice(motion_names, "motion"));
    object.read("angular_velocity", body.angular_velocity);
    object.read("restitution", body.restitution);
    object.read("linear_damping", body.linear_damping);
    object.read("angular_damping", body.angular_damping);
    object.read("ccd", body.ccd);
    if (const auto margin = object.find("peer_margin")) body.peer_margin = margin->as<Real>();
    object.check(check_body(body));
    body.name = std::move(name);
    return body;
}

Json body_json(const BodyDescription& body, std::span<const std::string> channels, MeshFileWriter& files) {
    const BodyDescription usual;
    Json object{{"name", body.name}, {"shape", shape_json(body.shape, files)}};
    if (body.motion != default_motion(body.shape.type()))
        object["motion"] = motion_names[static_cast<std::size_t>(body.motion)];
    write_shared_keys(object, body, channels);
    write_unless_default(object, "angular_velocity", body.angular_velocity, usual.angular_velocity);
    write_unless_default(object, "restitution", body.restitution, usual.restitution);
    write_unless_default(object, "linear_damping", body.linear_damping, usual.linear_damping);
    write_unless_default(object, "angular_damping", body.angular_damping, usual.angular_damping);
    write_unless_default(object, "ccd", body.ccd, usual.ccd);
    if (body.peer_margin) object["peer_margin"] = *body.peer_margin;
    restore_unknown_keys(object, body.unknown_keys);
    return object;
}

void restore_unknown_keys(Json& object, std::span<const UnknownKey> keys) {
    for (const UnknownKey& key : keys) {
        const Json::json_pointer pointer(key.pointer);
        const Json::json_pointer parent = pointer.parent_pointer();
        // An object such as `filter` is left out while all that we know in it is default.
        if (!object.contains(parent) && parent.parent_pointer().empty()) object[parent] = Json::object();
        if (object.contains(parent) && object[parent].is_object())
            object[parent].emplace(pointer.back(), Json::parse(key.json));
    }
}

}  // namespace narrowscope
