/// An open document being played: where the user is in its run, and what is selected. It needs no display.
#pragma once

#include "app/document/history.hpp"
#include "app/document/live_query.hpp"
#include "app/formats/capture.hpp"
#include "app/playback/breakpoint_log.hpp"
#include "app/playback/inspection.hpp"
#include "app/playback/recording.hpp"
#include "app/playback/step_ahead.hpp"

#include <set>

namespace narrowscope {

struct Divergence {
    ObjectId object;
    SoftElement element;
};

class Session {
public:
    explicit Session(Document document = {}, std::size_t memory_budget = Recording::default_budget);

    // The document.
    /// Pauses, and begins a seek to the frame at which the document was saved.
    void open(Document document);
    /// Its `frame` follows the cursor, so it is ready to save.
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] ObjectId new_id() { return document_.new_id(); }
    /// Applies the edit at the start of this frame, drops the recorded future, and re-runs to the cursor, so that
    /// collisions follow at once. A refused edit changes nothing.
    Result<void> edit(const Edit& change) { return edit_all({&change, 1}); }
    /// In order, and all or none. Far quicker than one by one, since the frame is re-run once.
    Result<void> edit_all(std::span<const Edit> changes);
    [[nodiscard]] bool modified() const { return modified_ || !history_.is_saved(); }
    void mark_saved();

    // A capture. Its frame on show is the whole document, at frame 0, and cannot be edited. Playing, stepping and
    // seeking go through the capture's frames, and simulate nothing.

    /// After `open`, which ends any capture. Call it again as the capture grows; the place in it stays.
    void play_capture(Capture::Shared capture);
    /// Leaves the frame on show as an ordinary scene.
    void leave_capture();
    /// Null if there is none.
    [[nodiscard]] const Capture::Shared& capture() const { return capture_; }
    [[nodiscard]] const CapturedFrame& captured_frame() const { return captured_; }
    /// The frame that the user sees in the clock: the capture's, or else the run's.
    [[nodiscard]] std::int64_t frame_on_show() const { return capture_ ? captured_.number : frame(); }
    /// Why a frame could not be read, once.
    [[nodiscard]] std::string take_capture_error() { return std::exchange(capture_error_, {}); }

    // Undo. Edits gather in one entry until the gesture ends; the window ends it when the mouse and fields let go.
    [[nodiscard]] const History& history() const { return history_; }
    /// After its first edit: a label in place of the one that the edits would give.
    void name_gesture(std::string label) { history_.name_open_entry(std::move(label)); }
    void end_gesture();
    /// Undoes the gesture under way, and leaves nothing to redo.
    void cancel_gesture();
    /// Each of these three pauses, and begins a seek to the frame of the change.
    void undo();
    void redo();
    void go_to_history(std::size_t position);

    // What to show.
    /// The world at the cursor: draw and pick from this one.
    [[nodiscard]] const World& world() const { return shown_; }
    /// This frame just after its solve, wherever the cursor is: the same positions, with impulses and residuals.
    /// Valid until the cursor or the document changes.
    [[nodiscard]] const World& solved() const;
    /// The run at the start of this frame, after its inputs: the state that is hashed, saved and edited. Its body ids
    /// are valid in `world()`.
    [[nodiscard]] const LiveScene& live() const { return start_; }
    [[nodiscard]] const Scene& scene() const { return start_.scene(); }
    /// Also for an object that has been removed.
    [[nodiscard]] std::string name_of(ObjectId id) const;
    [[nodiscard]] const Cursor& cursor() const { return cursor_; }
    [[nodiscard]] std::int64_t frame() const { return cursor_.frame; }
    [[nodiscard]] Real time() const;  ///< Simulated seconds at the start of this frame.
    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// For its budget, its ghost and its track. What is recorded and cut is the session's own business.
    [[nodiscard]] Recording& recording() { return recording_; }
    /// Changes whenever the world, the cursor's place in it or the selection does: a key for caches.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    // Queries.
    /// What queries run on: `live()`, or once the cursor has passed the integration, the poses that are then on show.
    /// Valid until `version` changes.
    [[nodiscard]] const LiveScene& queried() const;
    /// Null if the scene has no such query. Valid until `version` changes.
    [[nodiscard]] const QueryAnswer* answer(ObjectId query) const;

    // Playing.
    void play();
    void pause();
    void toggle_play() { playing_ ? pause() : play(); }
    [[nodiscard]] bool playing() const { return playing_; }
    void set_speed(Real speed);  ///< Simulated seconds per real second.
    [[nodiscard]] Real speed() const { return speed_; }
    /// Starts a new run from the scene as edited.
    void restart();
    /// Call it once per drawn frame with the real time that has passed. It plays or seeks for a short while at most,
    /// so a heavy scene slows down instead of freezing the window.
    void update(Real seconds);
    /// While playing or seeking, steps that take longer than this run on another thread, and `update` does not wait for
    /// them.
    void set_patience(Real seconds) { patience_ = seconds; }
    /// Whether `update` has work to do.
    [[nodiscard]] bool busy() const { return playing_ || seek_target_.has_value() || breakpoint_log_.searching(); }
    /// When a soft body diverges, the run pauses and selects the element at fault. This reports that, once.
    [[nodiscard]] std::optional<Divergence> take_divergence() { return std::exchange(divergence_, std::nullopt); }

