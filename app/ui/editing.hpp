/// The edits that menus, keys and panels share. A refused one shows its reason and changes nothing.
#pragma once

#include "app/playback/session.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Returns whether the edit was made.
bool submit(Ui& ui, const Edit& edit);
/// All or none, with one re-run of the frame. `label` names the history's entry, in place of the edits' own words.
bool submit_all(Ui& ui, std::span<const Edit> edits, std::string label = {});

/// Gives the object an id and a free name, adds it and selects it. The id is invalid if it was refused.
ObjectId add_object(Ui& ui, BodyDescription body);
ObjectId add_object(Ui& ui, SoftBodyDescription body);
ObjectId add_object(Ui& ui, QueryDescription query);

/// Where an object is at the start of this frame; as written, for a soft body or one that has not moved.
[[nodiscard]] Placement placement_now(const Session& session, const ObjectDescription& object);

/// Fits the selection in the viewport, or everything if nothing is selected.
void frame_selection(Ui& ui);

}  // namespace narrowscope::ui
