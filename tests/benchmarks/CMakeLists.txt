# narrowscope-bench: every file of this folder, with single-precision Bullet as the peer.
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(NOT bullet_FOUND)
  return()
endif()
find_package(glfw3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(narrowscope-bench ${sources} ../app/ui/headless_window.cpp)
narrowscope_use_base(narrowscope-bench narrowscope_app_base)
target_link_libraries(narrowscope-bench PRIVATE narrowscope_ui PkgConfig::bullet glfw)
add_dependencies(narrowscope-bench narrowscope)

if(NARROWSCOPE_TESTS AND NOT NARROWSCOPE_SANITIZE)
  # It fails on a wrong answer, and never on a time.
  add_test(NAME benchmarks COMMAND narrowscope-bench --quick --json)
else()
  set_target_properties(narrowscope-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
