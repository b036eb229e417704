#include "engine/algorithms/sat.hpp"

#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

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
        if (box_ != nullptr) return middle + Vec2{-1, 1} * dot(abs(local), box_->half_extents);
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

/// Keeps the axis with the widest gap.
class AxisRanking {
public:
    struct Axis {
        AxisSource source;
        int feature_a;
        int feature_b;
        Vec3 direction;  ///< Of any length: scaling the gap costs less.
    };

    AxisRanking(const ConvexPair& pair, const SearchSettings& settings, SatTrace* trace)
        : pair_(pair), tolerance_(pair.tolerance(settings)), enough_(settings.max_distance), trace_(trace) {}

    [[nodiscard]] bool done() const { return best_score_ > enough_; }

    /// `a` and `b` are the shapes' intervals along the axis.
    void measure(const Axis& axis, const Vec2& a, const Vec2& b) {
        ++axes_tried_;
        const Real size = length(axis.direction);
        if (size < tolerance::parallel) {
            if (trace_ != nullptr) add_row(axis).degenerate = true;
            return;
        }
        const Measure measured{axis.direction, size, a.x - b.y, b.x - a.y};
        const Real score = measured.gap() - handicap(axis.source);
        const bool best = score > best_score_;
        best_score_ = std::max(best_score_, score);
        kept_[best ? 0 : 1] = measured;
        if (trace_ != nullptr) record(axis, measured, {a, b}, best);
    }

    void skip_edge_pair() {
        if (trace_ != nullptr) ++trace_->edge_pairs_skipped;
    }

    [[nodiscard]] SatResult finish() const {
        const SupportPlane plane = best_score_ > -infinity ? kept_[0].plane() : SupportPlane{};
        const Termination termination = plane.gap > 0 ? Termination::separating_axis : Termination::least_overlap;
        if (trace_ != nullptr) trace_->termination = termination;
        return {plane, termination, axes_tried_};
    }

private:
    /// Lengths are `size` times their true values.
    struct Measure {
        Vec3 direction;
        Real size;
        Real a_ahead;
        Real b_ahead;

        [[nodiscard]] Real gap() const { return std::max(a_ahead, b_ahead) / size; }
        [[nodiscard]] bool turned() const { return std::signbit(a_ahead - b_ahead); }
        [[nodiscard]] SupportPlane plane() const { return {direction / std::copysign(size, a_ahead - b_ahead), gap()}; }
    };

    /// Faces win near ties, A's first, since they give the steadier patch.
    [[nodiscard]] Real handicap(AxisSource source) const {
        if (source == AxisSource::face_a) return 0;
        return tolerance_ / (source == AxisSource::face_b ? 4 : 2);
    }

    [[gnu::cold, gnu::noinline]] void record(Axis axis, Measure measured, std::array<Vec2, 2> intervals,
                                             bool best) const {
        const auto shown = [&](const Vec2& span) {
            return (measured.turned() ? -Vec2{span.y, span.x} : span) / measured.size;
        };
        if (best) trace_->best = static_cast<int>(trace_->axes.size());
        SatAxis& row = add_row(axis);
        row.axis = measured.plane().normal;
        row.interval_a = shown(intervals[0]);
        row.interval_b = shown(intervals[1]);
        row.gap = measured.gap();
        row.best_so_far = best;
    }

    [[gnu::cold, gnu::noinline]] SatAxis& add_row(Axis axis) const {
        SatAxis& row = trace_->axes.emplace_back(SatAxis{axis.source, axis.feature_a, axis.feature_b});
        if (axis.source == AxisSource::edges) {
            row.edge_a = Directions(*pair_.a, Transform{}).edge(axis.feature_a);
            row.edge_b = Directions(*pair_.b, pair_.b_in_a).edge(axis.feature_b);
        }
        return row;
    }

    const ConvexPair& pair_;
    Real tolerance_;
    Real enough_;
    SatTrace* trace_;
    int axes_tried_ = 0;
    Real best_score_ = -infinity;
    std::array<Measure, 2> kept_;  ///< The best, and a place for losers: no branch could predict which an axis is.
};

