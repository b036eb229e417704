/// A 3D view as a widget: its own camera and picture, with orbit, pan, zoom, labels, legend and notes.
#pragma once

#include "app/draw/camera.hpp"
#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope {
class RenderTarget;
}

namespace narrowscope::ui {

struct ViewStyle {
    bool grid = true;  ///< At y = 0, where the list has no plane.
    bool shadows = true;
    bool legend = true;
    bool axes = true;          ///< The compass in the corner.
    bool whole_scene = false;  ///< It takes a spotlight's overlays too.
    bool left_orbits = false;  ///< For views with nothing to pick.
};

/// The camera of flat mode: orthographic, with X to the right and Y up.
void face_the_plane(Camera& camera);

class View3d {
public:
    View3d();
    ~View3d();
    View3d(const View3d&) = delete;
    View3d& operator=(const View3d&) = delete;

    Camera camera;

    /// Places the view at ImGui's cursor, moves the camera and draws. Later items may be laid over it.
    void show(Ui& ui, const char* name, const DrawList& list, ImVec2 size, const ViewStyle& style = {});

    /// The two halves of `show`, for a caller whose list depends on the mouse.
    void interact(Ui& ui, const char* name, ImVec2 size, const ViewStyle& style = {});
    void draw(Ui& ui, const DrawList& unlit, const ViewStyle& style = {});

    /// Fits `box` in the view when that is next shown.
    void frame(const Aabb& box) { to_frame_ = box; }

    [[nodiscard]] bool hovered() const { return hovered_; }
    [[nodiscard]] bool navigating() const { return navigating_; }
    [[nodiscard]] ImVec2 corner() const { return corner_; }
    [[nodiscard]] Vec2 size() const { return {size_.x, size_.y}; }
    /// Both take or give window pixels.
    [[nodiscard]] Ray ray_at(ImVec2 position) const;
    [[nodiscard]] std::optional<ImVec2> project(const Vec3& point) const;

private:
    std::unique_ptr<RenderTarget> target_;
    std::optional<Aabb> to_frame_;
    ImVec2 corner_;
    ImVec2 size_{1, 1};
    bool hovered_ = false;
    bool navigating_ = false;
};

}  // namespace narrowscope::ui
