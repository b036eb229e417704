#include "engine/soft/fem/elastic_forces.hpp"

#include "engine/core/threads.hpp"
#include "engine/soft/fem/elastic_law.hpp"
#include "engine/soft/fem/tetra_state.hpp"

namespace narrowscope {
namespace {

Mat3 deformation_at(const SoftTetra& tetra, std::span<const Vec3> positions) {
    const auto [a, b, c, d] = tetra.nodes;
    const Vec3& corner = positions[a];
    return Mat3{positions[b] - corner, positions[c] - corner, positions[d] - corner} * tetra.inverse_rest_edges;
}

/// ∂P/∂F along the principal axes: δP(i,i) = Σ scaling(i,j) δF(j,j), and for i ≠ j,
/// δP(i,j) = direct(i,j) δF(i,j) + crossed(i,j) δF(j,i). The last two have zero diagonals.
struct PrincipalStiffness {
    Mat3 scaling{0};
    Mat3 direct{0};
    Mat3 crossed{0};

    /// Between two corners, given the gradients of their shape functions along the rest axes.
    [[nodiscard]] Mat3 between(const Vec3& a, const Vec3& b) const {
        const Vec3 on_diagonal = direct * (a * b);
        Mat3 block;
        for (int column = 0; column < 3; ++column) {
            block[column] = scaling[column] * a * b[column] + crossed[column] * b * a[column];
            block[column][column] += on_diagonal[column];
        }
        return block;
    }
};

/// Neo-Hookean or corotated tetrahedra.
class ContinuumForces final : public ElasticForces {
public:
    ContinuumForces(const SoftBody& body, const FemLayout& layout, std::span<const Vec3> start, Real h)
        : tetras_(body.tetras), layout_(&layout), law_(body.elasticity) {
        const Real nu = body.elasticity.poisson_ratio;
        viscous_mu_ = body.elasticity.viscosity / h * body.elasticity.young_modulus / (2 * (1 + nu));
        viscous_lambda_ = std::max<Real>(0, 2 * viscous_mu_ * nu / (1 - 2 * nu));
        start_cauchy_green_.reserve(tetras_.size());
        for (const SoftTetra& tetra : tetras_) {
            const Mat3 deformation = deformation_at(tetra, start);
            start_cauchy_green_.push_back(transpose(deformation) * deformation);
        }
    }

    Real add_forces(std::span<const Vec3> positions, std::span<Vec3> forces) const override {
        Real energy = 0;
        for (std::size_t index = 0; index < tetras_.size(); ++index) {
            const SoftTetra& tetra = tetras_[index];
            const Mat3 deformation = deformation_at(tetra, positions);
            const Mat3 new_strain = (transpose(deformation) * deformation - start_cauchy_green_[index]) * Real{0.5};
            const Real swelling = diagonal_sum(new_strain);
            const Real viscous = viscous_mu_ * sum_of_squares(new_strain) + viscous_lambda_ / 2 * square(swelling);
            const LawResponse elastic = law_.response_to(deformation);
            energy += tetra.rest_volume * (elastic.energy_density + viscous);

            const Mat3 stress =
                elastic.stress + deformation * (2 * viscous_mu_ * new_strain + Mat3{viscous_lambda_ * swelling});
            const Mat3 pulls = tetra.rest_volume * stress * transpose(tetra.inverse_rest_edges);
            forces[tetra.nodes[0]] += pulls[0] + pulls[1] + pulls[2];
            forces[tetra.nodes[1]] -= pulls[0];
            forces[tetra.nodes[2]] -= pulls[1];
            forces[tetra.nodes[3]] -= pulls[2];
        }
        return energy;
    }

    void add_stiffness(std::span<const Vec3> positions, Real scale, std::span<Mat3> upper) const override {
        // Threads work out the blocks of a few tetrahedra at a time, and one adds them up in order.
        constexpr std::size_t at_a_time = 256;
        std::vector<EdgeBlocks> blocks(std::min(at_a_time, tetras_.size()));
        for (std::size_t first = 0; first < tetras_.size(); first += at_a_time) {
            const std::size_t count = std::min(at_a_time, tetras_.size() - first);
            parallel_for(count, 64, [&](std::size_t index) {
                find_edge_blocks(tetras_[first + index], positions, scale, blocks[index]);
            });
            for (std::size_t index = 0; index < count; ++index)
                for (std::size_t edge = 0; edge < tetra_edge_corners.size(); ++edge)
                    upper[layout_->tetra_blocks[first + index][edge]] += blocks[index][edge];
        }
    }

private:
    using EdgeBlocks = std::array<Mat3, tetra_edge_corners.size()>;

    void find_edge_blocks(const SoftTetra& tetra, std::span<const Vec3> positions, Real scale,
                          EdgeBlocks& blocks) const {
        const PrincipalStretches principal = principal_stretches(deformation_at(tetra, positions));
        const PrincipalStiffness stiffness = stiffness_at(principal.stretches);
        const Mat3 shape = transpose(tetra.inverse_rest_edges * principal.rest_axes);
        const std::array gradients{-shape[0] - shape[1] - shape[2], shape[0], shape[1], shape[2]};
        const Mat3 to_world = scale * tetra.rest_volume * principal.deformed_axes;
        const Mat3 from_world = transpose(principal.deformed_axes);
        for (std::size_t edge = 0; edge < tetra_edge_corners.size(); ++edge) {
            auto [row, column] = tetra_edge_corners[edge];
            if (tetra.nodes[row] > tetra.nodes[column]) std::swap(row, column);
            blocks[edge] = to_world * stiffness.between(gradients[row], gradients[column]) * from_world;
        }
    }

