#include "app/playback/saved_hashes.hpp"

#include "app/formats/scene_file.hpp"

namespace narrowscope {
namespace {

/// Everything that decides the run as far as `frame`.
std::string causes_of_frame(const Document& document, std::int64_t frame) {
    Document causes{.scene = document.scene};
    std::ranges::copy_if(document.inputs, std::back_inserter(causes.inputs),
                         [&](const Input& input) { return input.frame <= frame; });
    return scene_text(causes, {}, {.embed_meshes = true});
}

}  // namespace

std::int64_t last_frame_of(const Document& document) {
    std::int64_t last = std::max(document.frame, document.inputs.empty() ? 0 : document.inputs.back().frame);
    for (const Bookmark& bookmark : document.bookmarks)
        last = std::max(last, bookmark.frame());
    return last;
}

RunHashes hashes_to_save(const Session& session) {
    const FrameHistory& history = session.recording().frames();
    const std::int64_t last = last_frame_of(session.document());
    RunHashes hashes{.interval = history.stride()};
    while (hashes.next_frame() <= last) {
        const std::optional<std::uint64_t> hash = history.hash_at(hashes.next_frame());
        if (!hash) break;
        hashes.append(*hash);
    }
    return hashes;
}

ReplayWatch::ReplayWatch(const Document& opened, RunHashes hashes)
    : opened_(hashes.values.empty() ? Document{} : opened), hashes_(std::move(hashes)) {}

std::optional<std::int64_t> ReplayWatch::check(const Session& session) {
    const FrameHistory& history = session.recording().frames();
    while (checked_ + hashes_.interval <= std::min(hashes_.last_frame(), history.end())) {
        const std::int64_t frame = checked_ += hashes_.interval;
        const std::optional<std::uint64_t> hash = history.hash_at(frame);
        if (!hash || hash == hashes_.at(frame)) continue;
        checked_ = hashes_.last_frame();
        if (causes_of_frame(session.document(), frame) == causes_of_frame(opened_, frame)) return frame;
    }
    return std::nullopt;
}

}  // namespace narrowscope
