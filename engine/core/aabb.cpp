#include "engine/core/aabb.hpp"

namespace narrowscope {

Aabb transformed(const Aabb& box, const Transform& transform) {
    const auto size_of = [](const Vec3& v) { return Vec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
    const Vec3 centre = transform.point(box.centre());
    const Vec3 half = box.half_extents();
    const Mat3& axes = transform.basis;
    const Vec3 reach = size_of(axes[0]) * half.x + size_of(axes[1]) * half.y + size_of(axes[2]) * half.z;
    return {centre - reach, centre + reach};
}

}  // namespace narrowscope
