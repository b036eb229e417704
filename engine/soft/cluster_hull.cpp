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

std::vector<Separation> ClusterHull::patch_with(const Shape& shape, const Pose& pose, const Separation& nearest,
                                                Real margin) const {
    std::vector<Separation> patch{nearest};
    // A sphere touches at one point, and a plane at corners, which have contacts of their own.
    const ShapeType type = type_of(shape);
    if (nearest.distance > 2 * margin || type == ShapeType::sphere || type == ShapeType::plane) return patch;

    // Backed off and tipped a little, the shape comes nearest at the patch's rim on the side that rose.
    constexpr Real tilt = 0.02;
    constexpr Real least_spacing = 0.1;  // Of the smaller one's size.
    constexpr Real askew = 0.5;          // In radians. About an edge of the patch, a tilt would choose neither end.
    const Vec3& normal = nearest.normal;
    const Real size = std::min(size_of(shape_), size_of(shape));
    const Vec3 backed_off = nearest.point_b - (2 * tilt * size + std::max<Real>(0, -nearest.distance)) * normal;
    Vec3 axis = rotation_by(askew * normal) * normalize(perpendicular(normal));
    for (int side = 0; side < 4; ++side, axis = cross(normal, axis)) {
        const Quat turn = rotation_by(tilt * axis);
        const Pose tipping{backed_off - turn * nearest.point_b, turn};
        const Separation tipped = separation_from(shape, tipping * pose);
        const Vec3& point = tipped.point_a;
        const auto is_beside = [&](const Separation& known) {
            return distance(known.point_a, point) < least_spacing * size;
        };
        if (std::ranges::any_of(patch, is_beside)) continue;
        const Real height = dot(point - tipping.local_point(tipped.point_b), normal);
        patch.push_back({.distance = height, .normal = normal, .point_a = point, .point_b = point - height * normal});
    }
    return patch;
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

const ClusterHull& ClusterHulls::of(std::uint32_t cluster) {
    std::optional<ClusterHull>& known = hulls_[cluster];
    return known ? *known : known.emplace(*body_, body_->clusters[cluster]);
}

bool ClusterHulls::is_nearer(std::uint32_t cluster, const Vec3& point, Real distance) {
    const ClusterHull& hull = of(cluster);
    const Real nearer = clearly_nearer_share * distance;
    return gap_between({point, point}, hull.bounds()) < nearer && hull.separation_from(point).distance < nearer;
}

}  // namespace narrowscope
