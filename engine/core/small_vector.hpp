/// A vector of plain values that allocates only when it outgrows the room inside itself.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

namespace narrowscope {

template <typename T, std::size_t Room>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    SmallVector() {}  // Not defaulted, or `SmallVector{}` would fill the room with zeros.
    SmallVector(std::initializer_list<T> items) { assign(items); }
    SmallVector(const SmallVector& other) { assign(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this != &other) assign(other);
        return *this;
    }
    ~SmallVector() { release(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* begin() { return items_; }
    [[nodiscard]] T* end() { return items_ + size_; }
    [[nodiscard]] const T* begin() const { return items_; }
    [[nodiscard]] const T* end() const { return items_ + size_; }

    T& operator[](std::size_t index) {
        assert(index < size_);
        return items_[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return items_[index];
    }

    void push_back(T item) {
        if (size_ == capacity_) grow();
        std::construct_at(items_ + size_++, item);
    }
    T pop_back() {
        assert(!empty());
        return items_[--size_];
    }
    void assign(std::span<const T> items) {
        clear();
        for (const T& item : items)
            push_back(item);
    }
    /// New items have no values yet.
    void resize(std::size_t size) {
        while (size > capacity_)
            grow();
        size_ = size;
    }
    void clear() { size_ = 0; }
    /// Keeps the others in order.
    template <typename Picks>
    void erase_if(Picks picks) {
        size_ = static_cast<std::size_t>(std::remove_if(begin(), end(), picks) - begin());
    }

private:
    [[gnu::noinline]] void grow() {
        T* larger = std::allocator<T>().allocate(2 * capacity_);
        std::uninitialized_copy_n(items_, size_, larger);
        release();
        items_ = larger;
        capacity_ *= 2;
    }
    void release() {
        if (capacity_ > Room) std::allocator<T>().deallocate(items_, capacity_);
    }

    alignas(T) std::array<std::byte, Room * sizeof(T)> room_;
    T* items_ = reinterpret_cast<T*>(room_.data());
    std::size_t size_ = 0;
    std::size_t capacity_ = Room;
};

}  // namespace narrowscope
