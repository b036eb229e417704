find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)

# The app's time goes to the engine and the graphics driver, so it trades optimisation for a quicker build.
narrowscope_add_base(narrowscope_app_base "glm::glm;fmt::fmt;tl::expected;Threads::Threads" "$<$<CONFIG:Release>:-O1>"
                     <chrono> <filesystem> <fmt/format.h> <tl/expected.hpp>)
narrowscope_add_layers(narrowscope_app_base narrowscope::engine ${NARROWSCOPE_APP_LAYERS})

include(FormatDependencies)
include(WindowDependencies)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/cli/main.cpp")
  add_executable(narrowscope cli/main.cpp)
  narrowscope_use_base(narrowscope narrowscope_app_base)
  target_link_libraries(narrowscope PRIVATE narrowscope_cli)
endif()
