#include "app/explain/why/pair_words.hpp"

#include "app/explain/why/phrases.hpp"
#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

std::string_view motion_adjective(Motion motion) {
    if (motion == Motion::dynamic) return "dynamic";
    return motion == Motion::fixed ? "static" : "kinematic";
}

std::string_view wakefulness_text(Motion motion, bool awake) {
    if (motion == Motion::dynamic) return awake ? "is awake" : "is asleep";
    if (motion == Motion::fixed) return "is static";
    return awake ? "is moving" : "stands still";
}

Real least_distance_of(const std::vector<Contact>& contacts) {
    return std::ranges::min_element(contacts, {}, &Contact::distance)->distance;
}

}  // namespace

PairWords::Wording PairWords::motion() const {
    const PairAdmission& rules = found_.admission;
    constexpr std::array remarks{"", "; with dynamics off, any two are tested", "; kinematic pairs are enabled",
                                 "; kinematic pairs are not enabled", "; neither could respond"};
    return {fmt::format("{} is {} and {} is {}{}.", names_[0], motion_adjective(rules.motion_a), names_[1],
                        motion_adjective(rules.motion_b), remarks.at(static_cast<std::size_t>(rules.motion_rule()))),
            "neither is dynamic"};
}

PairWords::Wording PairWords::sleep() const {
    const PairAdmission& rules = found_.admission;
    if (rules.motion_rule() != MotionRule::has_dynamic) return {"Only dynamic bodies sleep.", {}};
    const std::string_view sleeper = names_[rules.motion_a == Motion::dynamic ? 0 : 1];
    return {fmt::format("{} {} and {} {}.", names_[0], wakefulness_text(rules.motion_a, found_.awake[0]), names_[1],
                        wakefulness_text(rules.motion_b, found_.awake[1])),
            rules.motion_a == rules.motion_b ? "both are asleep" : fmt::format("{} is asleep", sleeper)};
}

std::vector<std::string> PairWords::sides_answering(Response wanted) const {
    const PairAdmission& rules = found_.admission;
    std::vector<std::string> sides;
    if (rules.response_of_a() == wanted)
        sides.push_back(response_text(start_.scene(), names_[0], wanted, rules.b.channel));
    if (rules.response_of_b() == wanted)
        sides.push_back(response_text(start_.scene(), names_[1], wanted, rules.a.channel));
    return sides;
}

PairWords::Wording PairWords::filter() const {
    const PairAdmission& rules = found_.admission;
    const std::vector<std::string> channels = start_.scene().channel_names();
    std::string detail =
        fmt::format("{0} ({2}) {4} {3}; {1} ({3}) {5} {2}", names_[0], names_[1], channels.at(rules.a.channel),
                    channels.at(rules.b.channel), verb_of(rules.response_of_a()), verb_of(rules.response_of_b()));
    std::vector<std::string> objections = sides_answering(Response::none);
    const auto object = [&](std::string reason) {
        detail += "; " + reason;
        objections.push_back(std::move(reason));
    };
    const auto refusal = [&](std::size_t side, const Filter& own, const Filter& other) {
        return fmt::format("the group mask of {} ({:#x}) leaves out the group of {} ({:#x})", names_.at(side),
                           own.group_mask, names_.at(1 - side), other.group);
    };
    if (!rules.mask_of_a_passes()) object(refusal(0, rules.a, rules.b));
    if (!rules.mask_of_b_passes()) object(refusal(1, rules.b, rules.a));
    if (rules.excluded) object("the pair is excluded");
    return {detail + ".", listed(objections)};
}

PairWords::Wording PairWords::bounds() const {
    const auto& [a, b] = found_.boxes;
    const bool by_leaves = !overlaps(a, b) && found_.passes(Gate::bounds);
    return {fmt::format("Their padded boxes {}{}.", boxes_text(a, b), by_leaves ? ", but their leaves overlap" : ""),
            "their boxes are disjoint"};
}

PairWords::Wording PairWords::dispatch() const {
    const std::string types = fmt::format("{} against {}", name_of(found_.types[0]), name_of(found_.types[1]));
    const std::string objection = "the table has no handler for " + types;
    if (!found_.passes(Gate::dispatch)) return {fmt::format("No handler for {}.", types), objection};
    return {fmt::format("For {}: {}.", types, title_of(found_.cell.algorithm)), objection};
}

