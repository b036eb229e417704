/// Reads a .bullet file with Bullet's own importer. That makes the shapes and the constraints, but leaves out
/// velocities, groups and multibodies, which come from the records that its parser has decoded.
#include "capture/narrowscope_bullet.h"
#include "peers/bullet/jobs.hpp"

#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletFileLoader/btBulletFile.h>
#include <BulletWorldImporter/btBulletWorldImporter.h>

namespace narrowscope::peers {
namespace {

/// The parser trusts each chunk's length, and reads what there is of a file that was cut short.
void check_chunks(const std::string& bytes) {
    constexpr std::size_t header = 12;
    if (bytes.size() < header || !bytes.starts_with("BULLET"))
        throw std::runtime_error("byte 0: not a Bullet snapshot, which starts with BULLET");
    const std::size_t chunk_header = bytes[7] == '-' ? 24 : 20;
    for (std::size_t at = header;;) {
        const std::string place = "byte " + std::to_string(at) + ": ";
        if (bytes.size() - at < chunk_header) throw std::runtime_error(place + "it ends before its table of types");
        std::size_t length = 0;
        for (std::size_t digit = 0; digit < 4; ++digit)
            length = length << 8U | static_cast<unsigned char>(bytes[at + (bytes[8] == 'V' ? 4 + digit : 7 - digit)]);
        if (length > bytes.size() - at - chunk_header)
            throw std::runtime_error(place + "this chunk runs past the end: the file is cut short or damaged");
        if (bytes.compare(at, 4, "DNA1") == 0) return;
        at += chunk_header + length;
    }
}

template <typename Stored>
btVector3 vector_of(const Stored& stored) {
    return {btScalar(stored.m_floats[0]), btScalar(stored.m_floats[1]), btScalar(stored.m_floats[2])};
}

template <typename Stored>
btTransform frame_of(const Stored& stored) {
    btTransform frame(btMatrix3x3::getIdentity(), vector_of(stored.m_origin));
    for (int row = 0; row < 3; ++row)
        frame.getBasis()[row] = vector_of(stored.m_basis.m_el[row]);
    return frame;
}

/// Bullet keeps 1 - `share` of the velocity each second.
double damping_rate(double share) {
    return -std::log1p(-std::clamp(share, 0.0, 1 - 1e-9));
}

class SnapshotReader : public btBulletWorldImporter {
public:
    using btBulletWorldImporter::btBulletWorldImporter;

    template <typename Rigid, typename Object, typename Link, typename World>
    Json describe(const bParse::btBulletFile& file) {
        if (file.m_dynamicsWorldInfo.size() > 0) {
            gravity_ = vector_of(reinterpret_cast<const World*>(file.m_dynamicsWorldInfo[0])->m_gravity);
            answer_["settings"]["gravity"] = list_of(gravity_);
        }
        for (int index = 0; index < file.m_rigidBodies.size(); ++index)
            add_rigid(*reinterpret_cast<const Rigid*>(file.m_rigidBodies[index]), file.m_dynamicsWorldInfo.size() > 0);
        for (int index = 0; index < file.m_collisionObjects.size(); ++index)
            add_object(*reinterpret_cast<const Object*>(file.m_collisionObjects[index]));
        for (int index = 0; index < file.m_multiBodyLinkColliders.size(); ++index)
            if (Json* body =
                    add_object(reinterpret_cast<const Link*>(file.m_multiBodyLinkColliders[index])->m_colObjData))
                (*body)["motion"] = "kinematic";
        note("constraints (their bodies move freely)", file.m_constraints.size());
        note("multibodies (their links are held where they were)", file.m_multiBodies.size());
        note("soft bodies", file.m_softBodies.size());
        note("saved contact manifolds", file.m_contactManifolds.size());
        note("meshes' inner-edge tables", file.m_triangleInfoMaps.size());
        exclude_linked_bodies();
        return answer_;
    }

private:
    struct KnownShape {
        bullet_detail::Converted converted;
        std::string name;
    };

