/// The timeline's toolbar, and the work that it spreads over frames: the selection's plots, the ghost, an export.
#include "app/explain/ghost_drawing.hpp"
#include "app/explain/wording.hpp"
#include "app/formats/files.hpp"
#include "app/playback/session.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/timeline_state.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

using SliceClock = std::chrono::steady_clock;

constexpr int least_budget_mib = 16;
constexpr int largest_budget_mib = 65'536;

/// Calls `step` until it returns false, or for that long. Returns whether work is left.
template <typename Step>
bool work_for(int milliseconds, Step step) {
    const SliceClock::time_point end = SliceClock::now() + std::chrono::milliseconds(milliseconds);
    while (step())
        if (SliceClock::now() > end) return true;
    return false;
}

std::string mebibytes_text(std::size_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / (1U << 20U);
    return fmt::format("{:.{}f} MiB", mebibytes, mebibytes < 10 ? 1 : 0);
}

float measured_share(const Recording& recording) {
    if (recording.end() == 0) return 1;
    return static_cast<float>(recording.track().steps_measured()) / static_cast<float>(recording.end());
}

void show_memory_details(Ui& ui) {
    Recording& recording = ui.session.recording();
    const RecordingMemory memory = recording.memory();
    heading(ui, "Memory for the recording");
    int budget = static_cast<int>(recording.budget() >> 20U);
    if (count_field(ui, "Budget", budget,
                    {"MiB", 4, least_budget_mib, largest_budget_mib,
                     "From 16 to 65,536. With less, fewer checkpoints are kept, and a seek replays more frames."}))
        recording.set_budget(static_cast<std::size_t>(std::clamp(budget, least_budget_mib, largest_budget_mib)) << 20U);
    value_row(ui, "Checkpoints",
              fmt::format("{} in {}", recording.checkpoints().size(), mebibytes_text(memory.checkpoints)));
    value_row(ui, "Frames", fmt::format("{} in {}", recording.end(), mebibytes_text(memory.frames)));
    value_row(ui, "Log", mebibytes_text(memory.log));
    value_row(ui, "Edits", mebibytes_text(memory.inputs));
    value_row(ui, "Old future", mebibytes_text(memory.ghost));
    if (const std::int64_t stride = recording.frames().stride(); stride > 1)
        muted_text(ui, fmt::format("To fit, the plots keep one value for every {} frames. Every frame can still be "
                                   "reached.",
                                   stride));
    if (memory.total() > recording.budget())
        wrapped_text("The first frame and your edits are always kept, and they alone exceed the budget.",
                     ui.theme.warning);
}

void show_memory_button(Ui& ui, const std::string& label) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    if (ImGui::Button((label + "###memory").c_str())) ImGui::OpenPopup("memory budget");
    ImGui::PopStyleColor();
    name_item(ui, "timeline/memory");
    tooltip("The recording's memory. Click to set its budget.");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSizeConstraints({ui.theme.px(290), 0}, {ui.theme.px(290), FLT_MAX});
    if (!ImGui::BeginPopup("memory budget")) return;
    show_memory_details(ui);
    ImGui::EndPopup();
}

void show_ghost_controls(Ui& ui, TimelinePanel::State& state) {
    Recording& recording = ui.session.recording();
    const Ghost& ghost = *recording.ghost();
    if (icon_button(ui, "timeline/ghost", state.shows_ghost ? icon::eye : icon::eye_off,
                    "Show the future that your edit replaced, as a ghost", state.shows_ghost))
        state.shows_ghost = !state.shows_ghost;
    ImGui::SameLine(0, 0);
    const std::int64_t target = ghost.first_difference.value_or(std::max(ghost.frames.end(), recording.end()));
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    const bool pressed = ImGui::Button((ghost_verdict(ghost, recording.end()) + "###verdict").c_str());
    ImGui::PopStyleColor();
    name_item(ui, "timeline/difference");
    tooltip(fmt::format("The run is compared, bit for bit, with the one before your edit at frame {}. Click to go to "
                        "frame {}.",
                        ghost.fork, target));
    if (pressed) ui.session.begin_seek(target);
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "timeline/forget-ghost", icon::close, "Forget the old future")) recording.dismiss_ghost();
}

