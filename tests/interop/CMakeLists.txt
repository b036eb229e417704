# Robots, snapshots, captures and second opinions, through the command line. Each test_<name>.py is interop/<name>.
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(NARROWSCOPE_BULLET AND bullet_FOUND)
  add_executable(bullet_fixtures bullet_fixtures.cpp)
  add_executable(record_bullet "${PROJECT_SOURCE_DIR}/examples/record_bullet/main.cpp")
  foreach(program bullet_fixtures record_bullet)
    target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/capture")
    target_compile_options(${program} PRIVATE ${NARROWSCOPE_WARNINGS} -O0)
    target_link_libraries(${program} PRIVATE PkgConfig::bullet)
  endforeach()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name robots captures peers)
  add_test(NAME interop/${name}
           COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py" $<TARGET_FILE:narrowscope>)
endforeach()
