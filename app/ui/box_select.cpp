/// Selecting with a box dragged over the view.
#include "app/ui/gizmo_view.hpp"

#include <set>

namespace narrowscope::ui {
namespace {

class BoxSelect final : public ViewDrag {
public:
    BoxSelect(const Pointer& pressed, bool adding) : corner_(pressed.pixel), adding_(adding) {}

    void follow(const DragFrame& frame) override {
        const Session& session = frame.ui.session;
        const Vec2 low = min(corner_, frame.pointer.pixel);
        const Vec2 high = max(corner_, frame.pointer.pixel);
        caught_.clear();
        const auto offer = [&](ObjectId id, const Vec3& middle) {
            const std::optional<Vec2> seen = frame.pointer.camera.project(middle, frame.pointer.view_size);
            if (!seen || *seen != clamp(*seen, low, high) || session.hidden().contains(id)) return;
            caught_.push_back(id);
            frame.marks.add_point(middle, palette::selection, 10);
        };
        const World& world = session.world();
        for (const BodyId id : world.bodies())
            if (world.type(id) != ShapeType::plane) offer(session.live().object_of(id), world.bounds(id).centre());
        for (const QueryDescription& query : session.scene().queries)
            if (frame.ui.overlays.queries) offer(query.id, query.placement.position);
        frame.marks.notes.push_back(fmt::format("{} in the box", caught_.size()));
    }

    void draw(const DragFrame& frame) const override {
        const ImVec2 low = in_window(frame.view, min(corner_, frame.pointer.pixel));
        const ImVec2 high = in_window(frame.view, max(corner_, frame.pointer.pixel));
        const Colour colour = frame.ui.theme.legible(palette::selection);
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, packed(colour.with_alpha(0.14)));
        ImGui::GetWindowDrawList()->AddRect(low, high, packed(colour));
    }

    void release(Ui& ui) override {
        Selection selection;
        if (adding_) selection.objects = ui.session.selection().objects;
        const std::set<ObjectId> known(selection.objects.begin(), selection.objects.end());
        std::ranges::copy_if(caught_, std::back_inserter(selection.objects),
                             [&](ObjectId id) { return !known.contains(id); });
        ui.session.select(std::move(selection));
    }

    void cancel(Ui& /*ui*/) override {}

private:
    Vec2 corner_;
    bool adding_;
    std::vector<ObjectId> caught_;
};

}  // namespace

std::unique_ptr<ViewDrag> drag_selection_box(const Pointer& pressed, bool adding) {
    return std::make_unique<BoxSelect>(pressed, adding);
}

}  // namespace narrowscope::ui
