#include "app/render/renderer.hpp"

#include "app/draw/model.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cstddef>

namespace narrowscope {
namespace {

constexpr GLuint attribute_count = 7;
constexpr int frames_kept = 240;

bool is_software_renderer() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const std::array marks{"llvmpipe", "softpipe", "SwiftShader", "Software"};
    return std::any_of(marks.begin(), marks.end(), [&](const char* mark) { return name.find(mark) != name.npos; });
}

void reset_attributes() {
    for (GLuint location = 0; location < attribute_count; ++location)
        glDisableVertexAttribArray(location);
}

glm::vec4 as_shares(Colour colour) {
    return glm::vec4{colour.r, colour.g, colour.b, colour.a} / 255.0F;
}

/// In the shaders' space, where the eye is one unit from the target.
glm::dmat4 projection_of(const Camera& camera, Real aspect) {
    constexpr Real half_height = Camera::half_view_tangent;
    const Real nearest = camera.near_distance() / camera.distance;
    const Real farthest = camera.far_distance() / camera.distance;
    if (!camera.orthographic) return glm::perspective(2 * std::atan(half_height), aspect, nearest, farthest);
    return glm::ortho(-aspect * half_height, aspect * half_height, -half_height, half_height, nearest, farthest);
}

/// Sets the uniforms of one program, which it makes current.
class Uniforms {
public:
    explicit Uniforms(const GlObject& program) : program_(program.id()) { glUseProgram(program_); }

    void set(const char* name, bool value) const { glUniform1i(at(name), value ? 1 : 0); }
    void set(const char* name, Real value) const { glUniform1f(at(name), static_cast<float>(value)); }
    void set(const char* name, const glm::vec2& value) const { glUniform2fv(at(name), 1, &value.x); }
    void set(const char* name, const Vec3& value) const { glUniform3fv(at(name), 1, &glm::vec3{value}[0]); }
    void set(const char* name, Colour value) const { glUniform4fv(at(name), 1, &as_shares(value)[0]); }
    void set(const char* name, const Mat3& value) const {
        glUniformMatrix3fv(at(name), 1, GL_FALSE, &glm::mat3{value}[0][0]);
    }
    void set(const char* name, const glm::dmat4& value) const {
        glUniformMatrix4fv(at(name), 1, GL_FALSE, &glm::mat4{value}[0][0]);
    }

private:
    [[nodiscard]] GLint at(const char* name) const { return glGetUniformLocation(program_, name); }

