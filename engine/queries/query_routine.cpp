#include "engine/queries/query_routine.hpp"

#include "engine/core/prefetch.hpp"

#include <bit>
#include <tuple>

namespace narrowscope {
namespace {

/// The query as the first two stages see it: its own box, carried along its direction.
class SweptBox {
public:
    explicit SweptBox(const QueryVolume& volume) {
        const Vec3& origin = volume.pose.position;
        const Aabb box =
            volume.kind == QueryKind::raycast ? Aabb{origin, origin} : bounds_of(volume.shape, volume.pose);
        // The exact test counts as touching what is within its tolerance, so the box must too.
        const Vec3 half = box.half_extents() + volume.inflation;
        const Vec3 half_extents = half + 4 * tolerance::exact * length(half) + tolerance::rounding * length(origin);
        const Vec3 direction = volume.kind == QueryKind::overlap ? Vec3{0} : volume.direction;
        lanes_ = {{box.centre() - half_extents, box.centre() + half_extents}, direction};
        for (int axis = 0; axis < 3; ++axis) {
            // A finite stand-in for 1 / 0 gives the same answers, and never multiplies zero by infinity.
            constexpr Real steepest = 1e200;
            const Real inverse = std::clamp(1 / direction[axis], -steepest, steepest);
            const Real lead = std::copysign(half_extents[axis] + least_half_extent, inverse);
            slabs_[axis] = {box.centre()[axis], lead, inverse, inverse < 0 ? &Aabb::max : &Aabb::min,
                            inverse < 0 ? &Aabb::min : &Aabb::max};
        }
    }

    /// How far the query goes before it meets the box, however short it is; infinite if it never would.
    [[nodiscard]] Real entry(const Aabb& box) const {
        // Rounding must not let a ray through an edge miss both of the boxes that meet there.
        constexpr Real exit_slack = 1 + 8 * std::numeric_limits<Real>::epsilon();
        const auto enter = [&](const Slab& slab, Real Vec3::*part) {
            return ((box.*slab.near).*part - slab.start - slab.lead) * slab.inverse;
        };
        const auto leave = [&](const Slab& slab, Real Vec3::*part) {
            return ((box.*slab.far).*part - slab.start + slab.lead) * slab.inverse;
        };
        const auto& [x, y, z] = slabs_;
        const Real from = std::max(std::max(enter(x, &Vec3::x), enter(y, &Vec3::y)), std::max(enter(z, &Vec3::z), 0.0));
        const Real to = std::min(std::min(leave(x, &Vec3::x), leave(y, &Vec3::y)), leave(z, &Vec3::z));
        const std::array answers{infinity, from * (2 - exit_slack)};
        return answers[from <= to * exit_slack ? 1 : 0];
    }

    [[nodiscard]] Lanes entries(const BoxLanes& boxes) const { return lanes_.entries(boxes); }

private:
    /// Keeps a ray that lies in a box's side from leaving it at once.
    static constexpr Real least_half_extent = 1e-100;

    struct Slab {
        Real start = 0;
        Real lead = 0;  ///< From the query's centre to its leading side.
        Real inverse = 0;
        Vec3 Aabb::*near = nullptr;
        Vec3 Aabb::*far = nullptr;
    };

    std::array<Slab, 3> slabs_;
    LaneSweep lanes_;
};

/// A child, as a number that sorts by its distance: the bits of a positive float do, and the last two hold its lane.
struct RankedChild {
    std::uint32_t bits;

    /// No child within `reach` has greater bits than this, and every child that is missed altogether has.
    [[nodiscard]] static RankedChild last_within(Real reach) {
        const auto finite = static_cast<float>(std::min<Real>(std::abs(reach), std::numeric_limits<float>::max()));
        return {std::bit_cast<std::uint32_t>(finite) | 3U};
    }

