/// The things to drag into the viewport, a category at a time.
#pragma once

#include "app/render/render_target.hpp"
#include "app/ui/palette_items.hpp"

namespace narrowscope::ui {

class PalettePanel {
public:
    struct Choice {
        const PaletteItem* clicked = nullptr;  ///< Pressed without being dragged.
        bool wants_file = false;
    };

    Choice show(Ui& ui);
    /// What `show` takes up, in any category.
    [[nodiscard]] static float height(const Theme& theme);
    [[nodiscard]] std::span<const PaletteItem> items() const { return items_; }

private:
    void draw_pictures(Ui& ui);
    void show_group_counts(Ui& ui, float width);

    std::vector<PaletteItem> items_ = make_palette_items();
    int category_ = 0;
    std::vector<RenderTarget> pictures_;
    std::pair<bool, float> pictured_for_{};  ///< The theme's darkness and scale.
};

}  // namespace narrowscope::ui
