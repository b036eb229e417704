/// The changes that make two bodies collide, or keep them from it.
#include "app/explain/why/hollow_hull.hpp"
#include "app/explain/why/pair_words.hpp"
#include "app/explain/why/trial.hpp"
#include "engine/world/body_gap.hpp"

namespace narrowscope {
namespace {

/// Each change is made to one of the two, the subject, where there is a choice.
class PairTrial : public Trial {
public:
    PairTrial(const LiveScene& start, ObjectId subject, ObjectId other)
        : Trial(start), subject_(subject), other_(other) {}

    void change_body(std::string phrase, const std::function<void(BodyDescription&)>& change) {
        const BodyDescription* body = live().scene().find_body(subject_);
        if (body == nullptr) return;
        ChangeBody edit{*body};
        change(edit.body);
        apply(std::move(phrase), edit);
    }

    void set_motion(Motion motion) {
        change_body(fmt::format("make {} {}", name_of(subject_), motion == Motion::dynamic ? "dynamic" : "static"),
                    [&](BodyDescription& body) { body.motion = motion; });
    }

    void set_ccd(bool on) {
        change_body(fmt::format("turn {} ccd for {}", on ? "on" : "off", name_of(subject_)),
                    [&](BodyDescription& body) { body.ccd = on; });
    }

    /// A soft body's own guards against tunnelling.
    void guard_surface() {
        const SoftBodyDescription* body = live().scene().find_soft_body(subject_);
        if (body == nullptr) return;
        ChangeSoftBody edit{*body};
        const bool against_soft = live().scene().find_soft_body(other_) != nullptr;
        bool& guard = against_soft ? edit.body.collision.continuous : edit.body.collision.faces;
        if (std::exchange(guard, true)) return;
        apply(fmt::format("turn on {} for {}", against_soft ? "continuous collision" : "face contacts",
                          name_of(subject_)),
              edit);
    }

    void respond(Response response) { set_response(subject_, filter_of(other_).channel, response); }

    void set_excluded(bool excluded) {
        const auto [first, second] = std::minmax(subject_, other_);
        apply(excluded ? "exclude this one pair" : "stop excluding the pair", ExcludePair{{first, second}, excluded});
    }

    /// Both sides must agree, so each that does not is changed.
    void open_filters() {
        if (world().is_excluded(live().body_of(subject_), live().body_of(other_))) set_excluded(false);
        const auto [first, second] = std::minmax(subject_, other_);
        open_filter(first, second, Response::block);
        open_filter(second, first, Response::block);
    }

    /// The subject is a trigger, and stays one.
    void open_trigger() {
        if (world().is_excluded(live().body_of(subject_), live().body_of(other_))) set_excluded(false);
        open_filter(subject_, other_, Response::touch);
        open_filter(other_, subject_, Response::touch);
    }

    /// A pair with no dynamic body exists only between kinematic ones that ask for it.
    void pair_as_kinematic() {
        change_body(fmt::format("make {} kinematic, with kinematic pairs", name_of(subject_)),
                    [&](BodyDescription& body) {
                        body.filter.channel = filter_of(subject_).channel;
                        body.filter.flags |= filter_flag::kinematic_pairs;
                        body.motion = Motion::kinematic;
                    });
    }

    void restore_handler(const std::array<ShapeType, 2>& types) {
        ChangeSettings edit{live().scene().settings};
        edit.settings.narrowphase.table.assign(types[0], types[1],
                                               world_dispatch_table().at(types[0], types[1]).algorithm);
        apply("restore the default handler", edit);
    }

    void wake_subject() {
        const RigidBody* body = world().rigid(live().body_of(subject_));
        if (body == nullptr || !body->asleep) return;
        change_body(fmt::format("wake {}", name_of(subject_)), [](BodyDescription&) {});
    }

    void bring_together() {
        const BodyId a = live().body_of(subject_);
        const BodyId b = live().body_of(other_);
        const Separation gap = gap_between(world(), a, b);
        const Real excess = gap.distance - resting_gap(world(), a, b);
        if (std::isfinite(excess) && excess > 0) move(subject_, -excess * gap.normal);
    }

