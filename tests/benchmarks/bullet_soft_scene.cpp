/// A `SoftScene` in Bullet, in single precision as distributions build it.
#include "tests/benchmarks/bullet_shapes.hpp"
#include "tests/benchmarks/soft_scene.hpp"

#include <BulletSoftBody/btDeformableBodySolver.h>
#include <BulletSoftBody/btDeformableMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

namespace narrowscope::bench {
namespace {

class BulletSoftScene {
public:
    explicit BulletSoftScene(const SoftScene& scene) : ball_(to_bullet(scene.sphere_radius)) {
        if (scene.body.model == SoftModel::position_based) {
            add_position_based(scene.body);
        } else {
            add_finite_element(scene.body);
        }
        add_fixed(floor_, {0, -1, 0});
        if (scene.sphere_radius > 0) add_fixed(ball_, scene.sphere_centre);
    }

    void step() {
        const int parts = soft_->m_tetras.size() > 0 ? 4 : 1;
        for (int part = 0; part < parts; ++part)
            world_->stepSimulation(to_bullet(settings_.time_step / parts), 0);
    }

    [[nodiscard]] std::vector<Vec3> positions() const {
        std::vector<Vec3> result;
        for (int node = 0; node < soft_->m_nodes.size(); ++node) {
            const btVector3& at = soft_->m_nodes[node].m_x;
            result.emplace_back(at.x(), at.y(), at.z());
        }
        return result;
    }

private:
    void add_fixed(btCollisionShape& shape, const Vec3& position) {
        btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, &shape);
        info.m_startWorldTransform.setOrigin(to_bullet(position));
        world_->addRigidBody(fixed_.emplace_back(std::make_unique<btRigidBody>(info)).get());
    }

    void copy_elements(const SoftBody& body, btSoftBodyWorldInfo& info) {
        info.m_gravity = to_bullet(settings_.gravity);
        info.air_density = 0;
        std::vector<btVector3> points;
        std::vector<btScalar> masses;
        for (const SoftNode& node : body.nodes) {
            points.push_back(to_bullet(node.position));
            masses.push_back(to_bullet(node.mass));
        }
        soft_ = std::make_unique<btSoftBody>(&info, static_cast<int>(points.size()), points.data(), masses.data());
        // The finite-element solver ignores the links, but its node tree is built along them.
        btSoftBody::Material* yielding = soft_->appendMaterial();
        yielding->m_kLST = to_bullet(body.material.bending);
        for (const SoftLink& link : body.links)
            soft_->appendLink(link.nodes[0], link.nodes[1], link.kind == LinkKind::structural ? nullptr : yielding);
        for (const SoftFace& face : body.faces)
            soft_->appendFace(face.nodes[0], face.nodes[1], face.nodes[2]);
        for (const SoftTetra& tetra : body.tetras)
            soft_->appendTetra(tetra.nodes[0], tetra.nodes[1], tetra.nodes[2], tetra.nodes[3]);
        soft_->getCollisionShape()->setMargin(to_bullet(body.margin));
        soft_->m_cfg.kDF = to_bullet(body.friction);
        soft_->setActivationState(DISABLE_DEACTIVATION);
    }

    void add_position_based(const SoftBody& body) {
        auto world = std::make_unique<btSoftRigidDynamicsWorld>(&dispatcher_, &broadphase_, &solver_, &configuration_);
        copy_elements(body, world->getWorldInfo());
        soft_->m_cfg.piterations = 10;
        world->addSoftBody(soft_.get());
        world_ = std::move(world);
    }

    /// Explicit and Neo-Hookean.
    void add_finite_element(const SoftBody& body) {
        deformable_contacts_.setDeformableSolver(&deformable_solver_);
        auto world = std::make_unique<btDeformableMultiBodyDynamicsWorld>(
            &dispatcher_, &broadphase_, &deformable_contacts_, &configuration_, &deformable_solver_);
        copy_elements(body, world->getWorldInfo());
        soft_->initializeDmInverse();
        soft_->m_tetraScratches.resize(soft_->m_tetras.size());
        soft_->m_tetraScratchesTn.resize(soft_->m_tetras.size());
        soft_->m_cfg.kCHR = soft_->m_cfg.kKHR = 1;
        soft_->m_cfg.collisions = btSoftBody::fCollision::SDF_RD | btSoftBody::fCollision::SDF_RDN;
        world->addSoftBody(soft_.get());

        elasticity_.setYoungsModulus(to_bullet(body.elasticity.young_modulus));
        elasticity_.setPoissonRatio(to_bullet(body.elasticity.poisson_ratio));
        elasticity_.setDamping(to_bullet(body.elasticity.viscosity));
        world->addForce(soft_.get(), &elasticity_);
        world->addForce(soft_.get(), &gravity_);
        world->setImplicit(false);
        world->setLineSearch(false);
        world->setUseProjection(true);  // With multipliers instead, the block never starts to fall.
        world_ = std::move(world);
    }

    StepSettings settings_;
    btSoftBodyRigidBodyCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDeformableBodySolver deformable_solver_;
    btDeformableMultiBodyConstraintSolver deformable_contacts_;
    btDeformableNeoHookeanForce elasticity_{1, 1};
    btDeformableGravityForce gravity_{to_bullet(settings_.gravity)};
    btBoxShape floor_{{20, 1, 20}};
    btSphereShape ball_;
    std::vector<std::unique_ptr<btRigidBody>> fixed_;
    std::unique_ptr<btSoftBody> soft_;
    std::unique_ptr<btDiscreteDynamicsWorld> world_;  ///< Last, since its destructor visits the bodies.
};

}  // namespace

Trial bullet_soft_trial(const SoftScene& scene) {
    const auto peer = std::make_shared<BulletSoftScene>(scene);
    const auto run = [peer, steps = scene.steps] {
        for (int step = 0; step < steps; ++step)
            peer->step();
    };
    return {run, [peer, body = scene.body] { return soft_error(body, peer->positions()); }};
}

}  // namespace narrowscope::bench
