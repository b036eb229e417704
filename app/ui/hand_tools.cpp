/// Reaching into a run: pulling a node, pulling a body by a spring, and throwing a ball.
#include "app/document/throwing.hpp"
#include "app/explain/soft/elements.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/picking.hpp"
#include "app/ui/view_drag.hpp"

namespace narrowscope::ui {
namespace {

/// An edit at frame 0 would change the starting scene, and these are only things that happen in a run.
void begin_playing(Session& session) {
    if (session.frame() == 0) session.step_frame();
    if (!session.playing()) session.play();
}

/// Plays while it lasts, so that the scene follows the hand, and pauses again if the scene was paused before.
class Pull : public ViewDrag {
public:
    explicit Pull(Session& session) : was_playing_(session.playing()) { begin_playing(session); }

    void release(Ui& ui) final {
        if (held_at_) let_go(ui);
        if (!was_playing_) ui.session.pause();
    }
    void cancel(Ui& ui) final { release(ui); }

protected:
    virtual void let_go(Ui& ui) const = 0;
    [[nodiscard]] const std::optional<Vec3>& held_at() const { return held_at_; }

    /// One move to a frame, and none from a still hand, keeps the recording short.
    void move_hand(const DragFrame& frame, const Vec3& to, const Edit& edit) {
        const std::int64_t now = frame.ui.session.frame();
        const Real pixel = frame.pointer.camera.pixel_length(to, frame.pointer.view_size);
        if ((held_at_ && distance(*held_at_, to) < 0.1 * pixel) || moved_in_frame_ == now || now == 0) return;
        if (!submit(frame.ui, edit)) return;
        held_at_ = to;
        moved_in_frame_ = now;
    }

private:
    bool was_playing_;
    std::optional<Vec3> held_at_;
    std::optional<std::int64_t> moved_in_frame_;
};

class NodePull final : public Pull {
public:
    NodePull(Session& session, const PickedElement& picked)
        : Pull(session), object_(picked.object), node_(picked.node) {}

    void follow(const DragFrame& frame) override {
        const LiveScene& live = frame.ui.session.live();
        const SoftBody* body = live.world.soft(live.body_of(object_));
        if (body == nullptr || node_ >= body->nodes.size()) return;
        const Vec3 from = held_at().value_or(body->nodes[node_].position);
        const Vec3 target = drag_target(live.world, frame.pointer, from, body->margin);
        frame.marks.add_line(from, target, palette::selection, {2});
        frame.marks.add_point(from, palette::selection, 15);
        frame.marks.add_label(from, element_title({ElementKind::node, node_}), palette::selection);
        const Vec3 next = pulled_towards(*body, from, target, live.world.settings().time_step);
        move_hand(frame, next, HoldNode{object_, node_, next});
    }

private:
    void let_go(Ui& ui) const override {
        if (ui.session.scene().find_soft_body(object_) != nullptr) submit(ui, ReleaseNode{object_});
    }

    ObjectId object_;
    std::uint32_t node_;
};

class BodyPull final : public Pull {
public:
    BodyPull(Session& session, const PullBody& first) : Pull(session), first_(first) {}

    void follow(const DragFrame& frame) override {
        if (frame.ui.session.scene().find_body(first_.id) == nullptr) return;
        const Vec3 target = drag_target(frame.ui.session.live().world, frame.pointer, first_.target, 0);
        move_hand(frame, target, PullBody{first_.id, first_.point, target});
    }

private:
    void let_go(Ui& ui) const override {
        if (ui.session.scene().find_body(first_.id) != nullptr) submit(ui, ReleaseBody{first_.id});
    }

    PullBody first_;
};

}  // namespace

std::unique_ptr<ViewDrag> pull_node(Ui& ui, const PickedElement& picked) {
    return std::make_unique<NodePull>(ui.session, picked);
}

std::unique_ptr<ViewDrag> pull_body(Ui& ui, ObjectId body, const Vec3& local_spot, const Vec3& spot) {
    return std::make_unique<BodyPull>(ui.session, PullBody{body, local_spot, spot});
}

void throw_ball(Ui& ui, const Pointer& pointer) {
    Session& session = ui.session;
    if (!session.scene().settings.dynamics) {
        ui.notice = "Nothing moves while dynamics is off, so a ball cannot be thrown.";
        return;
    }
    const Camera& camera = pointer.camera;
    const Vec3 target = landing_point(session, pointer.ray(), camera).point;
    // It starts on the line of sight, which is free of bodies, and far enough in not to fill the view.
    const Real range = 0.6 * (camera.orthographic ? camera.distance : distance(target, camera.eye()));
    const Vec3 start = target + range * camera.towards_viewer(target);
    begin_playing(session);
    Result<BodyDescription> ball = thrown_ball(session.scene(), start, target, 0.02 * camera.distance);
    if (!ball) {
        ui.error = ball.error();
        return;
    }
    ball->id = session.new_id();
    submit(ui, AddBody{std::move(*ball), true});
}

void add_spring_marks(const Session& session, const Pointer& pointer, DrawList& marks) {
    const std::optional<PulledBody>& pulled = session.world().pulled();
    if (!pulled) return;
    const Vec3 from = session.world().rigid(pulled->body)->pose.point(pulled->spring.point);
    const Vec3& to = pulled->spring.target;
    const Vec3 side = unit_or(cross(to - from, pointer.camera.towards_viewer(from)), Vec3{0});
    const Real width = std::min(6 * pointer.camera.pixel_length(from, pointer.view_size), distance(from, to) / 4);
    constexpr int bends = 14;
    Vec3 last = from;
    for (int bend = 1; bend <= bends; ++bend) {
        const Real swing = bend < 2 || bend > bends - 2 ? 0 : bend % 2 == 0 ? width : -width;
        const Vec3 next = mix(from, to, Real{1} * bend / bends) + swing * side;
        marks.add_line(std::exchange(last, next), next, palette::selection, {2});
    }
    marks.add_point(from, palette::selection, 8);
    marks.add_point(to, palette::selection, 12);
    marks.add_legend("The hand's spring", palette::selection);
}

bool release_stranded_spring(Ui& ui) {
    const Session& session = ui.session;
    const std::optional<PulledBody>& pulled = session.live().world.pulled();
    const auto lets_go_later = [&](const Input& input) {
        return input.frame > session.frame() && std::holds_alternative<ReleaseBody>(input.edit);
    };
    if (!pulled || std::ranges::any_of(session.document().inputs, lets_go_later)) return false;
    return submit(ui, ReleaseBody{session.live().object_of(pulled->body)});
}

}  // namespace narrowscope::ui