    [[nodiscard]] std::int32_t lane() const { return static_cast<std::int32_t>(bits & 3U); }
    [[nodiscard]] float entry() const { return std::bit_cast<float>(bits & ~3U); }
};

/// By a sorting network, which has no branch to mispredict.
std::array<RankedChild, 4> farthest_first(const Lanes& entries) {
    std::array<RankedChild, 4> ranked{};
#pragma GCC unroll 4
    for (std::uint32_t lane = 0; lane < 4; ++lane)
        ranked[lane] = {(std::bit_cast<std::uint32_t>(entries[lane]) & ~3U) | lane};
    const auto order = [&](int first, int second) {
        const std::uint32_t both = ranked[first].bits ^ ranked[second].bits;
        ranked[first].bits = std::max(ranked[first].bits, ranked[second].bits);
        ranked[second].bits = both ^ ranked[first].bits;
    };
    order(0, 1);
    order(2, 3);
    order(0, 2);
    order(1, 3);
    order(1, 2);
    return ranked;
}

/// A hit on its way through the last stages.
struct RankedHit {
    QueryHit hit;
    std::uint32_t rank = 0;
    QuerySource source = QuerySource::cache;
    Aabb box;

    /// A total order, so that no answer depends on the order in which the trees offer the bodies.
    bool operator<(const RankedHit& other) const {
        return std::tie(hit.distance, rank, hit.part) < std::tie(other.hit.distance, other.rank, other.hit.part);
    }
};

class QueryRoutine {
public:
    QueryRoutine(const std::function<QueryBody(BodyId)>& look_up, const SceneQuery& query,
                 const QueryCallbacks& callbacks, QueryTrace* trace)
        : look_up_(look_up), query_(query), callbacks_(callbacks), trace_(trace), swept_box_(query.volume),
          whole_reach_(query.volume.kind == QueryKind::overlap ? 0 : query.volume.max_distance), reach_(whole_reach_) {}

    void search_cache(const Pruner& pruner) {
        if (!pruner.holds(query_.cached)) return;
        source_ = QuerySource::cache;
        examine({query_.cached, pruner.box_of(query_.cached)});
    }

    void search(const Pruner& pruner, QuerySource tree, QuerySource bucket) {
        source_ = tree;
        if (!pruner.tree().nodes().empty()) descend(pruner.tree());
        source_ = bucket;
        examine_all(pruner.bucket());
    }

    [[nodiscard]] QueryResult result() {
        QueryResult result;
        if (block_) result.block = block_->hit;
        std::sort_heap(touches_.begin(), touches_.end());
        result.touches.reserve(touches_.size());
        for (const RankedHit& touch : touches_)
            result.touches.push_back(touch.hit);
        result.touch_buffer_full = nearest_lost_ && !is_behind_block(*nearest_lost_);
        return result;
    }

private:
    /// Stage 1. The nearest child goes first, since a block there may prune the others.
    void descend(const PrunerTree& tree) {
        struct Waiting {
            Real entry;
            std::int32_t node;
        };
        std::array<Waiting, 64> waiting;  // Three for each level, and equal splits leave no tree 20 high.
        std::size_t count = 0;
        waiting[count++] = {swept_box_.entry(tree.node(0).box), 0};
        while (count > 0 && !stopped_) {
            const Waiting next = waiting[--count];
            const PrunerTree::Node& node = tree.node(next.node);
            if (trace_)
                note_box(
                    {.stage = QueryStage::tree, .node = next.node, .depth = tree.depth_of(next.node), .box = node.box},
                    next.entry);
            if (!reaches(next.entry)) continue;
            if (node.is_leaf()) {
                prefetch(tree.entries_of(node).data(), tree.entries_of(node).data() + node.entry_count);
                examine_leaf(tree.entries_of(node), swept_box_.entries(node.below));
                continue;
            }
#pragma GCC unroll 4
            for (std::size_t child = 0; child < PrunerTree::most_children; ++child) {
                const PrunerTree::Node& below =
                    tree.node(node.first_child + std::min(static_cast<std::int32_t>(child), node.child_count - 1));
                prefetch(&below, &below.entry_count);
            }
            const RankedChild farthest = RankedChild::last_within(reach_);
#pragma GCC unroll 4
            for (const RankedChild child : farthest_first(swept_box_.entries(node.below))) {
                waiting[count] = {child.entry(), node.first_child + child.lane()};
                // Only a trace needs to come back to a child that is missed.
                count +=
                    static_cast<std::size_t>(trace_ ? child.lane() < node.child_count : child.bits <= farthest.bits);
            }
        }
    }

