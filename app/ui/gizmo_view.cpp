#include "app/ui/gizmo_view.hpp"

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

std::string_view axis_letter(int axis) {
    return std::string_view("XYZ").substr(static_cast<std::size_t>(axis), 1);
}

std::string handle_name(GizmoHandle handle) {
    if (handle.kind == HandleKind::view) return "gizmo/view";
    return fmt::format("gizmo/{}{}", handle.kind == HandleKind::plane ? "across " : "", axis_letter(handle.axis));
}

Colour handle_colour(const Theme& theme, GizmoHandle handle) {
    if (handle.kind == HandleKind::view) return theme.text;
    return theme.legible(palette::frame_axes[static_cast<std::size_t>(handle.axis)]);
}

/// With a rim of the panel's colour, so that it stands out from pale and dark bodies alike.
void draw_rimmed_line(const Theme& theme, std::span<const ImVec2> points, Colour colour, float width, bool closed) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto count = static_cast<int>(points.size());
    const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
    canvas.AddPolyline(points.data(), count, packed(theme.panel.with_alpha(0.6)), flags, (width + 2) * theme.scale);
    canvas.AddPolyline(points.data(), count, packed(colour), flags, width * theme.scale);
}

void draw_handle_tip(const Theme& theme, GizmoMode mode, std::span<const ImVec2> shaft, Colour colour) {
    const ImVec2 run = shaft[1] - shaft[0];
    const ImVec2 along = run * ImInvLength(run, 0) * theme.px(5);
    const ImVec2 across{-along.y, along.x};
    const ImVec2 end = shaft[1];
    const std::vector<ImVec2> corners =
        mode == GizmoMode::move
            ? std::vector{end + along, end - along * 1.6F + across, end - along * 1.6F - across}
            : std::vector{end + along - across, end + along + across, end - along + across, end - along - across};
    draw_rimmed_line(theme, corners, colour, 1, true);
    ImGui::GetWindowDrawList()->AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), packed(colour));
}

/// Colour must not be the only cue to an axis.
void draw_handle_letter(const Theme& theme, int axis, ImVec2 centre, ImVec2 beside, Colour colour) {
    const FontScope font(theme.fonts.small);
    const ImVec2 at = beside + (beside - centre) * ImInvLength(beside - centre, 0) * theme.px(15);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, theme.px(7), packed(theme.panel.with_alpha(0.75)));
    draw_text(ImFloor(at - text_size(axis_letter(axis)) / 2), axis_letter(axis), colour);
}

void draw_handle(const DragFrame& frame, const Gizmo& gizmo, const HandleOutline& outline, bool lit) {
    const Theme& theme = frame.ui.theme;
    std::vector<ImVec2> points;
    for (const Vec2& pixel : outline.points)
        points.push_back(in_window(frame.view, pixel));
    const Colour plain = handle_colour(theme, outline.handle);
    const Colour colour = lit ? blend(plain, theme.text, 0.45) : plain;
    const bool ring = gizmo.mode == GizmoMode::rotate;
    const bool thin = outline.filled || outline.handle.kind == HandleKind::view;
    if (outline.filled) {
        ImGui::GetWindowDrawList()->AddConvexPolyFilled(points.data(), static_cast<int>(points.size()),
                                                        packed(colour.with_alpha(lit ? 0.9 : 0.45)));
    }
    draw_rimmed_line(theme, points, colour, (thin ? 1.25F : 2.5F) + (lit ? 1.5F : 0.0F), outline.filled);

    const ImVec2 grip = ring ? points[points.size() / 8] : (points[0] + points[points.size() / 2]) / 2;
    frame.ui.items[handle_name(outline.handle)] = {grip, grip};
    const std::optional<ImVec2> centre = frame.view.project(gizmo.frame.position);
    if (outline.handle.kind != HandleKind::axis || !centre) return;
    if (!ring) draw_handle_tip(theme, gizmo.mode, points, colour);
    draw_handle_letter(theme, outline.handle.axis, *centre, ring ? grip : points.back(), colour);
}

