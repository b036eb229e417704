#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/text.hpp"

namespace narrowscope {
namespace {

/// Counted from 0. A file counts from 1, or backwards from the latest vertex; texture and normal numbers may follow.
std::uint32_t obj_vertex(const LineReader& lines, std::string_view corner, std::size_t vertices_so_far) {
    const std::optional<std::int64_t> number = parse_integer(corner.substr(0, corner.find('/')));
    if (!number) lines.fail(fmt::format("{} is not a vertex number", in_quotes(corner)));
    const std::int64_t index = *number < 0 ? static_cast<std::int64_t>(vertices_so_far) + *number : *number - 1;
    if (index < 0 || index >= static_cast<std::int64_t>(limits::vertices))
        lines.fail(fmt::format("there is no vertex {}; they are numbered from 1", *number));
    return static_cast<std::uint32_t>(index);
}

}  // namespace

SourceMesh read_obj(std::string bytes, LoadControl* control) {
    const std::string text = as_utf8(std::move(bytes));
    if (text.find('\0') != std::string::npos) reject("it holds binary data, but an OBJ mesh is text");
    SourceMesh mesh;
    Polygons faces;
    // A face may name a vertex that comes later, so the highest number is checked at the end.
    std::size_t vertices_needed = 0;
    std::size_t line_needing_most = 0;

    for (LineReader lines(text, true); lines.next();) {
        report_progress(control, lines.offset(), text.size());
        if (lines.starts_with("v")) {
            if (mesh.vertices.size() == limits::vertices)
                lines.fail(fmt::format("more than the limit of {} vertices", limits::vertices));
            mesh.vertices.push_back(lines.point(1));
        } else if (lines.starts_with("f")) {
            const std::span<const std::string_view> corners = lines.words().subspan(1);
            if (corners.size() < 3) lines.fail(fmt::format("a face needs 3 corners, but has {}", corners.size()));
            for (const std::string_view corner : corners) {
                const std::uint32_t vertex = obj_vertex(lines, corner, mesh.vertices.size());
                faces.add_corner(vertex);
                if (vertex < vertices_needed) continue;
                vertices_needed = vertex + 1;
                line_needing_most = lines.line();
            }
            faces.close();
        } else if (lines.starts_with("surf")) {
            lines.fail("free-form surfaces are not read; export the model as polygons");
        }
    }
    if (vertices_needed > mesh.vertices.size())
        reject("line {}: there is no vertex {}; the file has {}", line_needing_most, vertices_needed,
               mesh.vertices.size());
    mesh.triangles = faces.triangulate(mesh.vertices, control);
    return mesh;
}

}  // namespace narrowscope
