/// The session's undo and redo.
#include "app/playback/session.hpp"

namespace narrowscope {

void Session::record(std::span<const Edit> changes) {
    history_.note_edits(document_, scene(), changes, {frame(), selection_.objects});
    for (const Edit& change : changes)
        record_edit(document_, frame(), change);
}

void Session::mark_saved() {
    end_gesture();
    history_.mark_saved();
    modified_ = false;
}

void Session::end_gesture() {
    if (history_.is_open()) history_.close(document_, selection_.objects);
}

void Session::cancel_gesture() {
    if (!history_.is_open()) return;
    undo();
    history_.forget_undone();
}

void Session::undo() {
    end_gesture();
    if (history_.can_undo()) go_to_history(history_.position() - 1);
}

void Session::redo() {
    end_gesture();
    if (history_.can_redo()) go_to_history(history_.position() + 1);
}

void Session::go_to_history(std::size_t position) {
    end_gesture();
    if (position == history_.position() || position > history_.size()) return;
    const HistoryTravel travel = history_.travel(document_, position);
    recording_.dismiss_ghost();
    resumed_from_ = {};
    if (travel.first_changed_frame == 0) {
        start_run();
    } else {
        recording_.cut_at(travel.first_changed_frame);
        breakpoint_log_.forget_from(travel.first_changed_frame);
        if (frame() >= travel.first_changed_frame) {
            start_ = recording_.checkpoint_for(travel.first_changed_frame);
            apply_inputs();
        }
    }
    const Cursor before = cursor_;
    show();
    begin_seek_to(travel.place.frame == before.frame ? before : Cursor{.frame = travel.place.frame});
    if (selection_.objects != travel.place.selected) select(Selection{travel.place.selected});
}

}  // namespace narrowscope
