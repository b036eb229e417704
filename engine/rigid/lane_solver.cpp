#include "engine/rigid/lane_solver.hpp"

#include "engine/core/prefetch.hpp"
#include "engine/core/threads.hpp"
#include "engine/rigid/contact_constraint.hpp"
#include "engine/rigid/lane_layout.hpp"

#include <utility>

namespace narrowscope {
namespace {

/// Single precision cannot tell smaller changes from rounding, in m/s.
constexpr Real agreed_lane_speed = 1e-5;
/// Sweeps also end once one changes this share of the energy that the first did.
constexpr Real enough_progress = 1e-4;
/// A tumbling pile never gets that far, and need not: see `is_lost_in_tumbling`.
constexpr Real enough_while_tumbling = 1e-2;
constexpr Real falls_in_a_tumble = 2;
constexpr Real unseen_share_of_motion = 1e-3;
/// An aim that no contact ever falls short of.
constexpr float no_aim = -1e18F;

void set_lane(LaneVectors& to, std::size_t lane, const Vec3& value) {
    for (int axis = 0; axis < 3; ++axis)
        to[axis][lane] = static_cast<float>(value[axis]);
}

Vec3 lane_of(const LaneVectors& from, std::size_t lane) {
    return {from[0][lane], from[1][lane], from[2][lane]};
}

LaneTwist packed(const Twist& twist) {
    const glm::vec3 linear = twist.linear;
    const glm::vec3 angular = twist.angular;
    return {{linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0}};
}

/// Adding zero removes the sign of a zero, which instruction sets disagree on.
Twist unpacked(const LaneTwist& twist) {
    const auto& v = twist.values;
    return {Vec3{v[0], v[1], v[2]} + 0.0, Vec3{v[4], v[5], v[6]} + 0.0};
}

class LaneSolver {
public:
    SolverReport solve(std::span<RigidBody> bodies, std::span<const ContactPair* const> island,
                       const StepSettings& settings) {
        layout_.arrange(bodies, island);
        SolverReport report{.islands = 1, .contacts = pack(bodies, settings), .residual = infinity};
        run_everywhere(LanePass::warm_start, velocities_);

        solve_velocities(settings, report);
        solve_pushes(settings);
        unpack(bodies);
        return report;
    }

private:
    struct Member {
        Vec3 centre{0};
        Real mass = 0;
        float inverse_mass = 0;
        std::array<float, 6> inverse_inertia{};
    };

    /// What a group's thread writes, a cache line away from the next group's.
    struct alignas(128) Tally {
        LaneChange change;
        std::size_t contacts = 0;
        bool bounces = false;
        std::vector<std::pair<LaneContacts*, std::size_t>> idle;  ///< With their lanes.
    };

    [[nodiscard]] std::size_t seam() const { return layout_.groups.size() - 1; }

    template <typename Visit>
    void for_each_region(Visit visit) {
        parallel_for(seam(), 1, visit);
    }

    void run(LanePass pass, std::size_t group, std::vector<LaneTwist>& twists) {
        const auto [first, end] = layout_.groups[group].batches;
        chosen_lane_kernel()(
            pass, {std::span(batches_).subspan(first, end - first), contacts_.data(), twists.data(), carried_},
            tallies_[group].change);
    }

    void run_everywhere(LanePass pass, std::vector<LaneTwist>& twists) {
        for_each_region([&](std::size_t region) { run(pass, region, twists); });
        run(pass, seam(), twists);
    }

    /// The energy and the largest speed.
    std::pair<Real, Real> take_change() {
        std::pair<Real, Real> sum{0, 0};
        for (Tally& tally : tallies_) {
            const LaneChange change = std::exchange(tally.change, {});
            for (std::size_t lane = 0; lane < lane_count; ++lane)
                sum = {sum.first + change.energy[lane], std::max<Real>(sum.second, change.largest_speed[lane])};
        }
        return sum;
    }

    /// Velocities are linear in the impulses, so they can be carried on by the same share without visiting a contact.
    void extrapolate_velocities(std::size_t region) {
        const float carried = carried_;
        const auto [first, end] = layout_.groups[region].members;
        for (std::size_t member = first; member < end; ++member) {
            LaneTwist now = velocities_[member];
            LaneTwist direction = directions_[member];
            const LaneTwist before = before_[member];
            for (std::size_t part = 0; part < now.values.size(); ++part) {
                now.values[part] += carried * direction.values[part];
                direction.values[part] = now.values[part] - before.values[part];
            }
            velocities_[member] = before_[member] = now;
            directions_[member] = direction;
        }
    }

    std::pair<Real, Real> sweep() {
        for_each_region([&](std::size_t region) {
            extrapolate_velocities(region);
            run(LanePass::forwards, region, velocities_);
        });
        run(LanePass::forwards, seam(), velocities_);
        run(LanePass::backwards, seam(), velocities_);
        for_each_region([&](std::size_t region) { run(LanePass::backwards, region, velocities_); });
        return take_change();
    }

