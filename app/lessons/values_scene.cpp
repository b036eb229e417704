/// Values of the whole scene, of one body, of any two, and of a query.
#include "app/explain/query/query_phrases.hpp"
#include "app/lessons/vocabulary.hpp"
#include "engine/world/body_gap.hpp"
#include "engine/world/tunnelling.hpp"

namespace narrowscope {
namespace {

using Seen = const Observation&;
using Named = ValueArguments;

template <std::size_t PhaseCounts::*Count>
Value phase_count(Seen seen, Named /*none*/) {
    return count_value(seen.session.world().counts().*Count);
}

const Broadphase& broadphase_in(Seen seen) {
    return seen.session.world().broadphase();
}

template <Value (*Read)(const World&, const RigidBody&)>
Value of_rigid_body(Seen seen, Named names) {
    // A frame that is seen whole has had gravity added to its velocities already, on the way to its contacts.
    const World& world = seen.session.cursor().phase ? seen.session.world() : seen.session.live().world;
    const RigidBody* body = world.rigid(seen.body(names[0]));
    return body != nullptr ? Read(world, *body) : Value{};
}

Value position_value(const World& /*world*/, const RigidBody& body) {
    return {body.pose.position, true};
}

Value speed_value(const World& /*world*/, const RigidBody& body) {
    return {length(body.velocity)};
}

Value travel_value(const World& world, const RigidBody& body) {
    return length_value(length(body.velocity) * world.settings().time_step);
}

Value spin_value(const World& /*world*/, const RigidBody& body) {
    return {length(body.angular_velocity)};
}

Value box_size_value(Seen seen, Named names) {
    const BodyId body = seen.body(names[0]);
    return body.valid() ? Value{2.0 * seen.session.world().bounds(body).half_extents(), true} : Value{};
}

template <Value (*Read)(const World&, BodyId, BodyId)>
Value of_two_bodies(Seen seen, Named names) {
    const auto pair = seen.pair(names);
    return pair ? Read(seen.session.world(), pair->first, pair->second) : Value{};
}

Value distance_value(const World& world, BodyId a, BodyId b) {
    return length_value(gap_between(world, a, b).distance);
}

Value depth_value(const World& world, BodyId a, BodyId b) {
    return length_value(std::max(Real{0}, -gap_between(world, a, b).distance));
}

Value normal_value(const World& world, BodyId a, BodyId b) {
    const Separation gap = gap_between(world, a, b);
    return std::isfinite(gap.distance) ? Value{gap.normal} : Value{};
}

Value threshold_value(const World& world, BodyId a, BodyId b) {
    return length_value(contact_threshold(world, a, b));
}

Value boxes_overlap_value(const World& world, BodyId a, BodyId b) {
    return truth_value(overlaps(world.bounds(a), world.bounds(b)));
}

Value paired_value(const World& world, BodyId a, BodyId b) {
    return truth_value(world.find_pair(a, b) != nullptr);
}

Value handler_value(const World& world, BodyId a, BodyId b) {
    return word_value(name_of(world.settings().narrowphase.table.at(world.type(a), world.type(b)).algorithm));
}

Value response_value(const World& world, BodyId a, BodyId b) {
    return word_value(name_of(world.admission(a, b)));
}

std::vector<Contact> contacts_of_two(const World& world, BodyId a, BodyId b) {
    const Pair* pair = world.find_pair(a, b);
    return pair != nullptr ? world.contacts(*pair) : std::vector<Contact>{};
}

Value points_value(const World& world, BodyId a, BodyId b) {
    return count_value(contacts_of_two(world, a, b).size());
}

Value age_value(const World& world, BodyId a, BodyId b) {
    const std::vector<Contact> contacts = contacts_of_two(world, a, b);
    return contacts.empty() ? Value{} : count_value(std::ranges::max(contacts, {}, &Contact::age).age);
}

Value impulse_value(const World& world, BodyId a, BodyId b) {
    Real sum = 0;
    for (const Contact& contact : contacts_of_two(world, a, b))
        sum += contact.normal_impulse;
    return {sum};
}

Value lean_value(const World& world, BodyId a, BodyId b) {
    Real most = 0;
    for (const Contact& contact : contacts_of_two(world, a, b))
        most = std::max(most, std::atan2(std::hypot(contact.normal.x, contact.normal.z), std::abs(contact.normal.y)));
    return {glm::degrees(most)};
}

Value tunnels_value(Seen seen, Named names) {
    const auto pair = seen.pair(names);
    if (!pair) return {};
    World world = seen.session.live().world;
    const BodyStart a(world, pair->first);
    const BodyStart b(world, pair->second);
    world.step();
    return truth_value(find_tunnelling(world, a, b).has_value());
}

const QueryDescription* query_called(Seen seen, const std::string& name) {
    return seen.session.scene().find_query(seen.session.scene().id_named(name));
}

template <Value (*Read)(const LiveScene&, const QueryAnswer&, const QueryTrace&)>
Value of_query(Seen seen, Named names) {
    const QueryDescription* query = query_called(seen, names[0]);
    if (query == nullptr) return {};
    QueryTrace trace;
    const QueryAnswer answer = run_query(seen.session.queried(), *query, &trace);
    return Read(seen.session.queried(), answer, trace);
}

Value block_value(const LiveScene& live, const QueryAnswer& answer, const QueryTrace& /*trace*/) {
    return word_value(answer.block ? live.name_of(answer.block->body) : "nothing");
}

Value block_distance_value(const LiveScene& /*live*/, const QueryAnswer& answer, const QueryTrace& /*trace*/) {
    return answer.block ? length_value(answer.block->distance) : Value{};
}

Value touches_value(const LiveScene& /*live*/, const QueryAnswer& answer, const QueryTrace& /*trace*/) {
    return count_value(answer.touches.size());
}

Value exact_tests_value(const LiveScene& /*live*/, const QueryAnswer& /*answer*/, const QueryTrace& trace) {
    return count_value(std::ranges::count(trace.events, QueryStage::exact_test, &QueryEvent::stage));
}

Value verdict_value(Seen seen, Named names) {
    const QueryDescription* query = query_called(seen, names[0]);
    const BodyId body = seen.body(names[1]);
    if (query == nullptr || !body.valid()) return {};
    const LiveScene& live = seen.session.queried();
    QueryTrace trace;
    static_cast<void>(run_query(live, *query, &trace));
    return word_value(title_of(query_verdict(live.world, prepare_query(live, *query).query, trace, body).fate));
}

Value possible_pairs_value(Seen seen, Named /*none*/) {
    const auto bodies = static_cast<Real>(seen.session.world().bodies().size());
    return {bodies * (bodies - 1) / 2};
}

// clang-format off
constexpr std::array scene_value_table = std::to_array<NamedValue>({
    {"frame", "", [](Seen seen, Named) { return count_value(seen.session.frame()); }},
    {"bodies", "", [](Seen seen, Named) { return count_value(seen.session.world().bodies().size()); }},
    {"possible-pairs", "", possible_pairs_value},
    {"pairs", "", [](Seen seen, Named) { return count_value(seen.session.world().pairs().size()); }},
    {"pairs-begun", "", phase_count<&PhaseCounts::pairs_begun>},
    {"pairs-touching", "", phase_count<&PhaseCounts::pairs_touching>},
    {"contacts", "", phase_count<&PhaseCounts::contacts>},
    {"reinserted", "", phase_count<&PhaseCounts::leaves_reinserted>},
    {"moving-leaves", "", [](Seen seen, Named) { return count_value(broadphase_in(seen).moving_tree().leaf_count()); }},
    {"fixed-leaves", "", [](Seen seen, Named) { return count_value(broadphase_in(seen).fixed_tree().leaf_count()); }},
    {"tree-height", "", [](Seen seen, Named) { return count_value(broadphase_in(seen).moving_tree().height()); }},

    {"position", "body", of_rigid_body<position_value>},
    {"speed", "body", of_rigid_body<speed_value>},
    {"spin", "body", of_rigid_body<spin_value>},
    {"travel", "body", of_rigid_body<travel_value>},
    {"box-size", "body", box_size_value},

    {"distance", of_a_pair, of_two_bodies<distance_value>},
    {"depth", of_a_pair, of_two_bodies<depth_value>},
    {"normal", of_a_pair, of_two_bodies<normal_value>},
    {"threshold", of_a_pair, of_two_bodies<threshold_value>},
    {"boxes-overlap", of_a_pair, of_two_bodies<boxes_overlap_value>},
    {"paired", of_a_pair, of_two_bodies<paired_value>},
    {"handler", of_a_pair, of_two_bodies<handler_value>},
    {"response", of_a_pair, of_two_bodies<response_value>},
    {"points", of_a_pair, of_two_bodies<points_value>},
    {"age", of_a_pair, of_two_bodies<age_value>},
    {"impulse", of_a_pair, of_two_bodies<impulse_value>},
    {"lean", of_a_pair, of_two_bodies<lean_value>},
    {"tunnels", of_a_pair, tunnels_value},

    {"block", "query", of_query<block_value>},
    {"block-distance", "query", of_query<block_distance_value>},
    {"touches", "query", of_query<touches_value>},
    {"exact-tests", "query", of_query<exact_tests_value>},
    {"verdict", "query, body", verdict_value}});
// clang-format on

}  // namespace

std::span<const NamedValue> scene_values() {
    return scene_value_table;
}

std::span<const NamedValue> vocabulary() {
    static const std::vector<NamedValue> all = [] {
        std::vector<NamedValue> values;
        for (const std::span<const NamedValue> part : {scene_values(), algorithm_values(), soft_body_values()})
            values.insert(values.end(), part.begin(), part.end());
        return values;
    }();
    return all;
}

}  // namespace narrowscope
