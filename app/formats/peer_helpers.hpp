/// Other engines run in helper programs, so that one which crashes or hangs is only an error message.
#pragma once

#include "app/formats/mesh_file.hpp"

namespace narrowscope {

enum class Peer : std::uint8_t { bullet, fcl };
inline constexpr std::array all_peers{Peer::bullet, Peer::fcl};

[[nodiscard]] std::string_view title_of(Peer peer);
/// Its helper program. The error says that this build lacks it, and how to get it.
[[nodiscard]] Result<std::filesystem::path> helper_of(Peer peer);
/// Which features that need other engines are on and off: a line for each engine.
[[nodiscard]] std::string peer_features_text();

/// What `program job` prints for this input. An error is a clause, such as "it crashed".
[[nodiscard]] Result<std::string> run_helper(const std::filesystem::path& program, const std::string& job,
                                             std::string_view input, Real most_seconds,
                                             const LoadControl* control = nullptr);

}  // namespace narrowscope
