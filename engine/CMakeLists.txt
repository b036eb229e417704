pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r)
pkg_check_modules(highway REQUIRED libhwy)
find_package(TBB REQUIRED)

# The shared library is made of these same objects, and shows none of their names.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Under the sanitizers, the linker would otherwise give the engine the unoptimised copies of GLM that the tests hold.
narrowscope_add_base(narrowscope_engine_base glm::glm "$<$<CONFIG:Sanitize>:-DGLM_FORCE_INLINE>")
narrowscope_add_layers(narrowscope_engine_base "" ${NARROWSCOPE_ENGINE_LAYERS})
target_link_libraries(narrowscope_core PRIVATE TBB::tbb)
target_link_libraries(narrowscope_shapes PRIVATE PkgConfig::qhull)
foreach(layer shapes rigid)
  target_include_directories(narrowscope_${layer} SYSTEM PRIVATE ${highway_INCLUDE_DIRS})
endforeach()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would read two numbers at once that were just written singly, which stalls the processor.
  foreach(layer shapes algorithms narrowphase)
    target_compile_options(narrowscope_${layer} PRIVATE -fno-tree-vectorize)
  endforeach()
endif()
# They include themselves, once for each instruction set.
set_source_files_properties(shapes/vertex_lanes.cpp rigid/lane_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(NARROWSCOPE_SANITIZE)
  # With a check on each of its inlined temporaries, it takes minutes to compile. It keeps the library's assertions.
  set_source_files_properties(rigid/lane_kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
