/// The properties of several objects at once.
#pragma once

#include "app/document/object_id.hpp"

#include <span>

namespace narrowscope::ui {

struct Ui;

/// A field shows the first object's value, and a change gives it to every object that has such a property.
void show_shared_properties(Ui& ui, std::span<const ObjectId> objects);

}  // namespace narrowscope::ui
