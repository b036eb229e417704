cmake_minimum_required(VERSION 3.25)
project(narrowscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A sandbox and visual debugger for collision detection")

option(NARROWSCOPE_APP "Build the window and the command line, not only the engine" ON)
option(NARROWSCOPE_TESTS "Build the tests and benchmarks" OFF)
option(NARROWSCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(NARROWSCOPE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompilerSettings)
include(Layers)

find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(engine)
if(NARROWSCOPE_APP)
  add_subdirectory(app)
endif()
if(NARROWSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NARROWSCOPE_APP)
  add_subdirectory(tests/benchmarks)
endif()
