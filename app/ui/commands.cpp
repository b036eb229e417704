#include "app/ui/commands.hpp"

#include "app/render/renderer.hpp"
#include "app/ui/arranging.hpp"
#include "app/ui/gestures.hpp"
#include "app/ui/workbench.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace narrowscope::ui {
namespace {

using Bench = Workbench;

constexpr KeyPress with_control(int key, bool shift = false) {
    return {key, true, shift};
}

constexpr KeyPress repeating(int key, bool shift = false, bool control = false) {
    return {key, control, shift, true};
}

bool has_selection(const Bench& bench) {
    return !bench.session.selection().empty();
}

/// Not in the middle of a drag, which would go on from a scene that is no longer there.
bool can_undo(const Bench& bench) {
    return bench.session.history().can_undo() && !gesture_is_held();
}

bool can_redo(const Bench& bench) {
    return bench.session.history().can_redo() && !gesture_is_held();
}

bool has_objects(const Bench& bench) {
    const auto is_present = [&](ObjectId id) { return bench.session.scene().contains(id); };
    return std::ranges::any_of(bench.session.selection().objects, is_present) && !gesture_is_held();
}

bool has_one_object(const Bench& bench) {
    return bench.session.selection().objects.size() == 1 && has_objects(bench);
}

bool has_several_objects(const Bench& bench) {
    return bench.session.selection().objects.size() > 1 && has_objects(bench);
}

bool has_compound(const Bench& bench) {
    return has_objects(bench) && std::ranges::any_of(bench.session.selection().objects, [&](ObjectId id) {
               const BodyDescription* body = bench.session.scene().find_body(id);
               return body != nullptr && body->shape.type() == ShapeType::compound;
           });
}

void rename_selection(Bench& bench) {
    bench.layout.panels_hidden = false;
    bench.outliner.begin_rename(bench.session, bench.session.selection().objects.front());
}

void show_history(Bench& bench) {
    bench.layout.panels_hidden = bench.ui.inspector_maximised = false;
    bench.outliner.show_history();
}

bool has_rigid_pair(const Bench& bench) {
    return bench.session.selected_pair() && !inspects_soft_body(bench.session);
}

bool has_soft_body(const Bench& bench) {
    return !bench.session.scene().soft_bodies.empty();
}

/// Undoes one thing at a time, the most fleeting first.
void cancel_innermost(Bench& bench) {
    if (ImGui::GetDragDropPayload() != nullptr) {
        ImGui::ClearDragDrop();
        ImGui::ClearActiveID();
    } else if (bench.viewport.cancel_drag(bench.ui)) {
        // Once time has passed, the drag is part of the run's past, and stays there.
        if (bench.session.history().opened_at() == bench.session.frame() && !bench.session.playing())
            bench.session.cancel_gesture();
    } else if (bench.files.loading()) {
        bench.files.cancel_loads();
    } else if (bench.exports.working()) {
        bench.exports.cancel();
    } else if (bench.session.seek_target()) {
        bench.session.pause();
    } else if (bench.session.breakpoint_log().searching()) {
        bench.session.cancel_search();
    } else if (!bench.ui.error.empty()) {
        bench.ui.error.clear();
    } else if (bench.viewport.tool > Tool::scale) {
        bench.viewport.tool = Tool::move;
    } else if (bench.ui.presenting) {
        bench.ui.presenting = false;
    } else if (!std::exchange(bench.ui.inspector_maximised, false)) {
        bench.session.clear_selection();
    }
}

void look_from(Bench& bench, Real yaw, Real pitch) {
    bench.viewport.view.camera.yaw = yaw;
    bench.viewport.view.camera.pitch = pitch;
}

void switch_up_axis(Bench& bench) {
    set_up_axis(bench.ui, bench.ui.up == z_axis ? UpAxis::y : UpAxis::z, bench.viewport.tools.up_turns_objects);
}

template <Tool Chosen>
void choose_tool(Bench& bench) {
    bench.viewport.tool = Chosen;
}

template <Tool Chosen>
bool holds_tool(const Bench& bench) {
    return bench.viewport.tool == Chosen;
}

void delete_point_or_selection(Bench& bench) {
    if (!bench.viewport.remove_chosen_point(bench.ui)) delete_selection(bench.ui);
}

void change_scale(Bench& bench, float step) {
    bench.wanted_scale = std::clamp(bench.wanted_scale + step, 0.75F, 3.0F);
}

void add_bookmark(Bench& bench) {
    bench.bookmarks.add(bench);
    bench.ui.notice =
        fmt::format("Bookmarked frame {}. Its note goes under Timeline, Bookmarks.", bench.session.frame());
}

void show_breakpoints(Bench& bench) {
    bench.layout.open(BottomTab::breakpoints);
    bench.layout.panels_hidden = bench.ui.inspector_maximised = false;
}

void toggle(bool& value) {
    value = !value;
}

void toggle_flat_mode(Bench& bench) {
    if (std::exchange(bench.ui.flat, true)) leave_flat_mode(bench);
}

void toggle_presenting(Bench& bench) {
    toggle(bench.ui.presenting);
    if (bench.ui.presenting) bench.ui.notice = "Page Down goes on, M shows a pair's steps, and Esc leaves.";
}

/// What a presenter's clicker does: the lesson's steps, or else the bookmarks.
void turn_page(Bench& bench, int direction) {
    if (bench.lessons.is_open())
        bench.lessons.turn(bench, direction);
    else
        bench.bookmarks.step(bench, direction);
}

bool can_turn_page(const Bench& bench) {
    return (bench.lessons.is_open() || !bench.session.document().bookmarks.empty()) && !gesture_is_held();
}

bool in_lesson(const Bench& bench) {
    return bench.lessons.is_open() && !gesture_is_held();
}

bool has_steps(const Bench& bench) {
    return has_rigid_pair(bench) || bench.session.selected_query_and_body();
}

template <PictureKind Kind>
void export_pictures(Bench& bench) {
    bench.exports.ask_for_pictures(Kind);
}

// clang-format off
constexpr std::array command_table = std::to_array<Command>({
    {"File", "New scene", with_control('N'), [](Bench& b) { b.files.new_scene(b.ui); }},
    {"File", "Open…", with_control('O'), [](Bench& b) { b.files.browse(FilePurpose::open); }},
    {"File", "Open a robot, snapshot or capture…", {}, [](Bench& b) { b.files.browse(FilePurpose::open); }},
    {"File", "Add a mesh…", with_control('I'), [](Bench& b) { b.files.browse(FilePurpose::import); }},
    {"File", "Save", with_control('S'), [](Bench& b) { b.files.save(b.ui); }, nullptr, nullptr, true},
    {"File", "Save as…", with_control('S', true), [](Bench& b) { b.files.browse(FilePurpose::save); }},
    {"File", "Embed meshes when saving", {}, [](Bench& b) { b.files.toggle_embedding(); },
     [](const Bench& b) { return b.files.embeds_meshes(); }},
    {"File", "Export the view as PNG…", {}, export_pictures<PictureKind::view>, nullptr, nullptr, true},
    {"File", "Export the pair's steps as frames…", {}, export_pictures<PictureKind::frames>, nullptr, has_steps},
    {"File", "Export the pair's steps as one sheet…", {}, export_pictures<PictureKind::sheet>, nullptr, has_steps},
    {"File", "Export the timeline as CSV…", {}, [](Bench& b) { b.timeline.export_csv(); }},
    {"File", "Quit", with_control('Q'), [](Bench& b) { b.files.quit(b.ui); }, nullptr, nullptr, true},

    {"Edit", "Undo", repeating('Z', false, true), [](Bench& b) { b.session.undo(); }, nullptr, can_undo},
    {"Edit", "Redo", repeating('Y', false, true), [](Bench& b) { b.session.redo(); }, nullptr, can_redo},
    {"Edit", "Show the history", {}, show_history},
    {"Edit", "Cut", with_control('X'), [](Bench& b) { cut_selection(b.ui); }, nullptr, has_objects, true},
    {"Edit", "Copy", with_control('C'), [](Bench& b) { copy_selection(b.ui); }, nullptr, has_objects},
    {"Edit", "Paste", with_control('V'), [](Bench& b) { paste_clipboard(b.ui); }},
    {"Edit", "Duplicate", with_control('D'), [](Bench& b) { duplicate_selection(b.ui); }, nullptr, has_objects},
    {"Edit", "Delete", {GLFW_KEY_DELETE}, delete_point_or_selection, nullptr, has_selection},
    {"Edit", "Rename", {GLFW_KEY_F2}, rename_selection, nullptr, has_one_object},
    {"Edit", "Drop to the surface below", {GLFW_KEY_END}, [](Bench& b) { drop_selection(b.ui); }, nullptr, has_objects,
     true},
    {"Edit", "Move until touching", {GLFW_KEY_END, false, true}, [](Bench& b) { touch_selection(b.ui); }, nullptr,
     has_rigid_pair},
    {"Edit", "Group into a compound", with_control('G'), [](Bench& b) { group_selection(b.ui); }, nullptr,
     has_several_objects},
    {"Edit", "Ungroup", with_control('G', true), [](Bench& b) { ungroup_selection(b.ui); }, nullptr, has_compound},
    {"Edit", "Hide", with_control('H'), [](Bench& b) { hide_selection(b.session); }, nullptr, has_objects, true},
    {"Edit", "Isolate", {'I'}, [](Bench& b) { isolate_selection(b.session); }, nullptr, has_objects},
    {"Edit", "Show everything", with_control('H', true), [](Bench& b) { b.session.set_hidden({}); }, nullptr,
     [](const Bench& b) { return !b.session.hidden().empty(); }},
    {"Edit", "Select all", with_control('A'), [](Bench& b) { select_everything(b.session); }, nullptr, nullptr, true},
    {"Edit", "Cancel, or deselect", {GLFW_KEY_ESCAPE}, cancel_innermost},

    {"Tools", "Move", {'W'}, choose_tool<Tool::move>, holds_tool<Tool::move>},
    {"Tools", "Turn", {'E'}, choose_tool<Tool::rotate>, holds_tool<Tool::rotate>},
    {"Tools", "Scale", {'R'}, choose_tool<Tool::scale>, holds_tool<Tool::scale>},
    {"Tools", "Edit a hull's points", {'V'}, choose_tool<Tool::points>, holds_tool<Tool::points>},
    {"Tools", "Local axes", {'X'}, [](Bench& b) { toggle(b.viewport.tools.local_axes); },
     [](const Bench& b) { return b.viewport.tools.local_axes; }, nullptr, true},
    {"Tools", "Snap to steps", {'S'}, [](Bench& b) { toggle(b.viewport.tools.snapping); },
     [](const Bench& b) { return b.viewport.tools.snapping; }},
    {"Tools", "Pull a body or a node", {'G'}, choose_tool<Tool::pull>, holds_tool<Tool::pull>, nullptr, true},
    {"Tools", "Throw balls", {'B'}, choose_tool<Tool::ball>, holds_tool<Tool::ball>},
    {"Tools", "Pin nodes", {'P'}, choose_tool<Tool::pin>, holds_tool<Tool::pin>, has_soft_body},
    {"Tools", "Anchor nodes", {'A'}, choose_tool<Tool::anchor>, holds_tool<Tool::anchor>, has_soft_body},

    {"View", "Frame the selection", {'F'}, [](Bench& b) { frame_selection(b.ui); }},
    {"View", "Frame everything", {'F', false, true}, [](Bench& b) { b.ui.frame_request = framing_bounds(b.session); }},
    {"View", "From the front", {'1'}, [](Bench& b) { look_from(b, 0, 0); }},
    {"View", "From the side", {'2'}, [](Bench& b) { look_from(b, pi / 2, 0); }},
    {"View", "From above", {'3'}, [](Bench& b) { look_from(b, 0, pi / 2); }},
    {"View", "At an angle", {'4'}, [](Bench& b) { look_from(b, Camera{}.yaw, Camera{}.pitch); }},
    {"View", "Orthographic", {'5'}, [](Bench& b) { toggle(b.viewport.view.camera.orthographic); },
     [](const Bench& b) { return b.viewport.view.camera.orthographic; }},
    {"View", "Flat mode (2D)", {'6'}, toggle_flat_mode, [](const Bench& b) { return b.ui.flat; }},
    {"View", "Follow the selection", {'L'}, [](Bench& b) { toggle(b.viewport.tools.following); },
     [](const Bench& b) { return b.viewport.tools.following; }},
    {"View", "Z is up", {}, switch_up_axis, [](const Bench& b) { return b.ui.up == z_axis; }},
    {"View", "Enlarge the pair inspector", {'M'}, [](Bench& b) { toggle(b.ui.inspector_maximised); },
     [](const Bench& b) { return b.ui.inspector_maximised; }, has_rigid_pair, true},
    {"View", "Presentation mode", {GLFW_KEY_F5}, toggle_presenting, [](const Bench& b) { return b.ui.presenting; }},
    {"View", "Hide the panels", {'H'}, [](Bench& b) { toggle(b.layout.panels_hidden); },
     [](const Bench& b) { return b.layout.panels_hidden; }},
    {"View", "Reset the layout", {}, [](Bench& b) { b.layout = {}; }},
    {"View", "Light theme", {'T'}, [](Bench& b) { toggle(b.wants_dark); },
     [](const Bench& b) { return !b.wants_dark; }, nullptr, true},
    {"View", "Larger text", with_control('='), [](Bench& b) { change_scale(b, 0.125F); }},
    {"View", "Smaller text", with_control('-'), [](Bench& b) { change_scale(b, -0.125F); }},
    {"View", "Legend", {}, [](Bench& b) { toggle(b.viewport.style.legend); },
     [](const Bench& b) { return b.viewport.style.legend; }, nullptr, true},
    {"View", "Shadows", {}, [](Bench& b) { toggle(b.viewport.style.shadows); },
     [](const Bench& b) { return b.viewport.style.shadows; }},
    {"View", "Anti-aliasing", {}, [](Bench& b) { toggle(b.ui.renderer.multisampling); },
     [](const Bench& b) { return b.ui.renderer.multisampling; }},

    {"Time", "Play or pause", {' '}, [](Bench& b) { b.session.toggle_play(); }},
    {"Time", "Restart", {GLFW_KEY_HOME}, [](Bench& b) { b.session.restart(); }},
    {"Time", "Next frame", repeating('.'), [](Bench& b) { b.session.step_frame(); }},
    {"Time", "Previous frame", repeating(','), [](Bench& b) { b.session.step_frame_back(); }},
    {"Time", "Next phase", repeating('.', true), [](Bench& b) { b.session.step_phase(); }},
    {"Time", "Previous phase", repeating(',', true), [](Bench& b) { b.session.step_phase_back(); }},
    {"Time", "Next pair", repeating('.', false, true), [](Bench& b) { b.session.step_pair(); }},
    {"Time", "Previous pair", repeating(',', false, true), [](Bench& b) { b.session.step_pair_back(); }},
    {"Time", "Next iteration", repeating(GLFW_KEY_RIGHT), [](Bench& b) { ++b.ui.iteration_steps; }},
    {"Time", "Previous iteration", repeating(GLFW_KEY_LEFT), [](Bench& b) { --b.ui.iteration_steps; }},
    {"Time", "Bookmark this view", with_control('B'), add_bookmark, nullptr,
     [](const Bench& b) { return !b.session.capture(); }},
    {"Time", "Next bookmark", {']'}, [](Bench& b) { b.bookmarks.step(b, 1); }},
    {"Time", "Previous bookmark", {'['}, [](Bench& b) { b.bookmarks.step(b, -1); }},
    {"Time", "Show the breakpoints", {}, show_breakpoints},
    {"Time", "Search the past for breakpoints", {}, [](Bench& b) { show_breakpoints(b); b.session.search_past(); }},

    {"Lessons", "Next step or bookmark", {GLFW_KEY_PAGE_DOWN}, [](Bench& b) { turn_page(b, 1); }, nullptr,
     can_turn_page, true},
    {"Lessons", "Previous step or bookmark", {GLFW_KEY_PAGE_UP}, [](Bench& b) { turn_page(b, -1); }, nullptr,
     can_turn_page},
    {"Lessons", "Reset the step", {GLFW_KEY_BACKSPACE}, [](Bench& b) { b.lessons.turn(b, 0); }, nullptr, in_lesson},
    {"Lessons", "Leave the lesson", {}, [](Bench& b) { b.lessons.close(b); }, nullptr, in_lesson},
    {"Lessons", "Glossary…", {}, [](Bench& b) { b.course.open_glossary(); }, nullptr, nullptr, true},
    {"Lessons", "Open a lesson file…", {}, [](Bench& b) { b.files.browse(FilePurpose::open); }},
    {"Lessons", "Export the bookmarks as a lesson…", {}, [](Bench& b) { b.exports.ask_for_lesson(b.ui); }},

    {"Help", "Find a command…", with_control('K'), [](Bench& b) { b.command_palette.open(); }},
    {"Help", "Keys and mouse", {GLFW_KEY_F1}, [](Bench& b) { b.opening_keys = true; }},
    {"Help", "About Narrowscope", {}, [](Bench& b) { b.opening_about = true; }},
});
// clang-format on

std::string bare_key_name(int key) {
    switch (key) {
    case ' ': return "Space";
    case GLFW_KEY_DELETE: return "Del";
    case GLFW_KEY_ESCAPE: return "Esc";
    case GLFW_KEY_HOME: return "Home";
    case GLFW_KEY_LEFT: return "←";
    case GLFW_KEY_RIGHT: return "→";
    case GLFW_KEY_END: return "End";
    case GLFW_KEY_F1: return "F1";
    case GLFW_KEY_F2: return "F2";
    case GLFW_KEY_F5: return "F5";
    case GLFW_KEY_PAGE_UP: return "PgUp";
    case GLFW_KEY_PAGE_DOWN: return "PgDn";
    case GLFW_KEY_BACKSPACE: return "Backspace";
    default: return {static_cast<char>(key)};
    }
}

}  // namespace

std::span<const Command> commands() {
    return command_table;
}

std::string key_name(const KeyPress& key) {
    if (key.key == 0) return "";
    return fmt::format("{}{}{}", key.control ? "Ctrl+" : "", key.shift ? "Shift+" : "", bare_key_name(key.key));
}

void run_key(Workbench& bench, const KeyPress& key) {
    for (const Command& command : commands()) {
        if (command.key.key != key.key || command.key.control != key.control || command.key.shift != key.shift)
            continue;
        if ((!key.repeated || command.key.repeated) && (command.enabled == nullptr || command.enabled(bench)))
            command.run(bench);
    }
    if (!gesture_is_held()) bench.session.end_gesture();
}

}  // namespace narrowscope::ui
