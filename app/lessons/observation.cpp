#include "app/lessons/observation.hpp"

namespace narrowscope {

Observation::Observation(const Session& watched, const Experiment& experiment)
    : session(watched), experiment_(experiment) {
    const PairInspection* inspection = session.inspection();
    if (inspection == nullptr || !inspection->trace) return;
    const Examination examination = examine(*inspection, session.world().settings().narrowphase.table, experiment);
    walk_.emplace(examination.trace, examination.leaf, inspection->advancement);
}

const Step* Observation::step() const {
    if (!walk_) return nullptr;
    const auto number = static_cast<std::size_t>(session.cursor().iteration);
    const std::vector<Step>& steps = walk_->steps();
    return number == 0 || number > steps.size() ? &steps.back() : &steps[number - 1];
}

std::optional<Separation> Observation::answer_with(const Experiment& other) const {
    if (leaf() == nullptr) return std::nullopt;
    const Examination again = examine(*session.inspection(), session.world().settings().narrowphase.table, other);
    if (again.leaf >= again.trace->leaves.size() || (other.algorithm && again.algorithm != other.algorithm))
        return std::nullopt;
    return again.trace->leaves[again.leaf].separation;
}

BodyId Observation::body(const std::string& name) const {
    return session.live().body_of(session.scene().id_named(name));
}

std::optional<std::pair<BodyId, BodyId>> Observation::pair(std::span<const std::string> names) const {
    const LiveScene& live = session.live();
    if (names.empty()) {
        const std::optional<ObjectPair> selected = session.selected_pair();
        if (!selected) return std::nullopt;
        return std::pair{live.body_of(selected->a), live.body_of(selected->b)};
    }
    const BodyId a = body(names[0]);
    const BodyId b = body(names[1]);
    if (!a.valid() || !b.valid() || a == b) return std::nullopt;
    const std::span<const BodyId> order = live.world.bodies();
    return std::ranges::find(order, a) < std::ranges::find(order, b) ? std::pair{a, b} : std::pair{b, a};
}

}  // namespace narrowscope
