/// The Robot tab: a slider for each joint, beside the distances of its links.
#pragma once

#include "app/explain/robot/joint_sweep.hpp"
#include "app/explain/robot/pose_sampling.hpp"
#include "app/ui/background.hpp"
#include "app/ui/file_browser.hpp"

namespace narrowscope::ui {

class RobotPanel {
public:
    /// The scene must have a robot. The closest points of the pair in view go into `marks`.
    void show(Ui& ui, DrawList& marks);

private:
    /// Each result keeps the robot that it is of.
    template <typename Outcome>
    struct OfCell {
        std::shared_ptr<const RobotCell> cell;
        Outcome outcome;
    };

    // robot_panel.cpp
    void refresh(Ui& ui);
    void show_joints(Ui& ui);
    void show_joint(Ui& ui, std::size_t index);
    void show_toolbar(Ui& ui);
    void export_srdf(Ui& ui);
    // robot_tables.cpp
    void show_distances(Ui& ui, DrawList& marks);
    void show_samples(Ui& ui);

    std::shared_ptr<const RobotCell> cell_;
    std::optional<std::uint64_t> version_;
    std::string problem_;
    bool measured_current_ = false;
    Background<OfCell<std::vector<Clearance>>> measuring_;
    OfCell<std::vector<Clearance>> distances_;
    Background<OfCell<JointSweep>> sweeping_;
    Background<OfCell<PoseSampling>> sampling_;
    OfCell<PoseSampling> samples_;
    int view_ = 0;  ///< The distances, or the samples.
    std::string search_;
    FileBrowser browser_;
};

}  // namespace narrowscope::ui
