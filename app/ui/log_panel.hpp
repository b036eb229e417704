#pragma once

#include "app/playback/recording.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The run's events, newest first. A click goes to that frame and selects the bodies.
class LogPanel {
public:
    void show(Ui& ui);

private:
    void refresh(const Ui& ui);

    struct View {
        std::string search;
        int kinds = 0;

        bool operator==(const View&) const = default;
    };

    View view_;
    std::vector<LogEntry> rows_;
    View rows_view_;
    std::uint64_t rows_version_ = 0;
};

}  // namespace narrowscope::ui
