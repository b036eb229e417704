/// From the pointer's travel on a gizmo's handle to a transformation.
#pragma once

#include "app/draw/gizmo.hpp"

namespace narrowscope {

/// A step of 0 does not snap.
struct SnapSteps {
    /// Along the world's axes the pivot lands on a multiple of it; along others it moves by one.
    Real length = 0;
    Real degrees = 0;
    Real factor = 0;  ///< A scale factor differs from 1 by a multiple of it.
};

[[nodiscard]] Real snapped(Real value, Real step);
/// Never so small that the thing vanishes or turns inside out.
[[nodiscard]] Real snapped_factor(Real factor, Real step);

/// The spot of the handle that was pressed stays under the pointer, as far as the handle's freedom allows.
class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const Pointer& pressed);

    /// Beyond the horizon of the handle's plane, the last transformation stands.
    void follow(const Pointer& pointer, const SnapSteps& steps);

    /// As it was at the press.
    [[nodiscard]] const Gizmo& gizmo() const { return gizmo_; }
    [[nodiscard]] GizmoHandle handle() const { return handle_; }
    /// Whether the handle moves or scales along that axis.
    [[nodiscard]] bool frees(int axis) const;
    /// Since the press.
    [[nodiscard]] const Transformation& transformation() const { return transformation_; }
    /// The handle's axis; for a `view` handle, the line of sight.
    [[nodiscard]] const Vec3& axis() const { return axis_; }
    /// Of the turn about `axis`, counting whole turns.
    [[nodiscard]] Real degrees() const { return degrees_; }
    /// From the centre to the spot that was pressed.
    [[nodiscard]] const Vec3& first_offset() const { return first_offset_; }

private:
    [[nodiscard]] std::optional<Vec3> offset_under(const Pointer& pointer) const;
    void move(const Vec3& offset, Real step);
    void turn(const Vec3& offset, Real step);
    void scale(const Vec3& offset, Real step);

    Gizmo gizmo_;
    GizmoHandle handle_;
    Real size_;
    Vec3 to_viewer_;
    Vec3 axis_;
    Vec3 normal_;         ///< Of the plane through the centre on which the pointer is followed.
    Vec3 growing_;        ///< The direction of travel that enlarges things evenly.
    bool rolls_ = false;  ///< A ring seen edge on is rolled like a wheel under a finger.
    Vec3 first_offset_{0};
    Vec3 last_offset_{0};
    Real angle_ = 0;  ///< Before snapping.
    Real degrees_ = 0;
    Transformation transformation_;
};

}  // namespace narrowscope