    /// The viscous part leaves out the term in the new strain, which is small and may be negative.
    [[nodiscard]] PrincipalStiffness stiffness_at(const Vec3& s) const {
        const ModalStiffness modes = law_.stiffness(s);
        PrincipalStiffness stiffness{.scaling = modes.scaling + viscous_lambda_ * outerProduct(s, s)};
        for (int axis = 0; axis < 3; ++axis) {
            const int i = (axis + 1) % 3;
            const int j = (axis + 2) % 3;
            const Real direct = (modes.flip[axis] + modes.twist[axis]) / 2;
            stiffness.scaling[axis][axis] += 2 * viscous_mu_ * square(s[axis]);
            stiffness.direct[j][i] = direct + viscous_mu_ * square(s[i]);
            stiffness.direct[i][j] = direct + viscous_mu_ * square(s[j]);
            stiffness.crossed[i][j] = direct - modes.twist[axis] + viscous_mu_ * s[i] * s[j];
            stiffness.crossed[j][i] = stiffness.crossed[i][j];
        }
        return stiffness;
    }

    std::span<const SoftTetra> tetras_;
    const FemLayout* layout_;
    ContinuumLaw law_;
    Real viscous_mu_ = 0;
    Real viscous_lambda_ = 0;
    std::vector<Mat3> start_cauchy_green_;
};

/// In N/m. A sheet or a rope is as thick as it looks to a rigid body: one margin to each side.
Real spring_rate_of(const SoftBody& body, const SoftLink& link) {
    const Real radius = std::max(body.margin, link.rest_length / 100);
    Real rate = body.elasticity.young_modulus * (body.faces.empty() ? pi * square(radius) / link.rest_length : radius);
    if (link.kind == LinkKind::shear) rate *= body.material.shear;
    if (link.kind == LinkKind::bending) rate *= body.material.bending;
    return rate;
}

/// Hooke's law along each edge. A tetrahedron gives each of its edges the energy `V E strain² / 2`.
class SpringForces final : public ElasticForces {
public:
    SpringForces(const SoftBody& body, const FemLayout& layout, std::span<const Vec3> start, Real h)
        : springs_(layout.pattern.columns.size()), viscous_share_(body.elasticity.viscosity / h) {
        for (const SoftLink& link : body.links) {
            const auto [a, b] = link.nodes;
            springs_[layout.pattern.find(a, b)] = {a, b, link.rest_length, distance(start[a], start[b]),
                                                   body.tetras.empty() ? spring_rate_of(body, link) : 0};
        }
        for (std::size_t index = 0; index < body.tetras.size(); ++index) {
            for (const std::uint32_t block : layout.tetra_blocks[index]) {
                Spring& spring = springs_[block];
                spring.rate +=
                    body.tetras[index].rest_volume * body.elasticity.young_modulus / square(spring.rest_length);
            }
        }
    }

    Real add_forces(std::span<const Vec3> positions, std::span<Vec3> forces) const override {
        Real energy = 0;
        for (const Spring& spring : springs_) {
            const Vec3 span = positions[spring.b] - positions[spring.a];
            const Real now = length(span);
            energy += spring.rate / 2 *
                      (square(now - spring.rest_length) + viscous_share_ * square(now - spring.start_length));
            const Vec3 pull = tension(spring, now) * unit_or(span, x_axis);
            forces[spring.a] += pull;
            forces[spring.b] -= pull;
        }
        return energy;
    }

    void add_stiffness(std::span<const Vec3> positions, Real scale, std::span<Mat3> upper) const override {
        for (std::size_t block = 0; block < springs_.size(); ++block) {
            const Spring& spring = springs_[block];
            const Vec3 span = positions[spring.b] - positions[spring.a];
            const Real now = length(span);
            const Vec3 direction = unit_or(span, x_axis);
            // A compressed spring would rather buckle: that is the negative part, which is dropped.
            const Real pull = tension(spring, now);
            const Real sideways = pull > 0 ? pull / now : 0;
            const Real lengthways = spring.rate * (1 + viscous_share_);
            upper[block] -= scale * (Mat3{sideways} + (lengthways - sideways) * outerProduct(direction, direction));
        }
    }

private:
    struct Spring {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        Real rest_length = 1;
        Real start_length = 1;
        Real rate = 0;
    };

    [[nodiscard]] Real tension(const Spring& spring, Real now) const {
        return spring.rate * (now - spring.rest_length + viscous_share_ * (now - spring.start_length));
    }

    std::vector<Spring> springs_;  ///< By block.
    Real viscous_share_;
};

}  // namespace

std::unique_ptr<ElasticForces> make_elastic_forces(const SoftBody& body, const FemLayout& layout,
                                                   std::span<const Vec3> start, Real h) {
    if (body.tetras.empty() || body.elasticity.law == ElasticLaw::mass_spring)
        return std::make_unique<SpringForces>(body, layout, start, h);
    return std::make_unique<ContinuumForces>(body, layout, start, h);
}

}  // namespace narrowscope
