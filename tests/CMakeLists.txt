find_package(Catch2 REQUIRED)

set(test_options "$<$<CONFIG:Release>:-O1>")
narrowscope_add_base(narrowscope_test_base "glm::glm;Catch2::Catch2" "${test_options}"
                     <random> "${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp")
target_compile_definitions(narrowscope_test_base PUBLIC NARROWSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  set(test_main Catch2::Catch2WithMain)
else()
  add_library(narrowscope_test_main STATIC support/main.cpp)
  target_compile_options(narrowscope_test_main PRIVATE -O0)
  target_link_libraries(narrowscope_test_main PUBLIC Catch2::Catch2)
  set(test_main narrowscope_test_main)
endif()

# Each source folder's tests are one program, test_<layer>, linked to that layer and those below it.
function(narrowscope_add_tests group)
  foreach(layer IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${group}/${layer}/*.cpp")
    if(sources)
      add_executable(test_${layer} ${sources})
      narrowscope_use_base(test_${layer} narrowscope_test_base)
      target_link_libraries(test_${layer} PRIVATE narrowscope_${layer} ${test_main})
      add_test(NAME ${group}/${layer} COMMAND test_${layer})
    endif()
  endforeach()
endfunction()

narrowscope_add_tests(engine ${NARROWSCOPE_ENGINE_LAYERS})
if(NARROWSCOPE_APP)
  narrowscope_add_tests(app ${NARROWSCOPE_APP_LAYERS})
  add_subdirectory(window)
endif()

if(TARGET test_cli)
  add_dependencies(test_cli narrowscope)
endif()
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
