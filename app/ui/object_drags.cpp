/// Drags that move, turn or resize objects.
#include "app/document/transforming.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/gizmo_view.hpp"
#include "app/ui/picking.hpp"

namespace narrowscope::ui {
namespace {

/// Objects in the user's hand, and the edits that follow from moving it.
class Handful {
public:
    Handful(const Session& session, std::vector<ObjectId> objects)
        : objects_(std::move(objects)), held_(session.live(), objects_) {
        std::erase_if(objects_, [&](ObjectId id) { return !is_present(session, id); });
    }

    void transform(Ui& ui, const Transformation& change) {
        if (!std::ranges::all_of(objects_, [&](ObjectId id) { return is_present(ui.session, id); })) return;
        Result<std::vector<Edit>> edits = held_.edits_for(change);
        if (!edits) {
            ui.error = edits.error();
            return;
        }
        if (ui.session.playing() && held_in_frame_ != ui.session.frame()) {
            held_in_frame_ = ui.session.frame();
            std::ranges::move(held_.edits_to_hold(), std::back_inserter(*edits));
        }
        if (!edits->empty()) submit_all(ui, *edits);
    }

private:
    static bool is_present(const Session& session, ObjectId id) {
        return session.live().body_of(id).valid() || session.scene().find_query(id) != nullptr;
    }

    std::vector<ObjectId> objects_;
    HeldObjects held_;
    std::optional<std::int64_t> held_in_frame_;
};

/// A spot that follows the pointer over a level plane, or with Shift up and down.
class SlidingSpot {
public:
    SlidingSpot(const Vec3& spot, const Pointer& pressed) : spot_(spot), last_pixel_(pressed.pixel) {}

    /// Where something that began at `start` is now.
    Vec3 carry(const DragFrame& frame, const Vec3& start) {
        const Vec3 step = step_for(frame.pointer, frame.pointer.pixel - last_pixel_);
        last_pixel_ = frame.pointer.pixel;
        spot_ += step;
        shift_ += step;
        const Vec3 below = spot_ * (1.0 - frame.pointer.camera.up());
        frame.marks.add_line(spot_, below, palette::selection, {.dashed = true});
        frame.marks.add_point(below, palette::selection);
        frame.marks.notes.emplace_back("Hold Shift to lift. Esc puts it back.");

        Vec3 now = start;
        for (int axis = 0; axis < 3; ++axis)
            if (shift_[axis] != 0) now[axis] = snapped(start[axis] + shift_[axis], frame.snap.length);
        return now;
    }

private:
    [[nodiscard]] Vec3 step_for(const Pointer& pointer, const Vec2& travel) const {
        const Camera& camera = pointer.camera;
        const std::optional<Vec2> seen = camera.project(spot_, pointer.view_size);
        if (!seen || travel == Vec2{0}) return Vec3{0};
        if (ImGui::GetIO().KeyShift) return -travel.y * camera.pixel_length(spot_, pointer.view_size) * camera.up();

        // A level plane seen nearly edge on would send the body to the horizon, so the plane of the screen takes over.
        if (std::abs(camera.pitch) <= 0.15)
            return camera.axes() * Vec3{travel.x, -travel.y, 0} * camera.pixel_length(spot_, pointer.view_size);
        const auto reached = meet_plane(camera.ray_through(*seen + travel, pointer.view_size), spot_, camera.up());
        if (!reached || distance(*reached, camera.eye()) > 8 * camera.distance) return Vec3{0};
        return (*reached - spot_) * (1.0 - camera.up());
    }

    Vec3 spot_;
    Vec3 shift_{0};
    Vec2 last_pixel_;
};

class HandleDrag final : public ViewDrag {
public:
    HandleDrag(const Session& session, const GizmoDrag& drag)
        : objects_(session, session.selection().objects), drag_(drag) {}

