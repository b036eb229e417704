/// The import report, under the shape of a body that was made from a mesh.
#pragma once

#include "app/formats/mesh_report.hpp"
#include "app/ui/background.hpp"

namespace narrowscope::ui {

class MeshReportView {
public:
    /// Shows nothing for a shape that has no triangles behind it. A compound reports on each mesh in turn.
    void show(Ui& ui, const ShapeDescription& shape);

private:
    std::vector<MeshSource> sources_;
    std::vector<MeshReport> reports_;
    Background<std::vector<MeshReport>> making_;
};

}  // namespace narrowscope::ui
