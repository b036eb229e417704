#include "app/ui/robot_panel.hpp"

#include "app/formats/files.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::size_t sampled_poses = 10'000;

/// Whether results for one still hold for the other, apart from where things are.
bool has_same_pieces(const RobotCell& first, const RobotCell& second) {
    const auto same_piece = [](const RobotPiece& a, const RobotPiece& b) {
        return a.id == b.id && a.name == b.name && a.link == b.link;
    };
    return first.robot.name == second.robot.name && first.robot.links.size() == second.robot.links.size() &&
           std::ranges::equal(first.pieces, second.pieces, same_piece);
}

bool has_same_poses(const RobotCell& first, const RobotCell& second) {
    const auto same_pose = [](const RobotPiece& a, const RobotPiece& b) { return a.placed.pose == b.placed.pose; };
    return has_same_pieces(first, second) && std::ranges::equal(first.pieces, second.pieces, same_pose);
}

}  // namespace

void RobotPanel::refresh(Ui& ui) {
    if (std::exchange(version_, ui.session.version()) != ui.session.version()) {
        Result<RobotCell> cell = RobotCell::of(ui.session.queried());
        problem_ = cell ? "" : cell.error();
        const auto before = std::exchange(cell_, cell ? std::make_shared<const RobotCell>(std::move(*cell)) : nullptr);
        if (!cell_ || !before || !has_same_poses(*before, *cell_)) sweeping_.cancel();
        if (!cell_ || !before || !has_same_pieces(*before, *cell_)) {
            measuring_.cancel();
            sampling_.cancel();
            distances_ = {};
            samples_ = {};
        }
    }
    if (!cell_) return;
    // A drag would cancel every measurement before its end, so one that has begun is left to finish.
    if (distances_.cell != cell_ && !measuring_.running())
        measuring_.start([cell = cell_](LoadControl& control) {
            return OfCell<std::vector<Clearance>>{cell, measure_clearances(*cell, &control)};
        });
    if (auto measured = measuring_.take(ui)) distances_ = std::move(*measured);
    measured_current_ = distances_.cell && has_same_poses(*distances_.cell, *cell_);
    if (auto sampled = sampling_.take(ui)) samples_ = std::move(*sampled);
    const auto swept = sweeping_.take(ui);
    if (!swept || !submit(ui, SetJoint{swept->outcome.joint, swept->outcome.value})) return;
    ui.notice = sweep_text(*swept->cell, swept->outcome);
    if (const std::optional<Clearance>& contact = swept->outcome.contact)
        ui.session.select_pair(swept->cell->pieces[contact->pair.a].id, swept->cell->pieces[contact->pair.b].id);
}

void RobotPanel::show_joint(Ui& ui, std::size_t index) {
    const Robot& robot = cell_->robot;
    const RobotJoint& joint = robot.links[index].joint;
    const float button = ImGui::GetFrameHeight() + ui.theme.px(4);
    const float caption = std::floor(0.36F * ImGui::GetContentRegionAvail().x);
    ui.cover(joint.name);
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y},
                     caption - ui.theme.px(4), joint.name, joint.mimic ? ui.theme.muted : ui.theme.text);
    ImGui::Dummy({caption, ImGui::GetFrameHeight()});
    tooltip(joint.mimic ? fmt::format("{} mimics {}.", joint.name, robot.links[joint.mimic->leader].joint.name)
                        : fmt::format("{}: {}, from {:.4g} to {:.4g} {}. It carries {}. Ctrl+click its slider to type.",
                                      joint.name, joint_type_names[static_cast<std::size_t>(joint.type)], joint.lower,
                                      joint.upper, joint.unit(), robot.links[index].name));
    const auto sweep_button = [&](bool upwards) {
        ImGui::SameLine(0, 0);
        const std::string name = fmt::format("sweep/{}/{}", index, upwards ? "up" : "down");
        if (!icon_button(ui, name.c_str(), upwards ? icon::step_forward : icon::step_back,
                         fmt::format("Sweep {} to the first contact", upwards ? "up" : "down")))
            return;
        sweeping_.start([cell = cell_, index, target = end_of_travel(joint, upwards)](LoadControl& control) {
            return OfCell<JointSweep>{cell, sweep_joint(*cell, index, target, &control)};
        });
    };
    ImGui::BeginDisabled(!joint.is_free());
    sweep_button(false);
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-button);
    Real value = robot.value_of(index);
    bool changed = false;
    {
        const FontScope font(ui.theme.fonts.mono);
        changed = ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &joint.lower, &joint.upper,
                                      joint.type == JointType::prismatic ? "%.4f m" : "%.3f rad",
                                      ImGuiSliderFlags_AlwaysClamp);
    }
    name_item(ui, "joint/" + joint.name);
    if (ImGui::IsItemHovered()) ui.next_hover = {robot.links[index].body};
    // The slider rounds to the digits that it shows, which may pass a limit.
    if (changed && std::isfinite(value)) submit(ui, SetJoint{index, std::clamp(value, joint.lower, joint.upper)});
    sweep_button(true);
    ImGui::EndDisabled();
}

