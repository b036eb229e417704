/// The history as a list: one row for each gesture, and a click goes to just after it.
#pragma once

#include <cstddef>

namespace narrowscope::ui {

struct Ui;

class HistoryList {
public:
    void show(Ui& ui);

private:
    std::size_t revealed_ = 0;  ///< The position that the list last scrolled to, counting the dropped entries.
};

/// Scrolls this region as little as brings a row into view.
void reveal_row(std::size_t row, float row_height);

}  // namespace narrowscope::ui
