#include "app/formats/autosave.hpp"

#include "app/formats/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

namespace narrowscope {
namespace {

constexpr std::string_view autosave_prefix = "work-";
constexpr std::string_view autosave_origin_name = "origin";

}  // namespace

struct AutosaveSlot::Lock {
    explicit Lock(const std::filesystem::path& folder)
        : descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        if (descriptor >= 0) close(descriptor);
    }

    int descriptor;
};

std::optional<AutosaveSlot> AutosaveSlot::claim(const std::filesystem::path& folder) {
    AutosaveSlot slot;
    slot.folder_ = folder;
    slot.lock_ = std::make_shared<const Lock>(folder);
    if (slot.lock_->descriptor < 0) return std::nullopt;
    // On a file system with no locks, a copy that two windows know of is better than none.
    if (flock(slot.lock_->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return slot;
}

Result<AutosaveSlot> AutosaveSlot::create(const std::filesystem::path& root, const std::filesystem::path& origin) {
    std::error_code error;
    std::filesystem::create_directories(root, error);
    std::string folder = (root / autosave_prefix).string() + "XXXXXX";
    std::optional<AutosaveSlot> slot = mkdtemp(folder.data()) != nullptr ? claim(folder) : std::nullopt;
    if (!slot) return failure("{}: cannot be written: {}", root.string(), std::strerror(errno));
    slot->origin_ = origin.empty() ? origin : full_path(origin);
    const Result<void> noted = write_file_atomically(slot->folder_ / autosave_origin_name, slot->origin_.string());
    if (!noted) slot->discard();
    return noted.map([&] { return *slot; });
}

std::vector<AutosaveSlot> AutosaveSlot::abandoned(const std::filesystem::path& root) {
    namespace fs = std::filesystem;
    constexpr std::size_t longest_path = 65536;
    std::vector<AutosaveSlot> slots;
    std::error_code error;
    for (fs::directory_iterator at(root, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        if (!at->path().filename().string().starts_with(autosave_prefix)) continue;
        // A folder with no origin yet may be one that its window is about to lock.
        const Result<std::string> origin = read_file(at->path() / autosave_origin_name, longest_path);
        std::optional<AutosaveSlot> slot = origin ? claim(at->path()) : std::nullopt;
        if (!slot) continue;
        slot->origin_ = *origin;
        if (std::error_code unknown; fs::exists(slot->scene_file(), unknown))
            slots.push_back(std::move(*slot));
        else if (!unknown)
            slot->discard();
    }
    std::sort(slots.begin(), slots.end(),
              [](const AutosaveSlot& a, const AutosaveSlot& b) { return a.written() > b.written(); });
    return slots;
}

Result<void> AutosaveSlot::write(const Document& document, const SaveOptions& options) const {
    return save_scene(document, scene_file(), options);
}

std::filesystem::file_time_type AutosaveSlot::written() const {
    std::error_code error;
    return std::filesystem::last_write_time(scene_file(), error);
}

bool AutosaveSlot::origin_is_newer() const {
    std::error_code error;
    return std::filesystem::last_write_time(origin_, error) > written();
}

void AutosaveSlot::discard() const {
    std::error_code error;
    std::filesystem::remove_all(folder_, error);
}

}  // namespace narrowscope
