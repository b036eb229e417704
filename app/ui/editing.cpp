#include "app/ui/editing.hpp"

#include "app/explain/soft/elements.hpp"

namespace narrowscope::ui {
namespace {

template <typename Addition, typename Description>
ObjectId add_described(Ui& ui, Description body) {
    body.id = ui.session.new_id();
    body.name = unique_name(ui.session.scene(), body.name);
    if (!submit(ui, Addition{body})) return {};
    ui.session.select(body.id);
    return body.id;
}

}  // namespace

bool submit(Ui& ui, const Edit& edit) {
    return submit_all(ui, {&edit, 1});
}

bool submit_all(Ui& ui, std::span<const Edit> edits, std::string label) {
    const auto done = ui.session.edit_all(edits);
    if (!done) ui.error = done.error();
    if (done && !edits.empty() && !label.empty()) ui.session.name_gesture(std::move(label));
    return done.has_value();
}

ObjectId add_object(Ui& ui, BodyDescription body) {
    return add_described<AddBody>(ui, std::move(body));
}

ObjectId add_object(Ui& ui, SoftBodyDescription body) {
    return add_described<AddSoftBody>(ui, std::move(body));
}

ObjectId add_object(Ui& ui, QueryDescription query) {
    return add_described<AddQuery>(ui, std::move(query));
}

Placement placement_now(const Session& session, const ObjectDescription& object) {
    const RigidBody* body = session.live().world.rigid(session.live().body_of(object.id));
    if (body == nullptr || body->pose == object.placement.pose()) return object.placement;
    return {body->pose.position, body->pose.rotation};
}

void delete_selection(Ui& ui) {
    const Selection doomed = ui.session.selection();
    for (const ObjectId id : doomed.objects) {
        if (ui.session.scene().contains(id)) submit(ui, RemoveObject{id});
    }
    ui.session.clear_selection();
}

void duplicate_selection(Ui& ui) {
    const Selection originals = ui.session.selection();
    const Aabb extent = framing_bounds(ui.session, originals.objects);
    const Vec3 lift{
        0, extent.empty() ? 1 : std::max(2.1 * extent.half_extents().y, 0.2 * length(extent.half_extents())), 0};
    Selection copies;
    const auto add_copy = [&](auto copy) {
        copy.placement = placement_now(ui.session, copy);
        copy.placement.position += lift;
        if (const ObjectId id = add_object(ui, std::move(copy)); id.valid()) copies.objects.push_back(id);
    };
    for (const ObjectId id : originals.objects) {
        if (const auto* body = ui.session.scene().find_body(id)) {
            add_copy(*body);
        } else if (const auto* soft = ui.session.scene().find_soft_body(id)) {
            SoftBodyDescription copy = *soft;
            for (Aabb& box : copy.pins.boxes)
                box = {box.min + lift, box.max + lift};
            for (JointDescription& joint : copy.joints) {
                joint.point += lift;
                if (joint.body == id) joint.body = {};
            }
            copy.held.reset();
            add_copy(copy);
        } else if (const auto* query = ui.session.scene().find_query(id)) {
            QueryDescription copy = *query;
            copy.placement.position += query->is_cast() ? 0.5 * y_axis : lift;
            if (const ObjectId added = add_object(ui, copy); added.valid()) copies.objects.push_back(added);
        }
    }
    ui.session.select(copies);
}

void frame_selection(Ui& ui) {
    if (const std::optional<ChosenElement> chosen = selected_element(ui.session)) {
        ui.frame_request = surroundings_of(*chosen->body, chosen->element);
        return;
    }
    const auto& selected = ui.session.selection().objects;
    Aabb box = framing_bounds(ui.session, selected);
    if (ui.session.selected_pair()) {
        // A pair with wide ground is about the smaller body.
        const auto size = [](const Aabb& bounds) { return length(bounds.half_extents()); };
        Aabb smaller = framing_bounds(ui.session, std::span(selected).first(1));
        Aabb larger = framing_bounds(ui.session, std::span(selected).last(1));
        if (size(larger) < size(smaller)) std::swap(smaller, larger);
        if (size(larger) > 4 * size(smaller) && overlaps(larger, smaller)) box = smaller.padded(size(smaller) / 2);
    }
    ui.frame_request =
        box.empty() || selected.empty() ? framing_bounds(ui.session) : box.padded(0.35 * length(box.half_extents()));
}

}  // namespace narrowscope::ui
