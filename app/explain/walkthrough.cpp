#include "app/explain/walkthrough.hpp"

#include "app/explain/steps/exact_test.hpp"

namespace narrowscope {
namespace {

void write_runs(Steps& steps, const LeafTrace& leaf) {
    const std::vector<AlgorithmRun>& runs = leaf.convex.runs;
    const TesterTrace* tester = runs.empty() ? nullptr : std::get_if<TesterTrace>(&runs.front());
    std::size_t transition = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const std::size_t first = steps.size();
        std::visit([&](const auto& run) { write_steps(steps, leaf, run); }, runs[index]);
        for (std::size_t step = first; step < steps.size(); ++step)
            steps[step].run = index;
        // The tester changes state between the searches that it starts.
        while (tester != nullptr && transition < tester->transitions.size() &&
               tester->transitions[transition].runs_before <= index + 1)
            write_transition(steps, *tester, transition++);
    }
}

Real smaller_size(const LeafTrace& leaf) {
    const Real size = std::min(size_of(leaf.a.shape), size_of(leaf.b.shape));
    return std::isfinite(size) && size > 0 ? size : 1;
}

void draw_part(Canvas& world, const PlacedPart& part, const Vec3& near, Colour colour) {
    if (type_of(part.shape) != ShapeType::plane) {
        world.list.add_solid(part.shape, part.pose, colour.with_alpha(0.22)).outline = colour.with_alpha(0.55);
        return;
    }
    const Vec3 up = conjugate(world.frame.rotation) * (part.pose.rotation * y_axis);
    const Vec3 under = part.pose.point(part.pose.local_point(near) * Vec3{1, 0, 1});
    world.polygon(disc_corners(world.frame.local_point(under), up, 1.4 * world.unit), colour, 0.2, {1.2F});
}

}  // namespace

std::vector<Step> steps_of(const PairTrace& trace, std::size_t leaf) {
    Steps steps;
    write_midphase(steps, trace, leaf);
    if (leaf < trace.leaves.size()) {
        write_runs(steps, trace.leaves[leaf]);
        write_manifold(steps, trace.leaves[leaf]);
        write_answer(steps, trace.leaves[leaf]);
    } else {
        write_no_answer(steps, trace);
    }
    return steps;
}

std::size_t nearest_leaf(const PairTrace& trace) {
    const auto nearer = [](const LeafTrace& x, const LeafTrace& y) {
        return x.separation.distance < y.separation.distance;
    };
    const auto found = std::min_element(trace.leaves.begin(), trace.leaves.end(), nearer);
    return static_cast<std::size_t>(found - trace.leaves.begin());
}

Walkthrough::Walkthrough(std::shared_ptr<const PairTrace> trace, std::size_t leaf,
                         std::shared_ptr<const AdvancementTrace> advancement)
    : trace_(std::move(trace)), advancement_(std::move(advancement)), steps_(steps_of(*trace_, leaf)) {
    if (advancement_) write_advancement(steps_, *advancement_);
    if (leaf >= trace_->leaves.size()) return;
    leaf_ = &trace_->leaves[leaf];
    body_ = minkowski_body(*leaf_);
}

Walkthrough::Walkthrough(std::shared_ptr<const ExactTestTrace> trace, std::optional<std::size_t> opened)
    : trace_(std::make_shared<const PairTrace>()), exact_(std::move(trace)) {
    write_exact_test(steps_, *exact_);
    if (!opened || *opened >= steps_.size() || steps_[*opened].measurement == nullptr) return;
    leaf_ = steps_[*opened].measurement;
    body_ = minkowski_body(*leaf_);
    Steps measuring;
    write_runs(measuring, *leaf_);
    steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(*opened) + 1, measuring.begin(), measuring.end());
}

Sketch Walkthrough::marks(std::size_t step) const {
    Sketch sketch;
    if (const Aabb& subject = steps_.at(step).subject; !subject.empty()) {
        sketch.world.unit = 0.3 * length(subject.half_extents());
    } else if (leaf_ != nullptr) {
        sketch.world.frame = leaf_->a.pose;
        sketch.world.unit = 0.8 * smaller_size(*leaf_);
        sketch.minkowski.frame.rotation = leaf_->a.pose.rotation;
        sketch.minkowski.unit = 0.55 * length(minkowski_bounds().half_extents());
    }
    if (steps_.at(step).draw) steps_[step].draw(sketch);
    return sketch;
}

Sketch Walkthrough::picture(std::size_t step, const Vec3& eye) const {
    Sketch sketch = marks(step);
    sketch.minkowski.point(Vec3{0}, palette::ink, "origin", 10);
    if (const PlacedPart* part = steps_[step].part) {
        sketch.world.unit = 0.6 * length(steps_[step].subject.half_extents());
        draw_part(sketch.world, *part, steps_[step].subject.centre(), palette::shape_b);
        sketch.world.key(part->part == Part{} ? "Body" : "This part", palette::shape_b, LegendMark::solid);
    }
    if (leaf_ == nullptr || !steps_[step].subject.empty()) return sketch;

    const Separation& answer = leaf_->separation;
    draw_part(sketch.world, leaf_->a, world_bounds().centre(), palette::shape_a);
    draw_part(sketch.world, leaf_->b, world_bounds().centre(), palette::shape_b);
    sketch.world.key("A", palette::shape_a, LegendMark::solid);
    sketch.world.key("B", palette::shape_b, LegendMark::solid);
    body_.draw(sketch.minkowski, eye, steps_[step].on_cores);
    // These stages work in the world, along the way out that the search before them found.
    const Stage stage = steps_[step].stage;
    if ((stage == Stage::clip || stage == Stage::manifold) && measures_distance(answer.termination))
        sketch.way_out(conjugate(leaf_->a.pose.rotation) * answer.normal, answer.distance);
    if (!body_.cores.data && std::isfinite(answer.distance)) {
        const Vec3 normal = conjugate(leaf_->a.pose.rotation) * answer.normal;
        const Real radius = 1.2 * sketch.minkowski.unit;
        for (const Real depth : {0.0, 0.12, 0.24})
            sketch.minkowski.polygon(disc_corners((answer.distance + depth * radius) * normal, normal, radius),
                                     palette::minkowski.with_alpha(depth > 0 ? 0.3 : 1), 0.12, {1.2F});
        sketch.minkowski.key("A − B: a half-space", palette::minkowski.with_alpha(0.5), LegendMark::solid);
    }
    return sketch;
}

Aabb Walkthrough::world_bounds() const {
    Aabb box;
    if (leaf_ == nullptr) return box;
    // A floor would dwarf what rests on it, so a much larger part counts only where it is nearest.
    const Real size = smaller_size(*leaf_);
    for (const PlacedPart* part : {&leaf_->a, &leaf_->b})
        if (size_of(part->shape) < 4 * size) box = merged(box, bounds_of(part->shape, part->pose));
    if (measures_distance(leaf_->separation.termination)) {
        box.include(leaf_->separation.point_a);
        box.include(leaf_->separation.point_b);
    }
    return box;
}

Aabb Walkthrough::minkowski_bounds() const {
    Aabb box{Vec3{0}, Vec3{0}};
    if (leaf_ == nullptr) return box.padded(1);
    if (body_.whole.data) {
        box = merged(box, bounds_of(body_.whole, {Vec3{0}, leaf_->a.pose.rotation}));
        return box.padded(0.02 * smaller_size(*leaf_));
    }
    if (std::isfinite(leaf_->separation.distance)) box.include(leaf_->separation.distance * leaf_->separation.normal);
    return box.padded(0.6 * smaller_size(*leaf_));
}

}  // namespace narrowscope
