# Fails if a source folder includes a later one, or if the engine includes graphics, JSON or file headers.
# Run it with: cmake -P tests/check_layers.cmake
cmake_minimum_required(VERSION 3.25)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
include("${root}/cmake/Layers.cmake")

list(TRANSFORM NARROWSCOPE_ENGINE_LAYERS PREPEND "engine/" OUTPUT_VARIABLE engine_folders)
list(TRANSFORM NARROWSCOPE_APP_LAYERS PREPEND "app/" OUTPUT_VARIABLE app_folders)
set(folders ${engine_folders} ${app_folders})

# The engine may use GLM, Qhull and the standard library, less its files and streams.
# <cstdio> stays, because Qhull writes its messages to a FILE, here one in memory.
set(engine_headers "^(engine/.*|oneapi/tbb/.*|hwy/.*|glm/.*|libqhull_r/.*|[a-z_]+)$")
set(file_headers "^(filesystem|fstream|iostream)$")

file(GLOB_RECURSE files RELATIVE "${root}" "${root}/engine/*.[ch]pp" "${root}/app/*.[ch]pp")
if(NOT files)
  message(FATAL_ERROR "No sources found under ${root}")
endif()

foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+/[^/]+" folder "${file}")
  list(FIND folders "${folder}" rank)
  if(rank EQUAL -1)
    message(SEND_ERROR "${file}: its folder is not listed in cmake/Layers.cmake")
  endif()

  file(STRINGS "${root}/${file}" lines REGEX "^ *# *include|^namespace")
  foreach(line IN LISTS lines)
    if(line MATCHES "^namespace")
      break()  # Past here, an include is the text of some generated code.
    endif()
    string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]+).*" "\\1" header "${line}")
    string(REGEX MATCH "^[^/]+/[^/]+" included_folder "${header}")
    list(FIND folders "${included_folder}" included_rank)
    if(included_rank GREATER rank OR header MATCHES "^tests/|\\.\\./")
      message(SEND_ERROR "${file} includes ${header}, which is not in an earlier folder")
    elseif(file MATCHES "^engine/" AND (NOT header MATCHES "${engine_headers}" OR header MATCHES "${file_headers}"))
      message(SEND_ERROR "${file} includes ${header}, but the engine knows nothing of graphics, JSON or files")
    endif()
  endforeach()
endforeach()
