#include "engine/algorithms/sat.hpp"

#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

/// How far a box extends along a direction in its own frame.
Real box_reach(const Box& box, const Vec3& direction) {
    return dot(Vec3{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)}, box.half_extents);
}

/// A polytope's face normals and edge directions, in A's frame.
class Directions {
public:
    Directions(const Shape& shape, const Transform& frame) : shape_(shape), frame_(frame) {
        if (const auto* hull = std::get_if<Hull>(&shape)) hull_ = hull->data.get();
        triangle_ = std::get_if<Triangle>(&shape);
        box_ = std::get_if<Box>(&shape);
    }

    [[nodiscard]] bool is_flat() const { return triangle_ != nullptr || (hull_ != nullptr && hull_->dimension == 2); }
    [[nodiscard]] bool is_solid_hull() const { return hull_ != nullptr && hull_->dimension == 3; }

    [[nodiscard]] int face_count() const {
        if (is_flat()) return 1;
        return hull_ != nullptr ? static_cast<int>(hull_->faces.size()) : 3;
    }

    [[nodiscard]] int edge_count() const {
        if (hull_ == nullptr) return 3;
        return hull_->dimension == 1 ? 1 : static_cast<int>(hull_->edges.size());
    }

    [[nodiscard]] Vec3 normal(int face) const {
        if (triangle_ != nullptr)
            return frame_.direction(
                unit_or(area_normal(triangle_->corners[0], triangle_->corners[1], triangle_->corners[2]), y_axis));
        return hull_ != nullptr ? frame_.direction(hull_->faces[face].normal) : frame_.basis[face];
    }

    [[nodiscard]] Vec3 edge(int index) const {
        if (triangle_ != nullptr) return unit(triangle_->corners[(index + 1) % 3] - triangle_->corners[index]);
        if (hull_ == nullptr) return frame_.basis[index];
        if (hull_->dimension == 1) return unit(hull_->vertices[1] - hull_->vertices[0]);
        return unit(hull_->vertices[hull_->edges[index].to] - hull_->vertices[hull_->edges[index].from]);
    }

    /// The normals of the two faces that meet at a solid hull's edge.
    [[nodiscard]] std::array<Vec3, 2> arc(int index) const {
        return {normal(static_cast<int>(hull_->edges[index].left)),
                normal(static_cast<int>(hull_->edges[index].right))};
    }

    [[nodiscard]] Vec2 interval_along(const Vec3& axis) const {
        const Vec3 local = frame_.local_direction(axis);
        const Real middle = dot(frame_.origin, axis);
        if (box_ != nullptr) return middle + Vec2{-1, 1} * box_reach(*box_, local);
        return middle + Vec2{dot(core_support(shape_, -local), local), dot(core_support(shape_, local), local)};
    }

private:
    [[nodiscard]] Vec3 unit(const Vec3& local) const { return frame_.direction(unit_or(local, x_axis)); }

    const Shape& shape_;
    Transform frame_;
    const HullData* hull_ = nullptr;
    const Triangle* triangle_ = nullptr;
    const Box* box_ = nullptr;
};

/// Two edges make a face of A - B only if some direction is outwards for A's and inwards for B's. The outward
/// directions of an edge are the arc between its faces' normals, so that is where the arcs cross (Gregorius, 2013).
bool arcs_cross(const std::array<Vec3, 2>& arc_a, const Vec3& edge_a, const std::array<Vec3, 2>& arc_b,
                const Vec3& edge_b) {
    const Real b_left = dot(arc_b[0], edge_a);
    const Real a_left = dot(arc_a[0], edge_b);
    if (b_left * dot(arc_b[1], edge_a) > 0 || a_left * dot(arc_a[1], edge_b) > 0) return false;
    const Vec3 axis = cross(edge_a, edge_b);
    return dot(axis, arc_a[0] + arc_a[1]) * dot(axis, arc_b[0] + arc_b[1]) <= 0;
}

/// The same for a box. With nothing left to decide, the search compiles to straight code.
class BoxDirections {
public:
    BoxDirections(const Shape& shape, const Transform& frame) : box_(std::get<Box>(shape)), frame_(frame) {}

    [[nodiscard]] static int face_count() { return 3; }
    [[nodiscard]] static int edge_count() { return 3; }
    [[nodiscard]] Vec3 normal(int face) const { return frame_.basis[face]; }
    [[nodiscard]] Vec3 edge(int index) const { return frame_.basis[index]; }
    [[nodiscard]] Vec2 interval_along(const Vec3& axis) const {
        const Real middle = dot(frame_.origin, axis);
        const Real reach = box_reach(box_, frame_.local_direction(axis));
        return {middle - reach, middle + reach};
    }

private:
    Box box_;
    Transform frame_;
};

