pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r)

narrowscope_add_base(narrowscope_engine_base glm::glm "")
narrowscope_add_layers(narrowscope_engine_base "" ${NARROWSCOPE_ENGINE_LAYERS})
target_link_libraries(narrowscope_shapes PRIVATE PkgConfig::qhull)

add_library(narrowscope::engine ALIAS narrowscope_world)
