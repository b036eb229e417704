#include "engine/narrowphase/midphase.hpp"

#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

namespace narrowscope {
namespace {

/// A shape as the boxes of another's tree see it.
class Target {
public:
    Target(const PartView& target, const Pose& tree_frame) : is_plane_(std::holds_alternative<Plane>(*target.shape)) {
        const Pose pose = relative_to(tree_frame, target.pose);
        if (is_plane_) {
            normal_ = pose.rotation * y_axis;
            offset_ = dot(normal_, pose.position);
        } else {
            bounds_ = bounds_of(*target.shape, pose);
        }
    }

    [[nodiscard]] Real gap_to(const Aabb& box) const {
        if (!is_plane_) return gap_between(box, bounds_);
        return std::max(0.0, dot(normal_, box.centre()) - dot(abs(normal_), box.half_extents()) - offset_);
    }

private:
    bool is_plane_;
    Aabb bounds_;
    Vec3 normal_{0};
    Real offset_ = 0;
};

class Midphase {
public:
    Midphase(const Real& limit, const PartVisitor& visit, PairTrace* trace)
        : limit_(limit), visit_(visit), trace_(trace) {}

    void split(const PartView& a, const PartView& b) {
        const MeshData* surface_a = surface_of(*a.shape);
        const MeshData* surface_b = surface_of(*b.shape);
        if (std::holds_alternative<Compound>(*a.shape)) {
            children_of(a, b, true);
        } else if (std::holds_alternative<Compound>(*b.shape)) {
            children_of(b, a, false);
        } else if (surface_a != nullptr && surface_b != nullptr) {
            if (surface_a->tree.nodes.empty() || surface_b->tree.nodes.empty()) return;
            const TwoTrees trees{a,
                                 b,
                                 *surface_a,
                                 *surface_b,
                                 Transform(relative_to(a.pose, b.pose)),
                                 Transform(relative_to(b.pose, a.pose))};
            descend(trees, measure(trees, 0, 0));
        } else if (surface_a != nullptr) {
            triangles_of(a, b, true);
        } else if (surface_b != nullptr) {
            triangles_of(b, a, false);
        } else {
            visit_(a, b);
        }
    }

private:
    struct TwoTrees {
        const PartView& a;
        const PartView& b;
        const MeshData& surface_a;
        const MeshData& surface_b;
        Transform b_in_a;
        Transform a_in_b;
    };

    struct NodePair {
        std::int32_t a;
        std::int32_t b;
        Real gap;
    };

    void note(const PartView& owner, bool is_a, const StaticTree::Node& node, Real gap) {
        if (trace_ == nullptr || ++trace_->nodes_visited > PairTrace::max_nodes) return;
        Part part = owner.part;
        (std::holds_alternative<Compound>(*owner.shape) ? part.child : part.triangle) = node.item;
        trace_->nodes.push_back({is_a, node.box, owner.pose, part, node.is_leaf(), gap, limit_, gap <= limit_});
    }

    template <typename Visit>
    void search(const StaticTree& tree, const PartView& owner, const PartView& other, bool is_a, Visit visit_item) {
        const Target target(other, owner.pose);
        tree.search([&](std::int32_t node) { return target.gap_to(tree.nodes[node].box); }, limit_, visit_item,
                    [&](std::int32_t node, Real gap) { note(owner, is_a, tree.nodes[node], gap); });
    }

    void children_of(const PartView& owner, const PartView& other, bool is_a) {
        const CompoundData& compound = *std::get<Compound>(*owner.shape).data;
        search(compound.tree, owner, other, is_a, [&](std::int32_t index) {
            const PartView child{
                &compound.children[index].shape, owner.pose * compound.children[index].pose, {.child = index}};
            split(is_a ? child : other, is_a ? other : child);
        });
    }

    void triangles_of(const PartView& owner, const PartView& other, bool is_a) {
        const MeshData& surface = *surface_of(*owner.shape);
        search(surface.tree, owner, other, is_a, [&](std::int32_t index) {
            const Shape shape = surface.triangle(index);
            const PartView triangle{&shape, owner.pose, {owner.part.child, index}, &surface};
            visit_(is_a ? triangle : other, is_a ? other : triangle);
        });
    }

    /// A turned box is loose in the other frame, so measure in both and keep the tighter bound.
    static NodePair measure(const TwoTrees& trees, std::int32_t a, std::int32_t b) {
        const Aabb& box_a = trees.surface_a.tree.nodes[a].box;
        const Aabb& box_b = trees.surface_b.tree.nodes[b].box;
        return {a, b,
                std::max(gap_between(box_a, transformed(box_b, trees.b_in_a)),
                         gap_between(box_b, transformed(box_a, trees.a_in_b)))};
    }

    void descend(const TwoTrees& trees, const NodePair& at) {
        const StaticTree::Node& a = trees.surface_a.tree.nodes[at.a];
        const StaticTree::Node& b = trees.surface_b.tree.nodes[at.b];
        note(trees.a, true, a, at.gap);
        note(trees.b, false, b, at.gap);
        if (at.gap > limit_) return;
        if (a.is_leaf() && b.is_leaf()) {
            const Shape triangle_a = trees.surface_a.triangle(a.item);
            const Shape triangle_b = trees.surface_b.triangle(b.item);
            visit_({&triangle_a, trees.a.pose, {trees.a.part.child, a.item}, &trees.surface_a},
                   {&triangle_b, trees.b.pose, {trees.b.part.child, b.item}, &trees.surface_b});
            return;
        }
        const bool split_a = b.is_leaf() || (!a.is_leaf() && a.box.surface_area() >= b.box.surface_area());
        NodePair nearer = split_a ? measure(trees, at.a + 1, at.b) : measure(trees, at.a, at.b + 1);
        NodePair farther = split_a ? measure(trees, a.second, at.b) : measure(trees, at.a, b.second);
        if (farther.gap < nearer.gap) std::swap(nearer, farther);
        descend(trees, nearer);
        descend(trees, farther);
    }

    const Real& limit_;
    const PartVisitor& visit_;
    PairTrace* trace_;
};

}  // namespace

void for_each_part_pair(const PartView& a, const PartView& b, const Real& limit, const PartVisitor& visit,
                        PairTrace* trace) {
    Midphase(limit, visit, trace).split(a, b);
}

LeafTrace* start_leaf(PairTrace* trace, const PartView& a, const PartView& b, DispatchCell cell) {
    if (trace == nullptr || ++trace->leaves_tested > PairTrace::max_leaves) return nullptr;
    trace->leaves.push_back({{*a.shape, a.pose, a.part}, {*b.shape, b.pose, b.part}, cell});
    return &trace->leaves.back();
}

}  // namespace narrowscope
