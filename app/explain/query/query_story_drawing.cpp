/// What each step of a query draws in the viewport.
#include "app/explain/query/query_marks.hpp"
#include "app/explain/query/query_story.hpp"
#include "app/explain/tree_diagram.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

constexpr std::size_t most_query_boxes = 200;
constexpr std::size_t most_query_records = 5'000;

}  // namespace

void QueryStory::draw(const QueryStep& step, DrawList& list) const {
    draw_reach(step.index, list);
    draw_boxes(step.index, list);
    if (step.miss) mark_query_miss(list, *step.miss);
    if (const QueryEvent* now = event(step.index); now != nullptr && now->stage != QueryStage::tree) {
        const std::optional<QueryFate> ended = fate(step.index);
        const Colour colour = ended ? colour_of(*ended) : palette::ink;
        const std::string name(live().name_of(now->body));
        if (now->hit && query_.is_cast())
            mark_query_hit(list, query_, *now->hit, colour,
                           fmt::format("{}, {}", name, length_text(now->hit->distance)));
        else
            label_body(list, live().world, now->body, name, colour);
    }
    draw_records(step.index, list);
}

void QueryStory::draw_reach(std::size_t step, DrawList& list) const {
    const QueryVolume& volume = prepared_.volume;
    const Vec3& start = volume.pose.position;
    if (query_.has_shape())
        list.add_solid(volume.shape, volume.pose, palette::query.with_alpha(0.3)).outline = palette::query;
    list.add_point(start, palette::query, 9);
    if (!query_.is_cast()) return;
    const Vec3 tip = query_.position_at(reach(step));
    if (tip != start) list.add_arrow(start, tip, palette::query, {3});
    list.add_legend("Reach", palette::query, LegendMark::arrow);
    if (reach(step) >= query_.max_distance) return;
    list.add_line(tip, query_.end(), palette::tight_bounds, {1.75F, true});
    list.add_legend("Beyond the block", palette::tight_bounds, LegendMark::dashed);
}

/// The box under test, the bodies' boxes inside it if it is a node, and the latest boxes that were pruned.
void QueryStory::draw_boxes(std::size_t step, DrawList& list) const {
    std::vector<TreeMark> marks;
    const auto add = [&](const Aabb& box, Colour colour, const char* meaning, bool dashed) {
        if (!box.empty()) marks.push_back({{}, box, colour, meaning, dashed});
    };
    if (const QueryEvent* now = event(step); now != nullptr && now->stage <= QueryStage::exact_test) {
        const bool is_node = now->stage == QueryStage::tree;
        const bool pruned = now->stage <= QueryStage::shape_bounds && now->outcome != QueryOutcome::passed;
        add(now->box, pruned ? palette::ink : palette::selection,
            pruned    ? "Pruned now"
            : is_node ? "Node entered"
                      : "Candidate's box",
            false);
        const std::vector<PrunerEntry> below = is_node ? entries_below(*now) : std::vector<PrunerEntry>{};
        for (const PrunerEntry& entry : std::span(below).first(std::min(below.size(), most_query_boxes)))
            add(entry.box, palette::depth_ramp(1).with_alpha(0.6), "Bodies below it", true);
        list.add_cut_short("bodies below the node", std::min(below.size(), most_query_boxes), below.size());
    }
    std::size_t pruned = 0;
    for (std::size_t past = step; past-- > 1;) {
        const QueryEvent& earlier = *event(past);
        if (earlier.stage > QueryStage::shape_bounds || earlier.outcome == QueryOutcome::passed) continue;
        if (++pruned <= most_query_boxes) add(earlier.box, palette::fat_bounds.with_alpha(0.6), "Pruned earlier", true);
    }
    list.add_cut_short("pruned boxes", std::min(pruned, most_query_boxes), pruned);
    draw_tree_marks(list, *session_, marks);
}

/// Each recorded hit as its last event left it.
void QueryStory::draw_records(std::size_t step, DrawList& list) const {
    std::map<std::pair<BodyId, Part>, const QueryEvent*> latest;
    for (const QueryEvent& past : std::span(trace_.events).first(std::min(step, trace_.events.size())))
        if (past.stage == QueryStage::record) latest[{past.body, past.hit->part}] = &past;
    std::size_t touches = 0;
    for (const auto& entry : latest) {
        const QueryEvent& record = *entry.second;
        const bool blocks = record.outcome == QueryOutcome::blocked;
        if (!blocks && ++touches > most_query_records) continue;
        const bool kept = blocks || record.outcome == QueryOutcome::touched;
        const Colour colour = kept ? colour_of(blocks ? QueryFate::blocked : QueryFate::touched) : palette::muted;
        const bool endless = live().world.type(record.body) == ShapeType::plane;
        const Vec3 place = query_.is_cast() ? place_of_hit(query_, *record.hit)
                           : endless        ? query_.placement.position
                                            : record.box.centre();
        list.add_point(place, colour, blocks ? 12 : kept ? 9 : 6);
        list.add_legend(blocks ? "Block so far"
                        : kept ? "Touch so far"
                               : "Hit that was dropped",
                        colour, LegendMark::point);
    }
    list.add_cut_short("recorded hits", std::min(touches, most_query_records), touches);
}

}  // namespace narrowscope
