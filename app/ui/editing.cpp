#include "app/ui/editing.hpp"

#include "app/document/excerpt.hpp"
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
    return placement_now(session.live(), object);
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
