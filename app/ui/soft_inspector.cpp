#include "app/ui/soft_inspector.hpp"

#include "app/explain/wording.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/soft_inspector_state.hpp"
#include "app/ui/viewport.hpp"

namespace narrowscope::ui {
namespace {

enum SoftBodyTab : std::uint8_t { properties_tab, elements_tab, solver_tab, self_collision_tab };

bool is_soft_object(const Session& session, ObjectId id) {
    return session.world().soft(session.live().body_of(id)) != nullptr;
}

void follow_selection(SoftInspectorState& state, const Selection& selection) {
    if (selection == state.selection) return;
    if (selection.objects != state.selection.objects) {
        state.step.reset();
        state.residual.reset();
        state.pair_tab = 0;
        state.body_tab = properties_tab;
    }
    if (selection.element) {
        state.body_tab = elements_tab;
        state.listed = selection.element->kind;
    }
    state.selection = selection;
}

/// The Tree tab's steps, if it shows any, keep the viewport to themselves.
void show_steps_in_viewport(Ui& ui, SoftInspectorState& state, ObjectPair pair, Viewport& viewport) {
    DrawList unseen;
    show_soft_steps(ui, state, pair, std::exchange(viewport.marks_stand_alone, true) ? unseen : viewport.panel_marks);
}

void show_one_soft_body(Ui& ui, SoftInspectorState& state, PropertiesPanel& properties, Viewport& viewport) {
    const ObjectId object = state.selection.objects[0];
    // Leaving the elements drops the selected one, whose marks would crowd the other tabs' own.
    if (segmented(ui, "soft/tab", std::array{"Properties", "Elements", "Solver", "Self collision"}, state.body_tab))
        ui.session.select(object);
    ImGui::PushID(state.body_tab);
    ImGui::BeginChild("tab");
    switch (state.body_tab) {
    case properties_tab: properties.show(ui); break;
    case elements_tab: show_soft_elements(ui, state, object, viewport.tool); break;
    case solver_tab: show_soft_solver(ui, state, object); break;
    default: show_steps_in_viewport(ui, state, {object, object}, viewport); break;
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void show_soft_pair_heading(Ui& ui, ObjectPair pair) {
    const Session& session = ui.session;
    const World& world = session.world();
    const FontScope font(ui.theme.fonts.bold);
    const float half = ImGui::GetContentRegionAvail().x / 2;
    ImVec2 pen = ImGui::GetCursorScreenPos();
    for (const bool is_a : {true, false}) {
        const std::string words = (is_a ? "A  " : "B  ") + session.name_of(is_a ? pair.a : pair.b);
        const float width = std::min(text_size(words).x, half - ui.theme.px(10));
        draw_fitted_text(pen, width, words, ui.theme.legible(is_a ? palette::shape_a : palette::shape_b));
        pen.x += width + ui.theme.px(18);
    }
    ImGui::Dummy({1, ImGui::GetFontSize()});

    const ShapeType a = world.type(session.live().body_of(pair.a));
    const ShapeType b = world.type(session.live().body_of(pair.b));
    const DispatchCell cell = world.settings().narrowphase.table.at(a, b);
    text(title_of(cell.algorithm));
    tooltip(dispatch_reason(cell, a, b));
}

void show_pair_with_soft_body(Ui& ui, SoftInspectorState& state, ObjectPair pair, Viewport& viewport) {
    show_soft_pair_heading(ui, pair);
    segmented(ui, "soft/tab", std::array{"Steps", "Contacts", "Solver"}, state.pair_tab);
    ImGui::PushID(state.pair_tab);
    ImGui::BeginChild("pair tab");
    if (state.pair_tab == 0) show_steps_in_viewport(ui, state, pair, viewport);
    if (state.pair_tab == 1) show_soft_pair_contacts(ui, pair);
    for (const ObjectId object : {pair.a, pair.b}) {
        if (state.pair_tab != 2 || !is_soft_object(ui.session, object)) continue;
        ImGui::PushID(object == pair.a ? "a" : "b");
        show_soft_solver(ui, state, object);
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::PopID();
}

}  // namespace

void show_remark(Ui& ui, std::string_view words) {
    ui.cover(words);
    const FontScope font(ui.theme.fonts.small);
    muted_text(ui, words);
}

bool inspects_soft_body(const Session& session) {
    const std::vector<ObjectId>& objects = session.selection().objects;
    return (objects.size() == 1 || session.selected_pair()) &&
           std::ranges::any_of(objects, [&](ObjectId id) { return is_soft_object(session, id); });
}

SoftInspector::SoftInspector() : state_(std::make_unique<SoftInspectorState>()) {}
SoftInspector::~SoftInspector() = default;

void SoftInspector::open_tab(const Session& session, bool solver) {
    state_->selection = {};
    follow_selection(*state_, session.selection());
    if (!solver) return;
    state_->body_tab = solver_tab;
    state_->pair_tab = 2;
}

void SoftInspector::show(Ui& ui, PropertiesPanel& properties, Viewport& viewport) {
    follow_selection(*state_, ui.session.selection());
    if (const std::optional<ObjectPair> pair = ui.session.selected_pair())
        show_pair_with_soft_body(ui, *state_, *pair, viewport);
    else
        show_one_soft_body(ui, *state_, properties, viewport);
}

}  // namespace narrowscope::ui
