/// How a manifold's points are kept, matched, replaced and dropped.
#pragma once

#include "engine/algorithms/clipping.hpp"
#include "engine/narrowphase/pair_trace.hpp"

namespace narrowscope {

/// One step's work on one manifold. Patches and normals come in the frame of A's part.
class ManifoldUpdate {
public:
    ManifoldUpdate(Manifold& manifold, const Transform& frame_a, const Transform& frame_b, Real threshold,
                   std::vector<PointEvent>* events)
        : manifold_(manifold), frame_a_(frame_a), frame_b_(frame_b), threshold_(threshold), events_(events) {}

    /// Moves each point with its two anchors, and drops those whose gap or slide has passed the threshold.
    void refresh();

    /// Bullet's rule: the point replaces the nearest old one within the threshold, or else joins them, and a fifth
    /// evicts the one that leaves the largest area without losing the deepest.
    void add_point(const PatchPoint& point, const Vec3& normal);

    /// The best four of the patch become the manifold, and take over the impulses of the old points that they match.
    /// The patch is sorted and cut on the way.
    void replace_with(Patch& patch, const Vec3& normal);

    /// Drops every point, because the parts are now `gap` apart.
    void clear(Real gap);

private:
    struct Match {
        std::size_t index = 0;
        Real distance = infinity;
        PointRule rule = PointRule::no_neighbour;
    };

    [[nodiscard]] Contact contact_at(const PatchPoint& point, const Vec3& normal) const;
    [[nodiscard]] Match match(const Contact& fresh) const;
    void adopt(Contact& fresh, const Match& old, PointFate fate);
    void report(PointFate fate, PointRule rule, Real value, const Contact& contact) const;

    Manifold& manifold_;
    const Transform& frame_a_;
    const Transform& frame_b_;
    Real threshold_;
    std::vector<PointEvent>* events_;
    std::array<bool, manifold_capacity> adopted_{};  ///< Which old points a new one has taken over.
};

}  // namespace narrowscope
