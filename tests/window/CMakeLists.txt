# Real mouse and key input to the real window, on a display of its own.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME window
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_window.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
add_test(NAME window/soft
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_soft_bodies.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window/soft PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
add_test(NAME window/query-objects
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_query_objects.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window/query-objects PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
add_test(NAME window/query-steps
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_query_steps.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window/query-steps PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
add_test(NAME window/filters
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_filters.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window/filters PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
add_test(NAME window/pruners
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
                 "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_pruners.py" $<TARGET_FILE:narrowscope>)
set_tests_properties(window/pruners PROPERTIES TIMEOUT 600 RESOURCE_LOCK display)
