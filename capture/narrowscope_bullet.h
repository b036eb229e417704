/// Records a Bullet world as a Narrowscope capture. It needs only Bullet and C++11, and changes no result.
///
///     #include <narrowscope_bullet.h>
///     narrowscope::BulletRecorder recorder(world, "run.jsonl");
///
/// A dynamics world is then recorded in every substep. For a plain btCollisionWorld, call `recorder.record()` after
/// each performDiscreteCollisionDetection. Either the world or the recorder may be destroyed first.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace narrowscope {
namespace bullet_detail {

/// JSON text whose numbers read back to the same bits, in any locale.
struct Text {
    Text() {
        out.imbue(std::locale::classic());
        out.precision(std::numeric_limits<btScalar>::max_digits10);
    }
    template <typename Value>
    Text& operator<<(const Value& value) {
        out << value;
        return *this;
    }
    Text& operator<<(const btVector3& v) { return *this << '[' << v.x() << ',' << v.y() << ',' << v.z() << ']'; }
    Text& operator<<(const btTransform& frame) {
        const btQuaternion turn = frame.getRotation();
        return *this << "\"position\":" << frame.getOrigin() << ",\"rotation\":[" << turn.x() << ',' << turn.y() << ','
                     << turn.z() << ',' << turn.w() << ']';
    }
    std::ostringstream out;
};

inline std::string quoted_name(const std::string& name) {
    std::string text = "\"";
    for (const char letter : name) {
        if (letter == '"' || letter == '\\') text += '\\';
        text += static_cast<unsigned char>(letter) < 0x20 ? ' ' : letter;
    }
    return text + '"';
}

inline bool is_sane(const btVector3& v) {
    return std::fabs(v.x()) < 1e8F && std::fabs(v.y()) < 1e8F && std::fabs(v.z()) < 1e8F;
}

/// A Bullet shape in Narrowscope's terms.
struct Converted {
    std::string json;                                 ///< Empty if there is no counterpart.
    btTransform offset = btTransform::getIdentity();  ///< The frame of `json`, in the Bullet shape's.
    btScalar margin = 0;                              ///< How far Bullet's surface may lie from the written one.
    bool is_plane = false;
    bool grows = false;           ///< Its margin lies outside it, where a box's only rounds its edges.
    std::set<std::string> notes;  ///< What was approximated or left out.
};

inline btTransform turning_y_to(const btVector3& axis) {
    return btTransform(shortestArcQuat(btVector3(0, 1, 0), axis.normalized()));
}

inline Converted upright(const char* type, btScalar radius, btScalar half_height, int axis, btScalar margin) {
    Converted shape;
    Text text;
    text << "{\"type\":\"" << type << "\",\"radius\":" << radius << ",\"half_height\":" << half_height << '}';
    shape.json = text.out.str();
    shape.offset = turning_y_to(btMatrix3x3::getIdentity()[axis]);
    shape.margin = margin;
    return shape;
}

struct TriangleList : btTriangleCallback {
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        triangles << (numbers.empty() ? "[" : ",[");
        for (int corner = 0; corner < 3; ++corner) {
            const btVector3& at = corners[corner];
            const auto entry = numbers.insert({{{at.x(), at.y(), at.z()}}, numbers.size()});
            if (entry.second) vertices << (numbers.size() == 1 ? "" : ",") << at;
            triangles << entry.first->second << (corner < 2 ? ',' : ']');
        }
    }
    std::map<std::array<btScalar, 3>, std::size_t> numbers;
    Text vertices;
    Text triangles;
};

inline Converted convert_surface(const btConcaveShape& surface) {
    btVector3 low;
    btVector3 high;
    surface.getAabb(btTransform::getIdentity(), low, high);
    const btVector3 spare = btVector3(1, 1, 1) + (high - low);
    TriangleList list;
    surface.processAllTriangles(&list, low - spare, high + spare);
    Converted shape;
    if (list.numbers.empty()) shape.notes.insert(std::string("a shape with no triangles (") + surface.getName() + ")");
    if (list.numbers.empty()) return shape;
    shape.json = "{\"type\":\"mesh\",\"vertices\":[" + list.vertices.out.str() + "],\"triangles\":[" +
                 list.triangles.out.str() + "]}";
    shape.margin = surface.getMargin();
    shape.grows = shape.margin > 0;
    return shape;
}