[[gnu::noinline]] void measure_polytopes(const Directions& a, const Directions& b, AxisRanking& ranking) {
    const auto measure = [&](const AxisRanking::Axis& axis) {
        ranking.measure(axis, a.interval_along(axis.direction), b.interval_along(axis.direction));
    };
    for (int i = 0; i < a.face_count() && !ranking.done(); ++i)
        measure({AxisSource::face_a, i, -1, a.normal(i)});
    for (int j = 0; j < b.face_count() && !ranking.done(); ++j)
        measure({AxisSource::face_b, -1, j, b.normal(j)});
    for (int i = 0; i < a.edge_count() && !ranking.done(); ++i) {
        const Vec3 edge_a = a.edge(i);
        for (int j = 0; j < b.edge_count() && !ranking.done(); ++j) {
            const Vec3 edge_b = b.edge(j);
            if (!a.is_solid_hull() || !b.is_solid_hull() || arcs_cross(a.arc(i), edge_a, b.arc(j), edge_b))
                measure({AxisSource::edges, i, j, cross(edge_a, edge_b)});
            else
                ranking.skip_edge_pair();
        }
    }
    // Two flat shapes in one plane can only be told apart within it.
    if (a.is_solid_hull() || b.is_solid_hull()) return;
    for (int i = 0; a.is_flat() && i < a.edge_count() && !ranking.done(); ++i)
        measure({AxisSource::side_a, i, -1, cross(a.normal(0), a.edge(i))});
    for (int j = 0; b.is_flat() && j < b.edge_count() && !ranking.done(); ++j)
        measure({AxisSource::side_b, -1, j, cross(b.normal(0), b.edge(j))});
}

/// The same axes for two boxes. A box reaches as far as its three half edges do together, and an edge adds nothing
/// along an axis at right angles to it, so most terms fall away.
void measure_boxes(const Vec3& half_a, const Vec3& half_b, const Transform& frame_b, AxisRanking& ranking) {
    const auto& edges_b = frame_b.basis;
    const Vec3& centre_b = frame_b.origin;
    const auto measure = [&](const AxisRanking::Axis& axis, Real reach_a, Real middle_b, Real reach_b) {
        if (!ranking.done()) ranking.measure(axis, {-reach_a, reach_a}, {middle_b - reach_b, middle_b + reach_b});
    };
    constexpr std::array edges_a{x_axis, y_axis, z_axis};
    const Vec3 reach_b = abs(edges_b[0]) * half_b.x + abs(edges_b[1]) * half_b.y + abs(edges_b[2]) * half_b.z;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i)
        measure({AxisSource::face_a, i, -1, edges_a[i]}, half_a[i], centre_b[i], reach_b[i]);
#pragma GCC unroll 3
    for (int j = 0; j < 3; ++j)
        measure({AxisSource::face_b, -1, j, edges_b[j]}, dot(abs(edges_b[j]), half_a), dot(centre_b, edges_b[j]),
                half_b[j]);
#pragma GCC unroll 9
    for (int both = 0; both < 9; ++both) {
        if (ranking.done()) return;
        const int i = both / 3;
        const int j = both % 3;
        // The cross product with A's edge i has parts only along A's other two edges.
        const int u = (i + 1) % 3;
        const int v = (i + 2) % 3;
        Vec3 direction{0};
        direction[u] = -edges_b[j][v];
        direction[v] = edges_b[j][u];
        const auto along = [&](const Vec3& vector) { return vector[u] * direction[u] + vector[v] * direction[v]; };
        const auto reach_of_edge = [&](int edge) { return std::abs(along(edges_b[edge])) * half_b[edge]; };
        measure({AxisSource::edges, i, j, direction},
                std::abs(direction[u]) * half_a[u] + std::abs(direction[v]) * half_a[v], along(centre_b),
                reach_of_edge((j + 1) % 3) + reach_of_edge((j + 2) % 3));
    }
}

}  // namespace

[[gnu::flatten]] SatResult separating_axis_test(const ConvexPair& pair, const SearchSettings& settings,
                                                SatTrace* trace) {
    AxisRanking ranking(pair, settings, trace);
    const auto* box_a = std::get_if<Box>(pair.a);
    const auto* box_b = std::get_if<Box>(pair.b);
    if (box_a != nullptr && box_b != nullptr)
        measure_boxes(box_a->half_extents, box_b->half_extents, pair.b_in_a, ranking);
    else
        measure_polytopes({*pair.a, Transform{}}, {*pair.b, pair.b_in_a}, ranking);
    return ranking.finish();
}

}  // namespace narrowscope
