#include "app/cli/commands.hpp"
#include "app/document/object_names.hpp"
#include "app/explain/breakpoint_words.hpp"
#include "app/formats/breakpoint_spec.hpp"
#include "app/formats/element_words.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"
#include "engine/core/threads.hpp"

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
    return element_kind_words.at(static_cast<std::size_t>(kind));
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

struct WatchedRun {
    LiveScene live;
    std::vector<BreakpointHit> hits;  ///< Of its last step.
};

/// Ends after the first step that has a hit, so it is the run that `--steps` would give for that number.
WatchedRun run_until_hit(const Document& document, std::span<const Breakpoint> breakpoints, std::int64_t steps) {
    WatchedRun run{LiveScene(document.scene)};
    while (run.live.world.frame() < steps && run.hits.empty())
        run.hits = step_watched(run.live, document, breakpoints);
    run.live.apply(inputs_at(document, run.live.world.frame()));
    return run;
}

struct NamedHit {
    BreakpointHit hit;
    std::string_view a;
    std::string_view b;
};

std::vector<NamedHit> with_names(const WatchedRun& run, const Document& document) {
    std::vector<NamedHit> named;
    if (run.hits.empty()) return named;
    const ObjectNames first_names(document);
    const auto name = [&](ObjectId id) {
        if (const ObjectDescription* body = run.live.description_of(id)) return std::string_view(body->name);
        const QueryDescription* query = run.live.scene().find_query(id);
        return query != nullptr ? std::string_view(query->name) : first_names.find(id)->name;
    };
    for (const BreakpointHit& hit : run.hits)
        named.push_back({hit, name(hit.a), name(hit.b)});
    return named;
}

Json named_hit_json(const NamedHit& named) {
    const BreakpointHit& hit = named.hit;
    return {{"type", name_of(hit.kind)},
            {"frame", hit.cursor.frame},
            {"phase", name_of(*hit.cursor.phase)},
            {"a", named.a},
            {"b", named.b},
            {"value", hit.value},
            {"text", hit_text(hit, named.a, named.b)}};
}

void print_hits_text(std::span<const NamedHit> hits) {
    fmt::print("\nBreakpoints hit: {}\n", hits.size());
    for (const NamedHit& named : hits)
        fmt::print("  {} at {}: {}\n", name_of(named.hit.kind), place_text(named.hit.cursor),
                   hit_text(named.hit, named.a, named.b));
}

void print_run_json(const LiveScene& live, const std::vector<ListedPair>& pairs, std::span<const NamedHit> hits) {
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
                                     {"soft_bodies", std::move(soft_bodies)},
                                     {"breakpoints_hit", json_list(hits, named_hit_json)}}));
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

Result<Check> run_command(const RunArguments& arguments) {
    const Result<LoadedDocument> loaded = open_file(arguments.scene);
    if (!loaded) return tl::make_unexpected(loaded.error());
    if (loaded->capture) return refuse_to_run_capture(arguments.scene);
    print_warnings(loaded->warnings);
    const Document& document = loaded->document;
    const Result<std::vector<Breakpoint>> breakpoints = parse_breakpoints(arguments.break_on, document);
    if (!breakpoints) return failure("{}: --break-on {}", arguments.scene, breakpoints.error());

    std::optional<WatchedRun> finished;
    with_threads(arguments.threads, [&] { finished = run_until_hit(document, *breakpoints, arguments.steps); });
    WatchedRun& run = *finished;
    const LiveScene& live = run.live;
    print_warnings(divergence_warnings(live));
    // Detection starts a step and so changes velocities; a copy keeps the reported state as it was written.
    LiveScene tested = live;
    if (arguments.steps == 0) {
        tested.world.detect();
        run.hits = find_hits(*breakpoints, {live, live, tested.world});
        if (!breakpoints->empty())
            print_warnings(std::array{std::string("with 0 steps, --break-on sees the starting poses only")});
    }
    const std::vector<NamedHit> hits = with_names(run, document);
    if (arguments.json) {
        print_run_json(live, listed_pairs(tested), hits);
    } else {
        print_run_text(live, listed_pairs(tested));
        if (!breakpoints->empty()) print_hits_text(hits);
    }
    return hits.empty() ? Check::passed : Check::failed;
}

}  // namespace narrowscope
