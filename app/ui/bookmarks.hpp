/// Bookmarks: views of the run with notes, and their list.
#pragma once

#include "app/document/view.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Restores the parts that the view has, down to the inspector's iteration.
void go_to_view(Ui& ui, Camera& camera, const View& view);

class Bookmarks {
public:
    /// Of what is on show now.
    void add(Ui& ui, const Camera& camera);
    /// To the next bookmark, or with -1 the one before, and shows its note.
    void step(Ui& ui, Camera& camera, int direction);
    void show(Ui& ui, Camera& camera);
    /// Of the bookmark last gone to, while the run is still at its frame.
    [[nodiscard]] std::string_view note_on_show(const Session& session) const;

private:
    void go_to(Ui& ui, Camera& camera, std::size_t index);
    void show_row(Ui& ui, Camera& camera, std::size_t index);
    [[nodiscard]] bool is_at(const Session& session, std::size_t index) const;

    std::optional<std::size_t> visited_;  ///< Tells apart bookmarks of one frame.
};

}  // namespace narrowscope::ui
