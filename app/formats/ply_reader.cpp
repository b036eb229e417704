#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/text.hpp"

#include <bit>

namespace narrowscope {
namespace {

enum class PlyEncoding : std::uint8_t { text, little_endian, big_endian };

struct PlyType {
    enum class Kind : std::uint8_t { whole, natural, real };

    std::string_view name;
    std::string_view other_name;
    std::size_t bytes;
    Kind kind;
};

constexpr std::array<PlyType, 8> ply_types{{{"char", "int8", 1, PlyType::Kind::whole},
                                            {"uchar", "uint8", 1, PlyType::Kind::natural},
                                            {"short", "int16", 2, PlyType::Kind::whole},
                                            {"ushort", "uint16", 2, PlyType::Kind::natural},
                                            {"int", "int32", 4, PlyType::Kind::whole},
                                            {"uint", "uint32", 4, PlyType::Kind::natural},
                                            {"float", "float32", 4, PlyType::Kind::real},
                                            {"double", "float64", 8, PlyType::Kind::real}}};

struct PlyProperty {
    std::string name;
    const PlyType* type = nullptr;
    const PlyType* count_type = nullptr;  ///< Set for a list.
};

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;

    [[nodiscard]] const PlyProperty* find(std::string_view wanted, bool list) const {
        for (const PlyProperty& property : properties)
            if (property.name == wanted && (property.count_type != nullptr) == list) return &property;
        return nullptr;
    }
};

struct PlyHeader {
    PlyEncoding encoding = PlyEncoding::text;
    std::vector<PlyElement> elements;
    std::size_t vertex_count = 0;
};

const PlyType* ply_type(const LineReader& lines, std::string_view name) {
    for (const PlyType& type : ply_types)
        if (same_word(name, type.name) || same_word(name, type.other_name)) return &type;
    lines.fail(fmt::format("{} is not a PLY number type", in_quotes(name)));
}

PlyEncoding ply_encoding(const LineReader& lines) {
    const std::string name = lines.words().size() > 1 ? lower_case(lines.words()[1]) : "";
    if (name == "ascii") return PlyEncoding::text;
    if (name == "binary_little_endian") return PlyEncoding::little_endian;
    if (name == "binary_big_endian") return PlyEncoding::big_endian;
    lines.fail(fmt::format("{} is not a PLY format", in_quotes(name)));
}

PlyElement ply_element(const LineReader& lines) {
    const std::optional<std::int64_t> count = lines.words().size() == 3 ? parse_integer(lines.words()[2]) : -1;
    if (!count || *count < 0) lines.fail("an element needs a name and a count");
    PlyElement element{lower_case(lines.words()[1]), static_cast<std::size_t>(*count)};
    if (element.name == "vertex" && element.count > limits::vertices)
        lines.fail(fmt::format("it has {} vertices, and the limit is {}", element.count, limits::vertices));
    if (element.name == "tristrips" && element.count > 0) lines.fail("triangle strips are not read; export faces");
    return element;
}

PlyProperty ply_property(const LineReader& lines) {
    const std::span<const std::string_view> words = lines.words();
    if (words.size() == 3) return {lower_case(words[2]), ply_type(lines, words[1])};
    if (words.size() != 5 || !same_word(words[1], "list")) lines.fail("a property needs a type and a name");
    return {lower_case(words[4]), ply_type(lines, words[3]), ply_type(lines, words[2])};
}

PlyHeader read_ply_header(LineReader& lines) {
    if (!lines.next() || !lines.starts_with("ply")) reject("it does not start with \"ply\"");
    PlyHeader header;
    while (lines.next()) {
        if (lines.starts_with("end_header")) return header;
        if (lines.starts_with("format")) {
            header.encoding = ply_encoding(lines);
        } else if (lines.starts_with("element")) {
            header.elements.push_back(ply_element(lines));
            if (header.elements.back().name == "vertex") header.vertex_count += header.elements.back().count;
        } else if (lines.starts_with("property")) {
            if (header.elements.empty()) lines.fail("a property comes before any element");
            header.elements.back().properties.push_back(ply_property(lines));
        }
    }
    lines.fail("the file is cut short: it ends before \"end_header\"");
}

/// The numbers after the header, one at a time, in any encoding.
class PlyValues {
public:
    PlyValues(std::string_view bytes, LineReader& lines, PlyEncoding encoding)
        : bytes_(bytes), lines_(lines), encoding_(encoding), offset_(lines.offset()) {}

    void begin_record(const PlyElement& element, std::size_t index, LoadControl* control) {
        element_ = &element;
        index_ = index;
        word_ = 0;
        if (encoding_ == PlyEncoding::text && !lines_.next()) fail("the file is cut short");
        report_progress(control, std::max(offset_, lines_.offset()), bytes_.size());
    }

    void end_record() const {
        if (encoding_ == PlyEncoding::text && word_ < lines_.words().size())
            fail("it has more numbers than the header declares");
    }

    Real next(const PlyType& type) { return encoding_ == PlyEncoding::text ? next_word() : next_binary(type); }

