/// One search field over every command, palette item, shipped scene and object.
#pragma once

#include <array>

namespace narrowscope::ui {

struct Workbench;

class CommandPalette {
public:
    void open() { opening_ = true; }
    void show(Workbench& bench);

private:
    bool opening_ = false;
    std::array<char, 128> query_{};
    int chosen_ = 0;
};

}  // namespace narrowscope::ui
