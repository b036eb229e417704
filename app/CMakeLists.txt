find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
# Debian describes ImGui to pkg-config. conda-forge's CMake package would ask for Vulkan and SDL, which we do not use.
add_library(narrowscope_imgui INTERFACE)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
if(imgui_FOUND)
  target_link_libraries(narrowscope_imgui INTERFACE PkgConfig::imgui)
else()
  find_path(IMGUI_HEADERS imgui.h REQUIRED)
  find_library(IMGUI_LIBRARY imgui REQUIRED)
  target_include_directories(narrowscope_imgui SYSTEM INTERFACE "${IMGUI_HEADERS}")
  target_link_libraries(narrowscope_imgui INTERFACE "${IMGUI_LIBRARY}")
endif()

# The app's time goes to the engine and the graphics driver, so it trades optimisation for a quicker build.
# For the same reason it gets the address sanitizer alone.
set(options "$<$<CONFIG:Release>:-O1>" "$<$<CONFIG:Sanitize>:-O0>" "$<$<CONFIG:Sanitize>:-fno-sanitize=undefined>")
set(libraries glm::glm fmt::fmt tl::expected Threads::Threads)
set(headers <chrono> <filesystem> <fmt/format.h> <fmt/ranges.h> <tl/expected.hpp> "${PROJECT_SOURCE_DIR}/engine/world/world.hpp")
set(document "${CMAKE_CURRENT_SOURCE_DIR}/document/live_scene.hpp")

# The world's, the document's and the libraries' headers take longer to compile than most sources do.
narrowscope_add_base(narrowscope_document_base "${libraries}" "${options}" ${headers})
narrowscope_add_base(narrowscope_app_base "${libraries};nlohmann_json::nlohmann_json" "${options}"
                     ${headers} "${document}" <nlohmann/json.hpp>)
narrowscope_add_base(narrowscope_ui_base "${libraries};narrowscope_imgui" "${options}"
                     ${headers} "${document}" "${CMAKE_CURRENT_SOURCE_DIR}/ui/imgui_compat.hpp")
set(base_of_draw narrowscope_document_base)
set(base_of_document narrowscope_document_base)
set(base_of_ui narrowscope_ui_base)
narrowscope_add_layers(narrowscope_app_base narrowscope_world ${NARROWSCOPE_APP_LAYERS})
foreach(layer lessons ui cli)
  target_compile_options(narrowscope_${layer} PRIVATE "$<$<CONFIG:Release>:-Og>")
endforeach()

# These two handle every line of a large scene in every frame. GCC 12 crashes on a header precompiled at another level.
set_source_files_properties(draw/draw_list.cpp render/batches.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>"
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

include(FormatDependencies)
include(WindowDependencies)

add_executable(narrowscope cli/main.cpp)
target_link_libraries(narrowscope PRIVATE narrowscope_cli)
target_compile_options(narrowscope PRIVATE ${NARROWSCOPE_WARNINGS})
