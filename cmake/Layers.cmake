# The source folders, lowest first. A folder includes only the folders before it.
set(NARROWSCOPE_ENGINE_LAYERS core spatial shapes algorithms narrowphase broadphase rigid soft queries world)
set(NARROWSCOPE_APP_LAYERS draw document formats playback explain lessons render ui cli)

set(NARROWSCOPE_COMMON_HEADERS
    <algorithm> <array> <cassert> <cmath> <cstdint> <functional> <limits> <map> <memory> <numbers> <numeric>
    <optional> <span> <string> <string_view> <utility> <variant> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

# Compiles the common headers and ARGN once, for every target that names `target` as its base.
# `libraries` supply the headers' paths and definitions; `options` go to all those targets.
function(narrowscope_add_base target libraries options)
  file(CONFIGURE OUTPUT "${target}.cpp" CONTENT "")
  add_library(${target} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC ${libraries})
  target_compile_options(${target} PRIVATE ${NARROWSCOPE_WARNINGS} ${options})
  target_precompile_headers(${target} PRIVATE ${NARROWSCOPE_COMMON_HEADERS} ${ARGN})
  set_target_properties(${target} PROPERTIES BASE_OPTIONS "${options}")
endfunction()

function(narrowscope_use_base target base)
  get_target_property(options ${base} BASE_OPTIONS)
  target_compile_options(${target} PRIVATE ${NARROWSCOPE_WARNINGS} ${options})
  target_link_libraries(${target} PUBLIC ${base})
  target_precompile_headers(${target} REUSE_FROM ${base})
endfunction()

# Makes the library narrowscope_<layer> from each named folder, linked to the layer before it.
# The variable base_of_<layer> overrides `default_base`.
function(narrowscope_add_layers default_base below)
  foreach(layer IN LISTS ARGN)
    set(base ${default_base})
    if(DEFINED base_of_${layer})
      set(base ${base_of_${layer}})
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(NOT sources)
      get_target_property(sources ${base} SOURCES)
    endif()
    add_library(narrowscope_${layer} STATIC ${sources})
    narrowscope_use_base(narrowscope_${layer} ${base})
    target_link_libraries(narrowscope_${layer} PUBLIC ${below})
    set(below narrowscope_${layer})
  endforeach()
endfunction()
