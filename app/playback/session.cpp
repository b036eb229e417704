#include "app/playback/session.hpp"

#include "app/document/limits.hpp"

#include <chrono>

namespace narrowscope {
namespace {

/// Tells when one call of `Session::update` has worked for long enough.
class WorkSlice {
public:
    [[nodiscard]] bool spent() const { return std::chrono::steady_clock::now() > end_; }

private:
    std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(25);
};

Phase phase_after(Phase phase, int offset) {
    return static_cast<Phase>(static_cast<int>(phase) + offset);
}

}  // namespace

Session::Session(Document document, std::size_t memory_budget) : recording_(start_, memory_budget) {
    open(std::move(document));
}

void Session::open(Document document) {
    leave_capture();
    document_ = std::move(document);
    const std::int64_t saved_frame = document_.frame;
    selection_ = {};
    cursor_ = {};
    divergence_.reset();
    recording_.dismiss_ghost();
    modified_ = false;
    history_ = History();
    hidden_.clear();
    start_run();
    show();
    begin_seek(saved_frame);
}

void Session::start_run() {
    start_ = LiveScene(document_.scene);
    recording_.start_over(start_);
    breakpoint_log_.forget_from(0);
}

void Session::restart() {
    if (capture_) return show_captured(0);
    end_gesture();
    if (!document_.inputs.empty()) {
        recording_.dismiss_ghost();
        history_.note_rewrite(document_, {frame(), selection_.objects});
        name_gesture("Restart from the scene as edited");
    }
    document_ = fold_inputs(document_);
    end_gesture();
    seek_target_.reset();
    time_owed_ = 0;
    resumed_from_ = {};
    start_run();
    show();
}

Result<void> Session::edit_all(std::span<const Edit> changes) {
    if (changes.empty()) return {};
    if (capture_)
        return failure(
            "A capture cannot be edited. Choose Edit this frame, in the Timeline tab, to make a scene of it.");
    if (Result<void> checked = check_edits(scene(), changes); !checked) return checked;
    seek_target_.reset();
    const std::size_t earlier_inputs = inputs_at(document_, frame()).size();
    recording_.fork_at(frame(), document_);
    record(changes);
    if (frame() == 0) {
        // Built afresh, so that the run is the one that opening the saved scene gives.
        start_run();
    } else if (earlier_inputs > 0 && inputs_at(document_, frame()).size() == earlier_inputs + changes.size()) {
        start_.apply(inputs_at(document_, frame()).last(changes.size()));
    } else {
        // The edit may have replaced the one before it, whose rounding a replay would never see.
        if (earlier_inputs > 0) start_ = *before_inputs_;
        apply_inputs();
    }
    recording_.cut_at(frame());
    breakpoint_log_.forget_from(frame());
    show(cursor_.phase, cursor_.pairs);
    return {};
}

std::string Session::name_of(ObjectId id) const {
    if (const BodyId body = start_.body_of(id); body.valid()) return std::string(start_.name_of(body));
    if (const QueryDescription* query = scene().find_query(id)) return query->name;
    if (document_.scene.contains(id)) return std::string(document_.scene.name_of(id));
    for (const Input& input : document_.inputs) {
        if (const auto* added = std::get_if<AddBody>(&input.edit); added && added->body.id == id)
            return added->body.name;
        if (const auto* added = std::get_if<AddSoftBody>(&input.edit); added && added->body.id == id)
            return added->body.name;
        if (const auto* added = std::get_if<AddQuery>(&input.edit); added && added->query.id == id)
            return added->query.name;
    }
    return {};
}

Real Session::time() const {
    if (capture_) return captured_.time;
    Real seconds = 0;
    Real time_step = document_.scene.settings.time_step;
    std::int64_t counted = 0;
    for (const Input& input : document_.inputs) {
        if (input.frame >= frame()) break;
        const auto* change = std::get_if<ChangeSettings>(&input.edit);
        if (!change) continue;
        seconds += static_cast<Real>(input.frame - std::exchange(counted, input.frame)) * time_step;
        time_step = change->settings.time_step;
    }
    return seconds + static_cast<Real>(frame() - counted) * time_step;
}

/// Re-runs this frame from its start, up to a phase or to a pair inside the narrowphase.
void Session::show(std::optional<Phase> phase, std::optional<std::size_t> pairs) {
    recording_.note_start(start_, document_);
    shown_ = start_.world;
    const Phase last = pairs ? Phase::broadphase : phase.value_or(Phase::narrowphase);
    for (const Phase next : all_phases)
        if (next <= last) advance_timed(shown_, times_);
    if (pairs) {
        while (shown_.next_phase() == Phase::narrowphase && shown_.pairs_visited() < *pairs)
            shown_.advance_pair();
        pairs = shown_.pairs_visited();
    }
    note_shown(phase, pairs);
}

void Session::note_shown(std::optional<Phase> phase, std::optional<std::size_t> pairs) {
    solved_.reset();
    integrated_.reset();
    answers_.clear();
    ahead_.overtake();
    cursor_ = {start_.world.frame(), phase, pairs, cursor_.iteration};
    document_.frame = cursor_.frame;
    ++version_;
}

void Session::apply_inputs() {
    const std::span<const Input> inputs = inputs_at(document_, start_.world.frame());
    before_inputs_.reset();
    if (inputs.empty()) return;
    before_inputs_ = start_;
    start_.apply(inputs);
}

/// Takes `start_` to the next frame, and leaves `shown_` behind.
void Session::advance_start() {
    recording_.note_start(start_, document_);
    step_timed(start_.world, times_);
    recording_.note_step(start_, times_);
    apply_inputs();
}

void Session::show_next_frame() {
    if (capture_) return show_captured(captured_.number + 1);
    if (frame() >= limits::frames) {
        pause();
        return;
    }
    // A narrowphase that ran pair by pair has no time to record.
    if (cursor_.pairs) show();
    // The world on show is already part of the way through this step, so that work is not repeated.
    if (solved_) shown_ = std::move(*solved_);
    if (shown_.frame() == frame()) step_timed(shown_, times_);
    if (accept_step()) show();
}

/// Makes `shown_`, which has run to the end of its step, the start of the next frame, unless a breakpoint stops that.
bool Session::accept_step() {
    if (stop_at_breakpoint()) return false;
    std::swap(start_.world, shown_);
    stop_at_divergence(shown_);
    recording_.note_step(start_, times_);
    apply_inputs();
    return true;
}

void Session::stop_at_divergence(const World& before) {
    for (const BodyId id : start_.world.bodies()) {
        const SoftBody* body = start_.world.soft(id);
        if (!body || !body->diverged || before.soft(id)->diverged) continue;
        pause();
        divergence_ = Divergence{start_.object_of(id), *body->diverged};
        select_element(divergence_->object, key_of(*body, *body->diverged));
        return;
    }
}

const World& Session::solved() const {
    if (cursor_.phase == Phase::solve) return shown_;
    if (!solved_) {
        solved_ = cursor_.phase == Phase::integrate ? start_.world : shown_;
        while (solved_->next_phase() != Phase::integrate)
            advance_timed(*solved_, times_);
    }
    return *solved_;
}

const LiveScene& Session::queried() const {
    if (cursor_.phase != Phase::integrate) return start_;
    if (!integrated_) {
        integrated_ = start_;
        integrated_->world = shown_;
    }
    return *integrated_;
}

const QueryAnswer* Session::answer(ObjectId query) const {
    if (const auto known = answers_.find(query); known != answers_.end()) return &known->second;
    const QueryDescription* description = scene().find_query(query);
    if (description == nullptr) return nullptr;
    return &answers_.emplace(query, run_query(queried(), *description)).first->second;
}

void Session::play() {
    if (capture_ && captured_.number + 1 >= capture_->frame_count()) show_captured(0);
    seek_target_.reset();
    playing_ = true;
    time_owed_ = 0;
    resumed_from_ = cursor_;
    if (cursor_.phase) show();
}

void Session::pause() {
    playing_ = false;
    seek_target_.reset();
}

void Session::set_speed(Real speed) {
    assert(speed > 0);
    speed_ = speed;
}

void Session::update(Real seconds) {
    const WorkSlice slice;
    if (seek_target_) {
        if (seek_ahead()) return;
        while (start_.world.frame() < *seek_target_ && !slice.spent())
            advance_start();
        return start_.world.frame() == *seek_target_ ? finish_seek() : show();
    }
    while (breakpoint_log_.searching() && !slice.spent())
        breakpoint_log_.continue_search(document_);
    if (!playing_) return;

    // The first update after an idle wait reports all of that wait, which must not be played through.
    constexpr Real longest_interval = 0.1;
    time_owed_ += std::min(seconds, longest_interval) * speed_;
    if (capture_) return play_captured();
    if (time_owed_ >= start_.world.settings().time_step && play_ahead()) return;
    while (playing_ && time_owed_ >= start_.world.settings().time_step) {
        time_owed_ -= start_.world.settings().time_step;
        show_next_frame();
        if (slice.spent()) time_owed_ = 0;
    }
}

void Session::step_frame() {
    pause();
    show_next_frame();
}

void Session::step_frame_back() {
    if (cursor_.phase)
        go_to_phase(std::nullopt);
    else
        seek(frame_on_show() - 1);
}

void Session::go_to_phase(std::optional<Phase> phase) {
    pause();
    show(capture_ && phase > Phase::narrowphase ? Phase::narrowphase : phase);
}

void Session::step_phase() {
    // What our solver would do with a captured frame is no part of the capture.
    if (cursor_.phase == Phase::integrate || (capture_ && shown_.next_phase() == Phase::solve && cursor_.phase))
        step_frame();
    if (!cursor_.phase)
        go_to_phase(Phase::predict);
    else if (shown_.next_phase() == Phase::narrowphase)
        go_to_phase(Phase::narrowphase);
    else
        go_to_phase(phase_after(*cursor_.phase, 1));
}

void Session::step_phase_back() {
    if (cursor_.phase > Phase::predict) {
        go_to_phase(phase_after(*cursor_.phase, -1));
    } else if (frame() > 0) {
        seek(frame() - 1);
        show(Phase::integrate);
    } else {
        go_to_phase(std::nullopt);
    }
}

void Session::step_pair() {
    pause();
    const bool narrowphase_is_over = cursor_.phase >= Phase::narrowphase && shown_.next_phase() != Phase::narrowphase;
    if (narrowphase_is_over) show_next_frame();
    show(Phase::narrowphase, cursor_.pairs.value_or(0) + 1);
    select_visited_pair();
}

void Session::step_pair_back() {
    pause();
    if (!cursor_.has_reached(Phase::narrowphase)) return;
    const std::size_t wanted = cursor_.pairs ? std::max<std::size_t>(*cursor_.pairs, 1) - 1 : shown_.pairs().size();
    if (wanted == 0) {
        show(Phase::broadphase);
        return;
    }
    show(Phase::narrowphase, wanted);
    select_visited_pair();
}

void Session::select_visited_pair() {
    if (shown_.pairs_visited() == 0) return;
    const Pair& pair = shown_.pairs()[shown_.pairs_visited() - 1];
    select_pair(start_.object_of(pair.a), start_.object_of(pair.b));
}

/// Returns to a checkpoint, unless going on from here reaches `frame` sooner.
void Session::rewind_for(std::int64_t frame) {
    const LiveScene& checkpoint = recording_.checkpoint_for(frame);
    if (checkpoint.world.frame() <= start_.world.frame() && start_.world.frame() <= frame) return;
    start_ = checkpoint;
    ahead_.overtake();
    apply_inputs();
}

void Session::begin_seek_to(const Cursor& place) {
    pause();
    if (capture_) return show_captured(place.frame);
    const std::int64_t frame = std::clamp<std::int64_t>(place.frame, 0, limits::frames);
    if (frame == this->frame() && place.phase == cursor_.phase && place.pairs == cursor_.pairs) return;
    seek_place_ = place;
    rewind_for(frame);
    seek_target_ = frame;
    // One slice is enough for most seeks, which then never show the frames on their way.
    update(0);
}

void Session::finish_seek() {
    if (!seek_target_) return;
    while (start_.world.frame() < *seek_target_)
        advance_start();
    seek_target_.reset();
    show(seek_place_.phase, seek_place_.pairs);
}

void Session::seek(std::int64_t frame) {
    begin_seek(frame);
    finish_seek();
}

void Session::select(Selection selection) {
    std::erase(selection.objects, ObjectId{});
    if (selection == selection_) return;
    selection_ = std::move(selection);
    cursor_.iteration = 0;
    ++version_;
}

void Session::toggle_selected(ObjectId id) {
    Selection changed{selection_.objects};
    if (std::erase(changed.objects, id) == 0) changed.objects.push_back(id);
    select(std::move(changed));
}

std::optional<ObjectPair> Session::selected_pair() const {
    if (selection_.objects.size() != 2) return std::nullopt;
    const ObjectId first = selection_.objects[0];
    const ObjectId second = selection_.objects[1];
    const BodyId a = start_.body_of(first);
    const BodyId b = start_.body_of(second);
    if (!a.valid() || !b.valid() || a == b) return std::nullopt;
    const Broadphase& broadphase = shown_.broadphase();
    const bool in_order = broadphase.proxy(a.index).rank < broadphase.proxy(b.index).rank;
    return in_order ? ObjectPair{first, second} : ObjectPair{second, first};
}

const QueryDescription* Session::selected_query() const {
    return selection_.objects.size() == 1 ? scene().find_query(selection_.objects[0]) : nullptr;
}

std::optional<QueryAndBody> Session::selected_query_and_body() const {
    if (selection_.objects.size() != 2) return std::nullopt;
    QueryAndBody both{selection_.objects[0], selection_.objects[1]};
    if (start_.body_of(both.query).valid()) std::swap(both.query, both.body);
    if (scene().find_query(both.query) == nullptr || !start_.body_of(both.body).valid()) return std::nullopt;
    return both;
}

const PairInspection* Session::inspection() const {
    const std::optional<ObjectPair> pair = selected_pair();
    if (!pair) return nullptr;
    if (!inspection_ || inspected_version_ != version_) {
        inspection_ = inspect_pair(start_, *pair);
        inspected_version_ = version_;
    }
    return &*inspection_;
}

}  // namespace narrowscope
