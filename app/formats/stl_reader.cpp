/// Assimp reads what it can of a damaged STL file and says nothing, so the file is proved whole first.
#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/text.hpp"

#include <cstring>

namespace narrowscope {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

std::size_t declared_facets(const std::string& bytes) {
    std::uint32_t count = 0;
    if (bytes.size() >= stl_header_bytes) std::memcpy(&count, bytes.data() + stl_header_bytes - 4, 4);
    return count;
}

/// Many binary files start with "solid" too, but text has no zero bytes.
bool is_text_stl(const std::string& text) {
    LineReader lines(text);
    return text.find('\0') == std::string::npos && lines.next() && same_word(lines.words()[0].substr(0, 5), "solid");
}

/// The facets as one solid in the plainest spelling.
std::string tidy_text_stl(const std::string& text, LoadControl* control) {
    std::string tidy = "solid mesh\n";
    std::size_t corners = 0;
    std::size_t facets = 0;
    bool closed = false;
    LineReader lines(text);
    while (lines.next()) {
        report_progress(control, lines.offset(), text.size());
        const std::string keyword = lower_case(lines.words()[0]);
        closed = keyword.starts_with("endsolid") ||
                 (keyword == "end" && lines.words().size() > 1 && same_word(lines.words()[1], "solid"));
        if (keyword == "vertex") {
            const Vec3 point = lines.point(1);
            if (corners++ == 0) tidy += "facet normal 0 0 0\nouter loop\n";
            fmt::format_to(std::back_inserter(tidy), "vertex {} {} {}\n", point.x, point.y, point.z);
        } else if (keyword == "endloop" || (corners != 0 && (closed || keyword == "endfacet" || keyword == "facet"))) {
            if (corners != 3) lines.fail(fmt::format("a facet needs 3 vertices, but has {}", corners));
            tidy += "endloop\nendfacet\n";
            corners = 0;
            ++facets;
        }
    }
    if (!closed) lines.fail("the file is cut short: it ends before \"endsolid\"");
    if (facets == 0) reject("it has no facets");
    return tidy + "endsolid mesh\n";
}

void trim_binary_stl(std::string& bytes) {
    if (bytes.size() < stl_header_bytes) reject("it is not STL text, and is too short for a binary STL file's header");
    const std::size_t declared = declared_facets(bytes);
    const std::size_t present = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
    if (present != declared)
        reject("the header promises {} triangles, but the file holds {}: it is {}", declared, present,
               present < declared ? "cut short, or not an STL file" : "damaged");
    if (declared == 0) reject("it has no facets");
    if (declared > limits::triangles) reject("it has {} triangles, and the limit is {}", declared, limits::triangles);
    bytes.resize(stl_header_bytes + declared * stl_facet_bytes);
}

}  // namespace

SourceMesh read_stl(std::string bytes, LoadControl* control) {
    const bool sized_as_binary = bytes.size() == stl_header_bytes + declared_facets(bytes) * stl_facet_bytes;
    if (const std::string text = sized_as_binary ? std::string() : as_utf8(bytes); is_text_stl(text))
        bytes = tidy_text_stl(text, control);
    else
        trim_binary_stl(bytes);
    return read_with_assimp(bytes, "mesh.stl", control);
}

}  // namespace narrowscope
