#include "app/explain/why/pair_past.hpp"

#include "engine/world/tunnelling.hpp"

namespace narrowscope {

void PairPast::advance(const Document& document) {
    World& world = run_.world;
    const BodyId a = run_.body_of(a_);
    const BodyId b = run_.body_of(b_);
    if (a.valid() && b.valid()) {
        const BodyStart start_a(world, a);
        const BodyStart start_b(world, b);
        world.step();
        const Pair* pair = world.find_pair(a, b);
        const bool passed_through = find_tunnelling(world, start_a, start_b).has_value();
        // A body that tunnels most of the way touches the far side as it leaves, which is the same meeting.
        const bool leaving = tunnelled_ && pair != nullptr && pair->touching && !parted_;
        parted_ = !passed_through && !leaving;
        if (passed_through || (pair != nullptr && pair->touching && !leaving)) {
            frame_ = world.frame() - 1;
            tunnelled_ = passed_through;
        }
    } else {
        world.step();
    }
    run_.apply(inputs_at(document, world.frame()));
}

std::string PairPast::text() const {
    if (!frame_) return {};
    return fmt::format("They {} in step {}, which starts at frame {}.",
                       tunnelled_ ? "tunnelled through each other" : "last had contacts", *frame_ + 1, *frame_);
}

}  // namespace narrowscope
