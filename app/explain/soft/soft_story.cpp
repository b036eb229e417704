#include "app/explain/soft/soft_story.hpp"

#include "app/explain/soft/elements.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

constexpr std::size_t most_candidates_drawn = 8'000;

bool is_against_rigid(const SoftSearch& search) {
    return search.kind == SoftSearchKind::node_rigid || search.kind == SoftSearchKind::face_rigid ||
           search.kind == SoftSearchKind::cluster_rigid;
}

std::string search_title(const SoftSearch& search, const std::string& own, const std::string& other) {
    const bool self = search.body == search.other;
    switch (search.kind) {
    case SoftSearchKind::node_rigid: return "Nodes against " + other;
    case SoftSearchKind::face_rigid: return "Faces against " + other;
    case SoftSearchKind::face_node:
        return self ? "Nodes against its own faces" : fmt::format("Nodes of {} against faces", own);
    case SoftSearchKind::cones: return "Faces, culled by normal cones";
    case SoftSearchKind::cluster_rigid: return "Clusters against " + other;
    case SoftSearchKind::cluster_cluster: return self ? "Clusters against each other" : "Clusters against clusters";
    }
    return {};
}

std::string_view search_purpose(SoftSearchKind kind) {
    switch (kind) {
    case SoftSearchKind::node_rigid:
        return "The node tree is searched with the box that the rigid body sweeps. Each node found is tested against "
               "the shape's signed distance.";
    case SoftSearchKind::face_rigid:
        return "The face tree is searched with the rigid body's box, so that a small or sharp body cannot slip between "
               "the nodes.";
    case SoftSearchKind::face_node:
        return "A node tree and a face tree are walked together. Each node is tested against the faces whose boxes it "
               "meets.";
    case SoftSearchKind::cones:
        return "The face tree is walked against itself. A patch whose normals fit a narrow cone is too flat to touch "
               "itself, and is skipped.";
    case SoftSearchKind::cluster_rigid:
        return "The cluster tree is searched with the rigid body's box. Each cluster found is tested as a convex hull, "
               "by GJK and EPA.";
    case SoftSearchKind::cluster_cluster:
        return "Two cluster trees are walked together. Each two clusters found are tested as convex hulls, by GJK and "
               "EPA.";
    }
    return {};
}

std::string box_test_sentence(const SoftSearch& search, const TreeStep& test) {
    if (is_against_rigid(search)) {
        if (test.action == TreeAction::prune)
            return fmt::format("This box misses the rigid body's by {}, so nothing in it can touch.",
                               length_text(gap_between(test.box, search.query_box)));
        return test.action == TreeAction::enter
                   ? "This branch's box meets the rigid body's, so both its children are tested."
                   : "This leaf's box meets the rigid body's, so its element is a candidate.";
    }
    const bool one_tree = search.body == search.other && search.kind != SoftSearchKind::face_node;
    if (one_tree && test.node == test.other)
        return test.action == TreeAction::prune
                   ? "The normals under this branch fit a narrow cone: the patch is too flat to touch itself."
                   : "A branch against itself: each child is tested against itself and against the other.";
    if (test.action == TreeAction::prune)
        return fmt::format("The two boxes are {} apart, so nothing in one can touch anything in the other.",
                           length_text(gap_between(test.box, test.other_box)));
    return test.action == TreeAction::enter ? "The two boxes overlap, so the walk goes down to their children."
                                            : "Two leaves overlap, so their elements are looked at.";
}

std::string candidate_sentence(const SoftCandidate& candidate) {
    const std::string measured = length_text(candidate.distance);
    const std::string limit = length_text(candidate.limit);
    switch (candidate.verdict) {
    case CandidateVerdict::accepted:
        return fmt::format("The distance, {}, is within the {} that margins and motion allow. {}", measured, limit,
                           candidate.contact ? "It becomes " + element_text(*candidate.contact) + "."
                                             : "The pair is not solved, so nothing is pushed.");
    case CandidateVerdict::too_far:
        return std::isfinite(candidate.distance)
                   ? fmt::format("The distance, {}, is more than margins and motion can close: {}.", measured, limit)
                   : "They are farther apart than margins and motion can close in this step.";
    case CandidateVerdict::immovable: return "Neither side can move, so a contact could do nothing.";
    case CandidateVerdict::attached: return "An anchor holds this node, and a contact would fight it.";
    case CandidateVerdict::neighbours: return "They are neighbours in one body, which always touch.";
    case CandidateVerdict::covered: return "Another contact looks after the nearest point, so this one is not needed.";
    }
    return {};
}

}  // namespace