/// A polyhedron by its corners; any other convex shape by support points on a spiral.
inline Converted convert_hull(const btConvexShape& convex) {
    Converted shape;
    std::vector<btVector3> points;
    if (convex.isPolyhedral()) {
        const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(convex);
        points.resize(static_cast<std::size_t>(polyhedron.getNumVertices()));
        for (std::size_t index = 0; index < points.size(); ++index)
            polyhedron.getVertex(static_cast<int>(index), points[index]);
        shape.margin = convex.getMargin();
        shape.grows = shape.margin > 0;
    }
    if (points.empty()) {
        for (int index = 0; index < 1000; ++index) {
            const btScalar height = (btScalar(index) + btScalar(0.5)) / 500 - 1;
            const btScalar ring = btSqrt(1 - height * height);
            const btScalar angle = btScalar(2.39996323) * btScalar(index);
            points.push_back(convex.localGetSupportingVertex({ring * btCos(angle), height, ring * btSin(angle)}));
            shape.margin = btMax(shape.margin, points.back().length() / 20);
        }
        shape.notes.insert(std::string("the exact form of a ") + convex.getName() + " shape (its hull is sampled)");
    }
    Text text;
    text << "{\"type\":\"hull\",\"points\":[";
    for (std::size_t index = 0; index < points.size(); ++index)
        text << (index == 0 ? "" : ",") << points[index];
    shape.json = text.out.str() + "]}";
    return shape;
}

inline Converted convert(const btCollisionShape& source);

inline Converted convert_compound(const btCompoundShape& compound) {
    Converted shape;
    Text children;
    for (int index = 0; index < compound.getNumChildShapes(); ++index) {
        Converted child = convert(*compound.getChildShape(index));
        child.offset = compound.getChildTransform(index) * child.offset;
        if (child.is_plane && compound.getNumChildShapes() == 1) return child;
        if (child.is_plane) child.notes.insert("a plane inside a compound");
        shape.notes.insert(child.notes.begin(), child.notes.end());
        if (child.is_plane || child.json.empty()) continue;
        children << (children.out.tellp() > 0 ? "," : "") << "{\"shape\":" << child.json << ',' << child.offset << '}';
        shape.margin = btMax(shape.margin, child.margin);
        shape.grows = shape.grows || child.grows;
    }
    if (children.out.tellp() > 0)
        shape.json = "{\"type\":\"compound\",\"children\":[" + children.out.str() + "]}";
    else
        shape.notes.insert("an empty compound");
    return shape;
}

inline Converted convert(const btCollisionShape& source) {
    Converted shape;
    Text text;
    switch (source.getShapeType()) {
    case SPHERE_SHAPE_PROXYTYPE:
        text << "{\"type\":\"sphere\",\"radius\":" << static_cast<const btSphereShape&>(source).getRadius() << '}';
        break;
    case BOX_SHAPE_PROXYTYPE:
        text << "{\"type\":\"box\",\"half_extents\":"
             << static_cast<const btBoxShape&>(source).getHalfExtentsWithMargin() << '}';
        shape.margin = source.getMargin();
        break;
    case STATIC_PLANE_PROXYTYPE: {
        const auto& plane = static_cast<const btStaticPlaneShape&>(source);
        text << "{\"type\":\"plane\"}";
        shape.offset = turning_y_to(plane.getPlaneNormal());
        shape.offset.setOrigin(plane.getPlaneNormal() * plane.getPlaneConstant());
        shape.is_plane = true;
        break;
    }
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto& capsule = static_cast<const btCapsuleShape&>(source);
        return upright("capsule", capsule.getRadius(), capsule.getHalfHeight(), capsule.getUpAxis(), 0);
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
        const auto& drum = static_cast<const btCylinderShape&>(source);
        const int axis = drum.getUpAxis();
        return upright("cylinder", drum.getRadius(), drum.getHalfExtentsWithMargin()[axis], axis, drum.getMargin());
    }
    case CONE_SHAPE_PROXYTYPE: {
        const auto& cone = static_cast<const btConeShape&>(source);
        shape = upright("cone", cone.getRadius(), cone.getHeight() / 2, cone.getConeUpIndex(), cone.getMargin());
        shape.grows = shape.margin > 0;
        return shape;
    }
    case COMPOUND_SHAPE_PROXYTYPE: return convert_compound(static_cast<const btCompoundShape&>(source));
    default:
        if (source.isConvex()) return convert_hull(static_cast<const btConvexShape&>(source));
        if (source.isConcave()) return convert_surface(static_cast<const btConcaveShape&>(source));
        shape.notes.insert(std::string("a ") + source.getName() + " shape");
    }
    shape.json = text.out.str();
    return shape;
}

