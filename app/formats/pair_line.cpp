#include "app/formats/pair_line.hpp"

#include "app/formats/files.hpp"
#include "app/formats/shape_json.hpp"

namespace narrowscope {
namespace {

PairSide read_side(const JsonValue& value, ShapeReader& shapes) {
    JsonObject object(value);
    PairSide side{shapes.read(object.require("shape")), read_placement(object)};
    object.keep("name");
    object.finish();
    return side;
}

Json side_json(const PairSide& side) {
    MeshFileWriter files;
    Json object{{"shape", shape_json(side.shape, files)}};
    write_placement(object, side.placement);
    return object;
}

}  // namespace

Result<PairLine> parse_pair_line(std::string_view line, const std::filesystem::path& folder) {
    const Result<Json> json = parse_json(as_utf8(std::string(line)));
    if (!json) return tl::make_unexpected(json.error());
    try {
        ReadNotes notes;
        ShapeReader shapes(folder);
        // Other keys at the top, such as an expected answer, are the caller's own.
        JsonObject root(JsonValue(*json, notes));
        PairLine pair{.a = read_side(root.require("a"), shapes), .b = read_side(root.require("b"), shapes)};
        if (const std::optional<JsonValue> id = root.find("id")) pair.id = compact_json(id->json());
        pair.warnings = std::move(notes.warnings);
        return pair;
    } catch (const InputError& error) {
        return failure("{}", error.what());
    }
}

std::string pair_line_text(const PairLine& pair) {
    // An id that is not JSON is taken as plain text.
    const Json id = parse_json(pair.id).value_or(Json(pair.id));
    return compact_json({{"id", id}, {"a", side_json(pair.a)}, {"b", side_json(pair.b)}});
}

Document pair_as_document(const PairLine& pair) {
    Document document;
    document.scene.settings.dynamics = false;
    document.scene.bodies = {describe_body("a", pair.a.shape, pair.a.placement),
                             describe_body("b", pair.b.shape, pair.b.placement)};
    for (BodyDescription& body : document.scene.bodies)
        body.id = document.new_id();
    return document;
}

}  // namespace narrowscope
