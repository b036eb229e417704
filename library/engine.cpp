#include <narrowscope/engine.hpp>

#include "engine/narrowphase/pair_query.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/mesh.hpp"
#include "engine/world/world.hpp"

#include <stdexcept>

namespace narrowscope::engine {

namespace inner = narrowscope;

struct Shape::Data {
    inner::Shape shape;
};

struct World::State {
    inner::World world;
    std::uint64_t last_tag = 0;

    [[nodiscard]] inner::BodyId find(BodyId body) const {
        const inner::BodyId found = world.find(static_cast<std::uint64_t>(body));
        if (!found.valid()) throw std::invalid_argument("narrowscope: the body is not in this world");
        return found;
    }
    [[nodiscard]] BodyId name(inner::BodyId body) const { return BodyId{world.info(body).tag}; }
};

namespace {

constexpr double smallest = 1e-9;
constexpr double largest = 1e9;

void require(bool holds, const char* rule) {
    if (!holds) throw std::invalid_argument(std::string("narrowscope: ") + rule);
}

double checked_size(double value, double least = smallest) {
    require(value >= least && value <= largest, "a size, a mass or a coefficient is out of range");
    return value;
}

Vec3 inward(const Vector& v) {
    require(std::abs(v.x) <= largest && std::abs(v.y) <= largest && std::abs(v.z) <= largest,
            "a vector must lie within 1e9");
    return {v.x, v.y, v.z};
}

inner::Pose inward(const Pose& pose) {
    const Quat rotation{pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z};
    require(length(rotation) >= smallest && length(rotation) <= largest, "a rotation must be finite, and not zero");
    return {inward(pose.position), normalize(rotation)};
}

std::vector<Vec3> inward(const std::vector<Vector>& points) {
    require(!points.empty(), "a hull or a mesh needs points");
    std::vector<Vec3> converted;
    for (const Vector& point : points)
        converted.push_back(inward(point));
    return converted;
}

Vector outward(const Vec3& v) {
    return {v.x, v.y, v.z};
}

template <typename Found>
Contact contact_from(const Found& found) {
    return {outward(found.point_a), outward(found.point_b), outward(found.normal), found.distance};
}

std::shared_ptr<const Shape::Data> shared(inner::Shape shape) {
    return std::make_shared<const Shape::Data>(Shape::Data{std::move(shape)});
}

std::optional<Hit> first_hit(const inner::World& world, QueryVolume volume, const Vector& direction,
                             double max_distance) {
    volume.direction = unit_or(inward(direction), Vec3{0});
    require(volume.direction != Vec3{0} && max_distance >= 0, "a cast needs a direction, and a distance of at least 0");
    volume.max_distance = std::min(max_distance, largest);
    const std::optional<QueryHit> hit = world.query({.volume = volume}).block;
    if (!hit) return std::nullopt;
    return Hit{BodyId{world.info(hit->body).tag}, hit->distance, outward(hit->point), outward(hit->normal)};
}

}  // namespace

Shape Shape::sphere(double radius) {
    return Shape(shared(Sphere{checked_size(radius)}));
}

Shape Shape::box(const Vector& half_extents) {
    return Shape(
        shared(Box{{checked_size(half_extents.x), checked_size(half_extents.y), checked_size(half_extents.z)}}));
}

Shape Shape::capsule(double radius, double half_height) {
    return Shape(shared(Capsule{checked_size(radius), checked_size(half_height, 0)}));
}

Shape Shape::cylinder(double radius, double half_height) {
    return Shape(shared(Cylinder{checked_size(radius), checked_size(half_height)}));
}

Shape Shape::cone(double radius, double half_height) {
    return Shape(shared(Cone{checked_size(radius), checked_size(half_height)}));
}

Shape Shape::plane() {
    return Shape(shared(Plane{}));
}

Shape Shape::hull(const std::vector<Vector>& points) {
    return Shape(shared(make_hull(inward(points))));
}

Shape Shape::mesh(const std::vector<Vector>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    const auto in_range = [&](const TriangleIndices& corners) { return std::ranges::max(corners) < vertices.size(); };
    require(!triangles.empty() && std::ranges::all_of(triangles, in_range),
            "a mesh needs triangles, over its own vertices");
    return Shape(shared(make_mesh(inward(vertices), triangles)));
}

Shape Shape::compound(const std::vector<std::pair<Shape, Pose>>& children) {
    require(!children.empty(), "a compound needs children");
    std::vector<Child> placed;
    for (const auto& [shape, pose] : children) {
        require(type_of(shape.data().shape) != ShapeType::plane, "a plane cannot be part of a compound");
        placed.push_back({shape.data().shape, inward(pose)});
    }
    return Shape(shared(make_compound(placed)));
}

Distance signed_distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    const Separation found = query_pair({a.data().shape, inward(pose_a)}, {b.data().shape, inward(pose_b)}).separation;
    require(found.termination != Termination::unsupported, "no algorithm measures these two shapes");
    return {contact_from(found), found.lower, found.upper, name_of(found.algorithm), name_of(found.termination)};
}

