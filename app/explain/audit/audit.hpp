/// Goes through a capture a frame at a time, in bounded memory, and ranks what it finds.
#pragma once

#include "app/explain/audit/finding.hpp"
#include "app/formats/capture.hpp"

namespace narrowscope {

/// A value: a copy can go on with more frames on another thread.
class Audit {
public:
    static constexpr std::size_t most_kept = 1000;

    /// Goes on from `frames_done` until the capture ends, about `seconds` have passed, or it is cancelled.
    [[nodiscard]] Result<void> advance(const Capture& capture, Real seconds = infinity,
                                       const LoadControl* control = nullptr);

    [[nodiscard]] std::int64_t frames_done() const { return frames_done_; }
    [[nodiscard]] std::size_t contacts_checked() const { return contacts_checked_; }
    /// The worst first, and at most `most_kept`.
    [[nodiscard]] std::vector<Finding> findings() const;
    /// By kind, whether kept or not.
    [[nodiscard]] const std::array<std::size_t, finding_kind_names.size()>& totals() const { return totals_; }
    [[nodiscard]] std::size_t total() const;
    /// "2 findings in 240 frames: 1 missed, 1 tunnelled."
    [[nodiscard]] std::string summary() const;

    /// The most contacts that the engine reported in a frame, for each run of `stride` frames.
    [[nodiscard]] std::span<const std::size_t> contact_counts() const { return contact_counts_; }
    [[nodiscard]] std::int64_t stride() const { return stride_; }

private:
    void examine(const Capture& capture, const CapturedFrame& frame);
    void note(Finding finding, std::int64_t frame);
    void count_contacts(const CapturedFrame& frame);

    CapturedFrame last_;
    std::map<std::tuple<ObjectId, ObjectId, FindingKind>, Finding> ongoing_;
    std::vector<Finding> ended_;
    std::array<std::size_t, finding_kind_names.size()> totals_{};
    std::int64_t frames_done_ = 0;
    std::size_t contacts_checked_ = 0;
    std::vector<std::size_t> contact_counts_;
    std::int64_t stride_ = 1;
};

}  // namespace narrowscope
