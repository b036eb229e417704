#include "app/ui/view3d.hpp"

#include "app/render/renderer.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

Vec2 as_vec2(ImVec2 value) {
    return {value.x, value.y};
}

void draw_plate(const Theme& theme, const ImRect& area) {
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, packed(theme.panel.with_alpha(0.84)), theme.px(4));
}

/// Each label takes the first free corner around its point, or is left out.
void draw_view_labels(const Theme& theme, const View3d& view, const ImRect& area, const DrawList& list,
                      std::vector<ImRect> taken) {
    constexpr std::size_t most_labels = 200;
    const ImVec2 padding{theme.px(5), theme.px(2)};
    const float gap = theme.px(6);
    for (const DrawLabel& label : list.labels) {
        const auto at = view.project(label.position);
        if (!at || !area.Contains(*at) || taken.size() > most_labels) continue;
        const ImVec2 size = text_size(label.text) + padding * 2;
        for (const ImVec2 offset : {ImVec2{gap, -gap - size.y}, ImVec2{gap, gap}, ImVec2{-gap - size.x, -gap - size.y},
                                    ImVec2{-gap - size.x, gap}}) {
            const ImVec2 corner{std::floor(at->x + offset.x), std::floor(at->y + offset.y)};
            const ImRect plate{corner, corner + size};
            const auto covers = [&](const ImRect& other) { return other.Overlaps(plate); };
            if (!area.Contains(plate) || std::any_of(taken.begin(), taken.end(), covers)) continue;
            draw_plate(theme, plate);
            draw_text(corner + padding, label.text, theme.legible(label.colour.with_alpha(1)));
            taken.push_back(plate);
            break;
        }
    }
}

/// Flows along the bottom, so that it covers little of the scene. Returns the area that it covers.
ImRect draw_view_legend(const Theme& theme, const ImRect& area, const DrawList& list) {
    if (list.legend.empty()) return {};
    const float mark = ImGui::GetFontSize();
    const ImVec2 padding{theme.px(8), theme.px(5)};
    const float room = area.GetWidth() - theme.px(100);
    std::vector<ImVec2> places;
    ImVec2 pen;
    ImVec2 size;
    for (const LegendEntry& entry : list.legend) {
        const float width = mark + theme.px(5) + text_size(entry.text).x;
        if (pen.x > 0 && pen.x + width > room) pen = {0, pen.y + mark + theme.px(4)};
        places.push_back(pen);
        size = ImMax(size, pen + ImVec2{width, mark});
        pen.x += width + theme.px(14);
    }
    size += padding * 2;
    const ImVec2 corner{area.Min.x + theme.px(8), area.Max.y - theme.px(8) - size.y};
    draw_plate(theme, {corner, corner + size});
    for (std::size_t i = 0; i < places.size(); ++i) {
        const LegendEntry& entry = list.legend[i];
        const ImVec2 at = corner + padding + places[i];
        const Colour colour = entry.mark == LegendMark::solid && entry.colour != palette::ink
                                  ? entry.colour
                                  : theme.legible(entry.colour);
        draw_legend_mark(*ImGui::GetWindowDrawList(), at, mark, entry.mark, colour);
        draw_text(at + ImVec2{mark + theme.px(5), 0}, entry.text, theme.text);
    }
    return {corner, corner + size};
}

/// Stacked upwards from `bottom`. Adds the areas that they cover to `taken`.
void draw_colour_scales(const Theme& theme, ImVec2 bottom, const DrawList& list, std::vector<ImRect>& taken) {
    const ImVec2 padding{theme.px(8), theme.px(5)};
    const ImVec2 bar{theme.px(190), theme.px(9)};
    const float line = ImGui::GetFontSize() + theme.px(2);
    for (const ColourScale& scale : list.scales) {
        const ImRect plate{{bottom.x, bottom.y - 2 * line - bar.y - 2 * padding.y},
                           {bottom.x + bar.x + 2 * padding.x, bottom.y}};
        const ImVec2 corner = plate.Min + padding;
        draw_plate(theme, plate);
        draw_text(corner, scale.title, theme.text);
        for (std::size_t stop = 0; stop < 3; ++stop) {
            const float share = static_cast<float>(stop) / 2;
            const std::string& label = scale.labels[stop];
            draw_text(corner + ImVec2{share * (bar.x - text_size(label).x), line + bar.y + theme.px(2)}, label,
                      theme.text);
            if (stop == 2) break;
            const ImVec2 from = corner + ImVec2{share * bar.x, line};
            const ImU32 left = packed(scale.colours[stop]);
            const ImU32 right = packed(scale.colours[stop + 1]);
            ImGui::GetWindowDrawList()->AddRectFilledMultiColor(from, from + ImVec2{bar.x / 2, bar.y}, left, right,
                                                                right, left);
        }
        taken.push_back(plate);
        bottom.y = plate.Min.y - theme.px(4);
    }
}

void draw_view_notes(const Theme& theme, const ImRect& area, const DrawList& list) {
    const ImVec2 padding{theme.px(8), theme.px(4)};
    ImVec2 corner = area.Min + ImVec2{theme.px(8), theme.px(8)};
    for (const std::string& note : list.notes) {
        const std::string words = fmt::format("{}  {}", icon::info, note);
        const float width = std::min(text_size(words).x, area.GetWidth() - theme.px(32));
        const ImVec2 size = ImVec2{width, ImGui::GetFontSize()} + padding * 2;
        draw_plate(theme, {corner, corner + size});
        draw_fitted_text(corner + padding, width, words, theme.warning);
        corner.y += size.y + theme.px(4);
    }
}

