#include "app/explain/why/phrases.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {

std::string listed(const std::vector<std::string>& clauses) {
    std::string list;
    for (std::size_t index = 0; index < clauses.size(); ++index) {
        if (index > 0) list += index + 1 < clauses.size() ? ", " : clauses.size() > 2 ? ", and " : " and ";
        list += clauses[index];
    }
    return list;
}

std::string objections_of(const std::vector<WhyGate>& gates) {
    const bool too_far =
        std::ranges::any_of(gates, [](const WhyGate& gate) { return gate.name == "distance" && !gate.passed; });
    std::vector<std::string> clauses;
    for (const WhyGate& gate : gates) {
        const bool said = std::ranges::find(clauses, gate.objection) != clauses.end();
        if (!gate.passed && !said && !(too_far && gate.name == "bounds")) clauses.push_back(gate.objection);
    }
    return listed(clauses);
}

std::string_view verb_of(Response response) {
    if (response == Response::block) return "blocks";
    return response == Response::touch ? "only touches" : "ignores";
}

std::string response_text(const Scene& scene, std::string_view name, Response response, Channel channel) {
    return fmt::format("{} {} the {} channel", name, verb_of(response), scene.channel_names().at(channel));
}

std::string gap_text(Real distance) {
    if (distance == 0) return "just touching";
    return distance > 0 ? length_text(distance) + " apart" : length_text(-distance) + " deep in each other";
}

std::string direction_text(const Vec3& direction) {
    const Vec3 rounded = glm::round(1000.0 * normalize(direction)) / 1000.0 + 0.0;
    return fmt::format("({}, {}, {})", rounded.x, rounded.y, rounded.z);
}

std::string boxes_text(const Aabb& a, const Aabb& b) {
    const Vec3 gaps = glm::max(a.min - b.max, b.min - a.max);
    const Real widest = largest_component(gaps);
    const char axis = widest == gaps.x ? 'X' : widest == gaps.y ? 'Y' : 'Z';
    if (widest > 0) return fmt::format("are disjoint, by {} along {}", length_text(widest), axis);
    if (-widest > plane_reach / 2) return "overlap";
    return fmt::format("overlap on every axis, least by {} along {}", length_text(-widest), axis);
}

void mark_gap(DrawList& marks, const Separation& gap) {
    if (!std::isfinite(gap.distance)) return;
    const Colour colour = gap.distance > 0 ? palette::separation : palette::penetration;
    marks.add_line(gap.point_a, gap.point_b, colour, {.width = 2.5F});
    marks.add_point(gap.point_a, palette::shape_a);
    marks.add_point(gap.point_b, palette::shape_b);
    marks.add_label((gap.point_a + gap.point_b) / 2.0, length_text(gap.distance), colour);
    marks.add_legend(gap.distance > 0 ? "Gap" : "Penetration", colour);
}

}  // namespace narrowscope
