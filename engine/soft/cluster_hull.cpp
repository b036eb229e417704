#include "engine/soft/cluster_hull.hpp"

#include "engine/algorithms/gjk_epa.hpp"
#include "engine/narrowphase/convex_test.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

/// Far finer than a margin, and far quicker against curved shapes than the rigid bodies' exact tolerance.
constexpr Real hull_tolerance = 1e-6;
/// A node with less weight than this is there by rounding alone.
constexpr Real least_hull_weight = 1e-4;

SearchSettings hull_search() {
    SearchSettings settings;
    settings.tolerance = hull_tolerance;
    return settings;
}

ConvexPair hull_pair(const Shape& hull, const Shape& other, const Pose& other_in_hull) {
    ConvexPair pair(hull, other, Transform(other_in_hull));
    if (pair.size == 0) pair.size = size_of(hull);  // A point has no size for the tolerance to be a share of.
    return pair;
}

}  // namespace

ClusterHull::ClusterHull(const SoftBody& body, const Cluster& cluster, At when) : cluster_(&cluster) {
    auto data = std::make_shared<HullData>();
    data->vertices.reserve(cluster.nodes.size());
    for (const std::uint32_t node : cluster.nodes) {
        data->vertices.push_back(when == At::rest ? body.rest_positions[node] : body.nodes[node].position);
        bounds_.include(data->vertices.back());
        centre_ += data->vertices.back();
    }
    centre_ /= static_cast<Real>(cluster.nodes.size());
    for (Vec3& vertex : data->vertices) {
        vertex -= centre_;
        data->bounds.include(vertex);
    }
    data->reach = length(glm::max(data->bounds.max, -data->bounds.min));
    shape_ = Hull{std::move(data)};
}

Separation ClusterHull::separation_from(const Shape& shape, const Pose& pose) const {
    const Algorithm algorithm = std::holds_alternative<Plane>(shape) ? Algorithm::convex_plane : Algorithm::gjk_epa;
    const ConvexPair pair = hull_pair(shape_, shape, {pose.position - centre_, pose.rotation});
    ConvexCache cache;
    return transformed(test_convex({algorithm}, pair, hull_search(), cache).separation, Transform(this->pose()));
}

Separation ClusterHull::separation_from(const ClusterHull& other) const {
    return separation_from(other.shape_, other.pose());
}

Separation ClusterHull::separation_from(const Vec3& point) const {
    return separation_from(Sphere{0}, {.position = point});
}

HullPoint ClusterHull::locate(const Vec3& point, const Vec3& outward) const {
    // Seen from just outside, GJK ends on the corners of the face or edge that holds the point.
    constexpr Real step_out = 1e-3;
    const Shape probe = Sphere{0};
    const ConvexPair pair =
        hull_pair(shape_, probe, {.position = point - centre_ + step_out * size_of(shape_) * outward});
    ConvexCache cache;
    const Simplex simplex = gjk_distance(pair, hull_search(), cache).simplex;
    const std::array<Real, 4> weights = nearest_on_simplex(simplex).weights;

    const std::vector<Vec3>& vertices = std::get<Hull>(shape_).data->vertices;
    HullPoint found;
    std::size_t used = 0;
    Real total = 0;
    for (std::size_t corner = 0; corner < simplex.size(); ++corner) {
        const auto vertex = std::find(vertices.begin(), vertices.end(), simplex[corner].on_a);
        if (weights[corner] < least_hull_weight || vertex == vertices.end()) continue;
        found.nodes[used] = cluster_->nodes[static_cast<std::size_t>(vertex - vertices.begin())];
        found.weights[used++] = weights[corner];
        total += weights[corner];
    }
    if (used == 0) return hull_corner(cluster_->nodes.front());  // Only if positions are not finite.
    for (std::size_t corner = 0; corner < found.nodes.size(); ++corner) {
        found.weights[corner] /= total;
        if (corner >= used) found.nodes[corner] = found.nodes[0];
    }
    return found;
}

}  // namespace narrowscope
