#include "app/draw/model.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {

TEST_CASE("what is drawn lies on the shape that collides, and faces outwards") {
    const std::array<Shape, 5> shapes{Sphere{0.7}, Box{{1, 2, 0.3}}, Capsule{0.4, 1.1}, Cylinder{0.6, 0.2},
                                      Cone{0.5, 1.3}};
    for (const Shape& shape : shapes) {
        INFO(name_of(type_of(shape)));
        const Model model = model_of(shape);
        const glm::dvec4 scale = model_scale(shape);
        const auto placed = [&](std::size_t index) {
            const glm::dvec4 point = model.triangles[index].point;
            return Vec3{point} * Vec3{scale} + point.w * scale.w * y_axis;
        };
        Real farthest = 0;
        Real most_inward = 0;
        Aabb box;
        for (std::size_t i = 0; i < model.triangles.size(); i += 3) {
            most_inward = std::min(most_inward, dot(placed(i), cross(placed(i + 1), placed(i + 2))));
            for (const Vec3& corner : {placed(i), placed(i + 1), placed(i + 2)}) {
                farthest = std::max(farthest, std::abs(signed_distance(shape, corner).distance));
                box.include(corner);
            }
        }
        CHECK(farthest < 1e-6);
        CHECK(most_inward > -1e-6);
        CHECK(contains(box.padded(1e-6), bounds_of(shape)));
    }
}

}  // namespace narrowscope
