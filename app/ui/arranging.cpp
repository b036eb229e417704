#include "app/ui/arranging.hpp"

#include "app/document/grouping.hpp"
#include "app/document/settling.hpp"
#include "app/formats/scene_file.hpp"
#include "app/ui/editing.hpp"

namespace narrowscope::ui {
namespace {

IdSource ids_from(Session& session) {
    return [&session] { return session.new_id(); };
}

/// Returns whether it was done.
bool submit_rearrangement(Ui& ui, const Result<Rearrangement>& change, std::string label) {
    if (!change) ui.error = fmt::format("{}: {}.", label, change.error());
    return change && submit_all(ui, change->edits, std::move(label));
}

void submit_and_select(Ui& ui, const Result<Rearrangement>& change, std::string label) {
    if (submit_rearrangement(ui, change, std::move(label))) ui.session.select(Selection{change->objects});
}

std::vector<ObjectId> objects_in(const Scene& scene, bool with_planes) {
    std::vector<ObjectId> objects;
    for (const BodyDescription& body : scene.bodies)
        if (with_planes || body.shape.type() != ShapeType::plane) objects.push_back(body.id);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        objects.push_back(body.id);
    for (const QueryDescription& query : scene.queries)
        objects.push_back(query.id);
    return objects;
}

/// Such as "crate", or "3 objects".
std::string objects_in_words(const Scene& scene, std::span<const ObjectId> objects) {
    return objects.size() == 1 ? std::string(scene.name_of(objects[0])) : fmt::format("{} objects", objects.size());
}

std::string piece_in_words(const Scene& piece) {
    return objects_in_words(piece, objects_in(piece, true));
}

/// A selection may hold objects that are not there at this frame.
std::vector<ObjectId> selected_and_present(const Session& session) {
    std::vector<ObjectId> objects = session.selection().objects;
    std::erase_if(objects, [&](ObjectId id) { return !session.scene().contains(id); });
    return objects;
}

std::string about_selection(std::string_view verb, const Session& session) {
    return fmt::format("{} {}", verb, objects_in_words(session.scene(), selected_and_present(session)));
}

void remove_selection(Ui& ui, std::string_view verb) {
    std::vector<ObjectId> doomed = selected_and_present(ui.session);
    // From the last to the first, so that few of the others have to close the gap.
    std::sort(doomed.rbegin(), doomed.rend());
    std::vector<Edit> edits;
    edits.reserve(doomed.size());
    for (const ObjectId id : doomed)
        edits.emplace_back(RemoveObject{id});
    if (submit_all(ui, edits, about_selection(verb, ui.session))) ui.session.clear_selection();
}

void paste_scene(Ui& ui, std::string_view text) {
    const Result<LoadedDocument> loaded = parse_scene(text, "clipboard");
    if (!loaded) {
        ui.error = loaded.error();
        return;
    }
    Scene piece = fold_inputs(loaded->document).scene;
    if (objects_in(piece, true).empty()) {
        ui.error = "The scene on the clipboard has no objects.";
        return;
    }
    if (!loaded->warnings.empty()) ui.notice = loaded->warnings.front();
    lift_off_twins(piece, ui.session.live(), ui.up);
    std::string label = "Paste " + piece_in_words(piece);
    insert_piece(ui, std::move(piece), std::move(label));
}

}  // namespace

void insert_piece(Ui& ui, Scene piece, std::string label) {
    Session& session = ui.session;
    submit_and_select(ui, edits_to_insert(session.scene(), std::move(piece), ids_from(session)), std::move(label));
}

void delete_selection(Ui& ui) {
    remove_selection(ui, "Delete");
}

void duplicate_selection(Ui& ui) {
    const Session& session = ui.session;
    Scene piece = excerpt_of(session.live(), session.selection().objects, OutsideTies::keep);
    lift_off_twins(piece, session.live(), ui.up);
    insert_piece(ui, std::move(piece), about_selection("Duplicate", session));
}

void copy_selection(Ui& ui) {
    const Session& session = ui.session;
    const Document copy{.scene = excerpt_of(session.live(), session.selection().objects, OutsideTies::cut)};
    ImGui::SetClipboardText(scene_text(copy, {}, {.embed_meshes = true}).c_str());
    ui.notice = fmt::format("Copied {} as JSON text.", piece_in_words(copy.scene));
}

void cut_selection(Ui& ui) {
    copy_selection(ui);
    remove_selection(ui, "Cut");
}

void paste_clipboard(Ui& ui) {
    const char* clipboard = ImGui::GetClipboardText();
    const std::string text = clipboard != nullptr ? clipboard : "";
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (holds("\"format\"") || holds("bodies\"") || holds("\"queries\""))
        paste_scene(ui, text);
    else if (holds("{"))
        ui.pasted_pair = text;
    else
        ui.error = "The clipboard holds neither copied objects nor a pair's line.";
}

void rename_object(Ui& ui, ObjectId id, const std::string& name) {
    const Scene& scene = ui.session.scene();
    const auto renamed = [&](auto object) {
        object.name = name;
        return object;
    };
    if (scene.name_of(id) == name) return;
    if (const BodyDescription* body = scene.find_body(id))
        submit(ui, ChangeBody{renamed(*body)});
    else if (const SoftBodyDescription* soft = scene.find_soft_body(id))
        submit(ui, ChangeSoftBody{renamed(*soft)});
    else if (const QueryDescription* query = scene.find_query(id))
        submit(ui, ChangeQuery{renamed(*query)});
}

void group_selection(Ui& ui) {
    Session& session = ui.session;
    submit_and_select(ui, edits_to_group(session.live(), session.selection().objects, ids_from(session)),
                      about_selection("Group", session));
}

void ungroup_selection(Ui& ui) {
    Session& session = ui.session;
    submit_and_select(ui, edits_to_ungroup(session.live(), session.selection().objects, ids_from(session)),
                      about_selection("Ungroup", session));
}

void drop_selection(Ui& ui) {
    const Session& session = ui.session;
    submit_rearrangement(ui, edits_to_drop(session.live(), session.selection().objects, ui.up),
                         about_selection("Drop", session));
}

void touch_selection(Ui& ui) {
    const Session& session = ui.session;
    const std::vector<ObjectId> pair = selected_and_present(session);
    if (pair.size() != 2) return;
    submit_rearrangement(ui, edits_to_touch(session.live(), pair[0], pair[1]),
                         fmt::format("Make {} touch {}", session.name_of(pair[0]), session.name_of(pair[1])));
}

void select_everything(Session& session) {
    Selection all{objects_in(session.scene(), false)};
    std::erase_if(all.objects, [&](ObjectId id) { return session.hidden().contains(id); });
    session.select(std::move(all));
}

void hide_selection(Session& session) {
    std::set<ObjectId> hidden = session.hidden();
    hidden.insert(session.selection().objects.begin(), session.selection().objects.end());
    session.set_hidden(std::move(hidden));
    session.clear_selection();
}

void isolate_selection(Session& session) {
    const std::vector<ObjectId> all = objects_in(session.scene(), true);
    std::set<ObjectId> others(all.begin(), all.end());
    for (const ObjectId id : session.selection().objects)
        others.erase(id);
    if (others == session.hidden()) others.clear();
    session.set_hidden(std::move(others));
}

}  // namespace narrowscope::ui
