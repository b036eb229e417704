/// Which instruction sets Highway compiles lane code for, and which of them can run here. Include it before Highway.
#pragma once

#include <vector>

#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

namespace narrowscope {

/// Slowest first. A version that was not compiled is null. Highway's own dispatch needs its shared library, which in
/// version 1.0 times the clock whenever a program starts.
template <typename Function>
std::vector<Function> runnable_versions(Function baseline, [[maybe_unused]] Function ssse3,
                                        [[maybe_unused]] Function avx2) {
    std::vector<Function> versions{baseline};
#ifdef __x86_64__
    if (ssse3 != nullptr && __builtin_cpu_supports("ssse3")) versions.push_back(ssse3);
    if (avx2 != nullptr && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        versions.push_back(avx2);
#endif
    return versions;
}

}  // namespace narrowscope
