/// The pairs of bodies whose bounds overlap, kept from step to step with their handlers.
#pragma once

#include "engine/broadphase/filter.hpp"
#include "engine/narrowphase/collide.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace narrowscope {

/// Orders pairs by when A was added, then by when B was.
using PairKey = std::uint64_t;

struct Pair {
    static constexpr std::uint32_t no_handler = 0xFFFFFFFF;

    PairKey key = 0;
    BodyId a;  ///< The one that was added first.
    BodyId b;
    Response response = Response::block;
    std::uint32_t handler = no_handler;  ///< Taken from the pool when the narrowphase first meets the pair.
    std::uint32_t age = 0;               ///< Broadphase passes survived; 0 for a new pair.
    bool touching = false;               ///< It had contacts when it was last tested.
    bool ignored = false;                ///< Contact modification keeps those contacts from the solvers.

    [[nodiscard]] bool holds(BodyId body) const { return a == body || b == body; }
};

class PairCache {
public:
    /// In the order of their keys.
    [[nodiscard]] std::span<const Pair> pairs() const { return pairs_; }
    [[nodiscard]] std::span<Pair> pairs() { return pairs_; }
    [[nodiscard]] const Pair* find(PairKey key) const;

    /// Null until the pair has been given one.
    [[nodiscard]] const PairHandler* handler_of(const Pair& pair) const;
    /// The pair's handler, from the pool if it has none yet. Valid until the next call.
    PairHandler& acquire_handler(Pair& pair);
    /// For a loop over the pairs that is at `index`: their handlers lie in no order.
    void prefetch_handler_ahead(std::size_t index) const;
    void release_handler(Pair& pair);
    /// How many handlers exist, in use or pooled.
    [[nodiscard]] std::size_t pool_size() const { return handlers_.size(); }

    /// Adds pairs that are not cached yet, given in the order of their keys.
    void merge(std::span<const Pair> newcomers);

    /// Removes the pairs that `is_stale` picks, and appends them to `ended`.
    template <typename IsStale>
    void remove_if(IsStale&& is_stale, std::vector<Pair>& ended) {
        // Few pairs go, so the runs between them are moved whole.
        auto kept = pairs_.begin();
        auto run = kept;
        const auto keep_run = [&](auto end) { kept = run == kept ? end : std::copy(run, end, kept); };
        for (auto pair = pairs_.begin(); pair != pairs_.end(); ++pair) {
            if (!is_stale(*pair)) continue;
            release_handler(*pair);
            ended.push_back(*pair);
            keep_run(pair);
            run = pair + 1;
        }
        keep_run(pairs_.end());
        pairs_.erase(kept, pairs_.end());
    }

    [[nodiscard]] std::size_t memory_bytes() const;

private:
    std::vector<Pair> pairs_;
    std::vector<PairHandler> handlers_;
    std::vector<std::uint32_t> free_handlers_;
};

}  // namespace narrowscope
