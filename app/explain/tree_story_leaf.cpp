/// Insertion and reinsertion.
#include "app/explain/tree_story.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

std::string_view cause_text(LeafCause cause) {
    switch (cause) {
    case LeafCause::added: return "has no leaf yet, so its box is inserted into the moving tree";
    case LeafCause::woken: return "is active again, so its leaf goes from the fixed tree to the moving one";
    case LeafCause::teleported: return "has jumped clear of its leaf, which is removed and replaced by an unpadded one";
    case LeafCause::rested: return "went a whole step without moving, so its leaf goes to the fixed tree";
    case LeafCause::moved: return "no longer fits in its leaf, so the leaf is taken out and reinserted";
    case LeafCause::drifted: return "no longer fits in its leaf, which in a tree this large is resized where it is";
    }
    return "";
}

class LeafNarrator {
public:
    LeafNarrator(const LiveScene& run, const TreeInspection& inspection)
        : run_(run), operations_(inspection.trace.operations), name_(run.name_of(inspection.trace.body)),
          trees_(diagrams_of(inspection.world.broadphase())) {}

    std::vector<TreeStoryStep> tell() {
        for (auto operation = operations_.rbegin(); operation != operations_.rend(); ++operation)
            show_tree(operation->in_fixed_tree, operation->before);
        introduce();
        for (const TreeOperation& operation : operations_) {
            if (operation.cause == LeafCause::drifted) {
                joined_ = true;
                show_tree(operation.in_fixed_tree, operation.after);
            }
            for (const TreeStep& step : operation.trace.steps)
                tell_step(operation, step);
            show_tree(operation.in_fixed_tree, operation.after);
        }
        conclude();
        return std::move(steps_);
    }

private:
    void show_tree(bool fixed, const DynamicTree& tree) { trees_[fixed] = std::make_shared<TreeDiagram>(tree); }
    void say(std::string_view line, std::string sentence, std::vector<TreeMark> marks) {
        steps_.push_back({std::move(sentence), trees_, std::move(marks), {}, line});
    }

    [[nodiscard]] TreeMark new_leaf() const {
        const TreeOperation& last = operations_.back();
        return {{last.in_fixed_tree, joined_ ? last.leaf : no_node},
                last.after.node(last.leaf).box,
                palette::shape_a,
                "New leaf"};
    }

    void introduce() {
        const TreeOperation& first = operations_.front();
        std::vector<TreeMark> marks;
        if (first.cause != LeafCause::added)
            marks.push_back({{first.in_fixed_tree, first.leaf},
                             first.before.node(first.leaf).box,
                             palette::penetration,
                             "Old leaf",
                             true});
        marks.push_back({{}, operations_.back().box, palette::ink, "The body's box"});
        say("leaf-box", fmt::format("{} {}.", name_, cause_text(first.cause)), std::move(marks));
    }

    void tell_removal(const TreeOperation& operation, const TreeStep& step) {
        const bool fixed = operation.in_fixed_tree;
        DynamicTree without = operation.before;
        without.remove(operation.leaf);
        show_tree(fixed, without);
        const TreeMark old{{}, step.box, palette::penetration, "Old leaf", true};
        if (step.other == no_node) {
            say("leaf-remove", "It was the only leaf, so taking it out leaves the tree empty.", {old});
            return;
        }
        say("leaf-remove",
            fmt::format("The leaf is taken out, and its sibling, {}, takes the place of their parent.",
                        node_text(run_, TreeDiagram(operation.before), step.other)),
            {{{fixed, step.other}, step.other_box, palette::shape_b, "Sibling"}, old});
    }

    void tell_descent(bool fixed, const TreeStep& step) {
        const auto offset_to = [&](const Aabb& box) {
            const Vec3 offset = abs(box.centre() - new_leaf().box.centre());
            return length_text(offset.x + offset.y + offset.z);
        };
        say("leaf-descend",
            fmt::format(
                "The new leaf goes down to {}, whose centre is the nearer: {} against {}, summed over the axes.",
                node_text(run_, *trees_[fixed], step.node), offset_to(step.box), offset_to(step.other_box)),
            {{{fixed, step.node}, step.box, palette::separation, "Nearer child"},
             {{fixed, step.other}, step.other_box, palette::muted, "Farther child", true},
             new_leaf()});
    }

    void tell_step(const TreeOperation& operation, const TreeStep& step) {
        const bool fixed = operation.in_fixed_tree;
        if (step.action == TreeAction::detach) {
            tell_removal(operation, step);
        } else if (step.action == TreeAction::descend) {
            tell_descent(fixed, step);
        } else if (step.action == TreeAction::join) {
            joined_ = true;
            show_tree(fixed, operation.after);
            say("leaf-join",
                fmt::format("The way down ends at {}, so a new branch is made over the two.",
                            node_text(run_, *trees_[fixed], step.other)),
                {{{fixed, step.node}, step.box, palette::separation, "New branch"},
                 {{fixed, step.other}, step.other_box, palette::shape_b, "Sibling"},
                 new_leaf()});
        } else {
            tell_ancestor(fixed, step);
        }
    }

    void tell_ancestor(bool fixed, const TreeStep& step) {
        const bool changed = step.action == TreeAction::refit;
        std::string_view outcome = joined_ ? "grows to hold the new leaf" : "shrinks to fit what is left in it";
        if (operations_.back().cause == LeafCause::drifted) outcome = "is refitted around its two children";
        if (!changed) outcome = "needs no change, so refitting stops";
        std::vector<TreeMark> marks{
            {{fixed, step.node}, step.box, palette::separation, changed ? "Refitted box" : "Unchanged box"}};
        if (joined_) marks.push_back(new_leaf());
        say("leaf-refit", fmt::format("One level up, {} {}.", node_text(run_, *trees_[fixed], step.node), outcome),
            std::move(marks));
    }

    void conclude() {
        joined_ = true;
        const TreeOperation& last = operations_.back();
        const TreeDiagram& after = *trees_[last.in_fixed_tree];
        const bool padded = last.cause == LeafCause::moved || last.cause == LeafCause::drifted;
        const std::string_view padding = padded ? ", padded and stretched along its velocity," : "";
        const int depth = after.place(last.leaf).depth;
        say("leaf-done",
            fmt::format("The leaf of {}{} is now {}; the height went from {} to {}, and the cost from {} to {}.", name_,
                        padding, depth == 0 ? "the root" : fmt::format("at depth {}", depth), last.before.height(),
                        after.height(), area_text(last.before.cost()), area_text(after.cost())),
            {new_leaf()});
    }

    const LiveScene& run_;
    const std::vector<TreeOperation>& operations_;
    std::string_view name_;
    TreeDiagrams trees_;
    bool joined_ = false;
    std::vector<TreeStoryStep> steps_;
};

}  // namespace

std::vector<TreeStoryStep> leaf_story(const LiveScene& run, const TreeInspection& inspection, TreeEvent event) {
    assert(event != TreeEvent::search);
    if (inspection.last_frame_of(event) != inspection.world.frame()) return {};
    return LeafNarrator(run, inspection).tell();
}

}  // namespace narrowscope
