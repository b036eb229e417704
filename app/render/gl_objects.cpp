#include "app/render/gl_objects.hpp"

#include "app/formats/files.hpp"

namespace narrowscope {
namespace {

Result<void> attach_shader(GLuint program, GLenum stage, const std::filesystem::path& file) {
    constexpr std::size_t longest_shader = 1U << 20U;
    const auto common = read_file(file.parent_path() / "common.glsl", longest_shader);
    if (!common) return failure("{}", common.error());
    const auto body = read_file(file, longest_shader);
    if (!body) return failure("{}", body.error());

    const std::array parts{"#version 330 core\n", common->c_str(), "\n#line 1\n", body->c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) return failure("{}: {}", file.string(), log.data());
    return {};
}

}  // namespace

GlObject::GlObject(GlKind kind) : kind_(kind) {
    switch (kind) {
    case GlKind::buffer: glGenBuffers(1, &id_); break;
    case GlKind::vertex_array: glGenVertexArrays(1, &id_); break;
    case GlKind::texture: glGenTextures(1, &id_); break;
    case GlKind::renderbuffer: glGenRenderbuffers(1, &id_); break;
    case GlKind::framebuffer: glGenFramebuffers(1, &id_); break;
    case GlKind::program: id_ = glCreateProgram(); break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
    case GlKind::buffer: glDeleteBuffers(1, &id_); break;
    case GlKind::vertex_array: glDeleteVertexArrays(1, &id_); break;
    case GlKind::texture: glDeleteTextures(1, &id_); break;
    case GlKind::renderbuffer: glDeleteRenderbuffers(1, &id_); break;
    case GlKind::framebuffer: glDeleteFramebuffers(1, &id_); break;
    case GlKind::program: glDeleteProgram(id_); break;
    }
}

Result<GlObject> load_program(const std::filesystem::path& folder, const char* vertex, const char* fragment) {
    GlObject program(GlKind::program);
    auto attached = attach_shader(program.id(), GL_VERTEX_SHADER, folder / vertex);
    if (attached) attached = attach_shader(program.id(), GL_FRAGMENT_SHADER, folder / fragment);
    if (!attached) return failure("{}", attached.error());

    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (linked != 0) return program;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program.id(), static_cast<GLsizei>(log.size()), nullptr, log.data());
    return failure("{} with {}: {}", (folder / vertex).string(), fragment, log.data());
}

void set_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset,
                   bool per_instance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                          static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset));  // NOLINT(performance-no-int-to-ptr)
    glVertexAttribDivisor(location, per_instance ? 1 : 0);
}

}  // namespace narrowscope