    /// The lanes spare stage 2 most of its work. A trace wants the exact reason for each miss.
    void examine_leaf(std::span<const PrunerEntry> entries, const Lanes& distances) {
        if (trace_) return examine_all(entries);
        unsigned reached = 0;
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < distances.size(); ++lane)
            reached |= static_cast<unsigned>(reaches(distances[lane])) << lane;
        for (; reached != 0; reached &= reached - 1)
            examine_all(entries.subspan(std::countr_zero(reached), 1));
    }

    void examine_all(std::span<const PrunerEntry> entries) {
        for (const PrunerEntry& entry : entries)
            if (!stopped_ && entry.body != query_.cached) examine(entry);
    }

    /// Stage 2.
    void examine(const PrunerEntry& entry) {
        const Real distance = swept_box_.entry(entry.box);
        if (trace_) note_box({.stage = QueryStage::shape_bounds, .body = entry.body, .box = entry.box}, distance);
        if (reaches(distance)) examine_closely(entry);
    }

    /// Stages 3 to 6.
    void examine_closely(const PrunerEntry& entry) {
        const QueryBody body = look_up_(entry.body);
        const Response response = pre_filter(entry, *body.filter);
        if (response == Response::none) return;
        for (const ShapeHit& hit : test_exactly(entry, body.target, response)) {
            const RankedHit found{{hit, entry.body}, body.rank, source_, entry.box};
            const bool too_far = is_behind_block(hit.distance);
            note(QueryStage::exact_test, too_far ? QueryOutcome::beyond_block : QueryOutcome::passed, found, response);
            if (!too_far) record(found, post_filter(found, response));
            if (too_far || stopped_) return;
        }
    }

    [[nodiscard]] bool reaches(Real entry) const {
        return entry <= std::min(reach_, std::numeric_limits<Real>::max());
    }

    /// Stage 3.
    Response pre_filter(const PrunerEntry& entry, const Filter& filter) {
        const bool ignored = std::ranges::find(query_.ignored, entry.body) != query_.ignored.end();
        const Response by_rules = ignored ? Response::none : judge(query_.filter, filter).response();
        const bool asks = by_rules != Response::none && callbacks_.pre_filter;
        const Response response = asks ? callbacks_.pre_filter(entry.body, by_rules) : by_rules;
        if (!trace_) return response;
        note({.stage = QueryStage::pre_filter,
              .outcome = response == Response::none ? QueryOutcome::rejected : QueryOutcome::passed,
              .body = entry.body,
              .box = entry.box,
              .response = response,
              .by_callback = response != by_rules});
        return response;
    }

    /// Stage 4.
    std::vector<ShapeHit> test_exactly(const PrunerEntry& entry, const QueryTarget& target, Response response) {
        std::vector<ShapeHit> hits = exact_test(shortened_to(query_.volume, reach_), target, query_.options.hits);
        if (trace_ && hits.empty()) note_miss(entry, target, response);
        return hits;
    }

    /// Stage 5.
    Response post_filter(const RankedHit& found, Response so_far) {
        const Response response = callbacks_.post_filter ? callbacks_.post_filter(found.hit, so_far) : so_far;
        note(QueryStage::post_filter, response == Response::none ? QueryOutcome::rejected : QueryOutcome::passed, found,
             response, response != so_far);
        return response;
    }

    /// Stage 6.
    void record(const RankedHit& found, Response response) {
        if (response == Response::none) return;
        // An overlap has no distance, so nothing can hide behind its hits.
        const bool may_block = !query_.options.no_block && query_.volume.kind != QueryKind::overlap;
        stopped_ = query_.options.any_hit;
        if (query_.options.any_hit || (response == Response::block && may_block))
            record_block(found);
        else if (keeps_touches(query_))
            record_touch(found);
        else
            note(QueryStage::record, QueryOutcome::rejected, found, Response::touch);
    }

    void record_block(const RankedHit& found) {
        if (block_ && *block_ < found) {
            note(QueryStage::record, QueryOutcome::beyond_block, found, Response::block);
            return;
        }
        note(QueryStage::record, QueryOutcome::blocked, found, Response::block);
        reach_ = std::clamp(found.hit.distance, Real{0}, reach_);
        if (block_) note(QueryStage::record, QueryOutcome::culled, *block_, Response::block);
        block_ = found;
        while (!touches_.empty() && is_behind_block(touches_.front().hit.distance))
            drop_farthest_touch(QueryOutcome::culled);
    }

