/// The recorded frames: their events, counts and timings, and plots of the selection. Clicking or dragging seeks.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope::ui {

class TimelinePanel {
public:
    TimelinePanel();
    ~TimelinePanel();
    TimelinePanel(const TimelinePanel&) = delete;
    TimelinePanel& operator=(const TimelinePanel&) = delete;

    void show(Ui& ui);
    /// If so, `show` draws only the toolbar, and leaves the rest of the panel to the bookmarks' list.
    [[nodiscard]] bool lists_bookmarks() const;
    /// Asks for a file, measures what is missing of the selection's plots, and writes the table.
    void export_csv();

    /// Call these two once a frame, whether or not the panel is shown.
    void show_export(Ui& ui);
    void draw_old_future(Ui& ui, DrawList& marks) const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace narrowscope::ui
