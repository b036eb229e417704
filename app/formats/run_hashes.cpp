#include "app/formats/run_hashes.hpp"

#include "app/document/limits.hpp"

#include <fmt/format.h>

namespace narrowscope {

std::optional<std::uint64_t> RunHashes::at(std::int64_t frame) const {
    if (frame <= 0 || frame > last_frame() || frame % interval != 0) return std::nullopt;
    return values[static_cast<std::size_t>(frame / interval - 1)];
}

void RunHashes::note(std::int64_t frame, std::uint64_t hash) {
    if (!wants(frame)) return;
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

}  // namespace narrowscope
