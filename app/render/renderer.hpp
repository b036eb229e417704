/// Draws draw lists with OpenGL 3.3.
#pragma once

#include "app/render/batches.hpp"
#include "app/render/render_target.hpp"

namespace narrowscope {

struct RenderSettings {
    int width = 1;
    int height = 1;
    float pixel_scale = 1;  ///< Multiplies line widths and point sizes.
    bool dark = true;
    bool grid = true;  ///< At y = 0, where the list has no plane.
    bool shadows = true;
    Colour sky;
    Colour ground;
};

class Renderer {
public:
    /// Needs a current context with its functions loaded.
    [[nodiscard]] static Result<std::unique_ptr<Renderer>> create(const std::filesystem::path& shader_folder);

    /// Off at first on software renderers, where it makes a frame many times slower.
    bool multisampling = true;

    void draw(const DrawList& list, const Camera& camera, const RenderSettings& settings, RenderTarget& target);
    /// Frees the models that no view has drawn for a while. Call it once a frame.
    void end_frame();

private:
    struct LoadedModel {
        Shape shape;  ///< Keeps the key's address from being reused.
        GlObject triangles{GlKind::buffer};
        GlObject edges{GlKind::buffer};
        GLsizei triangle_vertices = 0;
        GLsizei edge_vertices = 0;
        bool closed = true;
        int idle_frames = 0;
    };

    void set_frame_uniforms(const Camera& camera, const RenderSettings& settings, const Aabb& casters);
    const LoadedModel& loaded(const ModelKey& key, const Shape& shape);
    void bind_instances(const std::vector<Instance>& instances);
    void draw_surfaces(const SurfaceBatches& surfaces);
    void draw_edges(const SurfaceBatches& surfaces);
    void draw_plane(const DrawSolid& plane, const Camera& camera, const RenderSettings& settings);
    void draw_strokes(const Batches& batches);
    void draw_shadow_map(const Batches& batches);

    GlObject solid_program_{GlKind::program};
    GlObject shadow_program_{GlKind::program};
    GlObject edge_program_{GlKind::program};
    GlObject stroke_program_{GlKind::program};
    GlObject floor_program_{GlKind::program};
    GlObject attributes_{GlKind::vertex_array};
    GlObject stream_{GlKind::buffer};
    Batches batches_;
    GlObject stroke_buffer_{GlKind::buffer};
    GlObject stroke_texture_{GlKind::texture};
    GlObject shadow_map_{GlKind::texture};
    GlObject shadow_framebuffer_{GlKind::framebuffer};
    int shadow_size_ = 2048;
    std::map<ModelKey, LoadedModel> models_;
};

}  // namespace narrowscope
