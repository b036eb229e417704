/// What both passes over a capture do with a line.
#pragma once

#include "app/formats/json_reader.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {

enum class CaptureLine : std::uint8_t { frame, shape, body, remove, exclude, note };

[[nodiscard]] inline CaptureLine type_of_line(JsonObject& object) {
    constexpr std::array<std::string_view, 6> names{"frame", "shape", "body", "remove", "exclude", "note"};
    return static_cast<CaptureLine>(object.require("type").choice(names, "kind of record"));
}

/// Calls `read` with the line's object, and returns its warnings. An error gets the line's number.
template <typename Read>
std::vector<std::string> read_capture_line(std::string_view line, std::uint64_t number, Read read) {
    const Result<Json> json = parse_json(line);
    if (constexpr std::string_view own = "line 1, "; !json)
        reject("line {}{}", number,
               json.error().starts_with(own) ? ", " + json.error().substr(own.size()) : ": " + json.error());
    ReadNotes notes;
    try {
        JsonObject object(JsonValue(*json, notes));
        read(object);
        object.finish();
    } catch (const InputError& error) {
        reject("line {}: {}", number, error.what());
    }
    return std::move(notes.warnings);
}

}  // namespace narrowscope
