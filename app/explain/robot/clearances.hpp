/// How far a robot's links are from each other and from obstacles.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/formats/mesh_file.hpp"
#include "engine/narrowphase/pair_query.hpp"

namespace narrowscope {

struct RobotPiece {
    ObjectId id;
    std::string name;
    PlacedShape placed;
    std::optional<std::size_t> link;  ///< Nothing for an obstacle.
};

enum class PairExclusion : std::uint8_t { none, adjacent, rigid, by_name, by_filter };

/// Two links, or a link and an obstacle. A is the earlier in the scene.
struct RobotPair {
    std::size_t a = 0;  ///< Into the pieces.
    std::size_t b = 0;
    PairExclusion exclusion = PairExclusion::none;
};

/// A copy of all that measuring needs, so that another thread can do it. Soft bodies are left out.
struct RobotCell {
    /// The scene must have a robot.
    [[nodiscard]] static Result<RobotCell> of(const LiveScene& live);

    Robot robot;
    std::vector<RobotPiece> pieces;
    std::vector<RobotPair> pairs;

    /// Follows a change of the joints' values.
    void place_pieces();
    /// "adjacent, by joint elbow"; empty for a pair that counts.
    [[nodiscard]] std::string exclusion_text(const RobotPair& pair) const;
};

struct Clearance {
    RobotPair pair;
    Separation separation;  ///< Infinite for an excluded pair.
    /// They overlap, and one has parts: the distance is that of the deepest parts, and the whole may be deeper.
    bool at_least_as_deep = false;
    bool enclosed = false;  ///< One lies wholly inside a link's mesh; the distance is minus the gap between surfaces.

    [[nodiscard]] bool collides() const { return separation.distance <= 0; }
};

/// With a `reach`, a wider gap may be reported as any distance beyond it.
[[nodiscard]] Clearance measure_clearance(const RobotCell& cell, const RobotPair& pair, Real reach = infinity);
/// Every pair, the nearest first and the excluded last.
[[nodiscard]] std::vector<Clearance> measure_clearances(const RobotCell& cell, const LoadControl* control = nullptr);
/// "3.2 mm", "crossing" or "≤ -3.2 mm".
[[nodiscard]] std::string clearance_text(const Clearance& clearance);

/// Turns each link's hulls into the meshes that they were made from, or back.
[[nodiscard]] std::vector<Edit> edits_to_use_meshes(const Scene& scene, bool exact);
[[nodiscard]] bool uses_exact_meshes(const Scene& scene);

}  // namespace narrowscope
