#include "app/formats/text.hpp"

#include "app/formats/input_error.hpp"

#include <charconv>
#include <numeric>

namespace narrowscope {
namespace {

constexpr std::size_t longest_quoted = 48;

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

template <typename Number>
std::optional<Number> parse_whole_word(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    Number value{};
    const std::from_chars_result parsed = std::from_chars(word.data(), word.data() + word.size(), value);
    if (parsed.ec != std::errc() || parsed.ptr != word.data() + word.size()) return std::nullopt;
    return value;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower_letter);
    return lowered;
}

bool same_word(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lower_letter(x) == lower_letter(y); });
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    a = a.substr(0, longest_quoted);
    b = b.substr(0, longest_quoted);
    std::array<std::size_t, longest_quoted + 1> row{};
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (lower_letter(letter) == lower_letter(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row[b.size()];
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    assert(!candidates.empty());
    return *std::min_element(candidates.begin(), candidates.end(), [&](std::string_view a, std::string_view b) {
        return edit_distance(word, a) < edit_distance(word, b);
    });
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string_view> valid) {
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t index = 0; index < valid.size(); ++index)
        ranked.emplace_back(edit_distance(name, valid[index]), index);
    std::sort(ranked.begin(), ranked.end());

    constexpr std::array leads{"; the nearest is ", ", then ", " and "};
    std::string message =
        fmt::format("{} is not a {}{}", in_quotes(name), kind, valid.empty() ? "; there is none" : "");
    for (std::size_t place = 0; place < std::min(leads.size(), ranked.size()); ++place)
        message += leads[place] + in_quotes(valid[ranked[place].second]);
    return message;
}

std::string in_quotes(std::string_view text) {
    std::size_t end = std::min(text.size(), longest_quoted);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U)
        --end;  // Never cut a UTF-8 character in two.
    std::string shown(text.substr(0, end));
    std::replace_if(
        shown.begin(), shown.end(), [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return fmt::format("\"{}{}\"", shown, end < text.size() ? "..." : "");
}

std::optional<Real> parse_real(std::string_view word) {
    return parse_whole_word<Real>(word);
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    return parse_whole_word<std::int64_t>(word);
}

void LineReader::append_words_of_next_line() {
    ++line_;
    bool in_comment = false;
    const auto starts_comment = [&] { return obj_syntax_ && text_[offset_] == '#'; };
    while (offset_ < text_.size() && !is_line_end(text_[offset_])) {
        in_comment = in_comment || starts_comment();
        if (in_comment || is_blank(text_[offset_])) {
            ++offset_;
            continue;
        }
        const std::size_t start = offset_;
        while (offset_ < text_.size() && !is_blank(text_[offset_]) && !is_line_end(text_[offset_]) && !starts_comment())
            ++offset_;
        words_.push_back(text_.substr(start, offset_ - start));
    }
    offset_ = std::min(text_.size(), offset_ + (text_.substr(offset_, 2) == "\r\n" ? 2 : 1));
}

bool LineReader::next() {
    words_.clear();
    while (offset_ < text_.size()) {
        append_words_of_next_line();
        if (words_.empty()) continue;
        // A name or a Windows path may end in a backslash too, so only geometry is continued.
        if (!obj_syntax_ || !words_.back().ends_with('\\') || !(starts_with("v") || starts_with("f"))) return true;
        words_.back().remove_suffix(1);
        if (words_.back().empty()) words_.pop_back();
    }
    return !words_.empty();
}

Vec3 LineReader::point(std::size_t first) const {
    if (words_.size() < first + 3) fail(fmt::format("a vertex needs 3 numbers, but has {}", words_.size() - first));
    Vec3 result{0};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = words_[first + axis];
        const std::optional<Real> value = parse_real(word);
        if (!value || !std::isfinite(*value))
            fail(fmt::format("{} is not a finite number{}", in_quotes(word),
                             word.find(',') == std::string_view::npos ? "" : "; write decimals with a point"));
        result[axis] = *value;
    }
    return result;
}

void LineReader::fail(std::string_view cause) const {
    reject("line {}: {}", line_, cause);
}

}  // namespace narrowscope
