# narrowscope::engine: the engine behind one installed header, which needs only the standard library.
include(CMakePackageConfigHelpers)

add_library(narrowscope_engine SHARED engine.cpp)
add_library(narrowscope::engine ALIAS narrowscope_engine)
target_sources(narrowscope_engine PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/narrowscope/engine.hpp)
target_compile_features(narrowscope_engine PUBLIC cxx_std_17)
target_compile_options(narrowscope_engine PRIVATE ${NARROWSCOPE_WARNINGS})
target_link_libraries(narrowscope_engine PRIVATE narrowscope_world)
set_target_properties(narrowscope_engine PROPERTIES OUTPUT_NAME narrowscope EXPORT_NAME engine VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR} CXX_VISIBILITY_PRESET hidden)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/narrowscope")
install(TARGETS narrowscope_engine EXPORT narrowscope FILE_SET HEADERS INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT narrowscope NAMESPACE narrowscope:: FILE narrowscope-targets.cmake DESTINATION "${config_folder}")
file(CONFIGURE OUTPUT narrowscope-config.cmake CONTENT [[include("${CMAKE_CURRENT_LIST_DIR}/narrowscope-targets.cmake")]] @ONLY)
write_basic_package_version_file(narrowscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/narrowscope-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/narrowscope-config-version.cmake"
        DESTINATION "${config_folder}")
