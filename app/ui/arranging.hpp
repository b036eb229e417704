/// What the Edit menu does to the selection. Each change is one entry of the history, or is refused with its reason.
#pragma once

#include "app/document/object_id.hpp"

#include <string>

namespace narrowscope {
struct Scene;
class Session;
}  // namespace narrowscope

namespace narrowscope::ui {

struct Ui;

/// Adds the piece's objects under new ids and free names, and selects them.
void insert_piece(Ui& ui, Scene piece, std::string label);

void delete_selection(Ui& ui);
/// Puts the copies above their originals.
void duplicate_selection(Ui& ui);

/// Puts the selection on the clipboard, as the text of a scene file with its meshes embedded.
void copy_selection(Ui& ui);
void cut_selection(Ui& ui);
/// Adds a scene file's objects, or opens a line of `narrowscope pair` input.
void paste_clipboard(Ui& ui);

void rename_object(Ui& ui, ObjectId id, const std::string& name);
void group_selection(Ui& ui);
void ungroup_selection(Ui& ui);
void drop_selection(Ui& ui);
/// Of two selected bodies, moves the one that was selected first.
void touch_selection(Ui& ui);

/// Every object that is not hidden, except the planes.
void select_everything(Session& session);
void hide_selection(Session& session);
/// Hides everything else. If that is so already, shows everything.
void isolate_selection(Session& session);

}  // namespace narrowscope::ui
