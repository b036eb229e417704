/// What every object of a scene has, be it a body or a query.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace narrowscope {

/// Names a body, soft body or query for as long as its document is open, through renames, seeks and restarts.
struct ObjectId {
    std::uint32_t value = 0;

    [[nodiscard]] bool valid() const { return value != 0; }
    auto operator<=>(const ObjectId&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it.
};

/// A key that this version does not read, kept so that saving loses nothing.
struct UnknownKey {
    std::string pointer;  ///< A JSON pointer, from the object that keeps it.
    std::string json;

    bool operator==(const UnknownKey&) const = default;
};

}  // namespace narrowscope
