/// Unit boxes that drift at up to 2 m/s, packed so that each overlaps about two others.
#include "engine/broadphase/broadphase.hpp"

#include "tests/benchmarks/benchmark.hpp"
#include "tests/benchmarks/bullet_shapes.hpp"

namespace narrowscope::bench {
namespace {

/// Both sides get these untimed, to fill their trees and their caches.
constexpr int settling_steps = 5;

struct DriftingBoxes {
    DriftingBoxes(std::uint32_t count, std::uint32_t every_nth, int timed_steps)
        : stride(every_nth), steps(timed_steps) {
        testing::Random random(1);
        const Real side = std::cbrt(4.0 * count);
        for (std::uint32_t index = 0; index < count; ++index) {
            centres.emplace_back(random.uniform(0, side), random.uniform(0, side), random.uniform(0, side));
            travels.push_back(index % stride == 0 ? random.uniform(0, 2.0 / 60) * random.direction() : Vec3{0});
        }
    }

    [[nodiscard]] Aabb box(std::uint32_t index, int step) const {
        const Vec3 centre = centres[index] + static_cast<Real>(step) * travels[index];
        return {centre - 0.5, centre + 0.5};
    }

    /// Of the pairs that overlap in the last step, found by a sweep along X.
    [[nodiscard]] double missed(const std::function<bool(std::uint32_t, std::uint32_t)>& is_cached) const {
        std::vector<std::pair<Aabb, std::uint32_t>> boxes;
        for (std::uint32_t index = 0; index < centres.size(); ++index)
            boxes.emplace_back(box(index, settling_steps + steps - 1), index);
        std::ranges::sort(boxes, {}, [](const auto& entry) { return entry.first.min.x; });
        double count = 0;
        for (auto first = boxes.begin(); first != boxes.end(); ++first)
            for (auto second = first + 1; second != boxes.end() && second->first.min.x <= first->first.max.x; ++second)
                if (overlaps(first->first, second->first) && !is_cached(first->second, second->second)) ++count;
        return count;
    }

    std::uint32_t stride;
    int steps;
    std::vector<Vec3> centres;
    std::vector<Vec3> travels;
};

Trial drifting_trial(const std::shared_ptr<const DriftingBoxes>& boxes, const std::function<void(int)>& step,
                     const std::function<bool(std::uint32_t, std::uint32_t)>& is_cached) {
    for (int index = 0; index < settling_steps; ++index)
        step(index);
    const auto run = [=] {
        for (int index = 0; index < boxes->steps; ++index)
            step(settling_steps + index);
    };
    return {run, [=] { return boxes->missed(is_cached); }};
}

Trial our_broadphase_trial(const std::shared_ptr<const DriftingBoxes>& boxes) {
    const auto broadphase = std::make_shared<Broadphase>();
    for (std::uint32_t index = 0; index < boxes->centres.size(); ++index)
        broadphase->add({index, 1});
    const auto step = [=](int number) {
        for (std::uint32_t index = 0; index < boxes->centres.size(); index += number == 0 ? 1 : boxes->stride)
            broadphase->update({index, 1}, boxes->box(index, number), boxes->travels[index], {});
        broadphase->settle();
        PairChanges changes;
        broadphase->find_pairs([](BodyId, BodyId) { return Response::block; }, changes);
    };
    return drifting_trial(boxes, step, [=](std::uint32_t a, std::uint32_t b) {
        return broadphase->cache().find(broadphase->key_of({a, 1}, {b, 1})) != nullptr;
    });
}

struct BulletBroadphase {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase tree;
    std::vector<btBroadphaseProxy*> proxies;

    BulletBroadphase() = default;
    BulletBroadphase(const BulletBroadphase&) = delete;
    BulletBroadphase& operator=(const BulletBroadphase&) = delete;
    /// Destroying each proxy would search every pair for it.
    ~BulletBroadphase() {
        for (btBroadphaseProxy* proxy : proxies)
            btAlignedFree(proxy);
    }
};

Trial bullet_broadphase_trial(const std::shared_ptr<const DriftingBoxes>& boxes, bool deferred) {
    const auto peer = std::make_shared<BulletBroadphase>();
    peer->tree.m_deferedcollide = deferred;
    for (std::uint32_t index = 0; index < boxes->centres.size(); ++index) {
        const Aabb box = boxes->box(index, 0);
        peer->proxies.push_back(peer->tree.createProxy(to_bullet(box.min), to_bullet(box.max), BOX_SHAPE_PROXYTYPE,
                                                       nullptr, 1, -1, &peer->dispatcher));
    }
    const auto step = [=](int number) {
        for (std::uint32_t index = 0; index < boxes->centres.size(); index += boxes->stride) {
            const Aabb box = boxes->box(index, number);
            peer->tree.setAabb(peer->proxies[index], to_bullet(box.min), to_bullet(box.max), &peer->dispatcher);
        }
        peer->tree.calculateOverlappingPairs(&peer->dispatcher);
    };
    return drifting_trial(boxes, step, [=](std::uint32_t a, std::uint32_t b) {
        return peer->tree.getOverlappingPairCache()->findPair(peer->proxies[a], peer->proxies[b]) != nullptr;
    });
}

Benchmark broadphase_benchmark(std::uint32_t count, std::uint32_t stride) {
    const auto compare = [=](bool quick) {
        const auto boxes =
            std::make_shared<const DriftingBoxes>(quick ? count / 20 : count, stride, count > 10'000 ? 20 : 60);
        return Comparison{"step",
                          static_cast<double>(boxes->steps),
                          "pairs missed",
                          [=] { return our_broadphase_trial(boxes); },
                          {[=] { return bullet_broadphase_trial(boxes, false); },
                           [=] { return bullet_broadphase_trial(boxes, true); }}};
    };
    return {"broadphase/" + std::to_string(count / 1000) + (stride == 1 ? "k-all" : "k-tenth"), 3, compare};
}

const Registered broadphase_benchmarks{broadphase_benchmark(10'000, 1), broadphase_benchmark(10'000, 10),
                                       broadphase_benchmark(100'000, 1), broadphase_benchmark(100'000, 10)};

}  // namespace
}  // namespace narrowscope::bench
