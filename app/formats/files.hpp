/// Whole files in and out. Every error starts with the file's name.
#pragma once

#include "app/document/result.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace narrowscope {

/// Refuses folders, and anything longer than `max_bytes`.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Replaces the file in one step: after any failure, the old contents are still whole.
[[nodiscard]] Result<void> write_file_atomically(const std::filesystem::path& file, std::string_view contents);

/// Text as UTF-8 with no byte-order mark, whether it came as UTF-8 or as UTF-16.
[[nodiscard]] std::string as_utf8(std::string bytes);

/// Absolute, with any links among its folders resolved. The file need not exist.
[[nodiscard]] std::filesystem::path full_path(const std::filesystem::path& file);

/// The file that `written` names from `folder`. If there is none, it is looked for as Windows would: with backslashes
/// between the folders, and in any letter case.
[[nodiscard]] std::filesystem::path locate_file(const std::filesystem::path& folder, std::string written);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

}  // namespace narrowscope
