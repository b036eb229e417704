#include "app/explain/timeline_plots.hpp"

#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {
namespace {

template <auto Member>
Real read_record(const TimelineColumn& column) {
    return static_cast<Real>(column.record.*Member);
}

template <auto Member>
Real read_sample(const TimelineColumn& column) {
    return column.sample.*Member;
}

template <Phase Timed>
constexpr TimelinePlot phase_plot(const char* label) {
    return {label, "How long this phase took when the frame was first played", PlotUnit::milliseconds,
            palette::depth_ramp(static_cast<double>(Timed) / 5), [](const TimelineColumn& column) {
                return static_cast<Real>(column.record.times[static_cast<std::size_t>(Timed)]);
            }};
}

// clang-format off
constexpr TimelinePlot awake_plot{"Awake", "Bodies that are simulated", PlotUnit::count,
                                  palette::dynamic_body, read_record<&FrameRecord::awake>};
constexpr TimelinePlot pairs_plot{"Pairs", "Pairs in the broadphase's cache", PlotUnit::count,
                                  palette::separation, read_record<&FrameRecord::pairs>};
constexpr TimelinePlot tested_plot{"Tested", "Pairs that the narrowphase tested", PlotUnit::count,
                                   palette::tight_bounds, read_record<&FrameRecord::tested>};
constexpr TimelinePlot contacts_plot{"Contacts", "Contact points of the whole scene", PlotUnit::count,
                                     palette::penetration, read_record<&FrameRecord::contacts>};
constexpr TimelinePlot impacts_plot{"Impacts", "Pairs that began to touch", PlotUnit::count,
                                    palette::kinematic_body, read_record<&FrameRecord::impacts>};
constexpr TimelinePlot step_plot{"Step time", "How long the step took when the frame was first played",
                                 PlotUnit::milliseconds, palette::muted, read_record<&FrameRecord::step_time>};
constexpr TimelinePlot distance_plot{"Distance", "The pair's signed distance, negative when penetrating",
                                     PlotUnit::metres, palette::separation, read_sample<&TrackSample::distance>};
constexpr TimelinePlot impulse_plot{"Impulse", "The solver's impulses along the normals of the selection's contacts",
                                    PlotUnit::newton_seconds, palette::normal, read_sample<&TrackSample::impulse>};
constexpr TimelinePlot iterations_plot{"Iterations", "The iterations of the selection's narrowphase tests: 0 for a "
                                       "closed form, a reused patch or a skipped pair", PlotUnit::count,
                                       palette::minkowski, read_sample<&TrackSample::iterations>};
constexpr TimelinePlot energy_plot{"Energy", "Kinetic energy (shaded) plus that of gravity, which is 0 at the origin",
                                   PlotUnit::joules, palette::soft_body, read_sample<&TrackSample::energy>,
                                   read_sample<&TrackSample::kinetic>};
// clang-format on

std::vector<TimelinePlot> overview_plots(const Session& session) {
    const std::size_t selected = session.selection().objects.size();
    if (selected == 0) return {pairs_plot, contacts_plot, awake_plot, energy_plot, step_plot};
    TimelinePlot distance = distance_plot;
    if (session.selected_query() != nullptr || session.selected_query_and_body()) {
        distance.meaning = "How far the query goes before it is blocked";
        return {distance, pairs_plot, contacts_plot, step_plot};
    }
    if (selected != 2) distance.meaning = "The signed distance of the selection's deepest contact";
    return {distance, impulse_plot, iterations_plot, energy_plot, contacts_plot, step_plot};
}

void append_csv_row(std::string& text, const FrameRecord& record, const TrackSample& sample) {
    const auto out = std::back_inserter(text);
    // Without its prefix, a spreadsheet would read some hashes as numbers.
    fmt::format_to(out, ",0x{:016x},{},{},{},{},{}", record.hash, record.awake, record.pairs, record.tested,
                   record.contacts, record.impacts);
    for (const float time : record.times)
        fmt::format_to(out, ",{:.4f}", time);
    fmt::format_to(out, ",{:.4f}", record.step_time);
    for (const Real number : {sample.distance, sample.impulse, sample.iterations, sample.kinetic, sample.energy})
        text += std::isfinite(number) ? fmt::format(",{}", number) : ",";
    for (const std::uint8_t bit : {frame_event::contact_begin, frame_event::contact_end, frame_event::trigger,
                                   frame_event::sleep, frame_event::wake})
        text += sample.steps == 0 ? "," : (sample.events & bit) != 0 ? ",1" : ",0";
    text += '\n';
}

}  // namespace

std::vector<TimelineColumn> timeline_columns(const FrameHistory& frames, const SelectionTrack& track,
                                             std::int64_t first, std::int64_t end, std::int64_t most) {
    const std::int64_t stride = frames.stride();
    const std::int64_t width = stride * ((end - first - 1) / (stride * std::max<std::int64_t>(most, 1)) + 1);
    std::vector<TimelineColumn> columns;
    for (std::int64_t start = first / width * width; start < std::min(end, frames.end()); start += width) {
        TimelineColumn column{start, std::min(start + width, frames.end())};
        for (std::int64_t frame = start; frame < column.end_frame; frame += stride) {
            const auto index = static_cast<std::size_t>(frame / stride);
            column.record.absorb(frames.records()[index]);
            if (index < track.samples().size()) column.sample.absorb(track.samples()[index]);
        }
        columns.push_back(column);
    }
    return columns;
}

