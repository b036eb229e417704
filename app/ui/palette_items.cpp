#include "app/ui/palette_items.hpp"

namespace narrowscope::ui {
namespace {

ShapeDescription known_good(Geometry geometry) {
    return ShapeDescription::build(std::move(geometry)).value();
}

HullGeometry gem_geometry() {
    std::vector<Vec3> points;
    for (int i = 0; i < 6; ++i) {
        const Vec3 outwards{std::cos(i * pi / 3), 0, std::sin(i * pi / 3)};
        points.insert(points.end(), {0.3 * outwards + 0.42 * y_axis, 0.56 * outwards + 0.1 * y_axis,
                                     0.26 * outwards - 0.42 * y_axis});
    }
    return hull_of(std::move(points));
}

CompoundGeometry dumbbell_geometry() {
    const ShapeDescription weight = known_good(Sphere{0.3});
    std::vector<ChildDescription> children{
        {known_good(Box{{0.5, 0.09, 0.09}}), {}}, {weight, {{-0.55, 0, 0}}}, {weight, {{0.55, 0, 0}}}};
    return {std::make_shared<const std::vector<ChildDescription>>(std::move(children))};
}

MeshGeometry bowl_geometry() {
    constexpr std::uint32_t sides = 12;
    constexpr std::array<Vec2, 3> rings{{{0.6, 0}, {1.2, 0.3}, {1.5, 0.9}}};
    SourceMesh bowl;
    for (const Vec2& ring : rings) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            bowl.vertices.emplace_back(ring.x * std::cos(2 * pi * side / sides), ring.y,
                                       ring.x * std::sin(2 * pi * side / sides));
        }
    }
    const auto middle = static_cast<std::uint32_t>(bowl.vertices.size());
    bowl.vertices.emplace_back(0);
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t next = (side + 1) % sides;
        bowl.triangles.push_back({middle, next, side});
        for (std::uint32_t low = 0; low + sides < middle; low += sides) {
            bowl.triangles.push_back({low + side, low + next, low + sides + next});
            bowl.triangles.push_back({low + side, low + sides + next, low + sides + side});
        }
    }
    return {{std::make_shared<const SourceMesh>(std::move(bowl))}};
}

HeightfieldGeometry waves_geometry(std::size_t side, Real width, Real height) {
    std::vector<Real> heights;
    const auto cells = static_cast<Real>(side - 1);
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const Vec2 angle = 2 * pi * Vec2{column, row} / cells;
            heights.push_back(height * std::sin(angle.x) * std::sin(angle.y));
        }
    }
    return {std::make_shared<const std::vector<Real>>(std::move(heights)), side, width / cells};
}

CompoundGeometry sagging_rope_geometry() {
    constexpr int pieces = 8;
    const auto point = [](int index) {
        const Real x = 2.0 * index / pieces - 1;
        return Vec3{x, 0.7 * x * x - 0.35, 0};
    };
    std::vector<ChildDescription> children;
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec3 along = point(piece + 1) - point(piece);
        children.push_back({known_good(Capsule{0.09, length(along) / 2}),
                            {point(piece) + along / 2.0, Quat(y_axis, normalize(along))}});
    }
    return {std::make_shared<const std::vector<ChildDescription>>(std::move(children))};
}

CompoundGeometry balloon_geometry() {
    std::vector<ChildDescription> children{{known_good(Sphere{0.5}), {}},
                                           {known_good(Cone{0.13, 0.1}), {{0, -0.55, 0}}}};
    return {std::make_shared<const std::vector<ChildDescription>>(std::move(children))};
}

SoftBodyDescription soft_item(SoftGeometry geometry) {
    SoftBodyDescription body;
    body.source = SoftSource::build(std::move(geometry)).value();
    body.material.pressure = default_pressure(body.source, body.mass);
    if (body.source.tetra_count() > 0) {
        // Soft enough for a solid of this size and mass to wobble visibly.
        body.model = SoftModel::finite_element;
        body.elasticity.young_modulus = 1000;
        body.mass = 5;
    }
    return body;
}

}  // namespace

