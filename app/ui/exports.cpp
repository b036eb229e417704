#include "app/ui/exports.hpp"

#include "app/lessons/lesson_file.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {

void Exports::ask_for_pictures(PictureKind kind) {
    constexpr std::array names{"view.png", "step.png", "steps.png"};
    kind_ = kind;
    browser_.open(FilePurpose::picture, names[static_cast<std::size_t>(kind)]);
}

void Exports::ask_for_lesson(Ui& ui) {
    if (ui.session.document().bookmarks.empty())
        ui.notice =
            "Each bookmark becomes a step. Add some with Ctrl+B, and write their notes under Timeline, Bookmarks.";
    else
        browser_.open(FilePurpose::lesson, "My lesson.json");
}

void Exports::begin_pictures(Workbench& bench, const std::filesystem::path& file) {
    PictureRequest request{kind_, file};
    if (kind_ == PictureKind::sheet) {
        request.width = 1280;
        request.height = 720;
    } else if (kind_ == PictureKind::view) {
        constexpr Real long_side = 3840;
        const Vec2 shape = bench.ui.inspector_maximised ? Vec2{16, 9} : bench.viewport.view.size();
        const Vec2 size = max(round(shape * (long_side / std::max(shape.x, shape.y))), Vec2{320});
        request.width = static_cast<int>(size.x);
        request.height = static_cast<int>(size.y);
    }
    Result<PictureJob> job = PictureJob::start(bench, request);
    if (job)
        job_ = std::move(*job);
    else
        bench.ui.error = job.error();
    frames_shown_ = 0;
}

void Exports::show(Workbench& bench) {
    Ui& ui = bench.ui;
    // Its browser must not answer to the dialog of another.
    ImGui::PushID("exports");
    const std::optional<std::filesystem::path> file = browser_.show(ui);
    ImGui::PopID();
    if (file && browser_.purpose() == FilePurpose::picture) begin_pictures(bench, *file);
    if (file && browser_.purpose() == FilePurpose::lesson) {
        if (const Result<void> saved = save_bookmarks_as_lesson(ui.session.document(), *file))
            ui.notice = fmt::format("Saved {}. File > Open plays it, here or on any other machine.", file->string());
        else
            ui.error = saved.error();
    }
    if (!job_) return;
    ui.animating = true;
    ++frames_shown_;
    begin_banner(ui, "export", 0.5F);
    text("Drawing pictures", ui.theme.text);
    ImGui::ProgressBar(job_->progress(), {-FLT_MIN, ui.theme.px(6)}, "");
    if (dialog_buttons(ui, {"Stop"}) == 0) cancel();
    ImGui::End();
}

void Exports::work(Platform& platform, Workbench& bench) {
    constexpr double slice_seconds = 0.7;
    // A few frames in between let the banner appear, and a click on it through.
    if (!job_ || frames_shown_ < 4 || ImGui::IsAnyMouseDown()) return;
    frames_shown_ = 0;
    const Result<void> advanced = job_->advance(platform, bench, slice_seconds);
    if (!advanced) bench.ui.error = advanced.error();
    if (advanced && job_->finished()) bench.ui.notice = job_->report();
    if (!advanced || job_->finished()) job_.reset();
}

}  // namespace narrowscope::ui
