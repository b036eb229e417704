/// A dialog inside the window that picks a file to open or to save.
#pragma once

#include "app/ui/context.hpp"

#include <filesystem>
#include <vector>

namespace narrowscope::ui {

enum class FilePurpose { open, import, save, table };

class FileBrowser {
public:
    /// Starts beside `current`, or where the browser last was if that is empty.
    void open(FilePurpose purpose, const std::filesystem::path& current);
    /// Returns a file in the frame in which the user settles on it.
    [[nodiscard]] std::optional<std::filesystem::path> show(Ui& ui);
    [[nodiscard]] FilePurpose purpose() const { return purpose_; }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    void enter(const std::filesystem::path& folder);
    void show_places(Ui& ui);
    /// Returns whether a file was double-clicked.
    bool show_entries(Ui& ui);
    [[nodiscard]] std::optional<std::filesystem::path> accept();

    FilePurpose purpose_ = FilePurpose::open;
    bool opening_ = false;
    bool focus_name_ = false;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string problem_;
    std::filesystem::path agreed_to_replace_;
};

}  // namespace narrowscope::ui