std::vector<PaletteItem> make_palette_items() {
    return {
        {"box", "Box", "A box", known_good(Box{})},
        {"sphere", "Sphere", "A sphere", known_good(Sphere{})},
        {"capsule", "Capsule", "All points near a segment", known_good(Capsule{0.3, 0.35})},
        {"cylinder", "Cylinder", "A cylinder", known_good(Cylinder{0.4, 0.5})},
        {"cone", "Cone", "A cone", known_good(Cone{})},
        {"hull", "Hull", "The convex hull of a set of points", known_good(gem_geometry())},
        {"compound", "Group", "A compound: several shapes fixed together", known_good(dumbbell_geometry())},
        {"plane", "Plane", "A solid half-space", known_good(Plane{})},
        {"mesh", "Mesh", "A static surface of triangles", known_good(bowl_geometry())},
        {"heightfield", "Terrain", "A static heightfield", known_good(waves_geometry(9, 5, 0.6))},
        {"cloth", "Cloth", "A soft sheet of nodes and links", known_good(waves_geometry(7, 2, 0.08)),
         soft_item(Cloth{.resolution = {20, 20}})},
        {"rope", "Rope", "A soft chain of nodes and links", known_good(sagging_rope_geometry()), soft_item(Rope{})},
        {"jelly", "Jelly", "A soft block of finite-element tetrahedra", known_good(Box{}), soft_item(Block{})},
        {"sponge", "Sponge", "A soft ball of finite-element tetrahedra", known_good(Sphere{}),
         soft_item(Ball{.resolution = 6})},
        {"balloon", "Balloon", "A soft shell held up by pressure", known_good(balloon_geometry()),
         soft_item(Ball{.hollow = true})},
    };
}

std::vector<PaletteItem> make_query_items() {
    return {
        {"ray", "Ray", "A query: what does a line hit first", known_good(Sphere{0.3}), {}, QueryType::raycast},
        {"sweep", "Sweep", "A query: where would a moving shape stop", known_good(Sphere{0.3}), {}, QueryType::sweep},
        {"overlap",
         "Overlap",
         "A query: which bodies does a shape overlap",
         known_good(Sphere{0.7}),
         {},
         QueryType::overlap},
        {"probe",
         "Contact",
         "A query: which contacts would a shape have as a body",
         known_good(Box{Vec3{0.4}}),
         {},
         QueryType::contact},
    };
}

QueryDescription palette_query(const PaletteItem& item, const Vec3& position) {
    QueryDescription query{.name = item.name, .type = item.query.value(), .shape = item.shape, .max_distance = 6};
    query.placement.position = position - (query.is_cast() ? query.max_distance / 2 : 0) * query.direction;
    query.filter.multi = query.is_cast();
    return query;
}

Vec3 drop_position(const PaletteItem& item, const SurfacePoint& surface) {
    if (item.query) {
        // It goes through the spot that it was dropped on, so that it has something to find. A cast clears the floor.
        const Real cast_height = 0.45;
        const bool level = surface.normal.y > 0.7 && std::abs(surface.point.y) < cast_height;
        if (*item.query <= QueryType::sweep) return surface.point + (level ? cast_height : -0.05) * surface.normal;
        return surface.point + 0.3 * surface.normal;
    }
    // A soft body starts in the air, so that it drapes or squashes on what it was dropped on.
    return resting_position(item.shape.shape(), surface) + (item.soft ? 0.8 : 0.0) * y_axis;
}

ObjectId add_palette_item(Ui& ui, const PaletteItem& item, const Vec3& position) {
    if (item.query) return add_object(ui, palette_query(item, position));
    if (!item.soft) return add_object(ui, describe_body(item.name, item.shape, {position}));
    SoftBodyDescription body = *item.soft;
    body.name = item.name;
    body.placement.position = position;
    return add_object(ui, body);
}

}  // namespace narrowscope::ui
