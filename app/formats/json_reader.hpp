/// Typed access to JSON that a person wrote. A fault throws an `InputError` that starts with the value's path, such as
/// "bodies[2].shape.radius". Keys and named choices match in any letter case.
#pragma once

#include "app/document/scene.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/json.hpp"

#include <optional>
#include <set>
#include <span>

namespace narrowscope {

/// What a read finds beside its result.
struct ReadNotes {
    std::vector<std::string> warnings;
    std::vector<UnknownKey> unknown_keys;  ///< Their pointers start at the root.
    /// If set, it collects the keys that were asked for, by their object's pointer.
    std::map<std::string, std::set<std::string>>* known_keys = nullptr;

    void warn(std::string message);
};

class JsonValue {
public:
    JsonValue(const Json& json, ReadNotes& notes, std::string path = "")
        : json_(&json), notes_(&notes), path_(std::move(path)) {}

    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] ReadNotes& notes() const { return *notes_; }

    void read(bool& value) const;
    void read(int& value) const;
    void read(Real& value) const;
    void read(std::string& value) const;
    void read(Vec3& value) const;
    void read(Quat& value) const;

    template <typename T>
    [[nodiscard]] T as() const {
        T value{};
        read(value);
        return value;
    }
    [[nodiscard]] std::int64_t integer(std::int64_t low, std::int64_t high) const;
    /// The position of this string among `names`. `meaning` is what they are names of.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names, std::string_view meaning) const;

    /// The length of a list, which may be at most `limit`.
    [[nodiscard]] std::size_t list_size(std::size_t limit) const;
    void expect_numbers(std::size_t count) const;
    [[nodiscard]] JsonValue operator[](std::size_t index) const;

    template <typename Read>
    [[nodiscard]] auto read_list(std::size_t limit, Read read_item) const {
        std::vector<decltype(read_item(*this))> items;
        items.reserve(list_size(limit));
        for (std::size_t index = 0; index < json_->size(); ++index)
            items.push_back(read_item((*this)[index]));
        return items;
    }

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_expecting(std::string_view kind) const;

private:
    const Json* json_;
    ReadNotes* notes_;
    std::string path_;
};

/// Remembers which keys were asked for, so that `finish` can report the others.
class JsonObject {
public:
    explicit JsonObject(JsonValue value);

    /// `key` must outlive this object. A null value counts as absent.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key);
    [[nodiscard]] JsonValue require(std::string_view key);

    /// Leaves `value` as it is where the key is absent.
    template <typename T>
    void read(std::string_view key, T& value) {
        if (const std::optional<JsonValue> found = find(key)) found->read(value);
    }

    /// Keeps a key for saving, without a warning.
    void keep(std::string_view key);
    /// Warns of the keys that nobody asked for, and keeps them.
    void finish();
    /// After `finish`: the keys kept anywhere inside this object, with pointers that start at it.
    [[nodiscard]] std::vector<UnknownKey> take_unknown_keys();

    /// Throws a failed check's error, which starts with one of this object's keys.
    template <typename T>
    void check(const Result<T>& result) const {
        if (!result) throw InputError(path_to(result.error()));
    }
    [[nodiscard]] const JsonValue& value() const { return value_; }

private:
    [[nodiscard]] std::string path_to(std::string_view key) const;
    [[nodiscard]] bool was_asked(std::string_view key) const;
    void remember(const std::string& key, const Json& json);

    JsonValue value_;
    std::vector<std::string_view> asked_;
    std::size_t first_unknown_;
};

}  // namespace narrowscope
