# Real mouse and key input to the real window. Each test_<name>.py is the test window/<name>, on a display of its own.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "window/" name "${name}")
  add_test(NAME ${name}
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                   "${Python3_EXECUTABLE}" -B "${script}" $<TARGET_FILE:narrowscope>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
endforeach()
