/// The traversal that found a pair.
#include "app/explain/tree_story.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

std::string gap_text(const Aabb& a, const Aabb& b) {
    const Vec3 gaps = glm::max(a.min - b.max, b.min - a.max);
    int axis = gaps.x >= gaps.y ? 0 : 1;
    if (gaps.z > gaps[axis]) axis = 2;
    return fmt::format("{} apart along {}", length_text(gaps[axis]), "xyz"[axis]);
}

/// Tells both kinds of search as tests of a node of the moving tree against a node of the searched tree.
class SearchNarrator {
public:
    SearchNarrator(const LiveScene& run, const TreeInspection& inspection)
        : run_(run), search_(*inspection.trace.search), trees_(diagrams_of(inspection.world.broadphase())),
          moving_(*trees_[0]), searched_(*trees_[search_.in_fixed_tree]), followed_(inspection.trace.body),
          partner_(inspection.trace.partner) {
        if (search_.seeker == partner_ || moving_.leaf_of(followed_.index) == no_node) std::swap(followed_, partner_);
        followed_leaf_ = moving_.leaf_of(followed_.index);
        partner_leaf_ = searched_.leaf_of(partner_.index);
        for (const TreeStep& step : search_.trace.steps) {
            tests_.push_back(search_.seeker.valid() ? TreeStep{step.action, followed_leaf_, step.node,
                                                               moving_.tree().node(followed_leaf_).box, step.box}
                                                    : step);
        }
    }

    std::vector<TreeStoryStep> tell(bool every_test) {
        introduce();
        for (std::size_t index = 0; index < tests_.size(); ++index) {
            const TreeStep& test = tests_[index];
            const std::size_t folded = every_test || leads_to_pair(test) ? 0 : tests_below(index);
            tell_test(test, folded);
            for (const TreeStep& told : std::span(tests_).subspan(index, folded + 1))
                note_pruning(told);
            index += folded;
        }
        const auto pruned = static_cast<std::size_t>(std::ranges::count(tests_, TreeAction::prune, &TreeStep::action));
        say("search-done",
            fmt::format(
                "The search took {}, of which {} pruned; the filters admit {} and {}, so they join the pair cache.",
                counted(tests_.size(), "box test"), pruned, run_.name_of(followed_), run_.name_of(partner_)),
            leaves());
        return std::move(steps_);
    }

private:
    void say(std::string_view line, std::string sentence, std::vector<TreeMark> marks) {
        steps_.push_back({std::move(sentence), trees_, std::move(marks), {}, line});
    }

    [[nodiscard]] std::vector<TreeMark> leaves() const {
        const bool in_order =
            run_.world.broadphase().proxy(followed_.index).rank < run_.world.broadphase().proxy(partner_.index).rank;
        return {{{search_.in_fixed_tree, partner_leaf_},
                 searched_.tree().node(partner_leaf_).box,
                 in_order ? palette::shape_b : palette::shape_a,
                 in_order ? "Leaf of B" : "Leaf of A"},
                {{false, followed_leaf_},
                 moving_.tree().node(followed_leaf_).box,
                 in_order ? palette::shape_a : palette::shape_b,
                 in_order ? "Leaf of A" : "Leaf of B"}};
    }

    void introduce() {
        const std::string_view name = run_.name_of(followed_);
        if (search_.seeker.valid()) {
            say("search-start",
                fmt::format("The leaf of {} has changed, so its box is sent down the {} tree to find what it overlaps.",
                            name, search_.in_fixed_tree ? "fixed" : "moving"),
                leaves());
        } else {
            say("search-start",
                fmt::format("Many leaves changed, so the whole moving tree is walked against {}; what is pruned for {} "
                            "is crossed out.",
                            search_.in_fixed_tree ? "the fixed tree" : "itself", name),
                leaves());
        }
    }

    /// Whether the two nodes hold the two leaves. A tree against itself may meet them in either order.
    [[nodiscard]] bool leads_to_pair(const TreeStep& test) const {
        if (moving_.holds(test.node, followed_leaf_) && searched_.holds(test.other, partner_leaf_)) return true;
        return !search_.in_fixed_tree && moving_.holds(test.other, followed_leaf_) &&
               moving_.holds(test.node, partner_leaf_);
    }

