/// How the app reports bad input.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace narrowscope {

/// A value, or one message for the user that names the place and the cause.
template <typename T>
using Result = tl::expected<T, std::string>;

template <typename... Arguments>
[[nodiscard]] tl::unexpected<std::string> failure(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    return tl::make_unexpected(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

}  // namespace narrowscope
