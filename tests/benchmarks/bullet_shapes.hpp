/// Our numbers and convex shapes in Bullet's types, in single precision as distributions build it.
#pragma once

#include "engine/core/overloaded.hpp"
#include "engine/shapes/hull.hpp"
#include "tests/support/random.hpp"

#include <btBulletDynamicsCommon.h>

namespace narrowscope::bench {

inline btScalar to_bullet(Real value) {
    return static_cast<btScalar>(value);
}

inline btVector3 to_bullet(const Vec3& v) {
    return {to_bullet(v.x), to_bullet(v.y), to_bullet(v.z)};
}

inline btTransform to_bullet(const Pose& pose) {
    const Quat& q = pose.rotation;
    return btTransform(btQuaternion(to_bullet(q.x), to_bullet(q.y), to_bullet(q.z), to_bullet(q.w)),
                       to_bullet(pose.position));
}

inline Pose from_bullet(const btTransform& frame) {
    const btVector3& at = frame.getOrigin();
    const btQuaternion q = frame.getRotation();
    return {{at.x(), at.y(), at.z()}, normalize(Quat{q.w(), q.x(), q.y(), q.z()})};
}

/// With no margin, where the shape has a choice.
inline std::shared_ptr<btConvexShape> bullet_shape(const Shape& shape) {
    using Made = std::shared_ptr<btConvexShape>;
    const auto sharp = [](btConvexShape* made) {
        made->setMargin(0);
        return Made(made);
    };
    return std::visit(
        Overloaded{[](const Sphere& sphere) { return Made(new btSphereShape(to_bullet(sphere.radius))); },
                   [](const Capsule& pill) {
                       return Made(new btCapsuleShape(to_bullet(pill.radius), to_bullet(2 * pill.half_height)));
                   },
                   [&](const Box& box) { return sharp(new btBoxShape(to_bullet(box.half_extents))); },
                   [&](const Cylinder& drum) {
                       return sharp(new btCylinderShape(to_bullet(Vec3{drum.radius, drum.half_height, drum.radius})));
                   },
                   [&](const Hull& hull) {
                       auto* made = new btConvexHullShape;
                       for (const Vec3& vertex : hull.data->vertices)
                           made->addPoint(to_bullet(vertex));
                       return sharp(made);
                   },
                   [](const auto&) { return Made(); }},
        shape);
}

/// Every point is a corner, since all lie on one ellipsoid.
inline Hull ellipsoid_hull(testing::Random& random, int corners) {
    const Vec3 radii{random.uniform(0.4, 0.7), random.uniform(0.4, 0.7), random.uniform(0.4, 0.7)};
    std::vector<Vec3> points(static_cast<std::size_t>(corners));
    for (Vec3& point : points)
        point = radii * random.direction();
    return make_hull(points);
}

}  // namespace narrowscope::bench
