/// OpenGL's functions, through glad 2 or the earlier glad that conda-forge has.
#pragma once

#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

namespace narrowscope {

/// Returns whether the current context offers OpenGL 3.3.
inline bool load_opengl(void (*(*find_function)(const char*))()) {
#if __has_include(<glad/gl.h>)
    return gladLoadGL(find_function) >= GLAD_MAKE_VERSION(3, 3);
#else
    static const auto find = find_function;
    return gladLoadGLLoader([](const char* name) { return reinterpret_cast<void*>(find(name)); }) != 0 &&
           GLAD_GL_VERSION_3_3 != 0;
#endif
}

}  // namespace narrowscope
