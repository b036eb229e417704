#include "engine/broadphase/pair_cache.hpp"

#include "engine/core/prefetch.hpp"

namespace narrowscope {

const Pair* PairCache::find(PairKey key) const {
    const auto place = std::ranges::lower_bound(pairs_, key, {}, &Pair::key);
    return place != pairs_.end() && place->key == key ? &*place : nullptr;
}

const PairHandler* PairCache::handler_of(const Pair& pair) const {
    return pair.handler == Pair::no_handler ? nullptr : &handlers_[pair.handler];
}

PairHandler& PairCache::acquire_handler(Pair& pair) {
    if (pair.handler == Pair::no_handler) {
        if (free_handlers_.empty()) {
            pair.handler = static_cast<std::uint32_t>(handlers_.size());
            handlers_.emplace_back();
        } else {
            pair.handler = free_handlers_.back();
            free_handlers_.pop_back();
        }
    }
    return handlers_[pair.handler];
}

void PairCache::prefetch_handler_ahead(std::size_t index) const {
    constexpr std::size_t lead = 16;
    if (index + lead < pairs_.size()) prefetch_line(handler_of(pairs_[index + lead]));
}

void PairCache::release_handler(Pair& pair) {
    if (pair.handler == Pair::no_handler) return;
    handlers_[pair.handler].reset();
    free_handlers_.push_back(pair.handler);
    pair.handler = Pair::no_handler;
}

void PairCache::merge(std::span<const Pair> newcomers) {
    // From the back, so that it needs no second array.
    std::size_t old = pairs_.size();
    pairs_.resize(old + newcomers.size());
    for (std::size_t waiting = newcomers.size(); waiting > 0; --waiting) {
        const Pair& next = newcomers[waiting - 1];
        for (; old > 0 && pairs_[old - 1].key > next.key; --old)
            pairs_[old - 1 + waiting] = pairs_[old - 1];
        pairs_[old + waiting - 1] = next;
    }
}

std::size_t PairCache::memory_bytes() const {
    std::size_t bytes = pairs_.size() * sizeof(Pair) + handlers_.size() * sizeof(PairHandler);
    for (const PairHandler& handler : handlers_)
        bytes += handler.manifolds.size() * sizeof(Manifold);
    return bytes;
}

}  // namespace narrowscope
