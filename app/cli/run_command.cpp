#include "app/cli/commands.hpp"
#include "app/document/live_scene.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"

namespace narrowscope {
namespace {

struct ListedPair {
    std::string_view a;
    std::string_view b;
    Algorithm algorithm = Algorithm::none;
    Response response = Response::block;
    std::vector<Contact> contacts;
};

/// The cache also holds pairs whose padded boxes alone overlap; those depend on the tree's history, so they are left
/// out.
std::vector<ListedPair> listed_pairs(const LiveScene& live) {
    const World& world = live.world;
    std::vector<ListedPair> listed;
    for (const Pair& pair : world.pairs()) {
        std::vector<Contact> contacts = world.contacts(pair);
        if (contacts.empty() && !overlaps(world.bounds(pair.a), world.bounds(pair.b))) continue;
        listed.push_back({live.name_of(pair.a), live.name_of(pair.b), world.dispatch(pair).algorithm, pair.response,
                          std::move(contacts)});
    }
    return listed;
}

std::string hash_text(const World& world) {
    return fmt::format("{:016x}", world.hash());
}

Json contact_json(const Contact& contact) {
    return {{"point_a", json_of(contact.point_a)},
            {"point_b", json_of(contact.point_b)},
            {"normal", json_of(contact.normal)},
            {"distance", contact.distance},
            {"relative_velocity", json_of(contact.relative_velocity)}};
}

Json listed_pair_json(const ListedPair& pair) {
    return {{"a", pair.a},
            {"b", pair.b},
            {"algorithm", name_of(pair.algorithm)},
            {"response", name_of(pair.response)},
            {"contacts", json_list(pair.contacts, contact_json)}};
}

Json rigid_state_json(std::string_view name, const RigidBody& body) {
    return {{"name", name},
            {"position", json_of(body.pose.position)},
            {"rotation", json_of(body.pose.rotation)},
            {"velocity", json_of(body.velocity)},
            {"angular_velocity", json_of(body.angular_velocity)},
            {"asleep", body.asleep}};
}

std::string_view element_word(ElementKind kind) {
    constexpr std::array<std::string_view, 11> words{"node",
                                                     "link",
                                                     "face",
                                                     "tetrahedron",
                                                     "cluster",
                                                     "anchor",
                                                     "joint",
                                                     "node-rigid-contact",
                                                     "face-rigid-contact",
                                                     "face-node-contact",
                                                     "cluster-contact"};
    return words.at(static_cast<std::size_t>(kind));
}

Json soft_state_json(std::string_view name, const SoftBody& body) {
    const Json nodes = json_list(body.nodes, [](const SoftNode& node) { return json_of(node.position); });
    Json state{{"name", name}, {"nodes", nodes}, {"volume", volume_of(body)}, {"diverged", nullptr}};
    if (body.diverged)
        state["diverged"] = {{"element", element_word(body.diverged->kind)}, {"index", body.diverged->index}};
    return state;
}

std::string soft_state_text(const SoftBody& body) {
    std::string text = fmt::format("{} nodes around {}", body.nodes.size(), triple_text(centre_of_mass(body)));
    if (body.rest_volume > 0) text += fmt::format(", volume {:.6g} m^3", volume_of(body));
    return body.diverged ? text + ", diverged" : text;
}

std::vector<std::string> divergence_warnings(const LiveScene& live) {
    std::vector<std::string> warnings;
    for (const BodyId id : live.world.bodies())
        if (const SoftBody* body = live.world.soft(id); body != nullptr && body->diverged)
            warnings.push_back(fmt::format("\"{}\" diverged at {} {}, and stays as it was before that step",
                                           live.name_of(id), element_word(body->diverged->kind),
                                           body->diverged->index));
    return warnings;
}

void print_run_json(const LiveScene& live, const std::vector<ListedPair>& pairs) {
    Json bodies = Json::array();
    Json soft_bodies = Json::array();
    for (const BodyId id : live.world.bodies()) {
        if (const RigidBody* body = live.world.rigid(id))
            bodies.push_back(rigid_state_json(live.name_of(id), *body));
        else
            soft_bodies.push_back(soft_state_json(live.name_of(id), *live.world.soft(id)));
    }
    fmt::print("{}\n", compact_json({{"step", live.world.frame()},
                                     {"hash", hash_text(live.world)},
                                     {"bodies", std::move(bodies)},
                                     {"pairs", json_list(pairs, listed_pair_json)},
                                     {"soft_bodies", std::move(soft_bodies)}}));
}

void print_pair_text(const ListedPair& pair) {
    fmt::print("  {} and {}: {}, {}, ", pair.a, pair.b, name_of(pair.algorithm), name_of(pair.response));
    if (pair.contacts.empty()) return fmt::print("no contacts\n");
    const Contact& deepest =
        *std::min_element(pair.contacts.begin(), pair.contacts.end(),
                          [](const Contact& a, const Contact& b) { return a.distance < b.distance; });
    fmt::print("{} contact{}, least distance {:.6g} m along {}\n", pair.contacts.size(),
               pair.contacts.size() == 1 ? "" : "s", deepest.distance, triple_text(deepest.normal));
}

void print_run_text(const LiveScene& live, const std::vector<ListedPair>& pairs) {
    const World& world = live.world;
    fmt::print("Step {}, hash {}\n\nBodies: {}\n", world.frame(), hash_text(world), world.bodies().size());
    for (const BodyId id : world.bodies()) {
        fmt::print("  {}: ", live.name_of(id));
        if (const RigidBody* body = world.rigid(id))
            fmt::print("{} at {}, {:.6g} m/s{}\n", name_of(world.type(id)), triple_text(body->pose.position),
                       length(body->velocity), body->asleep ? ", asleep" : "");
        else
            fmt::print("{}\n", soft_state_text(*world.soft(id)));
    }
    fmt::print("\nPairs: {}\n", pairs.size());
    std::for_each(pairs.begin(), pairs.end(), print_pair_text);
}

}  // namespace

Result<void> run_command(const RunArguments& arguments) {
    const Result<LoadedDocument> loaded = open_file(arguments.scene);
    if (!loaded) return tl::make_unexpected(loaded.error());
    print_warnings(loaded->warnings);

    const LiveScene live = replay(loaded->document, arguments.steps);
    print_warnings(divergence_warnings(live));
    // Detection starts a step and so changes velocities; a copy keeps the reported state as it was written.
    LiveScene tested = live;
    if (arguments.steps == 0) tested.world.detect();
    (arguments.json ? print_run_json : print_run_text)(live, listed_pairs(tested));
    return {};
}

}  // namespace narrowscope
