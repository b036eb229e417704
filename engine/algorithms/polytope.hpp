/// The convex polytope that EPA grows: triangles that know their neighbours.
#pragma once

#include "engine/algorithms/traces.hpp"

namespace narrowscope {

class Polytope {
public:
    /// Keeps its memory, so a polytope that is used again allocates nothing.
    void restart(const Simplex& tetrahedron);

    /// Faces keep their numbers after they are removed.
    [[nodiscard]] const std::vector<EpaFace>& faces() const { return faces_; }
    [[nodiscard]] const std::vector<SupportPoint>& vertices() const { return vertices_; }
    struct Candidate {
        Real distance = 0;
        int face = 0;
    };
    /// The faces that were still in the running at the last `closest_face`.
    [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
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
    struct Links {
        std::array<Edge, 3> across{};
        bool removed = false;
    };

    [[nodiscard]] static int after(int corner) { return (1 << corner) & 3; }  ///< 1, 2, 0.
    [[nodiscard]] int start_of(Edge edge) const { return faces_[edge.face].corners[edge.index]; }
    [[nodiscard]] int end_of(Edge edge) const { return faces_[edge.face].corners[after(edge.index)]; }
    void add_face(int a, int b, int c);
    void link(Edge a, Edge b);
    void cross_edge(Edge entered, const Vec3& apex, Real rounding);
    [[nodiscard]] bool cover_hole(Real least_distance);
    void describe(int first_new, EpaStep& step) const;

    std::vector<SupportPoint> vertices_;
    std::vector<EpaFace> faces_;
    std::vector<Links> links_;
    std::vector<Candidate> candidates_;
    std::vector<int> seen_;
    std::vector<std::size_t> last_met_;  ///< By vertex: how many vertices there were when it was last on the horizon.
    std::vector<Edge> horizon_;          ///< Edges of the faces that stay, in order around the hole.
};

}  // namespace narrowscope
