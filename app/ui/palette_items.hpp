/// The things that can be dragged into a scene.
#pragma once

#include "app/document/ready_groups.hpp"
#include "app/draw/draw_list.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/picking.hpp"

namespace narrowscope::ui {

/// The drag and drop payload whose data is a `const PaletteItem*`.
inline constexpr const char* palette_payload = "palette item";

enum class PaletteCategory : std::uint8_t { rigid, fixed, soft, query, group };

struct PaletteItem {
    const char* name = "";  ///< Also the new body's.
    const char* label = "";
    const char* meaning = "";
    ShapeDescription shape;  ///< For a soft body, only its picture. A group has none.
    std::optional<SoftBodyDescription> soft;
    std::optional<QueryType> query;
    std::optional<GroupKind> group;
    int count = 1;  ///< Of a group's bodies or rows.

    [[nodiscard]] PaletteCategory category() const;
};

[[nodiscard]] std::vector<PaletteItem> make_palette_items();

/// Both stand the item on the surface, upright in the viewport.
void add_palette_item(Ui& ui, const PaletteItem& item, const SurfacePoint& surface);
void preview_palette_item(DrawList& list, const Ui& ui, const PaletteItem& item, const SurfacePoint& surface);

}  // namespace narrowscope::ui
