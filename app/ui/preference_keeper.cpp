#include "app/ui/preference_keeper.hpp"

#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

template <typename AnyLayout, typename Visit>
void for_each_remembered_place(AnyLayout& layout, Visit visit) {
    visit("left", layout.left);
    visit("lesson", layout.lesson);
    visit("right", layout.right);
    visit("bottom", layout.bottom);
    visit("wide_bottom", layout.wide_bottom);
    visit("queries_bottom", layout.queries_bottom);
    visit("overlays", layout.overlays);
    visit("bottom_tab", layout.bottom_tab);
}

Preferences preferences_of(const Workbench& bench) {
    Preferences now{.light_theme = !bench.wants_dark,
                    .ui_scale = bench.wanted_scale,
                    .memory_budget_mib = static_cast<int>(bench.session.recording().budget() >> 20U),
                    .recent_files = bench.files.recent};
    for_each_remembered_place(bench.layout,
                              [&](const char* key, auto value) { now.layout[key] = std::round(double(value)); });
    return now;
}

}  // namespace

void PreferenceKeeper::load(Workbench& bench) {
    const Result<Preferences> loaded = load_preferences(folder_);
    if (!loaded) bench.ui.notice = "Your preferences are back at their defaults. " + loaded.error();
    const Preferences stored = loaded.value_or(Preferences{});
    if (stored.light_theme) bench.wants_dark = !*stored.light_theme;
    if (stored.ui_scale) bench.wanted_scale = static_cast<float>(*stored.ui_scale);
    if (stored.memory_budget_mib)
        bench.session.recording().set_budget(static_cast<std::size_t>(*stored.memory_budget_mib) << 20U);
    for_each_remembered_place(bench.layout, [&]<typename Number>(const char* key, Number& value) {
        if (const auto found = stored.layout.find(key); found != stored.layout.end())
            value = static_cast<Number>(found->second);
    });
    bench.files.recent = stored.recent_files;
    known_ = preferences_of(bench);

    const Result<Progress> progress = load_progress(folder_);
    if (!progress) bench.ui.notice = "Your progress in the lessons starts afresh. " + progress.error();
    bench.lessons.progress() = known_progress_ = progress.value_or(Progress{});
}

void PreferenceKeeper::accept_look(const Workbench& bench) {
    known_.light_theme = !bench.wants_dark;
    known_.ui_scale = bench.wanted_scale;
}

void PreferenceKeeper::update(Workbench& bench) {
    if (ImGui::IsAnyMouseDown()) return;
    Preferences now = preferences_of(bench);
    Result<void> saved = now == known_ ? Result<void>() : save_preferences(folder_, known_, now);
    known_ = std::move(now);
    if (const Progress& progress = bench.lessons.progress(); saved && progress != known_progress_) {
        known_progress_ = progress;
        saved = save_progress(folder_, progress);
    }
    if (saved || std::exchange(has_failed_, true)) return;
    bench.ui.notice = "Your preferences will not be remembered. " + saved.error();
    bench.ui.animating = true;
}

}  // namespace narrowscope::ui
