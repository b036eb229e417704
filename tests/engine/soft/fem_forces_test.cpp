#include "engine/soft/fem/elastic_forces.hpp"
#include "engine/soft/fem/elastic_law.hpp"
#include "engine/soft/fem/system_part.hpp"
#include "engine/soft/fem/tetra_state.hpp"
#include "engine/soft/generators.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

constexpr std::array all_elastic_laws{ElasticLaw::neo_hookean, ElasticLaw::corotated, ElasticLaw::mass_spring};

SoftBody elastic_cell(ElasticLaw law, Real viscosity = 0) {
    SoftBody body = make_soft_body(block_mesh({{0.5, 0.4, 0.3}, {2, 2, 2}}));
    body.model = SoftModel::finite_element;
    body.elasticity = {.law = law, .young_modulus = 1000, .viscosity = viscosity};
    body.fem_memory = std::make_shared<const FemMemory>(FemMemory{.layout = std::make_shared<const FemLayout>(body)});
    return body;
}

std::vector<Vec3> shaken(std::vector<Vec3> points, Real reach, testing::Random& random) {
    for (Vec3& point : points)
        point += random.vector(-reach, reach);
    return points;
}

struct ElasticSample {
    Real energy = 0;
    std::vector<Vec3> forces;
};

ElasticSample sample_forces(const SoftBody& body, std::span<const Vec3> positions) {
    ElasticSample sample{.forces = std::vector<Vec3>(positions.size(), Vec3{0})};
    sample.energy = make_elastic_forces(body, *body.fem_memory->layout, body.rest_positions, 0.02)
                        ->add_forces(positions, sample.forces);
    return sample;
}

/// K times `direction`, from the matrix M + h² K that the solver assembles for these positions.
std::vector<Vec3> stiffness_times(SoftBody& body, std::span<const Vec3> positions, std::span<const Vec3> direction) {
    SystemPart part = soft_part(body, 1);
    std::vector<Vec3> rows(positions.size());
    for (std::size_t node = 0; node < rows.size(); ++node)
        rows[node] = positions[node] - body.nodes[node].position;
    assemble(part, rows, 1);
    part.matrix.multiply(direction, rows);
    for (std::size_t node = 0; node < rows.size(); ++node)
        rows[node] -= body.nodes[node].mass * direction[node];
    return rows;
}

}  // namespace

TEST_CASE("Forces match finite differences of the energy") {
    testing::Random random(41);
    for (const ElasticLaw law : all_elastic_laws) {
        for (int trial = 0; trial < 12; ++trial) {
            CAPTURE(law, trial);
            const SoftBody body = elastic_cell(law, trial % 2 == 0 ? 0 : 0.01);
            // The larger shakes turn some of the elements inside out.
            std::vector<Vec3> positions = shaken(body.rest_positions, trial < 6 ? 0.1 : 0.9, random);
            const std::vector<Vec3> forces = sample_forces(body, positions).forces;
            constexpr Real nudge = 1e-6;
            for (std::size_t node = 0; node < positions.size(); ++node) {
                for (int axis = 0; axis < 3; ++axis) {
                    const Real held = positions[node][axis];
                    positions[node][axis] = held + nudge;
                    const Real above = sample_forces(body, positions).energy;
                    positions[node][axis] = held - nudge;
                    const Real below = sample_forces(body, positions).energy;
                    positions[node][axis] = held;
                    CHECK(forces[node][axis] == Approx((below - above) / (2 * nudge)).epsilon(1e-6).margin(1e-4));
                }
            }
        }
    }
}

TEST_CASE("A rigid motion makes neither elastic nor viscous force") {
    testing::Random random(42);
    for (const ElasticLaw law : all_elastic_laws) {
        const SoftBody body = elastic_cell(law, 0.01);
        const Pose pose = random.pose(3);
        std::vector<Vec3> positions = body.rest_positions;
        for (Vec3& position : positions)
            position = pose.point(position);
        const ElasticSample sample = sample_forces(body, positions);
        CHECK(std::abs(sample.energy) < 1e-10);
        for (const Vec3& force : sample.forces)
            CHECK(length(force) < 1e-9);
    }
}

