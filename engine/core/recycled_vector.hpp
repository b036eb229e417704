/// A vector for one step's work. Its memory goes to the next one that its thread makes, so a steady step takes none
/// from the system, which would have to clear each page first.
#pragma once

#include <utility>
#include <vector>

namespace narrowscope {

template <typename T>
class RecycledVector : public std::vector<T> {
public:
    RecycledVector() {
        if (spares().empty()) return;
        this->swap(spares().back());
        spares().pop_back();
    }
    RecycledVector(const RecycledVector&) = delete;
    RecycledVector(RecycledVector&&) noexcept = default;
    RecycledVector& operator=(const RecycledVector&) = delete;
    RecycledVector& operator=(RecycledVector&&) noexcept = default;
    ~RecycledVector() {
        if (this->capacity() == 0) return;
        this->clear();
        spares().emplace_back().swap(*this);
    }

private:
    static std::vector<std::vector<T>>& spares() {
        thread_local std::vector<std::vector<T>> kept;
        return kept;
    }
};

}  // namespace narrowscope