void advance_export(Ui& ui, TimelinePanel::State& state) {
    Session& session = ui.session;
    Recording& recording = session.recording();
    if (const std::optional<std::filesystem::path> chosen = state.browser.show(ui)) {
        state.export_file = *chosen;
        state.export_objects = session.selection().objects;
        session.pause();
    }
    if (state.export_file.empty()) return;
    ui.animating = true;
    if (work_for(25, [&] { return recording.advance_track(session.document(), state.export_objects, 0); })) {
        begin_banner(ui, "export", 0.5F);
        wrapped_text("Replaying the run to measure every frame", ui.theme.text);
        ImGui::ProgressBar(measured_share(recording), {-FLT_MIN, ui.theme.px(6)}, "");
        if (dialog_buttons(ui, {"Stop"}) == 0) state.export_file.clear();
        ImGui::End();
        return;
    }
    const std::filesystem::path file = std::exchange(state.export_file, {});
    const Result<void> written =
        write_file_atomically(file, timeline_csv(session.document(), recording.frames(), recording.track()));
    if (written)
        ui.notice = fmt::format("Wrote {} to {}", counted(recording.frames().records().size(), "row"), file.string());
    else
        ui.error = written.error();
}

}  // namespace

void measure_selection(Ui& ui, TimelinePanel::State& state) {
    Session& session = ui.session;
    Recording& recording = session.recording();
    if (!state.export_file.empty()) return;
    const std::vector<ObjectId>& objects = session.selection().objects;
    const bool is_new = objects != recording.track().objects();
    // The frames around the cursor come first.
    if (is_new || !session.busy()) state.measure_from = std::max(state.first_frame, session.frame() - 300);
    const SliceClock::time_point start = SliceClock::now();
    if (!is_new && session.busy() && start < state.measure_after) return;
    if (work_for(session.busy() ? 6 : 25,
                 [&] { return recording.advance_track(session.document(), objects, state.measure_from); }))
        ui.animating = true;
    // Playing and seeking keep three quarters of the time.
    state.measure_after = start + 4 * (SliceClock::now() - start);
}

void show_timeline_toolbar(Ui& ui, TimelinePanel::State& state) {
    constexpr std::array views{"Overview", "Counts", "Timings", "Bookmarks"};
    constexpr int bookmarks_view = 3;
    const Recording& recording = ui.session.recording();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    int view = state.lists_bookmarks ? bookmarks_view : static_cast<int>(state.view);
    segmented(ui, "timeline/view", views, view, ui.theme.px(296));
    state.lists_bookmarks = view == bookmarks_view;
    if (!state.lists_bookmarks) state.view = static_cast<TimelineView>(view);
    if (recording.ghost()) {
        ImGui::SameLine();
        show_ghost_controls(ui, state);
    }

    const std::string memory = mebibytes_text(recording.memory().total());
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float buttons = ImGui::GetFrameHeight() + ui.theme.px(4) + text_size(memory).x + 2 * padding.x;
    ImGui::SameLine(0, ui.theme.px(10));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float room = std::max(0.0F, right - buttons - at.x);
    if (state.view == TimelineView::overview && !state.lists_bookmarks && room > ui.theme.px(48)) {
        std::string subject = timeline_subject(ui.session);
        ui.cover(subject);
        if (const float share = measured_share(recording); share < 0.98F && recording.end() > 120)
            subject += fmt::format(": measuring, {:.0f}%", 100 * share);
        draw_fitted_text(at + ImVec2{0, padding.y}, room - ui.theme.px(4), subject, ui.theme.muted);
    }
    ImGui::SetCursorScreenPos(at + ImVec2{room, 0});
    if (icon_button(ui, "timeline/export", icon::download, "Export every plot as CSV"))
        state.browser.open(FilePurpose::table, {});
    ImGui::SameLine(0, 0);
    show_memory_button(ui, memory);
}

void TimelinePanel::export_csv() {
    state_->browser.open(FilePurpose::table, {});
}

void TimelinePanel::show_export(Ui& ui) {
    // Its browser must not answer to the dialog of another.
    ImGui::PushID("timeline export");
    advance_export(ui, *state_);
    ImGui::PopID();
}

void TimelinePanel::draw_old_future(Ui& ui, DrawList& marks) const {
    Session& session = ui.session;
    Recording& recording = session.recording();
    if (!recording.ghost() || !state_->shows_ghost || session.seek_target()) return;
    // After the integration, the poses on show are the next frame's.
    const std::int64_t frame = session.world().frame();
    if (work_for(40, [&] { return recording.advance_ghost(frame); })) ui.animating = true;
    if (const LiveScene* ghost = recording.ghost()->at(frame)) draw_ghost(marks, ghost->world, session.world());
}

}  // namespace narrowscope::ui
