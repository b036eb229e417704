#include "app/formats/field_reader.hpp"

#include "app/formats/input_error.hpp"

namespace narrowscope {
namespace {

bool breaks_line(char letter) {
    return letter == '\n' || letter == '\r';
}

bool parts_words(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

}  // namespace

std::string FilePlace::text() const {
    return fmt::format("{} {}", is_byte ? "byte" : "line", number);
}

void FilePlace::fail(std::string_view cause) const {
    reject("{}: {}", text(), cause);
}

bool FieldReader::ends_word(char letter) const {
    return parts_words(letter) || breaks_line(letter) || (comments_ && letter == '#');
}

void FieldReader::mark_place() {
    place_ = {is_binary() ? offset_ : line_, is_binary()};
}

std::string_view FieldReader::peek() {
    while (offset_ < bytes_.size() && ends_word(bytes_[offset_])) {
        if (parts_words(bytes_[offset_]))
            ++offset_;
        else
            finish_line();
    }
    std::size_t end = offset_;
    while (end < bytes_.size() && !ends_word(bytes_[end]))
        ++end;
    return bytes_.substr(offset_, end - offset_);
}

std::string_view FieldReader::word(std::string_view meaning) {
    const std::string_view found = peek();
    if (found.empty()) fail(fmt::format("the file ends where {} should follow", meaning));
    mark_place();
    offset_ += found.size();
    return found;
}

bool FieldReader::accept(std::string_view keyword) {
    if (!same_word(peek(), keyword)) return false;
    word(keyword);
    return true;
}

void FieldReader::expect(std::string_view keyword) {
    const std::string_view found = word(keyword);
    if (!same_word(found, keyword)) fail(fmt::format("expected {}, but found {}", keyword, in_quotes(found)));
}

std::int64_t FieldReader::integer(std::string_view meaning) {
    const std::string_view found = word(meaning);
    const std::optional<std::int64_t> value = parse_integer(found);
    if (!value) fail(fmt::format("expected {}, a whole number, but found {}", meaning, in_quotes(found)));
    return *value;
}

Real FieldReader::real(std::string_view meaning) {
    const std::string_view found = word(meaning);
    const std::optional<Real> value = parse_real(found);
    if (!value || !std::isfinite(*value))
        fail(fmt::format("expected {}, a finite number, but found {}{}", meaning, in_quotes(found),
                         found.find(',') == std::string_view::npos ? "" : "; write decimals with a point"));
    return *value;
}

std::size_t FieldReader::words_left() const {
    std::size_t words = 0;
    bool in_word = false;
    for (const char letter : bytes_.substr(offset_)) {
        if (ends_word(letter) && !parts_words(letter)) break;
        if (!in_word && !parts_words(letter)) ++words;
        in_word = !parts_words(letter);
    }
    return words;
}

std::string_view FieldReader::finish_line() {
    const std::size_t start = offset_;
    while (offset_ < bytes_.size() && !breaks_line(bytes_[offset_]))
        ++offset_;
    const std::string_view rest = bytes_.substr(start, offset_ - start);
    offset_ = std::min(bytes_.size(), offset_ + (bytes_.substr(offset_, 2) == "\r\n" ? 2 : 1));
    ++line_;
    return rest;
}

std::string_view FieldReader::take(std::size_t count, std::string_view meaning) {
    mark_place();
    if (count > bytes_.size() - offset_) fail(fmt::format("the file ends where {} should follow", meaning));
    return bytes_.substr(std::exchange(offset_, offset_ + count), count);
}

std::size_t FieldReader::as_count(std::int64_t value, std::size_t limit, std::string_view meaning) const {
    if (value < 0) fail(fmt::format("{} is negative: {}", meaning, value));
    if (static_cast<std::size_t>(value) > limit)
        fail(fmt::format("{} is {}, and the limit is {}", meaning, value, limit));
    return static_cast<std::size_t>(value);
}

}  // namespace narrowscope
