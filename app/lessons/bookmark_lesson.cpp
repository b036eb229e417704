#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/view_json.hpp"
#include "app/lessons/lesson_file.hpp"

namespace narrowscope {
namespace {

/// A note that starts with a few words and a colon has those as its title.
std::pair<std::string, std::string> title_and_text(const Bookmark& bookmark) {
    constexpr std::size_t longest_title = 60;
    const std::string& note = bookmark.note;
    if (const std::size_t colon = note.find(": "); colon > 0 && colon <= longest_title)
        return {note.substr(0, colon), note.substr(colon + 2)};
    return {fmt::format("Frame {}", bookmark.frame()), note};
}

bool steps_through_rigid_pair(const View& view, const Document& document) {
    if (view.cursor->iteration == 0 || !view.selection || view.selection->objects.size() != 2) return false;
    const Scene scene = scene_at(document, view.cursor->frame);
    return std::ranges::all_of(view.selection->objects, [&](ObjectId id) { return scene.find_body(id) != nullptr; });
}

}  // namespace

Result<void> save_bookmarks_as_lesson(const Document& document, const std::filesystem::path& file) {
    if (document.bookmarks.empty())
        return failure("{}: the scene has no bookmarks to make steps from; Ctrl+B adds one", file.string());
    const ObjectNames names(document);
    Json steps = Json::array();
    for (const Bookmark& bookmark : document.bookmarks) {
        const auto [title, note] = title_and_text(bookmark);
        const std::string text = escaped_prose(note);
        if (text.size() > limits::lesson_text_bytes)
            return failure("{}: the note at frame {} is longer than the limit of {} bytes", file.string(),
                           bookmark.frame(), limits::lesson_text_bytes);
        Json step{{"title", title}, {"text", text}};
        write_view(step, bookmark.view, names);
        if (bookmark.algorithm) step["force"] = {{"algorithm", name_of(*bookmark.algorithm)}};
        if (bookmark.flat) step["flat"] = true;
        if (steps_through_rigid_pair(bookmark.view, document))
            step["show"] = "microscope";
        else if (bookmark.view.selection && !bookmark.view.selection->empty())
            step["show"] = "inspector";
        steps.push_back(std::move(step));
    }
    const Document run{.scene = document.scene, .inputs = document.inputs};
    const Json lesson{{"format", lesson_format_name},
                      {"version", lesson_format_version},
                      {"title", file.stem().string()},
                      {"steps", std::move(steps)},
                      {"scenes", {{"scene", Json::parse(scene_text(run, file, {.embed_meshes = true}))}}}};
    const std::string text = pretty_json(lesson);
    if (text.size() > limits::json_bytes)
        return failure("{}: cannot be saved: it would exceed the limit of {} MiB", file.string(),
                       limits::json_bytes >> 20U);
    return write_file_atomically(file, text);
}

}  // namespace narrowscope
