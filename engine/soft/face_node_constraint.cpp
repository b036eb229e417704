#include "engine/soft/face_node_constraint.hpp"

#include "engine/shapes/closest_point.hpp"
#include "engine/soft/surface_contact.hpp"

namespace narrowscope {
namespace {

/// A pinned node all but on a pinned corner could only be cleared by flinging the free corners away.
constexpr Real least_free_share = 0.05;

}  // namespace

FaceNodeConstraint::FaceNodeConstraint(FaceNodeContact& contact, Particle& node,
                                       const std::array<Particle*, 3>& corners)
    : contact_(&contact), node_(&node), corners_(corners), weights_(contact.weights), normal_(contact.normal),
      sampled_offset_(contact.distance * contact.normal) {}

Vec3 FaceNodeConstraint::offset(Vec3 Particle::*place) const {
    return node_->*place - weights_.x * (corners_[0]->*place) - weights_.y * (corners_[1]->*place) -
           weights_.z * (corners_[2]->*place);
}

void FaceNodeConstraint::follow_nearest_point() {
    const Vec3& at = node_->start;
    const Nearest nearest =
        nearest_on_triangle(corners_[0]->start - at, corners_[1]->start - at, corners_[2]->start - at);
    weights_ = {nearest.weights[0], nearest.weights[1], nearest.weights[2]};
    sampled_offset_ = -nearest.point;
    if (length_squared(sampled_offset_) <= square(tolerance::flat * contact_->margin)) return;

    // A node that has been pressed through the face belongs on the side that it came from.
    const bool through = std::min({weights_.x, weights_.y, weights_.z}) > 0 && dot(sampled_offset_, normal_) < 0;
    normal_ = normalize(through ? -sampled_offset_ : sampled_offset_);
}

void FaceNodeConstraint::solve(Real h) {
    Vec3 at_start = offset(&Particle::start);
    if (length_squared(at_start - sampled_offset_) > square(trusted_slide * contact_->margin)) {
        follow_nearest_point();
        at_start = sampled_offset_;
    }
    const Vec3 displacement = offset(&Particle::position) - at_start;
    const Real depth = depth_to_remove(
        {.normal = normal_, .gap = dot(at_start, normal_) - contact_->margin, .displacement = displacement}, h);
    if (depth <= 0) return;

    const Vec3 inverse_masses{corners_[0]->inverse_mass, corners_[1]->inverse_mass, corners_[2]->inverse_mass};
    if (node_->inverse_mass == 0 && dot(weights_, sign(inverse_masses)) < least_free_share) return;
    const Vec3 mobility = weights_ * inverse_masses;

    // Point masses respond alike in every direction, so Coulomb's law holds for the displacements too.
    const Vec3 sliding = displacement - dot(displacement, normal_) * normal_;
    const Real slid = length(sliding);
    const Real undone = slid > contact_->friction * depth ? contact_->friction * depth / slid : 1;
    const Vec3 impulse = (depth * normal_ - undone * sliding) / (h * (node_->inverse_mass + dot(weights_, mobility)));

    node_->position += h * node_->inverse_mass * impulse;
    for (int corner = 0; corner < 3; ++corner)
        corners_[static_cast<std::size_t>(corner)]->position -= h * mobility[corner] * impulse;
    contact_->impulse += impulse;
}

std::vector<FaceNodeConstraint>
make_face_node_constraints(std::span<SoftBody> bodies, const std::map<std::uint32_t, std::span<Particle>>& particles) {
    std::vector<FaceNodeConstraint> constraints;
    for (SoftBody& body : bodies) {
        if (!particles.contains(body.slot)) continue;
        const std::span<Particle> nodes = particles.at(body.slot);
        for (FaceNodeContact& contact : body.face_node_contacts) {
            if (!particles.contains(contact.body)) continue;
            const std::span<Particle> corners = particles.at(contact.body);
            const SoftBody& other = *std::ranges::find(bodies, contact.body, &SoftBody::slot);
            if (body.model == SoftModel::finite_element && other.model == SoftModel::finite_element) continue;
            const auto [a, b, c] = other.faces[contact.face].nodes;
            constraints.emplace_back(contact, nodes[contact.node], std::array{&corners[a], &corners[b], &corners[c]});
        }
    }
    return constraints;
}

}  // namespace narrowscope
