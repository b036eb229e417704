cmake_minimum_required(VERSION 3.25)
project(record_bullet LANGUAGES CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
add_executable(record_bullet main.cpp)
target_compile_features(record_bullet PRIVATE cxx_std_17)
target_include_directories(record_bullet PRIVATE ../../capture)
target_link_libraries(record_bullet PRIVATE PkgConfig::bullet)
