/// Runs a Bullet scene and records it: record_bullet stack|bump|tunnel|pile FILE.jsonl
/// The stack and the pile are healthy. The bump and the tunnel each hold a fault for `narrowscope audit` to find.
#include <narrowscope_bullet.h>

namespace {

class Playground {
public:
    Playground() { world.setGravity({0, -9.81F, 0}); }
    ~Playground() {
        for (const auto& body : bodies_)
            world.removeRigidBody(body.get());
    }

    btRigidBody& add(btCollisionShape* shape, btScalar mass, const btVector3& position) {
        shapes_.emplace_back(shape);
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, inertia);
        btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, shape, inertia));
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
        world.addRigidBody(&body);
        return body;
    }

    btTriangleMesh tiles;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

private:
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
};

void build_stack(Playground& scene, narrowscope::BulletRecorder& recorder) {
    recorder.name(scene.add(new btBoxShape({4, 0.5F, 4}), 0, {0, -0.5F, 0}), "ground");
    for (int level = 0; level < 5; ++level)
        recorder.name(scene.add(new btBoxShape({0.5F, 0.5F, 0.5F}), 1, {0, 0.5F + btScalar(level), 0}),
                      "crate " + std::to_string(level + 1));
}

/// A crate slides over a flat floor of triangles, and trips on the edges between them.
void build_bump(Playground& scene, narrowscope::BulletRecorder& recorder) {
    for (int tile = -4; tile < 8; ++tile) {
        const auto x = btScalar(tile);
        scene.tiles.addTriangle({x, 0, -2}, {x, 0, 2}, {x + 1, 0, 2});
        scene.tiles.addTriangle({x, 0, -2}, {x + 1, 0, 2}, {x + 1, 0, -2});
    }
    recorder.name(scene.add(new btBvhTriangleMeshShape(&scene.tiles, true), 0, {0, 0, 0}), "floor");
    btRigidBody& crate = scene.add(new btBoxShape({0.4F, 0.4F, 0.4F}), 1, {-3.3F, 0.4F, 0});
    crate.setLinearVelocity({6, 0, 0});
    recorder.name(crate, "crate");
}

void build_tunnel(Playground& scene, narrowscope::BulletRecorder& recorder) {
    recorder.name(scene.add(new btBoxShape({0.05F, 1, 1}), 0, {0, 1, 0}), "wall");
    btRigidBody& ball = scene.add(new btSphereShape(0.1F), 1, {-3.5F, 1, 0});
    ball.setLinearVelocity({60, 0, 0});
    recorder.name(ball, "ball");
}

btCollisionShape* shape_number(int number) {
    const btVector3 gem[] = {{0.5F, 0, 0}, {-0.4F, 0, 0}, {0, 0.4F, 0}, {0, -0.5F, 0}, {0, 0, 0.4F}, {0, 0, -0.3F}};
    switch (number % 6) {
    case 0: return new btBoxShape({0.4F, 0.3F, 0.5F});
    case 1: return new btSphereShape(0.4F);
    case 2: return new btCapsuleShapeX(0.25F, 0.6F);
    case 3: return new btCylinderShapeZ({0.4F, 0.4F, 0.3F});
    case 4: return new btConeShape(0.4F, 0.8F);
    default: return new btConvexHullShape(gem[0].m_floats, 6);
    }
}

void build_pile(Playground& scene, narrowscope::BulletRecorder& recorder) {
    recorder.name(scene.add(new btBoxShape({9, 0.5F, 9}), 0, {0, -0.5F, 0}), "ground");
    for (int number = 0; number < 24; ++number) {
        const auto turn = btScalar(number);
        scene.add(shape_number(number), 1, {btCos(2 * turn), 0.6F + 0.4F * turn, btSin(2 * turn)});
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, decltype(&build_stack)> scenes{
        {"stack", build_stack}, {"bump", build_bump}, {"tunnel", build_tunnel}, {"pile", build_pile}};
    if (argc != 3 || scenes.count(argv[1]) == 0) {
        std::cerr << "usage: record_bullet stack|bump|tunnel|pile FILE.jsonl\n";
        return 2;
    }
    Playground scene;
    narrowscope::BulletRecorder recorder(scene.world, argv[2]);  // With the include, all that recording needs.
    scenes.at(argv[1])(scene, recorder);
    for (int frame = 0; frame < 240; ++frame)
        scene.world.stepSimulation(btScalar(1) / 60, 0);
    return recorder.good() ? 0 : 2;
}
