#include "app/render/batches.hpp"

#include "app/draw/model.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

namespace narrowscope {
namespace {

class BatchBuilder {
public:
    BatchBuilder(const Camera& camera, bool dark, Batches& batches)
        : camera_(camera), scale_(1 / camera.distance), dark_(dark), batches_(batches) {}

    void build(const DrawList& list) {
        std::map<ModelKey, SolidBatch> last_solids = std::move(batches_.opaque.solids);
        for (auto& entry : last_solids)
            entry.second.instances.clear();
        batches_ = {.opaque = {std::move(last_solids)}, .strokes = std::move(batches_.strokes)};
        batches_.strokes.clear();
        for (const DrawSolid& solid : list.solids)
            add_solid(solid);
        std::erase_if(batches_.opaque.solids, [](const auto& entry) { return entry.second.instances.empty(); });
        for (const DrawTriangle& triangle : list.triangles)
            add_triangle(triangle);
        add_lines(list.lines);
        constexpr int point_kind = 4;
        for (const DrawPoint& point : list.points)
            add_stroke(point.position, point.position, point.colour, point.size, point_kind);
    }

private:
    [[nodiscard]] Vec3 placed(const Vec3& point) const { return (point - camera_.target) * scale_; }
    [[nodiscard]] Colour inked(Colour colour) const { return dark_ ? colour : palette::for_light_background(colour); }
    /// Dark surfaces recede on a dark background; on a light one they must turn pale to do the same.
    [[nodiscard]] Colour painted(Colour colour) const {
        if (dark_ || colour.a != 255) return colour;
        const int strongest = std::max({colour.r, colour.g, colour.b});
        return blend(colour, {240, 242, 246}, std::clamp((200 - strongest) / 130.0, 0.0, 0.6));
    }
    SurfaceBatches& group_of(Colour colour) { return colour.a == 255 ? batches_.opaque : batches_.translucent; }

    [[nodiscard]] Colour edge_of(const DrawSolid& solid) const {
        if (solid.outline.a != 0) return inked(solid.outline);
        if (solid.colour.a != 255) return inked(solid.colour).with_alpha(std::min(0.85, solid.colour.a / 110.0));
        return blend(painted(solid.colour), {10, 14, 24}, 0.7)
            .with_alpha(is_surface(type_of(solid.shape)) ? 0.25 : 0.55);
    }

    void add_solid(const DrawSolid& solid) {
        if (const auto* compound = std::get_if<Compound>(&solid.shape)) {
            for (const Child& child : compound->data->children) {
                const Pose pose = solid.pose * Pose{child.pose.position * solid.scale, child.pose.rotation};
                add_solid({child.shape, pose, solid.colour, solid.outline, solid.scale});
            }
        } else if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) {
            DrawTriangle face{{}, {Vec3{0}, Vec3{0}, Vec3{0}}, solid.colour};
            for (int i = 0; i < 3; ++i)
                face.corners[i] = solid.pose.point(triangle->corners[i] * solid.scale);
            add_triangle(face);
            for (int i = 0; i < 3; ++i)
                add_line({face.corners[i], face.corners[(i + 1) % 3], edge_of(solid), {}});
        } else if (type_of(solid.shape) == ShapeType::plane) {
            add_plane(solid);
        } else {
            add_instance(solid);
        }
    }

    /// Parallel rays that run along a plane never meet it, so it is then a line across the view.
    void add_plane(const DrawSolid& plane) {
        batches_.planes.push_back(plane);
        const Vec3 normal = plane.pose.rotation * y_axis;
        const Vec3 backwards = camera_.axes()[2];
        if (!camera_.orthographic || std::abs(dot(normal, backwards)) > 0.01) return;
        const Vec3 middle = camera_.target - dot(camera_.target - plane.pose.position, normal) * normal;
        const Vec3 along = 3 * camera_.distance * cross(normal, backwards);
        add_line({middle - along, middle + along, plane.outline.a != 0 ? plane.outline : palette::muted, {}});
    }

