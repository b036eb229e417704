# Libraries behind the renderer and the window.
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(Freetype REQUIRED)
find_package(Fontconfig REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)

set(glad_dir "${PROJECT_BINARY_DIR}/glad")
# Generated while configuring, so that editors and the linter find the header before any build.
if(NOT EXISTS "${glad_dir}/src/gl.c")
  execute_process(COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
                          --out-path "${glad_dir}" c COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(narrowscope_glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(narrowscope_glad SYSTEM PUBLIC "${glad_dir}/include")

target_link_libraries(narrowscope_render PUBLIC narrowscope_glad)
target_link_libraries(narrowscope_ui PRIVATE PkgConfig::imgui PkgConfig::stb Freetype::Freetype Fontconfig::Fontconfig
                                             glfw ${CMAKE_DL_LIBS})
target_compile_definitions(narrowscope_ui PRIVATE NARROWSCOPE_WINDOW_VERSION="${PROJECT_VERSION}")
