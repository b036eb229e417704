#include "app/formats/files.hpp"

#include "app/formats/text.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

namespace narrowscope {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Without a byte-order mark, UTF-16 shows in the zero bytes of its first two ASCII characters.
const char* utf16_kind(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    if (bytes.size() < 4 || (bytes[0] == 0) == (bytes[1] == 0)) return nullptr;
    if (bytes[1] == 0 && bytes[3] == 0) return "UTF-16LE";
    return bytes[0] == 0 && bytes[2] == 0 ? "UTF-16BE" : nullptr;
}

/// Leaves `bytes` as they are if they are not valid in that encoding.
void convert_to_utf8(std::string& bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return;
    std::string converted(2 * bytes.size(), '\0');
    char* input = bytes.data();
    char* output = converted.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = converted.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
    if (input_left == 0) bytes = converted.substr(0, converted.size() - output_left);
}

bool write_through_to_disk(const std::filesystem::path& file, std::string_view contents) {
    const OpenFile stream(std::fopen(file.c_str(), "wb"), std::fclose);
    return stream && std::fwrite(contents.data(), 1, contents.size(), stream.get()) == contents.size() &&
           std::fflush(stream.get()) == 0 && fsync(fileno(stream.get())) == 0;
}

/// A rename outlasts a power cut only once its folder is on the disk. The file is saved whether or not this works.
void flush_folder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

/// The one entry of `folder` that has this name in some letter case; otherwise the name as it is.
std::filesystem::path name_in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) {
    std::error_code error;
    if (std::filesystem::exists(folder / name, error)) return name;
    std::vector<std::filesystem::path> matches;
    std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error))
        if (same_word(entry->path().filename().string(), name.string())) matches.push_back(entry->path().filename());
    return matches.size() == 1 ? matches[0] : name;
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& file, std::size_t max_bytes) {
    const auto too_large = [&] {
        return failure("{}: larger than the limit of {} MiB", file.string(), max_bytes >> 20U);
    };
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return failure("{}: cannot be read: {}", file.string(), std::strerror(errno));
    if (S_ISDIR(status.st_mode)) return failure("{}: is a folder, not a file", file.string());
    if (static_cast<std::size_t>(status.st_size) > max_bytes) return too_large();

    const OpenFile stream(std::fopen(file.c_str(), "rb"), std::fclose);
    if (!stream) return failure("{}: cannot be read: {}", file.string(), std::strerror(errno));
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(status.st_size));
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
        bytes.append(block.data(), count);
        if (bytes.size() > max_bytes) return too_large();  // A pipe has no size to check beforehand.
    }
    if (std::ferror(stream.get()) != 0) return failure("{}: cannot be read: {}", file.string(), std::strerror(errno));
    return bytes;
}

Result<void> write_file_atomically(const std::filesystem::path& file, std::string_view contents) {
    namespace fs = std::filesystem;
    std::error_code error;
    // Through a link, it is the link's target that must be replaced.
    const fs::path target = fs::weakly_canonical(fs::absolute(file, error), error);
    if (error) return failure("{}: cannot be saved: {}", file.string(), error.message());
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return failure("{}: cannot be saved: it is not an ordinary file", file.string());
    if (fs::exists(old) && faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS) != 0)
        return failure("{}: cannot be saved: {}", file.string(), std::strerror(errno));

    const fs::path draft = target.parent_path() / fmt::format(".narrowscope-{}-{}.tmp", getpid(), gettid());
    if (write_through_to_disk(draft, contents)) {
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
        if (std::rename(draft.c_str(), target.c_str()) == 0) {
            flush_folder(target.parent_path());
            return {};
        }
    }
    const std::string cause = std::strerror(errno);
    fs::remove(draft, error);
    return failure("{}: cannot be saved: {}", file.string(), cause);
}

std::string as_utf8(std::string bytes) {
    if (const char* encoding = utf16_kind(bytes)) convert_to_utf8(bytes, encoding);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::filesystem::path locate_file(const std::filesystem::path& folder, std::string written) {
    std::error_code error;
    if (std::filesystem::exists(folder / written, error)) return folder / written;
    std::replace(written.begin(), written.end(), '\\', '/');
    std::filesystem::path found = folder;
    for (const std::filesystem::path& name : std::filesystem::path(written))
        found /= name_in_any_case(found, name);
    return found;
}

std::string extension_of(const std::filesystem::path& file) {
    return lower_case(file.extension().string());
}

std::filesystem::path full_path(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(file, error);
    const std::filesystem::path folder = std::filesystem::weakly_canonical(absolute.parent_path(), error);
    return error ? absolute : folder / file.filename();
}

}  // namespace narrowscope
