/// Keeps one window's unsaved work in an autosave slot, on a thread of its own, so that the window never waits.
#pragma once

#include "app/formats/autosave.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace narrowscope {

struct UnsavedWork {
    Document document;
    SaveOptions options;
    std::filesystem::path origin;  ///< Where Save would write; empty if it would ask.
};

class Autosaver {
public:
    explicit Autosaver(std::filesystem::path root);
    /// Finishes what was last asked of it.
    ~Autosaver();
    Autosaver(const Autosaver&) = delete;
    Autosaver& operator=(const Autosaver&) = delete;

    /// Replaces any request that is still waiting. With no work, the copy is deleted.
    void keep(std::optional<UnsavedWork> work);
    /// For work restored from `slot`: that copy goes once the next request has been carried out.
    void supersede(AutosaveSlot slot) { superseded_.push_back(std::move(slot)); }
    /// Why the last request failed; empty if it did not.
    [[nodiscard]] std::string error() const;

private:
    struct Request {
        std::optional<UnsavedWork> work;
        std::vector<AutosaveSlot> superseded;
    };

    void serve();
    [[nodiscard]] Result<void> carry_out(Request request);
    [[nodiscard]] Result<void> write(const UnsavedWork& work);

    std::vector<AutosaveSlot> superseded_;  ///< The caller's alone.

    // The thread's alone.
    std::filesystem::path root_;
    std::optional<AutosaveSlot> slot_;
    std::vector<AutosaveSlot> outdated_;  ///< Kept until a newer copy is safe.

    mutable std::mutex mutex_;
    std::condition_variable woken_;
    std::optional<Request> waiting_;
    std::string error_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace narrowscope
