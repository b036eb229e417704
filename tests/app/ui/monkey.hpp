/// A user who clicks, drags and types at random. It never opens or saves a file, nor gives up the scene.
#pragma once

#include "tests/app/ui/headless_window.hpp"
#include "tests/support/random.hpp"

#include <deque>

namespace narrowscope::testing {

class Monkey {
public:
    Monkey(HeadlessWindow& window, std::uint64_t seed);

    /// One click, drag, key or the like, over a few frames.
    void act();
    /// Leaves every field, menu and dialog, and pauses.
    void rest();
    void press(const ui::KeyPress& key);

    /// The last few actions, to tell how a failure came about.
    [[nodiscard]] std::string trail() const;
    [[nodiscard]] std::size_t widgets_used() const { return uses_.size(); }

private:
    template <typename List>
    [[nodiscard]] const auto& one_of(const List& list) {
        return *std::next(std::begin(list), random_.below(static_cast<int>(std::size(list))));
    }
    [[nodiscard]] ImVec2 point_in(const ImRect& area);
    [[nodiscard]] ImVec2 point_on_widget(const ImRect& within);
    [[nodiscard]] ImVec2 point_on_object();
    [[nodiscard]] ImVec2 any_point();

    void note(std::string action);
    void frame();
    void back_out_of_files();
    void hold_modifiers();
    void click();
    void drag();
    void type();
    void press_any_key();
    void turn_wheel();
    void wait();
    void resize();

    HeadlessWindow& window_;
    InputState& input_;
    Random random_;
    std::deque<std::string> trail_;
    std::map<std::string, int> uses_;  ///< By the names of the widgets.
};

}  // namespace narrowscope::testing
