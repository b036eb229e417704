/// How a reader leaves a nested parse. The public functions catch it and return a `Result`.
#pragma once

#include "app/document/result.hpp"

#include <stdexcept>

namespace narrowscope {

struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    throw InputError(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

}  // namespace narrowscope
