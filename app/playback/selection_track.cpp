#include "app/playback/selection_track.hpp"

#include "app/document/live_query.hpp"
#include "engine/narrowphase/pair_trace.hpp"
#include "engine/world/body_gap.hpp"

#include <set>

namespace narrowscope {
namespace {

/// The selected bodies, by their tags. They need not all be in the scene.
class Subject {
public:
    explicit Subject(std::span<const ObjectId> objects) {
        for (const ObjectId id : objects)
            tags_.insert(id.value);
    }

    [[nodiscard]] bool is_scene() const { return tags_.empty(); }
    [[nodiscard]] bool is_pair() const { return tags_.size() == 2; }
    [[nodiscard]] bool holds(std::uint64_t tag) const { return is_scene() || tags_.contains(tag); }
    [[nodiscard]] bool holds(std::uint64_t a, std::uint64_t b) const {
        return is_pair() ? holds(a) && holds(b) : holds(a) || holds(b);
    }
    [[nodiscard]] bool holds(const World& world, const Pair& pair) const {
        return holds(world.info(pair.a).tag, world.info(pair.b).tag);
    }
    [[nodiscard]] bool holds(const WorldEvent& event) const {
        const bool of_one = event.kind == EventKind::sleep || event.kind == EventKind::wake;
        return of_one ? holds(event.tag_a) : holds(event.tag_a, event.tag_b);
    }

private:
    std::set<std::uint64_t> tags_;
};

void measure_energy(const World& world, const Subject& subject, TrackSample& sample) {
    const Vec3 gravity = world.settings().gravity;
    Real kinetic = 0;
    Real potential = 0;
    for (const BodyId id : world.bodies()) {
        if (!subject.holds(world.info(id).tag)) continue;
        if (const SoftBody* soft = world.soft(id)) {
            for (const SoftNode& node : soft->nodes) {
                kinetic += 0.5 * node.mass * dot(node.velocity, node.velocity);
                potential -= node.mass * dot(gravity, node.position);
            }
        } else if (const RigidBody& body = *world.rigid(id); body.is_dynamic()) {
            kinetic += body.kinetic_energy();
            potential -= body.mass * dot(gravity, body.centre_of_mass());
        }
    }
    sample.kinetic = kinetic;
    sample.energy = kinetic + potential;
}

/// Runs the step through its narrowphase, tracing each of the subject's pairs: a manifold alone would not tell a fresh
/// answer from an old one.
Real count_iterations(World& world, const Subject& subject) {
    while (world.next_phase() != Phase::narrowphase)
        world.advance_phase();
    int iterations = 0;
    const StepHooks untraced;
    while (world.next_phase() == Phase::narrowphase) {
        const std::size_t next = world.pairs_visited();
        if (next == world.pairs().size() || !subject.holds(world, world.pairs()[next])) {
            world.advance_pair(untraced);
            continue;
        }
        PairTrace trace;
        world.advance_pair({.traced_pair = world.pairs()[next].key, .trace = &trace});
        for (const LeafTrace& leaf : trace.leaves)
            if (!leaf.patch_reused) iterations += leaf.separation.iterations;
    }
    return iterations;
}

/// Just after the solve.
void measure_contacts(const World& world, const Subject& subject, TrackSample& sample) {
    const auto is_solved = [&](BodyId id) { return world.soft(id) != nullptr || world.rigid(id)->is_simulated(); };
    sample.impulse = 0;
    for (const Pair& pair : world.pairs()) {
        if (!subject.holds(world, pair)) continue;
        // A sleeping contact keeps its last impulse as a warm start, but applies none.
        const bool pushes = world.settings().dynamics && pair.response == Response::block && !pair.ignored &&
                            (is_solved(pair.a) || is_solved(pair.b));
        for (const Contact& contact : world.contacts(pair)) {
            if (pushes) sample.impulse += contact.normal_impulse;
            if (!subject.is_pair()) sample.distance = std::fmin(sample.distance, contact.distance);
        }
    }
}

void measure_bodies(LiveScene& run, std::span<const ObjectId> objects, TrackSample& sample) {
    const Subject subject(objects);
    World& world = run.world;
    const auto present = std::ranges::count_if(objects, [&](ObjectId id) { return run.body_of(id).valid(); });
    if (subject.is_scene() || present >= (subject.is_pair() ? 2 : 1)) measure_energy(world, subject, sample);
    if (subject.is_scene() || std::isnan(sample.energy)) return;

    if (subject.is_pair()) {
        BodyId a = run.body_of(objects[0]);
        BodyId b = run.body_of(objects[1]);
        if (world.broadphase().proxy(b.index).rank < world.broadphase().proxy(a.index).rank) std::swap(a, b);
        if (const Real gap = gap_between(world, a, b).distance; std::isfinite(gap)) sample.distance = gap;
    }
    sample.iterations = count_iterations(world, subject);
    world.advance_phase();
    measure_contacts(world, subject, sample);
}

const QueryDescription* query_among(const LiveScene& run, std::span<const ObjectId> objects) {
    if (objects.size() > 2) return nullptr;
    for (const ObjectId id : objects)
        if (const QueryDescription* query = run.scene().find_query(id)) return query;
    return nullptr;
}

}  // namespace

void TrackSample::absorb(const TrackSample& other) {
    distance = std::fmin(distance, other.distance);
    for (const auto number :
         {&TrackSample::impulse, &TrackSample::iterations, &TrackSample::kinetic, &TrackSample::energy})
        this->*number = std::fmax(this->*number, other.*number);
    steps += other.steps;
    events |= other.events;
}

TrackSample measure_step(LiveScene& run, std::span<const ObjectId> objects) {
    TrackSample sample{.steps = 1};
    if (const QueryDescription* query = query_among(run, objects)) {
        if (const QueryAnswer answer = run_query(run, *query); answer.block) sample.distance = answer.block->distance;
    } else {
        measure_bodies(run, objects, sample);
    }
    run.world.step();
    const Subject subject(objects);
    for (const WorldEvent& event : run.world.events())
        if (const std::uint8_t bit = frame_event::of(event); bit != 0 && subject.holds(event)) sample.events |= bit;
    return sample;
}

void SelectionTrack::follow(std::span<const ObjectId> objects, const FrameHistory& frames) {
    if (std::ranges::equal(objects, objects_) && stride_ == frames.stride()) return;
    objects_ = std::vector(objects.begin(), objects.end());
    stride_ = frames.stride();
    cut_at(0);
}

/// `end` if there is none.
std::int64_t SelectionTrack::next_missing(std::int64_t from, std::int64_t end) const {
    for (std::int64_t first = from / stride_ * stride_; first < end; first += stride_) {
        const std::int64_t measured = samples_[static_cast<std::size_t>(first / stride_)].steps;
        if (measured < stride_) return std::min(first + measured, end);
    }
    return end;
}

bool SelectionTrack::advance(const Document& document, const Checkpoints& checkpoints, const FrameHistory& frames,
                             std::int64_t from) {
    assert(stride_ == frames.stride());
    if (steps_measured_ == frames.end()) return false;
    samples_.resize(frames.records().size());
    // Each search goes on from the last, so that what is done is not read again for every step.
    if (std::exchange(from_, from) != from) missing_after_ = from;
    missing_after_ = next_missing(missing_after_, frames.end());
    first_missing_ = next_missing(first_missing_, frames.end());
    const std::int64_t wanted = missing_after_ < frames.end() ? missing_after_ : first_missing_;

    const LiveScene& checkpoint = checkpoints.for_frame(wanted);
    if (!run_ || run_->world.frame() > wanted || run_->world.frame() < checkpoint.world.frame()) run_ = checkpoint;
    run_->apply(inputs_at(document, run_->world.frame()));
    if (run_->world.frame() < wanted) {
        run_->world.step();
        return true;
    }
    samples_[static_cast<std::size_t>(wanted / stride_)].absorb(measure_step(*run_, objects_));
    ++steps_measured_;
    return true;
}

void SelectionTrack::cut_at(std::int64_t frame) {
    while (static_cast<std::int64_t>(samples_.size()) > frame / stride_) {
        steps_measured_ -= samples_.back().steps;
        samples_.pop_back();
    }
    if (run_ && (run_->world.frame() > frame || frame == 0)) run_.reset();
    from_ = missing_after_ = first_missing_ = 0;
}

}  // namespace narrowscope