    /// Whether more sweeps would only polish an answer that the next step's impacts will undo. Stacks need every sweep,
    /// so this asks for both signs of a tumble: the first sweep did far more than stop a step's fall, and the members
    /// move against each other far more than a sweep still changes them. Energies are doubled.
    [[nodiscard]] bool is_lost_in_tumbling(Real first_energy, Real energy, const StepSettings& settings) const {
        if (energy >= enough_while_tumbling * first_energy) return false;
        Real mass = 0;
        Vec3 momentum{0};
        Real motion = 0;
        for (std::size_t index = 0; index < members_.size(); ++index) {
            const Vec3 velocity = unpacked(velocities_[index]).linear;
            mass += members_[index].mass;
            momentum += members_[index].mass * velocity;
            motion += members_[index].mass * length_squared(velocity);
        }
        return first_energy > falls_in_a_tumble * mass * length_squared(settings.time_step * settings.gravity) &&
               energy < unseen_share_of_motion * (motion - length_squared(momentum) / mass);
    }

    void solve_velocities(const StepSettings& settings, SolverReport& report) {
        Real first_energy = 0;
        Real last_energy = 0;
        carried_ = 0;
        while (report.iterations < settings.velocity_iterations && report.residual > agreed_lane_speed) {
            ++report.iterations;
            const auto [energy, largest_speed] = sweep();
            report.residual = largest_speed;
            carried_ = energy < last_energy ? static_cast<float>(energy / last_energy) : 0;
            last_energy = energy;
            if (report.iterations == 1) first_energy = energy;
            if (energy < enough_progress * first_energy || is_lost_in_tumbling(first_energy, energy, settings)) break;
        }
    }

    void solve_pushes(const StepSettings& settings) {
        run_everywhere(LanePass::aim_pushes, velocities_);
        for (int iteration = 0; iteration < settings.position_iterations; ++iteration) {
            run_everywhere(LanePass::pushes, pushes_);
            if (take_change().second < agreed_lane_speed) break;
        }
    }

    void prefetch_contacts(std::size_t batch, std::size_t lane) const {
        if (batch >= layout_.batches.size()) return;
        const LaneLayout::Seat& seat = layout_.batches[batch].seats[lane];
        if (seat.pair == nullptr) return;
        prefetch_line(seat.pair);
        prefetch_line(&seat.manifold->contacts);
        for (const Contact& contact : std::span(seat.manifold->contacts.begin(), seat.contact_count))
            prefetch(&contact, &contact.relative_velocity);
    }

    void pack_member(const RigidBody& body, std::size_t index) {
        const glm::mat3 m = body.inverse_inertia();
        members_[index] = {body.centre_of_mass(),
                           body.mass,
                           static_cast<float>(body.inverse_mass()),
                           {m[0][0], m[1][1], m[2][2], m[0][1], m[0][2], m[1][2]}};
        velocities_[index] = packed(body.twist());
    }

    /// Returns the centre of mass.
    Vec3 pack_side(const RigidBody& body, LaneSide& side, std::size_t lane) {
        const std::uint32_t twist = side.twists[lane];
        if (twist >= members_.size()) {
            velocities_[twist] = packed(body.twist());
            return body.centre_of_mass();
        }
        const Member& member = members_[twist];
        side.inverse_mass[lane] = member.inverse_mass;
        for (std::size_t entry = 0; entry < member.inverse_inertia.size(); ++entry)
            side.inverse_inertia[entry][lane] = member.inverse_inertia[entry];
        return member.centre;
    }

    void pack_seat(std::span<const RigidBody> bodies, const LaneLayout::Seat& seat, LaneBatch& batch, std::size_t lane,
                   const StepSettings& settings, Tally& tally) {
        const RigidBody& a = bodies[seat.pair->a];
        const RigidBody& b = bodies[seat.pair->b];
        const std::array centres{pack_side(a, batch.sides[0], lane), pack_side(b, batch.sides[1], lane)};
        const ContactTerms terms = terms_of(*seat.pair, bodies);
        batch.friction[lane] = static_cast<float>(terms.friction);
        LaneContacts* row = &contacts_[batch.first_contact];
        for (const Contact& contact : seat.manifold->contacts) {
            const Vec3 point = acting_point(contact, a, b);
            const Vec3 tangent = perpendicular(contact.normal);
            const Vec3 bitangent = cross(contact.normal, tangent);
            const ContactTargets targets = targets_of(contact, a, b, terms.restitution, settings);
            set_lane(row->levers[0], lane, point - centres[0]);
            set_lane(row->levers[1], lane, point - centres[1]);
            set_lane(row->axes[0], lane, contact.normal);
            set_lane(row->axes[1], lane, tangent);
            set_lane(row->axes[2], lane, bitangent);
            set_lane(
                row->aims, lane,
                {targets.least_speed, dot(terms.surface_velocity, tangent), dot(terms.surface_velocity, bitangent)});
            set_lane(row->impulses, lane,
                     {contact.normal_impulse, dot(contact.friction_impulse, tangent),
                      dot(contact.friction_impulse, bitangent)});
            row->least_motion[lane] = static_cast<float>(targets.least_motion);
            tally.bounces = tally.bounces || targets.bounces;
            if (targets.idle) tally.idle.emplace_back(row, lane);
            ++tally.contacts;
            ++row;
        }
    }

