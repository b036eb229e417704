#include "engine/queries/target_parts.hpp"

#include "engine/queries/exact_test_trace.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/support.hpp"
#include "engine/soft/soft_trees.hpp"

namespace narrowscope {
namespace {

/// The distance between a box and the first `span` metres of a ray.
Real clearance_between(const Aabb& box, const Ray& ray, Real span) {
    const auto offset = [&](Real along) { return ray.at(along) - glm::clamp(ray.at(along), box.min, box.max); };
    const auto slope = [&](Real along) { return dot(offset(along), ray.direction); };
    if (slope(0) >= 0) return length(offset(0));
    if (slope(span) <= 0) return length(offset(span));
    // The squared distance's slope rises in straight pieces, which join where the ray crosses the box's planes.
    Real before = 0;
    Real after = span;
    for (int axis = 0; axis < 3; ++axis) {
        for (const Real side : {box.min[axis], box.max[axis]}) {
            const Real crossing = ray.direction[axis] != 0 ? (side - ray.origin[axis]) / ray.direction[axis] : 0;
            if (before < crossing && crossing < after) (slope(crossing) < 0 ? before : after) = crossing;
        }
    }
    return length(offset(before + (after - before) * slope(before) / (slope(before) - slope(after))));
}

/// The volume's box on its path, in the frame of some boxes. Growing those by its size leaves just a ray to test.
class MovingBox {
public:
    MovingBox(const QueryVolume& volume, const Pose& frame, const Aabb& everything, BoxRank rank)
        : rank_(rank), span_(volume.kind == QueryKind::overlap ? 0 : std::min(volume.max_distance, plane_reach)) {
        const Pose pose = relative_to(frame, volume.pose);
        const Aabb own = volume.kind == QueryKind::raycast ? Aabb{Vec3{0}, Vec3{0}}
                                                           : bounds_of(volume.shape, {Vec3{0}, pose.rotation});
        path_ = {pose.position + own.centre(), conjugate(frame.rotation) * volume.direction};
        // Whatever the parts' own tests would count as touching must get past the boxes.
        const Real coordinates =
            length(volume.pose.position) + length(pose.position) + length(everything.min) + length(everything.max);
        const Real slack = 2 * tolerance::exact * length(own.half_extents()) + 4 * tolerance::rounding * coordinates;
        growth_ = own.half_extents() + volume.inflation + slack;
    }

    [[nodiscard]] Real rank_of(const Aabb& box) const {
        const Aabb grown{box.min - growth_, box.max + growth_};
        if (rank_ == BoxRank::clearance) return clearance_between(grown, path_, span_);
        return ray_entry(grown, path_, span_).value_or(infinity);
    }

private:
    BoxRank rank_;
    Real span_;
    Ray path_;
    Vec3 growth_{0};
};

class PartSearch {
public:
    PartSearch(const QueryVolume& volume, BoxRank rank, const Real& limit,
               const std::function<void(const PartView&)>& visit, ExactTestTrace* trace)
        : volume_(volume), rank_(rank), limit_(limit), visit_(visit), trace_(trace) {}

    void split(const PartView& whole) {
        if (const auto* compound = std::get_if<Compound>(whole.shape)) {
            search(compound->data->tree, whole, &Part::child, [&](std::int32_t index) {
                const Child& child = compound->data->children[index];
                split({&child.shape, whole.pose * child.pose, {.child = index}});
            });
        } else if (const MeshData* surface = surface_of(*whole.shape)) {
            search(surface->tree, whole, &Part::triangle, [&](std::int32_t index) {
                const Shape triangle = surface->triangle(index);
                visit_({&triangle, whole.pose, {whole.part.child, index}, surface});
            });
        } else {
            visit_(whole);
        }
    }

