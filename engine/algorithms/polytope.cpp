#include "engine/algorithms/polytope.hpp"

#include "engine/shapes/closest_point.hpp"

#include <utility>

namespace narrowscope {

void Polytope::restart(const Simplex& tetrahedron) {
    vertices_.assign(tetrahedron.begin(), tetrahedron.end());
    if (dot(make_face(0, 1, 2).normal, vertices_[3].point - vertices_[0].point) > 0)
        std::swap(vertices_[0], vertices_[1]);
    faces_ = {make_face(0, 1, 2), make_face(1, 0, 3), make_face(2, 1, 3), make_face(0, 2, 3)};
    links_.clear();
    live_.clear();
    last_met_.assign(4, 0);
    for (int face = 0; face < 4; ++face)
        add_live(face);
    for (int side = 0; side < 3; ++side) {
        link({0, side}, {1 + side, 0});
        link({1 + side, 2}, {1 + (side + 1) % 3, 1});
    }
}

Simplex Polytope::corners_of(int face) const {
    const auto [a, b, c] = faces_[face].corners;
    return {vertices_[a], vertices_[b], vertices_[c]};
}

int Polytope::closest_face() const {
    LiveFace closest = live_.front();
    for (const LiveFace& live : live_) {
        closest.face = live.distance < closest.distance ? live.face : closest.face;
        closest.distance = std::min(closest.distance, live.distance);
    }
    return closest.face;
}

void Polytope::add_live(int face) {
    links_.emplace_back().place = static_cast<int>(live_.size());
    live_.push_back({faces_[face].distance, face});
}

EpaFace Polytope::make_face(int a, int b, int c) const {
    const Vec3 ab = vertices_[b].point - vertices_[a].point;
    const Vec3 ac = vertices_[c].point - vertices_[a].point;
    Vec3 normal = cross(ab, ac);
    // Only a sharp corner cancels enough digits to need the careful formula.
    if (64 * length_squared(normal) < length_squared(ab) * length_squared(ac))
        normal = area_normal(vertices_[a].point, vertices_[b].point, vertices_[c].point);
    const Real squared = length_squared(normal);
    normal *= squared > std::numeric_limits<Real>::min() ? 1 / std::sqrt(squared) : 0;
    return {{a, b, c}, normal, dot(normal, vertices_[a].point)};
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

bool Polytope::horizon_is_one_loop() {
    if (horizon_.size() < 3) return false;
    int expected = start_of(horizon_.back());
    for (const Edge edge : horizon_) {
        if (end_of(edge) != expected) return false;
        expected = start_of(edge);
        if (std::exchange(last_met_[expected], vertices_.size()) == vertices_.size()) return false;
    }
    return true;
}

void Polytope::join_horizon(int first_new, EpaStep* step) {
    for (const int face : seen_) {
        links_[live_.back().face].place = links_[face].place;
        live_[links_[face].place] = live_.back();
        live_.pop_back();
    }
    const auto count = static_cast<int>(horizon_.size());
    for (int i = 0; i < count; ++i)
        add_live(first_new + i);
    for (int i = 0; i < count; ++i) {
        link({first_new + i, 0}, horizon_[i]);
        link({first_new + i, 1}, {first_new + (i + 1 < count ? i + 1 : 0), 2});
        if (step == nullptr) continue;
        step->horizon.push_back({end_of(horizon_[i]), start_of(horizon_[i])});
        step->created.push_back(first_new + i);
    }
    if (step != nullptr) step->removed = seen_;
}

bool Polytope::expand(int seen, const SupportPoint& apex, Real rounding, Real least_distance, EpaStep* step) {
    seen_.assign(1, seen);
    horizon_.clear();
    links_[seen].removed = true;
    for (const Edge edge : links_[seen].across)
        cross_edge(edge, apex.point, rounding);

    const auto first_new = static_cast<int>(faces_.size());
    vertices_.push_back(apex);
    last_met_.push_back(0);
    bool sound = horizon_is_one_loop();
    for (const Edge edge : horizon_) {
        faces_.push_back(make_face(end_of(edge), start_of(edge), static_cast<int>(vertices_.size()) - 1));
        sound = sound && faces_.back().normal != Vec3{0} && faces_.back().distance >= least_distance;
    }
    if (sound) {
        join_horizon(first_new, step);
    } else {
        vertices_.pop_back();
        last_met_.assign(vertices_.size(), 0);
        faces_.resize(first_new);
        for (const int face : seen_)
            links_[face].removed = false;
    }
    return sound;
}

}  // namespace narrowscope