    /// One part's way out may lead into another part, so the move grows until it clears them all.
    void take_apart() {
        constexpr int most_rounds = 12;
        const BodyId a = live().body_of(subject_);
        const BodyId b = live().body_of(other_);
        const Real threshold = contact_threshold(world(), a, b);
        const Separation first = gap_between(world(), a, b);
        if (!std::isfinite(first.distance)) return;
        PlacedShape moved = geometry_of(world(), a);
        const PlacedShape other = geometry_of(world(), b);
        const Vec3 start = moved.pose.position;
        Real travel = 0;
        Real gap = first.distance;
        for (int round = 0; round < most_rounds && gap < 1.05 * threshold; ++round) {
            travel = (round < 3 ? 1 : 1.5) * travel + 1.1 * threshold - gap;
            moved.pose.position = start + travel * first.normal;
            gap = query_pair(moved, other).separation.distance;
        }
        if (travel > 0) move(subject_, travel * first.normal);
    }

    /// Whether the subject is a sensible one to move: not scenery, if the other is free.
    [[nodiscard]] bool may_move() const {
        const PairAdmission rules = world().admission_rules(live().body_of(subject_), live().body_of(other_));
        return rules.motion_a != Motion::fixed || rules.motion_b == Motion::fixed;
    }

private:
    void open_filter(ObjectId own, ObjectId other, Response least) {
        const Filter theirs = filter_of(other);
        if (filter_of(own).response_to(theirs.channel) < least) set_response(own, theirs.channel, least);
        if (theirs.group == 0)
            change_filter(fmt::format("put {} in group 0x1", name_of(other)), other,
                          [](FilterDescription& filter) { filter.group = 1; });
        const std::uint32_t group = filter_of(other).group;
        if (!filter_of(own).accepts_group_of(filter_of(other)))
            change_filter(fmt::format("add {:#x} to the group mask of {}", group, name_of(own)), own,
                          [&](FilterDescription& filter) { filter.group_mask |= group; });
    }

    ObjectId subject_;
    ObjectId other_;
};

class PairRemedies {
public:
    PairRemedies(const LiveScene& start, ObjectId a, ObjectId b, WhyScope scope)
        : start_(start), a_(a), b_(b), scope_(scope), found_(diagnosis_in(start)), side_effects_(start, a, b) {}

    std::vector<Remedy> find() {
        cure_traps();
        // Bodies that rest asleep, or that overlap as a trigger, are half way: the verdict can flip either way.
        for (const ObjectId subject : {a_, b_}) {
            if (found_.tunnelling)
                prevent_tunnelling(subject);
            else if (found_.stopped && !found_.colliding())
                allow_tunnelling(subject);
            else if (!found_.colliding())
                make_collide(subject);
            if (!found_.contacts.empty()) keep_apart(subject);
        }
        rank_remedies(remedies_);
        // Whoever asks about a silent trigger wants it to report, and not to turn solid.
        const auto ranked = std::ssize(remedies_);
        for (const ObjectId subject : {a_, b_})
            make_trigger_report(subject);
        std::rotate(remedies_.begin(), remedies_.begin() + ranked, remedies_.end());
        return std::move(remedies_);
    }

private:
    using Goal = std::function<bool(const PairDiagnosis&)>;

    [[nodiscard]] PairDiagnosis diagnosis_in(const LiveScene& live) const {
        return diagnose(live.world, live.body_of(a_), live.body_of(b_), scope_ == WhyScope::whole_step);
    }

    /// Makes the change on a copy, runs the step there, and keeps the change if it reached the goal.
    void prove(ObjectId subject, const Goal& goal, const std::function<void(PairTrial&)>& change) {
        PairTrial trial(start_, subject, subject == a_ ? b_ : a_);
        change(trial);
        if (!trial.is_sound() || std::ranges::count(remedies_, trial.remedy({}).title, &Remedy::title) > 0) return;
        const PairDiagnosis result = diagnosis_in(trial.live());
        if (!goal(result)) return;
        remedies_.push_back(trial.remedy(PairWords(trial.live(), a_, b_, result).verdict()));
        remedies_.back().side_effects = side_effects_.of(trial.live());
    }

    void prevent_tunnelling(ObjectId subject) {
        const Goal caught = [](const PairDiagnosis& result) {
            return !result.tunnelling && (result.stopped || result.soft_pushes > 0 || result.colliding());
        };
        const bool rigid_pair = found_.types[0] != ShapeType::soft && found_.types[1] != ShapeType::soft;
        prove(subject, caught, [&](PairTrial& trial) { rigid_pair ? trial.set_ccd(true) : trial.guard_surface(); });
    }