    // Breakpoints and bookmarks. They are saved with the document, and are no part of its run or its history.
    void set_breakpoints(std::vector<Breakpoint> breakpoints);
    void set_bookmarks(std::vector<Bookmark> bookmarks);
    [[nodiscard]] const BreakpointLog& breakpoint_log() const { return breakpoint_log_; }
    /// Playing stops at a hit and selects its pair; stepping and seeking do not. This reports those hits, once.
    [[nodiscard]] std::vector<BreakpointHit> take_stop() { return std::exchange(stop_, {}); }
    /// Has `update` complete the log up to the end of the recording. The cursor stays where it is.
    void search_past();
    void cancel_search() { breakpoint_log_.cancel_search(); }

    // Stepping. Each of these pauses.
    void step_frame();
    /// From inside a frame, to that frame seen whole.
    void step_frame_back();
    void step_phase();
    void step_phase_back();
    /// Visits the narrowphase's next pair and selects it. After the last one comes the next frame's first.
    void step_pair();
    void step_pair_back();
    /// Within this frame.
    void go_to_phase(std::optional<Phase> phase);

    // Seeking. Each of these pauses.
    /// Returns once it is there.
    void seek(std::int64_t frame);
    /// Leaves the work to `update`. Pausing or stepping cancels it.
    void begin_seek(std::int64_t frame) { begin_seek_to({.frame = frame}); }
    /// The same for a place inside a frame. It leaves the iteration alone.
    void begin_seek_to(const Cursor& place);
    void finish_seek();
    [[nodiscard]] std::optional<std::int64_t> seek_target() const { return seek_target_; }

    // The selection.
    /// May hold objects that are not in the scene at this frame.
    [[nodiscard]] const Selection& selection() const { return selection_; }
    void select(Selection selection);
    void select(ObjectId id) { select(Selection{{id}}); }
    void select_pair(ObjectId a, ObjectId b) { select(Selection{{a, b}}); }
    void select_element(ObjectId id, const ElementKey& element) { select(Selection{{id}, element}); }
    void toggle_selected(ObjectId id);
    void clear_selection() { select(Selection{}); }
    /// If exactly two bodies are selected and both are in the scene: those, in the world's order.
    [[nodiscard]] std::optional<ObjectPair> selected_pair() const;
    /// If one query is selected, and nothing else.
    [[nodiscard]] const QueryDescription* selected_query() const;
    /// If exactly one query and one body are selected, in either order.
    [[nodiscard]] std::optional<QueryAndBody> selected_query_and_body() const;
    /// The selected pair in this frame, wherever in it the cursor is; null without one. Valid until `version` changes.
    [[nodiscard]] const PairInspection* inspection() const;
    void set_iteration(int iteration) { cursor_.iteration = iteration; }

    /// Objects that are neither drawn nor picked. They still collide, and this is no part of the document.
    [[nodiscard]] const std::set<ObjectId>& hidden() const { return hidden_; }
    void set_hidden(std::set<ObjectId> objects) { hidden_ = std::move(objects); }

private:
    void start_run();
    void record(std::span<const Edit> changes);
    void apply_inputs();
    void advance_start();
    void rewind_for(std::int64_t frame);
    void show(std::optional<Phase> phase = std::nullopt, std::optional<std::size_t> pairs = std::nullopt);
    void note_shown(std::optional<Phase> phase, std::optional<std::size_t> pairs);
    void show_next_frame();
    [[nodiscard]] bool accept_step();
    [[nodiscard]] bool steps_are_slow() const;
    void begin_step_ahead();
    void show_step_ahead(StepAhead::Frame& next, bool go_on);
    [[nodiscard]] bool play_ahead();
    [[nodiscard]] bool seek_ahead();
    void show_captured(std::int64_t number);
    void play_captured();
    void select_visited_pair();
    void stop_at_divergence(const World& before);
    [[nodiscard]] bool stop_at_breakpoint();

    Document document_;
    LiveScene start_;
    std::optional<LiveScene> before_inputs_;  ///< `start_` without this frame's inputs, if it has any.
    World shown_;
    mutable std::optional<World> solved_;
    mutable PhaseTimes times_{};  ///< Of the phases that `shown_` and `solved_` have run.
    std::optional<Divergence> divergence_;
    Recording recording_;
    Cursor cursor_;
    Selection selection_;
    History history_;
    std::set<ObjectId> hidden_;

    bool playing_ = false;
    bool modified_ = false;  ///< By something that the history does not hold.
    Real speed_ = 1;
    Real time_owed_ = 0;  ///< Simulated seconds that playing has yet to step through.
    std::optional<std::int64_t> seek_target_;
    Cursor seek_place_;  ///< Where in the target's frame the seek ends.

    Capture::Shared capture_;
    CapturedFrame captured_;
    std::string capture_error_;

    Real patience_ = infinity;
    StepAheadSlot ahead_;

    BreakpointLog breakpoint_log_;
    std::vector<BreakpointHit> stop_;
    Cursor resumed_from_;  ///< Hits up to here are behind the user.

    std::uint64_t version_ = 0;
    mutable std::optional<PairInspection> inspection_;
    mutable std::uint64_t inspected_version_ = 0;
    mutable std::optional<LiveScene> integrated_;
    mutable std::map<ObjectId, QueryAnswer> answers_;
};

}  // namespace narrowscope
