/// Whole steps of a pile of cubes: beside Bullet, as a process, on two threads, and at ten times the size.
#include "app/document/live_scene.hpp"
#include "app/formats/json.hpp"
#include "app/formats/scene_file.hpp"
#include "engine/core/threads.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/benchmarks/bullet_shapes.hpp"
#include "tests/benchmarks/pile_scene.hpp"
#include "tests/support/scratch_folder.hpp"

namespace narrowscope::bench {
namespace {

constexpr int pile_steps = 300;

/// In mm, over the pairs of cubes that overlap, measured in the same way for both engines.
double median_overlap(const Scene& scene, const std::vector<Pose>& poses) {
    std::vector<double> depths;
    for (std::size_t a = 0; a < poses.size(); ++a) {
        for (std::size_t b = 0; b < a && scene.bodies[a].motion == Motion::dynamic; ++b) {
            if (scene.bodies[b].motion == Motion::dynamic && length_squared(poses[a].position - poses[b].position) > 3)
                continue;
            const Real gap =
                query_pair({scene.bodies[a].shape.shape(), poses[a]}, {scene.bodies[b].shape.shape(), poses[b]})
                    .separation.distance;
            if (gap < 0) depths.push_back(-1e3 * gap);
        }
    }
    return median(depths);
}

void run_steps(World& world, int steps) {
    for (int step = 0; step < steps; ++step)
        world.step();
}

Trial our_pile_trial(const Scene& scene) {
    const auto live = std::make_shared<LiveScene>(scene);
    const auto error = [live] {
        std::vector<Pose> poses;
        for (const BodyId id : live->world.bodies())
            poses.push_back(live->world.rigid(id)->pose);
        return median_overlap(live->scene(), poses);
    };
    return {[live] { run_steps(live->world, pile_steps); }, error};
}

Trial process_pile_trial(const Document& document) {
    const auto folder = std::make_shared<testing::ScratchFolder>();
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "narrowscope";
    const std::string command = fmt::format("'{}' run '{}' --steps {} --threads 1 --json >'{}'", program.string(),
                                            folder->write("pile.json", scene_text(document)).string(), pile_steps,
                                            (folder->path() / "out.json").string());
    const auto error = [folder, scene = document.scene] {
        const Json output = parse_json(folder->read("out.json")).value();
        std::vector<Pose> poses;
        for (const Json& body : output.at("bodies")) {
            const auto p = body["position"].get<std::array<Real, 3>>();
            const auto q = body["rotation"].get<std::array<Real, 4>>();
            poses.push_back({{p[0], p[1], p[2]}, {q[3], q[0], q[1], q[2]}});
        }
        return median_overlap(scene, poses);
    };
    const auto run = [command] {
        if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
    };
    return {run, error};
}

struct BulletPile {
    explicit BulletPile(const Scene& scene) {
        world.setGravity(to_bullet(scene.settings.gravity));
        for (const BodyDescription& body : scene.bodies) {
            btBoxShape& shape = *shapes.emplace_back(
                std::make_unique<btBoxShape>(to_bullet(std::get<Box>(body.shape.shape()).half_extents)));
            btRigidBody::btRigidBodyConstructionInfo info(body.motion == Motion::dynamic ? 1 : 0, nullptr, &shape);
            shape.calculateLocalInertia(info.m_mass, info.m_localInertia);
            info.m_startWorldTransform = to_bullet(Pose{body.placement.position, body.placement.rotation});
            btRigidBody& made = *bodies.emplace_back(std::make_unique<btRigidBody>(info));
            if (body.motion == Motion::dynamic) made.setActivationState(DISABLE_DEACTIVATION);
            world.addRigidBody(&made);
        }
    }

    std::vector<std::unique_ptr<btBoxShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Trial bullet_pile_trial(const Scene& scene) {
    const auto peer = std::make_shared<BulletPile>(scene);
    const auto run = [peer, h = to_bullet(scene.settings.time_step)] {
        for (int step = 0; step < pile_steps; ++step)
            peer->world.stepSimulation(h, 0);
    };
    const auto error = [peer, scene] {
        std::vector<Pose> poses;
        for (const auto& body : peer->bodies)
            poses.push_back(from_bullet(body->getWorldTransform()));
        return median_overlap(scene, poses);
    };
    return {run, error};
}

template <bool AsProcess>
Comparison compare_piles(bool quick) {
    const Document pile = cube_pile(quick ? 80 : 2'000);
    return {"step",
            pile_steps,
            "median overlap in mm",
            [pile] { return AsProcess ? process_pile_trial(pile) : our_pile_trial(pile.scene); },
            {[pile] { return bullet_pile_trial(pile.scene); }}};
}

Report report_threads(bool quick) {
    const Scene scene = cube_pile(quick ? 180 : 2'000).scene;
    Report report;
    std::vector<double> speedups;
    for (int round = 0; round < (quick ? 1 : 3); ++round) {
        std::array worlds{LiveScene(scene).world, LiveScene(scene).world};
        std::array<double, 2> times{};
        for (std::size_t index = 0; index < 2; ++index) {
            const double start = clock_milliseconds();
            with_threads(static_cast<int>(index) + 1, [&] { run_steps(worlds[index], pile_steps); });
            times[index] = clock_milliseconds() - start;
        }
        speedups.push_back(times[0] / times[1]);
        report.passed = report.passed && worlds[0].hash() == worlds[1].hash();
    }
    report.figures = {{"two threads over one, by the clock", median(speedups)}};
    return report;
}

Report report_growth(bool quick) {
    constexpr int measured_steps = 20;
    Report report;
    for (const int cubes : {quick ? 20 : 2'000, quick ? 200 : 20'000}) {
        const std::size_t heap_before = heap_bytes();
        World world = LiveScene(cube_pile(cubes).scene).world;
        run_steps(world, pile_steps - measured_steps);
        const std::size_t allocations_before = allocations();
        const double start = processor_milliseconds();
        run_steps(world, measured_steps);
        const double time = processor_milliseconds() - start;
        const auto made = static_cast<double>(allocations() - allocations_before);
        const auto add = [&](const char* what, double value) {
            report.figures.emplace_back(fmt::format("{} cubes: {}", cubes, what), value);
        };
        add("µs a body and step", 1e3 * time / measured_steps / cubes);
        add("heap bytes a body", static_cast<double>(heap_bytes() - heap_before) / cubes);
        add("allocations a step", made / measured_steps);
    }
    return report;
}

const Registered pile_benchmarks{{"pile/engine", 2.5, compare_piles<false>},
                                 {"pile/process", 2.5, compare_piles<true>},
                                 {.name = "pile/threads", .report = report_threads},
                                 {.name = "pile/growth", .report = report_growth}};

}  // namespace
}  // namespace narrowscope::bench
