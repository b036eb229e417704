#include "app/formats/run_hashes.hpp"

#include "app/document/limits.hpp"
#include "app/document/live_scene.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

std::uint64_t hash_after_playing_to(std::int64_t frame, LiveScene& live, const Document& document) {
    while (live.world.frame() < frame) {
        live.world.step();
        live.apply(inputs_at(document, live.world.frame()));
    }
    return live.world.hash();
}

}  // namespace

std::optional<std::uint64_t> RunHashes::at(std::int64_t frame) const {
    if (frame <= 0 || frame > last_frame() || frame % interval != 0) return std::nullopt;
    return values[static_cast<std::size_t>(frame / interval - 1)];
}

void RunHashes::append(std::uint64_t hash) {
    values.push_back(hash);
    if (values.size() <= limits::stored_hashes) return;
    for (std::size_t index = 1; index < values.size(); index += 2)
        values[index / 2] = values[index];
    values.resize(values.size() / 2);
    interval *= 2;
}

std::string RunHashes::difference_text(std::int64_t frame) const {
    const std::string place = interval == 1 ? fmt::format("at frame {}", frame)
                                            : fmt::format("in frames {} to {}", frame - interval + 1, frame);
    return fmt::format("the replay diverges from the saved run {}. Either the file or one of its meshes was changed "
                       "after saving, or another build of Narrowscope saved it.",
                       place);
}

RunHashes hashes_of_run(const Document& document, std::int64_t steps) {
    RunHashes hashes;
    if (steps == 0) return hashes;
    LiveScene live(document.scene);
    while (hashes.next_frame() <= steps)
        hashes.append(hash_after_playing_to(hashes.next_frame(), live, document));
    return hashes;
}

std::optional<std::int64_t> first_divergence(const Document& document, const RunHashes& stored, std::int64_t steps) {
    const std::int64_t last = std::min(steps, stored.last_frame());
    if (last < stored.interval) return std::nullopt;
    LiveScene live(document.scene);
    for (std::int64_t frame = stored.interval; frame <= last; frame += stored.interval)
        if (hash_after_playing_to(frame, live, document) != stored.at(frame)) return frame;
    return std::nullopt;
}

}  // namespace narrowscope