    void note(const std::string& what, int count = 1) {
        if (count > 0) answer_["not_modelled"][what] = answer_["not_modelled"].value(what, 0) + count;
    }

    /// The importer scales a box or a cylinder whose stored size is scaled already, and drops children in silence.
    void mend(const btCollisionShapeData& stored, btCollisionShape& shape) {
        if (stored.m_shapeType == BOX_SHAPE_PROXYTYPE || stored.m_shapeType == CYLINDER_SHAPE_PROXYTYPE)
            static_cast<btConvexInternalShape&>(shape).setImplicitShapeDimensions(
                vector_of(reinterpret_cast<const btConvexInternalShapeData&>(stored).m_implicitShapeDimensions));
        if (stored.m_shapeType != COMPOUND_SHAPE_PROXYTYPE) return;
        const auto& children = reinterpret_cast<const btCompoundShapeData&>(stored);
        auto& compound = static_cast<btCompoundShape&>(shape);
        const int lost = children.m_numChildShapes - compound.getNumChildShapes();
        note("children of compounds that Bullet's importer cannot read", lost);
        for (int index = 0; lost == 0 && index < children.m_numChildShapes; ++index)
            mend(*children.m_childShapePtr[index].m_childShape, *compound.getChildShape(index));
    }

    const KnownShape& shape_of(const void* stored) {
        const auto [entry, is_new] = shapes_.try_emplace(stored);
        KnownShape& known = entry->second;
        btCollisionShape* const* shape = m_shapeMap.find(stored);
        if (!is_new || shape == nullptr || *shape == nullptr) return known;
        mend(*static_cast<const btCollisionShapeData*>(stored), **shape);
        known.converted = bullet_detail::convert(**shape);
        for (const std::string& what : known.converted.notes)
            note(what);
        if (known.converted.json.empty()) return known;
        known.name = std::to_string(shapes_.size());
        const Json written = Json::parse(known.converted.json, nullptr, false);
        if (written.is_discarded())
            throw std::runtime_error("it is damaged: a shape holds a number that is not finite");
        answer_["shapes"].push_back({{"name", known.name}, {"shape", written}});
        return known;
    }

    /// Null if it has no shape that we can use.
    template <typename Object>
    Json* add_object(const Object& object) {
        const KnownShape& shape = shape_of(object.m_collisionShape);
        note("bodies whose shape cannot be read", shape.name.empty() ? 1 : 0);
        if (shape.name.empty()) return nullptr;
        const btTransform frame = frame_of(object.m_worldTransform) * shape.converted.offset;
        const btQuaternion turn = frame.getRotation();
        if (!bullet_detail::is_sane(frame.getOrigin()) || !std::isfinite(turn.length2()))
            throw std::runtime_error("body " + std::to_string(answer_["bodies"].size() + 1) +
                                     ": its pose is not finite, or is beyond 1e8");
        const int flags = object.m_collisionFlags;
        Json body{{"name", object.m_name != nullptr ? object.m_name : ""},
                  {"shape", shape.name},
                  {"position", list_of(frame.getOrigin())},
                  {"rotation", {turn.x(), turn.y(), turn.z(), turn.w()}},
                  {"motion", (flags & btCollisionObject::CF_KINEMATIC_OBJECT) != 0 ? "kinematic" : "static"},
                  {"friction", object.m_friction},
                  {"restitution", std::clamp<double>(object.m_restitution, 0, 1)},
                  {"ccd", object.m_ccdMotionThreshold > 0},
                  {"peer_margin", shape.converted.margin}};
        // Older files have no groups, which read as zero.
        if (object.m_collisionFilterGroup != 0 || object.m_collisionFilterMask != 0)
            body["filter"] = {{"group", static_cast<unsigned>(object.m_collisionFilterGroup)},
                              {"group_mask", static_cast<unsigned>(object.m_collisionFilterMask)}};
        if ((flags & btCollisionObject::CF_NO_CONTACT_RESPONSE) != 0) body["filter"]["response"] = "touch";
        note("margins that lie outside a hull, cone or mesh (each is kept as peer_margin)", shape.converted.grows);
        note("rolling friction", object.m_rollingFriction > 0);
        note("anisotropic friction", object.m_hasAnisotropicFriction != 0);
        note("soft contacts", (flags & btCollisionObject::CF_HAS_CONTACT_STIFFNESS_DAMPING) != 0);
        note("restitution as a product (we take the larger of the two)", object.m_restitution > 0);
        note("sleep (every body starts awake)", object.m_activationState1 == ISLAND_SLEEPING && (flags & 3) == 0);
        if (btCollisionObject* const* made = m_bodyMap.find(&object)) numbers_[*made] = answer_["bodies"].size();
        return &answer_["bodies"].emplace_back(std::move(body));
    }

