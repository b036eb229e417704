/// What the convex algorithms did, step by step, as plain data.
///
/// Every point and direction is in the frame of shape A. Bounds are on the signed distance between the whole shapes,
/// skins included, as known after the step.
#pragma once

#include "engine/algorithms/convex_cache.hpp"
#include "engine/algorithms/separation.hpp"
#include "engine/core/fixed_vector.hpp"

#include <variant>
#include <vector>

namespace narrowscope {

/// A point of the Minkowski difference A - B, with the points of A and B that made it.
struct SupportPoint {
    Vec3 point{0};
    Vec3 on_a{0};
    Vec3 on_b{0};
};

using Simplex = FixedVector<SupportPoint, 4>;

/// What a search left out of its support points. Where these are not zero it walked the difference of the cores
/// (see shapes/support.hpp), and the shapes' distance is the cores' less both.
struct Skins {
    Real a = 0;
    Real b = 0;
};

enum class ClosedFormCase : std::uint8_t {
    centres,       ///< Sphere and sphere.
    segment_end,   ///< A nearest point is an end of a capsule's segment.
    segment_side,  ///< Nearest points lie between the segments' ends.
    face,          ///< Of the box or triangle; likewise the next two.
    edge,
    corner,
    inside,        ///< The sphere's centre is inside the box: it leaves by the nearest face.
    coincident,    ///< The cores meet, so the normal is chosen, not measured.
    lowest_point,  ///< The support point against a plane.
};

/// distance = dot(core_a - core_b, normal) - skins.a - skins.b
struct ClosedFormTrace {
    Algorithm algorithm = Algorithm::none;
    ClosedFormCase which = ClosedFormCase::centres;
    Vec3 core_a{0};  ///< The nearest (or deepest) points of the two cores.
    Vec3 core_b{0};
    Skins skins;
    Vec3 normal{0};
    Real distance = 0;
    bool swapped = false;  ///< The formula took B first. The fields above are already turned back.
};

enum class StartDirection : std::uint8_t { centres, cached, forced };

struct GjkStep {
    Vec3 direction{0};  ///< Unit: where the support point was looked for.
    SupportPoint support;
    bool added = false;  ///< False on a last step whose support point only proved the answer, or was no help.
    Simplex simplex;     ///< With the new point last, before any is dropped.
    /// Of `closest`. Vertices with 0 are dropped; the rest span the Voronoi region that holds the origin.
    std::array<Real, 4> weights{};
    Vec3 closest{0};  ///< The simplex's nearest point to the origin.
    Real lower = -infinity;
    Real upper = infinity;
};

struct GjkTrace {
    bool boolean = false;  ///< Asks only whether they overlap, and so includes the skins.
    StartDirection start = StartDirection::centres;
    Skins skins;
    Real tolerance = 0;  ///< In metres.
    std::vector<GjkStep> steps;
    Termination termination = Termination::converged;
};

/// A support point added to GJK's last simplex, to make it a tetrahedron.
struct EpaSeed {
    Vec3 direction{0};
    SupportPoint support;
};

struct EpaFace {
    std::array<int, 3> corners{};  ///< Counter-clockwise from outside.
    Vec3 normal{0};                ///< Unit, outwards.
    Real distance = 0;             ///< Of its plane from the origin.
};

struct EpaStep {
    int closest_face = 0;
    SupportPoint support;   ///< Along that face's normal.
    bool expanded = false;  ///< False on the last step, whose three lists are empty.
    std::vector<int> removed;
    std::vector<std::array<int, 2>> horizon;  ///< Pairs of vertices.
    std::vector<int> created;
    Real lower = -infinity;
    Real upper = infinity;
};

/// Faces 0 to 3 are the first polytope; each step's lists lead to the next. There are none if A - B is flat.
struct EpaTrace {
    Skins skins;
    Real tolerance = 0;
    Simplex from_gjk;
    std::vector<EpaSeed> seeds;
    std::vector<SupportPoint> vertices;  ///< All that ever existed; likewise the faces.
    std::vector<EpaFace> faces;
    std::vector<EpaStep> steps;
    Termination termination = Termination::converged;
};

/// A normal (from B towards A) and the gap along it, which is a lower bound on the distance.
struct SupportPlane {
    Vec3 normal{0, 1, 0};
    Real gap = -infinity;
};

/// The local search that finishes where GJK or EPA cannot close its bounds on a curved shape.
struct RefineTrace {
    SupportPlane start;
    std::vector<SupportPlane> improvements;  ///< The best plane after each round that found a better one.
    Real upper = infinity;                   ///< From the search before; this one cannot lower it.
    int planes_tried = 0;
};

enum class AxisSource : std::uint8_t { face_a, face_b, edges, side_a, side_b };

struct SatAxis {
    /// `side_a` and `side_b` lie in a flat shape's plane, across one of its edges.
    AxisSource source = AxisSource::face_a;
    int feature_a = -1;  ///< A box's axis (0 to 2), or a hull's face or edge.
    int feature_b = -1;
    Vec3 edge_a{0};  ///< For `edges`: the two unit directions crossed.
    Vec3 edge_b{0};
    bool degenerate = false;  ///< The edges are parallel, so there is no axis and the fields below are unset.
    Vec3 axis{0};             ///< Unit, turned to point from B towards A.
    Vec2 interval_a{0};       ///< The shape's projection: least, greatest.
    Vec2 interval_b{0};
    Real gap = -infinity;  ///< interval_a.x - interval_b.y
    bool best_so_far = false;
};

struct SatTrace {
    std::vector<SatAxis> axes;
    int best = 0;
    int edge_pairs_skipped = 0;  ///< Hull edges that cannot make a face of A - B together.
    Termination termination = Termination::least_overlap;
};

struct PatchPoint {
    Vec3 on_a{0};
    Vec3 on_b{0};
    Real distance = 0;
    std::uint32_t feature = 0;
};

struct ClipStep {
    Vec3 edge_from{0};  ///< The reference edge that the plane passes through; one point for the end of a segment.
    Vec3 edge_to{0};
    Vec3 inwards{0};              ///< The plane's unit normal, towards what is kept.
    std::vector<Vec3> remaining;  ///< Of the incident feature, after this plane.
};

struct ClipTrace {
    Vec3 normal{0};
    bool reference_is_a = false;
    std::vector<Vec3> reference;  ///< A face, or a segment along a curved side.
    std::vector<Vec3> incident;   ///< A face, segment or point.
    std::vector<ClipStep> steps;
    std::vector<PatchPoint> points;  ///< What is left, with each point's gap along the normal.
};

enum class MprStage : std::uint8_t { finding_portal, refining_portal };

struct MprStep {
    MprStage stage = MprStage::finding_portal;
    Vec3 direction{0};
    SupportPoint support;
    FixedVector<SupportPoint, 3> before;  ///< The portal before and after the step.
    FixedVector<SupportPoint, 3> portal;
    Real lower = -infinity;
    Real upper = infinity;
};

/// One ray from inside A - B, skins included, to its surface.
struct MprTrace {
    Ray ray;
    Real tolerance = 0;
    std::vector<MprStep> steps;
    Vec3 exit{0};  ///< Where the ray crosses the last portal.
    Termination termination = Termination::portal_converged;
};

enum class TesterOutcome : std::uint8_t {
    miss,            ///< Boolean GJK or MPR found the shapes apart.
    hit,             ///< Boolean GJK did not.
    cores_touch,     ///< Shallow cannot answer.
    within_margins,  ///< Shallow made a contact.
    beyond_margins,
    deep_contact,     ///< MPR made a contact at least as deep as the margins.
    shallow_contact,  ///< MPR made a shallower one.
};

struct TesterTransition {
    TesterState from = TesterState::separated;
    TesterState to = TesterState::separated;
    TesterOutcome outcome = TesterOutcome::miss;
    Real value = 0;               ///< The cores' distance, or MPR's depth.
    std::size_t runs_before = 0;  ///< How many of `ConvexTrace::runs` were complete by then.
};

/// BEPU's tester. It comes first in the runs, and the searches that it started follow.
struct TesterTrace {
    Skins margins;
    std::vector<TesterTransition> transitions;
};

using AlgorithmRun =
    std::variant<ClosedFormTrace, GjkTrace, EpaTrace, RefineTrace, SatTrace, ClipTrace, MprTrace, TesterTrace>;

struct ConvexTrace {
    std::vector<AlgorithmRun> runs;  ///< In the order that they ran.
};

/// Starts a new run if there is a trace. The pointer is good until the next run starts.
template <typename Run>
[[nodiscard]] Run* start_run(ConvexTrace* trace) {
    return trace != nullptr ? &std::get<Run>(trace->runs.emplace_back(Run{})) : nullptr;
}

}  // namespace narrowscope
