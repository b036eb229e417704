/// The narrowphase for one pair of rigid bodies in a running simulation.
#pragma once

#include "engine/narrowphase/dispatch_table.hpp"
#include "engine/narrowphase/manifold.hpp"

#include <vector>

namespace narrowscope {

struct PairTrace;

/// All that the narrowphase knows of a body, in world space.
struct Collider {
    const Shape* shape = nullptr;
    Pose pose;
    Vec3 centre_of_mass{0};
    Vec3 velocity{0};
    Vec3 angular_velocity{0};

    [[nodiscard]] Vec3 velocity_at(const Vec3& point) const {
        return velocity + cross(angular_velocity, point - centre_of_mass);
    }
};

struct NarrowphaseSettings {
    DispatchTable table;
    ManifoldMode manifold = ManifoldMode::full_patch;
    bool fix_inner_edges = true;
    SearchSettings search{.tolerance = tolerance::simulation, .max_iterations = 64};
};

/// A pair's handler: what the dispatch table chose for it, and all that it keeps between steps.
struct PairHandler {
    DispatchCell cell;
    std::vector<Manifold> manifolds;  ///< Sorted by parts. Two convex shapes have exactly one, even when apart.

    [[nodiscard]] std::size_t contact_count() const;
    /// The manifold whose parts are nearest or deepest, if there is any.
    [[nodiscard]] const Manifold* nearest() const;
    /// Forgets the pair but keeps the memory, for the next pair that takes this handler from the pool.
    void reset();
};

/// The gap up to which two shapes have contacts. Finite unless both are planes.
[[nodiscard]] Real contact_threshold(const Shape& a, const Shape& b);

/// Brings the handler's manifolds up to date. It starts afresh when the table's choice for the pair has changed.
void collide(const Collider& a, const Collider& b, const NarrowphaseSettings& settings, PairHandler& handler,
             PairTrace* trace = nullptr);

}  // namespace narrowscope
