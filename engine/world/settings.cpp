#include "engine/world/settings.hpp"

namespace narrowscope {

DispatchTable world_dispatch_table() {
    DispatchTable table;
    // Every rigid shape has a signed distance for nodes to meet. Two soft bodies have no handler.
    for (std::size_t index = 0; index < shape_type_count; ++index) {
        const auto type = static_cast<ShapeType>(index);
        if (type != ShapeType::soft) table.assign(ShapeType::soft, type, Algorithm::soft_rigid);
    }
    return table;
}

}  // namespace narrowscope
