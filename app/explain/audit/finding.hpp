/// Something that a captured engine reported, or failed to, which the exact geometry contradicts.
#pragma once

#include "app/document/object_id.hpp"
#include "engine/core/math.hpp"

#include <array>
#include <string_view>

namespace narrowscope {

enum class FindingKind : std::uint8_t { missed, phantom, wrong_depth, wrong_normal, inner_edge, tunnelled };
inline constexpr std::array<std::string_view, 6> finding_kind_names{"missed",       "phantom",    "wrong-depth",
                                                                    "wrong-normal", "inner-edge", "tunnelled"};

/// The same fault of one pair in consecutive frames is one finding, told by its worst frame.
struct Finding {
    FindingKind kind = FindingKind::missed;
    ObjectId a;
    ObjectId b;
    /// The error as a share of the smaller body's size; for a normal, its angle in radians. Tunnelling adds 1.
    Real severity = 0;
    Vec3 point{0};
    std::string text;
    std::int64_t frame = 0;
    std::int64_t first_frame = 0;
    std::int64_t last_frame = 0;
};

[[nodiscard]] inline std::string_view name_of(FindingKind kind) {
    return finding_kind_names[static_cast<std::size_t>(kind)];
}

}  // namespace narrowscope
