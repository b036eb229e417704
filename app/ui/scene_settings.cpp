#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

void show_next_step(const Ui& ui, const char* glyph, std::string_view advice) {
    draw_text(ImGui::GetCursorScreenPos() + ImVec2{ui.theme.px(8) - text_size(glyph).x / 2, 0}, glyph, ui.theme.accent);
    ImGui::Indent(ui.theme.px(24));
    wrapped_text(advice, ui.theme.text);
    ImGui::Unindent(ui.theme.px(24));
}

}  // namespace

void show_scene_settings(Ui& ui) {
    const Scene& scene = ui.session.scene();
    {
        const FontScope font(ui.theme.fonts.title);
        wrapped_text(scene.title.empty() ? "Scene" : scene.title, ui.theme.text);
    }
    if (!scene.description.empty()) muted_text(ui, scene.description);

    heading(ui, "Try this");
    if (ui.session.capture()) {
        show_next_step(ui, icon::flag, "Click a finding, in the Timeline tab, to go to its frame and its pair.");
        show_next_step(ui, icon::link, "Click a body and Ctrl+click another. Compare then lists each engine's answer.");
        show_next_step(ui, icon::step_forward, "Space plays. Comma and full stop step a frame.");
        return;
    }
    if (scene.robot)
        show_next_step(ui, icon::sliders, "Pose the robot in the Robot tab, and drag obstacles in from the left.");
    else
        show_next_step(ui, icon::pointer, "Click a body to edit it, or drag it about.");
    show_next_step(ui, icon::link,
                   "Ctrl+click a second body, or pick from the Pairs list, to see how the two are tested.");
    if (!scene.soft_bodies.empty())
        show_next_step(ui, icon::grab, "Click a soft body's node to inspect it. G pulls one, P pins, A anchors.");
    if (!scene.queries.empty())
        show_next_step(ui, icon::bolt, "Click a query to see what it hits. Drag either of its ends to aim it.");
    show_next_step(ui, icon::step_forward, "Space pauses. Shift+. steps one phase.");
    show_next_step(ui, icon::keyboard, "Right drag orbits. F1 lists every key.");

    heading(ui, "World");
    WorldSettings settings = scene.settings;
    bool changed = vector_field(ui, "Gravity", settings.gravity, {"m/s²", 0.05});
    Real milliseconds = 1000 * settings.time_step;
    if (number_field(ui, "Time step", milliseconds, {"ms", 0.05, 0.1, 100})) {
        settings.time_step = milliseconds / 1000;
        changed = true;
    }
    changed |= switch_field(ui, "Dynamics", settings.dynamics,
                            "When off, nothing moves and every pair is tested, static ones too.");
    changed |= switch_field(ui, "Sleeping", settings.sleeping,
                            "Lets islands of resting bodies stop until something disturbs them.");

    heading(ui, "Contacts");
    bool full_patch = settings.narrowphase.manifold == ManifoldMode::full_patch;
    if (switch_field(ui, "Full patch", full_patch,
                     "On: clip a whole patch and reuse it while the pair barely moves, as PhysX does. Off: add one "
                     "point a frame, as Bullet does.")) {
        settings.narrowphase.manifold = full_patch ? ManifoldMode::full_patch : ManifoldMode::one_point;
        changed = true;
    }
    changed |= switch_field(ui, "Inner-edge fix", settings.narrowphase.fix_inner_edges,
                            "When off, bodies trip on the edges between a mesh's triangles.");

    heading(ui, "Solver");
    changed |= count_field(ui, "Velocity passes", settings.velocity_iterations,
                           {"", 0.1, 1, 200, "The most sweeps over an island's contacts."});
    changed |= count_field(ui, "Position passes", settings.position_iterations,
                           {"", 0.1, 0, 200, "The most sweeps that push overlapping bodies apart."});
    changed |= count_field(ui, "Soft substeps", settings.soft_substeps, {"", 0.1, 1, 200});
    if (changed) submit(ui, ChangeSettings{settings});
}

}  // namespace narrowscope::ui
