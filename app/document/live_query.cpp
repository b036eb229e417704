#include "app/document/live_query.hpp"

#include "engine/core/tolerances.hpp"
#include "engine/world/contact_query.hpp"

namespace narrowscope {
namespace {

bool holds_for_body(const QueryRule& rule, const LiveScene& live, BodyId body) {
    const RigidBody* rigid = live.world.rigid(body);
    switch (rule.test) {
    case RuleTest::name_starts_with: return live.name_of(body).starts_with(rule.text);
    case RuleTest::soft: return rigid == nullptr;
    case RuleTest::asleep: return rigid != nullptr && rigid->asleep;
    case RuleTest::lighter_than:
        return (rigid == nullptr || rigid->is_dynamic()) && live.description_of(body)->mass < rule.value;
    default: return false;
    }
}

bool holds_for_hit(const QueryRule& rule, const ShapeHit& hit) {
    switch (rule.test) {
    case RuleTest::starts_inside: return hit.initial_overlap;
    case RuleTest::nearer_than: return hit.distance < rule.value;
    case RuleTest::steeper_than: return hit.normal.y < std::cos(rule.value);
    default: return false;
    }
}

const QueryRule* first_rule_for(const std::vector<QueryRule>& rules, const LiveScene& live, BodyId body) {
    const auto found = std::ranges::find_if(rules, [&](const auto& rule) { return holds_for_body(rule, live, body); });
    return found == rules.end() ? nullptr : &*found;
}

const QueryRule* first_rule_for(const std::vector<QueryRule>& rules, const ShapeHit& hit) {
    const auto found = std::ranges::find_if(rules, [&](const auto& rule) { return holds_for_hit(rule, hit); });
    return found == rules.end() ? nullptr : &*found;
}

QueryCallbacks callbacks_for(const LiveScene& live, const QueryDescription& query) {
    QueryCallbacks callbacks;
    if (std::ranges::any_of(query.rules, &QueryRule::is_pre_filter))
        callbacks.pre_filter = [&live, rules = query.rules](BodyId body, Response response) {
            const QueryRule* rule = first_rule_for(rules, live, body);
            return rule != nullptr ? rule->response : response;
        };
    if (query.is_cast() && !std::ranges::all_of(query.rules, &QueryRule::is_pre_filter))
        callbacks.post_filter = [rules = query.rules](const QueryHit& hit, Response response) {
            const QueryRule* rule = first_rule_for(rules, hit);
            return rule != nullptr ? rule->response : response;
        };
    return callbacks;
}

void sort_by_name(const LiveScene& live, std::vector<QueryHit>& hits) {
    std::ranges::stable_sort(hits, {}, [&](const QueryHit& hit) { return live.name_of(hit.body); });
}

/// A contact can span a small gap, so the bodies to test are those that a slightly larger shape overlaps.
std::vector<QueryContact> contacts_of_probe(const LiveScene& live, PreparedQuery prepared) {
    QueryVolume& volume = prepared.query.volume;
    volume.inflation = tolerance::contact_threshold * size_of(volume.shape);
    QueryResult near = live.world.query(prepared.query, prepared.callbacks);
    if (near.block) near.touches.push_back(*near.block);
    sort_by_name(live, near.touches);
    std::vector<QueryContact> contacts;
    for (const QueryHit& hit : near.touches)
        for (const Contact& contact : probe_body(live.world, volume.shape, volume.pose, hit.body))
            contacts.push_back({contact, hit.body});
    return contacts;
}

}  // namespace

PreparedQuery prepare_query(const LiveScene& live, const QueryDescription& query) {
    SceneQuery prepared{.volume = query.volume(), .filter = query.filter, .options = query.options};
    for (const ObjectId object : query.ignored)
        prepared.ignored.push_back(live.body_of(object));
    if (query.cached.valid()) prepared.cached = live.body_of(query.cached);
    if (!query.is_cast()) {
        prepared.filter.multi = true;
        prepared.options.hits = {};
    }
    return {std::move(prepared), callbacks_for(live, query)};
}

const QueryRule* deciding_rule(const LiveScene& live, const QueryDescription& query, BodyId body) {
    return first_rule_for(query.rules, live, body);
}

const QueryRule* deciding_rule(const QueryDescription& query, const ShapeHit& hit) {
    return query.is_cast() ? first_rule_for(query.rules, hit) : nullptr;
}

QueryAnswer run_query(const LiveScene& live, const QueryDescription& query, QueryTrace* trace) {
    const PreparedQuery prepared = prepare_query(live, query);
    QueryAnswer answer{live.world.query(prepared.query, prepared.callbacks, trace)};
    if (query.is_cast()) return answer;
    sort_by_name(live, answer.touches);
    if (query.type == QueryType::contact) answer.contacts = contacts_of_probe(live, prepared);
    return answer;
}

}  // namespace narrowscope
