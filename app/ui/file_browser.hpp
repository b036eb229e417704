/// A dialog inside the window that picks a file to open or to save.
#pragma once

#include "app/ui/context.hpp"

#include <filesystem>
#include <span>
#include <vector>

namespace narrowscope::ui {

enum class FilePurpose { open, import, save, table, lesson, picture, srdf };

/// The last two names of a file's folder: enough to tell files of one name apart in a list.
[[nodiscard]] std::string folder_in_brief(const std::filesystem::path& file);

class FileBrowser {
public:
    /// Starts beside `current`, or where the browser last was if that is empty.
    void open(FilePurpose purpose, const std::filesystem::path& current,
              std::span<const std::filesystem::path> recent = {});
    /// Returns a file in the frame in which the user settles on it.
    [[nodiscard]] std::optional<std::filesystem::path> show(Ui& ui);
    [[nodiscard]] FilePurpose purpose() const { return purpose_; }

    bool embed_meshes = false;  ///< A switch of the dialog that saves.

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    void enter(const std::filesystem::path& folder);
    void show_places(Ui& ui);
    /// Each returns whether a file was double-clicked.
    bool show_entries(Ui& ui);
    bool show_recent(Ui& ui);
    [[nodiscard]] std::optional<std::filesystem::path> accept();

    FilePurpose purpose_ = FilePurpose::open;
    bool opening_ = false;
    bool focus_name_ = false;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::vector<std::filesystem::path> recent_;
    int view_ = 0;  ///< The folder, or the recent files.
    std::string name_;
    std::string problem_;
    std::filesystem::path agreed_to_replace_;
};

}  // namespace narrowscope::ui
