#include "app/document/object_names.hpp"

#include "app/document/limits.hpp"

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

Result<void> ObjectNames::check(const Breakpoint& breakpoint) const {
    const Real limit = breakpoint.limit;
    if (breakpoint.kind == BreakKind::penetration && !(limit >= 0 && limit <= limits::largest))
        return failure("the depth must be from 0 to {:g} m, not {:g}", limits::largest, limit);
    if (breakpoint.kind == BreakKind::normal_turn && !(limit > 0 && limit < pi))
        return failure("the angle must be between 0 and pi radians (180 degrees), not {:g} radians", limit);

    std::vector<const NamedObject*> chosen;
    for (const ObjectId id : {breakpoint.a, breakpoint.b}) {
        if (!id.valid()) continue;
        const NamedObject* object = find(id);
        if (object == nullptr) return failure("it watches an object that has been deleted");
        if (object->is_query && breakpoint.kind != BreakKind::query_change)
            return failure("\"{}\" is a query, and this kind of breakpoint watches bodies", object->name);
        chosen.push_back(object);
    }
    if (chosen.size() < 2) return {};
    if (chosen[0] == chosen[1]) return failure("a pair needs two objects, but \"{}\" is named twice", chosen[0]->name);
    if (breakpoint.kind == BreakKind::query_change && chosen[0]->is_query == chosen[1]->is_query)
        return failure("this kind of breakpoint watches a query and a body, not two {}",
                       chosen[0]->is_query ? "queries" : "bodies");
    return {};
}

}  // namespace narrowscope