    void allow_tunnelling(ObjectId subject) {
        prove(subject, std::not_fn(&PairDiagnosis::stopped), [](PairTrial& trial) { trial.set_ccd(false); });
    }

    /// Every failing gate needs its own edit. The motion goes first, since the default channel follows it.
    void make_collide(ObjectId subject) {
        const bool too_far = !found_.passes(Gate::distance) || !found_.passes(Gate::bounds);
        if (too_far && !PairTrial(start_, subject, subject == a_ ? b_ : a_).may_move()) return;
        prove(subject, &PairDiagnosis::colliding, [&](PairTrial& trial) {
            if (!found_.passes(Gate::motion)) trial.set_motion(Motion::dynamic);
            trial.open_filters();
            if (!found_.passes(Gate::dispatch)) trial.restore_handler(found_.types);
            if (too_far) trial.bring_together();
            // A pair that an edit begins wakes by itself.
            if (!found_.passes(Gate::sleep) && !trial.is_sound()) trial.wake_subject();
        });
    }

    void make_trigger_report(ObjectId subject) {
        const Filter& filter = subject == a_ ? found_.admission.a : found_.admission.b;
        if (filter.blocks != 0 || filter.touches == 0 || !found_.contacts.empty()) return;
        const Goal reports = [](const PairDiagnosis& result) { return !result.contacts.empty(); };
        prove(subject, reports, [&](PairTrial& trial) {
            if (!found_.passes(Gate::motion)) trial.pair_as_kinematic();
            trial.open_trigger();
        });
    }

    void keep_apart(ObjectId subject) {
        const Goal parted = [](const PairDiagnosis& result) { return result.contacts.empty(); };
        prove(subject, parted, [](PairTrial& trial) { trial.set_excluded(true); });
        const Motion own = subject == a_ ? found_.admission.motion_a : found_.admission.motion_b;
        const Motion other = subject == a_ ? found_.admission.motion_b : found_.admission.motion_a;
        // One body's changes are enough to choose from: the freer one's, or else the second's.
        if (own < other || (own == other && subject == a_)) return;
        prove(subject, parted, [](PairTrial& trial) { trial.take_apart(); });
        prove(subject, parted, [](PairTrial& trial) { trial.respond(Response::none); });
        if (other != Motion::dynamic) prove(subject, parted, [](PairTrial& trial) { trial.set_motion(Motion::fixed); });
        if (found_.passes(Gate::response))
            prove(subject, std::not_fn(&PairDiagnosis::colliding),
                  [](PairTrial& trial) { trial.respond(Response::touch); });
    }

    void cure_traps() {
        if (const auto hollow = find_hollow_hull(start_, a_, b_, found_)) {
            const Goal clear = [](const PairDiagnosis& result) { return !result.passes(Gate::distance); };
            prove(hollow->first, clear, [&](PairTrial& trial) {
                trial.change_body(fmt::format("give {} its exact mesh", trial.name_of(hollow->first)),
                                  [](BodyDescription& body) { body.shape = *with_exact_meshes(body.shape); });
            });
        }
        if (found_.inner_edge && found_.colliding() && !start_.world.settings().narrowphase.fix_inner_edges) {
            const auto leans = [&](const Contact& contact) {
                return std::abs(dot(contact.normal, found_.inner_edge->raw_normal)) > 1 - tolerance::simulation;
            };
            const Goal smooth = [&](const PairDiagnosis& result) {
                return std::ranges::none_of(result.contacts, leans);
            };
            prove(a_, smooth, [](PairTrial& trial) {
                ChangeSettings edit{trial.live().scene().settings};
                edit.settings.narrowphase.fix_inner_edges = true;
                trial.apply("turn on the inner-edge fix", edit);
            });
        }
    }

    const LiveScene& start_;
    ObjectId a_;
    ObjectId b_;
    WhyScope scope_;
    PairDiagnosis found_;
    SideEffects side_effects_;
    std::vector<Remedy> remedies_;
};

}  // namespace

std::vector<Remedy> pair_remedies(const LiveScene& start, ObjectId a, ObjectId b, WhyScope scope) {
    return PairRemedies(start, a, b, scope).find();
}

}  // namespace narrowscope
