/// The list of the scene's objects, with the history on a second tab.
#pragma once

#include "app/playback/selection.hpp"
#include "app/ui/context.hpp"
#include "app/ui/history_list.hpp"

#include <span>

namespace narrowscope::ui {

struct OutlinerRow;

class Outliner {
public:
    /// Returns whether a row asked for the selection's menu.
    [[nodiscard]] bool show(Ui& ui);
    /// Turns the object's row into a text field.
    void begin_rename(const Session& session, ObjectId id);
    void show_history() { tab_ = 1; }
    void scroll_to_top() { rewinds_ = true; }

private:
    enum class Order { scene, name, type };

    [[nodiscard]] bool show_objects(Ui& ui);
    void show_name_field(Ui& ui, float height);
    void click_row(Session& session, std::span<const OutlinerRow> rows, std::size_t clicked);

    int tab_ = 0;
    bool rewinds_ = false;
    HistoryList history_;
    std::string query_;
    Order order_ = Order::scene;
    Selection revealed_;    ///< The selection that the list last scrolled to.
    ObjectId range_start_;  ///< Shift+click selects from here.
    ObjectId renaming_;
    std::string new_name_;
    int frames_to_focus_ = 0;  ///< The field may first have to be scrolled to, and takes the keyboard a frame later.
};

}  // namespace narrowscope::ui
