/// Asks Bullet's own dispatcher for a pair's closest points, as PyBullet's getClosestPoints does.
#include "peers/bullet/jobs.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletCollisionCommon.h>

#include <memory>

namespace narrowscope::peers {
namespace {

btVector3 point_from(const Json& list) {
    return {list.at(0).get<btScalar>(), list.at(1).get<btScalar>(), list.at(2).get<btScalar>()};
}

btCollisionShape* new_shape(const Json& shape) {
    const std::string type = shape.at("type");
    const auto radius = shape.value<btScalar>("radius", 0);
    const auto half_height = shape.value<btScalar>("half_height", 0);
    if (type == "sphere") return new btSphereShape(radius);
    if (type == "box") return new btBoxShape(point_from(shape.at("half_extents")));
    if (type == "capsule") return new btCapsuleShape(radius, 2 * half_height);
    if (type == "cylinder") return new btCylinderShape({radius, half_height, radius});
    if (type == "cone") return new btConeShape(radius, 2 * half_height);
    if (type == "plane") return new btStaticPlaneShape({0, 1, 0}, 0);
    const Json& points = shape.at("points");
    if (type == "triangle") {
        auto* triangle = new btTriangleShape(point_from(points[0]), point_from(points[1]), point_from(points[2]));
        triangle->setMargin(0);  // A mesh's triangles take its margin, which starts as none.
        return triangle;
    }
    auto* hull = new btConvexHullShape;
    for (const Json& point : points)
        hull->addPoint(point_from(point), false);
    hull->recalcLocalAabb();
    return hull;
}

struct Side {
    Side(const Json& side, bool with_margin) : shape(new_shape(side.at("shape"))) {
        // A sphere's or a capsule's margin is its radius.
        const bool round =
            shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE || shape->getShapeType() == CAPSULE_SHAPE_PROXYTYPE;
        if (!round) shape->setMargin(with_margin ? side.value("margin", shape->getMargin()) : 0);
        margin = round ? 0 : shape->getMargin();
        const auto turn = side.at("rotation").get<std::array<btScalar, 4>>();
        object.setCollisionShape(shape.get());
        object.setWorldTransform(btTransform({turn[0], turn[1], turn[2], turn[3]}, point_from(side.at("position"))));
    }

    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;
    btScalar margin = 0;
};

struct DeepestPoint : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int /*part*/, int /*index*/,
                             const btCollisionObjectWrapper* /*second*/, int /*part*/, int /*index*/) override {
        if (answer.contains("distance") && answer["distance"] <= point.getDistance()) return 0;
        const bool in_order = first->getCollisionObject() == a;
        answer = {{"distance", point.getDistance()},
                  {"normal", list_of(in_order ? point.m_normalWorldOnB : -point.m_normalWorldOnB)},
                  {"point_a", list_of(in_order ? point.m_positionWorldOnA : point.m_positionWorldOnB)},
                  {"point_b", list_of(in_order ? point.m_positionWorldOnB : point.m_positionWorldOnA)}};
        return 0;
    }

    const btCollisionObject* a = nullptr;
    Json answer{{"error", "it gave no point"}};
};

Json answer_for(const Json& pair, bool with_margins) {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);
    Side a(pair.at("a"), with_margins);
    Side b(pair.at("b"), with_margins);
    DeepestPoint deepest;
    deepest.a = &a.object;
    deepest.m_closestDistanceThreshold = pair.at("reach");
    world.contactPairTest(&a.object, &b.object, deepest);
    deepest.answer["version"] = std::to_string(btGetVersion()).insert(1, ".");
    deepest.answer["margins"] = {a.margin, b.margin};
    return deepest.answer;
}

}  // namespace

Json measure_pair(const Json& pair) {
    Json answers = Json::array({answer_for(pair, true)});
    if (answers[0]["margins"] != Json{0, 0}) answers.push_back(answer_for(pair, false));
    return {{"answers", answers}};
}

}  // namespace narrowscope::peers