/// The slice of the ring that a turn has swept.
void draw_swept_angle(const DragFrame& frame, const GizmoDrag& drag, Colour colour) {
    const Vec3& centre = drag.gizmo().frame.position;
    const Vec3 in_plane = drag.first_offset() - dot(drag.first_offset(), drag.axis()) * drag.axis();
    const Vec3 spoke = drag.gizmo().size(frame.pointer) * unit_or(in_plane, perpendicular(drag.axis()));
    const Real angle = glm::radians(std::fmod(drag.degrees(), 360));
    constexpr int slices = 48;
    const auto rim = [&](int slice) {
        return frame.view.project(centre + glm::angleAxis(angle * slice / slices, drag.axis()) * spoke);
    };
    const std::optional<ImVec2> middle = frame.view.project(centre);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    // Smoothed edges would show as seams between the slices.
    const ImDrawListFlags flags = std::exchange(canvas.Flags, canvas.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (int slice = 0; slice <= slices && middle; ++slice) {
        const std::optional<ImVec2> from = rim(slice);
        const std::optional<ImVec2> to = rim(slice + 1);
        if (!from || !to) continue;
        if (slice < slices) canvas.AddTriangleFilled(*middle, *from, *to, packed(colour.with_alpha(0.35)));
        if (slice == 0 || slice == slices) canvas.AddLine(*middle, *from, packed(colour), 1.5F * frame.ui.theme.scale);
    }
    canvas.Flags = flags;
}

std::string amount_of(const GizmoDrag& drag) {
    const Transformation& change = drag.transformation();
    const GizmoHandle handle = drag.handle();
    if (drag.gizmo().mode == GizmoMode::rotate) return fmt::format("{:+.1f}°", drag.degrees());
    if (drag.gizmo().mode == GizmoMode::scale)
        return fmt::format("× {:.3f}", tied_factors(change.factors, Stretch::uniform).x);
    if (handle.kind == HandleKind::view) return fmt::format("{:.4g} m", distance(change.from, change.to));
    std::string words;
    for (int axis = 0; axis < 3; ++axis) {
        if (!drag.frees(axis)) continue;
        const Real shift = dot(change.to - change.from, drag.gizmo().axis(axis));
        words += fmt::format("{} {:+.4g}  ", axis_letter(axis), shift);
    }
    return words.substr(0, words.size() - 1) + "m";
}

void draw_amount(const DragFrame& frame, const std::string& words) {
    const Theme& theme = frame.ui.theme;
    const FontScope font(theme.fonts.mono);
    const ImVec2 padding{theme.px(6), theme.px(3)};
    const ImVec2 size = text_size(words) + padding * 2;
    const ImVec2 wanted = in_window(frame.view, frame.pointer.pixel) + ImVec2{theme.px(18), theme.px(18)};
    const ImVec2 corner = ImMax(frame.view.corner(), ImMin(wanted, in_window(frame.view, frame.view.size()) - size));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, packed(theme.panel.with_alpha(0.92)), theme.px(4));
    draw_text(corner + padding, words, theme.text);
}

}  // namespace

void draw_gizmo(const DragFrame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> lit) {
    for (const HandleOutline& outline : outlines_of(gizmo, frame.pointer))
        draw_handle(frame, gizmo, outline, outline.handle == lit);
}

void draw_gizmo_drag(const DragFrame& frame, const GizmoDrag& drag) {
    const Theme& theme = frame.ui.theme;
    const Colour colour = handle_colour(theme, drag.handle());
    Gizmo gizmo = drag.gizmo();
    gizmo.frame.position = drag.transformation().to;
    const std::optional<ImVec2> from = frame.view.project(drag.transformation().from);
    const std::optional<ImVec2> to = frame.view.project(drag.transformation().to);
    if (gizmo.mode == GizmoMode::rotate) {
        draw_swept_angle(frame, drag, colour);
    } else if (gizmo.mode == GizmoMode::move && from && to) {
        draw_rimmed_line(theme, std::array{*from, *to}, colour, 1, false);
        ImGui::GetWindowDrawList()->AddCircleFilled(*from, theme.px(3), packed(colour));
    }
    for (const HandleOutline& outline : outlines_of(gizmo, frame.pointer)) {
        const bool bounds_it = gizmo.mode != GizmoMode::rotate && outline.handle.kind == HandleKind::axis &&
                               drag.frees(outline.handle.axis);
        if (outline.handle == drag.handle() || bounds_it) draw_handle(frame, gizmo, outline, true);
    }
    draw_amount(frame, amount_of(drag));
}

}  // namespace narrowscope::ui
