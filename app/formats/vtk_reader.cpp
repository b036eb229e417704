/// Legacy VTK unstructured grids, as text or big-endian binary, with the cells of version 2 or of version 5.
#include "app/document/limits.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/tetra_readers.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t most_vtk_values = limits::file_bytes;
constexpr std::int64_t vtk_tetra = 10;
constexpr std::int64_t vtk_quadratic_tetra = 24;

/// Points, lines and polygons, which meshers write to mark a solid's boundary.
bool is_flat_vtk_cell(std::int64_t type) {
    return (type >= 0 && type <= 9) || (type >= 21 && type <= 23) || type == 28 || type == 34 || type == 35;
}

class VtkReader {
public:
    VtkReader(std::string_view bytes, LoadControl* control) : fields_(bytes), builder_(control) {}

    LoadedTetras read() {
        read_header();
        // What follows either of these is attributes, which a soft body has no use for.
        while (!fields_.peek().empty() && !fields_.accept("POINT_DATA") && !fields_.accept("CELL_DATA"))
            read_section(fields_.word("a section"));
        if (!builder_.has_points()) fields_.fail("the file has no POINTS");
        if (cells_.empty()) fields_.fail("the file has no CELLS");
        if (types_.size() < cells_.size())
            builder_.warn(types_place_.value_or(fields_.place()),
                          fmt::format("CELL_TYPES gives {} of the {} cells a type; of the rest, those with 4 or 10 "
                                      "points are read as tetrahedra",
                                      types_.size(), cells_.size()));
        for (std::size_t cell = 0; cell < cells_.size(); ++cell)
            add_cell(cell);
        return builder_.finish(cells_.front().place);
    }

private:
    struct Cell {
        std::array<std::uint32_t, 4> corners{};
        std::size_t points = 0;
        FilePlace place;
    };

    void read_header() {
        const std::string_view start = fields_.peek();
        if (start.starts_with('<')) fields_.fail("this is an XML file; save the mesh in VTK's legacy format");
        if (lower_case(fields_.finish_line()).find("vtk") == std::string::npos || !start.starts_with('#'))
            fields_.fail(R"(a VTK file starts with "# vtk DataFile Version")");
        // The title may be any text, or an empty line.
        FieldReader untitled = fields_;
        const bool has_encoding = untitled.accept("ASCII") || untitled.accept("BINARY");
        if (!has_encoding || !untitled.accept("DATASET")) {
            static_cast<void>(fields_.peek());
            fields_.finish_line();
        }
        const bool binary = fields_.accept("BINARY");
        if (!binary) fields_.expect("ASCII");
        fields_.expect("DATASET");
        if (const std::string_view kind = fields_.word("the kind of data set"); !same_word(kind, "UNSTRUCTURED_GRID"))
            fields_.fail(fmt::format("the data set is {}, but tetrahedra need an UNSTRUCTURED_GRID", in_quotes(kind)));
        if (binary) fields_.start_binary(std::endian::big);
    }

    void read_section(std::string_view name) {
        if (same_word(name, "POINTS")) return read_points();
        if (same_word(name, "CELLS")) return read_cells();
        if (same_word(name, "CELL_TYPES")) return read_types();
        if (same_word(name, "FIELD")) return skip_field();
        if (same_word(name, "METADATA")) return skip_metadata();
        fields_.fail(fmt::format("expected POINTS, CELLS or CELL_TYPES, but found {}{}", in_quotes(name),
                                 parse_real(name) ? "; the section before holds more than it declares" : ""));
    }

    /// Reads the name of a type, and gives how many bytes it takes.
    std::size_t read_width() {
        constexpr std::array<std::pair<std::string_view, std::size_t>, 12> widths{{{"char", 1},
                                                                                   {"unsigned_char", 1},
                                                                                   {"short", 2},
                                                                                   {"unsigned_short", 2},
                                                                                   {"int", 4},
                                                                                   {"unsigned_int", 4},
                                                                                   {"float", 4},
                                                                                   {"vtkidtype", 4},
                                                                                   {"vtktypeint32", 4},
                                                                                   {"vtktypeint64", 8},
                                                                                   {"long", 8},
                                                                                   {"double", 8}}};
        const std::string_view name = fields_.word("a type of number");
        for (const auto& entry : widths)
            if (same_word(name, entry.first)) return entry.second;
        if (!fields_.is_binary() && !parse_real(name)) return 0;
        fields_.fail(fmt::format("expected a type of number, such as double, but found {}", in_quotes(name)));
    }

    void start_data() {
        if (fields_.is_binary()) fields_.finish_line();
    }

    std::int64_t whole(std::string_view meaning, std::size_t width = 4) {
        if (!fields_.is_binary()) return fields_.integer(meaning);
        if (width < 4) fields_.fail("binary indices must have 32 or 64 bits");
        return width == 8 ? fields_.binary<std::int64_t>(meaning) : fields_.binary<std::int32_t>(meaning);
    }

    void read_points() {
        if (builder_.has_points()) fields_.fail("POINTS is repeated");
        const std::size_t count = fields_.count(limits::vertices, "the number of points");
        const bool is_real = same_word(fields_.peek(), "float") || same_word(fields_.peek(), "double");
        const std::size_t width = read_width();
        if (fields_.is_binary() && !is_real) fields_.fail("binary points must be float or double");
        start_data();
        const std::string meaning = fmt::format("a coordinate of one of the {} points", count);
        const auto coordinate = [&]() -> Real {
            if (!fields_.is_binary()) return fields_.real(meaning);
            return width == 8 ? fields_.binary<double>(meaning) : static_cast<Real>(fields_.binary<float>(meaning));
        };
        for (std::size_t index = 0; index < count; ++index) {
            builder_.report(index, count);
            const Vec3 point{coordinate(), coordinate(), coordinate()};
            builder_.add_point(static_cast<std::int64_t>(index), point, fields_.place());
        }
    }

    void read_cell(std::size_t points, std::size_t width) {
        Cell cell{.points = points, .place = fields_.place()};
        for (std::size_t corner = 0; corner < points; ++corner) {
            const std::int64_t number = whole("a point's index", width);
            const std::uint32_t point = builder_.point_numbered(number, fields_.place());
            if (corner == 0) cell.place = fields_.place();
            if (corner < cell.corners.size()) cell.corners[corner] = point;
        }
        cells_.push_back(cell);
    }

    void read_cells() {
        if (!cells_.empty()) fields_.fail("CELLS is repeated");
        if (!builder_.has_points()) fields_.fail("there are no POINTS before the CELLS");
        const std::size_t count = fields_.count(limits::triangles, "the number of cells");
        const std::int64_t declared = fields_.integer("the size of the cells");
        const FilePlace header = fields_.place();
        start_data();
        std::size_t size = 0;
        // Looking for a word passes over bytes that may be binary data, so a copy does it.
        if (FieldReader(fields_).accept("OFFSETS")) {
            size = read_cells_by_offsets(count);
        } else {
            const std::string meaning = fmt::format("the number of points in one of the {} cells", count);
            for (std::size_t cell = 0; cell < count; ++cell) {
                builder_.report(cell, count);
                read_cell(fields_.as_count(whole(meaning), limits::vertices, meaning), 4);
                size += 1 + cells_.back().points;
            }
        }
        if (static_cast<std::int64_t>(size) != declared)
            builder_.warn(header, fmt::format("CELLS gives its size as {}, but it is {}", declared, size));
    }

    std::size_t read_cells_by_offsets(std::size_t count) {
        fields_.expect("OFFSETS");
        std::size_t width = read_width();
        start_data();
        std::vector<std::size_t> offsets;
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t offset = fields_.as_count(whole("an offset", width), most_vtk_values, "an offset");
            if (offsets.empty() ? offset != 0 : offset < offsets.back())
                fields_.fail("the offsets must start at 0 and never fall");
            offsets.push_back(offset);
        }
        fields_.expect("CONNECTIVITY");
        width = read_width();
        start_data();
        for (std::size_t index = 1; index < count; ++index)
            read_cell(offsets[index] - offsets[index - 1], width);
        return offsets.empty() ? 0 : offsets.back();
    }

