/// A vector that never allocates.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <initializer_list>

namespace narrowscope {

template <typename T, std::size_t Capacity>
class FixedVector {
public:
    FixedVector() = default;
    FixedVector(std::initializer_list<T> items) {
        for (const T& item : items)
            push_back(item);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }
    [[nodiscard]] T* begin() { return items_.data(); }
    [[nodiscard]] T* end() { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }
    [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }

    T& operator[](std::size_t index) {
        assert(index < size_);
        return items_[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return items_[index];
    }

    void clear() { size_ = 0; }
    void push_back(const T& item) {
        assert(!full());
        items_[size_++] = item;
    }
    void shrink_to(std::size_t size) {
        assert(size <= size_);
        size_ = size;
    }
    /// Keeps the others in order.
    void erase_at(std::size_t index) {
        assert(index < size_);
        std::move(begin() + index + 1, end(), begin() + index);
        --size_;
    }

private:
    std::size_t size_ = 0;
    std::array<T, Capacity> items_{};
};

}  // namespace narrowscope
