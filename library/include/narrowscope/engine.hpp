/// Narrowscope's engine as a library: exact distances, casts, and a world of rigid bodies.
///
/// Metres, kilograms, seconds and radians; right-handed, with +Y up. A size, mass or pose that is not finite, or not
/// positive where it must be, throws std::invalid_argument, as does a body that is not in the world.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace narrowscope::engine {

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// A quaternion of any length but zero.
struct Rotation {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;
};

struct Pose {
    Vector position{};
    Rotation rotation{};
};

/// Immutable, and cheap to copy. Each has exactly the size given; the round ones stand along Y.
class Shape {
public:
    static Shape sphere(double radius);
    static Shape box(const Vector& half_extents);
    /// `half_height` is half the inner segment.
    static Shape capsule(double radius, double half_height);
    static Shape cylinder(double radius, double half_height);
    /// The apex is at +`half_height`.
    static Shape cone(double radius, double half_height);
    /// The solid half-space y <= 0.
    static Shape plane();
    static Shape hull(const std::vector<Vector>& points);
    /// A two-sided surface.
    static Shape mesh(const std::vector<Vector>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles);
    /// No child may be a plane.
    static Shape compound(const std::vector<std::pair<Shape, Pose>>& children);

    struct [[gnu::visibility("hidden")]] Data;
    [[nodiscard]] const Data& data() const { return *data_; }

private:
    explicit Shape(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// `point_a = point_b + distance * normal`, in world space.
struct Contact {
    Vector point_a;
    Vector point_b;
    Vector normal;        ///< Unit, on B, pointing towards A.
    double distance = 0;  ///< Negative when they penetrate.
};

struct Distance : Contact {
    double lower = 0;  ///< The true distance is proved to lie between these two.
    double upper = 0;
    std::string_view algorithm;  ///< As `narrowscope pair` names them.
    std::string_view termination;
};

/// For a mesh or a compound, that of the nearest or deepest parts. Two planes have none, and throw.
[[nodiscard]] Distance signed_distance(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

enum class Motion : std::uint8_t { fixed, kinematic, dynamic };

struct Body {
    Shape shape;
    Pose pose{};
    Motion motion = Motion::dynamic;  ///< A plane cannot be dynamic.
    Vector velocity{};                ///< Of the centre of mass.
    Vector angular_velocity{};
    double mass = 1;
    double friction = 0.5;
    double restitution = 0;
    bool continuous = false;  ///< Sweeps it, so that it cannot pass through thin things.
};

/// A world never gives the same one twice.
enum class BodyId : std::uint64_t {};

struct PairContact : Contact {
    BodyId a{};  ///< The one that was added first.
    BodyId b{};
};

struct Hit {
    BodyId body{};
    double distance = 0;  ///< 0 for a cast that starts inside.
    Vector point;
    Vector normal;
};

/// A value: a copy has the same future, bit for bit.
class World {
public:
    explicit World(const Vector& gravity = {0, -9.81, 0}, double time_step = 1.0 / 60);
    World(const World& other);
    World& operator=(const World& other);
    ~World();

    BodyId add(const Body& body);
    void remove(BodyId body);
    void set_pose(BodyId body, const Pose& pose);
    void set_velocity(BodyId body, const Vector& velocity, const Vector& angular_velocity);
    void step();

    [[nodiscard]] Pose pose(BodyId body) const;
    [[nodiscard]] Vector velocity(BodyId body) const;
    [[nodiscard]] Vector angular_velocity(BodyId body) const;
    /// Those that the last step solved.
    [[nodiscard]] std::vector<PairContact> contacts() const;
    /// The nearest hit. `direction` may have any length but zero.
    [[nodiscard]] std::optional<Hit> cast_ray(const Vector& origin, const Vector& direction, double max_distance) const;
    /// The same for a convex shape.
    [[nodiscard]] std::optional<Hit> sweep(const Shape& shape, const Pose& start, const Vector& direction,
                                           double max_distance) const;
    /// Of everything that the future depends on.
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct [[gnu::visibility("hidden")]] State;
    std::unique_ptr<State> state_;
};

}  // namespace narrowscope::engine
#pragma GCC visibility pop
