/// Why two bodies did or did not collide in one step, as plain data.
///
/// A step stops at a pair's first failing gate. This runs the real step, then asks every gate on its own, with the
/// predicates that the step uses. Wherever the step itself has an answer, that answer is the one given.
#pragma once

#include "engine/world/tunnelling.hpp"

namespace narrowscope {

enum class Gate : std::uint8_t { motion, sleep, filter, bounds, dispatch, distance, response };
inline constexpr std::array all_gates{Gate::motion,   Gate::sleep,    Gate::filter,  Gate::bounds,
                                      Gate::dispatch, Gate::distance, Gate::response};

[[nodiscard]] std::string_view name_of(Gate gate);

enum class PairFate : std::uint8_t {
    unpaired,  ///< The broadphase made no pair of them.
    skipped,   ///< Nothing in the pair had moved, so it kept the contacts of its last test.
    tested,
};

/// A contact whose normal leans into a neighbouring triangle of the surface.
struct InnerEdgeContact {
    std::int32_t triangle = -1;
    std::int32_t neighbour = -1;
    Vec3 point{0};
    Vec3 raw_normal{0};
    Vec3 face_normal{0};
};

struct PairDiagnosis {
    // What the gates ask. Each array is for A, then B.
    PairAdmission admission;
    std::array<bool, 2> awake{};       ///< Once the solver has woken its islands. A kinematic body is, while it moves.
    std::array<Aabb, 2> boxes;         ///< As given to the broadphase.
    std::array<ShapeType, 2> types{};  ///< Of the bodies; or of two of their parts, if those lack a handler.
    DispatchCell cell;
    Real threshold = 0;

    // What happened.
    PairFate fate = PairFate::unpaired;
    std::vector<Contact> contacts;  ///< With the solver's impulses.
    bool ignored = false;           ///< Contact modification kept them from the solvers.
    std::size_t soft_pushes = 0;    ///< See `count_soft_pushes`.
    bool stopped = false;           ///< By continuous detection.
    std::optional<Tunnelling> tunnelling;

    // What a forced test finds, at the poses where the step starts.
    Separation gap;
    std::optional<InnerEdgeContact> inner_edge;  ///< The one that leans most, whether or not the world corrects it.

    /// Whether a handler of the step decided if they touch. If not, the distance gate rests on the forced test.
    [[nodiscard]] bool step_measured() const { return fate != PairFate::unpaired && passes(Gate::dispatch); }
    [[nodiscard]] bool passes(Gate gate) const;
    [[nodiscard]] bool colliding() const;
};

/// Runs the step that begins at `start` on a copy. Without `integrate` it stops before anything moves.
[[nodiscard]] PairDiagnosis diagnose(const World& start, BodyId a, BodyId b, bool integrate = true);

}  // namespace narrowscope
