#include "app/formats/body_json.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

constexpr std::array<std::string_view, 3> motion_names{"static", "kinematic", "dynamic"};

Response read_response(const JsonValue& value) {
    constexpr std::array<std::string_view, 5> names{"block", "touch", "none", "overlap", "ignore"};
    constexpr std::array responses{Response::block, Response::touch, Response::none, Response::touch, Response::none};
    return responses[value.choice(names, "response")];
}

std::map<Channel, Response> read_responses(const JsonValue& value, std::span<const std::string_view> channels) {
    if (!value.json().is_object()) value.fail_expecting("an object from channel names to responses");
    std::map<Channel, Response> responses;
    for (auto item = value.json().begin(); item != value.json().end(); ++item) {
        const Json name = item.key();
        const std::size_t channel = JsonValue(name, value.notes(), value.path()).choice(channels, "channel");
        const JsonValue response(*item, value.notes(), value.path() + "." + item.key());
        if (!responses.emplace(static_cast<Channel>(channel), read_response(response)).second)
            response.fail("the channel is repeated");
    }
    return responses;
}

FilterDescription read_filter(const JsonValue& value, std::span<const std::string_view> channels) {
    JsonObject object(value);
    FilterDescription filter;
    if (const auto channel = object.find("channel"))
        filter.channel = static_cast<Channel>(channel->choice(channels, "channel"));
    if (const auto response = object.find("response")) filter.response = read_response(*response);
    if (const auto responses = object.find("responses")) filter.responses = read_responses(*responses, channels);
    if (const auto mask = object.find("mask")) filter.mask = static_cast<std::uint8_t>(mask->integer(0, 63));
    object.finish();
    return filter;
}

/// Returns the name. The description gets a stand-in, because the scene's reader names those that have none.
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

Cloth read_soft_source(const JsonValue& value) {
    constexpr std::array<std::string_view, 4> types{"cloth", "rope", "block", "file"};
    JsonObject object(value);
    const JsonValue type = object.require("type");
    if (const std::size_t index = type.choice(types, "soft-body source"); index != 0)
        type.fail(fmt::format(R"(this version cannot simulate a "{}" source, only "cloth")", types[index]));
    Cloth cloth;
    const JsonValue size = object.require("size");
    size.expect_numbers(2);
    cloth.size = {size[0].as<Real>(), size[1].as<Real>()};
    if (const auto resolution = object.find("resolution")) {
        resolution->expect_numbers(2);
        cloth.resolution = {(*resolution)[0].as<int>(), (*resolution)[1].as<int>()};
    }
    object.finish();
    return cloth;
}

Aabb read_pin_box(const JsonValue& value) {
    JsonObject object(value);
    const Aabb box{object.require("min").as<Vec3>(), object.require("max").as<Vec3>()};
    object.finish();
    return box;
}

Pins read_pins(const JsonValue& value) {
    JsonObject object(value);
    Pins pins;
    if (const auto nodes = object.find("nodes"))
        pins.nodes = nodes->read_list(limits::soft_nodes, [](const JsonValue& node) {
            return static_cast<std::uint32_t>(node.integer(0, limits::soft_nodes));
        });
    if (const auto boxes = object.find("boxes")) pins.boxes = boxes->read_list(limits::pin_boxes, read_pin_box);
    object.finish();
    return pins;
}

SoftMaterial read_stiffness(const JsonValue& value) {
    JsonObject object(value);
    SoftMaterial material;
    object.read("stretch", material.stretch);
    object.read("shear", material.shear);
    object.read("bending", material.bending);
    object.finish();
    return material;
}

/// Keys of the format that the engine has no part for. None may pass as if it worked.
void read_unsimulated_keys(JsonObject& object) {
    constexpr std::array<std::string_view, 2> models{"pbd", "fem"};
    constexpr std::array<std::string_view, 2> collisions{"nodes", "clusters"};
    if (const auto model = object.find("model"); model && model->choice(models, "soft-body model") != 0)
        model->fail(R"(this version cannot simulate the "fem" model, only "pbd")");
    if (const auto mode = object.find("collision"); mode && mode->choice(collisions, "collision mode") != 0)
        mode->notes().warn(mode->path() + ": this version has no clusters, so the nodes collide");
    if (const auto self = object.find("self_collision"); self && self->as<bool>())
        self->notes().warn(self->path() + ": this version has no self collision, so the key has no effect");
    for (const char* key : {"collision", "self_collision", "young_modulus", "poisson_ratio"})
        object.keep(key);
}

