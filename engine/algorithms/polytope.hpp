/// The convex polytope that EPA grows: triangles that know their neighbours.
///
/// No branch could predict which faces a point sees or which is nearest, so the loops here always write an entry, and
/// then move on from it or not.
#pragma once

#include "engine/algorithms/traces.hpp"

#include <span>

namespace narrowscope {

class Polytope {
public:
    /// Keeps its memory, so a polytope that is used again allocates nothing.
    void restart(const Simplex& tetrahedron);

    /// Faces keep their numbers after they are removed.
    [[nodiscard]] const EpaFace& face(int number) const { return faces_[number]; }
    [[nodiscard]] std::vector<EpaFace> faces() const { return {faces_.begin(), faces_.begin() + face_count_}; }
    [[nodiscard]] const std::vector<SupportPoint>& vertices() const { return vertices_; }
    /// The faces that were still in the running at the last `closest_face`.
    [[nodiscard]] std::span<const int> candidates() const { return std::span(candidates_).first(candidate_count_); }
    [[nodiscard]] Simplex corners_of(int face) const;

    /// The live face whose plane is nearest the origin, or -1. Faces beyond `bound` leave the running for good: the
    /// depth is known to be less.
    [[nodiscard]] int closest_face(Real bound);

    /// Removes the faces that `apex` sees, starting from `seen`, and joins their horizon to it. A face counts as seen
    /// within `rounding` of its plane. Returns false if the result would not be a closed surface with every new face at
    /// least `least_distance` from the origin: the vertices and faces are then as before, but it can grow no more.
    /// `step` gets the three lists.
    bool expand(int seen, const SupportPoint& apex, Real rounding, Real least_distance, EpaStep* step);

private:
    /// Edge i of a face runs from its corner i to the next.
    struct Edge {
        int face = 0;
        int index = 0;
    };
    struct Face : EpaFace {
        std::array<Edge, 3> across{};
        bool removed = false;
    };
    struct Hole {
        int faces = 0;
        int edges = 0;
    };

    void make_room();
    Real find_planes(int first, int end);
    void link(Edge a, Edge b);
    [[nodiscard]] Hole replace_seen_faces(int first, Real rounding);
    [[nodiscard]] bool stitch(int first, int end);
    void describe(const Hole& hole, EpaStep& step) const;

    std::vector<SupportPoint> vertices_;
    // These are longer than their contents.
    std::vector<Face> faces_;
    std::vector<int> candidates_;
    std::vector<int> seen_;
    std::vector<int> new_face_from_;  ///< By vertex of the horizon.
    int face_count_ = 0;
    std::size_t candidate_count_ = 0;
};

}  // namespace narrowscope
