/// Taking some objects out of a scene, and putting them into one: duplicating, copying, pasting and ready groups.
#pragma once

#include "app/document/live_scene.hpp"

#include <functional>

namespace narrowscope {

/// Hands out ids that the document has never used.
using IdSource = std::function<ObjectId()>;

/// Edits to apply together, and the objects that they make or change.
struct Rearrangement {
    std::vector<Edit> edits;
    std::vector<ObjectId> objects;
};

/// Where an object is at the start of this frame; as written, for a soft body or one that has not moved.
[[nodiscard]] Placement placement_now(const LiveScene& live, const ObjectDescription& object);

/// What becomes of the anchors, joints and ignore lists that name an object outside an excerpt.
enum class OutsideTies : std::uint8_t { keep, cut };

/// Those of the objects that are in the scene, where they are now and in the scene's order. With its ties cut, it is a
/// valid scene of its own.
[[nodiscard]] Scene excerpt_of(const LiveScene& live, std::span<const ObjectId> objects, OutsideTies ties);

/// Pin boxes and joints, which are written in world space, move too.
void shift(SoftBodyDescription& body, const Vec3& offset);
void shift(Scene& piece, const Vec3& offset);

/// Raises the piece by its own height, again and again, while one of its objects is exactly where one of `live` is.
void lift_off_twins(Scene& piece, const LiveScene& live, const Vec3& up);

/// Adds the piece's objects under new ids and free names. Ties among them follow, and channels are matched by name.
[[nodiscard]] Rearrangement edits_to_insert(const Scene& scene, Scene piece, const IdSource& new_id);

}  // namespace narrowscope
