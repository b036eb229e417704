#include "app/ui/tree_panel.hpp"

#include "app/ui/code_view.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array tree_modes{"Trees now", "Insertion", "Reinsertion", "Pair search"};

struct TreeEventWords {
    const char* select = "";
    const char* never = "";
    const char* last = "";
};

/// In the order of `TreeEvent`.
constexpr std::array<TreeEventWords, 3> tree_event_words{{
    {"Select a body, here or in the viewport, to step through the insertion of its leaf.", "has no leaf.",
     "last got a new leaf in frame"},
    {"Select a body that has moved, to see what happened when it outgrew its leaf.",
     "has not outgrown a leaf so far: play on, or select a body that has moved.", "last outgrew its leaf in frame"},
    {"Select two bodies (Ctrl+click) to step through the search that paired them.",
     "are not a pair: their leaves are apart, or filters or motion types forbid it.", "were paired in frame"},
}};

/// The body selected last, or for a search the selected pair.
ObjectPair tree_subject(const Session& session, TreeEvent event) {
    if (event == TreeEvent::search) return session.selected_pair().value_or(ObjectPair{});
    const std::vector<ObjectId>& selected = session.selection().objects;
    return !selected.empty() && session.live().body_of(selected.back()).valid() ? ObjectPair{selected.back(), {}}
                                                                                : ObjectPair{};
}

void point_at_tree_node(Ui& ui, const TreeDiagram& diagram, NodeIndex node) {
    const DynamicTree::Node& contents = diagram.tree().node(node);
    const bool bounded = largest_component(contents.box.half_extents()) < plane_reach / 4;
    tooltip(fmt::format("Depth {}: {}\n{}", diagram.place(node).depth, node_text(ui.session.live(), diagram, node),
                        bounded ? fmt::format("Surface area {}", area_text(contents.box.surface_area()))
                                : "Endless: it holds a plane"));
    if (bounded && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.frame_request = contents.box;
    if (!contents.is_leaf()) return;

    const ObjectId object = object_of_leaf(ui.session.live(), diagram.tree(), node);
    ui.next_hover = {object};
    if (ImGui::IsItemDeactivated() && ImGui::GetMouseDragDelta(ImGuiMouseButton_Left).x == 0)
        ImGui::GetIO().KeyCtrl ? ui.session.toggle_selected(object) : ui.session.select(object);
}

}  // namespace

void TreePanel::refresh(const Session& session) {
    const std::tuple key{session.version(), mode_, session.busy()};
    const bool same_subject = std::exchange(shown_key_, key) == key;
    if (same_subject && shown_every_test_ == every_test_) return;
    shown_every_test_ = every_test_;
    trees_ = diagrams_of(session.world().broadphase());
    steps_.clear();
    step_ = 0;
    followed_step_ = -1;
    if (mode_ == 0 || session.busy()) return;

    const ObjectPair subject = tree_subject(session, event());
    has_subject_ = subject.a.valid();
    if (!has_subject_) return;
    const TreeInspection inspection = inspect_trees(session.live(), subject.a, subject.b);
    event_frame_ = inspection.last_frame_of(event());
    if (!same_subject && inspection.trace.search) shown_every_test_ = every_test_ = is_short_search(inspection);
    steps_ = event() == TreeEvent::search ? search_story(session.live(), inspection, every_test_)
                                          : leaf_story(session.live(), inspection, event());
}

void TreePanel::show_stepper(Ui& ui) {
    const int last = static_cast<int>(steps_.size()) - 1;
    if (ui.iteration_request) step_ = *std::exchange(ui.iteration_request, std::nullopt) - 1;
    step_ += std::exchange(ui.iteration_steps, 0);
    if (icon_button(ui, "tree/previous", icon::previous, "Previous step (←)")) --step_;
    ImGui::SameLine(0, ui.theme.px(2));
    step_ = std::clamp(step_, 0, last);
    ImGui::SetNextItemWidth(ui.theme.px(200));
    ImGui::SliderInt("##tree step", &step_, 0, last, "", ImGuiSliderFlags_NoInput);
    ImGui::SameLine(0, ui.theme.px(2));
    if (icon_button(ui, "tree/next", icon::next, "Next step (→)")) step_ = std::min(step_ + 1, last);
    ImGui::SameLine();
    text(fmt::format("Step {} of {}, frame {}", step_ + 1, last + 1, ui.session.frame()), ui.theme.muted);
    if (event() != TreeEvent::search) return;
    ImGui::SameLine(0, ui.theme.px(16));
    ImGui::Checkbox("Every test", &every_test_);
    name_item(ui, "tree/every test");
    tooltip("Also step through the parts of the search that cannot reach this pair");
}

