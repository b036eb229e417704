/// Small tools for reading text that people have typed.
#pragma once

#include "engine/core/math.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace narrowscope {

/// These two change or ignore the case of ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);

/// The fewest letters to add, remove or change to turn one word into the other, ignoring case.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);
/// The error for a name that is none of `valid`, with up to three of them, nearest first. `kind` is what they name:
/// `"Pwan" is not a channel; the nearest is "Pawn", then "Camera" and "Vehicle"`.
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       std::span<const std::string_view> valid);

/// In quotes for a message, shortened and without control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The whole word as a number, in any locale. The result may be infinite or not a number.
[[nodiscard]] std::optional<Real> parse_real(std::string_view word);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view word);

/// Walks text line by line, with any kind of line end, and skips blank lines. Failures throw `InputError`.
class LineReader {
public:
    /// With `obj_syntax`, # starts a comment and a final backslash continues the line.
    explicit LineReader(std::string_view text, bool obj_syntax = false) : text_(text), obj_syntax_(obj_syntax) {}

    /// False at the end of the text.
    bool next();
    /// Never empty after a successful `next`.
    [[nodiscard]] std::span<const std::string_view> words() const { return words_; }
    [[nodiscard]] bool starts_with(std::string_view keyword) const { return same_word(words_[0], keyword); }
    [[nodiscard]] std::size_t line() const { return line_; }
    /// Of the first byte after this line's end.
    [[nodiscard]] std::size_t offset() const { return offset_; }

    /// Three finite numbers, starting at word `first`.
    [[nodiscard]] Vec3 point(std::size_t first) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    void append_words_of_next_line();

    std::string_view text_;
    bool obj_syntax_;
    std::size_t offset_ = 0;
    std::size_t line_ = 0;
    std::vector<std::string_view> words_;
};

}  // namespace narrowscope