    void follow(const DragFrame& frame) override {
        drag_.follow(frame.pointer, frame.snap);
        objects_.transform(frame.ui, drag_.transformation());
        frame.marks.notes.emplace_back("Hold Ctrl to switch snapping. Esc puts it back.");
    }
    void draw(const DragFrame& frame) const override { draw_gizmo_drag(frame, drag_); }

private:
    Handful objects_;
    GizmoDrag drag_;
};

class SurfaceDrag final : public ViewDrag {
public:
    SurfaceDrag(const Session& session, GizmoMode mode, const std::vector<ObjectId>& objects, const Vec3& spot,
                const Pointer& pressed)
        : objects_(session, objects), mode_(mode), spot_(spot, pressed), first_pixel_(pressed.pixel) {
        const Pivot pivot = pivot_of(session.live(), objects).value_or(Pivot{});
        change_.from = change_.to = pivot.frame.position;
        if (!pivot.scalable) mode_ = GizmoMode::move;
    }

    void follow(const DragFrame& frame) override {
        const Vec2 travel = (frame.pointer.pixel - first_pixel_) / Real{frame.ui.theme.scale};
        if (mode_ == GizmoMode::move) {
            change_.to = spot_.carry(frame, change_.from);
        } else if (mode_ == GizmoMode::rotate) {
            constexpr Real radians_per_pixel = 0.01;
            const Vec2 roll = radians_per_pixel * (travel - std::exchange(last_travel_, travel));
            const Vec3 turn =
                frame.pointer.camera.axes() * (frame.ui.flat ? Vec3{0, 0, -roll.x - roll.y} : Vec3{roll.y, roll.x, 0});
            if (turn != Vec3{0}) change_.turn = normalize(rotation_by(turn) * change_.turn);
        } else {
            constexpr Real pixels_to_double = 150;
            change_.factors =
                Vec3{snapped_factor(std::exp2((travel.x - travel.y) / pixels_to_double), frame.snap.factor)};
        }
        objects_.transform(frame.ui, change_);
    }

private:
    Handful objects_;
    GizmoMode mode_;
    SlidingSpot spot_;
    Vec2 first_pixel_;
    Vec2 last_travel_{0};
    Transformation change_;
};

class QueryEndDrag final : public ViewDrag {
public:
    QueryEndDrag(QueryDescription query, const PickedQuery& end, const Pointer& pressed)
        : query_(std::move(query)), end_(end), spot_(end.point, pressed), now_(end.point) {}

    void follow(const DragFrame& frame) override {
        const Vec3 before = std::exchange(now_, spot_.carry(frame, end_.point));
        if (now_ != before && frame.ui.session.scene().find_query(query_.id) != nullptr)
            submit(frame.ui, ChangeQuery{dragged(query_, end_.handle, now_ - end_.point)});
    }

private:
    QueryDescription query_;
    PickedQuery end_;
    SlidingSpot spot_;
    Vec3 now_;
};

}  // namespace

std::unique_ptr<ViewDrag> drag_handle(Ui& ui, const Gizmo& gizmo, GizmoHandle handle, const Pointer& pressed) {
    return std::make_unique<HandleDrag>(ui.session, GizmoDrag(gizmo, handle, pressed));
}

std::unique_ptr<ViewDrag> drag_object(Ui& ui, GizmoMode mode, ObjectId object, const Vec3& spot,
                                      const Pointer& pressed) {
    if (!ui.session.selection().contains(object)) ui.session.select(object);
    const std::vector<ObjectId>& selected = ui.session.selection().objects;
    return std::make_unique<SurfaceDrag>(ui.session, mode, selected.size() == 2 ? std::vector{object} : selected, spot,
                                         pressed);
}

std::unique_ptr<ViewDrag> drag_query_end(Ui& ui, const PickedQuery& end, const Pointer& pressed) {
    if (!ui.session.selection().contains(end.query)) ui.session.select(end.query);
    return std::make_unique<QueryEndDrag>(*ui.session.scene().find_query(end.query), end, pressed);
}

}  // namespace narrowscope::ui
