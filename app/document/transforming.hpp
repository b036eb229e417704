/// Moving, turning and scaling any mix of bodies and queries, as ordinary edits.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/draw/transformation.hpp"

namespace narrowscope {

[[nodiscard]] Stretch stretch_of(ShapeType type);

/// The same kind of shape, scaled along its own axes by the factors as `tied_factors` leaves them.
[[nodiscard]] Result<ShapeDescription> stretched(const ShapeDescription& shape, const Vec3& factors);

/// The frame that a gizmo shows for some objects.
struct Pivot {
    /// A lone object's own frame. Several have the middle of their positions, and the last one's axes.
    Pose frame;
    Stretch stretch = Stretch::uniform;
    bool scalable = false;  ///< A lone plane or ray has no size.
};

/// Passes over ids that are not in the scene; nothing if none is.
[[nodiscard]] std::optional<Pivot> pivot_of(const LiveScene& live, std::span<const ObjectId> objects);

/// Some objects as they were when a gesture began. Every transformation starts from there, so rounding never piles up.
class HeldObjects {
public:
    HeldObjects(const LiveScene& live, std::span<const ObjectId> objects);

    /// What takes them from the last transformation that this was given to this one. A lone sweep turns only its shape;
    /// a ray, or a cast among other objects, turns its path.
    [[nodiscard]] Result<std::vector<Edit>> edits_for(const Transformation& change);
    /// What keeps the dynamic bodies among them still, in a world that is running.
    [[nodiscard]] std::vector<Edit> edits_to_hold() const;

private:
    struct HeldBody {
        BodyDescription description;
        Placement now;
    };

    Result<void> add_edits(std::vector<Edit>& edits, const HeldBody& body, const Transformation& change) const;
    Result<void> add_edits(std::vector<Edit>& edits, SoftBodyDescription body, const Transformation& change) const;
    Result<void> add_edits(std::vector<Edit>& edits, QueryDescription query, const Transformation& change) const;

    std::vector<HeldBody> bodies_;
    std::vector<SoftBodyDescription> soft_bodies_;
    std::vector<QueryDescription> queries_;
    bool at_start_;
    Transformation last_;
};

}  // namespace narrowscope
