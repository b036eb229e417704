#include "app/ui/capture_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/timeline_canvas.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

bool CapturePanel::has_news(const Session& session) const {
    return session.capture() && !reading_failed_ && !reading_.running() && session.capture()->is_stale();
}

void CapturePanel::update(Ui& ui) {
    Session& session = ui.session;
    if (session.capture() != capture_) {
        const bool keeps_following = following && !capture_;
        *this = {};
        capture_ = session.capture();
        following = keeps_following;
    }
    if (!capture_) return;
    if (std::string error = session.take_capture_error(); !error.empty()) ui.error = std::move(error);
    ui.cover(capture_->header().engine);
    // Going anywhere else is a wish to stay there.
    if (followed_frame_ >= 0 && session.frame_on_show() != followed_frame_) following = false;
    read_news(ui);
    if (following && session.frame_on_show() < capture_->frame_count() - 1) session.seek(capture_->frame_count() - 1);
    followed_frame_ = following ? session.frame_on_show() : -1;
    advance_audit(ui);
}

void CapturePanel::read_news(Ui& ui) {
    if (!ui.patient && has_news(ui.session))
        reading_.start([capture = capture_](LoadControl& control) { return capture->grown(&control); });
    const std::optional<Result<Capture::Shared>> read = reading_.take(ui);
    if (!read) return;
    reading_failed_ = !*read;
    if (reading_failed_) {
        ui.error = read->error();
        return;
    }
    const Capture::Shared before = std::exchange(capture_, **read);
    ui.session.play_capture(capture_);
    if (before->frame_count() == 0 || before->run() != capture_->run())
        ui.frame_request = bounds_of_the_action(ui.session);
    if (before->run() == capture_->run()) return;
    auditing_.cancel();
    audit_ = {};
    findings_.clear();
    audit_error_.clear();
    ui.notice = "The capture was started again.";
}

/// In slices, so that findings appear as they are found.
void CapturePanel::advance_audit(Ui& ui) {
    if (!auditing_.running() && !audit_paused_ && audit_error_.empty() &&
        audit_.frames_done() < capture_->frame_count()) {
        auditing_.start(
            [audit = audit_, capture = capture_, seconds = ui.patient ? infinity : 0.25](LoadControl& control) mutable {
                const Result<void> done = audit.advance(*capture, seconds, &control);
                return AuditStep{std::move(audit), done ? "" : done.error()};
            });
    }
    if (std::optional<AuditStep> step = auditing_.take(ui)) {
        audit_ = std::move(step->audit);
        audit_error_ = std::move(step->error);
        findings_ = audit_.findings();
    }
}

void CapturePanel::go_to(Ui& ui, const Finding& finding) {
    ui.session.seek(finding.frame);
    ui.session.select_pair(finding.a, finding.b);
    frame_selection(ui);
    // Closer than for any other pair, since the fault is in one contact.
    const Aabb around = *ui.frame_request;
    Aabb close{mix(around.centre(), around.min, 0.55), mix(around.centre(), around.max, 0.55)};
    close.include(finding.point);
    ui.frame_request = close;
}

void CapturePanel::show_toolbar(Ui& ui) {
    const Theme& theme = ui.theme;
    constexpr std::array views{"Audit", "Contacts"};
    segmented(ui, "capture/view", views, view_, theme.px(150));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(theme.px(130));
    search_field("capture search", search_);
    ImGui::SameLine();
    ImGui::Checkbox("Follow", &following);
    name_item(ui, "capture/follow");
    tooltip("Stay on the newest frame while the file is being written");
    ImGui::SameLine();
    if (ImGui::Button("Edit this frame")) {
        ui.session.leave_capture();
        ui.notice = "This frame is now a scene of its own, with every body at rest.";
    }
    name_item(ui, "capture/edit");
    tooltip("Leave the capture, and keep this frame as a scene that you can change and simulate");
    const bool unfinished = audit_error_.empty() && audit_.frames_done() < capture_->frame_count();
    if (unfinished && !following) {
        ImGui::SameLine();
        if (icon_button(ui, "capture/pause-audit", audit_paused_ ? icon::play : icon::pause,
                        "Pause or resume the audit"))
            audit_paused_ = !audit_paused_;
    }
    ImGui::SameLine(0, theme.px(12));
    const std::string status = fmt::format("{}: {}{}", capture_->header().engine, audit_.summary(),
                                           unfinished ? fmt::format(" Auditing all {}…", capture_->frame_count()) : "");
    const ImVec2 room{std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight()};
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y}, room.x, status,
                     theme.muted);
    ImGui::Dummy(room);
    tooltip(status);
}

void CapturePanel::show_scrubber(Ui& ui) {
    const Theme& theme = ui.theme;
    ImGui::InvisibleButton("scrubber", {std::max(1.0F, ImGui::GetContentRegionAvail().x), theme.px(52)});
    name_item(ui, "capture/scrubber");
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const FrameAxis axis{area.Min.x, area.GetWidth(), 0, std::max<std::int64_t>(1, capture_->frame_count())};
    const std::int64_t pointed = std::clamp<std::int64_t>(axis.frame_at(ImGui::GetMousePos().x), 0, axis.span - 1);
    if (ImGui::IsItemActive() && pointed != ui.session.frame_on_show()) ui.session.seek(pointed);
    tooltip(fmt::format("Frame {}. The bars count {}'s contacts, and each triangle is a finding.", pointed,
                        capture_->header().engine));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(area.Min, area.Max, packed(theme.chrome.with_alpha(0.55)), theme.px(4));
    TimelineCanvas{ui, axis}.draw_ruler(area.Min.y, area.Max.y);
    const std::span counts = audit_.contact_counts();
    const auto most = static_cast<float>(std::max<std::size_t>(1, counts.empty() ? 0 : std::ranges::max(counts)));
    for (std::int64_t column = 0; column < std::ssize(counts); ++column) {
        const float top =
            area.Max.y - theme.px(24) * static_cast<float>(counts[static_cast<std::size_t>(column)]) / most;
        const float right = axis.x_of(std::min(axis.span, (column + 1) * audit_.stride()));
        canvas.AddRectFilled({std::floor(axis.x_of(column * audit_.stride())), top}, {std::floor(right), area.Max.y},
                             packed(theme.legible(palette::other_engine).with_alpha(0.4)));
    }
    for (const Finding& finding : findings_) {
        const ImVec2 tip{axis.x_of(finding.frame), area.Min.y + theme.px(27)};
        canvas.AddTriangleFilled(tip, tip + ImVec2{-theme.px(5), -theme.px(9)}, tip + ImVec2{theme.px(5), -theme.px(9)},
                                 packed(theme.warning));
    }
    const float playhead = std::floor(axis.x_of(ui.session.frame_on_show()));
    canvas.AddRectFilled({playhead, area.Min.y}, {playhead + theme.px(2), area.Max.y}, packed(theme.accent));
}

void CapturePanel::show(Ui& ui, DrawList& marks) {
    if (ui.session.capture() != capture_) return;
    show_toolbar(ui);
    if (!ui.session.capture()) return;
    show_scrubber(ui);
    view_ == 0 ? show_findings(ui) : show_contacts(ui);
    for (const Finding& finding : findings_) {
        if (finding.frame != ui.session.frame_on_show()) continue;
        marks.add_point(finding.point, ui.theme.warning.with_alpha(0.45), 26);
        marks.add_label(finding.point, std::string(name_of(finding.kind)), ui.theme.warning);
        marks.add_legend("Finding of the audit", ui.theme.warning, LegendMark::point);
    }
}

}  // namespace narrowscope::ui