Json filter_json(const FilterDescription& filter, std::span<const std::string> channels) {
    Json object = Json::object();
    if (filter.channel) object["channel"] = channels[*filter.channel];
    if (filter.response != Response::block) object["response"] = name_of(filter.response);
    for (const auto& [channel, response] : filter.responses)
        object["responses"][channels[channel]] = name_of(response);
    if (filter.mask != 0) object["mask"] = filter.mask;
    return object;
}

void write_shared_keys(Json& object, const ObjectDescription& body, std::span<const std::string> channels) {
    const ObjectDescription usual;
    write_placement(object, body.placement);
    write_unless_default(object, "velocity", body.velocity, usual.velocity);
    write_unless_default(object, "mass", body.mass, usual.mass);
    write_unless_default(object, "friction", body.friction, usual.friction);
    if (body.filter != usual.filter) object["filter"] = filter_json(body.filter, channels);
}

}  // namespace

BodyDescription read_body(const JsonValue& value, std::span<const std::string_view> channels, ShapeReader& shapes) {
    JsonObject object(value);
    BodyDescription body = describe_body("", shapes.read(object.require("shape")));
    std::string name = read_shared_keys(object, channels, body);
    if (const auto motion = object.find("motion"))
        body.motion = static_cast<Motion>(motion->choice(motion_names, "motion"));
    object.read("angular_velocity", body.angular_velocity);
    object.read("restitution", body.restitution);
    object.read("linear_damping", body.linear_damping);
    object.read("angular_damping", body.angular_damping);
    object.read("ccd", body.ccd);
    object.check(check_body(body));
    object.finish();
    body.name = std::move(name);
    body.unknown_keys = object.take_unknown_keys();
    return body;
}

SoftBodyDescription read_soft_body(const JsonValue& value, std::span<const std::string_view> channels) {
    JsonObject object(value);
    SoftBodyDescription body;
    body.source = read_soft_source(object.require("source"));
    std::string name = read_shared_keys(object, channels, body);
    if (const auto pins = object.find("pins")) body.pins = read_pins(*pins);
    if (const auto margin = object.find("margin")) body.margin = margin->as<Real>();
    if (const auto stiffness = object.find("stiffness")) body.material = read_stiffness(*stiffness);
    object.read("damping", body.damping);
    read_unsimulated_keys(object);
    object.check(check_soft_body(body));
    object.finish();
    body.name = std::move(name);
    body.unknown_keys = object.take_unknown_keys();
    return body;
}

Json body_json(const BodyDescription& body, std::span<const std::string> channels,
               const std::filesystem::path& folder) {
    const BodyDescription usual;
    Json object{{"name", body.name}, {"shape", shape_json(body.shape, folder)}};
    if (body.motion != default_motion(body.shape.type()))
        object["motion"] = motion_names[static_cast<std::size_t>(body.motion)];
    write_shared_keys(object, body, channels);
    write_unless_default(object, "angular_velocity", body.angular_velocity, usual.angular_velocity);
    write_unless_default(object, "restitution", body.restitution, usual.restitution);
    write_unless_default(object, "linear_damping", body.linear_damping, usual.linear_damping);
    write_unless_default(object, "angular_damping", body.angular_damping, usual.angular_damping);
    write_unless_default(object, "ccd", body.ccd, usual.ccd);
    restore_unknown_keys(object, body.unknown_keys);
    return object;
}

Json soft_body_json(const SoftBodyDescription& body, std::span<const std::string> channels) {
    Json object{{"name", body.name}, {"model", "pbd"}};
    object["source"] = {
        {"type", "cloth"}, {"size", {body.source.size.x, body.source.size.y}}, {"resolution", body.source.resolution}};
    write_shared_keys(object, body, channels);
    if (body.margin) object["margin"] = *body.margin;
    write_unless_default(object, "damping", body.damping, 0.0);
    if (body.material != SoftMaterial{})
        object["stiffness"] = {
            {"stretch", body.material.stretch}, {"shear", body.material.shear}, {"bending", body.material.bending}};
    if (!body.pins.nodes.empty()) object["pins"]["nodes"] = body.pins.nodes;
    if (!body.pins.boxes.empty()) object["pins"]["boxes"] = json_list(body.pins.boxes);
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