    void pack_group(std::span<const RigidBody> bodies, std::size_t group, const StepSettings& settings) {
        Tally& tally = tallies_[group];
        tally.contacts = 0;
        tally.bounces = false;
        tally.idle.clear();
        const auto [first, end] = layout_.groups[group].batches;
        for (std::size_t index = first; index < end; ++index) {
            const LaneLayout::Batch& seated = layout_.batches[index];
            LaneBatch& batch =
                batches_[index] = {.first_contact = seated.first_contact, .contact_count = seated.contact_count};
            std::fill_n(&contacts_[batch.first_contact], batch.contact_count, LaneContacts{});
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                prefetch_contacts(index + 1, lane);
                const LaneLayout::Seat& seat = seated.seats[lane];
                batch.sides[0].twists[lane] = seat.twists[0];
                batch.sides[1].twists[lane] = seat.twists[1];
                if (seat.pair != nullptr) pack_seat(bodies, seat, batch, lane, settings, tally);
            }
        }
    }

    /// Returns how many contacts will be solved.
    std::size_t pack(std::span<const RigidBody> bodies, const StepSettings& settings) {
        members_.resize(layout_.members.size());
        for (std::vector<LaneTwist>* twists : {&velocities_, &pushes_, &before_, &directions_})
            twists->assign(layout_.twist_count, {});
        batches_.resize(layout_.batches.size());
        contacts_.resize(layout_.contact_rows);
        tallies_.resize(layout_.groups.size());
        for_each_region([&](std::size_t region) {
            const auto [first, end] = layout_.groups[region].members;
            for (std::size_t member = first; member < end; ++member)
                pack_member(bodies[layout_.members[member]], member);
            pack_group(bodies, region, settings);
        });
        pack_group(bodies, seam(), settings);

        // As in a small island, idle contacts wait while another bounces.
        const bool bounces = std::ranges::any_of(tallies_, &Tally::bounces);
        std::size_t solved = 0;
        for (const Tally& tally : tallies_) {
            solved += tally.contacts - (bounces ? tally.idle.size() : 0);
            for (const auto& [row, lane] : std::span(tally.idle).first(bounces ? tally.idle.size() : 0))
                row->aims[0][lane] = row->least_motion[lane] = no_aim;
        }
        return solved;
    }

    void unpack_group(std::span<RigidBody> bodies, const LaneLayout::Group& group) {
        for (std::size_t member = group.members.first; member < group.members.end; ++member)
            set_solved_motion(bodies[layout_.members[member]], unpacked(velocities_[member]),
                              unpacked(pushes_[member]));
        for (std::size_t index = group.batches.first; index < group.batches.end; ++index) {
            const LaneLayout::Batch& seated = layout_.batches[index];
            for (std::size_t lane = 0; lane < lane_count && seated.seats[lane].pair != nullptr; ++lane) {
                prefetch_contacts(index + 1, lane);
                const LaneContacts* row = &contacts_[seated.first_contact];
                for (Contact& contact : seated.seats[lane].manifold->contacts) {
                    const Vec3 impulses = lane_of(row->impulses, lane) + 0.0;
                    contact.normal_impulse = impulses[0];
                    contact.friction_impulse =
                        impulses[1] * lane_of(row->axes[1], lane) + impulses[2] * lane_of(row->axes[2], lane);
                    ++row;
                }
            }
        }
    }

    void unpack(std::span<RigidBody> bodies) {
        for_each_region([&](std::size_t region) { unpack_group(bodies, layout_.groups[region]); });
        unpack_group(bodies, layout_.groups.back());
    }

    LaneLayout layout_;
    std::vector<Member> members_;
    std::vector<LaneTwist> velocities_;
    std::vector<LaneTwist> pushes_;
    std::vector<LaneTwist> before_;
    std::vector<LaneTwist> directions_;
    std::vector<LaneBatch> batches_;
    std::vector<LaneContacts> contacts_;
    std::vector<Tally> tallies_;
    float carried_ = 0;
};

}  // namespace

SolverReport solve_in_lanes(std::span<RigidBody> bodies, std::span<const ContactPair* const> island,
                            const StepSettings& settings) {
    thread_local LaneSolver solver;  // For its memory: nothing else lasts from call to call.
    return solver.solve(bodies, island, settings);
}

}  // namespace narrowscope
