#include "app/explain/pair_export.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/microscope.hpp"
#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

bool show_algorithm_choice(Ui& ui, MicroscopeState& state, const LeafTrace& leaf) {
    bool changed = false;
    field_label(ui, "Algorithm");
    if (!ImGui::BeginCombo("##algorithm", std::string(title_of(state.examination.algorithm)).c_str())) {
        name_item(ui, "microscope/force-algorithm");
        return false;
    }
    for (const Algorithm algorithm : algorithms_for(type_of(leaf.a.shape), type_of(leaf.b.shape))) {
        if (!ImGui::Selectable(std::string(title_of(algorithm)).c_str(), algorithm == state.examination.algorithm))
            continue;
        state.experiment.algorithm = algorithm;
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

bool show_search_settings(Ui& ui, MicroscopeState& state) {
    SearchSettings& search = state.experiment.search;
    constexpr std::array starts{"Cold", "Warm", "Direction"};
    int start = search.start_direction ? 2 : state.experiment.warm ? 1 : 0;
    field_label(ui, "Start",
                "Cold starts along the line of centres. Warm starts from the last frame's cache, or from a first run "
                "where there is none.");
    bool changed = segmented(ui, "microscope/start", starts, start);
    if (changed) {
        state.experiment.warm = start == 1;
        search.start_direction = start == 2 ? std::optional(y_axis) : std::nullopt;
    }
    if (search.start_direction) {
        changed |= vector_field(ui, "Direction", *search.start_direction,
                                {.lowest = -1, .highest = 1, .tip = "In world axes. Zero counts as +X."});
        if (!is_finite(*search.start_direction)) search.start_direction = y_axis;
    }

    int digits = static_cast<int>(std::lround(-std::log10(search.tolerance)));
    field_label(ui, "Tolerance", "How close the bounds must come, as a share of the smaller shape's size.");
    if (ImGui::SliderInt("##tolerance", &digits, 1, 14, "1e-%d", ImGuiSliderFlags_AlwaysClamp)) {
        search.tolerance = std::pow(10.0, -digits);
        changed = true;
    }
    field_label(ui, "Iteration cap", "For each algorithm that runs.");
    changed |= ImGui::SliderInt("##cap", &search.max_iterations, 1, 256, "%d",
                                ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
    name_item(ui, "microscope/cap");
    if (state.examination.algorithm == Algorithm::bepu) {
        const Real least = 0;
        const Real most = 0.5;
        field_label(ui, "Margin", "Each shape's margin in BEPU's tester.");
        changed |= ImGui::SliderScalar("##margin", ImGuiDataType_Double, &search.margin, &least, &most, "%.3f m",
                                       ImGuiSliderFlags_AlwaysClamp);
    }
    return changed;
}

/// Returns whether the number changed to one that the shape has.
bool show_part_number(Ui& ui, const char* caption, const PlacedShape& whole, Part& part, std::int32_t Part::*level) {
    if (part.*level < 0) return false;
    Part wanted = part;
    field_label(ui, caption, "Any that the shape has, tested or not.");
    ImGui::PushID(caption);
    const bool changed = ImGui::InputInt("##number", &(wanted.*level));
    ImGui::PopID();
    if (!changed || wanted.*level < 0) return false;
    // Another child may or may not be a surface.
    if (level == &Part::child && !find_part(whole, wanted))
        wanted.triangle = find_part(whole, {wanted.child, -1}) ? -1 : 0;
    if (!find_part(whole, wanted)) return false;
    part = wanted;
    return true;
}

void copy_pair_text(Ui& ui, const std::string& words, const char* what) {
    ImGui::SetClipboardText(words.c_str());
    ui.notice = fmt::format("Copied the pair as {}", what);
}

}  // namespace

SearchSettings forced_search(const MicroscopeState& state, const Pose& a) {
    if (!state.experiment.enabled) return {};
    SearchSettings search = state.experiment.search;
    if (search.start_direction)
        search.start_direction = conjugate(a.rotation) * unit_or(*search.start_direction, x_axis);
    return search;
}

void show_experiment(Ui& ui, MicroscopeState& state) {
    const LeafTrace* leaf = state.walk->leaf();
    if (leaf == nullptr) return muted_text(ui, state.examination.reason);
    bool changed = show_algorithm_choice(ui, state, *leaf);
    changed |= show_search_settings(ui, state);
    if (changed) state.experiment.enabled = true;
    if (state.experiment.enabled) {
        if (ImGui::Button("Back to what the simulation ran")) {
            state.experiment = {};
            changed = true;
        }
        name_item(ui, "microscope/unforce");
    }
    if (changed) state.version.reset();
    const FontScope font(ui.theme.fonts.small);
    muted_text(ui, "A change here runs the pair once more, on its own. The simulation is not affected.");
}

void show_parts(Ui& ui, MicroscopeState& state, const PairInspection& inspection) {
    const PairTrace& trace = state.walk->trace();
    const auto follow = [&state](std::optional<PartPair> parts) {
        state.parts = parts;
        state.world.following = state.minkowski.following = true;
        state.version.reset();
    };
    PartPair parts{state.walk->leaf()->a.part, state.walk->leaf()->b.part};
    bool changed = show_part_number(ui, "A's child", *inspection.a, parts.a, &Part::child);
    changed |= show_part_number(ui, "A's triangle", *inspection.a, parts.a, &Part::triangle);
    changed |= show_part_number(ui, "B's child", *inspection.b, parts.b, &Part::child);
    changed |= show_part_number(ui, "B's triangle", *inspection.b, parts.b, &Part::triangle);
    if (changed) follow(parts);
    bool nearest = !state.parts;
    if (ImGui::Checkbox("Follow the nearest or deepest", &nearest))
        follow(nearest ? std::nullopt : std::optional(parts));

    heading(ui, fmt::format("{} visited, {} tested", counted(trace.nodes_visited, "node"),
                            counted(trace.leaves_tested, "pair")));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(trace.leaves.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const LeafTrace& leaf = trace.leaves[static_cast<std::size_t>(index)];
            const PartPair tested{leaf.a.part, leaf.b.part};
            const Separation& answer = leaf.separation;
            ImGui::PushID(index);
            if (list_row(ui, answer.distance < 0 ? icon::circle : icon::ring, colour_of_distance(answer.distance),
                         parts_text(tested),
                         (measures_distance(answer.termination) ? "" : "≥ ") + length_text(answer.distance),
                         &leaf == state.walk->leaf()))
                follow(tested);
            ImGui::PopID();
        }
    }
    if (trace.leaves_tested > trace.leaves.size())
        muted_text(ui, fmt::format("Only {} are listed.", trace.leaves.size()));
}

void show_copy_menu(Ui& ui, const MicroscopeState& state, const PairInspection& inspection) {
    if (icon_button(ui, "microscope/copy", icon::copy, "Copy this pair, or paste one")) ImGui::OpenPopup("copy-pair");
    if (!ImGui::BeginPopup("copy-pair")) return;
    const auto item = [&ui](const char* name, const char* label, bool enabled) {
        const bool chosen = ImGui::MenuItem(label, nullptr, false, enabled);
        name_item(ui, name);
        return chosen;
    };
    const auto line = [&] { return pair_line_of(ui.session.scene(), inspection); };
    const bool rigid = inspection.trace != nullptr;
    if (item("microscope/copy-line", "Copy as a line for narrowscope pair", rigid))
        copy_pair_text(ui, pair_line_text(line()) + "\n", "a line");
    if (item("microscope/copy-scene", "Copy as a scene", rigid)) copy_pair_text(ui, pair_scene_text(line()), "a scene");
    if (item("microscope/copy-test", "Copy as a Catch2 test", rigid)) {
        const PairQueryOptions options{.algorithm = state.experiment.algorithm,
                                       .search = forced_search(state, inspection.a->pose)};
        copy_pair_text(ui, pair_test_text(line(), options), "a test");
    }
    ImGui::Separator();
    if (item("microscope/paste", "Paste a pair's line", true)) paste_pair(ui);
    ImGui::EndPopup();
}

void paste_pair(Ui& ui) {
    const char* clipboard = ImGui::GetClipboardText();
    ui.pasted_pair = clipboard != nullptr ? clipboard : "";
}

}  // namespace narrowscope::ui
