#include "app/formats/json.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/text.hpp"

#include <set>

namespace narrowscope {
namespace {

/// The most entries of a list at the top level, by its key; and of any other list.
std::size_t longest_list(std::string_view top_level_key) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 5> lists{{{"bodies", limits::objects},
                                                                             {"soft_bodies", limits::objects},
                                                                             {"excluded_pairs", limits::excluded_pairs},
                                                                             {"queries", limits::queries},
                                                                             {"inputs", limits::inputs}}};
    for (const auto& [key, limit] : lists)
        if (same_word(key, top_level_key)) return limit;
    return std::max(limits::vertices, limits::triangles);
}

/// How Python, JavaScript and C print what JSON cannot hold.
std::string_view non_finite_word(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,]}"));
    const std::optional<Real> number = parse_real(word);
    return number && !std::isfinite(*number) ? word : std::string_view();
}

/// A first pass that builds nothing, and finds what the parser would let through or place badly, and
/// what is too large to build.
class JsonChecker final : public nlohmann::json_sax<Json> {
public:
    explicit JsonChecker(std::string_view text) : text_(text) {}

    [[nodiscard]] const std::string& error() const { return error_; }

    bool null() override { return count_value(); }
    bool boolean(bool /*value*/) override { return count_value(); }
    bool number_integer(number_integer_t /*value*/) override { return count_value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count_value(); }
    bool string(string_t& /*value*/) override { return count_value(); }
    bool binary(binary_t& /*value*/) override { return count_value(); }
    bool start_object(std::size_t /*size*/) override { return descend(); }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return ascend(); }
    bool end_array() override { return ascend(); }

    bool key(string_t& key) override {
        Level& level = levels_.back();
        level.key = key;
        if (!level.keys.insert(key).second) return refuse(fmt::format("{}: the key is repeated", path()));
        if (level.keys.size() <= limits::json_keys) return true;
        return refuse(fmt::format("{}: an object has more than the limit of {} keys", path(), limits::json_keys));
    }

    bool parse_error(std::size_t position, const std::string& token, const Json::exception& fault) override {
        const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
        const auto line = std::count(before.begin(), before.end(), '\n') + 1;
        const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
        return refuse(fmt::format("line {}, column {}: {}", line, column, cause_of(position, token, fault.what())));
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t values = 0;
        std::size_t most_values = 0;
    };

    [[nodiscard]] std::string cause_of(std::size_t position, const std::string& token, std::string_view what) const {
        if (what.find("number overflow") != std::string_view::npos)
            return fmt::format("{} is too large to be a finite number ({})", in_quotes(token), path());
        if (position > text_.size()) return "the JSON is cut short";
        const std::size_t word_start = text_.find_last_of(" \t\r\n,:[", position - 1) + 1;
        if (const std::string_view word = non_finite_word(text_.substr(word_start)); !word.empty())
            return fmt::format("{} is not a finite number ({})", in_quotes(word), path());
        if (what.find("UTF-8") != std::string_view::npos) return "the text is not UTF-8; save the file as UTF-8";
        const std::string_view before = text_.substr(0, position - 1);
        const std::size_t last = before.find_last_not_of(" \t\r\n");
        const char at = text_[position - 1];
        if (last != std::string_view::npos && before[last] == ',' && (at == ']' || at == '}'))
            return fmt::format("JSON allows no comma before '{}'", at);
        if (const std::size_t dash = what.find(" - "); dash != std::string_view::npos) what.remove_prefix(dash + 3);
        const std::size_t echo = what.find("; last read");
        if (echo == std::string_view::npos) return std::string(what);
        const std::string_view rest = text_.substr(position - 1);
        return fmt::format("{} at {}", what.substr(0, echo), in_quotes(rest.substr(0, rest.find_first_of(",\r\n"))));
    }

    [[nodiscard]] std::string path() const {
        std::string path;
        for (const Level& level : levels_)
            path += level.keys.empty() ? fmt::format("[{}]", level.values) : (path.empty() ? "" : ".") + level.key;
        return path;
    }

    bool refuse(std::string message) {
        error_ = std::move(message);
        return false;
    }

    bool count_value() {
        if (++values_ > limits::json_values)
            return refuse(fmt::format("the JSON holds more than the limit of {} values", limits::json_values));
        if (levels_.empty() || ++levels_.back().values <= levels_.back().most_values) return true;
        const std::size_t limit = levels_.back().most_values;
        levels_.pop_back();
        return refuse(fmt::format("{}: has more than the limit of {} entries", path(), limit));
    }

    bool descend() {
        const std::size_t most_values = longest_list(levels_.size() == 1 ? std::string_view(levels_[0].key) : "");
        levels_.emplace_back().most_values = most_values;
        if (levels_.size() <= limits::json_depth) return true;
        return refuse(fmt::format("the JSON is nested deeper than the limit of {} levels", limits::json_depth));
    }

    bool ascend() {
        levels_.pop_back();
        return count_value();
    }

    std::string_view text_;
    std::vector<Level> levels_;
    std::size_t values_ = 0;
    std::string error_;
};

