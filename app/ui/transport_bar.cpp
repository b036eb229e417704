#include "app/ui/transport_bar.hpp"

#include "app/playback/session.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

void show_play_button(Ui& ui) {
    Session& session = ui.session;
    const bool seeking = session.seek_target().has_value();
    const char* verb = seeking ? "Stop" : session.playing() ? "Pause" : "Play";
    const std::string label = fmt::format("{}  {}###play", session.busy() ? icon::pause : icon::play, verb);
    if (primary_button(ui, label.c_str(), {ui.theme.px(82), 0})) {
        if (session.busy())
            session.pause();
        else
            session.play();
    }
    name_item(ui, "play");
    tooltip(fmt::format("{} (Space)", verb));
}

void show_speed_menu(Ui& ui) {
    const auto label_of = [](Real speed) { return fmt::format("{:g}×", speed); };
    ImGui::SetNextItemWidth(ui.theme.px(56));
    if (ImGui::BeginCombo("##speed", label_of(ui.session.speed()).c_str(), ImGuiComboFlags_NoArrowButton)) {
        for (const Real speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0})
            if (ImGui::Selectable(label_of(speed).c_str(), speed == ui.session.speed())) ui.session.set_speed(speed);
        ImGui::EndCombo();
    }
    name_item(ui, "speed");
    tooltip("Playback speed. The time step stays the same, so the result does too.");
}

void show_clock(Ui& ui) {
    const Session& session = ui.session;
    ImGui::AlignTextToFramePadding();
    text("frame", ui.theme.muted);
    ImGui::SameLine();
    if (const std::optional<std::int64_t> target = session.seek_target())
        mono_text(ui, fmt::format("{} of {}", session.frame(), *target));
    else
        mono_text(ui, fmt::format("{:<5}{:6.2f} s", session.frame_on_show(), session.time()));
}

}  // namespace

void show_transport_bar(Ui& ui) {
    Session& session = ui.session;
    const float tight = ui.theme.px(2);
    if (icon_button(ui, "restart", icon::restart, "Restart from the scene as edited")) session.restart();

    ImGui::SameLine(0, tight);
    ImGui::BeginDisabled(session.frame_on_show() == 0 && !session.cursor().phase);
    if (icon_button(ui, "frame back", icon::step_back, "Back one frame (comma)")) session.step_frame_back();
    ImGui::EndDisabled();

    ImGui::SameLine();
    show_play_button(ui);
    ImGui::SameLine();
    if (icon_button(ui, "step frame", icon::step_forward, "Forward one frame (full stop)")) session.step_frame();
    ImGui::SameLine();
    show_speed_menu(ui);
    ImGui::SameLine(0, ui.theme.px(14));
    show_clock(ui);
}

}  // namespace narrowscope::ui
