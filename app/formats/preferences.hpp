/// What the window remembers between runs, in the user's configuration folder.
#pragma once

#include "app/document/result.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace narrowscope {

/// Whatever the user has never chosen is absent.
struct Preferences {
    static constexpr std::size_t most_recent_files = 10;

    std::optional<bool> light_theme;
    std::optional<double> ui_scale;
    std::optional<int> memory_budget_mib;
    std::map<std::string, double> layout;
    std::vector<std::filesystem::path> recent_files;  ///< The latest first.

    bool operator==(const Preferences&) const = default;
};

/// $XDG_CONFIG_HOME/narrowscope, or else ~/.config/narrowscope. Empty if the user has no home.
[[nodiscard]] std::filesystem::path config_folder();

/// A folder with no preferences gives none, and no error.
[[nodiscard]] Result<Preferences> load_preferences(const std::filesystem::path& folder);
/// Stores only what differs between the two, so that it undoes nothing that another window has stored.
[[nodiscard]] Result<void> save_preferences(const std::filesystem::path& folder, const Preferences& before,
                                            const Preferences& after);

/// Puts `file` first.
void note_recent_file(std::vector<std::filesystem::path>& recent, const std::filesystem::path& file);

}  // namespace narrowscope
