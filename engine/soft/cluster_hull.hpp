/// A cluster as a convex shape, for the GJK and EPA that rigid bodies use.
///
/// Both need only a support function, and the farthest point of a hull is the farthest of its points. So the hull's
/// faces are never built, and it costs nothing to follow the nodes as they move.
#pragma once

#include "engine/algorithms/separation.hpp"
#include "engine/shapes/shape.hpp"
#include "engine/soft/soft_body.hpp"
#include "engine/soft/soft_pair_trace.hpp"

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
    /// `nearest` first. If the two are within two margins, then also the ends of the edge or the corners of the patch
    /// along which they touch, with the same normal: on one point, a hull would rock.
    [[nodiscard]] std::vector<Separation> patch_with(const Shape& shape, const Pose& pose, const Separation& nearest,
                                                     Real margin) const;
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

/// The hulls of one body's clusters, each made when it is first needed.
class ClusterHulls {
public:
    explicit ClusterHulls(const SoftBody& body) : body_(&body), hulls_(body.clusters.size()) {}

    const ClusterHull& of(std::uint32_t cluster);
    /// Whether `point`, which is `distance` from some other hull of the body, is clearly nearer to this one. That other
    /// hull then faces it with a seam, which would trip whatever slides along the surface.
    bool is_nearer(std::uint32_t cluster, const Vec3& point, Real distance);

private:
    const SoftBody* body_;
    std::vector<std::optional<ClusterHull>> hulls_;
};

/// A distance below this share of another is not just the same one, rounded.
inline constexpr Real clearly_nearer_share = 0.999;

inline void set_gap(SoftCandidate& candidate, const Separation& gap) {
    candidate.distance = gap.distance;
    candidate.point = gap.point_a;
    candidate.other_point = gap.point_b;
}

[[nodiscard]] inline HullPoint hull_corner(std::uint32_t node) {
    return {{node, node, node, node}, {1, 0, 0, 0}};
}

[[nodiscard]] inline bool is_corner(const HullPoint& point) {
    return point.weights[1] == 0;
}

}  // namespace narrowscope
