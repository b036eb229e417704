/// The steps of a query's exact test. They happen in the world, and their drawings refer to the trace.
#pragma once

#include "app/explain/steps/writers.hpp"
#include "engine/queries/exact_test_trace.hpp"

namespace narrowscope {

/// Appends a step about one part, or about none, that frames `subject`.
inline Step& add_exact_step(Steps& steps, Stage stage, std::string title, std::string sentence, const Aabb& subject,
                            const PlacedPart* part = nullptr) {
    Step& step = add_step(steps, stage, std::move(title), std::move(sentence));
    step.lower = -infinity;
    step.upper = infinity;
    step.subject = subject.padded(0.08 * length(subject.half_extents()));
    step.part = part;
    return step;
}

/// `title`, after the part's name if it has one.
[[nodiscard]] std::string part_title(Part part, const std::string& title);

/// The volume's box after it has travelled so far.
[[nodiscard]] Aabb volume_box(const QueryVolume& volume, Real travelled);
/// The volume after it has travelled so far, with the part or, if that would dwarf it, room for the nearest of it.
[[nodiscard]] Aabb meeting_box(const QueryVolume& volume, Real travelled, const PlacedPart& part);

/// The volume's path up to `reach`, as far as it is in or near the view.
void draw_path(Canvas& world, const QueryVolume& volume, Real reach, Real in_view);
/// The volume's shape after it has travelled so far. A ray has none.
void draw_volume(Canvas& world, const QueryVolume& volume, Real travelled, double opacity);

void write_ray_test(Steps& steps, const QueryVolume& volume, const PartTest& test);
void write_cast_test(Steps& steps, const QueryVolume& volume, const PartTest& test);
void write_way_out(Steps& steps, const ExactTestTrace& trace);
/// Everything, in the order that it ran, and then the answer.
void write_exact_test(Steps& steps, const ExactTestTrace& trace);

}  // namespace narrowscope
