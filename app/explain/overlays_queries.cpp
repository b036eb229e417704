/// The scene's queries and what they hit.
#include "app/explain/overlays_painter.hpp"
#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

/// Draws one query: in full while it is selected or hovered, and faintly while only another is.
class QueryPainter {
public:
    QueryPainter(OverlayPainter& painter, const QueryDescription& query, OverlayQuota& hits)
        : session_(painter.session), list_(painter.list), query_(query), answer_(*session_.answer(query.id)),
          hits_(hits), selected_(session_.selection().contains(query.id)),
          stressed_(selected_ || painter.hover.contains(query.id)),
          opacity_(stressed_ || session_.selection().empty() ? 1 : 0.4),
          mark_size_(0.012 * length(painter.scene_box.half_extents())) {}

    void paint() {
        if (opacity_ == 1) list_.add_label(query_.placement.position, query_.name, palette::query);
        if (query_.is_cast()) paint_path();
        paint_volume(0, palette::query, 0.35);
        paint_handles();
        if (answer_.block) paint_hit(*answer_.block, Response::block);
        for (const QueryHit& touch : answer_.touches)
            paint_hit(touch, Response::touch);
        for (const QueryContact& contact : answer_.contacts)
            paint_contact(contact);
        if (selected_ && answer_.touch_buffer_full)
            list_.notes.push_back(fmt::format("The touch buffer of \"{}\" is full: touches were lost", query_.name));
    }

private:
    [[nodiscard]] Colour shade(Colour colour, double share = 1) const { return colour.with_alpha(share * opacity_); }

    void paint_path() {
        const Real reach = answer_.block ? std::max(Real{0}, answer_.block->distance) : query_.max_distance;
        const Vec3 stop = query_.position_at(reach);
        list_.add_arrow(query_.placement.position, stop, shade(palette::query), {stressed_ ? 3.5F : 2.25F});
        list_.add_legend("Query", palette::query, LegendMark::arrow);
        if (!answer_.block) return paint_volume(reach, palette::query, 0.08);
        list_.add_line(stop, query_.end(), shade(palette::tight_bounds), {.width = 1.75F, .dashed = true});
        list_.add_legend("Beyond the block", palette::tight_bounds, LegendMark::dashed);
    }

    /// The shape after it has gone so far, and its inflation.
    void paint_volume(Real distance, Colour colour, double fill) {
        const Pose pose{query_.position_at(distance), query_.placement.pose().rotation};
        if (query_.has_shape())
            list_.add_solid(query_.shape.shape(), pose, shade(colour, fill)).outline = shade(colour, 0.5);
        if (!query_.is_cast()) list_.add_legend("Query shape", palette::query, LegendMark::box);
        if (query_.inflation == 0 || !query_.can_inflate()) return;
        if (const std::optional<Shape> grown = inflated_shape()) {
            list_.add_solid(*grown, pose, shade(colour, 0.1));
        } else {
            list_.add_box(bounds_of(query_.shape.shape()).padded(query_.inflation), shade(colour), {.dashed = true},
                          pose);
            list_.add_legend("Around the inflated shape", palette::query, LegendMark::dashed);
        }
    }

    /// Only a round shape is still one of ours after it has grown.
    [[nodiscard]] std::optional<Shape> inflated_shape() const {
        if (!query_.has_shape()) return Sphere{query_.inflation};
        const Shape& shape = query_.shape.shape();
        if (const auto* sphere = std::get_if<Sphere>(&shape)) return Sphere{sphere->radius + query_.inflation};
        if (const auto* capsule = std::get_if<Capsule>(&shape))
            return Capsule{capsule->radius + query_.inflation, capsule->half_height};
        return std::nullopt;
    }

    void paint_handles() {
        const Colour colour = selected_ ? palette::selection : shade(palette::query);
        list_.add_point(query_.placement.position, colour, stressed_ ? 15 : 9);
        if (query_.is_cast()) list_.add_point(query_.end(), colour, stressed_ ? 15 : 7);
        if (selected_) list_.add_legend("Drag to move", palette::selection, LegendMark::point);
    }

