/// The list of the scene's bodies.
#pragma once

#include "app/playback/selection.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

class Outliner {
public:
    void show(Ui& ui);

private:
    enum class Order { scene, name, type };

    std::string query_;
    Order order_ = Order::scene;
    Selection revealed_;  ///< The selection that the list last scrolled to.
};

}  // namespace narrowscope::ui
