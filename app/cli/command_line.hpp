/// The program's arguments, as docs/command-line.md describes them.
#pragma once

namespace narrowscope {

/// Returns the exit status: 0 when done, 2 after bad arguments or input.
[[nodiscard]] int run_command_line(int argc, const char* const* argv);

}  // namespace narrowscope
