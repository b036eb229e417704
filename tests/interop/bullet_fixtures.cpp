/// Makes Bullet's side of the tests: bullet_fixtures snapshot|meddle|shoot|detect FILE
#include "capture/narrowscope_bullet.h"

#include <deque>

namespace {

struct Fixture {
    btRigidBody& add(btCollisionShape& shape, btScalar mass, const btVector3& position) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
        world.addRigidBody(&body);
        return body;
    }

    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, nullptr, &configuration};
};

void write_snapshot(const std::string& file) {
    btStaticPlaneShape plane({0, 0, 1}, -1);
    btBoxShape box({1, 2, 3});
    box.setLocalScaling({2, 1, 0.5F});
    btCylinderShapeX cylinder({3, 0.5F, 0.5F});
    cylinder.setLocalScaling({2, 2, 2});
    const btVector3 corners[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    btConvexHullShape hull(corners[0].m_floats, 4);
    hull.setMargin(0.125F);
    btTriangleMesh triangles;
    triangles.addTriangle(corners[0], corners[1], corners[2]);
    btBvhTriangleMeshShape mesh(&triangles, true);
    btSphereShape sphere(1);
    btCompoundShape compound;
    compound.addChildShape(btTransform::getIdentity(), &sphere);
    compound.addChildShape(btTransform::getIdentity(), &mesh);

    Fixture scene;
    scene.world.setGravity({0, 0, -5});
    scene.add(plane, 0, {0, 0, 0});
    btRigidBody& crate = scene.add(box, 8, {1, 2, 3});
    crate.setLinearVelocity({4, 5, 6});
    crate.setAngularVelocity({0, 0, 7});
    crate.setFriction(0.25F);
    crate.setDamping(0.5F, 0);
    crate.getBroadphaseHandle()->m_collisionFilterGroup = 4;
    crate.getBroadphaseHandle()->m_collisionFilterMask = 6;
    btPoint2PointConstraint tie(crate, scene.add(cylinder, 1, {0, 0, 9}), {0, 0, 0}, {0, 0, 0});
    scene.world.addConstraint(&tie, true);
    scene.add(hull, 1, {9, 0, 9}).setAngularFactor(0);
    scene.add(compound, 0, {20, 0, 0});

    btDefaultSerializer serializer;
    serializer.registerNameForPointer(&crate, "ящик %s");
    scene.world.serialize(&serializer);
    std::ofstream(file, std::ios::binary)
        .write(reinterpret_cast<const char*>(serializer.getBufferPointer()), serializer.getCurrentBufferSize());
    scene.world.removeConstraint(&tie);
}

/// Substeps, a teleport through a wall, a late arrival, a removal and a linked pair. Returns where the crate ends up.
btVector3 meddle(const std::string& file) {
    btBoxShape ground({9, 0.5F, 9});
    btBoxShape wall({0.1F, 2, 2});
    btBoxShape box({0.5F, 0.5F, 0.5F});
    btSphereShape ball(0.5F);
    std::unique_ptr<narrowscope::BulletRecorder> recorder;  // It outlives the world.
    Fixture scene;
    scene.add(ground, 0, {0, -0.5F, 0});
    scene.add(wall, 0, {0, 2, 0});
    btRigidBody& crate = scene.add(box, 1, {-2, 2, 0});
    btRigidBody& linked = scene.add(ball, 1, {5, 0.5F, 5});
    linked.setIgnoreCollisionCheck(&scene.add(ball, 1, {5.2F, 0.5F, 5}), true);
    if (!file.empty()) recorder = std::make_unique<narrowscope::BulletRecorder>(scene.world, file);
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 5) scene.add(ball, 1, {-4, 0.3F, 3}).setLinearVelocity({0, -5, 0});
        if (frame == 25) crate.translate({4, 0.5F, 0});
        if (frame == 40) scene.world.removeRigidBody(&scene.bodies.back());
        scene.world.stepSimulation(4.0F / 128, 8, 1.0F / 128);
    }
    return crate.getCenterOfMassPosition();
}

void shoot(const std::string& file) {
    btBoxShape floor({4, 0.5F, 4});
    btSphereShape sphere(0.4F);
    Fixture scene;
    scene.add(floor, 0, {0, -0.5F, 0});
    for (const float height : {1.0F, 2.6F, 4.2F}) {
        btRigidBody& ball = scene.add(sphere, 1, {0.02F * height, height, 0});
        ball.setCcdMotionThreshold(0.1F);
        ball.setCcdSweptSphereRadius(0.1F);
        ball.setLinearVelocity({0, -40, 0});
    }
    const narrowscope::BulletRecorder recorder(scene.world, file);
    for (int frame = 0; frame < 60; ++frame)
        scene.world.stepSimulation(1.0F / 60, 0);
}

void detect(const std::string& file) {
    btBoxShape box({1, 1, 1});
    btCapsuleShapeZ capsule(0.3F, 1);
    Fixture scene;
    scene.add(box, 0, {0, 0, 0});
    btRigidBody& probe = scene.add(capsule, 1, {0, 0, 2.5F});
    btCollisionWorld& world = scene.world;
    narrowscope::BulletRecorder recorder(world, file);
    for (int frame = 0; frame < 12; ++frame) {
        probe.translate({0, 0, -0.1F});
        world.performDiscreteCollisionDetection();
        recorder.record();
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::string job = argc == 3 ? argv[1] : "";
    if (job == "snapshot") write_snapshot(argv[2]);
    if (job == "shoot") shoot(argv[2]);
    if (job == "detect") detect(argv[2]);
    // Recording must change nothing.
    return job == "meddle" && meddle(argv[2]) != meddle("") ? 1 : 0;
}
