#include "app/ui/palette_items.hpp"

#include "app/draw/camera.hpp"
#include "app/ui/arranging.hpp"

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

HeightfieldGeometry hills_geometry() {
    constexpr std::size_t side = 33;
    constexpr Real cell = 0.6;
    std::vector<Real> heights;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const Vec2 at = cell * Vec2{column, row};
            heights.push_back(std::sin(0.5 * at.x) * std::cos(0.4 * at.y) + 0.3 * std::sin(0.9 * at.x + 1.1 * at.y));
        }
    }
    return {std::make_shared<const std::vector<Real>>(std::move(heights)), side, cell};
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

/// `position` is the middle of a cast's path.
QueryDescription palette_query(const PaletteItem& item, const Vec3& position) {
    QueryDescription query{.name = item.name, .type = item.query.value(), .shape = item.shape, .max_distance = 6};
    query.placement.position = position - (query.is_cast() ? query.max_distance / 2 : 0) * query.direction;
    query.filter.multi = query.is_cast();
    return query;
}

/// With +Y up.
Vec3 drop_position(const PaletteItem& item, const SurfacePoint& surface) {
    if (item.group) return surface.point;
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

Placement drop_placement(const Ui& ui, const PaletteItem& item, const SurfacePoint& surface) {
    if (ui.up == y_axis) return {drop_position(item, surface)};
    const Quat turn = upright_rotation(UpAxis::z);
    return {turn * drop_position(item, {conjugate(turn) * surface.point, conjugate(turn) * surface.normal}), turn};
}

std::vector<BodyDescription> palette_group(const PaletteItem& item, const Placement& at) {
    std::vector<BodyDescription> bodies = ready_group(item.group.value(), item.count);
    for (BodyDescription& body : bodies)
        body.placement = {at.position + at.rotation * body.placement.position, at.rotation * body.placement.rotation};
    return bodies;
}

PaletteItem group_item(const char* name, const char* label, const char* meaning, GroupKind kind, int count) {
    return {.name = name, .label = label, .meaning = meaning, .group = kind, .count = count};
}

}  // namespace

PaletteCategory PaletteItem::category() const {
    if (group) return PaletteCategory::group;
    if (query) return PaletteCategory::query;
    if (soft) return PaletteCategory::soft;
    return default_motion(shape.type()) == Motion::fixed ? PaletteCategory::fixed : PaletteCategory::rigid;
}

std::vector<PaletteItem> make_palette_items() {
    return {
        {"box", "Box", "A box", known_good(Box{})},
        {"sphere", "Sphere", "A sphere", known_good(Sphere{})},
        {"capsule", "Capsule", "All points near a segment", known_good(Capsule{0.3, 0.35})},
        {"cylinder", "Cylinder", "A cylinder", known_good(Cylinder{0.4, 0.5})},
        {"cone", "Cone", "A cone", known_good(Cone{})},
        {"hull", "Hull", "The convex hull of a set of points", known_good(gem_geometry())},
        {"compound", "Joined", "A compound: several shapes fixed together", known_good(dumbbell_geometry())},
        {"plane", "Plane", "A solid half-space", known_good(Plane{})},
        {"mesh", "Mesh", "A static surface of triangles", known_good(bowl_geometry())},
        {"heightfield", "Terrain", "A static heightfield", known_good(waves_geometry(9, 5, 0.6))},
        {"hills", "Hills", "A wide terrain of rolling hills: a static heightfield", known_good(hills_geometry())},
        {"cloth", "Cloth", "A soft sheet of nodes and links", known_good(waves_geometry(7, 2, 0.08)),
         soft_item(Cloth{.resolution = {20, 20}})},
        {"rope", "Rope", "A soft chain of nodes and links", known_good(sagging_rope_geometry()), soft_item(Rope{})},
        {"jelly", "Jelly", "A soft block of finite-element tetrahedra", known_good(Box{}), soft_item(Block{})},
        {"sponge", "Sponge", "A soft ball of finite-element tetrahedra", known_good(Sphere{}),
         soft_item(Ball{.resolution = 6})},
        {"balloon", "Balloon", "A soft shell held up by pressure", known_good(balloon_geometry()),
         soft_item(Ball{.hollow = true})},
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
        group_item("tower", "Tower", "Blocks, one on another", GroupKind::tower, 8),
        group_item("pyramid", "Pyramid", "Rows of bricks, each shorter than the last", GroupKind::pyramid, 5),
        group_item("pile", "Pile", "Mixed shapes that tumble into a heap", GroupKind::pile, 27),
        group_item("dominoes", "Domino", "A row of dominoes whose first is falling", GroupKind::dominoes, 12),
    };
}

void add_palette_item(Ui& ui, const PaletteItem& item, const SurfacePoint& surface) {
    const Placement placement = drop_placement(ui, item, surface);
    if (item.group) {
        insert_piece(ui, Scene{.bodies = palette_group(item, placement)}, fmt::format("Add {}", item.name));
    } else if (item.query) {
        add_object(ui, palette_query(item, placement.position));
    } else if (item.soft) {
        SoftBodyDescription body = *item.soft;
        body.name = item.name;
        body.placement = placement;
        add_object(ui, body);
    } else {
        add_object(ui, describe_body(item.name, item.shape, placement));
    }
}

void preview_palette_item(DrawList& list, const Ui& ui, const PaletteItem& item, const SurfacePoint& surface) {
    const Placement placement = drop_placement(ui, item, surface);
    const auto add_phantom = [&](const ShapeDescription& shape, const Placement& at, Colour colour) {
        list.add_solid(shape.shape(), at.pose(), colour.with_alpha(0.4)).outline = colour;
    };
    if (item.group) {
        for (const BodyDescription& body : palette_group(item, placement))
            add_phantom(body.shape, body.placement, palette::selection);
    } else if (item.query) {
        const QueryDescription query = palette_query(item, placement.position);
        if (query.is_cast()) list.add_arrow(query.placement.position, query.end(), palette::query, {3});
        if (query.has_shape()) add_phantom(query.shape, query.placement, palette::query);
    } else {
        add_phantom(item.shape, placement, palette::selection);
        list.add_line(surface.point, placement.position, palette::selection, {.dashed = true});
    }
}

}  // namespace narrowscope::ui
