# Libraries behind the renderer and the window.
find_package(glfw3 3.3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Freetype REQUIRED)
find_package(Fontconfig REQUIRED)

# conda-forge has the loader ready-made. Debian has its generator, which runs while configuring, so that editors and the
# linter find the header before any build.
find_package(glad CONFIG QUIET)
if(NOT TARGET glad::glad)
  find_program(GLAD_PROGRAM glad REQUIRED)
  set(glad_dir "${PROJECT_BINARY_DIR}/glad")
  if(NOT EXISTS "${glad_dir}/src/gl.c")
    execute_process(COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
                            --out-path "${glad_dir}" c COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(narrowscope_glad STATIC "${glad_dir}/src/gl.c")
  target_include_directories(narrowscope_glad SYSTEM PUBLIC "${glad_dir}/include")
  add_library(glad::glad ALIAS narrowscope_glad)
endif()

target_link_libraries(narrowscope_render PUBLIC glad::glad)
target_link_libraries(narrowscope_ui PRIVATE narrowscope_imgui PNG::PNG Freetype::Freetype Fontconfig::Fontconfig
                                             glfw ${CMAKE_DL_LIBS})
target_compile_definitions(narrowscope_ui PRIVATE NARROWSCOPE_WINDOW_VERSION="${PROJECT_VERSION}")
