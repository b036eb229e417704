# Libraries behind the file formats and the command line.
find_package(CLI11 REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

target_link_libraries(narrowscope_formats PRIVATE PkgConfig::assimp)
target_link_libraries(narrowscope_cli PRIVATE CLI11::CLI11)

# What the build tells the program. A header, since a definition would stop the precompiled headers being shared.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/build_info.hpp" CONTENT [[
#pragma once

namespace narrowscope::build_info {
inline constexpr const char* version = "@PROJECT_VERSION@";
inline constexpr const char* source_folder = R"(@PROJECT_SOURCE_DIR@)";
}
]] @ONLY)
target_include_directories(narrowscope_formats PUBLIC "${PROJECT_BINARY_DIR}/generated")
