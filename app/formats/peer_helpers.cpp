#include "app/formats/peer_helpers.hpp"

#include "app/document/limits.hpp"
#include "app/formats/resources.hpp"
#include "build_info.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

namespace narrowscope {
namespace {

/// Unlike a pipe, it never makes either side wait.
class MemoryFile {
public:
    MemoryFile() = default;
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor); }

    const int descriptor = memfd_create("narrowscope", MFD_CLOEXEC);
};

Result<pid_t> spawn_helper(const std::filesystem::path& program, std::string job, const MemoryFile& in,
                           const MemoryFile& out) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in.descriptor, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out.descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string name = program.string();
    const std::array<char*, 3> arguments{name.data(), job.data(), nullptr};
    pid_t child = 0;
    const int fault = posix_spawn(&child, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (fault != 0) return failure("{} could not be started: {}", name, std::strerror(fault));
    return child;
}

Result<void> wait_for_helper(pid_t child, Real most_seconds, const LoadControl* control) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<Real>(most_seconds);
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        const bool cancelled = control != nullptr && control->cancelled;
        if (cancelled || std::chrono::steady_clock::now() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            return cancelled ? failure("cancelled")
                             : failure("it was stopped after {:g} s with no answer", most_seconds);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    if (WIFSIGNALED(status)) return failure("it crashed ({})", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == 127) return failure("it could not load its libraries");
    if (WEXITSTATUS(status) != 0) return failure("it ended with status {}", WEXITSTATUS(status));
    return {};
}

}  // namespace

std::string_view title_of(Peer peer) {
    return peer == Peer::bullet ? "Bullet" : "FCL";
}

Result<std::filesystem::path> helper_of(Peer peer) {
    const char* name = peer == Peer::bullet ? "narrowscope-bullet" : "narrowscope-fcl";
    for (const std::filesystem::path& folder : {program_folder(), program_folder() / build_info::installed_helpers})
        if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
    return failure("this build has no {}; install {} and build again", title_of(peer),
                   peer == Peer::bullet ? "libbullet-dev and libbullet-extras-dev" : "libfcl-dev");
}

std::string peer_features_text() {
    const auto line = [](Peer peer, const char* features) {
        const Result<std::filesystem::path> helper = helper_of(peer);
        return fmt::format("{}: {}", features, helper ? "on" : "off, since " + helper.error());
    };
    return line(Peer::bullet, "Bullet snapshots and Bullet's second opinion") + "\n" +
           line(Peer::fcl, "FCL's second opinion");
}

Result<std::string> run_helper(const std::filesystem::path& program, const std::string& job, std::string_view input,
                               Real most_seconds, const LoadControl* control) {
    const MemoryFile in;
    const MemoryFile out;
    if (pwrite(in.descriptor, input.data(), input.size(), 0) != std::ssize(input))
        return failure("its input could not be passed: {}", std::strerror(errno));
    return spawn_helper(program, job, in, out)
        .and_then([&](pid_t child) { return wait_for_helper(child, most_seconds, control); })
        .and_then([&]() -> Result<std::string> {
            const auto size = static_cast<std::size_t>(std::max<off_t>(0, lseek(out.descriptor, 0, SEEK_END)));
            if (size > limits::json_bytes)
                return failure("its answer passes the limit of {} MiB", limits::json_bytes >> 20U);
            std::string answer(size, '\0');
            if (pread(out.descriptor, answer.data(), size, 0) != std::ssize(answer))
                return failure("its answer could not be read");
            return answer;
        });
}

}  // namespace narrowscope
