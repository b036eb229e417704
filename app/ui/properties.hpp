/// The editable properties of the selected body or query, or of the scene if none is selected.
#pragma once

#include "app/document/scene.hpp"
#include "app/ui/mesh_report_view.hpp"

namespace narrowscope::ui {

class PropertiesPanel {
public:
    void show(Ui& ui);

private:
    void show_body(Ui& ui, BodyDescription body);
    void show_soft_body(Ui& ui, SoftBodyDescription body);
    void show_query(Ui& ui, QueryDescription query);
    bool edit_name(Ui& ui, std::string& name);
    void edit_placement(Ui& ui, const ObjectDescription& object);
    bool edit_pose(Ui& ui, Placement& placement);

    MeshReportView mesh_report_;
    std::string name_;
    bool typing_name_ = false;
    float result_height_ = 0;
    /// A rotation has many sets of angles; the set on show stays until something else turns the body.
    Vec3 degrees_{0};
    Quat degrees_for_{1, 0, 0, 0};
};

/// Returns the new shape in a frame in which it was edited.
[[nodiscard]] std::optional<ShapeDescription> edit_shape(Ui& ui, const ShapeDescription& shape);

void show_scene_settings(Ui& ui);

}  // namespace narrowscope::ui
