/// The pairs at the cursor, as rows for a list.
#pragma once

#include "app/playback/session.hpp"

namespace narrowscope {

/// From the deepest contact to the least known.
enum class PairState : std::uint8_t { penetrating, touching, trigger, apart, no_handler, untested };

[[nodiscard]] std::string_view name_of(PairState state);

/// Deeper than rounding alone could make it.
[[nodiscard]] bool penetrates(const Contact& contact);

/// Of the pair at that place in the world's list, as far as its narrowphase has come.
[[nodiscard]] PairState state_of_pair(const World& world, std::size_t index);
/// Quicker, since it reads no contacts: it calls a penetrating pair touching.
[[nodiscard]] PairState rough_state_of_pair(const World& world, std::size_t index);

struct PairRow {
    std::size_t order = 0;  ///< Its place in the narrowphase, from 0.
    ObjectPair objects;
    std::string name_a;
    std::string name_b;
    Algorithm algorithm = Algorithm::none;
    PairState state = PairState::untested;
    bool asleep = false;  ///< Nothing in it moves, so the step keeps its old contacts.
    std::size_t contacts = 0;
    Real distance = infinity;  ///< Infinite if unknown.
    int iterations = 0;
    bool hit_iteration_cap = false;
    std::uint32_t age = 0;

    [[nodiscard]] bool has_contacts() const { return state <= PairState::trigger; }
};

[[nodiscard]] PairRow pair_row(const Session& session, std::size_t index);
/// Empty until the frame's broadphase has run.
[[nodiscard]] std::vector<PairRow> pair_rows(const Session& session);

enum class PairColumn : std::uint8_t { order, name_a, name_b, algorithm, state, contacts, distance, iterations, age };

/// Ties keep their order.
void sort_pair_rows(std::vector<PairRow>& rows, PairColumn column, bool descending);

}  // namespace narrowscope