SoftStory::SoftStory(const LiveScene& start, ObjectPair objects)
    : inspection_(inspect_soft_pair(start, objects)), is_self_(objects.a == objects.b) {
    for (const ObjectId object : {objects.a, objects.b}) {
        const BodyId id = start.body_of(object);
        sides_[id.index] = {object, std::string(start.name_of(id))};
    }
    for (std::uint32_t index = 0; index < inspection_.trace.searches.size(); ++index)
        add_search(index);
    stops_.push_back({StoryBeat::summary});
}

void SoftStory::add_search(std::uint32_t index) {
    const SoftSearch& search = inspection_.trace.searches[index];
    const std::vector<SoftCandidate>& candidates = search.candidates;
    SearchTally tally{search_title(search, sides_[search.body].name, sides_[search.other].name), stops_.size(),
                      search.traversal.steps.size(), candidates.size()};
    stops_.push_back({StoryBeat::opening, index});
    std::uint32_t next = 0;
    const auto add_candidates_up_to = [&](std::size_t test) {
        for (; next < candidates.size() && candidates[next].step <= test; ++next) {
            const bool accepted = candidates[next].verdict == CandidateVerdict::accepted;
            tally.accepted += accepted ? 1 : 0;
            stops_.push_back({accepted ? StoryBeat::accepted : StoryBeat::rejected, index, next});
        }
    };
    for (std::uint32_t test = 0; test < tally.box_tests; ++test) {
        stops_.push_back({StoryBeat::box_test, index, test});
        add_candidates_up_to(test);
    }
    add_candidates_up_to(tally.box_tests);
    tallies_.push_back(std::move(tally));
}

const SoftBody* SoftStory::body_in(std::uint32_t slot) const {
    return inspection_.world.soft(inspection_.world.body_in(slot));
}

std::optional<std::size_t> SoftStory::next_candidate(std::size_t step, bool accepted_only) const {
    for (std::size_t ahead = 1; ahead <= size(); ++ahead) {
        const std::size_t at = (step + ahead) % size();
        if (beat(at) == StoryBeat::accepted || (beat(at) == StoryBeat::rejected && !accepted_only)) return at;
    }
    return std::nullopt;
}

std::string SoftStory::title(std::size_t step) const {
    const Stop& stop = stops_[step];
    if (stop.beat == StoryBeat::summary) return "Result";
    if (stop.beat == StoryBeat::opening) return tallies_[stop.search].title;
    const SoftSearch& search = inspection_.trace.searches[stop.search];
    if (stop.beat == StoryBeat::box_test) {
        const TreeAction action = search.traversal.steps[stop.index].action;
        return fmt::format("Box test {}: {}", stop.index + 1,
                           action == TreeAction::prune   ? "pruned"
                           : action == TreeAction::enter ? "opened"
                                                         : "leaf found");
    }
    const SoftCandidate& candidate = search.candidates[stop.index];
    return fmt::format("{}{}: {}", element_title(candidate.element),
                       candidate.other ? ", " + element_text(*candidate.other) : "",
                       stop.beat == StoryBeat::accepted ? "accepted" : "rejected");
}

std::string SoftStory::summary() const {
    if (inspection_.source == InspectionSource::unpaired)
        return "The broadphase made no such pair in this frame: their boxes are apart, or their filters rule it out.";
    if (tallies_.empty())
        return is_self_
                   ? "Nothing was searched. To make the body meet itself, switch self collision on under Properties."
                   : "Nothing was searched for this pair.";
    SearchTally sum;
    for (const SearchTally& tally : tallies_) {
        sum.box_tests += tally.box_tests;
        sum.candidates += tally.candidates;
        sum.accepted += tally.accepted;
    }
    return fmt::format("{} found {}, and {} accepted. {}", counted(sum.box_tests, "box test"),
                       counted(sum.candidates, "candidate"), counted(sum.accepted, "was", "were"),
                       inspection_.source == InspectionSource::skipped
                           ? "The step skips this pair, so the test was forced."
                           : "Press the right arrow to go through them from the start.");
}

