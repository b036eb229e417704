/// The answer for a query and a body.
#include "app/explain/why/hollow_hull.hpp"
#include "app/explain/why/phrases.hpp"
#include "app/explain/why/query_diagnosis.hpp"
#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

class QueryWhy {
public:
    QueryWhy(const LiveScene& live, const QueryDescription& query, BodyId body)
        : live_(live), query_(query), body_(body), name_(live.name_of(body)), filter_(live.world.info(body).filter),
          found_(diagnose(live, query, body)) {}

    [[nodiscard]] Why answer() const {
        Why why{.colliding = found_.is_hit(),
                .gates = {pruner(), bounds(), filter(), distance(), order(), response()},
                .happened = happened(),
                .forced = fmt::format("Alone with {} and at its full length, the query {}.", name_, meeting_text())};
        why.verdict = verdict(why.gates);
        if (found_.hit) why.distance = found_.hit->distance;
        if (found_.hit && found_.hit->initial_overlap && query_.is_cast()) why.traps.push_back(starts_inside());
        if (const std::optional<Real> clearance = find_hollow_hull(live_, query_, live_.object_of(body_)))
            why.traps.push_back(hollow_hull_trap(name_, query_.name, *clearance));
        mark(why.marks);
        return why;
    }

private:
    /// The query as far as it got, and the place that the answer is about.
    void mark(DrawList& marks) const {
        const Vec3& start = query_.placement.position;
        marks.add_label(start, query_.name, palette::query);
        if (query_.has_shape())
            marks.add_solid(query_.shape.shape(), query_.placement.pose(), palette::query.with_alpha(0.3));
        if (query_.is_cast()) {
            const Vec3 stop = found_.block ? query_.position_at(std::max(found_.block->distance, 0.0)) : query_.end();
            marks.add_arrow(start, stop, palette::query, {3});
            marks.add_line(stop, query_.end(), palette::tight_bounds, {.dashed = true});
        }
        if (!found_.hit) return mark_gap(marks, found_.miss);
        if (!query_.is_cast()) return;
        const Colour reported = found_.is_hit() ? palette::query_block : palette::query_touch;
        marks.add_point(found_.hit->point, found_.is_reported() ? reported : palette::muted, 10);
        if (!found_.is_reported()) marks.add_label(found_.hit->point, "would hit here");
    }

    [[nodiscard]] std::string meeting_text() const {
        if (!found_.hit) return "misses it by " + length_text(found_.miss.distance);
        if (!query_.is_cast()) return "overlaps it";
        if (found_.hit->initial_overlap) return "starts inside it";
        return fmt::format("meets it after {} of its {}", length_text(found_.hit->distance),
                           length_text(query_.max_distance));
    }

    [[nodiscard]] WhyGate pruner() const {
        const std::string_view kind = found_.is_static ? "static" : "dynamic";
        return {"pruner", found_.searched,
                fmt::format("{} is in the {} pruner, which the query {}.", name_, kind,
                            found_.searched ? "searches" : "leaves out"),
                fmt::format("it does not search the {} pruner", kind)};
    }

    [[nodiscard]] WhyGate bounds() const {
        const Aabb box = live_.world.bounds(body_);
        std::string detail =
            fmt::format("The query {} the box of {}.", found_.reaches_box ? "reaches" : "misses", name_);
        if (!found_.reaches_box && !overlaps(query_.bounds(), box))
            detail += fmt::format(" That and its own {}.", boxes_text(query_.bounds(), box));
        return {"bounds", found_.reaches_box, detail, "it misses its box"};
    }

    /// What each side says about the other's channel.
    [[nodiscard]] std::vector<std::pair<Response, std::string>> channel_answers() const {
        const Scene& scene = live_.scene();
        const QueryFilterVerdict& answers = found_.verdict.filter;
        if (!query_.filter.by_object_type)
            return {{answers.of_query, response_text(scene, query_.name, answers.of_query, filter_.channel)},
                    {answers.of_body, response_text(scene, name_, answers.of_body, query_.filter.channel)}};
        return {{answers.of_query, fmt::format("{} {} objects of type {}", query_.name,
                                               answers.of_query == Response::none ? "does not ask for" : "asks for",
                                               scene.channel_names().at(filter_.channel))}};
    }

    /// Every rule that has a say, with its answer.
    [[nodiscard]] std::vector<std::pair<Response, std::string>> filter_answers() const {
        std::vector<std::pair<Response, std::string>> answers = channel_answers();
        const auto refuse = [&](std::string reason) { answers.emplace_back(Response::none, std::move(reason)); };
        if (found_.ignored) refuse(fmt::format("{} is on the ignore list", name_));
        if (found_.verdict.filter.masks_intersect)
            refuse(fmt::format("their ignore masks ({:#x} and {:#x}) share a bit", query_.filter.mask, filter_.mask));
        if (found_.verdict.filter.geometry_missing)
            refuse(fmt::format("{} offers no {} geometry", name_,
                               (query_.filter.geometry & filter_flag::simple_geometry) != 0 ? "simple" : "complex"));
        if (found_.rule) {
            const auto test = static_cast<std::size_t>(query_.rules[*found_.rule].test);
            answers.emplace_back(found_.response, fmt::format("rule {} ({}) answers {}", *found_.rule + 1,
                                                              rule_test_names.at(test), name_of(found_.response)));
        }
        return answers;
    }

