#include "engine/soft/fem/system_part.hpp"

namespace narrowscope {
namespace {

std::vector<Vec3> positions_after(const SystemPart& part, std::span<const Vec3> velocities, Real h) {
    std::vector<Vec3> positions = part.start;
    for (std::size_t row = 0; row < positions.size(); ++row)
        positions[row] += h * velocities[row];
    return positions;
}

}  // namespace

SystemPart soft_part(SoftBody& body, Real h) {
    SystemPart part;
    part.soft = &body;
    part.centre = centre_of_mass(body);
    for (const SoftNode& node : body.nodes) {
        part.start.push_back(node.position);
        part.free_velocities.push_back(part.is_finite_element() ? node.velocity : (node.predicted - node.position) / h);
        part.matrix.diagonal.emplace_back(node.mass);
    }
    if (part.is_finite_element() && body.elasticity.integrator == Integrator::backward_euler) {
        const FemLayout& layout = *body.fem_memory->layout;
        part.elastic = make_elastic_forces(body, layout, part.start, h);
        part.matrix.pattern = &layout.pattern;
    }
    return part;
}

SystemPart rigid_part(RigidBody& body) {
    SystemPart part;
    part.rigid = &body;
    part.centre = body.centre_of_mass();
    part.free_velocities = {body.velocity, body.angular_velocity};
    part.matrix.diagonal = {Mat3{body.mass}, body.inertia()};
    return part;
}

void assemble(SystemPart& part, std::span<const Vec3> velocities, Real h) {
    if (!part.elastic) return;
    BlockMatrix& matrix = part.matrix;
    const BlockPattern& pattern = *matrix.pattern;
    matrix.upper.assign(pattern.columns.size(), Mat3{0});
    part.elastic->add_stiffness(positions_after(part, velocities, h), square(h), matrix.upper);
    for (std::size_t row = 0; row < part.size(); ++row)
        matrix.diagonal[row] = Mat3{part.mass_of(row)};
    for (std::size_t row = 0; row < part.size(); ++row) {
        for (std::uint32_t block = pattern.row_starts[row]; block < pattern.row_starts[row + 1]; ++block) {
            matrix.diagonal[row] -= matrix.upper[block];
            matrix.diagonal[pattern.columns[block]] -= transpose(matrix.upper[block]);
        }
    }
}

Real smooth_cost(const SystemPart& part, std::span<const Vec3> velocities, Real h, std::span<Vec3> residual) {
    std::ranges::fill(residual, Vec3{0});
    Real cost = part.elastic ? part.elastic->add_forces(positions_after(part, velocities, h), residual) : 0;
    for (std::size_t row = 0; row < part.size(); ++row) {
        const Vec3 change = velocities[row] - part.free_velocities[row];
        const Vec3 momentum = part.soft ? part.mass_of(row) * change : part.matrix.diagonal[row] * change;
        cost += dot(change, momentum) / 2;
        residual[row] = h * residual[row] - momentum;
    }
    return cost;
}

}  // namespace narrowscope