void draw_compass(const Theme& theme, const ImRect& area, const Camera& camera) {
    const ImVec2 centre = area.Max - ImVec2{theme.px(38), theme.px(38)};
    const Mat3 axes = camera.axes();
    for (int axis = 0; axis < 3; ++axis) {
        const ImVec2 along{static_cast<float>(axes[0][axis]), static_cast<float>(-axes[1][axis])};
        const Colour colour = theme.muted.with_alpha(axes[2][axis] < -0.1 ? 0.5 : 1);
        const std::string_view name = std::string_view("XYZ").substr(axis, 1);
        ImGui::GetWindowDrawList()->AddLine(centre, centre + along * theme.px(19), packed(colour), theme.scale * 1.5F);
        draw_text(centre + along * theme.px(27) - text_size(name) / 2, name, colour);
    }
}

}  // namespace

void face_the_plane(Camera& camera) {
    camera.orthographic = true;
    camera.yaw = 0;
    camera.pitch = camera.up_axis == UpAxis::y ? 0 : pi / 2;
}

View3d::View3d() = default;
View3d::~View3d() = default;

void View3d::show(Ui& ui, const char* name, const DrawList& list, ImVec2 size, const ViewStyle& style) {
    interact(ui, name, size, style);
    draw(ui, list, style);
}

void View3d::interact(Ui& ui, const char* name, ImVec2 size, const ViewStyle& style) {
    corner_ = ImGui::GetCursorScreenPos();
    size_ = {std::max(1.0F, std::floor(size.x)), std::max(1.0F, std::floor(size.y))};
    if (ui.flat) face_the_plane(camera);
    if (to_frame_) camera.frame(*std::exchange(to_frame_, std::nullopt), size_.x / size_.y);

    with_overlap_allowed([&] {
        ImGui::InvisibleButton(name, size_,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
    });
    name_item(ui, name);
    hovered_ = is_overlapped_item_hovered();

    const ImGuiIO& io = ImGui::GetIO();
    const bool orbits = io.MouseDown[ImGuiMouseButton_Right] || io.KeyAlt || style.left_orbits;
    const bool pans = io.MouseDown[ImGuiMouseButton_Middle] || (orbits && (io.KeyShift || ui.flat));
    if (ImGui::IsItemActivated()) {
        navigating_ = orbits || pans;
    } else if (!ImGui::IsItemActive()) {
        navigating_ = false;
    } else if (navigating_ && pans) {
        camera.pan(as_vec2(io.MouseDelta), this->size());
    } else if (navigating_) {
        camera.orbit(as_vec2(io.MouseDelta / ui.theme.scale));
    }
    if (hovered_ && io.MouseWheel != 0) {
        constexpr Real zoom_per_notch = 0.87;
        camera.zoom(std::pow(zoom_per_notch, io.MouseWheel), as_vec2(io.MousePos - corner_), this->size());
    }
    if (hovered_) claim_mouse_wheel();
}

void View3d::draw(Ui& ui, const DrawList& unlit, const ViewStyle& style) {
    const std::optional<DrawList> lit =
        ui.spotlight.empty() ? std::nullopt : spotlit(unlit, ui.spotlight, style.whole_scene);
    const DrawList& list = lit ? *lit : unlit;
    const Theme& theme = ui.theme;
    if (!target_) target_ = std::make_unique<RenderTarget>();
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const RenderSettings settings{.width = std::max(1, static_cast<int>(size_.x * density)),
                                  .height = std::max(1, static_cast<int>(size_.y * density)),
                                  .pixel_scale = theme.scale * density * (ui.presenting ? 1.4F : 1),
                                  .dark = theme.dark,
                                  .grid = style.grid && !ui.flat,
                                  .shadows = style.shadows && !ui.flat,
                                  .sky = theme.sky,
                                  .ground = theme.ground};
    ui.renderer.draw(list, camera, settings, *target_);

    const ImRect area{corner_, corner_ + size_};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddImageRounded(texture_id(target_->texture()), area.Min, area.Max, {0, 1}, {1, 0}, IM_COL32_WHITE,
                           theme.px(6));
    canvas.PushClipRect(area.Min, area.Max, true);
    const FontScope font(theme.fonts.small);
    const ImRect legend = style.legend ? draw_view_legend(theme, area, list) : ImRect{};
    std::vector<ImRect> taken{legend};
    const float above_legend = legend.GetHeight() > 0 ? legend.Min.y - theme.px(4) : area.Max.y - theme.px(8);
    draw_colour_scales(theme, {area.Min.x + theme.px(8), above_legend}, list, taken);
    draw_view_labels(theme, *this, area, list, std::move(taken));
    draw_view_notes(theme, area, list);
    if (style.axes) draw_compass(theme, area, camera);
    canvas.PopClipRect();
}

Ray View3d::ray_at(ImVec2 position) const {
    return camera.ray_through(as_vec2(position - corner_), size());
}

std::optional<ImVec2> View3d::project(const Vec3& point) const {
    const auto pixel = camera.project(point, size());
    if (!pixel) return std::nullopt;
    return corner_ + ImVec2{static_cast<float>(pixel->x), static_cast<float>(pixel->y)};
}

}  // namespace narrowscope::ui
