# Libraries behind the file formats and the command line.
find_package(CLI11 REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)

target_link_libraries(narrowscope_formats PRIVATE Iconv::Iconv PkgConfig::assimp PkgConfig::tinyxml2)
target_link_libraries(narrowscope_explain PRIVATE PkgConfig::tinyxml2)
target_link_libraries(narrowscope_cli PRIVATE CLI11::CLI11)

# Relative to the program, so that an installation can be moved.
file(RELATIVE_PATH installed_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/narrowscope")
file(RELATIVE_PATH installed_helpers "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/narrowscope")

# What the build tells the program. A header, since a definition would stop the precompiled headers being shared.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/build_info.hpp" CONTENT [[
#pragma once

namespace narrowscope::build_info {
inline constexpr const char* version = "@PROJECT_VERSION@";
inline constexpr const char* source_folder = R"(@PROJECT_SOURCE_DIR@)";
inline constexpr const char* installed_data = R"(@installed_data@)";
inline constexpr const char* installed_helpers = R"(@installed_helpers@)";
}
]] @ONLY)
target_include_directories(narrowscope_formats PUBLIC "${PROJECT_BINARY_DIR}/generated")
