#include "engine/algorithms/polytope.hpp"

#include "engine/shapes/closest_point.hpp"

namespace narrowscope {

Polytope::Polytope(const Simplex& tetrahedron) {
    constexpr std::size_t usual_faces = 64;
    vertices_.reserve(usual_faces / 2);
    faces_.reserve(usual_faces);
    links_.reserve(usual_faces);
    vertices_.assign(tetrahedron.begin(), tetrahedron.end());
    if (dot(make_face(0, 1, 2).normal, vertices_[3].point - vertices_[0].point) > 0)
        std::swap(vertices_[0], vertices_[1]);
    faces_ = {make_face(0, 1, 2), make_face(1, 0, 3), make_face(2, 1, 3), make_face(0, 2, 3)};
    links_.resize(4);
    live_ = {0, 1, 2, 3};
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
    return *std::min_element(live_.begin(), live_.end(),
                             [&](int a, int b) { return faces_[a].distance < faces_[b].distance; });
}

EpaFace Polytope::make_face(int a, int b, int c) const {
    const Vec3 normal = unit_or(area_normal(vertices_[a].point, vertices_[b].point, vertices_[c].point), Vec3{0});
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
    cross_edge(links_[entered.face].across[(entered.index + 1) % 3], apex, rounding);
    cross_edge(links_[entered.face].across[(entered.index + 2) % 3], apex, rounding);
}

bool Polytope::horizon_is_one_loop() const {
    for (std::size_t i = 0; i < horizon_.size(); ++i) {
        if (start_of(horizon_[i]) != end_of(horizon_[(i + 1) % horizon_.size()])) return false;
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (start_of(horizon_[earlier]) == start_of(horizon_[i])) return false;
        }
    }
    return horizon_.size() >= 3;
}

void Polytope::join_horizon(int first_new, EpaStep* step) {
    std::erase_if(live_, [&](int face) { return links_[face].removed; });
    links_.resize(faces_.size());
    const auto count = static_cast<int>(horizon_.size());
    for (int i = 0; i < count; ++i) {
        link({first_new + i, 0}, horizon_[i]);
        link({first_new + i, 1}, {first_new + (i + 1) % count, 2});
        live_.push_back(first_new + i);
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
    bool sound = horizon_is_one_loop();
    for (const Edge edge : horizon_) {
        faces_.push_back(make_face(end_of(edge), start_of(edge), static_cast<int>(vertices_.size()) - 1));
        sound = sound && faces_.back().normal != Vec3{0} && faces_.back().distance >= least_distance;
    }
    if (sound) {
        join_horizon(first_new, step);
    } else {
        vertices_.pop_back();
        faces_.resize(first_new);
        for (const int face : seen_)
            links_[face].removed = false;
    }
    return sound;
}

}  // namespace narrowscope
