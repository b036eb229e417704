#include "engine/world/settings.hpp"

namespace narrowscope {

DispatchTable world_dispatch_table() {
    DispatchTable table;
    for (std::size_t index = 0; index < shape_type_count; ++index) {
        const auto type = static_cast<ShapeType>(index);
        table.assign(ShapeType::soft, type, type == ShapeType::soft ? Algorithm::soft_soft : Algorithm::soft_rigid);
    }
    return table;
}

}  // namespace narrowscope