    [[gnu::flatten]] void add_instance(const DrawSolid& solid) {
        const auto* hull = std::get_if<Hull>(&solid.shape);
        const void* data = hull != nullptr ? static_cast<const void*>(hull->data.get()) : surface_of(solid.shape);
        SolidBatch& batch = group_of(solid.colour).solids[{type_of(solid.shape), data}];
        if (batch.instances.empty()) batch.shape = solid.shape;

        const Quat& turn = solid.pose.rotation;
        const Vec3 position = placed(solid.pose.position);
        const glm::dvec4 scale = model_scale(solid.shape) * glm::dvec4{solid.scale, solid.scale.y} / camera_.distance;
        batch.instances.push_back(
            {position, {turn.x, turn.y, turn.z, turn.w}, scale, painted(solid.colour), edge_of(solid)});
        if (solid.colour.a == 255) {
            const Real reach = reach_of(solid.shape) * largest_component(abs(solid.scale)) / camera_.distance;
            batches_.casters = merged(batches_.casters, {position - reach, position + reach});
        }
    }

    void add_triangle(const DrawTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        const Vec3 flat = unit_or(cross(b - a, c - a), y_axis);
        for (int i = 0; i < 3; ++i) {
            const Vec3 position = placed(triangle.corners[i]);
            const Vec3 normal = unit_or(triangle.normals[i], flat);
            group_of(triangle.colour).triangles.push_back({position, normal, painted(triangle.colour)});
            if (triangle.colour.a == 255) batches_.casters.include(position);
        }
    }

    void add_line(const DrawLine& line) {
        add_stroke(line.from, line.to, line.colour, line.style.width,
                   (line.style.dashed ? 1 : 0) + (line.arrowhead ? 2 : 0));
    }

    /// Turns the last stroke, a diagonal, into the edges around it.
    void spread_into_box() {
        std::vector<Stroke>& strokes = batches_.strokes;
        const Stroke diagonal = strokes.back();
        strokes.insert(strokes.end(), 11, diagonal);
        Stroke* edge = &strokes.back() - 11;
#pragma GCC unroll 12
        for (int index = 0; index < 12; ++index, ++edge) {
            const int second = (index / 4 + 1) % 3;
            const int third = (index / 4 + 2) % 3;
            edge->from[second] = edge->to[second] = ((index & 1) != 0 ? diagonal.to : diagonal.from)[second];
            edge->from[third] = edge->to[third] = ((index & 2) != 0 ? diagonal.to : diagonal.from)[third];
        }
    }

    /// In one pass over what may be megabytes. Few lines are hidden completely, and those are moved to the front.
    [[gnu::flatten]] void add_lines(std::span<const DrawLine> lines) {
        std::vector<Stroke>& strokes = batches_.strokes;
        const auto first = std::ssize(strokes);
        std::vector<Stroke> hidden;
        for (const DrawLine& line : lines) {
            const auto before = std::ssize(strokes);
            add_line(line);
            if (line.box) spread_into_box();
            if (line.style.shows_through) continue;
            hidden.insert(hidden.end(), strokes.begin() + before, strokes.end());
            strokes.erase(strokes.begin() + before, strokes.end());
        }
        strokes.insert(strokes.begin() + first, hidden.begin(), hidden.end());
        batches_.first_showing_through = static_cast<std::size_t>(first) + hidden.size();
    }

    [[gnu::flatten]] void add_stroke(const Vec3& from, const Vec3& to, Colour colour, float width, int kind) {
        batches_.strokes.push_back({placed(from), inked(colour), placed(to),
                                    static_cast<std::uint16_t>(std::min(width, 255.0F) * 256),
                                    static_cast<std::uint16_t>(kind)});
    }

    Camera camera_;
    Real scale_;
    bool dark_;
    Batches& batches_;
};

}  // namespace

void make_batches(const DrawList& list, const Camera& camera, bool dark, Batches& batches) {
    BatchBuilder(camera, dark, batches).build(list);
}

}  // namespace narrowscope
