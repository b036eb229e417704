/// Copies of a run to return to, spread so that no replay between two of them is much more work than another.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/playback/frame_history.hpp"

#include <map>

namespace narrowscope {

/// Roughly what a copy takes. Shapes and meshes are shared, so they do not count.
[[nodiscard]] std::size_t scene_bytes(const Scene& scene);

/// Each is the run on arriving at its frame, before that frame's inputs. The one at frame 0 always stays.
class Checkpoints {
public:
    explicit Checkpoints(const LiveScene& start) { add(start); }

    [[nodiscard]] std::size_t size() const { return kept_.size(); }
    /// The last one at or before the frame.
    [[nodiscard]] const LiveScene& for_frame(std::int64_t frame) const;
    [[nodiscard]] std::size_t memory_bytes() const { return bytes_; }

    void add(const LiveScene& run);
    /// Takes away those after the frame, and returns them with copies of the first and of `for_frame(frame)`.
    Checkpoints split_after(std::int64_t frame);
    void drop_after(std::int64_t frame);
    /// Drops those that save the least replaying. The one added last goes last: the user is near it.
    void fit(std::size_t bytes, const FrameHistory& frames);

private:
    struct Kept {
        LiveScene run;
        std::size_t world_bytes = 0;
        std::size_t scene_bytes = 0;
    };

    [[nodiscard]] std::int64_t least_useful(const FrameHistory& frames) const;
    void count_bytes();

    std::map<std::int64_t, Kept> kept_;
    std::int64_t newest_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace narrowscope
