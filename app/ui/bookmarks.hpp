/// Bookmarks: views of the run with notes, and their list.
#pragma once

#include "app/document/view.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Restores the parts that the view has, down to the inspector's iteration.
void go_to_view(Ui& ui, Camera& camera, const View& view);

struct Workbench;

class Bookmarks {
public:
    /// Of what is on show now.
    void add(Workbench& bench);
    /// To the next bookmark, or with -1 the one before, and shows its note.
    void step(Workbench& bench, int direction);
    void show(Workbench& bench);
    /// Of the bookmark last gone to, while the run is still at its frame.
    [[nodiscard]] std::string_view note_on_show(const Session& session) const;

private:
    void go_to(Workbench& bench, std::size_t index);
    void show_row(Workbench& bench, std::size_t index);
    [[nodiscard]] bool is_at(const Session& session, std::size_t index) const;

    std::optional<std::size_t> visited_;  ///< Tells apart bookmarks of one frame.
};

}  // namespace narrowscope::ui
