/// What Bullet and FCL answer for a pair, and how far that is from the bounds that we prove.
#pragma once

#include "app/formats/peer_helpers.hpp"
#include "engine/narrowphase/pair_query.hpp"

namespace narrowscope {

struct SecondOpinion {
    std::string engine;   ///< With its version, if it ran.
    std::string setting;  ///< Such as "margins 40 mm and 0".
    std::string failure;  ///< Why there is no answer; empty if there is one.
    Real distance = 0;
    std::optional<Vec3> point_a;
    std::optional<Vec3> point_b;
    Real error = 0;  ///< How far the distance lies outside our bounds.
};

struct OpinionSide {
    PlacedShape placed;
    std::optional<Real> margin;  ///< For Bullet, in place of its default.
};

/// Both shapes are convex or a plane; FCL also takes two meshes. It waits up to five seconds for the peer.
[[nodiscard]] std::vector<SecondOpinion> ask_peer(Peer peer, const OpinionSide& a, const OpinionSide& b,
                                                  const LoadControl* control = nullptr);
[[nodiscard]] std::vector<SecondOpinion> ask_peers(const OpinionSide& a, const OpinionSide& b,
                                                   const LoadControl* control = nullptr);

[[nodiscard]] inline Real error_against(const Separation& ours, Real distance) {
    return std::max({0.0, ours.lower - distance, distance - ours.upper});
}

}  // namespace narrowscope
