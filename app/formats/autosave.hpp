/// Copies of unsaved work that outlive a crash.
///
/// Each window writes to a folder of its own, and holds a lock on it that the system releases however the process ends.
/// A folder that can be locked therefore belongs to no running window.
#pragma once

#include "app/formats/scene_file.hpp"

#include <memory>

namespace narrowscope {

class AutosaveSlot {
public:
    /// A new one under `root`, for work that belongs in `origin`; that is empty for a scene with no file yet.
    [[nodiscard]] static Result<AutosaveSlot> create(const std::filesystem::path& root,
                                                     const std::filesystem::path& origin);
    /// Those that hold work and have no owner, the newest first. They stay locked for as long as they are kept.
    [[nodiscard]] static std::vector<AutosaveSlot> abandoned(const std::filesystem::path& root);

    [[nodiscard]] Result<void> write(const Document& document, const SaveOptions& options) const;
    /// An ordinary scene file.
    [[nodiscard]] std::filesystem::path scene_file() const { return folder_ / "scene.json"; }
    [[nodiscard]] const std::filesystem::path& origin() const { return origin_; }
    [[nodiscard]] std::filesystem::file_time_type written() const;
    /// Whether the origin was saved after this copy, so that saving the copy there would lose work.
    [[nodiscard]] bool origin_is_newer() const;
    /// Deletes the copy. Merely destroying the slot leaves it for the next window.
    void discard() const;

private:
    struct Lock;

    /// Nothing if another holds the lock.
    [[nodiscard]] static std::optional<AutosaveSlot> claim(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    std::filesystem::path origin_;
    std::shared_ptr<const Lock> lock_;
};

}  // namespace narrowscope
