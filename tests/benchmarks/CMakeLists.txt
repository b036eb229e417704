# narrowscope-bench: every file of this folder, with Bullet as the peer. It is built only when asked for by name.
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(NOT bullet_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(narrowscope-bench EXCLUDE_FROM_ALL ${sources})
target_compile_options(narrowscope-bench PRIVATE ${NARROWSCOPE_WARNINGS})
target_link_libraries(narrowscope-bench PRIVATE narrowscope_playback PkgConfig::bullet)
