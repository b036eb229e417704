/// Small documents for the tests of playback and overlays.
#pragma once

#include "app/document/document.hpp"

namespace narrowscope::testing {

inline BodyDescription new_body(ObjectId id, std::string name, const Geometry& geometry, const Vec3& position) {
    BodyDescription body = describe_body(std::move(name), ShapeDescription::build(geometry).value(), {position});
    body.id = id;
    return body;
}

inline constexpr ObjectId floor_id{1};
inline constexpr ObjectId crate_id{2};
inline constexpr ObjectId drum_id{3};
inline constexpr ObjectId ball_id{4};
inline constexpr ObjectId sheet_id{5};

/// A crate on a floor with a drum on it, all slightly overlapping; a ball and a sheet fall apart from them.
inline Document yard() {
    Document document;
    document.last_id = 5;
    document.scene.bodies = {new_body(floor_id, "floor", Plane{}, Vec3{0}),
                             new_body(crate_id, "crate", Box{}, {0, 0.499, 0}),
                             new_body(drum_id, "drum", Cylinder{0.3, 0.3}, {0.1, 1.297, 0}),
                             new_body(ball_id, "ball", Sphere{0.25}, {3, 2, 0})};
    SoftBodyDescription sheet;
    sheet.id = sheet_id;
    sheet.name = "sheet";
    sheet.source = SoftSource::build(Cloth{.resolution = {6, 6}}).value();
    sheet.placement.position = {3, 3, 0};
    document.scene.soft_bodies = {sheet};
    return document;
}

}  // namespace narrowscope::testing
