/// Asking where pictures or a lesson should go, and showing how far the pictures have come.
#pragma once

#include "app/ui/file_browser.hpp"
#include "app/ui/picture_job.hpp"

namespace narrowscope::ui {

class Exports {
public:
    void ask_for_pictures(PictureKind kind);
    void ask_for_lesson(Ui& ui);
    void show(Workbench& bench);

    /// Between frames. Afterwards the theme may have no fonts.
    void work(Platform& platform, Workbench& bench);
    [[nodiscard]] bool working() const { return job_.has_value(); }
    void cancel() { job_.reset(); }

private:
    void begin_pictures(Workbench& bench, const std::filesystem::path& file);

    FileBrowser browser_;
    PictureKind kind_ = PictureKind::view;
    std::optional<PictureJob> job_;
    int frames_shown_ = 0;  ///< Since the last piece of work.
};

}  // namespace narrowscope::ui