PairWords::Wording PairWords::distance() const {
    const Real gap = found_.contacts.empty() ? found_.gap.distance : least_distance_of(found_.contacts);
    if (!std::isfinite(gap)) return {"No algorithm measures these two.", "no algorithm measures them"};
    const std::string measured =
        fmt::format("They are {}; contacts begin at {}", gap_text(gap), length_text(found_.threshold));
    if (gap > found_.threshold || found_.passes(Gate::distance)) return {measured + ".", "they are " + gap_text(gap)};

    std::string_view cause = "its algorithm did not find them that near";
    if (found_.inner_edge) cause = "the only one lay on an inner edge";
    if (found_.cell.algorithm == Algorithm::soft_rigid) cause = "the nearest nodes are pinned, anchored or not tested";
    if (found_.cell.algorithm == Algorithm::soft_soft) cause = "no node that can move is that near a face";
    return {fmt::format("{}. Yet the step kept no contact: {}.", measured, cause), "the handler kept no contact"};
}

PairWords::Wording PairWords::response() const {
    const Response weaker = response_between(found_.admission.a, found_.admission.b);
    if (found_.ignored)
        return {"Both block, but a one-way rule keeps these contacts from the solver.", "a one-way rule lets them by"};
    if (weaker == Response::block) return {"Block: contacts are solved.", {}};
    if (weaker == Response::none) return {"None, the weaker of the two: no pair is made.", filter().second};
    return {"Touch, the weaker of the two: contacts and events, but no force.", listed(sides_answering(weaker))};
}

std::vector<WhyGate> PairWords::gates() const {
    const std::array wordings{motion(), sleep(), filter(), bounds(), dispatch(), distance(), response()};
    std::vector<WhyGate> gates;
    for (const Gate gate : all_gates) {
        const Wording& wording = wordings.at(gates.size());
        gates.push_back({name_of(gate), found_.passes(gate), wording.first, wording.second,
                         gate == Gate::distance && !found_.step_measured()});
    }
    return gates;
}

std::string PairWords::verdict() const {
    const std::string both = fmt::format("{} and {}", names_[0], names_[1]);
    if (const std::optional<Tunnelling>& tunnelling = found_.tunnelling) {
        const std::size_t mover = start_.name_of(tunnelling->mover) == names_[0] ? 0 : 1;
        return fmt::format("{} tunnels through {}: it moves {} in this one step, and nothing tests the way between.",
                           names_.at(mover), names_.at(1 - mover), length_text(tunnelling->travel));
    }
    if (found_.colliding())
        return fmt::format("{} collide, with {}.", both, counted(found_.contacts.size(), "contact"));

    const std::string objections = objections_of(gates());
    const auto failing = std::ranges::count_if(all_gates, [&](Gate gate) { return !found_.passes(gate); });
    if (failing == 1 && !found_.passes(Gate::sleep))
        return fmt::format("{} rest on each other, but nothing is solved: {}.", both, objections);
    if (failing == 1 && !found_.passes(Gate::response))
        return fmt::format("{} overlap, but with no force: {}.", both, objections);
    if (found_.stopped || found_.soft_pushes > 0)
        return fmt::format("{} start this step {}, but {} before they cross.", both, gap_text(found_.gap.distance),
                           found_.stopped ? "continuous detection stops them" : "the solver holds them back");
    return fmt::format("{} do not collide: {}.", both, objections);
}

std::string PairWords::contacts_text() const {
    if (found_.contacts.empty()) return "no contacts";
    return fmt::format("{}, with a least distance of {}", counted(found_.contacts.size(), "contact"),
                       length_text(least_distance_of(found_.contacts)));
}

std::string PairWords::happened() const {
    std::string story;
    if (found_.fate == PairFate::unpaired)
        story = "The broadphase made no pair of them, so nothing tested them.";
    else if (!found_.passes(Gate::dispatch))
        story = "The broadphase paired them, but there was no handler to test them.";
    else if (found_.fate == PairFate::skipped)
        story = fmt::format("Neither had moved, so the pair was not tested again. It kept {}.", contacts_text());
    else
        story = fmt::format("The broadphase paired them, and their handler found {}.", contacts_text());

    Real impulse = 0;
    for (const Contact& contact : found_.contacts)
        impulse += contact.normal_impulse;
    if (found_.colliding() && impulse > 0)
        story += fmt::format(" The solver pushed them apart with {} N s.", number_text(impulse));
    else if (!found_.contacts.empty())
        story += " No impulse passed through those contacts.";
    else if (found_.soft_pushes > 0)
        story += fmt::format(" It also looked ahead, and the solver pushed on {} within the step.",
                             counted(found_.soft_pushes, "point"));
    if (found_.stopped) story += " Continuous detection then cut the move short where they met.";
    if (found_.tunnelling) story += " The integration then carried one through the other.";
    return story;
}

std::string PairWords::forced() const {
    const Separation& gap = found_.gap;
    if (!std::isfinite(gap.distance)) return "No algorithm measures these two.";
    return fmt::format("Where the step starts they are {}, along {}: {} the contact threshold of {}.",
                       gap_text(gap.distance), direction_text(gap.normal),
                       gap.distance <= found_.threshold ? "within" : "beyond", length_text(found_.threshold));
}

}  // namespace narrowscope
