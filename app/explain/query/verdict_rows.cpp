#include "app/explain/query/verdict_rows.hpp"

#include "app/explain/query/query_marks.hpp"
#include "app/explain/query/query_phrases.hpp"
#include "app/explain/tree_diagram.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

std::string hit_reason(const QueryDescription& query, const ShapeHit& hit, std::string_view otherwise) {
    if (!query.is_cast()) return "it overlaps the query's shape";
    return std::string(hit.initial_overlap ? "the cast starts inside it" : otherwise);
}

std::string pruning_reason(const QueryEvent& event) {
    const std::string box =
        event.stage == QueryStage::tree
            ? fmt::format("{} of the {}", event.depth == 0 ? "the root" : "a node", title_of(event.source))
            : "its own box";
    return event.outcome == QueryOutcome::beyond_block ? box + " lies beyond the block" : "the query misses " + box;
}

std::string verdict_reason(const LiveScene& live, const QueryDescription& query, const QueryVerdict& verdict,
                           const QueryTrace& trace, const QueryResult& result) {
    switch (verdict.fate) {
    case QueryFate::blocked:
        return hit_reason(query, *verdict.hit, query.options.any_hit ? "the first hit found" : "the nearest block");
    case QueryFate::touched: return hit_reason(query, *verdict.hit, "the query passes through it");
    case QueryFate::touch_dropped: return "a single cast keeps no touches";
    case QueryFate::buffer_full:
        return "the buffer holds only " + counted(query.options.touch_capacity, "touch", "touches");
    case QueryFate::behind_block: {
        const Real behind = verdict.hit->distance - result.block->distance;
        const std::string_view block = live.name_of(result.block->body);
        return behind > 0 ? fmt::format("{} behind {}", length_text(behind), block)
                          : fmt::format("no nearer than {}", block);
    }
    case QueryFate::filtered: return filter_reason(live, query, verdict);
    case QueryFate::missed: return miss_reason(*verdict.miss);
    case QueryFate::pruned: return pruning_reason(trace.events[*verdict.event]);
    case QueryFate::not_reached: return "any-hit had already stopped the query";
    case QueryFate::not_searched: break;
    }
    const bool is_static = live.world.pruners().fixed.holds(verdict.body);
    return fmt::format("the query leaves out the {} pruner", is_static ? "static" : "dynamic");
}

}  // namespace

std::vector<VerdictRow> verdict_rows(const LiveScene& live, const QueryDescription& query) {
    QueryTrace trace;
    const QueryAnswer answer = run_query(live, query, &trace);
    std::vector<VerdictRow> rows;
    for (const QueryVerdict& verdict : query_verdicts(live.world, prepare_query(live, query).query, trace)) {
        VerdictRow row{live.object_of(verdict.body), std::string(live.name_of(verdict.body)), verdict,
                       verdict_reason(live, query, verdict, trace, answer)};
        if (verdict.hit && query.is_cast()) row.distance = verdict.hit->distance;
        if (verdict.miss && verdict.miss->distance > 0) row.distance = verdict.miss->distance;
        if (verdict.fate == QueryFate::pruned) row.pruned_box = trace.events[*verdict.event].box;
        rows.push_back(std::move(row));
    }
    return rows;
}

void sort_verdict_rows(std::vector<VerdictRow>& rows, VerdictColumn column, bool descending) {
    const auto before = [column](const VerdictRow& x, const VerdictRow& y) {
        switch (column) {
        case VerdictColumn::body: return x.name < y.name;
        case VerdictColumn::verdict:
            return std::pair(x.verdict.fate, x.distance) < std::pair(y.verdict.fate, y.distance);
        case VerdictColumn::distance: return x.distance < y.distance;
        case VerdictColumn::reason: return x.reason < y.reason;
        case VerdictColumn::step: break;
        }
        return x.step().value_or(SIZE_MAX) < y.step().value_or(SIZE_MAX);
    };
    std::ranges::stable_sort(rows,
                             [&](const auto& x, const auto& y) { return descending ? before(y, x) : before(x, y); });
}

void draw_verdict(DrawList& list, const Session& session, const QueryDescription& query, const VerdictRow& row) {
    const QueryVerdict& verdict = row.verdict;
    const Colour colour = colour_of(verdict.fate);
    const std::string words = fmt::format("{}: {}", row.name, title_of(verdict.fate));
    if (verdict.hit && query.is_cast()) {
        mark_query_hit(list, query, *verdict.hit, colour, words);
        return;
    }
    if (verdict.miss) mark_query_miss(list, *verdict.miss);
    if (!row.pruned_box.empty())
        draw_tree_marks(list, session, std::array{TreeMark{{}, row.pruned_box, colour, "Pruned box"}});
    label_body(list, session.queried().world, verdict.body, words, colour);
}

}  // namespace narrowscope
