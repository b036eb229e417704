#include "app/ui/ui_state.hpp"

#include "app/ui/workbench.hpp"

#include <nlohmann/json.hpp>

namespace narrowscope::ui {

std::string ui_state_json(const Workbench& bench, long frames_drawn, bool idle) {
    using Json = nlohmann::json;
    const Session& session = bench.session;
    const World& world = session.world();
    Json state{{"frames_drawn", frames_drawn},
               {"idle", idle},
               {"frame", session.frame()},
               {"phase", session.cursor().phase ? Json(name_of(*session.cursor().phase)) : Json()},
               {"iteration", session.cursor().iteration},
               {"playing", session.playing()},
               {"modified", session.modified()},
               {"hash", fmt::format("{:016x}", session.live().world.hash())},
               {"title", session.scene().title},
               {"file", bench.files.file().string()},
               {"error", bench.ui.error},
               {"selection", Json::array()},
               {"bodies", Json::object()},
               {"items", Json::object()}};
    for (const ObjectId id : session.selection().objects)
        state["selection"].push_back(session.name_of(id));
    for (const BodyId id : world.bodies()) {
        const RigidBody* rigid = world.rigid(id);
        const Vec3 position = rigid != nullptr ? rigid->pose.position : world.bounds(id).centre();
        Json& body = state["bodies"][std::string(session.live().name_of(id))];
        body["position"] = {position.x, position.y, position.z};
        if (const auto pixel = bench.viewport.view.project(position)) body["pixel"] = {pixel->x, pixel->y};
    }
    for (const auto& [name, area] : bench.ui.items)
        state["items"][name] = {area.Min.x, area.Min.y, area.Max.x, area.Max.y};
    return state.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace narrowscope::ui