TEST_CASE("Under mild tension the stiffness is the slope of the forces") {
    testing::Random random(43);
    for (const ElasticLaw law : all_elastic_laws) {
        CAPTURE(law);
        SoftBody body = elastic_cell(law);
        const Quat turn = random.rotation();
        const std::vector<Vec3> direction = shaken(std::vector<Vec3>(8, Vec3{0}), 1, random);
        const auto stretched = [&](Real along) {
            std::vector<Vec3> positions;
            for (std::size_t node = 0; node < 8; ++node)
                positions.push_back(turn * (Vec3{1.05, 1.03, 1.04} * body.rest_positions[node]) +
                                    along * direction[node]);
            return positions;
        };
        const std::vector<Vec3> product = stiffness_times(body, stretched(0), direction);
        const std::vector<Vec3> ahead = sample_forces(body, stretched(1e-6)).forces;
        const std::vector<Vec3> behind = sample_forces(body, stretched(-1e-6)).forces;
        for (std::size_t node = 0; node < 8; ++node)
            CHECK(distance(product[node], (behind[node] - ahead[node]) / 2e-6) < 1e-3);
    }
}

TEST_CASE("The projected stiffness is never negative, however crushed the elements") {
    testing::Random random(44);
    for (const ElasticLaw law : all_elastic_laws) {
        SoftBody body = elastic_cell(law);
        for (int trial = 0; trial < 30; ++trial) {
            std::vector<Vec3> positions = shaken(body.rest_positions, 0.5, random);
            const Vec3 squash = random.vector(-0.6, 0.6);
            std::vector<Vec3> turning;
            const Vec3 axis = random.direction();
            for (Vec3& position : positions) {
                position *= squash;
                turning.push_back(cross(axis, position));  // Buckling: where the exact stiffness is most negative.
            }
            const std::vector<Vec3> product = stiffness_times(body, positions, turning);
            Real work = 0;
            for (std::size_t node = 0; node < product.size(); ++node)
                work += dot(product[node], turning[node]);
            CHECK(work > -1e-9);
        }
    }
}

TEST_CASE("At small strain both continuum laws have the stated modulus and Poisson ratio") {
    for (const ElasticLaw law : {ElasticLaw::neo_hookean, ElasticLaw::corotated}) {
        for (const Real ratio : {0.0, 0.3, 0.45}) {
            constexpr Real strain = 1e-6;
            const Vec3 stress = ContinuumLaw({.law = law, .young_modulus = 2e6, .poisson_ratio = ratio})
                                    .principal_stress({1 + strain, 1 - ratio * strain, 1 - ratio * strain});
            CHECK(distance(stress, Vec3{2e6 * strain, 0, 0}) < 1e-4);
        }
    }
}

TEST_CASE("A tetrahedron reports the deformation that it was given") {
    const Mat3 stretch{2, 0, 0, 0, 0.5, 0, 0, 0, -1.5};
    const Mat3 deformation = mat3_cast(rotation_by({0.3, -1, 0.5})) * stretch;
    for (const ElasticLaw law : all_elastic_laws) {
        SoftBody body = elastic_cell(law);
        std::vector<Vec3> positions;
        for (SoftNode& node : body.nodes)
            positions.push_back(node.position = deformation * node.position);
        Real energy = 0;
        for (const SoftTetra& tetra : body.tetras) {
            const TetraState state = tetra_state(body, tetra);
            CHECK(sum_of_squares(state.deformation - deformation) < 1e-24);
            CHECK(sum_of_squares(state.cauchy_green - stretch * stretch) < 1e-24);
            CHECK(state.volume_ratio == Approx(-1.5));
            CHECK(state.trace_c == Approx(6.5));
            energy += state.energy;
        }
        CHECK(energy == Approx(sample_forces(body, positions).energy));
    }
}

TEST_CASE("Principal stretches rebuild any deformation from two rotations") {
    testing::Random random(45);
    for (int trial = 0; trial < 200; ++trial) {
        Vec3 stretches = random.vector(-2, 2);
        for (int flat = 0; flat < trial % 4; ++flat)
            stretches[flat] = 0;
        const Mat3 deformation = recomposed(mat3_cast(random.rotation()), stretches, mat3_cast(random.rotation()));
        const PrincipalStretches found = principal_stretches(deformation);
        CHECK(sum_of_squares(recomposed(found.deformed_axes, found.stretches, found.rest_axes) - deformation) < 1e-16);
        CHECK(determinant(found.deformed_axes) == Approx(1));
        CHECK(determinant(found.rest_axes) == Approx(1));
    }
}

}  // namespace narrowscope
