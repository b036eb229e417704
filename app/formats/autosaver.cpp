#include "app/formats/autosaver.hpp"

#include "app/formats/files.hpp"

namespace narrowscope {

Autosaver::Autosaver(std::filesystem::path root) : root_(std::move(root)), thread_([this] { serve(); }) {}

Autosaver::~Autosaver() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void Autosaver::keep(std::optional<UnsavedWork> work) {
    {
        const std::scoped_lock lock(mutex_);
        if (!waiting_) waiting_.emplace();
        waiting_->work = std::move(work);
        std::ranges::move(std::exchange(superseded_, {}), std::back_inserter(waiting_->superseded));
    }
    woken_.notify_one();
}

std::string Autosaver::error() const {
    const std::scoped_lock lock(mutex_);
    return error_;
}

void Autosaver::serve() {
    using Clock = std::chrono::steady_clock;
    std::unique_lock lock(mutex_);
    for (;;) {
        woken_.wait(lock, [&] { return waiting_ || stopping_; });
        if (!waiting_) return;
        Request request = *std::exchange(waiting_, std::nullopt);
        lock.unlock();
        const Clock::time_point start = Clock::now();
        const Result<void> done = carry_out(std::move(request));
        lock.lock();
        error_ = done ? "" : done.error();
        // Resting keeps a large scene's copies to a fifth of one core.
        woken_.wait_for(lock, 4 * (Clock::now() - start), [&] { return stopping_ || (waiting_ && !waiting_->work); });
    }
}

Result<void> Autosaver::carry_out(Request request) {
    std::ranges::move(request.superseded, std::back_inserter(outdated_));
    const std::optional<UnsavedWork>& work = request.work;
    if (slot_ && (!work || slot_->origin() != (work->origin.empty() ? work->origin : full_path(work->origin))))
        outdated_.push_back(*std::exchange(slot_, std::nullopt));
    if (Result<void> written = work ? write(*work) : Result<void>(); !written) return written;
    for (const AutosaveSlot& slot : std::exchange(outdated_, {}))
        slot.discard();
    return {};
}

Result<void> Autosaver::write(const UnsavedWork& work) {
    if (!slot_) {
        Result<AutosaveSlot> created = AutosaveSlot::create(root_, work.origin);
        if (!created) return tl::make_unexpected(created.error());
        slot_ = std::move(*created);
    }
    try {
        return slot_->write(work.document, work.options);
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory");
    }
}

}  // namespace narrowscope
