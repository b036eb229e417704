/// One stop on a walk through a pair's test, or a query's exact test.
#pragma once

#include "app/explain/sketch.hpp"

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace narrowscope {

struct LeafTrace;
struct PlacedPart;

enum class Stage : std::uint8_t {
    advancement,
    midphase,
    ray,
    cast,
    closed_form,
    gjk,
    epa,
    refine,
    sat,
    mpr,
    tester,
    clip,
    manifold,
    answer
};

/// For people: "GJK", "Clipping".
[[nodiscard]] std::string_view title_of(Stage stage);

/// A number behind a step. Vectors are in the frame of A's part, as the algorithm saw them, unless named "world".
struct Figure {
    std::string name;
    std::variant<Real, Vec3> value;
    bool is_length = true;

    [[nodiscard]] std::string text(bool full_precision) const;
};

struct Step {
    Stage stage = Stage::answer;
    std::string title;
    std::string sentence;  ///< What happened, and why.
    std::string formula;   ///< With the live numbers; empty for most steps.
    std::vector<Figure> figures;
    Real lower = -infinity;  ///< What the running algorithm has proved about the signed distance so far.
    Real upper = infinity;

    std::string_view line;          ///< The label of the pseudocode that it ran; see pseudocode.hpp.
    std::vector<Figure> variables;  ///< Of that pseudocode, after it.

    std::size_t run = 0;    ///< Into `ConvexTrace::runs`, for the stages that have one.
    int item = -1;          ///< The tree node, SAT axis or tester's transition that the step is about.
    bool on_cores = false;  ///< The algorithm left the shapes' skins out.

    // For a query's exact test, whose steps happen in the world.
    Aabb subject;                            ///< What to frame; empty for a step of a pair's algorithm.
    const PlacedPart* part = nullptr;        ///< Of the body, if the step is about one.
    const LeafTrace* measurement = nullptr;  ///< How the step's gap was found.

    /// Adds the step's own marks. It refers to the trace that the step was made from.
    std::function<void(Sketch&)> draw;
};

}  // namespace narrowscope