    /// A soft body's own trees were fitted before its nodes last moved, so every element's box is made afresh.
    void split(const SoftBody& body) {
        const MovingBox moving(volume_, {}, bounds_of(body), rank_);
        const bool rope = body.faces.empty();
        std::vector<std::pair<Real, std::int32_t>> ranked;
        for (std::int32_t index = 0; index < (rope ? std::ssize(body.links) : std::ssize(body.faces)); ++index) {
            if (rope && body.links[index].kind != LinkKind::structural) continue;
            if (const Real rank = moving.rank_of(element_box(body, index)); rank <= limit_)
                ranked.emplace_back(rank, index);
        }
        std::ranges::sort(ranked);
        for (const auto& [rank, index] : ranked) {
            note({.box = element_box(body, index), .part = {.triangle = index}, .leaf = true, .gap = rank});
            if (rank > limit_) return;
            const PlacedPart element =
                rope ? link_capsule(body, index) : PlacedPart{Triangle{corners_of(body, body.faces[index])}};
            visit_({&element.shape, element.pose, {.triangle = index}});
        }
    }

private:
    template <typename Visit>
    void search(const StaticTree& tree, const PartView& owner, std::int32_t Part::*level, Visit visit_item) {
        if (tree.nodes.empty()) return;
        const MovingBox moving(volume_, owner.pose, tree.nodes[0].box, rank_);
        const auto note_node = [&](std::int32_t index, Real rank) {
            const StaticTree::Node& node = tree.nodes[index];
            Part part = owner.part;
            part.*level = node.item;
            note({.box = node.box, .frame = owner.pose, .part = part, .leaf = node.is_leaf(), .gap = rank});
        };
        tree.search([&](std::int32_t node) { return moving.rank_of(tree.nodes[node].box); }, limit_, visit_item,
                    note_node);
    }

    void note(NodeVisit node) {
        if (trace_ == nullptr || limit_ < 0 || ++trace_->nodes_visited > ExactTestTrace::max_nodes) return;
        node.limit = limit_;
        node.entered = node.gap <= limit_;
        trace_->nodes.push_back(node);
    }

    static Aabb element_box(const SoftBody& body, std::int32_t index) {
        Aabb box;
        if (body.faces.empty()) {
            for (const std::uint32_t node : body.links[index].nodes)
                box.include(body.nodes[node].position);
            return box.padded(body.margin);
        }
        for (const Vec3& corner : corners_of(body, body.faces[index]))
            box.include(corner);
        return box;
    }

    static PlacedPart link_capsule(const SoftBody& body, std::int32_t index) {
        const Vec3& from = body.nodes[body.links[index].nodes[0]].position;
        const Vec3& to = body.nodes[body.links[index].nodes[1]].position;
        const Vec3 axis = unit_or(to - from, y_axis);
        const Vec3 across = perpendicular(axis);
        return {Capsule{body.margin, distance(from, to) / 2},
                {0.5 * (from + to), normalize(quat_cast(Mat3{across, axis, cross(across, axis)}))}};
    }

    const QueryVolume& volume_;
    BoxRank rank_;
    const Real& limit_;
    const std::function<void(const PartView&)>& visit_;
    ExactTestTrace* trace_;
};

}  // namespace

void for_each_target_part(const QueryVolume& volume, const QueryTarget& target, BoxRank rank, const Real& limit,
                          const std::function<void(const PartView&)>& visit, ExactTestTrace* trace) {
    assert(limit < infinity);  // That is the rank of a box that is never reached.
    PartSearch search(volume, rank, limit, visit, trace);
    if (target.soft != nullptr)
        search.split(*target.soft);
    else
        search.split(PartView{target.shape, target.pose});
}

std::optional<std::array<Vec3, 4>> tetrahedron_around(const QueryVolume& volume, const QueryTarget& target) {
    if (target.soft == nullptr) return std::nullopt;
    const Vec3 point = volume.pose.point(volume.kind == QueryKind::raycast ? Vec3{0} : inner_point(volume.shape));
    for (const SoftTetra& tetra : target.soft->tetras) {
        std::array<Vec3, 4> corners{};
        Aabb box;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = target.soft->nodes[tetra.nodes[i]].position;
            box.include(corners[i]);
        }
        if (!contains(box, {point, point})) continue;
        // A point on a face between two tetrahedra must not be outside both.
        const Nearest nearest =
            nearest_on_tetrahedron({corners[0] - point, corners[1] - point, corners[2] - point, corners[3] - point});
        if (length(nearest.point) <= tolerance::flat * length(box.half_extents())) return corners;
    }
    return std::nullopt;
}

}  // namespace narrowscope
