#include "engine/core/aabb.hpp"

namespace narrowscope {

Aabb transformed(const Aabb& box, const Transform& transform) {
    const Vec3 centre = transform.point(box.centre());
    const Vec3 half = box.half_extents();
    const Mat3& axes = transform.basis;
    const Vec3 reach = abs(axes[0]) * half.x + abs(axes[1]) * half.y + abs(axes[2]) * half.z;
    return {centre - reach, centre + reach};
}

}  // namespace narrowscope
