/// Sorts a large island's manifolds so that threads and vector lanes can take them side by side.
///
/// Planes cut the island into regions, which share no body that can move; the manifolds between regions are the seam.
/// Within each, a greedy colouring of the contact graph gives no body two manifolds of one colour, and each colour is
/// dealt into batches. Nothing here depends on the number of threads.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/rigid/lane_kernels.hpp"
#include "engine/rigid/rigid_body.hpp"

#include <vector>

namespace narrowscope {

class LaneLayout {
public:
    struct Seat {
        const ContactPair* pair = nullptr;  ///< Null for an unused lane.
        Manifold* manifold = nullptr;
        std::array<std::uint32_t, 2> twists{};
        std::uint32_t contact_count = 0;
    };

    struct Batch {
        std::array<Seat, lane_count> seats;
        std::uint32_t first_contact = 0;
        std::uint32_t contact_count = 0;  ///< The most that a seat has.
    };

    struct Range {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    struct Group {
        Range members;
        Range batches;
    };

    /// Keeps its memory from one call to the next.
    void arrange(std::span<const RigidBody> bodies, std::span<const ContactPair* const> pairs);

    /// The island's simulated bodies, region by region. Member i has twist i. Each seat with an immovable body, and
    /// each batch with unused lanes, has a twist of its own after those, so that no two threads write to one.
    std::vector<std::uint32_t> members;
    std::vector<Group> groups;  ///< The regions, then the seam, which has no members.
    std::vector<Batch> batches;
    std::uint32_t twist_count = 0;
    std::uint32_t contact_rows = 0;

private:
    void find_members(std::span<const RigidBody> bodies, std::span<const ContactPair* const> pairs);
    void cut_into_regions(std::span<const RigidBody> bodies, Range range);
    [[nodiscard]] std::size_t bucket_of(const Seat& seat);
    void deal(std::span<const Seat> colour, std::size_t lanes);

    std::vector<std::uint32_t> twist_of_;   ///< By body.
    std::vector<std::uint32_t> region_of_;  ///< By member.
    std::vector<std::array<std::uint32_t, 2>>
        colours_taken_;  ///< By member: a bit for each, in its region and in the seam.
    std::vector<std::pair<std::size_t, Seat>> unsorted_;
    std::vector<Seat> sorted_;
    std::vector<std::size_t> bucket_starts_;
};

}  // namespace narrowscope
