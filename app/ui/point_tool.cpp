#include "app/ui/point_tool.hpp"

#include "app/document/hull_points.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/gizmo_view.hpp"
#include "app/ui/widgets.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope::ui {
namespace {

bool set_hull_points(Ui& ui, ObjectId hull, std::vector<Vec3> points, std::string_view verb) {
    const BodyDescription* body = ui.session.scene().find_body(hull);
    if (body == nullptr) return false;
    const Result<ShapeDescription> shape = ShapeDescription::build(hull_of(std::move(points)));
    if (!shape) {
        ui.error = shape.error();
        return false;
    }
    ChangeBody change{*body};
    change.body.shape = *shape;
    return submit_all(ui, std::array{Edit{change}}, fmt::format("{} a point of {}", verb, change.body.name));
}

class PointDrag final : public ViewDrag {
public:
    PointDrag(ObjectId hull, const Pose& pose, std::vector<Vec3> points, std::size_t point, const GizmoDrag& drag)
        : hull_(hull), pose_(pose), points_(std::move(points)), point_(point), drag_(drag) {}

    void follow(const DragFrame& frame) override {
        const Vec3 before = drag_.transformation().to;
        drag_.follow(frame.pointer, frame.snap);
        const Transformation& change = drag_.transformation();
        if (change.to == before) return;
        std::vector<Vec3> points = points_;
        points[point_] += conjugate(pose_.rotation) * (change.to - change.from);
        set_hull_points(frame.ui, hull_, std::move(points), "Move");
    }
    void draw(const DragFrame& frame) const override { draw_gizmo_drag(frame, drag_); }

private:
    ObjectId hull_;
    Pose pose_;
    std::vector<Vec3> points_;
    std::size_t point_;
    GizmoDrag drag_;
};

}  // namespace

bool has_selected_hull(const Session& session) {
    const std::vector<ObjectId>& selected = session.selection().objects;
    const BodyId body = selected.size() == 1 ? session.live().body_of(selected[0]) : BodyId{};
    return body.valid() && session.live().world.type(body) == ShapeType::hull;
}

void PointTool::refresh(const Session& session, bool active) {
    const ObjectId hull = active && has_selected_hull(session) ? session.selection().objects[0] : ObjectId{};
    if (std::exchange(hull_, hull) != hull) chosen_.reset();
    points_.clear();
    if (!hull.valid()) return;
    pose_ = session.world().rigid(session.live().body_of(hull))->pose;
    points_ = editable_points(session.scene().find_body(hull)->shape);
    if (chosen_ >= points_.size()) chosen_.reset();
}

std::optional<std::size_t> PointTool::point_under(const Pointer& pointer) const {
    std::optional<std::size_t> found;
    Real best = infinity;
    const Vec3 backwards = pointer.camera.axes()[2];
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const Vec3 point = pose_.point(points_[index]);
        const Real gap = pointer.pixels_to(point);
        // Of points that cover each other, the nearer is meant.
        const Real score = gap - dot(point - pose_.position, backwards) / pointer.camera.distance;
        if (gap > pointer.reach || score >= best) continue;
        best = score;
        found = index;
    }
    return found;
}

std::optional<Gizmo> PointTool::gizmo(bool local) const {
    if (!chosen_) return std::nullopt;
    return Gizmo{.frame = {pose_.point(points_[*chosen_]), local ? pose_.rotation : Pose{}.rotation}};
}

bool PointTool::click(Ui& ui, std::optional<std::size_t> point, const std::optional<SurfacePoint>& surface) {
    if (point) {
        if (*point < points_.size()) chosen_ = point;
        return true;
    }
    if (points_.empty() || !surface || surface->object != hull_) return false;
    if (points_.size() == most_editable_points) {
        ui.error = fmt::format("At most {} points can be edited here.", most_editable_points);
        return true;
    }
    points_.push_back(pose_.local_point(surface->point));
    if (set_hull_points(ui, hull_, points_, "Add")) chosen_ = points_.size() - 1;
    return true;
}

std::unique_ptr<ViewDrag> PointTool::drag(Ui& ui, const Gizmo& gizmo, GizmoHandle handle,
                                          const Pointer& pressed) const {
    if (!chosen_) return nullptr;
    ui.session.pause();  // The hull would roll away from under its point.
    return std::make_unique<PointDrag>(hull_, pose_, points_, *chosen_, GizmoDrag(gizmo, handle, pressed));
}

bool PointTool::remove_chosen(Ui& ui) {
    if (!chosen_) return false;
    if (points_.size() == 1) {
        ui.error = "A hull needs at least one point.";
        return true;
    }
    points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(*std::exchange(chosen_, std::nullopt)));
    set_hull_points(ui, hull_, points_, "Remove");
    return true;
}

void PointTool::add_marks(const DragFrame& frame, std::optional<std::size_t> hovered) const {
    DrawList& marks = frame.marks;
    if (points_.empty()) {
        marks.notes.push_back(hull_.valid()
                                  ? fmt::format("This hull has over {} corners, too many to edit", most_editable_points)
                                  : "Select a hull to edit its points");
        return;
    }
    marks.notes.emplace_back("Drag a point, or click a face to add one");
    const Session& session = frame.ui.session;
    const auto& corners = std::get<Hull>(session.scene().find_body(hull_)->shape.shape()).data->vertices;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const Vec3 point = pose_.point(points_[index]);
        const bool corner = std::ranges::find(corners, points_[index]) != corners.end();
        const Colour colour = corner ? palette::ink : palette::muted;
        marks.add_point(point, index == chosen_ ? palette::selection : colour,
                        index == chosen_ || index == hovered ? 14
                        : corner                             ? 10
                                                             : 8);
        marks.add_legend(corner ? "Corner of the hull" : "Point that is no corner", colour, LegendMark::point);
        if (const auto pixel = frame.view.project(point))
            frame.ui.items[fmt::format("point/{}", index)] = {*pixel, *pixel};
    }
}

void PointTool::show_fields(Ui& ui, ImVec2 corner) {
    if (!chosen_) return;
    const Theme& theme = ui.theme;
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme.panel.with_alpha(0.92)));
    begin_padded_child("point", {theme.px(350), ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y},
                       ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    if (vector_field(ui, "Point", points_[*chosen_], {.per_pixel = 0.005, .tip = "In the hull's frame, in metres."}))
        set_hull_points(ui, hull_, points_, "Move");
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "point/remove", icon::trash, "Remove this point (Del)")) remove_chosen(ui);
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
