/// The grid of shapes to drag into the viewport.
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
    /// What `show` takes up in a panel whose contents are `width` wide.
    [[nodiscard]] float height(const Theme& theme, float width) const;

private:
    void draw_pictures(Ui& ui);
    /// Returns the one that was clicked, if any.
    const PaletteItem* show_queries(Ui& ui) const;

    std::vector<PaletteItem> items_ = make_palette_items();
    std::vector<PaletteItem> queries_ = make_query_items();
    std::vector<RenderTarget> pictures_;
    std::pair<bool, float> pictured_for_{};  ///< The theme's darkness and scale.
};

}  // namespace narrowscope::ui
