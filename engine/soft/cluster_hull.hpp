/// A cluster as a convex shape, for the GJK and EPA that rigid bodies use.
///
/// Both need only a support function, and the farthest point of a hull is the farthest of its points. So the hull's
/// faces are never built, and it costs nothing to follow the nodes as they move.
#pragma once

#include "engine/algorithms/separation.hpp"
#include "engine/shapes/shape.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// Answers are in world space, with the hull as A.
class ClusterHull {
public:
    enum class At : std::uint8_t { present, rest };

    /// The cluster must outlive it.
    ClusterHull(const SoftBody& body, const Cluster& cluster, At when = At::present);

    /// `shape` is convex, or a plane.
    [[nodiscard]] Separation separation_from(const Shape& shape, const Pose& pose) const;
    [[nodiscard]] Separation separation_from(const ClusterHull& other) const;
    [[nodiscard]] Separation separation_from(const Vec3& point) const;
    /// The mix of nodes that makes a point of the surface, where `outward` is a unit normal.
    [[nodiscard]] HullPoint locate(const Vec3& point, const Vec3& outward) const;

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] Pose pose() const { return {.position = centre_}; }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }

private:
    const Cluster* cluster_;
    Vec3 centre_{0};
    Aabb bounds_;
    Shape shape_;
};

[[nodiscard]] inline HullPoint hull_corner(std::uint32_t node) {
    return {{node, node, node, node}, {1, 0, 0, 0}};
}

[[nodiscard]] inline bool is_corner(const HullPoint& point) {
    return point.weights[1] == 0;
}

}  // namespace narrowscope
