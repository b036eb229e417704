find_package(Catch2 REQUIRED)

set(test_options "$<$<CONFIG:Release>:-Og>" "$<$<CONFIG:Sanitize>:-O0>" "$<$<CONFIG:Sanitize>:-fno-sanitize=undefined>")
set(test_headers <random> "${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp" "${PROJECT_SOURCE_DIR}/engine/world/world.hpp")
narrowscope_add_base(narrowscope_engine_test_base "glm::glm;Catch2::Catch2" "${test_options}" ${test_headers})
target_compile_definitions(narrowscope_engine_test_base PUBLIC NARROWSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  set(test_main Catch2::Catch2WithMain)
else()
  add_library(narrowscope_test_main STATIC support/main.cpp)
  target_compile_options(narrowscope_test_main PRIVATE -O0)
  target_link_libraries(narrowscope_test_main PUBLIC Catch2::Catch2)
  set(test_main narrowscope_test_main)
endif()

# Each source folder's tests are one program, test_<layer>, linked to that layer and those below it.
# The target <group>_tests builds them all.
function(narrowscope_add_tests group)
  add_custom_target(${group}_tests)
  foreach(layer IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${group}/${layer}/*.cpp")
    if(sources)
      add_executable(test_${layer} ${sources})
      narrowscope_use_base(test_${layer} narrowscope_${group}_test_base)
      target_link_libraries(test_${layer} PRIVATE narrowscope_${layer} ${test_main})
      add_test(NAME ${group}/${layer} COMMAND test_${layer})
      add_dependencies(${group}_tests test_${layer})
    endif()
  endforeach()
endfunction()

narrowscope_add_tests(engine ${NARROWSCOPE_ENGINE_LAYERS})
set_tests_properties(engine/world PROPERTIES COST 100)  # The longest start first.

add_executable(test_library library/engine_test.cpp)
narrowscope_use_base(test_library narrowscope_engine_test_base)
target_link_libraries(test_library PRIVATE narrowscope::engine ${test_main})
add_test(NAME library COMMAND test_library)
add_executable(use_engine "${PROJECT_SOURCE_DIR}/examples/use_engine/main.cpp")
target_compile_options(use_engine PRIVATE ${NARROWSCOPE_WARNINGS})
target_link_libraries(use_engine PRIVATE narrowscope::engine)

if(NARROWSCOPE_APP)
  narrowscope_add_base(narrowscope_app_test_base "narrowscope_engine_test_base;narrowscope_app_base" "${test_options}"
                       ${test_headers} <nlohmann/json.hpp> "${PROJECT_SOURCE_DIR}/app/document/live_scene.hpp")
  narrowscope_add_tests(app ${NARROWSCOPE_APP_LAYERS})
  add_subdirectory(interop)
  add_subdirectory(window)
  # The system's packages serve the system's Python, which need not be the first on the path.
  find_program(NARROWSCOPE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_test(NAME schema COMMAND "${NARROWSCOPE_SYSTEM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py"
                               $<TARGET_FILE:narrowscope>)
endif()

if(TARGET test_ui)
  find_package(glfw3 REQUIRED)
  target_link_libraries(test_ui PRIVATE glfw)
  set_tests_properties(app/ui PROPERTIES COST 100)
endif()
if(TARGET test_cli)
  add_dependencies(test_cli narrowscope)
endif()
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
