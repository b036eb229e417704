#include "app/explain/query/query_phrases.hpp"

#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {

std::string_view title_of(QueryStage stage) {
    constexpr std::array titles{"Tree", "Shape bounds", "Pre-filter", "Exact test", "Post-filter", "Record"};
    return titles[static_cast<std::size_t>(stage)];
}

std::string_view title_of(QuerySource source) {
    constexpr std::array titles{"cache", "static tree", "static bucket", "dynamic tree", "dynamic bucket"};
    return titles[static_cast<std::size_t>(source)];
}

std::string_view title_of(QueryFate fate) {
    switch (fate) {
    case QueryFate::blocked: return "blocked";
    case QueryFate::touched: return "touched";
    case QueryFate::touch_dropped: return "touch dropped";
    case QueryFate::buffer_full: return "buffer full";
    case QueryFate::behind_block: return "behind the block";
    case QueryFate::filtered: return "filtered";
    case QueryFate::missed: return "missed";
    case QueryFate::pruned: return "pruned";
    case QueryFate::not_reached: return "not reached";
    case QueryFate::not_searched: return "not searched";
    }
    return "";
}

std::string_view meaning_of(QueryStage stage) {
    switch (stage) {
    case QueryStage::tree: return "A node whose box the query cannot reach is pruned, with every body below it.";
    case QueryStage::shape_bounds: return "Each body that is left has its own box tested in the same way.";
    case QueryStage::pre_filter: return "The filters answer none, touch or block, before any geometry is looked at.";
    case QueryStage::exact_test: return "The query's ray or shape is tested against the body's true geometry.";
    case QueryStage::post_filter: return "A rule may look at each hit, and change the answer.";
    case QueryStage::record: return "The nearest block is kept. It shortens the query and culls the touches behind it.";
    }
    return "";
}

std::string rule_phrase(const QueryRule* rule) {
    if (rule == nullptr) return "a callback";
    const std::string words = fmt::format("the rule {}", rule_test_names[static_cast<std::size_t>(rule->test)]);
    if (rule->test == RuleTest::name_starts_with) return fmt::format("{} \"{}\"", words, rule->text);
    return rule->has_value() ? fmt::format("{} {}", words, number_text(rule->value)) : words;
}

std::string filter_reason(const LiveScene& live, const QueryDescription& query, const QueryVerdict& verdict) {
    const Filter& filter = live.world.info(verdict.body).filter;
    const std::vector<std::string> channels = live.scene().channel_names();
    const auto channel_text = [&](Channel channel) {
        return channel < channels.size() ? channels[channel] : fmt::format("channel {}", channel);
    };
    std::string of_query = "the query answers none to " + channel_text(filter.channel);
    std::string of_body = "the body answers none to " + channel_text(query.filter.channel);
    switch (verdict.rule) {
    case FilteredBy::none: break;
    case FilteredBy::ignore_list: return "the query's ignore list names it";
    case FilteredBy::ignore_mask:
        return fmt::format("the two ignore masks share the bits {:06b}", query.filter.mask & filter.mask);
    case FilteredBy::geometry:
        return fmt::format("the body offers no {} geometry",
                           query.filter.geometry == filter_flag::complex_geometry  ? "complex"
                           : query.filter.geometry == filter_flag::simple_geometry ? "simple"
                                                                                   : "wanted kind of");
    case FilteredBy::object_types: return "the query's object types leave out " + channel_text(filter.channel);
    case FilteredBy::query_response: return of_query;
    case FilteredBy::body_response: return of_body;
    case FilteredBy::both_responses: return fmt::format("{}, and {}", of_query, of_body);
    case FilteredBy::pre_filter: return rule_phrase(deciding_rule(live, query, verdict.body)) + " answers none";
    case FilteredBy::post_filter: return rule_phrase(deciding_rule(query, *verdict.hit)) + " answers none to its hit";
    }
    return {};
}

std::string miss_reason(const Separation& closest_approach) {
    if (!std::isfinite(closest_approach.distance)) return "it has no surface that the query could hit";
    if (closest_approach.distance <= 0) return "the query meets it only where no hit counts";
    return fmt::format("the query clears it by {}", length_text(closest_approach.distance));
}

std::string answer_phrase(const LiveScene& live, const QueryDescription& query, const QueryResult& result) {
    const std::string touches = (query.is_cast() ? counted(result.touches.size(), "touch", "touches")
                                                 : counted(result.touches.size(), "overlap")) +
                                (result.touch_buffer_full ? ", buffer full" : "");
    const bool any_touch = !result.touches.empty() || result.touch_buffer_full;
    if (!result.block) return any_touch ? touches : "no hit";
    return fmt::format("{}{}{}", live.name_of(result.block->body),
                       query.is_cast() ? " at " + length_text(result.block->distance) : "",
                       any_touch ? ", " + touches : "");
}

}  // namespace narrowscope
