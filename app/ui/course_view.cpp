#include "app/ui/course_view.hpp"

#include "app/lessons/lesson_file.hpp"
#include "app/lessons/progress.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/prose_view.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

LessonProgress progress_in(Workbench& bench, const LessonSummary& lesson) {
    const std::map<std::string, LessonProgress>& all = bench.lessons.progress().lessons;
    return all.contains(lesson.name) ? all.at(lesson.name) : LessonProgress{};
}

std::string progress_text(const LessonProgress& progress, const LessonSummary& lesson) {
    if (progress.seen.empty()) return "";
    if (progress.completes(lesson)) return "done";
    if (progress.seen.size() < lesson.steps) return fmt::format("step {} of {}", progress.step + 1, lesson.steps);
    return fmt::format("{} of {} solved", progress.solved.size(), lesson.exercises);
}

}  // namespace

CourseView::CourseView() : lessons_(shipped_lessons()) {}
CourseView::~CourseView() = default;

void CourseView::show_menu_items(Workbench& bench) const {
    for (const LessonSummary& lesson : lessons_) {
        const LessonProgress progress = progress_in(bench, lesson);
        ImGui::PushID(&lesson);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const std::string note = progress_text(progress, lesson);
        const float width = bench.ui.theme.px(420);
        if (ImGui::Selectable("##lesson", false, ImGuiSelectableFlags_SpanAvailWidth, {width, 0}))
            bench.files.open(lesson.file, true);
        ImGui::PopID();
        name_item(bench.ui, "menu/Lessons/" + lesson.name);
        tooltip(lesson.summary);
        draw_fitted_text(at, width - text_size(note).x - bench.ui.theme.px(8), lesson.title, bench.ui.theme.text);
        draw_text(at + ImVec2{width - text_size(note).x, 0}, note, bench.ui.theme.muted);
    }
}

void CourseView::show_welcome(Workbench& bench) {
    Ui& ui = bench.ui;
    const Theme& theme = ui.theme;
    // Someone who has begun to work has answered too.
    if (bench.lessons.is_open() || bench.files.scenes_opened() > 1 || bench.session.history().size() > 0 ||
        ui.presenting)
        bench.lessons.progress().welcomed = true;
    welcoming = welcoming && !bench.lessons.progress().welcomed;
    if (!welcoming || dialog_is_open()) return;

    const View3d& view = bench.viewport.view;
    ImGui::SetNextWindowPos(view.corner() + ImVec2{theme.px(10), theme.px(10)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::PushStyleColor(ImGuiCol_Border, packed(theme.accent));
    ImGui::Begin("welcome", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor(2);
    if (primary_button(ui, "Take the one-minute tour") && !lessons_.empty())
        bench.files.open(lessons_.front().file, true);
    name_item(ui, "welcome/tour");
    ImGui::SameLine();
    if (ImGui::Button("Open a lesson")) open_list();
    name_item(ui, "welcome/lesson");
    ImGui::SameLine();
    if (ImGui::Button("Build a scene")) bench.files.new_scene(ui);
    name_item(ui, "welcome/build");
    ImGui::SameLine();
    if (icon_button(ui, "welcome/close", icon::close, "No thanks. The Lessons menu has the tour."))
        bench.lessons.progress().welcomed = true;
    ImGui::End();
}

void CourseView::show_list(Workbench& bench) {
    Ui& ui = bench.ui;
    const Theme& theme = ui.theme;
    if (!begin_dialog(ui, "lessons", "Lessons", std::exchange(opening_list_, false), 640)) return;
    if (lessons_.empty()) muted_text(ui, "The folder assets/lessons is missing.");
    bool chosen = false;
    ImGui::BeginChild("rows", {0, std::min(theme.px(548), ImGui::GetIO().DisplaySize.y - theme.px(150))});
    for (const LessonSummary& lesson : lessons_) {
        const LessonProgress progress = progress_in(bench, lesson);
        const bool done = !progress.seen.empty() && progress.completes(lesson);
        ImGui::PushID(&lesson);
        if (list_row(ui, done ? icon::check : icon::ring, done ? palette::separation : theme.muted, lesson.title,
                     progress_text(progress, lesson), false)) {
            bench.files.open(lesson.file, true);
            chosen = true;
        }
        ImGui::PopID();
        name_item(ui, "lessons/" + lesson.name);
        const FontScope font(theme.fonts.small);
        draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{theme.px(26), -theme.px(1)},
                         ImGui::GetContentRegionAvail().x - theme.px(26), lesson.summary, theme.muted);
        ImGui::Dummy({1, ImGui::GetFontSize()});
    }
    ImGui::EndChild();
    end_dialog(dialog_buttons(ui, {"Close"}) == 0 || chosen);
}

void CourseView::show_glossary(Ui& ui) {
    const bool opening = std::exchange(opening_glossary_, false);
    if (opening && !glossary_) {
        Result<Glossary> read = shipped_glossary();
        if (!read) ui.error = read.error();
        glossary_ = std::make_unique<Glossary>(read.value_or(Glossary{}));
    }
    if (!begin_dialog(ui, "glossary", "Glossary", opening, 560)) return;
    if (opening) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("search", "A term, or another engine's name for it", search_);
    ImGui::BeginChild("terms", {0, 0.6F * ImGui::GetIO().DisplaySize.y});
    for (const auto& entry : glossary_->terms()) {
        const Term& term = entry.second;
        if (!matches_search(fmt::format("{} {} {} {}", term.name, term.bullet, term.physx, term.bepu), search_))
            continue;
        show_term(ui, term);
        ImGui::Separator();
    }
    ImGui::EndChild();
    end_dialog(dialog_buttons(ui, {"Close"}) == 0);
}

void CourseView::show(Workbench& bench) {
    show_list(bench);
    show_glossary(bench.ui);
    if (welcoming) show_welcome(bench);
}

}  // namespace narrowscope::ui
