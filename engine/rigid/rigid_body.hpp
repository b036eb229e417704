/// A rigid body, and the parts of a step that concern it alone.
///
/// A step calls, in order: `predict`, `bounds_of`, the narrowphase on `collider_of`, `wake_islands`,
/// `solve_contacts`, `solve_soft_bodies`, `integrate` and `update_sleep`.
#pragma once

#include "engine/narrowphase/collide.hpp"
#include "engine/rigid/step_settings.hpp"
#include "engine/shapes/shape.hpp"

namespace narrowscope {

enum class Motion : std::uint8_t {
    fixed,      ///< Never moves; "static" in scene files.
    kinematic,  ///< Keeps its velocity whatever it meets.
    dynamic,    ///< Moved by gravity and contacts.
};

/// A linear and an angular quantity about a body's centre of mass, in world axes.
struct Twist {
    Vec3 linear{0};
    Vec3 angular{0};

    /// For a velocity: that of the point at `lever_arm` from the centre of mass.
    [[nodiscard]] Vec3 at(const Vec3& lever_arm) const { return linear + cross(angular, lever_arm); }
    /// For a velocity: no point within `radius` of the centre of mass is faster.
    [[nodiscard]] Real top_speed(Real radius) const { return length(linear) + radius * length(angular); }
};

/// A default body is fixed, so every phase passes over the unused slots of an array.
struct RigidBody {
    Shape shape;
    Pose pose;         ///< Of the shape's frame, whose origin need not be the centre of mass.
    Vec3 velocity{0};  ///< Of the centre of mass.
    Vec3 angular_velocity{0};
    Motion motion = Motion::fixed;
    Real mass = 1;
    Real friction = 0.5;
    Real restitution = 0;
    Real linear_damping = 0;  ///< A rate in 1/s: each step multiplies the velocity by exp(-damping h).
    Real angular_damping = 0;
    bool ccd = false;

    // Kept in step with the shape by `set_shape`.
    Vec3 local_centre{0};      ///< Of mass, in the shape's frame.
    Mat3 inertia_per_mass{1};  ///< About the centre of mass, in the shape's axes.
    Real radius = 0;           ///< Of a sphere about the centre of mass that holds the shape; 0 if unbounded.

    bool asleep = false;
    Real still_time = 0;       ///< How long it has been slow enough to sleep.
    std::uint32_t island = 0;  ///< For a dynamic body: the lowest index among the bodies that it rests with.
    bool predicted = false;    ///< This step's forces are already in the velocity.
    Twist push;                ///< A velocity that moves the body in this step only, and carries no momentum.
    Twist soft_impulse;        ///< What soft bodies have lately given it per step: the guess for the next.

    [[nodiscard]] bool is_dynamic() const { return motion == Motion::dynamic; }
    /// Dynamic and awake: the solvers may change its velocity.
    [[nodiscard]] bool is_simulated() const { return is_dynamic() && !asleep; }
    /// Simulated, or kinematic with some velocity: `integrate` may change its pose.
    [[nodiscard]] bool is_moving() const {
        return is_simulated() || (motion == Motion::kinematic && (velocity != Vec3{0} || angular_velocity != Vec3{0}));
    }
    [[nodiscard]] Vec3 centre_of_mass() const {
        return local_centre == Vec3{0} ? pose.position : pose.point(local_centre);
    }
    /// 0 unless simulated.
    [[nodiscard]] Real inverse_mass() const { return is_simulated() ? 1 / mass : 0; }
    /// In world axes; 0 unless simulated.
    [[nodiscard]] Mat3 inverse_inertia() const;
    /// In world axes, about the centre of mass.
    [[nodiscard]] Mat3 inertia() const;
    [[nodiscard]] Real kinetic_energy() const;
    /// Zero for a fixed body, whatever velocity it was given.
    [[nodiscard]] Twist twist() const { return is_moving() ? Twist{velocity, angular_velocity} : Twist{}; }
    /// No point of the body moves faster than this.
    [[nodiscard]] Real top_speed() const { return twist().top_speed(radius); }
};

/// Sets the shape and what follows from it. Every body needs this once.
void set_shape(RigidBody& body, const Shape& shape);

/// Call it after editing a body, and on those that touched a body which was moved or removed.
/// The rest of its island follows in the next `wake_islands`.
void wake(RigidBody& body);

/// Adds the step's gravity and damping to the velocity of a simulated body.
void predict(RigidBody& body, const StepSettings& settings);

/// Tight bounds at the current pose. Pad them by the contact threshold to find every pair that has contacts.
[[nodiscard]] Aabb bounds_of(const RigidBody& body);

/// Points into `body`.
[[nodiscard]] Collider collider_of(const RigidBody& body);

/// Moves a moving body through one step. A free spin keeps its angular momentum and its energy.
void integrate(RigidBody& body, const StepSettings& settings);

}  // namespace narrowscope
