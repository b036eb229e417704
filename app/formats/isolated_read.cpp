#include "app/formats/isolated_read.hpp"

#include "app/formats/input_error.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

namespace narrowscope {
namespace {

/// The child's answer goes through a file in memory, as lists that each start with their length.
template <typename List>
bool send_list(std::FILE* channel, const List& list) {
    const std::size_t count = list.size();
    return std::fwrite(&count, sizeof count, 1, channel) == 1 &&
           (count == 0 || std::fwrite(list.data(), sizeof list[0], count, channel) == count);
}

template <typename List>
bool receive_list(std::FILE* channel, List& list) {
    std::size_t count = 0;
    if (std::fread(&count, sizeof count, 1, channel) != 1) return false;
    list.resize(count);
    return count == 0 || std::fread(list.data(), sizeof list[0], count, channel) == count;
}

[[noreturn]] void answer_and_exit(const std::function<SourceMesh()>& read, std::FILE* channel) {
    // A crash here is expected now and then: it should leave no core file and reach none of the parent's handlers.
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int fault : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL})
        std::signal(fault, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);

    SourceMesh mesh;
    std::string error;
    try {
        mesh = read();
    } catch (const std::exception& thrown) {
        error = thrown.what();
    } catch (...) {
        _exit(1);
    }
    const bool sent =
        send_list(channel, error) && send_list(channel, mesh.vertices) && send_list(channel, mesh.triangles);
    _exit(sent && std::fflush(channel) == 0 ? 0 : 1);
}

void wait_for_child(pid_t child, const LoadControl* control) {
    while (waitpid(child, nullptr, WNOHANG) == 0) {
        if (control != nullptr && control->cancelled) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            reject("cancelled");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace

SourceMesh read_isolated(const std::function<SourceMesh()>& read, LoadControl* control) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> channel(fdopen(memfd_create("mesh", MFD_CLOEXEC), "w+b"),
                                                                  std::fclose);
    const pid_t child = channel ? fork() : -1;
    if (child == -1) reject("its reader could not be started: {}", std::strerror(errno));
    if (child == 0) answer_and_exit(read, channel.get());
    wait_for_child(child, control);

    std::rewind(channel.get());
    SourceMesh mesh;
    std::string error;
    if (!receive_list(channel.get(), error) || !receive_list(channel.get(), mesh.vertices) ||
        !receive_list(channel.get(), mesh.triangles))
        reject("it is damaged, or too large for the memory: the importer crashed on it");
    if (!error.empty()) throw InputError(error);
    return mesh;
}

}  // namespace narrowscope
