/// Nearest-hit rays between random points of a cube that holds static spheres, boxes, capsules, cylinders and hulls.
#include "engine/algorithms/ray_cast.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "engine/world/world.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/benchmarks/bullet_shapes.hpp"

namespace narrowscope::bench {
namespace {

struct RayField {
    RayField(int shapes, int ray_count) {
        testing::Random random(1);
        const Real side = std::cbrt(20.0 * shapes);
        const auto anywhere = [&] {
            return Vec3{random.uniform(0, side), random.uniform(0, side), random.uniform(0, side)};
        };
        const std::array<Shape, 5> kinds{Sphere{0.5}, Box{{0.5, 0.4, 0.3}}, Capsule{0.3, 0.4}, Cylinder{0.4, 0.5},
                                         ellipsoid_hull(random, 16)};
        for (const Shape& kind : kinds)
            peer_shapes.push_back(bullet_shape(kind));
        for (std::size_t index = 0; index < static_cast<std::size_t>(shapes); ++index) {
            RigidBody body;
            set_shape(body, kinds[index % kinds.size()]);
            body.pose = {anywhere(), random.rotation()};
            world.add(body);
            btCollisionObject& object = *objects.emplace_back(std::make_unique<btCollisionObject>());
            object.setCollisionShape(peer_shapes[index % kinds.size()].get());
            object.setWorldTransform(to_bullet(body.pose));
            peer.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::DefaultFilter);
        }
        world.set_settings({.pruners = {.static_mode = PrunerMode::full}});
        world.commit_pruners();
        peer_tree.optimize();
        // The engines differ on what a ray that starts inside a shape hits.
        while (std::ssize(rays) < ray_count) {
            const Vec3 from = anywhere();
            const Vec3 to = anywhere();
            const QueryVolume ray{
                .pose = {from}, .direction = normalize(to - from), .max_distance = distance(from, to)};
            if (our_hit(ray) > 0) rays.push_back(ray);
        }
    }

    [[nodiscard]] Real our_hit(const QueryVolume& ray) const {
        const QueryResult result = world.query({.volume = ray});
        return result.block ? result.block->distance : ray.max_distance;
    }

    [[nodiscard]] Real bullet_hit(const QueryVolume& ray) const {
        const btVector3 from = to_bullet(ray.pose.position);
        const btVector3 to = to_bullet(ray.pose.position + ray.max_distance * ray.direction);
        btCollisionWorld::ClosestRayResultCallback nearest(from, to);
        peer.rayTest(from, to, nearest);
        return nearest.m_closestHitFraction * ray.max_distance;
    }

    /// Against every shape, with no tree.
    [[nodiscard]] Real true_hit(const QueryVolume& ray) const {
        Real nearest = ray.max_distance;
        for (const BodyId id : world.bodies())
            if (const auto hit = cast_ray(world.rigid(id)->shape, world.rigid(id)->pose,
                                          {ray.pose.position, ray.direction}, nearest))
                nearest = hit->distance;
        return nearest;
    }

    World world;
    std::vector<QueryVolume> rays;
    std::vector<std::shared_ptr<btConvexShape>> peer_shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase peer_tree;
    btCollisionWorld peer{&dispatcher, &peer_tree, &configuration};
};

MakeTrial ray_trial(const std::shared_ptr<const RayField>& field, Real (RayField::*cast)(const QueryVolume&) const) {
    return [=] {
        const auto found = std::make_shared<std::vector<Real>>();
        const auto run = [=] {
            for (const QueryVolume& ray : field->rays)
                found->push_back(((*field).*cast)(ray));
        };
        const auto error = [=] {
            constexpr std::size_t checked = 300;
            Real worst = 0;
            for (std::size_t index = 0; index < checked; ++index)
                worst = std::max(worst, std::abs((*found)[index] - field->true_hit(field->rays[index])));
            return worst;
        };
        return Trial{run, error};
    };
}

Comparison compare_rays(bool quick) {
    const auto field = std::make_shared<const RayField>(quick ? 1'000 : 10'000, quick ? 1'000 : 20'000);
    return {"ray",
            static_cast<double>(field->rays.size()),
            "worst error in m",
            ray_trial(field, &RayField::our_hit),
            {ray_trial(field, &RayField::bullet_hit)}};
}

const Registered ray_benchmark{{"rays/10k", 6, compare_rays}};

}  // namespace
}  // namespace narrowscope::bench