void TreePanel::show_offer(Ui& ui) const {
    Session& session = ui.session;
    const auto say = [&](std::string_view words) {
        ImGui::AlignTextToFramePadding();
        muted_text(ui, words);
    };
    if (mode_ == 0) {
        say("Point at a node to see its box. Click a leaf to select it; the wheel zooms.");
        return;
    }
    const TreeEventWords& words = tree_event_words[static_cast<std::size_t>(event())];
    if (session.busy() || !has_subject_) {
        say(session.seek_target() ? "Going to that frame…"
            : session.playing()   ? "Pause (Space) to step through it."
                                  : words.select);
        return;
    }
    const ObjectPair subject = tree_subject(session, event());
    const std::string names =
        session.name_of(subject.a) + (subject.b.valid() ? " and " + session.name_of(subject.b) : "");
    if (!event_frame_) {
        say(fmt::format("{} {}", names, words.never));
        return;
    }
    if (primary_button(ui, fmt::format("Go to frame {}", *event_frame_).c_str())) session.begin_seek(*event_frame_);
    name_item(ui, "tree/go");
    ImGui::SameLine();
    say(fmt::format("{} {} {}.", names, words.last, *event_frame_));
}

TreeEmphasis TreePanel::emphasis(const Ui& ui, const TreeDiagrams& trees) const {
    TreeEmphasis result{.follow = followed_step_ != step_};
    const auto add = [&](const std::vector<TreeMark>& marks) {
        result.marks.insert(result.marks.end(), marks.begin(), marks.end());
    };
    if (stepping()) {
        add(steps_[static_cast<std::size_t>(step_)].marks);
        for (const TreeStoryStep& step : std::span(steps_).first(static_cast<std::size_t>(step_) + 1))
            result.pruned.insert(result.pruned.end(), step.pruned.begin(), step.pruned.end());
    } else {
        result.follow = false;
        for (const ObjectId object : ui.session.selection().objects)
            add(marks_of_body(trees, ui.session.live().body_of(object)));
    }
    if (trees[hovered_.fixed]->has(hovered_.index)) {
        add(marks_of_node(trees, hovered_));
    } else if (!stepping()) {
        for (const ObjectId object : {ui.hover.a, ui.hover.b})
            add(marks_of_body(trees, ui.session.live().body_of(object)));
    }
    return result;
}

void TreePanel::show_diagrams(Ui& ui, DrawList& marks) {
    const TreeDiagrams& trees = stepping() ? steps_[static_cast<std::size_t>(step_)].trees : trees_;
    const TreeEmphasis emphasised = emphasis(ui, trees);
    followed_step_ = step_;
    draw_tree_marks(marks, ui.session, emphasised.marks);

    // The fuller tree gets more room, in coarse steps, so that the divide stays put while the scene plays.
    const std::size_t moving = trees_[0]->tree().leaf_count();
    const std::size_t resting = trees_[1]->tree().leaf_count();
    const float share = moving > 2 * resting + 4 ? 0.68F : resting > 2 * moving + 4 ? 0.32F : 0.5F;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const TreeNode before = std::exchange(hovered_, {});
    for (const bool fixed : {false, true}) {
        if (fixed) ImGui::SameLine();
        const float width = fixed ? ImGui::GetContentRegionAvail().x : std::floor(share * room.x);
        const NodeIndex node = canvases_[fixed].show(ui, *trees[fixed], fixed, emphasised, {width, room.y});
        if (node == no_node) continue;
        hovered_ = {fixed, node};
        point_at_tree_node(ui, *trees[fixed], node);
    }
    if (hovered_ != before) ui.animating = true;
}

void TreePanel::show(Ui& ui, DrawList& marks) {
    segmented(ui, "tree mode", tree_modes, mode_, ui.theme.px(350));
    refresh(ui.session);
    ImGui::SameLine(0, ui.theme.px(12));
    stepping() ? show_stepper(ui) : show_offer(ui);
    if (stepping()) {
        // Room for two lines, so that the diagrams stay still from step to step.
        const float bottom = ImGui::GetCursorPosY() + 2 * ImGui::GetTextLineHeight() + ui.theme.px(2);
        wrapped_text(steps_[static_cast<std::size_t>(step_)].sentence, ui.theme.text);
        ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY() - ui.theme.px(4), bottom));
    }
    // The button above may have moved to another frame.
    refresh(ui.session);
    if (const float width = 0.92F * code_size(ui).x; stepping() && ImGui::GetContentRegionAvail().x > 2.5F * width) {
        ImGui::BeginChild("tree code", {width, 0});
        show_listing(ui, {steps_[static_cast<std::size_t>(step_)].line});
        ImGui::EndChild();
        ImGui::SameLine();
    }
    show_diagrams(ui, marks);
}

}  // namespace narrowscope::ui