    template <typename Rigid>
    void add_rigid(const Rigid& rigid, bool knows_gravity) {
        Json* body = add_object(rigid.m_collisionObjectData);
        if (body == nullptr) return;
        (*body)["velocity"] = list_of(vector_of(rigid.m_linearVelocity));
        (*body)["angular_velocity"] = list_of(vector_of(rigid.m_angularVelocity));
        if (rigid.m_inverseMass == 0 || (*body)["motion"] == "kinematic") return;
        if (shape_of(rigid.m_collisionObjectData.m_collisionShape).converted.is_plane) return note("planes with mass");
        body->update({{"motion", "dynamic"},
                      {"mass", 1 / double(rigid.m_inverseMass)},
                      {"linear_damping", damping_rate(rigid.m_linearDamping)},
                      {"angular_damping", damping_rate(rigid.m_angularDamping)}});
        const auto is_whole = [](const btVector3& factor) { return factor == btVector3(1, 1, 1); };
        note("locked axes", !is_whole(vector_of(rigid.m_linearFactor)) || !is_whole(vector_of(rigid.m_angularFactor)));
        note("a body's own gravity", knows_gravity && vector_of(rigid.m_gravity_acceleration) != gravity_);
    }

    void exclude_linked_bodies() {
        for (int index = 0; index < getNumConstraints(); ++index) {
            const btRigidBody* a = &getConstraintByIndex(index)->getRigidBodyA();
            const btRigidBody* b = &getConstraintByIndex(index)->getRigidBodyB();
            if (a != b && numbers_.contains(a) && numbers_.contains(b) && !a->checkCollideWith(b))
                answer_["excluded_pairs"].push_back({numbers_[a], numbers_[b]});
        }
    }

    Json answer_{{"settings", Json::object()},
                 {"shapes", Json::array()},
                 {"bodies", Json::array()},
                 {"excluded_pairs", Json::array()},
                 {"not_modelled", Json::object()}};
    btVector3 gravity_{0, 0, 0};
    std::map<const void*, KnownShape> shapes_;
    std::map<const btCollisionObject*, std::size_t> numbers_;
};

}  // namespace

Json read_snapshot(std::string& bytes) {
    check_chunks(bytes);
    // Never destroyed: the process ends with the job, and the importer's clean-up is one more place to crash.
    auto* configuration = new btDefaultCollisionConfiguration;
    auto* world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase, nullptr,
                                              configuration);
    auto* reader = new SnapshotReader(world);
    auto* file = new bParse::btBulletFile(bytes.data(), static_cast<int>(bytes.size()));
    if (!reader->loadFileFromMemory(file) || !file->ok()) throw std::runtime_error("Bullet's importer refuses it");
    if ((file->getFlags() & bParse::FD_DOUBLE_PRECISION) != 0)
        return reader->describe<btRigidBodyDoubleData, btCollisionObjectDoubleData, btMultiBodyLinkColliderDoubleData,
                                btDynamicsWorldDoubleData>(*file);
    return reader->describe<btRigidBodyFloatData, btCollisionObjectFloatData, btMultiBodyLinkColliderFloatData,
                            btDynamicsWorldFloatData>(*file);
}

}  // namespace narrowscope::peers