    /// A full buffer gives up its farthest touch. The loss counts only if no later block would have culled that.
    void record_touch(const RankedHit& found) {
        note(QueryStage::record, QueryOutcome::touched, found, Response::touch);
        touches_.push_back(found);
        std::push_heap(touches_.begin(), touches_.end());
        if (touches_.size() <= query_.options.touch_capacity) return;
        nearest_lost_ = std::min(nearest_lost_.value_or(infinity), touches_.front().hit.distance);
        drop_farthest_touch(QueryOutcome::buffer_full);
    }

    void drop_farthest_touch(QueryOutcome reason) {
        note(QueryStage::record, reason, touches_.front(), Response::touch);
        std::pop_heap(touches_.begin(), touches_.end());
        touches_.pop_back();
    }

    [[nodiscard]] bool is_behind_block(Real distance) const {
        return block_ && distance > block_->hit.distance;
    }

    // Tracing.
    void note_box(QueryEvent event, Real entry) {
        if (!reaches(entry))
            event.outcome =
                entry <= whole_reach_ && entry < infinity ? QueryOutcome::beyond_block : QueryOutcome::rejected;
        note(event);
    }

    void note(QueryEvent event) {
        if (!trace_) return;
        event.source = source_;
        event.reach = reach_;
        trace_->events.push_back(event);
    }

    void note(QueryStage stage, QueryOutcome outcome, const RankedHit& found, Response response,
              bool by_callback = false) {
        if (!trace_) return;
        trace_->events.push_back({.stage = stage,
                                  .outcome = outcome,
                                  .source = found.source,
                                  .body = found.hit.body,
                                  .box = found.box,
                                  .reach = reach_,
                                  .response = response,
                                  .by_callback = by_callback,
                                  .hit = static_cast<const ShapeHit&>(found.hit)});
    }

    /// Only a test at full length can tell a true miss from a body behind the block.
    void note_miss(const PrunerEntry& entry, const QueryTarget& target, Response response) {
        QueryEvent event{.stage = QueryStage::exact_test,
                         .outcome = QueryOutcome::rejected,
                         .body = entry.body,
                         .box = entry.box,
                         .response = response};
        if (reach_ < whole_reach_) {
            if (const std::vector<ShapeHit> farther = exact_test(query_.volume, target, query_.options.hits);
                !farther.empty()) {
                event.outcome = QueryOutcome::beyond_block;
                event.hit = farther.front();
            }
        }
        note(event);
    }

    const std::function<QueryBody(BodyId)>& look_up_;
    const SceneQuery& query_;
    const QueryCallbacks& callbacks_;
    QueryTrace* trace_;
    SweptBox swept_box_;
    Real whole_reach_;

    Real reach_;
    QuerySource source_ = QuerySource::cache;
    bool stopped_ = false;
    std::optional<RankedHit> block_;
    std::vector<RankedHit> touches_;  ///< A heap, with the farthest in front.
    std::optional<Real> nearest_lost_;
};

}  // namespace

QueryResult search_scene(const Pruners& pruners, const std::function<QueryBody(BodyId)>& look_up,
                         const SceneQuery& query, const QueryCallbacks& callbacks, QueryTrace* trace) {
    if (trace) trace->events.clear();
    const QueryOptions& options = query.options;
    QueryRoutine routine(look_up, query, callbacks, trace);
    if (options.search_static) routine.search_cache(pruners.fixed);
    if (options.search_dynamic) routine.search_cache(pruners.moving);
    if (options.search_static) routine.search(pruners.fixed, QuerySource::static_tree, QuerySource::static_bucket);
    if (options.search_dynamic) routine.search(pruners.moving, QuerySource::dynamic_tree, QuerySource::dynamic_bucket);
    return routine.result();
}

QueryVolume shortened_to(const QueryVolume& volume, Real reach) {
    QueryVolume shortened = volume;
    if (reach < volume.max_distance)
        shortened.max_distance = std::min(volume.max_distance, reach * (1 + tolerance::simulation));
    return shortened;
}

bool keeps_touches(const SceneQuery& query) {
    return query.filter.multi || query.options.no_block || query.volume.kind == QueryKind::overlap;
}

}  // namespace narrowscope
