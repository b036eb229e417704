#include "app/explain/pair_rows.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

bool row_precedes(const PairRow& first, const PairRow& second, PairColumn column) {
    switch (column) {
    case PairColumn::order: return first.order < second.order;
    case PairColumn::name_a: return first.name_a < second.name_a;
    case PairColumn::name_b: return first.name_b < second.name_b;
    case PairColumn::algorithm: return name_of(first.algorithm) < name_of(second.algorithm);
    case PairColumn::state: return first.state < second.state;
    case PairColumn::contacts: return first.contacts < second.contacts;
    case PairColumn::distance: return first.distance < second.distance;
    case PairColumn::iterations: return first.iterations < second.iterations;
    case PairColumn::age: return first.age < second.age;
    }
    return false;
}

void fill_in_test(PairRow& row, const World& world, const Pair& pair) {
    for (const Contact& contact : world.contacts(pair)) {
        ++row.contacts;
        row.distance = std::min(row.distance, contact.distance);
    }
    const PairHandler* handler = world.handler(pair);
    if (!handler) return;
    for (const Manifold& manifold : handler->manifolds) {
        row.iterations += manifold.closest.iterations;
        if (manifold.closest.termination == Termination::iteration_cap) row.hit_iteration_cap = true;
        // A search that only proved the parts apart has a bound, not a distance.
        if (row.contacts == 0 && measures_distance(manifold.closest.termination))
            row.distance = std::min(row.distance, manifold.closest.distance);
    }
}

}  // namespace

std::string_view name_of(PairState state) {
    constexpr std::array<std::string_view, 6> names{"penetrating", "touching",   "trigger",
                                                    "apart",       "no handler", "not tested yet"};
    return names[static_cast<std::size_t>(state)];
}

bool penetrates(const Contact& contact) {
    return contact.distance < -tolerance::rounding * length(contact.point_b);
}

PairState rough_state_of_pair(const World& world, std::size_t index) {
    const Pair& pair = world.pairs()[index];
    if (index >= world.pairs_visited()) return PairState::untested;
    if (!pair.touching)
        return world.dispatch(pair).algorithm == Algorithm::none ? PairState::no_handler : PairState::apart;
    return pair.response == Response::touch ? PairState::trigger : PairState::touching;
}

PairState state_of_pair(const World& world, std::size_t index) {
    const PairState rough = rough_state_of_pair(world, index);
    const bool deep =
        rough == PairState::touching && std::ranges::any_of(world.contacts(world.pairs()[index]), penetrates);
    return deep ? PairState::penetrating : rough;
}

PairRow pair_row(const Session& session, std::size_t index) {
    const World& world = session.world();
    const LiveScene& start = session.live();
    const Pair& pair = world.pairs()[index];
    PairRow row;
    row.order = index;
    row.objects = {start.object_of(pair.a), start.object_of(pair.b)};
    row.name_a = start.name_of(pair.a);
    row.name_b = start.name_of(pair.b);
    row.algorithm = world.dispatch(pair).algorithm;
    row.state = state_of_pair(world, index);
    row.asleep = world.settings().dynamics && !start.world.is_active(pair.a) && !start.world.is_active(pair.b);
    row.age = pair.age;
    if (row.state != PairState::untested) fill_in_test(row, world, pair);
    return row;
}

std::vector<PairRow> pair_rows(const Session& session) {
    std::vector<PairRow> rows;
    if (!session.cursor().has_reached(Phase::broadphase)) return rows;
    rows.reserve(session.world().pairs().size());
    while (rows.size() < session.world().pairs().size())
        rows.push_back(pair_row(session, rows.size()));
    return rows;
}

void sort_pair_rows(std::vector<PairRow>& rows, PairColumn column, bool descending) {
    std::ranges::stable_sort(rows, [&](const PairRow& first, const PairRow& second) {
        return descending ? row_precedes(second, first, column) : row_precedes(first, second, column);
    });
}

}  // namespace narrowscope
