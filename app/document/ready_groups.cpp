#include "app/document/ready_groups.hpp"

namespace narrowscope {
namespace {

constexpr Real brick_side = 0.5;

BodyDescription group_member(const char* name, const Geometry& geometry, const Placement& placement) {
    return describe_body(name, ShapeDescription::build(geometry).value(), placement);
}

std::vector<BodyDescription> tower_of(int count) {
    std::vector<BodyDescription> bodies;
    bodies.reserve(count);
    for (int level = 0; level < count; ++level)
        bodies.push_back(group_member("block", Box{{0.4, brick_side / 2, 0.4}}, {{0, (level + 0.5) * brick_side, 0}}));
    return bodies;
}

std::vector<BodyDescription> pyramid_of(int rows) {
    constexpr Real spacing = 1.1 * brick_side;
    std::vector<BodyDescription> bodies;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < rows - row; ++column) {
            const Vec3 position{(column - (rows - row - 1) / 2.0) * spacing, (row + 0.5) * brick_side, 0};
            bodies.push_back(group_member("brick", Box{Vec3{brick_side / 2}}, {position}));
        }
    }
    return bodies;
}

/// Mixed shapes on a lattice, each turned and set off a little, so that they tumble into a heap.
std::vector<BodyDescription> pile_of(int count) {
    constexpr Real cell = 0.8;  // No shape reaches farther than 0.35, and none is set off by more than 0.04.
    const std::array<std::pair<const char*, Geometry>, 5> kinds{{{"crate", Box{Vec3{0.2}}},
                                                                 {"ball", Sphere{0.24}},
                                                                 {"pill", Capsule{0.15, 0.18}},
                                                                 {"can", Cylinder{0.2, 0.22}},
                                                                 {"cone", Cone{0.24, 0.24}}}};
    int side = 1;
    while ((side + 1) * (side + 1) * (side + 1) <= count)
        ++side;
    std::vector<BodyDescription> bodies;
    for (int index = 0; index < count; ++index) {
        const int layer = index / (side * side);
        const int row = index / side % side;
        const Vec3 place{index % side - (side - 1) / 2.0, layer + 0.5, row - (side - 1) / 2.0};
        const Vec3 scatter{std::sin(2.4 * index), std::sin(3.7 * index + 1), std::sin(5.3 * index + 2)};
        const auto& kind = kinds[(index + 2 * layer) % kinds.size()];
        bodies.push_back(group_member(kind.first, kind.second, {cell * place + 0.04 * scatter, rotation_by(scatter)}));
    }
    return bodies;
}

std::vector<BodyDescription> dominoes_of(int count) {
    constexpr Vec3 half{0.05, 0.4, 0.2};
    constexpr Real spacing = 0.45;
    std::vector<BodyDescription> bodies;
    for (int index = 0; index < count; ++index) {
        // It leans on its front edge, well past the angle at which it would right itself.
        const Quat lean = rotation_by({0, 0, index == 0 ? -0.3 : 0.0});
        const Vec3 front_edge{(index - (count - 1) / 2.0) * spacing + half.x, 0, 0};
        bodies.push_back(group_member("domino", Box{half}, {front_edge + lean * Vec3{-half.x, half.y, 0}, lean}));
    }
    return bodies;
}

}  // namespace

int most_in_group(GroupKind kind) {
    constexpr std::array most{50, 40, 2'000, 500};
    return most[static_cast<std::size_t>(kind)];
}

std::vector<BodyDescription> ready_group(GroupKind kind, int count) {
    assert(count >= 1 && count <= most_in_group(kind));
    constexpr std::array makers{tower_of, pyramid_of, pile_of, dominoes_of};
    return makers[static_cast<std::size_t>(kind)](count);
}

}  // namespace narrowscope
