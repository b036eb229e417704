#include "app/explain/why/query_diagnosis.hpp"

#include "app/explain/why/hollow_hull.hpp"

namespace narrowscope {
namespace {

/// Asks the routine itself, with both pruners and nothing to shorten the query.
bool reaches_box_of(const World& world, SceneQuery query, BodyId body) {
    query.options = {};
    query.cached = {};
    QueryTrace trace;
    const QueryCallbacks refuse_all{.pre_filter = [](BodyId, Response) { return Response::none; }};
    static_cast<void>(world.query(query, refuse_all, &trace));
    return std::ranges::any_of(trace.events, [&](const QueryEvent& event) {
        return event.stage == QueryStage::pre_filter && event.body == body;
    });
}

void apply_query_rules(const LiveScene& live, const QueryDescription& query, BodyId body, QueryDiagnosis& diagnosis) {
    const auto follow = [&](const auto* rule) {
        if (rule == nullptr || diagnosis.response == Response::none || diagnosis.response == rule->response) return;
        diagnosis.response = rule->response;
        diagnosis.rule = static_cast<std::size_t>(rule - query.rules.data());
    };
    diagnosis.response = diagnosis.ignored ? Response::none : diagnosis.verdict.filter.response();
    follow(deciding_rule(live, query, body));
    if (diagnosis.hit) follow(deciding_rule(query, *diagnosis.hit));
}

}  // namespace

QueryDiagnosis diagnose(const LiveScene& live, const QueryDescription& query, BodyId body) {
    const World& world = live.world;
    const PreparedQuery prepared = prepare_query(live, query);
    const SceneQuery& asked = prepared.query;
    QueryTrace trace;
    const QueryResult result = world.query(asked, prepared.callbacks, &trace);
    QueryDiagnosis diagnosis{query_verdict(world, asked, trace, body), result.block};

    diagnosis.is_static = world.pruners().fixed.holds(body);
    diagnosis.searched = diagnosis.is_static ? asked.options.search_static : asked.options.search_dynamic;
    diagnosis.ignored = std::ranges::count(asked.ignored, body) > 0;
    diagnosis.reaches_box = reaches_box_of(world, asked, body);
    diagnosis.hit = diagnosis.verdict.hit;
    if (!diagnosis.hit) {
        const std::vector<ShapeHit> hits = exact_test(asked.volume, world.query_target(body), asked.options.hits);
        if (hits.empty())
            diagnosis.miss = closest_approach(asked.volume, world.query_target(body));
        else
            diagnosis.hit = hits.front();
    }
    apply_query_rules(live, query, body, diagnosis);

    const QueryFate fate = diagnosis.verdict.fate;
    const bool behind = diagnosis.hit && result.block && diagnosis.hit->distance > result.block->distance;
    diagnosis.hidden = !diagnosis.is_reported() && (behind || fate == QueryFate::behind_block ||
                                                    fate == QueryFate::buffer_full || fate == QueryFate::not_reached);
    diagnosis.wants_touches = !query.is_cast() || asked.options.any_hit || asked.options.no_block ||
                              (asked.filter.by_object_type && asked.filter.multi);
    return diagnosis;
}

std::optional<Real> find_hollow_hull(const LiveScene& live, const QueryDescription& query, ObjectId body) {
    const BodyDescription* described = live.scene().find_body(body);
    const std::optional<ShapeDescription> exact =
        described != nullptr ? with_exact_meshes(described->shape) : std::nullopt;
    if (!exact) return std::nullopt;
    const QueryTarget hull = live.world.query_target(live.body_of(body));
    const QueryTarget mesh{.shape = &exact->shape(), .pose = hull.pose};
    QueryVolume volume = query.volume();
    const std::vector<ShapeHit> hits = exact_test(volume, hull);
    if (hits.empty()) return std::nullopt;

    // A cast into a cup may well hit its bottom, but the hull stops it at the brim.
    if (query.is_cast() && !exact_test(volume, mesh).empty()) volume.max_distance = hits.front().distance;
    if (!exact_test(volume, mesh).empty()) return std::nullopt;
    const Separation miss = closest_approach(volume, mesh);
    const bool clear = miss.distance > tolerance::same_face * size_of(*hull.shape);
    if (!clear || is_in_material(exact->shape(), hull.pose.local_point(miss.point_a))) return std::nullopt;
    return miss.distance;
}

}  // namespace narrowscope
