/// What is on show, as a lesson's values see it.
#pragma once

#include "app/explain/examination.hpp"
#include "app/explain/walkthrough.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// It refers to the session, and is valid until that changes its `version`.
class Observation {
public:
    /// `experiment` is what the pair inspector has been told to force.
    Observation(const Session& watched, const Experiment& experiment);

    const Session& session;

    /// The selected rigid pair's test; null without one.
    [[nodiscard]] const Walkthrough* walk() const { return walk_ ? &*walk_ : nullptr; }
    [[nodiscard]] const LeafTrace* leaf() const { return walk_ ? walk_->leaf() : nullptr; }
    /// The step of that test that the cursor is on.
    [[nodiscard]] const Step* step() const;
    /// The same parts, tested again with other settings.
    [[nodiscard]] std::optional<Separation> answer_with(const Experiment& other) const;
    [[nodiscard]] const Experiment& experiment() const { return experiment_; }

    /// Not `valid()` if the scene has no body of that name.
    [[nodiscard]] BodyId body(const std::string& name) const;
    /// Two named bodies in the world's order, or with no names the selected two.
    [[nodiscard]] std::optional<std::pair<BodyId, BodyId>> pair(std::span<const std::string> names) const;

private:
    Experiment experiment_;
    std::optional<Walkthrough> walk_;
};

}  // namespace narrowscope
