/// A hint that memory is about to be used. It changes no result.
#pragma once

#include <cstddef>

namespace narrowscope {

/// Starts to fetch the cache line that holds `byte`.
inline void prefetch_line(const void* byte) {
    __builtin_prefetch(byte);
    asm volatile("");  // Otherwise GCC drops calls to any function that does nothing but prefetch.
}

/// The bytes from `first` up to `end`.
inline void prefetch(const void* first, const void* end) {
    constexpr std::ptrdiff_t cache_line = 64;
    const char* bytes = static_cast<const char*>(first);
    const std::ptrdiff_t last = static_cast<const char*>(end) - bytes - 1;
    for (std::ptrdiff_t offset = 0; offset < last; offset += cache_line)
        prefetch_line(bytes + offset);
    if (last >= 0) prefetch_line(bytes + last);
}

template <typename T>
void prefetch(const T& object) {
    prefetch(&object, &object + 1);
}

}  // namespace narrowscope
