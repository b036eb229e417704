#include "app/ui/file_browser.hpp"

#include "app/formats/files.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/text.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"

#include <cstdlib>

namespace narrowscope::ui {
namespace {

namespace fs = std::filesystem;

std::string size_in_words(std::uintmax_t bytes) {
    if (bytes < 1000) return fmt::format("{} B", bytes);
    if (bytes < 1'000'000) return fmt::format("{} kB", bytes / 1000);
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

fs::path home_folder() {
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
    return home != nullptr ? home : "/";
}

bool is_for_writing(FilePurpose purpose) {
    return purpose >= FilePurpose::save;
}

const char* extension_for(FilePurpose purpose) {
    if (purpose == FilePurpose::srdf) return ".srdf";
    return purpose == FilePurpose::table ? ".csv" : purpose == FilePurpose::picture ? ".png" : ".json";
}

bool suits(FilePurpose purpose, const fs::path& file) {
    if (is_for_writing(purpose)) return extension_of(file) == extension_for(purpose);
    return purpose == FilePurpose::open ? can_open(file) : is_body_file(file);
}

/// Close it with `ImGui::EndChild`.
void begin_file_list(const Ui& ui, const char* id) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(ui.theme.chrome.with_alpha(0.55)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.theme.px(6), ui.theme.px(6)});
    begin_padded_child(id, {0, std::min(ui.theme.px(320), 0.45F * ImGui::GetIO().DisplaySize.y)});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

}  // namespace

std::string folder_in_brief(const fs::path& file) {
    const fs::path folder = file.parent_path();
    const bool shallow = std::distance(folder.begin(), folder.end()) <= 3;
    return shallow ? folder.string() : (fs::path("…") / folder.parent_path().filename() / folder.filename()).string();
}

void FileBrowser::open(FilePurpose purpose, const fs::path& current, std::span<const fs::path> recent) {
    recent_.clear();
    std::ranges::copy_if(recent, std::back_inserter(recent_), [&](const fs::path& file) {
        std::error_code unknown;
        return purpose == FilePurpose::open && fs::exists(file, unknown);
    });
    purpose_ = purpose;
    opening_ = focus_name_ = true;
    name_ = !is_for_writing(purpose) ? "" : current.empty() ? "scene.json" : current.filename().string();
    if (purpose == FilePurpose::table) name_ = "timeline.csv";
    agreed_to_replace_.clear();
    std::error_code ignored;
    if (folder_.empty()) folder_ = fs::current_path(ignored);
    enter(current.has_parent_path() ? current.parent_path() : folder_);
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code error;
    const fs::path place = fs::canonical(folder, error);
    fs::directory_iterator at;
    if (!error) at = fs::directory_iterator(place, error);
    problem_ = error ? fmt::format("{}: {}", folder.string(), error.message()) : "";
    if (error) return;

    folder_ = place;
    view_ = 0;
    entries_.clear();
    for (; !error && at != fs::directory_iterator(); at.increment(error)) {
        std::error_code ignored;
        Entry entry{at->path().filename().string(), at->is_directory(ignored)};
        if (entry.name.starts_with('.') || !(entry.is_folder || suits(purpose_, at->path()))) continue;
        if (at->is_regular_file(ignored)) entry.bytes = at->file_size(ignored);
        entries_.push_back(std::move(entry));
    }
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
    });
}

void FileBrowser::show_places(Ui& ui) {
    if (icon_button(ui, "browser/up", icon::up, "The folder above")) enter(folder_.parent_path());
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "browser/home", icon::home, "Your home folder")) enter(home_folder());
    ImGui::SameLine();
    if (!recent_.empty()) {
        constexpr std::array views{"Folder", "Recent"};
        segmented(ui, "browser/view", views, view_, ui.theme.px(150));
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y};
    if (view_ == 0) draw_fitted_text(at, ImGui::GetContentRegionAvail().x, folder_.string(), ui.theme.muted);
    ui.cover(folder_.string());
    ImGui::NewLine();
}

