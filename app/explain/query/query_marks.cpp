#include "app/explain/query/query_marks.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {

Colour colour_of(QueryFate fate) {
    switch (fate) {
    case QueryFate::blocked: return palette::query_block;
    case QueryFate::touched:
    case QueryFate::touch_dropped:
    case QueryFate::buffer_full: return palette::query_touch;
    case QueryFate::filtered: return palette::pin;
    case QueryFate::missed: return palette::separation;
    case QueryFate::behind_block: return palette::tight_bounds;
    default: return palette::muted;
    }
}

Vec3 place_of_hit(const QueryDescription& query, const ShapeHit& hit) {
    return hit.initial_overlap ? query.placement.position : hit.point;
}

void mark_query_hit(DrawList& list, const QueryDescription& query, const ShapeHit& hit, Colour colour,
                    std::string words) {
    const Vec3 place = place_of_hit(query, hit);
    list.add_point(place, colour, 12);
    list.add_label(place, std::move(words), colour);
    if (hit.initial_overlap) return;
    list.add_arrow(place, place + 0.12 * hit.distance * hit.normal, palette::normal);
    list.add_legend("Normal", palette::normal, LegendMark::arrow);
    if (!query.has_shape()) return;
    const QueryVolume volume = query.volume();
    list.add_solid(volume.shape, {query.position_at(hit.distance), volume.pose.rotation}, colour.with_alpha(0.3))
        .outline = colour;
}

void mark_query_miss(DrawList& list, const Separation& closest_approach) {
    if (!std::isfinite(closest_approach.distance) || closest_approach.distance <= 0) return;
    list.add_line(closest_approach.point_a, closest_approach.point_b, palette::separation, {4});
    list.add_point(closest_approach.point_b, palette::separation);
    list.add_label(closest_approach.point_a, length_text(closest_approach.distance), palette::separation);
    list.add_legend("Closest approach", palette::separation);
}

void label_body(DrawList& list, const World& world, BodyId body, std::string words, Colour colour) {
    if (world.type(body) == ShapeType::plane) return;
    const Aabb box = world.bounds(body);
    list.add_label({box.centre().x, box.max.y, box.centre().z}, std::move(words), colour);
}

}  // namespace narrowscope