/// Gives up, leaving a part behind, once `text` is longer than `end`.
bool append_on_one_line(const Json& json, std::string& text, std::size_t end) {
    if (!json.is_structured()) return (text += compact_json(json)).size() <= end;
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin()) text += ", ";
        if (json.is_object()) text += compact_json(item.key()) + ": ";
        if (!append_on_one_line(*item, text, end)) return false;
    }
    text += json.is_array() ? ']' : '}';
    return true;
}

void append_pretty(const Json& json, std::size_t indent, std::string& text) {
    constexpr std::size_t line_width = 116;
    const std::size_t start = text.size();
    const bool never_split = !json.is_structured() || json.empty() || (json.is_array() && json.front().is_number());
    if (append_on_one_line(json, text, never_split ? std::string::npos : text.rfind('\n') + 1 + line_width)) return;

    text.resize(start);
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin()) text += ',';
        // Words, such as names and hashes, fill their lines.
        const bool shares_line = json.is_array() && item != json.begin() && item->is_string() &&
                                 text.size() + compact_json(*item).size() < text.rfind('\n') + line_width;
        shares_line ? text.append(" ") : text.append("\n").append(indent + 2, ' ');
        if (json.is_object()) text += compact_json(item.key()) + ": ";
        append_pretty(*item, indent + 2, text);
    }
    text.append("\n").append(indent, ' ') += json.is_array() ? ']' : '}';
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) return failure("it is empty");
    // The parser would take a zero byte for the end of the text.
    if (text.find('\0') != std::string_view::npos) return failure("it holds binary data, but JSON is text");
    JsonChecker checker(text);
    if (!Json::sax_parse(text, &checker, Json::input_format_t::json, true, true))
        return tl::make_unexpected(checker.error());
    return Json::parse(text, nullptr, true, true);
}

Result<Json> read_json_file(const std::filesystem::path& file) {
    return read_file(file, limits::json_bytes).and_then([&](std::string bytes) {
        return parse_json(as_utf8(std::move(bytes))).map_error([&](const std::string& cause) {
            return fmt::format("{}: {}", file.string(), cause);
        });
    });
}

std::string compact_json(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pretty_json(const Json& json) {
    std::string text;
    append_pretty(json, 0, text);
    return text + '\n';
}

Json json_of(const Vec3& vector) {
    return Json::array({vector.x, vector.y, vector.z});
}

Json json_of(const Quat& rotation) {
    return Json::array({rotation.x, rotation.y, rotation.z, rotation.w});
}

Json json_of(const Aabb& box) {
    return {{"min", json_of(box.min)}, {"max", json_of(box.max)}};
}

}  // namespace narrowscope
