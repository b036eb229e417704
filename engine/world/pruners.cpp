/// A world's pruners, kept in step with its bodies.
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

/// Holds everything that an exact test or a contact query can find of the body.
Aabb pruner_box(const World& world, BodyId id) {
    const Aabb box = world.bounds(id);
    if (box.empty() || world.type(id) == ShapeType::plane) return box;
    const Real skin = world.soft(id) ? 2 * world.soft(id)->margin : 0;
    return box.padded(skin + 4 * tolerance::exact * length(box.half_extents()));
}

}  // namespace

void World::update_pruners(BodyId id, Refit when) {
    const bool is_static = info(id).filter.has(filter_flag::static_shape);
    (is_static ? pruners_.moving : pruners_.fixed).remove(id);
    (is_static ? pruners_.fixed : pruners_.moving).put({id, pruner_box(*this, id)}, when);
}

void World::commit_pruners() {
    pruners_.fixed.commit(settings_.pruners.static_mode);
    pruners_.moving.commit(settings_.pruners.dynamic_mode);
}

void World::step_pruners() {
    for (const BodyId id : order_)
        if (settings_.dynamics && (slots_[id.index].moved || slots_[id.index].soft_index))
            update_pruners(id, Refit::later);
    pruners_.fixed.step(settings_.pruners.static_mode, settings_.pruners.rebuild_steps);
    pruners_.moving.step(settings_.pruners.dynamic_mode, settings_.pruners.rebuild_steps);
}

}  // namespace narrowscope
