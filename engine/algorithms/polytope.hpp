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
    struct LiveFace {
        Real distance = 0;
        int face = 0;
    };
    [[nodiscard]] const std::vector<LiveFace>& live_faces() const { return live_; }
    [[nodiscard]] Simplex corners_of(int face) const;

    /// The live face whose plane is nearest the origin.
    [[nodiscard]] int closest_face() const;

    /// Removes the faces that `apex` sees, starting from `seen`, and joins their horizon to it. A face counts as seen
    /// within `rounding` of its plane. Changes nothing and returns false if the result would not be a closed surface
    /// with every new face at least `least_distance` from the origin. `step` gets the three lists.
    bool expand(int seen, const SupportPoint& apex, Real rounding, Real least_distance, EpaStep* step);

private:
    /// Edge i of a face runs from its corner i to the next.
    struct Edge {
        int face = 0;
        int index = 0;
    };
    struct Links {
        std::array<Edge, 3> across{};
        int place = 0;  ///< In `live_`.
        bool removed = false;
    };

    [[nodiscard]] static int after(int corner) { return (1 << corner) & 3; }  ///< 1, 2, 0.
    [[nodiscard]] EpaFace make_face(int a, int b, int c) const;
    [[nodiscard]] int start_of(Edge edge) const { return faces_[edge.face].corners[edge.index]; }
    [[nodiscard]] int end_of(Edge edge) const { return faces_[edge.face].corners[after(edge.index)]; }
    void add_live(int face);
    void link(Edge a, Edge b);
    void cross_edge(Edge entered, const Vec3& apex, Real rounding);
    [[nodiscard]] bool horizon_is_one_loop();
    void join_horizon(int first_new, EpaStep* step);

    std::vector<SupportPoint> vertices_;
    std::vector<EpaFace> faces_;
    std::vector<Links> links_;
    std::vector<LiveFace> live_;
    std::vector<int> seen_;
    std::vector<std::size_t> last_met_;  ///< By vertex: how many vertices there were when it was last on the horizon.
    std::vector<Edge> horizon_;          ///< Edges of the faces that stay, in order around the hole.
};

}  // namespace narrowscope