    void paint_hit(const QueryHit& hit, Response response) {
        if (!hits_.take()) return;
        const bool blocks = response == Response::block;
        const Colour colour = blocks ? palette::query_block : palette::query_touch;
        const std::string_view name = session_.live().name_of(hit.body);
        if (!query_.is_cast()) return paint_overlapped_body(hit.body, name);

        list_.add_point(hit.point, shade(colour), blocks ? 13 : 8);
        list_.add_legend(blocks ? "Block, with its normal" : "Touch, ringed", colour, LegendMark::point);
        if (blocks) {
            list_.add_arrow(hit.point, hit.point + 4 * mark_size_ * hit.normal, shade(palette::normal));
        } else {
            list_.add_circle(hit.point, hit.normal, 1.7 * mark_size_, shade(colour), {2});
        }
        if (blocks || stressed_) paint_volume(std::max(Real{0}, hit.distance), colour, blocks ? 0.5 : 0.15);
        if (!stressed_) return;
        const std::string place = hit.initial_overlap ? "starts inside" : length_text(hit.distance);
        list_.add_label(hit.point, fmt::format("{} {}, {}", name, blocks ? "blocks" : "touched", place), colour);
    }

    /// An overlap has no point, so the whole body is marked.
    void paint_overlapped_body(BodyId id, std::string_view name) {
        const World& world = session_.world();
        const bool is_floor = world.type(id) == ShapeType::plane;
        if (!is_floor) list_.add_box(world.bounds(id).padded(0.2 * mark_size_), shade(palette::query_touch), {2});
        list_.add_legend("Overlapped", palette::query_touch, LegendMark::box);
        const Vec3 place = is_floor ? query_.placement.position : world.bounds(id).centre();
        if (stressed_) list_.add_label(place, fmt::format("{} overlapped", name), palette::query_touch);
    }

    void paint_contact(const QueryContact& contact) {
        if (!hits_.take()) return;
        const bool deep = contact.distance < 0;
        const Colour colour = deep ? palette::penetration : palette::separation;
        list_.add_line(contact.point_a, contact.point_b, shade(colour), {2.5F});
        list_.add_point(contact.point_b, shade(colour), 9);
        list_.add_arrow(contact.point_b, contact.point_b + 3 * mark_size_ * contact.normal, shade(palette::normal));
        list_.add_legend(deep ? "Contact, penetrating" : "Contact, small gap", colour, LegendMark::point);
        list_.add_legend("Normal, from B to A", palette::normal, LegendMark::arrow);
    }

    const Session& session_;
    DrawList& list_;
    const QueryDescription& query_;
    const QueryAnswer& answer_;
    OverlayQuota& hits_;
    bool selected_;
    bool stressed_;
    double opacity_;
    Real mark_size_;
};

}  // namespace

void paint_queries(OverlayPainter& painter) {
    const Selection& selection = painter.session.selection();
    const bool all = painter.overlays.queries && !painter.overlays.selection_only && !painter.inspected;
    OverlayQuota queries(500);
    OverlayQuota hits(2'000);
    // The selected ones go first, so that no quota cuts them and their labels keep their places.
    for (const bool selected : {true, false}) {
        for (const QueryDescription& query : painter.session.scene().queries) {
            if (painter.session.hidden().contains(query.id)) continue;
            if (selection.contains(query.id) != selected || !(selected ? painter.overlays.selected_queries : all))
                continue;
            if (queries.take()) QueryPainter(painter, query, hits).paint();
        }
    }
    queries.report(painter.list, "queries");
    hits.report(painter.list, "hits");
}

Aabb query_framing_bounds(const Session& session, ObjectId id) {
    QueryDescription query = *session.scene().find_query(id);
    const QueryAnswer& answer = *session.answer(id);
    // A ray may run for kilometres, and what it hits would then be too small to see.
    constexpr Real always_shown = 20;
    const Real last_hit = answer.block             ? answer.block->distance
                          : answer.touches.empty() ? 0
                                                   : answer.touches.back().distance;
    query.max_distance = std::min(query.max_distance, std::max(always_shown, 1.5 * last_hit));
    return query.bounds();
}

}  // namespace narrowscope
