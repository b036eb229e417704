#include "app/document/object_names.hpp"

namespace narrowscope {

ObjectNames::ObjectNames(const Document& document) {
    for (const BodyDescription& body : document.scene.bodies)
        add(body.id, body.name, false);
    for (const SoftBodyDescription& body : document.scene.soft_bodies)
        add(body.id, body.name, false);
    for (const QueryDescription& query : document.scene.queries)
        add(query.id, query.name, true);
    for (const Input& input : document.inputs) {
        if (const auto* added = std::get_if<AddBody>(&input.edit)) add(added->body.id, added->body.name, false);
        if (const auto* added = std::get_if<AddSoftBody>(&input.edit)) add(added->body.id, added->body.name, false);
        if (const auto* added = std::get_if<AddQuery>(&input.edit)) add(added->query.id, added->query.name, true);
    }
}

void ObjectNames::add(ObjectId id, std::string_view name, bool is_query) {
    std::vector<std::size_t>& namesakes = by_name_[name];
    namesakes.push_back(objects_.size());
    by_id_.emplace(id, objects_.size());
    objects_.push_back({id, name, namesakes.size(), is_query});
}

const NamedObject* ObjectNames::find(ObjectId id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : &objects_[found->second];
}

const NamedObject* ObjectNames::find(std::string_view name, std::size_t nth) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end() || nth == 0 || nth > found->second.size()) return nullptr;
    return &objects_[found->second[nth - 1]];
}

std::vector<std::string_view> ObjectNames::names() const {
    std::vector<std::string_view> names;
    for (const NamedObject& object : objects_)
        if (object.nth == 1) names.push_back(object.name);
    return names;
}

}  // namespace narrowscope
