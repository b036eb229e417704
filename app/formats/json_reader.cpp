#include "app/formats/json_reader.hpp"

#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

/// "bodies[2].shape" gives "/bodies/2/shape". A path holds only keys of ours, so nothing needs escaping.
std::string pointer_from(std::string_view path) {
    std::string pointer = path.empty() ? "" : "/";
    for (const char letter : path)
        if (letter != ']') pointer += letter == '.' || letter == '[' ? '/' : letter;
    return pointer;
}

std::string kind_of(const Json& json) {
    if (json.is_array()) return fmt::format("a list of {}", json.size());
    if (json.is_object()) return "an object";
    return json.is_string() ? "the text " + in_quotes(json.get_ref<const std::string&>()) : compact_json(json);
}

}  // namespace

void ReadNotes::warn(std::string message) {
    constexpr std::size_t most_warnings = 20;
    if (warnings.size() < most_warnings)
        warnings.push_back(std::move(message));
    else if (warnings.size() == most_warnings)
        warnings.emplace_back("further warnings are not shown");
}

void JsonValue::fail(std::string_view cause) const {
    reject("{}{}{}", path_, path_.empty() ? "" : ": ", cause);
}

void JsonValue::fail_expecting(std::string_view kind) const {
    fail(fmt::format("expected {}, but found {}", kind, kind_of(*json_)));
}

void JsonValue::read(bool& value) const {
    if (!json_->is_boolean()) fail_expecting("true or false");
    value = json_->get<bool>();
}

void JsonValue::read(int& value) const {
    value = static_cast<int>(integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

void JsonValue::read(Real& value) const {
    if (!json_->is_number()) fail_expecting("a number");
    value = json_->get<Real>();
}

void JsonValue::read(std::string& value) const {
    if (!json_->is_string()) fail_expecting("text in quotes");
    value = json_->get<std::string>();
}

void JsonValue::read(Vec3& value) const {
    expect_numbers(3);
    for (int axis = 0; axis < 3; ++axis)
        value[axis] = (*json_)[axis].get<Real>();
}

void JsonValue::read(Quat& value) const {
    if (!json_->is_array() || json_->size() != 4) fail_expecting("a quaternion [x, y, z, w]");
    value = Quat{(*this)[3].as<Real>(), (*this)[0].as<Real>(), (*this)[1].as<Real>(), (*this)[2].as<Real>()};
}

std::int64_t JsonValue::integer(std::int64_t low, std::int64_t high) const {
    const Real value = json_->is_number() ? json_->get<Real>() : 0.5;
    if (value != std::floor(value)) fail_expecting("a whole number");
    if (value < static_cast<Real>(low) || value > static_cast<Real>(high))
        fail(fmt::format("must be between {} and {}, not {}", low, high, value));
    return static_cast<std::int64_t>(value);
}

std::size_t JsonValue::choice(std::span<const std::string_view> names, std::string_view meaning) const {
    const auto word = as<std::string>();
    for (std::size_t index = 0; index < names.size(); ++index)
        if (same_word(word, names[index])) return index;
    constexpr std::size_t most_listed = 24;
    if (names.size() > most_listed) fail(unknown_name(meaning, word, names));
    fail(fmt::format("{} is not a {}; the nearest is \"{}\" (of {})", in_quotes(word), meaning,
                     nearest_word(word, names), fmt::join(names, ", ")));
}

std::size_t JsonValue::list_size(std::size_t limit) const {
    if (!json_->is_array()) fail_expecting("a list");
    if (json_->size() > limit) fail(fmt::format("has {} entries, and the limit is {}", json_->size(), limit));
    return json_->size();
}

void JsonValue::expect_numbers(std::size_t count) const {
    if (!json_->is_array() || json_->size() != count) fail_expecting(fmt::format("a list of {} numbers", count));
    for (std::size_t index = 0; index < count; ++index)
        if (!(*json_)[index].is_number()) (*this)[index].fail_expecting("a number");
}

JsonValue JsonValue::operator[](std::size_t index) const {
    return {(*json_)[index], *notes_, fmt::format("{}[{}]", path_, index)};
}

JsonObject::JsonObject(JsonValue value) : value_(std::move(value)), first_unknown_(value_.notes().unknown_keys.size()) {
    if (!value_.json().is_object()) value_.fail_expecting("an object in { }");
}

std::string JsonObject::path_to(std::string_view key) const {
    return value_.path().empty() ? std::string(key) : fmt::format("{}.{}", value_.path(), key);
}

bool JsonObject::was_asked(std::string_view key) const {
    return std::any_of(asked_.begin(), asked_.end(), [&](std::string_view asked) { return same_word(asked, key); });
}

std::optional<JsonValue> JsonObject::find(std::string_view key) {
    asked_.push_back(key);
    const Json* found = nullptr;
    for (auto item = value_.json().begin(); item != value_.json().end(); ++item) {
        if (!same_word(item.key(), key)) continue;
        if (found != nullptr) reject("{}: the key is repeated, in another letter case", path_to(key));
        found = &*item;
    }
    if (found == nullptr || found->is_null()) return std::nullopt;
    return JsonValue(*found, value_.notes(), path_to(key));
}

JsonValue JsonObject::require(std::string_view key) {
    if (std::optional<JsonValue> found = find(key)) return std::move(*found);
    for (auto item = value_.json().begin(); item != value_.json().end(); ++item)
        if (!was_asked(item.key()) && edit_distance(item.key(), key) <= key.size() / 3)
            value_.fail(fmt::format("\"{}\" is missing; is {} meant to be it?", key, in_quotes(item.key())));
    value_.fail(fmt::format("\"{}\" is missing", key));
}

void JsonObject::remember(const std::string& key, const Json& json) {
    const Json::json_pointer pointer = Json::json_pointer(pointer_from(value_.path())) / key;
    value_.notes().unknown_keys.push_back({pointer.to_string(), compact_json(json)});
}

void JsonObject::keep(std::string_view key) {
    if (const std::optional<JsonValue> found = find(key)) remember(std::string(key), found->json());
}

void JsonObject::finish() {
    if (auto* known = value_.notes().known_keys)
        for (const std::string_view key : asked_)
            (*known)[pointer_from(value_.path())].emplace(key);
    for (auto item = value_.json().begin(); item != value_.json().end(); ++item) {
        if (was_asked(item.key())) continue;
        value_.notes().warn(fmt::format("{}{}unknown key {} has no effect; the nearest is \"{}\"", value_.path(),
                                        value_.path().empty() ? "" : ": ", in_quotes(item.key()),
                                        nearest_word(item.key(), asked_)));
        remember(item.key(), *item);
    }
}

std::vector<UnknownKey> JsonObject::take_unknown_keys() {
    std::vector<UnknownKey>& all = value_.notes().unknown_keys;
    std::vector<UnknownKey> taken(all.begin() + static_cast<std::ptrdiff_t>(first_unknown_), all.end());
    all.resize(first_unknown_);
    for (UnknownKey& key : taken)
        key.pointer.erase(0, pointer_from(value_.path()).size());
    return taken;
}

}  // namespace narrowscope