class Writer {
public:
    Writer(btCollisionWorld& world, const std::string& path, const btVector3& gravity) : world_(world), path_(path) {
        file_.open(path.c_str(), std::ios::binary);
        Text line;
        line << "{\"format\":\"narrowscope-capture\",\"version\":1,\"engine\":\"Bullet " << btGetVersion() / 100 << '.'
             << btGetVersion() / 10 % 10 << btGetVersion() % 10 << "\",\"gravity\":" << gravity << "}\n";
        write(line);
        for (int index = 0; index < world.getNumCollisionObjects(); ++index)
            known_[world.getCollisionObjectArray()[index]].last =
                world.getCollisionObjectArray()[index]->getWorldTransform();
    }

    bool good() const { return file_.good(); }
    void name(const btCollisionObject& object, const std::string& name) { wanted_names_[&object] = name; }

    /// `integrated` is how far the bodies have moved on, in seconds, since the contacts were found.
    void record(btScalar integrated) {
        Text lines;
        Text poses;
        const std::vector<Touch> touches = gather_touches();
        std::map<const btCollisionObject*, Touch> witnesses;
        for (const Touch& touch : touches)
            witnesses[touch.a] = witnesses[touch.b] = touch;
        std::map<const btCollisionObject*, Body> present;
        for (int index = 0; index < world_.getNumCollisionObjects(); ++index) {
            const btCollisionObject& object = *world_.getCollisionObjectArray()[index];
            Body& body = present[&object] = known_[&object];
            const auto witness = witnesses.find(&object);
            bool jumped = false;
            const btTransform pose = pose_at_detection(object, body.last, integrated,
                                                       witness == witnesses.end() ? nullptr : &witness->second, jumped);
            body.last = object.getWorldTransform();
            describe(object, pose, body, lines);
            if (!body.written || object.isStaticObject()) continue;
            poses << (poses.out.tellp() > 0 ? "," : "") << "{\"body\":" << body.name << ',' << pose * body.offset
                  << (object.isActive() ? "" : ",\"asleep\":true") << (jumped ? ",\"teleported\":true}" : "}");
        }
        for (const auto& old : known_) {
            if (present.count(old.first) != 0) continue;
            if (!old.second.record.empty()) lines << "{\"type\":\"remove\",\"body\":" << old.second.name << "}\n";
            wanted_names_.erase(old.first);
        }
        known_.swap(present);
        write_exclusions(lines);
        lines << "{\"type\":\"frame\",";
        if (integrated > 0) lines << "\"time\":" << time_ << ',';
        lines << "\"poses\":[" << poses.out.str() << "],\"contacts\":[" << contacts_text(touches, integrated > 0)
              << "]}\n";
        time_ += integrated;
        write(lines);
    }

private:
    struct Body {
        std::string name;    ///< In quotes.
        std::string record;  ///< The last that was written for it.
        btTransform last = btTransform(btQuaternion::getIdentity(), btVector3(1e18F, 0, 0));
        btTransform offset = btTransform::getIdentity();
        bool written = false;
    };
    struct Shape {
        std::array<btScalar, 8> fingerprint;  ///< An address may be used again, and a shape rescaled.
        int number = 0;                       ///< 0 if it has no counterpart.
        btTransform offset = btTransform::getIdentity();
        btScalar margin = 0;
    };
    struct Touch {
        const btCollisionObject* a;
        const btCollisionObject* b;
        const btManifoldPoint* point;
    };

    void write(const Text& text) {
        if (failed_) return;
        file_ << text.out.str() << std::flush;
        failed_ = !file_;
        if (failed_) std::cerr << "narrowscope: " << path_ << " cannot be written, so nothing more is recorded\n";
    }

    /// Continuous detection adds such a manifold for one step. Its point is on the path of A's centre, not on a
    /// surface.
    static bool is_predictive(const btPersistentManifold& manifold) {
        const btManifoldPoint& point = manifold.getContactPoint(0);
        return point.getLifeTime() == 0 && point.m_localPointA.isZero() &&
               manifold.getBody0()->getCcdMotionThreshold() > 0;
    }

    std::vector<Touch> gather_touches() const {
        std::vector<Touch> touches;
        for (int index = 0; index < world_.getDispatcher()->getNumManifolds(); ++index) {
            const btPersistentManifold& manifold = *world_.getDispatcher()->getManifoldByIndexInternal(index);
            for (int point = 0; point < manifold.getNumContacts() && !is_predictive(manifold); ++point)
                touches.push_back({manifold.getBody0(), manifold.getBody1(), &manifold.getContactPoint(point)});
        }
        return touches;
    }

