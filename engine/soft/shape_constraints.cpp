#include "engine/soft/shape_constraints.hpp"

#include "engine/soft/cluster_frame.hpp"

namespace narrowscope {
namespace {

/// The substep, in seconds, at which a stiffness is the share of the error that one projection removes.
constexpr Real reference_substep = 1.0 / 1200;
/// The gas law would give a flattened shell an infinite pressure.
constexpr Real least_gas_volume = 0.01;  // Of the rest volume.
constexpr Real least_share_of_rest_response = 0.25;

Real gas_volume(const SoftBody& body, Real volume) {
    return std::max(std::abs(volume), least_gas_volume * body.rest_volume);
}

}  // namespace

Real share_removed(Real stiffness, Real h) {
    const Real spring = stiffness * square(h / reference_substep);
    return spring / (spring + 1 - stiffness);
}

Real pressure_at(const SoftBody& body, Real volume) {
    if (body.rest_volume == 0) return 0;
    return body.material.pressure * body.rest_volume / gas_volume(body, volume) +
           body.material.volume_keeping * (1 - volume / body.rest_volume);
}

ShapeConstraints::ShapeConstraints(const SoftBody& body, Real h)
    : body_(&body), h_(h), yielding_links_(body.nodes.size(), body.links.size()),
      structural_links_(body.nodes.size(), body.links.size() / 2) {
    add_links();
    if (body.material.stretch == 1) tethers_ = make_tethers(body);
    if (body.material.volume > 0) add_volumes();
    if (body.rest_volume > 0 && (body.material.pressure != 0 || body.material.volume_keeping != 0))
        volume_gradients_.resize(body.nodes.size());
}

[[gnu::flatten]] void ShapeConstraints::add_links() {
    const SoftMaterial& material = body_->material;
    const Real stretch = share_removed(material.stretch, h_);
    const Real shear = share_removed(material.shear, h_);
    const Real bending = share_removed(material.bending, h_);
    for (const SoftLink& link : body_->links) {
        const auto [a, b] = link.nodes;
        const Real weight_a = body_->nodes[a].inverse_mass;
        const Real weight_b = body_->nodes[b].inverse_mass;
        if (weight_a + weight_b == 0) continue;
        const bool structural = link.kind == LinkKind::structural;
        const Real removed = structural ? stretch : (link.kind == LinkKind::shear ? shear : bending);
        if (!structural && removed == 0) continue;
        const Real share = removed / (weight_a + weight_b);
        LinkSweep& sweep = structural ? structural_links_ : yielding_links_;
        sweep.add(link, share * weight_a, share * weight_b);
    }
}

void ShapeConstraints::add_volumes() {
    volumes_.reserve(body_->tetras.size());
    for (const SoftTetra& tetra : body_->tetras) {
        // At rest, the volume's gradients at nodes 1 to 3 are the rows of V0 Dm⁻¹.
        const Mat3 gradients = tetra.rest_volume * transpose(tetra.inverse_rest_edges);
        const std::array at_node{-gradients[0] - gradients[1] - gradients[2], gradients[0], gradients[1], gradients[2]};
        Real response = 0;
        for (std::size_t corner = 0; corner < 4; ++corner)
            response += body_->nodes[tetra.nodes[corner]].inverse_mass * length_squared(at_node[corner]);
        if (response > 0) volumes_.push_back({tetra.nodes, tetra.rest_volume, least_share_of_rest_response * response});
    }
}

void ShapeConstraints::project(std::span<Particle> particles) {
    // Whatever is projected last is the best satisfied.
    if (!volume_gradients_.empty()) apply_pressure(particles);
    if (body_->material.pose_matching > 0) match_pose(particles);
    yielding_links_.project(particles);
    const Real volume_share = share_removed(body_->material.volume, h_);
    for (const Volume& tetra : volumes_)
        keep_volume(tetra, volume_share, particles);
    pull_tethers(tethers_, particles, h_);
    structural_links_.project(particles);
}

void ShapeConstraints::keep_volume(const Volume& tetra, Real share, std::span<Particle> particles) {
    const auto edge = [&](std::size_t to) {
        return particles[tetra.nodes[to]].position - particles[tetra.nodes[0]].position;
    };
    const Mat3 edges{edge(1), edge(2), edge(3)};
    constexpr Real sixth = 1.0 / 6;
    std::array gradients{Vec3{0}, sixth * cross(edges[1], edges[2]), sixth * cross(edges[2], edges[0]),
                         sixth * cross(edges[0], edges[1])};
    gradients[0] = -gradients[1] - gradients[2] - gradients[3];

    Real response = 0;
    for (std::size_t corner = 0; corner < 4; ++corner)
        response += particles[tetra.nodes[corner]].inverse_mass * length_squared(gradients[corner]);
    // The volume is signed, so an inverted tetrahedron is pushed back through itself.
    const Real lacking = tetra.rest_volume - dot(edges[0], gradients[1]);
    const Real strength = share * lacking / std::max(response, tetra.least_response);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        Particle& particle = particles[tetra.nodes[corner]];
        particle.position += strength * particle.inverse_mass * gradients[corner];
    }
}

