/// What the narrowphase did for one pair, as plain data.
#pragma once

#include "engine/algorithms/traces.hpp"
#include "engine/narrowphase/dispatch_table.hpp"
#include "engine/narrowphase/manifold.hpp"

namespace narrowscope {

/// One convex part (or plane) of a shape, in world space.
struct PlacedPart {
    Shape shape;
    Pose pose;
    Part part;
};

enum class PointFate : std::uint8_t { created, matched, replaced, kept, dropped };

/// The rule that decided a point's fate. Each compares the event's `value` with its `threshold`, unless it says not.
enum class PointRule : std::uint8_t {
    no_neighbour,  ///< Created: the nearest old point (infinite without any) is beyond the threshold.
    same_feature,  ///< Matched: the same corners and edges made it, and it is within the threshold.
    nearest,       ///< Matched or replaced: the nearest old point is within the threshold.
    still_valid,   ///< Kept: its gap and slide (the larger is the value) are within the threshold.
    gap,           ///< Dropped: the shapes are too far apart there.
    slide,         ///< Dropped: its two anchors have slid too far apart.
    reduction,     ///< Dropped: four other points span more area. No numbers.
    not_in_patch,  ///< Dropped: the new patch has no point for it. No numbers.
};

struct PointEvent {
    PointFate fate = PointFate::created;
    PointRule rule = PointRule::no_neighbour;
    Real value = 0;
    Real threshold = 0;
    Contact contact;  ///< Its serial is 0 if it was dropped before it ever joined the manifold.
};

enum class InnerEdgeAction : std::uint8_t {
    none,         ///< No triangle, a genuine normal, or the fix is off.
    face_normal,  ///< The normal leant into a neighbouring triangle, and the face's normal took its place.
    dropped,      ///< It leant into a neighbour, which has the real contact.
};

struct InnerEdgeTrace {
    InnerEdgeAction action = InnerEdgeAction::none;
    std::int32_t neighbour = -1;  ///< The triangle that it leant into.
    Vec3 face_normal{0};          ///< World space, from B towards A. The leaf's separation keeps the raw normal.
};

/// The test of one part of A against one of B.
struct LeafTrace {
    PlacedPart a;
    PlacedPart b;
    DispatchCell cell;
    ConvexTrace convex;     ///< In the frame of `a.pose`. Empty when the patch was reused.
    Separation separation;  ///< World space.

    // The rest is for `collide` only.
    bool patch_reused = false;
    Real movement = infinity;  ///< Since the patch was clipped; infinite if there was none to reuse.
    Real reuse_threshold = 0;
    InnerEdgeTrace inner_edge;
    std::vector<PointEvent> events;
};

/// A node of a mesh's or compound's tree that the midphase measured. Two meshes give one entry for each side.
struct NodeVisit {
    bool of_a = false;
    Aabb box;
    Pose frame;  ///< The box's, in world space.
    Part part;   ///< The child or triangle, at a leaf.
    bool leaf = false;
    Real gap = 0;    ///< To the other shape's bounds.
    Real limit = 0;  ///< Nodes with a wider gap are pruned.
    bool entered = false;
};

struct PairTrace {
    static constexpr std::size_t max_nodes = 20000;
    static constexpr std::size_t max_leaves = 2000;

    DispatchCell cell;
    Real contact_threshold = 0;
    std::vector<NodeVisit> nodes;   ///< Empty for two convex shapes.
    std::vector<LeafTrace> leaves;  ///< In the order tested. A query's answer is always among them.
    std::size_t nodes_visited = 0;  ///< More than the lists hold, if they were cut short.
    std::size_t leaves_tested = 0;
    std::vector<PointEvent> out_of_reach;  ///< Points dropped because their parts' bounds moved apart.
};

}  // namespace narrowscope
