#include "app/formats/line_stream.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"

#include <cstring>

namespace narrowscope {

LineStream::LineStream(const std::filesystem::path& file, LinePlace from) : start_(from), end_(from) {
    std::error_code error;
    if (std::filesystem::is_other(file, error)) reject("cannot be read: it is not an ordinary file");
    size_ = std::filesystem::file_size(file, error);
    if (error) reject("cannot be read: {}", error.message());
    file_.open(file, std::ios::binary);
    if (!file_) reject("cannot be read: {}", std::strerror(errno));

    std::string head(std::min<std::uint64_t>(size_, 4096), '\0');
    file_.read(head.data(), std::ssize(head));
    if (head.find('\n') == std::string::npos && head.find('\r') < head.size() - 2) line_end_ = "\r";
    if (head.starts_with("\xFF\xFE")) line_end_ += '\0';
    if (head.starts_with("\xFE\xFF")) line_end_.insert(0, 1, '\0');
    file_.seekg(static_cast<std::streamoff>(from.offset));
}

std::size_t LineStream::find_line_end(std::size_t from) const {
    std::size_t found = buffer_.find(line_end_, from);
    while (found != std::string::npos && (found - used_) % line_end_.size() != 0)
        found = buffer_.find(line_end_, found + 1);
    return found;
}

bool LineStream::read_more() {
    buffer_.erase(0, std::exchange(used_, 0));
    const std::size_t held = buffer_.size();
    if (held > limits::json_bytes)
        reject("line {}: longer than the limit of {} MiB", end_.line, limits::json_bytes >> 20U);
    buffer_.resize(held + std::min<std::uint64_t>(65536, size_ - std::min(size_, end_.offset + held)));
    file_.read(buffer_.data() + held, static_cast<std::streamsize>(buffer_.size() - held));
    buffer_.resize(held + static_cast<std::size_t>(file_.gcount()));
    return buffer_.size() > held;
}

bool LineStream::next(std::string& line) {
    do {
        std::size_t found = find_line_end(used_);
        for (std::size_t searched = buffer_.size() - used_; found == std::string::npos && read_more();
             searched = buffer_.size())
            found = find_line_end(searched - searched % line_end_.size());
        if (used_ == buffer_.size()) return false;
        const bool ended = found != std::string::npos;
        const std::size_t length = (ended ? found : buffer_.size()) - used_;
        line.assign(buffer_, used_, length);
        const std::size_t taken = length + (ended ? line_end_.size() : 0);
        start_ = std::exchange(end_, {end_.offset + taken, end_.line + (ended ? 1 : 0)});
        used_ += taken;
        if (line_end_.size() == 2 && start_.offset > 0) line.insert(0, line_end_[0] == '\0' ? "\xFE\xFF" : "\xFF\xFE");
        line = as_utf8(std::move(line));
    } while (line.find_first_not_of(" \t\r\n") == std::string::npos);
    return true;
}

}  // namespace narrowscope
