/// The things that can be dragged into a scene.
#pragma once

#include "app/ui/editing.hpp"
#include "app/ui/picking.hpp"

namespace narrowscope::ui {

/// The drag and drop payload whose data is a `const PaletteItem*`.
inline constexpr const char* palette_payload = "palette item";

struct PaletteItem {
    const char* name = "";  ///< Also the new body's.
    const char* label = "";
    const char* meaning = "";
    ShapeDescription shape;  ///< For a soft body, only its picture.
    std::optional<SoftBodyDescription> soft;
    std::optional<QueryType> query;
};

[[nodiscard]] std::vector<PaletteItem> make_palette_items();
[[nodiscard]] std::vector<PaletteItem> make_query_items();

/// The query that an item adds at `position`, which is the middle of a cast's path.
[[nodiscard]] QueryDescription palette_query(const PaletteItem& item, const Vec3& position);

/// Where the item's frame goes when it is dropped on that surface.
[[nodiscard]] Vec3 drop_position(const PaletteItem& item, const SurfacePoint& surface);

ObjectId add_palette_item(Ui& ui, const PaletteItem& item, const Vec3& position);

}  // namespace narrowscope::ui
