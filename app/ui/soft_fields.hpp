/// The groups of a soft body's properties. Each returns whether it changed `body`; `running` is the world's copy.
#pragma once

#include "app/document/scene.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

bool edit_soft_source(Ui& ui, SoftBodyDescription& body, const SoftBody& running);
bool edit_soft_model(Ui& ui, SoftBodyDescription& body);
bool edit_soft_collision(Ui& ui, SoftBodyDescription& body, const SoftBody& running);
/// Pins, anchors and joints.
bool edit_soft_ties(Ui& ui, SoftBodyDescription& body, const SoftBody& running);

/// For a rigid body made from a mesh file: a button that puts a soft shell in its place. Returns whether it did.
bool offer_softening(Ui& ui, const BodyDescription& body);

}  // namespace narrowscope::ui