    GLuint program_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(const std::filesystem::path& shader_folder) {
    auto renderer = std::make_unique<Renderer>();
    const std::array programs{std::tuple{&renderer->solid_program_, "solid.vert", "solid.frag"},
                              std::tuple{&renderer->shadow_program_, "solid.vert", "shadow.frag"},
                              std::tuple{&renderer->edge_program_, "edge.vert", "stroke.frag"},
                              std::tuple{&renderer->stroke_program_, "stroke.vert", "stroke.frag"},
                              std::tuple{&renderer->floor_program_, "floor.vert", "floor.frag"}};
    for (const auto& [program, vertex, fragment] : programs) {
        auto linked = load_program(shader_folder, vertex, fragment);
        if (!linked) return failure("{}", linked.error());
        *program = std::move(*linked);
    }
    Uniforms(renderer->shadow_program_).set("from_light", true);
    if (is_software_renderer()) {
        renderer->multisampling = false;
        renderer->shadow_size_ = 1024;
    }

    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, renderer->shadow_size_, renderer->shadow_size_, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map_.id(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return renderer;
}

void Renderer::draw(const DrawList& list, const Camera& camera, const RenderSettings& settings, RenderTarget& target) {
    make_batches(list, camera, settings.dark, batches_);
    const Batches& batches = batches_;
    set_frame_uniforms(camera, settings, batches.casters);
    glBindVertexArray(attributes_.id());
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (settings.shadows) draw_shadow_map(batches);

    target.begin(settings.width, settings.height, multisampling);
    const glm::vec4 sky = as_shares(settings.sky);
    glClearColor(sky.x, sky.y, sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.id());
    glUseProgram(solid_program_.id());
    draw_surfaces(batches.opaque);

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (const DrawSolid& plane : batches.planes)
        draw_plane(plane, camera, settings);
    if (batches.planes.empty() && settings.grid)
        draw_plane({Plane{}, {Vec3{0}, upright_rotation(camera.up_axis)}, {0, 0, 0, 0}}, camera, settings);

    glDepthMask(GL_FALSE);
    draw_edges(batches.opaque);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        Uniforms(edge_program_).set("hidden", hidden);
        Uniforms(solid_program_).set("hidden", hidden);
        draw_surfaces(batches.translucent);
        draw_edges(batches.translucent);
    }
    draw_strokes(batches);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    target.end();
}

void Renderer::end_frame() {
    for (auto& [key, model] : models_)
        ++model.idle_frames;
    std::erase_if(models_, [](const auto& entry) { return entry.second.idle_frames > frames_kept; });
}

void Renderer::set_frame_uniforms(const Camera& camera, const RenderSettings& settings, const Aabb& casters) {
    const Mat3 axes = camera.axes();
    const glm::dmat4 view = glm::lookAt(axes[2], Vec3{0}, axes[1]);
    const glm::dmat4 projection = projection_of(camera, Real(settings.width) / settings.height);

    // The shadow map covers the casters near the target. It moves in whole steps, so that shadows do not shimmer.
    const Quat upright = upright_rotation(camera.up_axis);
    const Vec3 light = upright * normalize(Vec3{-0.3, 1, 0.42});
    const Real spread = casters.empty() ? 1 : length(glm::max(abs(casters.min), abs(casters.max)));
    const Real radius = std::clamp(std::ceil(spread * 8) / 8, 0.25, 1.0);
    constexpr Real light_depth = 6;
    const glm::dmat4 to_light = glm::ortho(-radius, radius, -radius, radius, -light_depth, light_depth) *
                                glm::lookAt(Vec3{0}, -light, upright * z_axis);

    for (const GlObject* program :
         {&solid_program_, &shadow_program_, &edge_program_, &stroke_program_, &floor_program_}) {
        const Uniforms uniforms(*program);
        uniforms.set("view", view);
        uniforms.set("projection", projection);
        uniforms.set("to_light", to_light);
        uniforms.set("eye", axes[2]);
        uniforms.set("orthographic", camera.orthographic);
        uniforms.set("up", camera.up());
        uniforms.set("light_direction", light);
        uniforms.set("view_size", glm::vec2{settings.width, settings.height});
        uniforms.set("pixel_scale", Real{settings.pixel_scale});
        uniforms.set("shadow_texel", settings.shadows ? 1.0 / shadow_size_ : 0.0);
        uniforms.set("shadow_offset", 5 * radius / shadow_size_);
    }
}

const Renderer::LoadedModel& Renderer::loaded(const ModelKey& key, const Shape& shape) {
    const auto [place, is_new] = models_.try_emplace(key);
    LoadedModel& entry = place->second;
    entry.idle_frames = 0;
    if (!is_new) return entry;

    const Model model = model_of(shape);
    std::vector<std::array<ModelPoint, 2>> edge_vertices;
    for (const auto& edge : model.edges)
        edge_vertices.insert(edge_vertices.end(), 6, edge);
    upload(entry.triangles, model.triangles, GL_STATIC_DRAW);
    upload(entry.edges, edge_vertices, GL_STATIC_DRAW);
    entry.shape = shape;
    entry.triangle_vertices = static_cast<GLsizei>(model.triangles.size());
    entry.edge_vertices = static_cast<GLsizei>(edge_vertices.size());
    entry.closed = model.closed;
    return entry;
}

void Renderer::bind_instances(const std::vector<Instance>& instances) {
    upload(stream_, instances, GL_STREAM_DRAW);
    set_attribute(2, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, position), true);
    set_attribute(3, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, rotation), true);
    set_attribute(4, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, scale), true);
    set_attribute(5, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, colour), true);
    set_attribute(6, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, edge), true);
}

void Renderer::draw_surfaces(const SurfaceBatches& surfaces) {
    for (const auto& [key, batch] : surfaces.solids) {
        const LoadedModel& model = loaded(key, batch.shape);
        if (model.closed) glEnable(GL_CULL_FACE);
        bind_instances(batch.instances);
        glBindBuffer(GL_ARRAY_BUFFER, model.triangles.id());
        set_attribute(0, 4, GL_FLOAT, sizeof(ModelVertex), offsetof(ModelVertex, point));
        set_attribute(1, 3, GL_FLOAT, sizeof(ModelVertex), offsetof(ModelVertex, normal));
        glDrawArraysInstanced(GL_TRIANGLES, 0, model.triangle_vertices, static_cast<GLsizei>(batch.instances.size()));
        glDisable(GL_CULL_FACE);
    }
    if (surfaces.triangles.empty()) return;

    // Free triangles are one model that stays where it is, with a colour at each vertex.
    reset_attributes();
    upload(stream_, surfaces.triangles, GL_STREAM_DRAW);
    set_attribute(0, 3, GL_FLOAT, sizeof(TriangleVertex), offsetof(TriangleVertex, position));
    set_attribute(1, 3, GL_FLOAT, sizeof(TriangleVertex), offsetof(TriangleVertex, normal));
    set_attribute(5, 4, GL_UNSIGNED_BYTE, sizeof(TriangleVertex), offsetof(TriangleVertex, colour));
    glVertexAttrib3f(2, 0, 0, 0);
    glVertexAttrib4f(3, 0, 0, 0, 1);
    glVertexAttrib4f(4, 1, 1, 1, 0);
    glVertexAttrib4f(6, 0, 0, 0, 0);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(surfaces.triangles.size()));
}

