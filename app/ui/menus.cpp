#include "app/ui/menus.hpp"

#include "app/formats/peer_helpers.hpp"
#include "app/ui/commands.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

void show_recent_menu(Workbench& bench) {
    Ui& ui = bench.ui;
    if (!ImGui::BeginMenu("Open recent", !bench.files.recent.empty())) return name_item(ui, "menu/File/Open recent");
    for (const std::filesystem::path& file : bench.files.recent) {
        const std::string name = file.filename().string();
        const std::string folder = folder_in_brief(file);
        ui.cover(file.string());
        std::error_code unknown;
        const bool present = std::filesystem::exists(file, unknown);
        const float width = std::min(ui.theme.px(480), text_size(name + folder).x + ui.theme.px(32));
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::PushID(&file);
        if (ImGui::Selectable("##file", false, ImGuiSelectableFlags_SpanAvailWidth, {width, 0})) bench.files.open(file);
        ImGui::PopID();
        name_item(ui, "menu/File/Open recent/" + name);
        tooltip(present ? file.string() : file.string() + " is not there now");
        const float indent = std::min(width, text_size(name).x + ui.theme.px(16));
        draw_fitted_text(at, width, name, present ? ui.theme.text : ui.theme.muted);
        if (indent < width) draw_fitted_text(at + ImVec2{indent, 0}, width - indent, folder, ui.theme.muted);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Clear this list")) bench.files.recent.clear();
    ImGui::EndMenu();
}

void show_command_items(Workbench& bench, std::string_view group) {
    for (const Command& command : commands()) {
        if (command.group != group) continue;
        if (command.starts_section) ImGui::Separator();
        const bool checked = command.checked != nullptr && command.checked(bench);
        const bool enabled = command.enabled == nullptr || command.enabled(bench);
        if (ImGui::MenuItem(command.label, key_name(command.key).c_str(), checked, enabled)) command.run(bench);
        name_item(bench.ui, fmt::format("menu/{}/{}", group, command.label));
        if (std::string_view(command.label) == "Open…") show_recent_menu(bench);
    }
}

/// The Edit menu after its first section, which is about the history, and without what does not apply.
void show_context_items(Workbench& bench) {
    int section = 0;
    int section_on_show = 1;
    for (const Command& command : commands()) {
        if (command.group != "Edit") continue;
        if (command.starts_section) ++section;
        if (section == 0 || (command.enabled != nullptr && !command.enabled(bench))) continue;
        if (std::exchange(section_on_show, section) != section) ImGui::Separator();
        if (ImGui::MenuItem(command.label, key_name(command.key).c_str())) command.run(bench);
        name_item(bench.ui, fmt::format("context/{}", command.label));
    }
}

void show_scene_items(Workbench& bench) {
    if (bench.scenes.empty()) text("The folder assets/scenes is missing.", bench.ui.theme.muted);
    for (const ShippedScene& scene : bench.scenes) {
        const bool current = scene.title == bench.session.scene().title;
        if (ImGui::MenuItem(scene.title.c_str(), nullptr, current)) bench.files.open(scene.file, true);
        name_item(bench.ui, "menu/Scenes/" + scene.file.stem().string());
        tooltip(scene.description);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("A capture of Bullet"))
        bench.files.open(data_folder() / "assets/captures/ghost_bump.jsonl", true);
    name_item(bench.ui, "menu/Scenes/capture");
    tooltip("A real run of another engine, in which the audit finds ghost bumps.");
}

void show_key_row(const Ui& ui, std::string_view meaning, std::string_view keys) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    text(meaning);
    const FontScope font(ui.theme.fonts.mono);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - text_size(keys).x);
    text(keys, ui.theme.accent);
}

void show_key_groups(const Ui& ui, std::initializer_list<std::string_view> groups) {
    for (const std::string_view group : groups) {
        heading(ui, group);
        for (const Command& command : commands()) {
            if (command.group == group && command.key.key != 0) show_key_row(ui, command.label, key_name(command.key));
        }
    }
}

void show_mouse_actions(const Ui& ui) {
    heading(ui, "Mouse");
    show_key_row(ui, "Select", "Click");
    show_key_row(ui, "Add to the selection", "Ctrl+click");
    show_key_row(ui, "Select with a box", "Drag on the floor");
    show_key_row(ui, "Move or pull a body", "Drag");
    show_key_row(ui, "Lift a body", "Shift+drag");
    show_key_row(ui, "Orbit", "Right drag, Alt+drag");
    show_key_row(ui, "Pan", "Middle drag, Shift+right");
    show_key_row(ui, "Zoom to the cursor", "Wheel");
}

void show_keys_dialog(Workbench& bench) {
    Ui& ui = bench.ui;
    if (!begin_dialog(ui, "keys", "Keys and mouse", std::exchange(bench.opening_keys, false), 1220)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui.theme.px(18), 0});
    if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerV)) {
        ImGui::TableNextColumn();
        show_mouse_actions(ui);
        show_key_groups(ui, {"File", "Lessons", "Help"});
        ImGui::TableNextColumn();
        show_key_groups(ui, {"Time"});
        ImGui::TableNextColumn();
        show_key_groups(ui, {"Edit"});
        ImGui::TableNextColumn();
        show_key_groups(ui, {"View", "Tools"});
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    end_dialog(dialog_buttons(ui, {"Close"}) == 0);
}

void show_about_dialog(Workbench& bench) {
    Ui& ui = bench.ui;
    if (!begin_dialog(ui, "about", "Narrowscope " NARROWSCOPE_WINDOW_VERSION, std::exchange(bench.opening_about, false),
                      440))
        return;
    wrapped_text("A sandbox and visual debugger for collision detection.", ui.theme.text);
    muted_text(ui, "What it shows is what its engine ran. Free software under the MIT licence.");
    muted_text(ui, peer_features_text());
    end_dialog(dialog_buttons(ui, {"Close"}) == 0);
}

}  // namespace

void show_menus(Workbench& bench) {
    const Theme& theme = bench.ui.theme;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {theme.px(12), theme.px(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme.px(12), theme.px(10)});
    for (const std::string_view menu : {"File", "Edit", "Tools", "View", "Scenes", "Lessons", "Help"}) {
        const bool open = ImGui::BeginMenu(std::string(menu).c_str());
        if (!open) {
            name_item(bench.ui, fmt::format("menu/{}", menu));
            continue;
        }
        if (menu == "Lessons") bench.course.show_menu_items(bench);
        menu == "Scenes" ? show_scene_items(bench) : show_command_items(bench, menu);
        if (escape_pressed()) ImGui::CloseCurrentPopup();
        ImGui::EndMenu();
    }
    ImGui::PopStyleVar(2);
}

void show_context_menu(Workbench& bench) {
    if (std::exchange(bench.opening_context_menu, false)) ImGui::OpenPopup("context menu");
    const Theme& theme = bench.ui.theme;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {theme.px(12), theme.px(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme.px(12), theme.px(10)});
    if (ImGui::BeginPopup("context menu")) {
        show_context_items(bench);
        if (escape_pressed()) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
}

void show_help_dialogs(Workbench& bench) {
    show_keys_dialog(bench);
    show_about_dialog(bench);
}

}  // namespace narrowscope::ui