    /// Bullet finds contacts and then moves the bodies, so the contacts belong to where the last step left them.
    /// If the program has put a body elsewhere since, this step's motion is undone instead.
    static btTransform pose_at_detection(const btCollisionObject& object, const btTransform& last, btScalar integrated,
                                         const Touch* touch, bool& jumped) {
        const btTransform& now = object.getWorldTransform();
        if (integrated == 0 || object.isStaticOrKinematicObject() || !object.isActive()) return now;
        const btRigidBody* body = btRigidBody::upcast(&object);
        if (body == nullptr) return is_sane(last.getOrigin()) ? last : now;
        btTransform undone;
        btTransformUtil::integrateTransform(now, -body->getLinearVelocity(), -body->getAngularVelocity(), integrated,
                                            undone);
        const btScalar rounding = btScalar(1e-4) + btScalar(1e-5) * now.getOrigin().length();
        // Continuous detection may have cut the motion short, and a contact may have pushed the body further.
        jumped =
            undone.getOrigin().distance(last.getOrigin()) > body->getLinearVelocity().length() * integrated + rounding;
        if (jumped && touch != nullptr) {
            const bool is_a = touch->a == &object;
            const btManifoldPoint& point = *touch->point;
            jumped = last(is_a ? point.m_localPointA : point.m_localPointB)
                         .distance(is_a ? point.m_positionWorldOnA : point.m_positionWorldOnB) > rounding;
        }
        return jumped ? undone : last;
    }

    const Shape& shape_of(const btCollisionShape& source, Text& lines) {
        btVector3 low;
        btVector3 high;
        source.getAabb(btTransform::getIdentity(), low, high);
        const std::array<btScalar, 8> fingerprint{{low.x(), low.y(), low.z(), high.x(), high.y(), high.z(),
                                                   source.getMargin(), btScalar(source.getShapeType())}};
        const bool is_new = shapes_.count(&source) == 0;
        Shape& shape = shapes_[&source];
        if (!is_new && shape.fingerprint == fingerprint) return shape;
        const Converted converted = convert(source);
        shape.fingerprint = fingerprint;
        shape.number = converted.json.empty() ? 0 : ++shape_count_;
        shape.offset = converted.offset;
        shape.margin = converted.margin;
        for (const std::string& note : converted.notes)
            lines << "{\"type\":\"note\",\"text\":" << quoted_name("not recorded: " + note) << "}\n";
        if (shape.number != 0)
            lines << "{\"type\":\"shape\",\"name\":\"shape " << shape.number << "\",\"shape\":" << converted.json
                  << "}\n";
        return shape;
    }

    /// Writes the body's record if that differs from its last.
    void describe(const btCollisionObject& object, const btTransform& pose, Body& body, Text& lines) {
        const Shape& shape = shape_of(*object.getCollisionShape(), lines);
        const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
        if (body.name.empty()) {
            const auto wanted = wanted_names_.find(&object);
            const std::string number = std::to_string(++body_count_);
            const bool named = wanted != wanted_names_.end() && !wanted->second.empty();
            std::string name = named ? wanted->second : "body " + number;
            while (!names_.insert(name).second)
                name += ' ' + number;
            body.name = quoted_name(name);
        }
        body.offset = shape.offset;
        const bool was_written = body.written;
        body.written =
            shape.number != 0 && proxy != nullptr && is_sane(pose.getOrigin()) && is_sane(pose.getBasis()[0]);
        if (was_written && !body.written) {
            lines << "{\"type\":\"remove\",\"body\":" << body.name << "}\n{\"type\":\"note\",\"text\":"
                  << quoted_name(body.name + " has left the range of numbers, or lost its shape") << "}\n";
            body.record.clear();
        }
        if (!body.written) return;
        const bool is_static = object.isStaticObject();
        Text record;
        record << "{\"type\":\"body\",\"name\":" << body.name << ",\"shape\":\"shape " << shape.number
               << "\",\"motion\":\""
               << (object.isKinematicObject() || (!is_static && object.getCollisionShape()->isInfinite()) ? "kinematic"
                   : is_static                                                                            ? "static"
                                                                                                          : "dynamic")
               << "\",\"margin\":" << shape.margin
               << ",\"filter\":{\"group\":" << static_cast<unsigned>(proxy->m_collisionFilterGroup)
               << ",\"group_mask\":" << static_cast<unsigned>(proxy->m_collisionFilterMask)
               << (object.hasContactResponse() ? "}" : ",\"response\":\"touch\"}");
        if (is_static) record << ',' << pose * body.offset;
        if (record.out.str() == body.record) return;
        body.record = record.out.str();
        lines << body.record << "}\n";
    }

