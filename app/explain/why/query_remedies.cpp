/// The changes that make a query hit a body, or keep it from that.
#include "app/explain/why/hollow_hull.hpp"
#include "app/explain/why/query_diagnosis.hpp"
#include "app/explain/why/trial.hpp"
#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

/// How a query that misses is brought to its body.
enum class WayToHit : std::uint8_t { lengthen, move_query, move_body };

class QueryTrial : public Trial {
public:
    QueryTrial(const LiveScene& live, ObjectId query, ObjectId body) : Trial(live), query_(query), body_(body) {}

    [[nodiscard]] const QueryDescription& query() const { return *live().scene().find_query(query_); }
    [[nodiscard]] QueryDiagnosis diagnosis() const { return diagnose(live(), query(), live().body_of(body_)); }

    void change_query(std::string phrase, const std::function<void(QueryDescription&)>& change) {
        ChangeQuery edit{query()};
        change(edit.query);
        apply(std::move(phrase), edit);
    }

    void ignore(ObjectId body) {
        change_query(fmt::format("have {} ignore {}", query().name, name_of(body)),
                     [&](QueryDescription& query) { query.ignored.push_back(body); });
    }

    void set_length(std::string_view verb, Real length) {
        change_query(fmt::format("{} {} to {}", verb, query().name, length_text(length)),
                     [&](QueryDescription& query) { query.max_distance = length; });
    }

    /// Clears each stage's objection in turn.
    void make_hit(WayToHit way) {
        const QueryDiagnosis found = diagnosis();
        if (!found.searched)
            change_query(fmt::format("have {} search both pruners", query().name), [](QueryDescription& query) {
                query.options.search_static = query.options.search_dynamic = true;
            });
        if (!found.hit) reach_body(way, found.miss);
        lift_refusals(found);
        open_channels(found);
        constexpr int most_obstacles = 4;
        for (int round = 0; round < most_obstacles && remove_obstacle(); ++round) {
        }
    }

private:
    void reach_body(WayToHit way, const Separation& miss) {
        if (!std::isfinite(miss.distance)) return;
        const Aabb box = world().bounds(live().body_of(body_));
        const Real size = std::min(length(box.half_extents()), 1.0);
        if (way != WayToHit::lengthen) {
            // A graze would be left to rounding.
            const Vec3 closer = -(miss.distance + size / 1000) * miss.normal;
            return way == WayToHit::move_query ? move(query_, closer) : move(body_, -closer);
        }
        QueryVolume longer = query().volume();
        longer.max_distance += 100 * (miss.distance + size);
        const std::vector<ShapeHit> hits = exact_test(longer, world().query_target(live().body_of(body_)));
        if (query().is_cast() && !hits.empty()) set_length("lengthen", hits.front().distance + size / 1000);
    }

    void lift_refusals(const QueryDiagnosis& found) {
        if (found.ignored)
            change_query(fmt::format("take {} off the ignore list", name_of(body_)),
                         [&](QueryDescription& query) { std::erase(query.ignored, body_); });
        if (found.verdict.filter.masks_intersect)
            change_query(fmt::format("clear the ignore bits that {} shares", query().name),
                         [&](QueryDescription& query) {
                             query.filter.mask &= static_cast<std::uint8_t>(~filter_of(body_).mask);
                         });
        if (found.verdict.filter.geometry_missing)
            change_query(fmt::format("have {} accept both kinds of geometry", query().name),
                         [](QueryDescription& query) {
                             query.filter.geometry = filter_flag::simple_geometry | filter_flag::complex_geometry;
                         });
    }

    void open_channels(const QueryDiagnosis& found) {
        const Response enough = found.wants_touches ? Response::touch : Response::block;
        const Channel channel = filter_of(body_).channel;
        const bool by_type = query().filter.by_object_type;
        if (found.verdict.filter.of_query < enough) {
            const std::string phrase =
                fmt::format("make {} {} the {} channel", query().name, by_type ? "ask for" : "block",
                            live().scene().channel_names().at(channel));
            change_query(phrase, [&](QueryDescription& query) {
                (by_type ? query.filter.object_types : query.filter.blocks) |= 1U << channel;
                query.filter.touches &= ~(1U << channel);
            });
        }
        if (found.verdict.filter.of_body < enough) set_response(body_, query().filter.channel, Response::block);
    }

    /// A rule that weakens the hit, or a body in front. Returns whether there was one.
    bool remove_obstacle() {
        const QueryDiagnosis found = diagnosis();
        if (found.is_hit() || !found.hit) return false;
        if (found.rule && found.response != Response::block) {
            const auto place = static_cast<std::ptrdiff_t>(*found.rule);
            change_query(fmt::format("remove rule {} of {}", place + 1, query().name),
                         [&](QueryDescription& query) { query.rules.erase(query.rules.begin() + place); });
        } else if (found.verdict.fate == QueryFate::buffer_full) {
            change_query(fmt::format("restore the touch buffer of {}", query().name),
                         [](QueryDescription& query) { query.options.touch_capacity = QueryOptions{}.touch_capacity; });
        } else if (found.hidden && found.block) {
            ignore(live().object_of(found.block->body));
        } else {
            return false;
        }
        return true;
    }

    ObjectId query_;
    ObjectId body_;
};

}  // namespace

std::vector<Remedy> query_remedies(const LiveScene& live, ObjectId query, ObjectId body) {
    const QueryDescription& asked = *live.scene().find_query(query);
    const QueryDiagnosis found = diagnose(live, asked, live.body_of(body));
    const SideEffects side_effects(live, query, body);
    std::vector<Remedy> remedies;
    const auto prove = [&](const auto& goal, const auto& change) {
        QueryTrial trial(live, query, body);
        change(trial);
        if (!trial.is_sound() || !std::invoke(goal, trial.diagnosis())) return;
        remedies.push_back(trial.remedy(explain_query(trial.live(), query, body).verdict));
        remedies.back().side_effects = side_effects.of(trial.live());
    };

    for (const WayToHit way : {WayToHit::lengthen, WayToHit::move_query, WayToHit::move_body})
        if (!found.is_hit() && (!found.hit || way == WayToHit::lengthen))
            prove(&QueryDiagnosis::is_hit, [&](QueryTrial& trial) { trial.make_hit(way); });
    if (found.is_reported()) {
        const auto unseen = [](const QueryDiagnosis& result) { return !result.is_reported(); };
        const auto later = [&](const QueryDiagnosis& result) {
            return !result.hit || result.hit->distance > found.hit->distance;
        };
        if (find_hollow_hull(live, asked, body))
            prove(later, [&](QueryTrial& trial) {
                ChangeBody edit{*live.scene().find_body(body)};
                edit.body.shape = *with_exact_meshes(edit.body.shape);
                trial.apply(fmt::format("give {} its exact mesh", edit.body.name), edit);
            });
        prove(unseen, [&](QueryTrial& trial) { trial.ignore(body); });
        if (!asked.filter.by_object_type)
            prove(unseen, [&](QueryTrial& trial) { trial.set_response(body, asked.filter.channel, Response::none); });
        if (found.hit->distance > 0)
            prove(unseen, [&](QueryTrial& trial) { trial.set_length("shorten", 0.99 * found.hit->distance); });
    }
    rank_remedies(remedies);
    return remedies;
}

}  // namespace narrowscope