std::string SoftStory::sentence(std::size_t step) const {
    const Stop& stop = stops_[step];
    if (stop.beat == StoryBeat::summary) return summary();
    const SoftSearch& search = inspection_.trace.searches[stop.search];
    if (stop.beat == StoryBeat::opening) return std::string(search_purpose(search.kind));
    if (stop.beat == StoryBeat::box_test) return box_test_sentence(search, search.traversal.steps[stop.index]);
    return candidate_sentence(search.candidates[stop.index]);
}

std::optional<std::pair<ObjectId, ElementKey>> SoftStory::contact(std::size_t step) const {
    const Stop& stop = stops_[step];
    if (stop.beat != StoryBeat::accepted) return std::nullopt;
    const SoftSearch& search = inspection_.trace.searches[stop.search];
    const std::optional<SoftElement>& made = search.candidates[stop.index].contact;
    if (!made) return std::nullopt;
    return std::pair{sides_.at(search.body).object, key_of(*body_in(search.body), *made)};
}

/// Rejected ones are many and dull, so they make way for the accepted.
void SoftStory::draw_candidates(const SoftSearch& search, std::size_t count, DrawList& list) const {
    const SoftBody& body = *body_in(search.body);
    std::size_t accepted = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const SoftCandidate& candidate = search.candidates[index];
        if (candidate.verdict == CandidateVerdict::accepted) {
            if (++accepted <= most_candidates_drawn) list.add_point(candidate.point, palette::penetration, 6);
        } else if (count - index <= most_candidates_drawn) {
            list.add_point(place_of(body, candidate.element), palette::muted, 3.5F);
        }
    }
    list.add_legend("Accepted", palette::penetration, LegendMark::point);
    list.add_legend(count > most_candidates_drawn ? "Rejected, only the latest" : "Rejected", palette::muted,
                    LegendMark::point);
    list.add_cut_short("accepted candidates", std::min(accepted, most_candidates_drawn), accepted);
}

void SoftStory::draw(std::size_t step, DrawList& list) const {
    const Stop& stop = stops_[step];
    if (stop.beat == StoryBeat::summary) {
        for (const SoftSearch& search : inspection_.trace.searches)
            draw_candidates(search, search.candidates.size(), list);
        return;
    }
    const SoftSearch& search = inspection_.trace.searches[stop.search];
    const SoftBody& body = *body_in(search.body);
    if (is_against_rigid(search)) {
        // A plane's box has no end.
        const Aabb room = bounds_of(body).padded(length(bounds_of(body).half_extents()));
        list.add_box({glm::clamp(search.query_box.min, room.min, room.max),
                      glm::clamp(search.query_box.max, room.min, room.max)},
                     palette::tight_bounds, {1.5F, true});
        list.add_legend("Rigid body's box", palette::tight_bounds, LegendMark::dashed);
    }
    if (stop.beat == StoryBeat::opening) return;
    if (stop.beat == StoryBeat::box_test) {
        const TreeStep& test = search.traversal.steps[stop.index];
        const bool missed = test.action == TreeAction::prune;
        const Colour colour = missed ? palette::separation : palette::normal;
        list.add_box(test.box, colour, {2.5F});
        list.add_box(test.other_box, colour, {2.5F, true});
        list.add_legend(missed ? "Box, pruned" : "Box, hit", colour, LegendMark::box);
        const auto later =
            std::ranges::lower_bound(search.candidates, std::size_t{stop.index}, {}, &SoftCandidate::step);
        draw_candidates(search, static_cast<std::size_t>(later - search.candidates.begin()), list);
        return;
    }
    const SoftCandidate& candidate = search.candidates[stop.index];
    draw_candidates(search, stop.index + 1, list);
    highlight_element(list, body, candidate.element, palette::ink);
    if (candidate.other) highlight_element(list, *body_in(search.other), *candidate.other, palette::selection);
    list.add_label(place_of(body, candidate.element), element_title(candidate.element));
    if (!std::isfinite(candidate.distance)) return;
    const Colour colour = stop.beat == StoryBeat::accepted ? palette::penetration : palette::separation;
    list.add_line(candidate.point, candidate.other_point, colour, {3});
    list.add_label(candidate.other_point, length_text(candidate.distance), colour);
}

}  // namespace narrowscope