void RobotPanel::show_joints(Ui& ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.theme.px(4), ui.theme.px(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.theme.px(3)});
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, ui.theme.px(4));
    for (std::size_t index = 0; index < cell_->robot.links.size(); ++index) {
        if (cell_->robot.links[index].joint.type == JointType::fixed) continue;
        ImGui::PushID(static_cast<int>(index));
        show_joint(ui, index);
        ImGui::PopID();
    }
    ImGui::PopStyleVar(3);
    if (cell_->robot.free_joints().empty()) muted_text(ui, "This robot has no joint that moves.");
}

void RobotPanel::show_toolbar(Ui& ui) {
    const Theme& theme = ui.theme;
    constexpr std::array views{"Distances", "Sampled poses"};
    segmented(ui, "robot/view", views, view_, theme.px(190));
    ImGui::SameLine();
    constexpr std::array geometries{"Hulls", "Exact meshes"};
    int exact = uses_exact_meshes(ui.session.scene()) ? 1 : 0;
    if (segmented(ui, "robot/geometry", geometries, exact, theme.px(160))) {
        const std::vector<Edit> edits = edits_to_use_meshes(ui.session.scene(), exact == 1);
        if (edits.empty()) ui.notice = "This robot has no meshes: its shapes are exact already.";
        submit_all(ui, edits, exact == 1 ? "Use the links' exact meshes" : "Use the links' hulls");
    }
    ImGui::SameLine();
    if (sweeping_.running() || sampling_.running()) {
        if (ImGui::Button("Stop")) {
            sweeping_.cancel();
            sampling_.cancel();
        }
        ImGui::SameLine();
        ImGui::ProgressBar(std::max(sweeping_.progress(), sampling_.progress()), {-FLT_MIN, 0},
                           sweeping_.running() ? "Sweeping" : "Sampling");
    } else if (view_ == 0) {
        ImGui::SetNextItemWidth(std::min(theme.px(200), std::max(1.0F, ImGui::GetContentRegionAvail().x)));
        search_field("robot search", search_);
    } else {
        if (primary_button(ui, "Sample"))
            sampling_.start([cell = cell_](LoadControl& control) {
                return OfCell<PoseSampling>{cell, sample_poses(*cell, sampled_poses, 1, &control)};
            });
        name_item(ui, "robot/sample");
        ImGui::SameLine();
        ImGui::BeginDisabled(!samples_.cell);
        if (ImGui::Button("Export SRDF…")) browser_.open(FilePurpose::srdf, "robot.srdf");
        name_item(ui, "robot/export");
        ImGui::EndDisabled();
    }
}

void RobotPanel::export_srdf(Ui& ui) {
    const std::optional<std::filesystem::path> file = browser_.show(ui);
    if (!file || !samples_.cell) return;
    const Result<void> saved = write_file_atomically(*file, srdf_text(*samples_.cell, samples_.outcome));
    (saved ? ui.notice : ui.error) = saved ? "Saved " + file->string() : saved.error();
}

void RobotPanel::show(Ui& ui, DrawList& marks) {
    refresh(ui);
    if (!cell_) return empty_state(ui, icon::warning, "Too much to measure", problem_);
    ImGui::BeginChild("joints", {std::min(ui.theme.px(380), 0.38F * ImGui::GetContentRegionAvail().x), 0});
    show_joints(ui);
    ImGui::EndChild();
    ImGui::SameLine(0, ui.theme.px(12));
    ImGui::BeginChild("results");
    show_toolbar(ui);
    view_ == 0 ? show_distances(ui, marks) : show_samples(ui);
    ImGui::EndChild();
    export_srdf(ui);
}

}  // namespace narrowscope::ui