World::World(const Vector& gravity, double time_step) {
    require(time_step >= 1e-6 && time_step <= 1, "the time step must be from 1e-6 to 1 s");
    WorldSettings settings;
    settings.gravity = inward(gravity);
    settings.time_step = time_step;
    state_ = std::make_unique<State>(State{inner::World(settings)});
}

World::World(const World& other) : state_(std::make_unique<State>(*other.state_)) {}

World& World::operator=(const World& other) {
    *state_ = *other.state_;
    return *this;
}

World::~World() = default;

BodyId World::add(const Body& body) {
    constexpr std::array motions{inner::Motion::fixed, inner::Motion::kinematic, inner::Motion::dynamic};
    require(body.motion != Motion::dynamic || type_of(body.shape.data().shape) != ShapeType::plane,
            "a plane cannot be dynamic");
    require(body.restitution >= 0 && body.restitution <= 1, "restitution must be from 0 to 1");
    RigidBody rigid;
    set_shape(rigid, body.shape.data().shape);
    rigid.pose = inward(body.pose);
    rigid.motion = motions.at(static_cast<std::size_t>(body.motion));
    rigid.velocity = body.motion == Motion::fixed ? Vec3{0} : inward(body.velocity);
    rigid.angular_velocity = body.motion == Motion::fixed ? Vec3{0} : inward(body.angular_velocity);
    rigid.mass = checked_size(body.mass);
    rigid.friction = checked_size(body.friction, 0);
    rigid.restitution = body.restitution;
    rigid.ccd = body.continuous;
    return state_->name(state_->world.add(std::move(rigid), {.tag = ++state_->last_tag}));
}

void World::remove(BodyId body) {
    state_->world.remove(state_->find(body));
}

void World::set_pose(BodyId body, const Pose& pose) {
    state_->world.set_pose(state_->find(body), inward(pose));
}

void World::set_velocity(BodyId body, const Vector& velocity, const Vector& angular_velocity) {
    require(state_->world.rigid(state_->find(body))->motion != inner::Motion::fixed, "a fixed body has no velocity");
    state_->world.set_velocity(state_->find(body), inward(velocity), inward(angular_velocity));
}

void World::step() {
    state_->world.step();
}

Pose World::pose(BodyId body) const {
    const auto& [position, rotation] = state_->world.rigid(state_->find(body))->pose;
    return {outward(position), {rotation.x, rotation.y, rotation.z, rotation.w}};
}

Vector World::velocity(BodyId body) const {
    return outward(state_->world.rigid(state_->find(body))->velocity);
}

Vector World::angular_velocity(BodyId body) const {
    return outward(state_->world.rigid(state_->find(body))->angular_velocity);
}

std::vector<PairContact> World::contacts() const {
    std::vector<PairContact> all;
    for (const Pair& pair : state_->world.pairs())
        for (const inner::Contact& contact : state_->world.contacts(pair))
            all.push_back({contact_from(contact), state_->name(pair.a), state_->name(pair.b)});
    return all;
}

std::optional<Hit> World::cast_ray(const Vector& origin, const Vector& direction, double max_distance) const {
    return first_hit(state_->world, {.pose = {inward(origin)}}, direction, max_distance);
}

std::optional<Hit> World::sweep(const Shape& shape, const Pose& start, const Vector& direction,
                                double max_distance) const {
    require(is_convex(type_of(shape.data().shape)), "only a convex shape can be swept");
    return first_hit(state_->world, {.kind = QueryKind::sweep, .shape = shape.data().shape, .pose = inward(start)},
                     direction, max_distance);
}

std::uint64_t World::hash() const {
    return state_->world.hash();
}

}  // namespace narrowscope::engine