    [[nodiscard]] std::string weakest_answers() const {
        std::vector<std::string> reasons;
        for (const auto& [response, reason] : filter_answers())
            if (response == found_.response) reasons.push_back(reason);
        return listed(reasons);
    }

    [[nodiscard]] WhyGate filter() const {
        std::string detail;
        for (const auto& answer : filter_answers())
            detail += (detail.empty() ? "" : "; ") + answer.second;
        return {"filter", found_.response != Response::none, detail + ".", weakest_answers()};
    }

    [[nodiscard]] WhyGate distance() const {
        const bool tested = found_.verdict.miss || found_.is_reported() ||
                            (found_.verdict.hit && found_.verdict.fate != QueryFate::behind_block);
        return {"distance", found_.hit.has_value(), fmt::format("The query {}.", meeting_text()),
                found_.hit ? "" : "it passes " + length_text(found_.miss.distance) + " away", !tested};
    }

    [[nodiscard]] WhyGate order() const {
        if (!found_.hidden)
            return {"order", true, found_.hit ? "No block comes before it." : "There is no hit to hide."};
        std::string reason =
            fmt::format("the buffer of {} was full", counted(query_.options.touch_capacity, "touch", "touches"));
        if (found_.verdict.fate != QueryFate::buffer_full && found_.block) {
            const std::string_view blocker = live_.name_of(found_.block->body);
            reason = query_.options.any_hit
                         ? fmt::format("any hit will do, and {} was found first", blocker)
                         : fmt::format("{} blocks it first, at {}", blocker, length_text(found_.block->distance));
        }
        return {"order", false, fmt::format("The query stops short: {}.", reason), reason};
    }

    [[nodiscard]] WhyGate response() const {
        if (found_.response == Response::none) return {"response", false, "None: it is not seen.", weakest_answers()};
        if (query_.options.any_hit) return {"response", true, "Any hit counts as the block."};
        if (found_.wants_touches) return {"response", true, "This query lists every body that it accepts."};
        if (found_.response == Response::block) return {"response", true, "Block: the query ends there."};
        return {"response", false,
                query_.filter.multi ? "Touch: it is listed, and the query goes on."
                                    : "Touch: the query goes on, and keeps no touches unless it is multi.",
                weakest_answers()};
    }

    [[nodiscard]] std::string verdict(const std::vector<WhyGate>& gates) const {
        if (!found_.is_reported())
            return fmt::format("{} does not hit {}: {}.", query_.name, name_, objections_of(gates));
        if (!query_.is_cast()) return fmt::format("{} overlaps {}.", query_.name, name_);
        const std::string where = found_.hit->initial_overlap ? "at once, since it starts inside"
                                                              : "after " + length_text(found_.hit->distance);
        if (found_.is_hit()) return fmt::format("{} hits {} {}.", query_.name, name_, where);
        return fmt::format("{} touches {} {}, and goes on: {}.", query_.name, name_, where, objections_of(gates));
    }

    [[nodiscard]] std::string happened() const {
        switch (found_.verdict.fate) {
        case QueryFate::blocked: return "It passed all six stages, and is the query's block.";
        case QueryFate::touched: return "It passed all six stages, and is among the query's touches.";
        case QueryFate::touch_dropped: return "The exact test hit it as a touch, which a single cast does not record.";
        case QueryFate::buffer_full: return "The exact test hit it as a touch, but the buffer had no room.";
        case QueryFate::behind_block: return "A block shortened the query, which left it out of reach.";
        case QueryFate::filtered:
            return found_.verdict.hit ? "The exact test hit it, and the post-filter then threw the hit away."
                                      : "The pre-filter answered none, so it had no exact test.";
        case QueryFate::missed: return "It passed the bounds and the filter, and the exact test missed it.";
        case QueryFate::pruned: return "Its box was pruned, so neither the filter nor the exact test saw it.";
        case QueryFate::not_reached: return "The query had stopped at its first hit before it came to this body.";
        case QueryFate::not_searched: return "The query never entered the pruner that holds it.";
        }
        return {};
    }

    [[nodiscard]] WhyTrap starts_inside() const {
        const bool measured = query_.options.hits.measure_initial_overlap && query_.type == QueryType::sweep;
        return {"starts-inside", "The cast starts inside",
                fmt::format("{} begins inside {}, or touching it. {} A block there hides everything beyond it.",
                            query_.name, name_,
                            measured ? "Its distance is minus the depth, and its normal the way out."
                                     : "Its distance is 0, and its normal only the reversed direction.")};
    }

    const LiveScene& live_;
    const QueryDescription& query_;
    BodyId body_;
    std::string_view name_;
    const Filter& filter_;
    QueryDiagnosis found_;
};

}  // namespace

Why explain_query(const LiveScene& live, ObjectId query, ObjectId body) {
    return QueryWhy(live, *live.scene().find_query(query), live.body_of(body)).answer();
}

}  // namespace narrowscope