bool FileBrowser::show_entries(Ui& ui) {
    bool chosen = false;
    std::optional<fs::path> next_folder;
    begin_file_list(ui, folder_.c_str());
    if (entries_.empty())
        empty_state(ui, icon::folder_open, "Nothing to open here", "Go up a folder, or type a path below.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const char* glyph = entry.is_folder ? icon::folder : is_body_file(entry.name) ? icon::cube : icon::file;
            ui.cover(entry.name);
            ImGui::PushID(i);
            const bool pressed = list_row(ui, glyph, entry.is_folder ? ui.theme.accent : ui.theme.muted, entry.name,
                                          entry.is_folder ? "" : size_in_words(entry.bytes), entry.name == name_);
            ImGui::PopID();
            name_item(ui, "browser/entry/" + entry.name);
            const bool doubled = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            if (entry.is_folder && doubled) next_folder = folder_ / entry.name;
            if ((pressed || doubled) && (!entry.is_folder || !is_for_writing(purpose_))) name_ = entry.name;
            chosen |= doubled && !entry.is_folder;
        }
    }
    ImGui::EndChild();
    if (next_folder) {
        enter(*next_folder);
        if (!is_for_writing(purpose_)) name_.clear();
    }
    return chosen;
}

bool FileBrowser::show_recent(Ui& ui) {
    bool chosen = false;
    begin_file_list(ui, "recent");
    for (const fs::path& file : recent_) {
        ui.cover(file.string());
        ImGui::PushID(&file);
        const bool pressed = list_row(ui, is_body_file(file) ? icon::cube : icon::file, ui.theme.muted,
                                      file.filename().string(), folder_in_brief(file), file == name_);
        ImGui::PopID();
        name_item(ui, "browser/recent/" + file.filename().string());
        const bool doubled = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (pressed || doubled) name_ = file.string();
        chosen |= doubled;
    }
    ImGui::EndChild();
    return chosen;
}

std::optional<fs::path> FileBrowser::accept() {
    focus_name_ = true;
    if (name_.empty()) return std::nullopt;
    fs::path file = name_.starts_with("~/") ? home_folder() / name_.substr(2) : folder_ / name_;
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) {
        enter(file);
        name_.clear();
        return std::nullopt;
    }
    if (!is_for_writing(purpose_)) {
        if (fs::exists(file, ignored)) return file;
        problem_ = fmt::format("{}: no such file", file.string());
        return std::nullopt;
    }
    if (!suits(purpose_, file)) file += extension_for(purpose_);
    if (!fs::exists(file, ignored) || std::exchange(agreed_to_replace_, file) == file) return file;
    problem_ = fmt::format("{} exists already. Save again to replace it.", file.filename().string());
    return std::nullopt;
}

std::optional<fs::path> FileBrowser::show(Ui& ui) {
    constexpr std::array titles{"Open a scene, lesson, mesh, robot, snapshot or capture",
                                "Add a mesh to the scene",
                                "Save the scene",
                                "Export the timeline",
                                "Export the bookmarks as a lesson",
                                "Export as PNG",
                                "Export the pairs to skip, as SRDF"};
    constexpr std::array verbs{"Open", "Add", "Save", "Save", "Save", "Save", "Save"};
    const auto purpose = static_cast<std::size_t>(purpose_);
    if (!begin_dialog(ui, "files", titles[purpose], std::exchange(opening_, false), 620)) return std::nullopt;

    show_places(ui);
    bool accepted = view_ == 0 ? show_entries(ui) : show_recent(ui);
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    accepted |= text_field("name", "A file name, or a whole path", name_,
                           ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_item(ui, "browser/name");
    ui.cover(name_);
    if (purpose_ == FilePurpose::save) {
        ImGui::Checkbox("Embed meshes, so that this one file opens on any machine", &embed_meshes);
        name_item(ui, "browser/embed");
    }
    if (!problem_.empty()) wrapped_text(problem_, ui.theme.warning);

    const int button = dialog_buttons(ui, {"Cancel", verbs[purpose]});
    auto file = accepted || button == 1 ? accept() : std::nullopt;
    end_dialog(file || button == 0);
    return file;
}

}  // namespace narrowscope::ui
