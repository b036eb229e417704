#include "app/document/scene.hpp"

#include "app/document/numbered_name.hpp"

#include <set>

namespace narrowscope {
namespace {

template <typename Description, typename Predicate>
const Description* first_that(const std::vector<Description>& objects, Predicate matches) {
    const auto found = std::find_if(objects.begin(), objects.end(), matches);
    return found == objects.end() ? nullptr : &*found;
}

/// Ids nearly always rise along a list, so bisection finds most objects. Null proves nothing.
template <typename Description>
const Description* bisect_for(const std::vector<Description>& objects, ObjectId id) {
    std::size_t low = 0;
    for (std::size_t high = objects.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (objects[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < objects.size() && objects[low].id == id ? &objects[low] : nullptr;
}

/// Searches the whole list only if bisection finds the id in none of the scene's.
template <typename Description>
const Description* find_by_id(const Scene& scene, const std::vector<Description>& objects, ObjectId id) {
    if (const Description* found = bisect_for(objects, id)) return found;
    if (bisect_for(scene.bodies, id) || bisect_for(scene.soft_bodies, id) || bisect_for(scene.queries, id))
        return nullptr;
    return first_that(objects, [&](const Description& object) { return object.id == id; });
}

}  // namespace

const BodyDescription* Scene::find_body(ObjectId id) const {
    return find_by_id(*this, bodies, id);
}

const SoftBodyDescription* Scene::find_soft_body(ObjectId id) const {
    return find_by_id(*this, soft_bodies, id);
}

const ObjectDescription* Scene::find(ObjectId id) const {
    if (const BodyDescription* body = find_body(id)) return body;
    return find_soft_body(id);
}

const ObjectDescription* Scene::find_named(std::string_view name) const {
    const auto has_name = [&](const ObjectDescription& object) { return object.name == name; };
    if (const BodyDescription* body = first_that(bodies, has_name)) return body;
    return first_that(soft_bodies, has_name);
}

const QueryDescription* Scene::find_query(ObjectId id) const {
    return find_by_id(*this, queries, id);
}

ObjectId Scene::id_named(std::string_view name) const {
    if (const ObjectDescription* body = find_named(name)) return body->id;
    const QueryDescription* query = first_that(queries, [&](const auto& each) { return each.name == name; });
    return query != nullptr ? query->id : ObjectId{};
}

std::string_view Scene::name_of(ObjectId id) const {
    if (const ObjectDescription* body = find(id)) return body->name;
    const QueryDescription* query = find_query(id);
    return query != nullptr ? std::string_view(query->name) : std::string_view();
}

std::vector<std::string_view> Scene::body_names() const {
    std::vector<std::string_view> names;
    names.reserve(bodies.size() + soft_bodies.size());
    for (const BodyDescription& body : bodies)
        names.push_back(body.name);
    for (const SoftBodyDescription& body : soft_bodies)
        names.push_back(body.name);
    return names;
}

std::size_t Scene::soft_node_count() const {
    std::size_t nodes = 0;
    for (const SoftBodyDescription& body : soft_bodies)
        nodes += body.node_count();
    return nodes;
}

std::vector<std::string> Scene::channel_names() const {
    return all_channel_names(channels);
}

Motion default_motion(ShapeType type) {
    return type == ShapeType::plane || is_surface(type) ? Motion::fixed : Motion::dynamic;
}

BodyDescription describe_body(std::string name, ShapeDescription shape, Placement placement) {
    BodyDescription body;
    body.name = std::move(name);
    body.motion = default_motion(shape.type());
    body.shape = std::move(shape);
    body.placement = placement;
    return body;
}

void place_links(Scene& scene) {
    const std::vector<Pose> poses = scene.robot->link_poses();
    for (BodyDescription& body : scene.bodies)
        if (const std::optional<std::size_t> link = scene.robot->link_of(body.id))
            body.placement = {poses[*link].position, poses[*link].rotation};
}

std::string unique_name(const Scene& scene, std::string_view wanted) {
    if (wanted.empty()) wanted = "body";
    const std::vector<std::string_view> bodies = scene.body_names();
    std::set<std::string_view> taken(bodies.begin(), bodies.end());
    for (const QueryDescription& query : scene.queries)
        taken.insert(query.name);
    std::string name(wanted);
    for (int number = 2; taken.contains(name); ++number)
        name = fmt::format("{} {}", without_number(wanted), number);
    return name;
}

}  // namespace narrowscope
