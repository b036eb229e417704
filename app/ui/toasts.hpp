/// Shows `Ui::error` until it is dismissed, and `Ui::notice` for a few seconds.
#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

class Toasts {
public:
    void show(Ui& ui);
    /// How long until a message must be taken down; infinite if none must.
    [[nodiscard]] double seconds_left() const;

private:
    std::string notice_;
    double notice_ends_ = 0;
};

}  // namespace narrowscope::ui