    std::size_t next_below(const PlyType& type, std::size_t end, std::string_view meaning) {
        const Real value = next(type);
        if (value >= 0 && value < static_cast<Real>(end) && value == std::floor(value))
            return static_cast<std::size_t>(value);
        fail(fmt::format("{} {} is not a whole number below {}", meaning, value, end));
    }

    [[noreturn]] void fail(std::string_view cause) const {
        const std::string message = fmt::format("{} {} of {}: {}", element_->name, index_ + 1, element_->count, cause);
        if (encoding_ == PlyEncoding::text) lines_.fail(message);
        reject("byte {}: {}", offset_, message);
    }

private:
    Real next_word() {
        if (word_ == lines_.words().size()) fail("it has fewer numbers than the header declares");
        const std::string_view word = lines_.words()[word_++];
        const std::optional<Real> value = parse_real(word);
        if (!value) fail(fmt::format("{} is not a number", in_quotes(word)));
        return *value;
    }

    Real next_binary(const PlyType& type) {
        if (bytes_.size() - offset_ < type.bytes) fail("the file is cut short");
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < type.bytes; ++i) {
            const std::size_t byte = encoding_ == PlyEncoding::big_endian ? i : type.bytes - 1 - i;
            bits = bits << 8U | static_cast<unsigned char>(bytes_[offset_ + byte]);
        }
        offset_ += type.bytes;
        if (type.kind == PlyType::Kind::natural) return static_cast<Real>(bits);
        if (type.kind == PlyType::Kind::real)
            return type.bytes == 8 ? std::bit_cast<double>(bits)
                                   : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        const std::uint64_t sign = std::uint64_t{1} << (8 * type.bytes - 1);
        return static_cast<Real>(bits ^ sign) - static_cast<Real>(sign);
    }

    std::string_view bytes_;
    LineReader& lines_;
    PlyEncoding encoding_;
    std::size_t offset_;
    std::size_t word_ = 0;
    const PlyElement* element_ = nullptr;
    std::size_t index_ = 0;
};

/// Which of an element's properties are geometry; the others are skipped.
struct PlyRoles {
    std::array<const PlyProperty*, 3> axes{};
    const PlyProperty* corners = nullptr;
};

PlyRoles roles_in(const PlyElement& element) {
    PlyRoles roles;
    if (element.name == "vertex") {
        roles.axes = {element.find("x", false), element.find("y", false), element.find("z", false)};
        if (std::count(roles.axes.begin(), roles.axes.end(), nullptr) > 0)
            reject("header: a vertex needs the properties x, y and z");
    } else if (element.name == "face") {
        roles.corners = element.find("vertex_indices", true);
        if (roles.corners == nullptr) roles.corners = element.find("vertex_index", true);
        if (roles.corners == nullptr) reject("header: a face needs the list property vertex_indices");
    }
    return roles;
}

void read_ply_list(PlyValues& values, const PlyProperty& list, Polygons* faces, std::size_t vertex_count) {
    const std::size_t count = values.next_below(*list.count_type, limits::vertices, "the list length");
    if (faces == nullptr) {
        for (std::size_t i = 0; i < count; ++i)
            values.next(*list.type);
        return;
    }
    if (count < 3) values.fail(fmt::format("a face needs 3 corners, but has {}", count));
    for (std::size_t i = 0; i < count; ++i)
        faces->add_corner(static_cast<std::uint32_t>(values.next_below(*list.type, vertex_count, "the vertex number")));
    faces->close();
}

}  // namespace

SourceMesh read_ply(std::string bytes, LoadControl* control) {
    bytes = as_utf8(std::move(bytes));
    LineReader lines(bytes);
    const PlyHeader header = read_ply_header(lines);
    PlyValues values(bytes, lines, header.encoding);
    SourceMesh mesh;
    Polygons faces;

    for (const PlyElement& element : header.elements) {
        if (element.count == 0) continue;
        const PlyRoles roles = roles_in(element);
        for (std::size_t index = 0; index < element.count && !element.properties.empty(); ++index) {
            values.begin_record(element, index, control);
            Vec3 point{0};
            for (const PlyProperty& property : element.properties) {
                if (property.count_type != nullptr) {
                    read_ply_list(values, property, &property == roles.corners ? &faces : nullptr, header.vertex_count);
                    continue;
                }
                const Real value = values.next(*property.type);
                for (int axis = 0; axis < 3; ++axis)
                    if (&property == roles.axes[axis]) point[axis] = value;
            }
            values.end_record();
            if (!is_finite(point)) values.fail("a coordinate is not a finite number");
            if (roles.axes[0] != nullptr) mesh.vertices.push_back(point);
        }
    }
    if (header.encoding == PlyEncoding::text && lines.next() && parse_real(lines.words()[0]))
        lines.fail("there are more lines of numbers than the header declares");
    mesh.triangles = faces.triangulate(mesh.vertices, control);
    return mesh;
}

}  // namespace narrowscope
