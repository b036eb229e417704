#include "engine/algorithms/polytope.hpp"

#include "engine/shapes/closest_point.hpp"

#include <utility>

namespace narrowscope {

void Polytope::restart(const Simplex& tetrahedron) {
    vertices_.assign(tetrahedron.begin(), tetrahedron.end());
    const auto at = [&](int vertex) { return vertices_[vertex].point; };
    if (dot(area_normal(at(0), at(1), at(2)), at(3) - at(0)) > 0) std::swap(vertices_[0], vertices_[1]);
    faces_.clear();
    links_.clear();
    candidates_.clear();
    last_met_.assign(4, 0);
    add_face(0, 1, 2);
    add_face(1, 0, 3);
    add_face(2, 1, 3);
    add_face(0, 2, 3);
    for (int side = 0; side < 3; ++side) {
        link({0, side}, {1 + side, 0});
        link({1 + side, 2}, {1 + (side + 1) % 3, 1});
    }
}

Simplex Polytope::corners_of(int face) const {
    const auto [a, b, c] = faces_[face].corners;
    return {vertices_[a], vertices_[b], vertices_[c]};
}

int Polytope::closest_face(Real bound) {
    Candidate closest{infinity, -1};
    std::size_t kept = 0;
    // No branch could predict any of this, so it is all arithmetic.
    constexpr std::array<Real, 2> handicap{0, infinity};
    for (const Candidate candidate : candidates_) {
        const Real distance = candidate.distance + handicap[links_[candidate.face].removed ? 1 : 0];
        candidates_[kept] = candidate;
        kept += distance <= bound ? 1 : 0;
        closest.face = distance < closest.distance ? candidate.face : closest.face;
        closest.distance = std::min(closest.distance, distance);
    }
    candidates_.resize(kept);
    return closest.face;
}

void Polytope::add_face(int a, int b, int c) {
    const Vec3 ab = vertices_[b].point - vertices_[a].point;
    const Vec3 ac = vertices_[c].point - vertices_[a].point;
    Vec3 normal = cross(ab, ac);
    // Only a sharp corner cancels enough digits to need the careful formula.
    if (64 * length_squared(normal) < length_squared(ab) * length_squared(ac))
        normal = area_normal(vertices_[a].point, vertices_[b].point, vertices_[c].point);
    const Real squared = length_squared(normal);
    normal *= squared > std::numeric_limits<Real>::min() ? 1 / std::sqrt(squared) : 0;
    const Real distance = dot(normal, vertices_[a].point);
    Candidate& candidate = candidates_.emplace_back();
    candidate.distance = distance;
    candidate.face = static_cast<int>(faces_.size());
    faces_.emplace_back() = {{a, b, c}, normal, distance};
    links_.emplace_back();
}

void Polytope::link(Edge a, Edge b) {
    links_[a.face].across[a.index] = b;
    links_[b.face].across[b.index] = a;
}

/// A flood fill. Taking each face's edges in turn meets the horizon's edges in order.
void Polytope::cross_edge(Edge entered, const Vec3& apex, Real rounding) {
    if (links_[entered.face].removed) return;
    const EpaFace& face = faces_[entered.face];
    // A face in the apex's own plane goes too: otherwise an edge in line with the apex would make a face with no area.
    if (dot(face.normal, apex) - face.distance < -rounding) {
        horizon_.push_back(entered);
        return;
    }
    links_[entered.face].removed = true;
    seen_.push_back(entered.face);
    cross_edge(links_[entered.face].across[after(entered.index)], apex, rounding);
    cross_edge(links_[entered.face].across[after(after(entered.index))], apex, rounding);
}

/// Joins each edge of the horizon to the newest vertex. False unless the horizon was one loop, and every face is sound.
bool Polytope::cover_hole(Real least_distance) {
    if (horizon_.size() < 3) return false;
    const auto apex = static_cast<int>(vertices_.size()) - 1;
    const auto first_new = static_cast<int>(faces_.size());
    int face = first_new;
    int expected = start_of(horizon_.back());
    for (const Edge edge : horizon_) {
        if (end_of(edge) != expected) return false;
        expected = start_of(edge);
        if (std::exchange(last_met_[expected], vertices_.size()) == vertices_.size()) return false;
        add_face(end_of(edge), start_of(edge), apex);
        if (faces_.back().normal == Vec3{0} || faces_.back().distance < least_distance) return false;
        link({face, 0}, edge);
        links_[face].across[1] = {face + 1, 2};
        links_[face].across[2] = {face - 1, 1};
        ++face;
    }
    link({face - 1, 1}, {first_new, 2});
    return true;
}

void Polytope::describe(int first_new, EpaStep& step) const {
    step.removed = seen_;
    for (const Edge edge : horizon_) {
        step.horizon.push_back({end_of(edge), start_of(edge)});
        step.created.push_back(first_new++);
    }
}

[[gnu::flatten]] bool Polytope::expand(int seen, const SupportPoint& apex, Real rounding, Real least_distance,
                                       EpaStep* step) {
    seen_.assign(1, seen);
    horizon_.clear();
    links_[seen].removed = true;
    for (const Edge edge : links_[seen].across)
        cross_edge(edge, apex.point, rounding);

    const std::size_t first_new = faces_.size();
    vertices_.push_back(apex);
    last_met_.push_back(0);
    if (!cover_hole(least_distance)) {
        vertices_.pop_back();
        faces_.resize(first_new);
        return false;
    }
    if (step != nullptr) describe(static_cast<int>(first_new), *step);
    return true;
}

}  // namespace narrowscope
