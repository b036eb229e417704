/// Reads a text file line by line from any place, holding one line at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

namespace narrowscope {

struct LinePlace {
    std::uint64_t offset = 0;
    std::uint64_t line = 1;
};

/// UTF-8 or UTF-16, with any kind of line end. It stops at the size that the file had when it was opened.
/// Failures throw `InputError`.
class LineStream {
public:
    LineStream(const std::filesystem::path& file, LinePlace from);

    /// Skips blank lines, and gives the others as UTF-8. False at the end.
    bool next(std::string& line);
    /// Of the line that was just read, and of what follows it.
    [[nodiscard]] LinePlace start() const { return start_; }
    [[nodiscard]] LinePlace end() const { return end_; }
    [[nodiscard]] bool at_end() const { return end_.offset >= size_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }

private:
    [[nodiscard]] std::size_t find_line_end(std::size_t from) const;
    bool read_more();

    std::ifstream file_;
    std::uint64_t size_ = 0;
    std::string line_end_ = "\n";  ///< As the file encodes it.
    std::string buffer_;
    std::size_t used_ = 0;  ///< Of the buffer.
    LinePlace start_;
    LinePlace end_;
};

}  // namespace narrowscope