void Renderer::draw_edges(const SurfaceBatches& surfaces) {
    constexpr GLsizei most_thick_edges = 120;
    const Uniforms uniforms(edge_program_);
    for (const auto& [key, batch] : surfaces.solids) {
        const LoadedModel& model = loaded(key, batch.shape);
        if (model.edge_vertices == 0) continue;
        uniforms.set("crowded", model.edge_vertices / 6 > most_thick_edges);
        bind_instances(batch.instances);
        glBindBuffer(GL_ARRAY_BUFFER, model.edges.id());
        set_attribute(0, 4, GL_FLOAT, 2 * sizeof(ModelPoint), 0);
        set_attribute(1, 4, GL_FLOAT, 2 * sizeof(ModelPoint), sizeof(ModelPoint));
        glDrawArraysInstanced(GL_TRIANGLES, 0, model.edge_vertices, static_cast<GLsizei>(batch.instances.size()));
    }
}

void Renderer::draw_plane(const DrawSolid& plane, const Camera& camera, const RenderSettings& settings) {
    const Transform frame(plane.pose);
    const Vec3 target = frame.local_point(camera.target);
    const Real eye_height = frame.local_point(camera.eye()).y;
    const Real extent = std::max(camera.distance, std::abs(eye_height));

    // Cells are a power of ten; the finer lines fade as the next power takes over.
    const Real level = std::log10(extent / 3.5);
    const Real cell = std::pow(10.0, std::floor(level));
    const Vec2 on_grid = glm::mod(Vec2{target.x, target.z} / cell, 10.0);

    // Seen from inside, a half-space would hide everything, so only its grid is drawn.
    const bool from_above = camera.orthographic ? dot(camera.axes()[2], frame.basis[1]) > 0 : eye_height > 0;
    const bool solid = plane.colour.a == 255 && from_above;
    const Colour tint = blend(settings.ground, plane.colour, plane.colour.a == 255 ? 0.12 : 0.25);
    const Colour fill = tint.with_alpha(from_above ? std::min(1.0, plane.colour.a / 110.0) : 0);
    const Colour ink = plane.outline.a != 0 ? plane.outline : palette::ink;

    const Uniforms uniforms(floor_program_);
    uniforms.set("centre", (frame.point({target.x, 0, target.z}) - camera.target) / camera.distance);
    uniforms.set("axes", frame.basis);
    uniforms.set("reach", 2.6 * extent / camera.distance);
    uniforms.set("grid", Vec3{on_grid, camera.distance / cell});
    uniforms.set("fine_strength", 0.75 * (1 - square(level - std::floor(level))));
    uniforms.set("fill", fill);
    uniforms.set(
        "line_colour",
        (settings.dark ? ink : palette::for_light_background(ink)).with_alpha(plane.outline.a != 0 ? 0.45 : 0.15));
    reset_attributes();
    glDepthMask(solid ? GL_TRUE : GL_FALSE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Renderer::draw_strokes(const Batches& batches) {
    if (batches.strokes.empty()) return;
    reset_attributes();
    upload(stroke_buffer_, batches.strokes, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, stroke_texture_.id());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, stroke_buffer_.id());
    constexpr std::size_t corners = 6;
    const auto count = static_cast<GLsizei>(corners * batches.strokes.size());
    const auto first = static_cast<GLint>(corners * batches.first_showing_through);

    const Uniforms uniforms(stroke_program_);
    uniforms.set("hidden", true);
    glDepthFunc(GL_GREATER);
    glDrawArrays(GL_TRIANGLES, first, count - first);
    uniforms.set("hidden", false);
    glDepthFunc(GL_LEQUAL);
    glDrawArrays(GL_TRIANGLES, 0, count);
}

void Renderer::draw_shadow_map(const Batches& batches) {
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_.id());
    glViewport(0, 0, shadow_size_, shadow_size_);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(shadow_program_.id());
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    draw_surfaces(batches.opaque);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

}  // namespace narrowscope
