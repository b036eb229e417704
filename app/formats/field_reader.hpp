/// Reads the files that mix lines of words with blocks of binary numbers. Failures throw `InputError`.
#pragma once

#include "app/formats/text.hpp"

#include <bit>
#include <cstring>

namespace narrowscope {

/// Where something was read: a line of a text file, or a byte of a binary one.
struct FilePlace {
    std::size_t number = 1;
    bool is_byte = false;

    [[nodiscard]] std::string text() const;
    [[noreturn]] void fail(std::string_view cause) const;
};

/// Each `meaning` says what was expected, for the error, as in "the number of points".
class FieldReader {
public:
    /// With `comments`, # starts one that runs to the end of its line.
    explicit FieldReader(std::string_view bytes, bool comments = false) : bytes_(bytes), comments_(comments) {}

    /// The next word, on this line or a later one; empty at the end of the file.
    [[nodiscard]] std::string_view peek();
    std::string_view word(std::string_view meaning);
    /// Takes the next word if it is `keyword`, in any letter case.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);
    std::int64_t integer(std::string_view meaning);
    /// Finite.
    Real real(std::string_view meaning);

    /// How many words are left on this line.
    [[nodiscard]] std::size_t words_left() const;
    /// Goes to the start of the next line, and returns what was left of this one.
    std::string_view finish_line();

    /// From here on, places are bytes: binary data has no lines.
    void start_binary(std::endian order) { order_ = order; }
    [[nodiscard]] bool is_binary() const { return order_.has_value(); }
    template <typename Number>
    Number binary(std::string_view meaning) {
        std::array<char, sizeof(Number)> raw{};
        std::memcpy(raw.data(), take(raw.size(), meaning).data(), raw.size());
        if (order_ != std::endian::native) std::reverse(raw.begin(), raw.end());
        return std::bit_cast<Number>(raw);
    }
    std::string_view take(std::size_t count, std::string_view meaning);

    /// Refuses a count that is negative or over `limit`.
    [[nodiscard]] std::size_t as_count(std::int64_t value, std::size_t limit, std::string_view meaning) const;
    std::size_t count(std::size_t limit, std::string_view meaning) {
        return as_count(integer(meaning), limit, meaning);
    }

    /// Of what was read last.
    [[nodiscard]] FilePlace place() const { return place_; }
    [[noreturn]] void fail(std::string_view cause) const { place_.fail(cause); }

private:
    [[nodiscard]] bool ends_word(char letter) const;
    void mark_place();

    std::string_view bytes_;
    bool comments_;
    std::optional<std::endian> order_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
    FilePlace place_;
};

}  // namespace narrowscope