std::string TimelinePlot::text(Real number) const {
    if (std::isnan(number)) return "-";
    switch (unit) {
    case PlotUnit::count: return fmt::format("{:.0f}", number);
    case PlotUnit::metres: return length_text(number);
    case PlotUnit::newton_seconds: return fmt::format("{:.3g} N s", number);
    case PlotUnit::joules: return fmt::format("{:.4g} J", number);
    case PlotUnit::milliseconds: return fmt::format("{:.{}f} ms", number, number < 1 ? 3 : 2);
    }
    return {};
}

std::vector<TimelinePlot> timeline_plots(const Session& session, TimelineView view) {
    if (view == TimelineView::overview) return overview_plots(session);
    if (view == TimelineView::counts) return {awake_plot, pairs_plot, tested_plot, contacts_plot, impacts_plot};
    return {phase_plot<Phase::predict>("Predict"),       phase_plot<Phase::bounds>("Bounds"),
            phase_plot<Phase::broadphase>("Broadphase"), phase_plot<Phase::narrowphase>("Narrowphase"),
            phase_plot<Phase::solve>("Solve"),           phase_plot<Phase::integrate>("Integrate")};
}

std::string timeline_subject(const Session& session) {
    const std::vector<ObjectId>& objects = session.selection().objects;
    if (objects.empty()) return "The whole scene";
    if (const std::optional<QueryAndBody> both = session.selected_query_and_body()) return session.name_of(both->query);
    if (objects.size() == 1) return session.name_of(objects[0]);
    if (objects.size() == 2) return fmt::format("{} and {}", session.name_of(objects[0]), session.name_of(objects[1]));
    return counted(objects.size(), "object");
}

std::vector<RulerMark> ruler_marks(const Session& session, std::int64_t first, std::int64_t last,
                                   std::int64_t spacing) {
    std::vector<RulerMark> marks;
    const Document& document = session.document();
    const auto input_from = [&](std::int64_t frame) {
        return std::ranges::lower_bound(document.inputs, frame, {}, &Input::frame);
    };
    for (auto input = input_from(first); input != document.inputs.end() && input->frame <= last;
         input = input_from(input->frame + std::max<std::int64_t>(spacing, 1)))
        marks.push_back({input->frame, RulerMarkKind::edit, counted(inputs_at(document, input->frame).size(), "edit")});
    if (const std::optional<Ghost>& ghost = session.recording().ghost(); ghost && ghost->first_difference)
        marks.push_back({*ghost->first_difference, RulerMarkKind::difference, "First differs from the old future"});
    std::int64_t free_from = first;
    for (const BreakpointHit& hit : session.breakpoint_log().hits()) {
        if (hit.cursor.frame < free_from) continue;
        marks.push_back({hit.cursor.frame, RulerMarkKind::breakpoint,
                         fmt::format("Breakpoint: {} and {}", session.name_of(hit.a), session.name_of(hit.b))});
        free_from = hit.cursor.frame + std::max<std::int64_t>(spacing, 1);
    }
    for (const Bookmark& bookmark : document.bookmarks)
        marks.push_back({bookmark.frame(), RulerMarkKind::bookmark,
                         bookmark.note.empty() ? "Bookmark" : "Bookmark: " + bookmark.note});
    std::erase_if(marks, [&](const RulerMark& mark) { return mark.frame < first || mark.frame > last; });
    return marks;
}

std::string timeline_csv(const Document& document, const FrameHistory& frames, const SelectionTrack& track) {
    std::string text = "frame,steps,time_s,hash,awake_bodies,pairs,pairs_tested,contacts,impacts";
    for (const Phase phase : all_phases)
        text += fmt::format(",{}_ms", name_of(phase));
    text += ",step_ms,distance_m,impulse_Ns,iterations,kinetic_J,energy_J,"
            "contact_begin,contact_end,trigger,sleep,wake\n";

    Real time_step = document.scene.settings.time_step;
    std::int64_t changed_frame = 0;
    Real changed_time = 0;
    const auto time_at = [&](std::int64_t frame) {
        return changed_time + static_cast<Real>(frame - changed_frame) * time_step;
    };
    auto input = document.inputs.begin();
    for (std::size_t index = 0; index < frames.records().size(); ++index) {
        const std::int64_t frame = static_cast<std::int64_t>(index) * frames.stride();
        for (; input != document.inputs.end() && input->frame < frame; ++input) {
            const auto* change = std::get_if<ChangeSettings>(&input->edit);
            if (change == nullptr) continue;
            changed_time = time_at(input->frame);
            changed_frame = input->frame;
            time_step = change->settings.time_step;
        }
        text += fmt::format("{},{},{}", frame, std::min(frames.stride(), frames.end() - frame), time_at(frame));
        append_csv_row(text, frames.records()[index],
                       index < track.samples().size() ? track.samples()[index] : TrackSample{});
    }
    return text;
}

}  // namespace narrowscope
