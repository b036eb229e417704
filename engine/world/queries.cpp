/// A world as its queries see it.
#include "engine/core/prefetch.hpp"
#include "engine/queries/query_routine.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {

QueryTarget World::query_target(BodyId id) const {
    assert(contains(id));
    if (soft(id)) return {.soft = soft(id)};
    return {.shape = &rigid_[id.index].shape, .pose = rigid_[id.index].pose};
}

QueryResult World::query(const SceneQuery& query, const QueryCallbacks& callbacks, QueryTrace* trace) const {
    const auto look_up = [this](BodyId id) {
        prefetch(&rigid_[id.index], &rigid_[id.index].velocity);
        return QueryBody{query_target(id), &info(id).filter, broadphase_.proxy(id.index).rank};
    };
    return search_scene(pruners_, look_up, query, callbacks, trace);
}

}  // namespace narrowscope