    /// Constraints and setIgnoreCollisionCheck keep pairs from the narrowphase.
    void write_exclusions(Text& lines) {
        const btBroadphasePairArray& pairs = world_.getPairCache()->getOverlappingPairArray();
        for (int index = 0; index < pairs.size(); ++index) {
            const auto* a = static_cast<const btCollisionObject*>(pairs[index].m_pProxy0->m_clientObject);
            const auto* b = static_cast<const btCollisionObject*>(pairs[index].m_pProxy1->m_clientObject);
            const bool excluded = !a->checkCollideWith(b) || !b->checkCollideWith(a);
            if ((!excluded && excluded_.empty()) || !known_[a].written || !known_[b].written) continue;
            const std::string names = "\"a\":" + known_[a].name + ",\"b\":" + known_[b].name;
            if (excluded ? excluded_.insert(names).second : excluded_.erase(names) != 0)
                lines << "{\"type\":\"exclude\"," << names << (excluded ? "}\n" : ",\"excluded\":false}\n");
        }
    }

    std::string contacts_text(const std::vector<Touch>& touches, bool solved) {
        Text text;
        for (const Touch& touch : touches) {
            const btManifoldPoint& point = *touch.point;
            const bool sane = is_sane(point.m_positionWorldOnB) && is_sane(point.m_normalWorldOnB) &&
                              std::isfinite(point.getDistance() + point.getAppliedImpulse());
            if (!sane || !known_[touch.a].written || !known_[touch.b].written) continue;
            text << (text.out.tellp() > 0 ? "," : "") << "{\"a\":" << known_[touch.a].name
                 << ",\"b\":" << known_[touch.b].name << ",\"point_b\":" << point.m_positionWorldOnB
                 << ",\"normal\":" << point.m_normalWorldOnB << ",\"distance\":" << point.getDistance();
            if (solved) text << ",\"impulse\":" << point.getAppliedImpulse();
            text << '}';
        }
        return text.out.str();
    }

    btCollisionWorld& world_;
    std::string path_;
    std::ofstream file_;
    bool failed_ = false;
    double time_ = 0;
    int shape_count_ = 0;
    int body_count_ = 0;
    std::map<const btCollisionShape*, Shape> shapes_;
    std::map<const btCollisionObject*, Body> known_;
    std::map<const btCollisionObject*, std::string> wanted_names_;
    std::set<std::string> names_;
    std::set<std::string> excluded_;
};

/// Stays in the world for good, and does nothing once its recorder is gone, so neither needs to outlive the other.
class StepHook : public btActionInterface {
public:
    static void attach(btDynamicsWorld& world, const std::shared_ptr<Writer>& writer) {
        static std::mutex turn;
        static std::list<StepHook> hooks;
        const std::lock_guard<std::mutex> lock(turn);
        hooks.emplace_back();
        hooks.back().writer_ = writer;
        world.addAction(&hooks.back());
    }
    void updateAction(btCollisionWorld* /*world*/, btScalar seconds) override {
        if (const std::shared_ptr<Writer> writer = writer_.lock()) writer->record(seconds);
    }
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

private:
    std::weak_ptr<Writer> writer_;
};

}  // namespace bullet_detail

class BulletRecorder {
public:
    /// Records every substep from now on. Set the world's gravity first: it tells the viewer which way is up.
    BulletRecorder(btDynamicsWorld& world, const std::string& path)
        : writer_(std::make_shared<bullet_detail::Writer>(world, path, world.getGravity())) {
        bullet_detail::StepHook::attach(world, writer_);
    }
    /// Records only when `record` is called.
    BulletRecorder(btCollisionWorld& world, const std::string& path)
        : writer_(std::make_shared<bullet_detail::Writer>(world, path, btVector3(0, btScalar(-9.81), 0))) {}

    /// Writes the poses and contacts as they are now.
    void record() { writer_->record(0); }
    /// In place of "body 1" and so on. Call it before the object's first frame.
    void name(const btCollisionObject& object, const std::string& name) { writer_->name(object, name); }
    /// False once the file could not be written, which is also said on standard error.
    bool good() const { return writer_->good(); }

private:
    std::shared_ptr<bullet_detail::Writer> writer_;
};

}  // namespace narrowscope
