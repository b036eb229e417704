/// A hint that memory is about to be used. It changes no result.
#pragma once

#include <cstddef>

namespace narrowscope {

/// Starts to fetch the bytes from `first` up to `end` into the cache.
inline void prefetch(const void* first, const void* end) {
    constexpr std::size_t cache_line = 64;
    for (const char* byte = static_cast<const char*>(first); byte < end; byte += cache_line)
        __builtin_prefetch(byte);
}

template <typename T>
void prefetch(const T& object) {
    prefetch(&object, &object + 1);
}

}  // namespace narrowscope
