pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r)
pkg_check_modules(highway REQUIRED libhwy)
find_package(TBB REQUIRED)

narrowscope_add_base(narrowscope_engine_base glm::glm "")
narrowscope_add_layers(narrowscope_engine_base "" ${NARROWSCOPE_ENGINE_LAYERS})
target_link_libraries(narrowscope_core PRIVATE TBB::tbb)
target_link_libraries(narrowscope_shapes PRIVATE PkgConfig::qhull)
target_include_directories(narrowscope_rigid SYSTEM PRIVATE ${highway_INCLUDE_DIRS})
# It includes itself, once for each instruction set.
set_source_files_properties(rigid/lane_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(NARROWSCOPE_SANITIZE)
  # With a check on each of its inlined temporaries, it takes minutes to compile. It keeps the library's assertions.
  set_source_files_properties(rigid/lane_kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

add_library(narrowscope::engine ALIAS narrowscope_world)
