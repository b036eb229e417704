/// What the helper programs share. Each reads one job from standard input and writes one JSON object: its answer, or
/// an `error`. A peer that crashes or hangs therefore takes only its helper with it.
#pragma once

#include <nlohmann/json.hpp>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>
#include <iterator>
#include <string>

namespace narrowscope::peers {

using Json = nlohmann::json;

template <typename Work>
int serve(Work work) {
    const rlimit no_core{0, 0};
    const rlimit memory{rlim_t{4} << 30U, rlim_t{4} << 30U};  // A damaged file can ask for any amount.
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_AS, &memory);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The peers print to standard output.
    std::FILE* channel = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    std::ios::sync_with_stdio(false);  // Otherwise the job is read a byte at a time.
    std::string input(std::istreambuf_iterator<char>(std::cin), {});
    Json answer;
    try {
        answer = work(input);
    } catch (const std::exception& thrown) {
        answer = {{"error", thrown.what()}};
    }
    const std::string text = answer.dump(-1, ' ', false, Json::error_handler_t::replace);
    return channel != nullptr && std::fputs(text.c_str(), channel) >= 0 && std::fclose(channel) == 0 ? 0 : 1;
}

template <typename Vector>
Vector vector_from(const Json& list) {
    return Vector(list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>());
}

template <typename Vector>
Json list_of(const Vector& vector) {
    return {vector[0], vector[1], vector[2]};
}

}  // namespace narrowscope::peers
