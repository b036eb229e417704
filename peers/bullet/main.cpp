/// narrowscope-bullet pair|snapshot
#include "peers/bullet/jobs.hpp"

int main(int argc, char** argv) {
    using namespace narrowscope::peers;
    const bool snapshot = argc > 1 && std::string(argv[1]) == "snapshot";
    return serve(
        [&](std::string& input) { return snapshot ? read_snapshot(input) : measure_pair(Json::parse(input)); });
}