    /// The walk is depth first, so the tests that one opens follow it directly.
    [[nodiscard]] std::size_t tests_below(std::size_t index) const {
        const TreeStep& top = tests_[index];
        std::size_t end = index + 1;
        while (end < tests_.size() && moving_.holds(top.node, tests_[end].node) &&
               searched_.holds(top.other, tests_[end].other))
            ++end;
        return end - index - 1;
    }

    [[nodiscard]] std::string sentence_for(const TreeStep& test, std::size_t folded) const {
        const std::string first = node_text(run_, moving_, test.node);
        const std::string rest =
            folded > 0 ? fmt::format(" (a detour of {}, which cannot find this pair)", counted(folded, "test")) : "";
        if (!search_.in_fixed_tree && test.node == test.other) {
            if (test.action == TreeAction::report) return "The box meets its own leaf, which makes no pair.";
            return fmt::format("Leaves within {} may overlap each other, so it is opened{}.", first, rest);
        }
        std::string second = node_text(run_, searched_, test.other);
        if (search_.in_fixed_tree && second == "the root") second = "the fixed tree's root";
        const std::string both = fmt::format("The boxes of {} and {}", first, second);
        if (test.action == TreeAction::prune) {
            const std::size_t saved = moving_.place(test.node).leaves() * searched_.place(test.other).leaves();
            return fmt::format("{} are {}: pruned, which rules out {}.", both, gap_text(test.box, test.other_box),
                               counted(saved, "pair"));
        }
        if (test.action == TreeAction::enter)
            return fmt::format("{} overlap, so the search goes down a level{}.", both, rest);
        return fmt::format("{} overlap: {}.", both,
                           leads_to_pair(test) ? "the pair is found" : "another candidate pair");
    }

    void tell_test(const TreeStep& test, std::size_t folded) {
        const TreeNode first{false, test.node};
        const TreeNode second{search_.in_fixed_tree, test.other};
        const bool pruned = test.action == TreeAction::prune;
        std::vector<TreeMark> marks{{second, test.other_box, pruned ? palette::penetration : palette::separation,
                                     pruned ? "Missed: pruned" : "Overlaps", pruned}};
        if (first != second) marks.push_back({first, test.box, palette::ink, "Tested against"});
        say(pruned                             ? "search-prune"
            : test.action == TreeAction::enter ? "search-enter"
                                               : "search-report",
            sentence_for(test, folded), std::move(marks));
    }

    void note_pruning(const TreeStep& test) {
        if (test.action != TreeAction::prune) return;
        if (moving_.holds(test.node, followed_leaf_))
            steps_.back().pruned.push_back({search_.in_fixed_tree, test.other});
        else if (!search_.in_fixed_tree && moving_.holds(test.other, followed_leaf_))
            steps_.back().pruned.push_back({false, test.node});
    }

    const LiveScene& run_;
    const PairSearch& search_;
    TreeDiagrams trees_;
    const TreeDiagram& moving_;
    const TreeDiagram& searched_;
    BodyId followed_;  ///< Always in the moving tree.
    BodyId partner_;
    NodeIndex followed_leaf_ = no_node;
    NodeIndex partner_leaf_ = no_node;
    std::vector<TreeStep> tests_;
    std::vector<TreeStoryStep> steps_;
};

}  // namespace

bool is_short_search(const TreeInspection& inspection) {
    constexpr std::size_t longest = 30;
    return inspection.trace.search && inspection.trace.search->trace.steps.size() <= longest;
}

std::vector<TreeStoryStep> search_story(const LiveScene& run, const TreeInspection& inspection, bool every_test) {
    // A changed leaf also meets the partners that it has had all along.
    if (inspection.last_frame_of(TreeEvent::search) != inspection.world.frame()) return {};
    assert(inspection.trace.search);
    return SearchNarrator(run, inspection).tell(every_test);
}

}  // namespace narrowscope
