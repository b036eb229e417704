#include "app/ui/ui_state.hpp"

#include "app/explain/query/query_phrases.hpp"
#include "app/explain/soft/elements.hpp"
#include "app/ui/workbench.hpp"

#include <nlohmann/json.hpp>

namespace narrowscope::ui {
namespace {

using Json = nlohmann::json;

void publish_nodes(const View3d& view, const SoftBody& soft, Json& body) {
    constexpr std::size_t most_nodes = 256;
    if (soft.nodes.size() > most_nodes) return;
    for (const SoftNode& node : soft.nodes) {
        Json entry{{"position", {node.position.x, node.position.y, node.position.z}},
                   {"pinned", node.pinned()},
                   {"anchored", node.attached}};
        if (const auto pixel = view.project(node.position)) entry["pixel"] = {pixel->x, pixel->y};
        body["nodes"].push_back(std::move(entry));
    }
}

Json query_state(const Session& session, const View3d& view, const QueryDescription& query) {
    const QueryAnswer& answer = *session.answer(query.id);
    Json state{{"block", nullptr}, {"touches", Json::array()}};
    if (answer.block) state["block"] = session.live().name_of(answer.block->body);
    for (const QueryHit& touch : answer.touches)
        state["touches"].push_back(session.live().name_of(touch.body));
    for (const auto& [key, point] : {std::pair{"start", query.placement.position}, std::pair{"end", query.end()}}) {
        state[key]["position"] = {point.x, point.y, point.z};
        if (const auto pixel = view.project(point)) state[key]["pixel"] = {pixel->x, pixel->y};
    }
    return state;
}

/// Those of the user's text that the fonts cannot draw.
std::string missing_characters(const Ui& ui) {
    const std::string_view asked = ui.extra_characters;
    std::string missing;
    for (const char* at = asked.begin(); at < asked.end();) {
        unsigned character = 0;
        const std::string_view bytes(at, std::max(1, ImTextCharFromUtf8(&character, at, asked.end())));
        at += bytes.size();
        if (!has_glyph(*ui.theme.fonts.body, character)) missing += bytes;
    }
    return missing;
}

Json pruner_state(const Pruner& pruner) {
    return {{"bucket", pruner.bucket().size()},
            {"trees_built", pruner.trees_built()},
            {"rebuild_step", pruner.rebuild() ? Json(pruner.rebuild()->steps_done) : Json()}};
}

}  // namespace

std::string ui_state_json(const Workbench& bench, long frames_drawn, bool idle) {
    const Session& session = bench.session;
    const World& world = session.world();
    Json state{{"frames_drawn", frames_drawn},
               {"idle", idle},
               {"frame", session.frame_on_show()},
               {"phase", session.cursor().phase ? Json(name_of(*session.cursor().phase)) : Json()},
               {"iteration", session.cursor().iteration},
               {"playing", session.playing()},
               {"modified", bench.files.unsaved(session)},
               {"hash", fmt::format("{:016x}", session.live().world.hash())},
               {"title", session.scene().title},
               {"file", bench.files.file().string()},
               {"error", bench.ui.error},
               {"theme", bench.wants_dark ? "dark" : "light"},
               {"ui_scale", bench.wanted_scale},
               {"missing_characters", missing_characters(bench.ui)},
               {"selection", Json::array()},
               {"bodies", Json::object()},
               {"items", Json::object()}};
    for (const ObjectId id : session.selection().objects)
        state["selection"].push_back(session.name_of(id));
    state["hidden"] = Json::array();
    for (const ObjectId id : session.hidden())
        state["hidden"].push_back(session.name_of(id));
    state["history"] = {{"position", session.history().position()}, {"entries", Json::array()}};
    for (std::size_t entry = 0; entry < session.history().size(); ++entry)
        state["history"]["entries"].push_back(session.history().label(entry));
    const std::optional<ChosenElement> chosen = selected_element(session);
    state["query_step"] =
        bench.ui.items.contains("query/scrubber") ? Json(bench.query_inspector.shown_step().title) : Json();
    state["verdicts"] = Json::object();
    for (const VerdictRow& row : bench.queries.rows())
        if (bench.ui.items.contains("verdict/" + row.name)) state["verdicts"][row.name] = title_of(row.verdict.fate);
    state["element"] = chosen ? Json(element_text(chosen->element)) : Json();
    for (const BodyId id : world.bodies()) {
        const RigidBody* rigid = world.rigid(id);
        const Vec3 position = rigid != nullptr ? rigid->pose.position : world.bounds(id).centre();
        Json& body = state["bodies"][std::string(session.live().name_of(id))];
        body["position"] = {position.x, position.y, position.z};
        if (const auto pixel = bench.viewport.view.project(position)) body["pixel"] = {pixel->x, pixel->y};
        if (rigid == nullptr) publish_nodes(bench.viewport.view, *world.soft(id), body);
    }
    const Recording& recording = session.recording();
    state["recording"] = {
        {"end", recording.end()}, {"budget", recording.budget()}, {"measured", recording.track().steps_measured()}};
    if (const std::optional<Ghost>& ghost = recording.ghost())
        state["ghost"] = {{"fork", ghost->fork},
                          {"first_difference", ghost->first_difference ? Json(*ghost->first_difference) : Json()},
                          {"drawn", ghost->at(world.frame()) != nullptr}};
    const Camera& camera = bench.viewport.view.camera;
    const auto listed = [](const Vec3& v) { return Json{v.x, v.y, v.z}; };
    state["camera"] = {{"target", listed(camera.target)},
                       {"backwards", listed(camera.axes()[2])},
                       {"up", listed(camera.up())},
                       {"orthographic", camera.orthographic}};
    if (const Capture::Shared& capture = session.capture())
        state["capture"] = {{"frames", capture->frame_count()},
                            {"audited", bench.capture.audit().frames_done()},
                            {"findings", bench.capture.audit().total()}};
    state["flat"] = bench.ui.flat;
    state["presenting"] = bench.ui.presenting;
    state["spotlight"] = bench.ui.spotlight.legend;
    if (const std::optional<LessonStatus> lesson = bench.lessons.status())
        state["lesson"] = {{"name", lesson->name},
                           {"step", lesson->step},
                           {"text", lesson->text},
                           {"solved", lesson->solved},
                           {"feedback", lesson->feedback}};
    state["breakpoint_hits"] = session.breakpoint_log().hits().size();
    state["queries"] = Json::object();
    for (const QueryDescription& query : session.scene().queries)
        state["queries"][query.name] = query_state(session, bench.viewport.view, query);
    state["pruners"] = {{"static", pruner_state(world.pruners().fixed)},
                        {"dynamic", pruner_state(world.pruners().moving)}};
    for (const auto& [name, area] : bench.ui.items)
        state["items"][name] = {area.Min.x, area.Min.y, area.Max.x, area.Max.y};
    return state.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace narrowscope::ui