void ShapeConstraints::apply_pressure(std::span<Particle> particles) {
    // The volume's gradient at a node is its normal times its area.
    std::ranges::fill(volume_gradients_, Vec3{0});
    Real volume = 0;
    for (const SoftFace& face : body_->faces) {
        const Vec3& corner = particles[face.nodes[0]].position;
        const Vec3 third_of_area =
            cross(particles[face.nodes[1]].position - corner, particles[face.nodes[2]].position - corner) / 6.0;
        volume += dot(corner - particles[0].position, third_of_area);
        for (const std::uint32_t node : face.nodes)
            volume_gradients_[node] += third_of_area;
    }
    Real volume_per_pressure = 0;
    for (std::size_t node = 0; node < particles.size(); ++node)
        volume_per_pressure += square(h_) * particles[node].inverse_mass * length_squared(volume_gradients_[node]);

    // Using the pressure that will hold after the push keeps a stiff gas in a light shell stable.
    const Real drop_per_volume = body_->material.pressure * body_->rest_volume / square(gas_volume(*body_, volume)) +
                                 body_->material.volume_keeping / body_->rest_volume;
    pressure_ = pressure_at(*body_, volume) / (1 + std::abs(drop_per_volume) * volume_per_pressure);
    for (std::size_t node = 0; node < particles.size(); ++node)
        particles[node].position += square(h_) * particles[node].inverse_mass * pressure_force(node);
}

void ShapeConstraints::match_pose(std::span<Particle> particles) {
    const std::vector<Vec3>& rest = body_->rest_positions;
    Real mass = 0;
    Vec3 centre{0};
    Vec3 rest_centre{0};
    for (std::size_t node = 0; node < particles.size(); ++node) {
        mass += body_->nodes[node].mass;
        centre += body_->nodes[node].mass * particles[node].position;
        rest_centre += body_->nodes[node].mass * rest[node];
    }
    centre /= mass;
    rest_centre /= mass;

    Mat3 covariance{0};
    for (std::size_t node = 0; node < particles.size(); ++node)
        covariance +=
            outerProduct(body_->nodes[node].mass * (particles[node].position - centre), rest[node] - rest_centre);
    fitted_rotation_ = best_fit_rotation(covariance, fitted_rotation_);

    const Mat3 rotation = mat3_cast(fitted_rotation_);
    const Real share = share_removed(body_->material.pose_matching, h_);
    for (std::size_t node = 0; node < particles.size(); ++node) {
        Particle& particle = particles[node];
        const Vec3 goal = centre + rotation * (rest[node] - rest_centre);
        if (particle.inverse_mass > 0) particle.position += share * (goal - particle.position);
    }
}

}  // namespace narrowscope
