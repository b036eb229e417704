/// Soft bodies as JSON.
#pragma once

#include "app/formats/body_json.hpp"

#include <functional>

namespace narrowscope {

/// The id of the body with a name; not valid if there is none.
using FindNamed = std::function<ObjectId(const std::string&)>;

/// Reads each file once, however many bodies use it.
class SoftSourceReader {
public:
    SoftSourceReader(ShapeReader& shapes, LoadControl* control) : shapes_(shapes), control_(control) {}

    /// `hollow` is the fill of a ball or a surface that names none.
    [[nodiscard]] SoftSource read(const JsonValue& value, bool hollow);

private:
    [[nodiscard]] SoftGeometry read_file_geometry(JsonObject& object, bool hollow);
    [[nodiscard]] MeshSource read_surface(JsonObject& object);

    ShapeReader& shapes_;
    LoadControl* control_;
    std::map<std::filesystem::path, std::shared_ptr<const TetraMesh>> meshes_;
    SoftSource last_;  ///< A run of inputs repeats one source.
};

[[nodiscard]] Json soft_source_json(const SoftSource& source, MeshFileWriter& files);

/// Leaves the id unset, and the name empty if there is none. The caller must still `check_ties`.
[[nodiscard]] SoftBodyDescription read_soft_body(const JsonValue& value, std::span<const std::string_view> channels,
                                                 SoftSourceReader& sources, const FindNamed& find_named);
/// Leaves out the defaults. `scene` names the channels, and the bodies that this one is tied to.
[[nodiscard]] Json soft_body_json(const SoftBodyDescription& body, const Scene& scene, MeshFileWriter& files);

// Parts that inputs hold too.
[[nodiscard]] std::uint32_t read_node_number(JsonObject& object);
/// Without a `body`, the anchor's is not valid.
[[nodiscard]] AnchorDescription read_anchor(JsonObject& object, const FindNamed& find_named);
[[nodiscard]] Json anchor_json(const AnchorDescription& anchor, const Scene& scene);

}  // namespace narrowscope
