#include "engine/rigid/lane_layout.hpp"

#include "engine/core/prefetch.hpp"

#include <bit>
#include <numeric>

namespace narrowscope {
namespace {

constexpr std::uint32_t no_twist = 0xFFFFFFFF;
/// Smaller regions would leave too much of the work in the seam, which one thread does.
constexpr std::size_t largest_region = 1200;
/// The last takes whatever fits no other, so its manifolds go one to a batch.
constexpr std::size_t colour_count = 33;

}  // namespace

void LaneLayout::find_members(std::span<const RigidBody> bodies, std::span<const ContactPair* const> pairs) {
    for (const std::uint32_t body : members)
        twist_of_[body] = no_twist;
    twist_of_.resize(std::max(twist_of_.size(), bodies.size()), no_twist);
    members.clear();
    for (const ContactPair* pair : pairs) {
        for (const std::uint32_t body : {pair->a, pair->b}) {
            if (twist_of_[body] != no_twist || !bodies[body].is_simulated()) continue;
            twist_of_[body] = 0;
            members.push_back(body);
        }
    }
    groups.clear();
    region_of_.resize(members.size());
    cut_into_regions(bodies, {0, members.size()});
    groups.emplace_back();
    for (twist_count = 0; twist_count < members.size(); ++twist_count)
        twist_of_[members[twist_count]] = twist_count;
}

void LaneLayout::cut_into_regions(std::span<const RigidBody> bodies, Range range) {
    const std::span inside = std::span(members).subspan(range.first, range.end - range.first);
    if (inside.size() <= largest_region) {
        std::ranges::fill(std::span(region_of_).subspan(range.first, inside.size()),
                          static_cast<std::uint32_t>(groups.size()));
        groups.push_back({.members = range});
        return;
    }
    Aabb spread;
    for (const std::uint32_t body : inside)
        spread.include(bodies[body].pose.position);
    const Vec3 half = spread.half_extents();
    const int axis = largest_axis(half);
    const std::size_t middle = inside.size() / 2;
    std::ranges::nth_element(inside, inside.begin() + middle, {},
                             [&](std::uint32_t body) { return std::pair(bodies[body].pose.position[axis], body); });
    cut_into_regions(bodies, {range.first, range.first + middle});
    cut_into_regions(bodies, {range.first + middle, range.end});
}

/// Takes the lowest colour that both bodies have free. Buckets run by group, colour and falling number of contacts.
std::size_t LaneLayout::bucket_of(const Seat& seat) {
    const std::uint32_t a = seat.twists[0] == no_twist ? seat.twists[1] : seat.twists[0];
    const std::uint32_t b = seat.twists[1] == no_twist ? a : seat.twists[1];
    const bool in_seam = region_of_[a] != region_of_[b];
    std::uint32_t& taken_a = colours_taken_[a][in_seam ? 1 : 0];
    std::uint32_t& taken_b = colours_taken_[b][in_seam ? 1 : 0];
    const auto colour = static_cast<std::size_t>(std::countr_one(taken_a | taken_b));
    if (colour + 1 < colour_count) {
        taken_a |= 1U << colour;
        taken_b |= 1U << colour;
    }
    const std::size_t group = in_seam ? groups.size() - 1 : region_of_[a];
    return (group * colour_count + colour + 1) * manifold_capacity - seat.contact_count;
}

void LaneLayout::deal(std::span<const Seat> colour, std::size_t lanes) {
    for (std::size_t first = 0; first < colour.size(); first += lanes) {
        Batch& batch = batches.emplace_back();
        batch.first_contact = contact_rows;
        batch.contact_count = colour[first].contact_count;
        contact_rows += batch.contact_count;
        const std::size_t used = std::min(lanes, colour.size() - first);
        for (std::size_t lane = 0; lane < used; ++lane) {
            batch.seats[lane] = colour[first + lane];
            for (std::uint32_t& twist : batch.seats[lane].twists)
                if (twist == no_twist) twist = twist_count++;
        }
        for (std::size_t lane = used; lane < lane_count; ++lane)
            batch.seats[lane].twists = {twist_count, twist_count};
        if (used < lane_count) ++twist_count;
    }
}

void LaneLayout::arrange(std::span<const RigidBody> bodies, std::span<const ContactPair* const> pairs) {
    find_members(bodies, pairs);
    colours_taken_.assign(members.size(), {});
    bucket_starts_.assign(groups.size() * colour_count * manifold_capacity + 1, 0);
    unsorted_.clear();
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const ContactPair* pair = pairs[index];
        prefetch_line(&pairs[std::min(index + 8, pairs.size() - 1)]->manifolds.front().contacts);
        for (Manifold& manifold : pair->manifolds) {
            if (manifold.contacts.empty()) continue;
            const Seat seat{pair,
                            &manifold,
                            {twist_of_[pair->a], twist_of_[pair->b]},
                            static_cast<std::uint32_t>(manifold.contacts.size())};
            ++bucket_starts_[unsorted_.emplace_back(bucket_of(seat), seat).first];
        }
    }
    // A counting sort. Each bucket's count becomes its end, and then, as it fills from the back, its start.
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    sorted_.resize(unsorted_.size());
    for (auto entry = unsorted_.rbegin(); entry != unsorted_.rend(); ++entry)
        sorted_[--bucket_starts_[entry->first]] = entry->second;

    batches.clear();
    contact_rows = 0;
    std::size_t bucket = 0;
    for (Group& group : groups) {
        group.batches.first = batches.size();
        for (std::size_t colour = 0; colour < colour_count; ++colour, bucket += manifold_capacity) {
            const std::size_t first = bucket_starts_[bucket];
            deal(std::span(sorted_).subspan(first, bucket_starts_[bucket + manifold_capacity] - first),
                 colour + 1 < colour_count ? lane_count : 1);
        }
        group.batches.end = batches.size();
    }
}

}  // namespace narrowscope
