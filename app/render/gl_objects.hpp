/// Owners of OpenGL objects. All of them need the context that made them to be current.
#pragma once

#include "app/document/result.hpp"

#include "app/render/gl_compat.hpp"

#include <filesystem>
#include <span>
#include <utility>

namespace narrowscope {

enum class GlKind { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

class GlObject {
public:
    explicit GlObject(GlKind kind);
    ~GlObject();
    GlObject(GlObject&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(id_, other.id_);
        return *this;
    }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GlKind kind_;
    GLuint id_ = 0;
};

/// Compiles and links two files of `folder`, each after that folder's common.glsl.
[[nodiscard]] Result<GlObject> load_program(const std::filesystem::path& folder, const char* vertex,
                                            const char* fragment);

/// Binds `buffer` and replaces its contents.
template <typename T>
void upload(const GlObject& buffer, const std::vector<T>& items, GLenum usage) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), usage);
}

/// Feeds an attribute from the bound buffer. Bytes are read as shares from 0 to 1.
void set_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset,
                   bool per_instance = false);

}  // namespace narrowscope
