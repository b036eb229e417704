#include "app/explain/query_handles.hpp"

#include "engine/algorithms/ray_cast.hpp"

namespace narrowscope {
namespace {

/// Keeps the best of what it is offered: the lowest score under a limit.
struct BestHandle {
    Real score = 0;
    std::optional<PickedQuery> picked;

    void offer(Real candidate_score, const PickedQuery& candidate) {
        if (candidate_score >= score) return;
        score = candidate_score;
        picked = candidate;
    }
};

/// The point of a cast's path that lies nearest to the ray's line.
Vec3 nearest_on_path(const QueryDescription& query, const Ray& ray) {
    const Vec3 direction = query.volume().direction;
    const Vec3 across = direction - dot(direction, ray.direction) * ray.direction;
    const Real along = dot(ray.origin - query.placement.position, across) / length_squared(across);
    return query.position_at(std::isfinite(along) ? std::clamp(along, Real{0}, query.max_distance) : 0);
}

}  // namespace

std::optional<PickedQuery> pick_query(const Session& session, const Pointer& pointer, Real body_distance) {
    const Ray ray = pointer.camera.ray_through(pointer.pixel, pointer.view_size);
    BestHandle end{1.4 * pointer.reach};
    BestHandle path{0.7 * pointer.reach};
    BestHandle shape{body_distance};
    for (const QueryDescription& query : session.scene().queries) {
        if (session.hidden().contains(query.id)) continue;
        // Where several queries share an end, the selected one is meant.
        const Real bias = session.selection().contains(query.id) ? -1 : 0;
        const auto offer = [&](BestHandle& best, QueryHandle handle, const Vec3& point) {
            best.offer(pointer.pixels_to(point) + bias, {query.id, handle, point});
        };
        offer(end, query.is_cast() ? QueryHandle::start : QueryHandle::whole, query.placement.position);
        if (query.is_cast()) {
            offer(end, QueryHandle::end, query.end());
            offer(path, QueryHandle::whole, nearest_on_path(query, ray));
        }
        if (!query.has_shape()) continue;
        const auto hit = cast_ray(query.shape.shape(), query.placement.pose(), ray, plane_reach);
        if (hit && !hit->initial_overlap)
            shape.offer(hit->distance, {query.id, QueryHandle::whole, ray.at(hit->distance)});
    }
    return end.picked ? end.picked : path.picked ? path.picked : shape.picked;
}

QueryDescription dragged(QueryDescription query, QueryHandle handle, const Vec3& shift) {
    const Vec3 end = query.end() + (handle == QueryHandle::start ? Vec3{0} : shift);
    if (handle != QueryHandle::end) query.placement.position += shift;
    if (handle == QueryHandle::whole || shift == Vec3{0}) return query;
    const Vec3 travel = end - query.placement.position;
    query.direction = unit_or(travel, query.direction);
    query.max_distance = length(travel);
    return query;
}

}  // namespace narrowscope
