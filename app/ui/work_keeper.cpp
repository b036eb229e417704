#include "app/ui/work_keeper.hpp"

#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

/// While the window is busy, as when it plays or something is dragged.
constexpr std::chrono::seconds autosave_interval{2};

std::string age_in_words(std::filesystem::file_time_type written) {
    const auto age = std::filesystem::file_time_type::clock::now() - written;
    const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(age).count();
    if (minutes < 2) return "a moment ago";
    if (minutes < 120) return fmt::format("{} minutes ago", minutes);
    return minutes / 60 < 48 ? fmt::format("{} hours ago", minutes / 60)
                             : fmt::format("{} days ago", minutes / 60 / 24);
}

std::string autosave_in_words(const AutosaveSlot& slot) {
    const std::string name = slot.origin().filename().string();
    return fmt::format("Narrowscope closed with unsaved changes to {}. It kept a copy {}.{}",
                       name.empty() ? "a scene that had no file yet" : name, age_in_words(slot.written()),
                       slot.origin_is_newer() ? " That file has changed since, so the copy opens as a new scene." : "");
}

}  // namespace

WorkKeeper::WorkKeeper(const std::filesystem::path& root)
    : abandoned_(AutosaveSlot::abandoned(root)), autosaver_(root) {}

void WorkKeeper::show_offer(Workbench& bench) {
    Ui& ui = bench.ui;
    if (abandoned_.empty() || bench.files.loading() || dialog_is_open()) return;
    const std::string words = autosave_in_words(abandoned_.front());
    ui.cover(words);
    ImGui::PushStyleColor(ImGuiCol_Border, packed(ui.theme.accent));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.theme.px(20), ui.theme.px(16)});
    begin_banner(ui, "restore", 0.34F);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    {
        const FontScope font(ui.theme.fonts.title);
        text("Restore your work?");
    }
    muted_text(ui, words);
    if (abandoned_.size() > 1) muted_text(ui, fmt::format("This is the newest of {} copies.", abandoned_.size()));
    const int button = dialog_buttons(ui, {"Delete it", "Not now", "Restore"});
    ImGui::End();

    if (button == 0) abandoned_.front().discard();
    if (button == 0 || button == 1) abandoned_.erase(abandoned_.begin());
    if (button == 2) restore(bench);
}

void WorkKeeper::restore(Workbench& bench) {
    const AutosaveSlot& slot = abandoned_.front();
    const std::filesystem::path origin = slot.origin_is_newer() ? std::filesystem::path() : slot.origin();
    bench.files.restore(slot.scene_file(), origin, [this, slot] {
        autosaver_.supersede(slot);
        // The others wait for the next start, since a window holds one scene.
        abandoned_.clear();
        kept_.reset();
    });
}

void WorkKeeper::update(Workbench& bench, bool resting) {
    if (std::string error = autosaver_.error(); error != std::exchange(reported_error_, error) && !error.empty()) {
        bench.ui.error = "Autosave is not working, so save often. " + error;
        bench.ui.animating = true;
    }
    const Session& session = bench.session;
    if (!bench.files.unsaved(session)) {
        if (std::exchange(kept_, std::nullopt)) autosaver_.keep(std::nullopt);
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (kept_ && !resting && now < kept_at_ + autosave_interval) return;
    const Document& document = session.document();
    Mark mark{session.version(), document.breakpoints, document.bookmarks, bench.files.embeds_meshes()};
    if (kept_ == mark) return;
    kept_ = std::move(mark);
    kept_at_ = now;
    autosaver_.keep(UnsavedWork{document, bench.files.save_options(session), bench.files.file()});
}

}  // namespace narrowscope::ui
