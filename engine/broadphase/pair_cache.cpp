#include "engine/broadphase/pair_cache.hpp"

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

void PairCache::release_handler(Pair& pair) {
    if (pair.handler == Pair::no_handler) return;
    handlers_[pair.handler].reset();
    free_handlers_.push_back(pair.handler);
    pair.handler = Pair::no_handler;
}

void PairCache::merge(std::vector<Pair> found, std::vector<Pair>& begun) {
    std::erase_if(found, [&](const Pair& pair) { return find(pair.key) != nullptr; });
    std::ranges::sort(found, {}, &Pair::key);
    const auto same_key = [](const Pair& first, const Pair& second) { return first.key == second.key; };
    found.erase(std::unique(found.begin(), found.end(), same_key), found.end());

    begun.insert(begun.end(), found.begin(), found.end());
    const auto newcomers = pairs_.insert(pairs_.end(), found.begin(), found.end());
    std::ranges::inplace_merge(pairs_, newcomers, {}, &Pair::key);
}

std::size_t PairCache::memory_bytes() const {
    std::size_t bytes = pairs_.size() * sizeof(Pair) + handlers_.size() * sizeof(PairHandler);
    for (const PairHandler& handler : handlers_)
        bytes += handler.manifolds.size() * sizeof(Manifold);
    return bytes;
}

}  // namespace narrowscope
