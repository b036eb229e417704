#include "engine/algorithms/polytope.hpp"

#include "engine/shapes/closest_point.hpp"

#include <utility>

namespace narrowscope {

/// For one more expansion. There are fewer than three edges for each vertex.
void Polytope::make_room() {
    const std::size_t needed = face_count_ + 3 * vertices_.size();
    if (needed <= faces_.size()) return;
    faces_.resize(2 * needed);
    candidates_.resize(2 * needed);
    seen_.resize(2 * needed);
    new_face_from_.resize(2 * needed);
}

void Polytope::restart(const Simplex& tetrahedron) {
    vertices_.assign(tetrahedron.begin(), tetrahedron.end());
    const auto at = [&](int vertex) { return vertices_[vertex].point; };
    if (dot(area_normal(at(0), at(1), at(2)), at(3) - at(0)) > 0) std::swap(vertices_[0], vertices_[1]);
    face_count_ = 4;
    candidate_count_ = 0;
    make_room();
    faces_[0].corners = {0, 1, 2};
    faces_[1].corners = {1, 0, 3};
    faces_[2].corners = {2, 1, 3};
    faces_[3].corners = {0, 2, 3};
    find_planes(0, 4);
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
    static constexpr std::array<Real, 2> handicap{0, infinity};
    int closest = -1;
    Real least = infinity;
    std::size_t kept = 0;
    for (const int number : candidates()) {
        const Real distance = faces_[number].distance + handicap[faces_[number].removed ? 1 : 0];
        candidates_[kept] = number;
        kept += distance <= bound ? 1 : 0;
        closest = distance < least ? number : closest;
        least = std::min(least, distance);
    }
    candidate_count_ = kept;
    return closest;
}

/// Works out the planes of the faces from `first` up to `end`, and enters them in the running. Returns the least of
/// their distances, or minus infinity if one has no area.
Real Polytope::find_planes(int first, int end) {
    const std::span fresh = std::span(faces_).subspan(first, end - first);
    // In two short loops, the processor can work on several faces at once.
    for (Face& face : fresh) {
        const auto [a, b, c] = face.corners;
        face.normal = area_normal(vertices_[a].point, vertices_[b].point, vertices_[c].point);
        face.distance = dot(face.normal, vertices_[a].point);
    }
    Real least = infinity;
    for (Face& face : fresh) {
        const Real squared = length_squared(face.normal);
        const bool has_area = squared > std::numeric_limits<Real>::min();
        const Real scale = has_area ? 1 / std::sqrt(squared) : 0;
        face.normal *= scale;
        face.distance *= scale;
        face.removed = false;
        least = has_area ? std::min(least, face.distance) : -infinity;
        candidates_[candidate_count_++] = first++;
    }
    return least;
}

void Polytope::link(Edge a, Edge b) {
    faces_[a.face].across[a.index] = b;
    faces_[b.face].across[b.index] = a;
}

/// A flood fill across edges. Those that lead to a face which the newest vertex does not see are the horizon, and each
/// gets a new face to that vertex.
Polytope::Hole Polytope::replace_seen_faces(int first, Real rounding) {
    const auto apex = static_cast<int>(vertices_.size()) - 1;
    const Vec3 eye = vertices_.back().point;
    Face* const fresh = &faces_[face_count_];
    Hole hole{.faces = 1};
    seen_[0] = first;
    faces_[first].removed = true;
    for (int visited = 0; visited < hole.faces; ++visited) {
        const Face& face = faces_[seen_[visited]];
#pragma GCC unroll 3
        for (int side = 0; side < 3; ++side) {
            const Edge edge = face.across[side];
            Face& neighbour = faces_[edge.face];
            // A face in the apex's own plane goes too: otherwise an edge in line with the apex would make a face with
            // no area.
            const bool goes = dot(neighbour.normal, eye) - neighbour.distance >= -rounding;
            seen_[hole.faces] = edge.face;
            hole.faces += static_cast<int>(goes) - static_cast<int>(std::exchange(neighbour.removed, goes));
            fresh[hole.edges].corners = {face.corners[side], face.corners[(side + 1) % 3], apex};
            fresh[hole.edges].across[0] = edge;
            hole.edges += goes ? 0 : 1;
        }
    }
    return hole;
}

/// Makes the new faces the neighbours of the old and of each other. False unless the horizon was one loop.
bool Polytope::stitch(int first, int end) {
    for (int number = first; number < end; ++number)
        new_face_from_[faces_[number].corners[0]] = number;
    int number = first;
    for (int left = end - first; left > 0; --left) {
        const int next = new_face_from_[faces_[number].corners[1]];
        link({number, 0}, faces_[number].across[0]);
        link({number, 1}, {next, 2});
        if (next == first) return left == 1;
        number = next;
    }
    return false;
}

void Polytope::describe(const Hole& hole, EpaStep& step) const {
    step.removed.assign(seen_.begin(), seen_.begin() + hole.faces);
    for (int number = face_count_; number < face_count_ + hole.edges; ++number) {
        step.horizon.push_back({faces_[number].corners[0], faces_[number].corners[1]});
        step.created.push_back(number);
    }
}

[[gnu::flatten]] bool Polytope::expand(int seen, const SupportPoint& apex, Real rounding, Real least_distance,
                                       EpaStep* step) {
    make_room();
    vertices_.push_back(apex);
    const Hole hole = replace_seen_faces(seen, rounding);
    const int end = face_count_ + hole.edges;
    if (hole.edges < 3 || find_planes(face_count_, end) < least_distance || !stitch(face_count_, end)) {
        vertices_.pop_back();
        return false;
    }
    if (step != nullptr) describe(hole, *step);
    face_count_ = end;
    return true;
}

}  // namespace narrowscope