    void read_types() {
        if (types_place_) fields_.fail("CELL_TYPES is repeated");
        if (cells_.empty()) fields_.fail("there are no CELLS before the CELL_TYPES");
        types_place_ = fields_.place();
        const std::size_t count = fields_.count(limits::triangles, "the number of cell types");
        start_data();
        while (fields_.is_binary() ? types_.size() < count : parse_real(fields_.peek()).has_value()) {
            types_.push_back(whole("a cell's type"));
            if (types_.size() > cells_.size())
                fields_.fail(fmt::format("there are more types than the {} cells", cells_.size()));
        }
    }

    void skip_field() {
        fields_.word("the field's name");
        for (std::size_t arrays = fields_.count(most_vtk_values, "the number of arrays"); arrays > 0; --arrays) {
            fields_.word("an array's name");
            const std::size_t components = fields_.count(most_vtk_values, "the number of components");
            std::size_t values = components * fields_.count(most_vtk_values, "the number of tuples");
            const std::size_t width = read_width();
            start_data();
            if (fields_.is_binary()) fields_.take(std::exchange(values, 0) * width, "the field's values");
            for (; values > 0; --values)
                fields_.word("the field's values");
            if (fields_.accept("METADATA")) skip_metadata();
        }
    }

    /// It runs to the next empty line.
    void skip_metadata() {
        do
            fields_.finish_line();
        while (fields_.words_left() > 0);
    }

    void add_cell(std::size_t index) {
        builder_.report(index, cells_.size());
        const Cell& cell = cells_[index];
        if (index < types_.size()) {
            const std::int64_t type = types_[index];
            if (is_flat_vtk_cell(type)) return;
            if (type != vtk_tetra && type != vtk_quadratic_tetra)
                cell.place.fail(
                    fmt::format("the cell is of type {}, but a solid must be all tetrahedra (10 or 24)", type));
            if (cell.points != (type == vtk_tetra ? 4U : 10U))
                cell.place.fail(
                    fmt::format("the cell is a tetrahedron of type {}, but has {} points", type, cell.points));
        } else if (cell.points < 4) {
            return;
        } else if (cell.points != 4 && cell.points != 10) {
            cell.place.fail(fmt::format("the cell has {} points and no type, so it is not a tetrahedron", cell.points));
        }
        builder_.add_tetra(cell.corners, cell.place);
    }

    FieldReader fields_;
    TetraBuilder builder_;
    std::vector<Cell> cells_;
    std::vector<std::int64_t> types_;
    std::optional<FilePlace> types_place_;
};

}  // namespace

LoadedTetras read_vtk(std::string_view bytes, LoadControl* control) {
    return VtkReader(bytes, control).read();
}

}  // namespace narrowscope
