/// A pair's trace, or an exact test's, as a flat list of steps, each with a sentence, numbers, bounds and drawings.
#pragma once

#include "app/explain/minkowski_body.hpp"
#include "app/explain/step.hpp"
#include "engine/narrowphase/time_of_impact.hpp"

#include <memory>
#include <optional>

namespace narrowscope {

struct ExactTestTrace;

/// The steps of the midphase, if there is one, then of one pair of parts, then the answer. There is always a step.
[[nodiscard]] std::vector<Step> steps_of(const PairTrace& trace, std::size_t leaf);

/// The leaf whose parts are nearest or deepest; 0 if there is none.
[[nodiscard]] std::size_t nearest_leaf(const PairTrace& trace);

/// Steps that keep their trace alive, with what their drawings share.
class Walkthrough {
public:
    /// The steps of `advancement` follow the answer, as continuous detection follows the narrowphase.
    Walkthrough(std::shared_ptr<const PairTrace> trace, std::size_t leaf,
                std::shared_ptr<const AdvancementTrace> advancement = nullptr);
    /// If step `opened` measured a gap, the steps of that measurement follow it, and it is the leaf.
    Walkthrough(std::shared_ptr<const ExactTestTrace> trace, std::optional<std::size_t> opened);

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] const PairTrace& trace() const { return *trace_; }
    /// Null if no parts were tested.
    [[nodiscard]] const LeafTrace* leaf() const { return leaf_; }

    /// Only the step's own marks, to lay over a scene.
    [[nodiscard]] Sketch marks(std::size_t step) const;
    /// The marks with the two parts, their difference and the origin. `eye` is the Minkowski view's camera.
    [[nodiscard]] Sketch picture(std::size_t step, const Vec3& eye) const;

    /// What each view should frame.
    [[nodiscard]] Aabb world_bounds() const;
    [[nodiscard]] Aabb minkowski_bounds() const;

private:
    std::shared_ptr<const PairTrace> trace_;
    std::shared_ptr<const AdvancementTrace> advancement_;
    std::shared_ptr<const ExactTestTrace> exact_;
    const LeafTrace* leaf_ = nullptr;
    std::vector<Step> steps_;
    MinkowskiBody body_;
};

}  // namespace narrowscope