template <typename Sides>
class AxisSearch {
    static constexpr bool only_boxes = std::is_same_v<Sides, BoxDirections>;

public:
    AxisSearch(const ConvexPair& pair, const SearchSettings& settings, SatTrace* trace)
        : a_(*pair.a, Transform{}), b_(*pair.b, pair.b_in_a), tolerance_(pair.tolerance(settings)),
          enough_(settings.max_distance), trace_(trace) {}

    SatResult run() {
        for (int i = 0; i < a_.face_count() && !done(); ++i)
            measure(AxisSource::face_a, i, -1, a_.normal(i));
        for (int i = 0; i < b_.face_count() && !done(); ++i)
            measure(AxisSource::face_b, -1, i, b_.normal(i));
        measure_edge_pairs();
        if constexpr (!only_boxes) measure_sides();
        if (result_.plane.gap > 0) result_.termination = Termination::separating_axis;
        if (trace_ != nullptr) trace_->termination = result_.termination;
        return result_;
    }

private:
    [[nodiscard]] bool done() const { return result_.plane.gap > enough_; }

    void measure_sides() {
        // Two flat shapes in one plane can only be told apart within it.
        if (!a_.is_solid_hull() && !b_.is_solid_hull()) {
            for (int i = 0; a_.is_flat() && i < a_.edge_count() && !done(); ++i)
                measure(AxisSource::side_a, i, -1, cross(a_.normal(0), a_.edge(i)));
            for (int i = 0; b_.is_flat() && i < b_.edge_count() && !done(); ++i)
                measure(AxisSource::side_b, -1, i, cross(b_.normal(0), b_.edge(i)));
        }
    }

    [[nodiscard]] bool may_make_a_face(int i, const Vec3& edge_a, int j, const Vec3& edge_b) const {
        if constexpr (only_boxes)
            return true;
        else
            return !a_.is_solid_hull() || !b_.is_solid_hull() || arcs_cross(a_.arc(i), edge_a, b_.arc(j), edge_b);
    }

    void measure_edge_pairs() {
        for (int i = 0; i < a_.edge_count() && !done(); ++i) {
            const Vec3 edge_a = a_.edge(i);
            for (int j = 0; j < b_.edge_count() && !done(); ++j) {
                const Vec3 edge_b = b_.edge(j);
                if (may_make_a_face(i, edge_a, j, edge_b)) {
                    measure(AxisSource::edges, i, j, cross(edge_a, edge_b));
                } else if (trace_ != nullptr) {
                    ++trace_->edge_pairs_skipped;
                }
            }
        }
    }

    /// `direction` need not have unit length: the gap is scaled instead, which costs less.
    [[gnu::always_inline]] void measure(AxisSource source, int feature_a, int feature_b, const Vec3& direction) {
        ++result_.axes_tried;
        const Real size = length(direction);
        if (size < tolerance::parallel) {
            if (trace_ != nullptr) add_row(source, feature_a, feature_b).degenerate = true;
            return;
        }
        const Vec2 a = a_.interval_along(direction);
        const Vec2 b = b_.interval_along(direction);
        const Real gap = std::max(a.x - b.y, b.x - a.y) / size;
        // Faces come first and win ties, since they give the steadier patch.
        const bool best = gap > result_.plane.gap + tolerance_ / 2;
        if (!best && trace_ == nullptr) return;
        const bool turned = b.x - a.y > a.x - b.y;
        const Vec3 axis = direction * ((turned ? -1 : 1) / size);
        if (best) result_.plane = {axis, gap};
        if (trace_ == nullptr) return;

        if (best) trace_->best = static_cast<int>(trace_->axes.size());
        SatAxis& row = add_row(source, feature_a, feature_b);
        row.axis = axis;
        row.interval_a = (turned ? -Vec2{a.y, a.x} : a) / size;
        row.interval_b = (turned ? -Vec2{b.y, b.x} : b) / size;
        row.gap = gap;
        row.best_so_far = best;
    }

    [[gnu::cold]] SatAxis& add_row(AxisSource source, int feature_a, int feature_b) {
        SatAxis& row = trace_->axes.emplace_back(SatAxis{source, feature_a, feature_b});
        if (source == AxisSource::edges) {
            row.edge_a = a_.edge(feature_a);
            row.edge_b = b_.edge(feature_b);
        }
        return row;
    }

    Sides a_;
    Sides b_;
    Real tolerance_;
    Real enough_;
    SatTrace* trace_;
    SatResult result_;
};

}  // namespace

SatResult separating_axis_test(const ConvexPair& pair, const SearchSettings& settings, SatTrace* trace) {
    if (std::holds_alternative<Box>(*pair.a) && std::holds_alternative<Box>(*pair.b))
        return AxisSearch<BoxDirections>(pair, settings, trace).run();
    return AxisSearch<Directions>(pair, settings, trace).run();
}

}  // namespace narrowscope
