#include "app/formats/name_index.hpp"

#include "app/formats/text.hpp"

namespace narrowscope {

NameIndex::NameIndex(const Scene& scene) : scene_(&scene) {
    for (const BodyDescription& body : scene.bodies)
        note(body.name, body.id);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        note(body.name, body.id);
    for (const QueryDescription& query : scene.queries)
        note(query.name, query.id);
}

ObjectId NameIndex::object_named(const std::string& name) const {
    const auto holder = last_holders_.find(name);
    return holder != last_holders_.end() && scene_->name_of(holder->second) == name ? holder->second : ObjectId{};
}

ObjectId NameIndex::body_named(const std::string& name) const {
    const ObjectId id = object_named(name);
    return id.valid() && scene_->find(id) != nullptr ? id : ObjectId{};
}

ObjectId NameIndex::read_body_name(const JsonValue& value) const {
    const auto name = value.as<std::string>();
    const ObjectId id = body_named(name);
    if (!id.valid()) value.fail(unknown_name("body", name, scene_->body_names()));
    return id;
}

}  // namespace narrowscope
