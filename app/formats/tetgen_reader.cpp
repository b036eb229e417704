/// Each TetGen file is a header that starts with a count, and then that many numbered rows.
#include "app/document/limits.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/tetra_readers.hpp"

namespace narrowscope {
namespace {

constexpr std::size_t most_tetgen_columns = 10'000;

class TetgenTable {
public:
    /// `rows` names them, as in "points".
    TetgenTable(std::string_view text, std::string_view rows, std::size_t limit) : fields(text, true), rows_(rows) {
        count_ = fields.count(limit, fmt::format("the number of {}", rows));
    }

    /// The header's next number. TetGen lets a header end early.
    std::size_t option(std::size_t usual, std::string_view meaning) {
        return fields.words_left() == 0 ? usual : fields.count(most_tetgen_columns, meaning);
    }

    /// A row needs `needed` columns. It may lack the `extra` ones that the header declares only if the first row does,
    /// or else a lost coordinate would pass unseen.
    template <typename ReadRow>
    void read_rows(std::size_t needed, std::size_t extra, const TetraBuilder& builder, ReadRow read_row) {
        for (std::size_t row = 0; row < count_; ++row) {
            builder.report(row, count_);
            fields.finish_line();
            if (fields.peek().empty())
                fields.fail(fmt::format("the file ends after {} of its {} {}", row, count_, rows_));
            const std::size_t columns = fields.words_left();
            const std::int64_t number = fields.integer("the row's number");
            if (row == 0) needed = std::clamp(columns, needed, needed + extra);
            if (columns < needed) fields.fail(fmt::format("the row needs {} numbers, but has {}", needed, columns));
            read_row(number);
        }
        fields.finish_line();
        if (fields.peek().empty()) return;
        fields.word("a row");
        fields.fail(fmt::format("the header declares {} {}, but there are more", count_, rows_));
    }

    FieldReader fields;

private:
    std::string_view rows_;
    std::size_t count_ = 0;
};

std::uint32_t read_tetgen_corner(FieldReader& fields, const TetraBuilder& builder) {
    const std::int64_t number = fields.integer("a point's number");
    return builder.point_numbered(number, fields.place());
}

}  // namespace

void read_tetgen_nodes(std::string_view text, TetraBuilder& builder) {
    TetgenTable table(text, "points", limits::vertices);
    FieldReader& fields = table.fields;
    if (const std::size_t dimensions = table.option(3, "the number of dimensions"); dimensions != 3)
        fields.fail(fmt::format("the points have {} dimensions, and tetrahedra need 3", dimensions));
    const std::size_t attributes = table.option(0, "the number of attributes");
    const std::size_t markers = table.option(0, "the number of markers");
    table.read_rows(4, attributes + markers, builder, [&](std::int64_t number) {
        const Vec3 point{fields.real("a coordinate"), fields.real("a coordinate"), fields.real("a coordinate")};
        builder.add_point(number, point, fields.place());
    });
    if (!builder.has_points()) fields.fail("the file has no points");
}

LoadedTetras read_tetgen_elements(std::string_view text, TetraBuilder& builder) {
    TetgenTable table(text, "tetrahedra", limits::soft_elements);
    FieldReader& fields = table.fields;
    const std::size_t nodes = table.option(4, "the number of points in a tetrahedron");
    if (nodes != 4 && nodes != 10) fields.fail(fmt::format("a tetrahedron has 4 or 10 points, not {}", nodes));
    table.read_rows(1 + nodes, table.option(0, "the number of attributes"), builder, [&](std::int64_t /*number*/) {
        std::array<std::uint32_t, 4> corners{};
        for (std::size_t node = 0; node < nodes; ++node) {
            const std::uint32_t point = read_tetgen_corner(fields, builder);
            if (node < corners.size()) corners[node] = point;
        }
        builder.add_tetra(corners, fields.place());
    });
    return builder.finish(fields.place());
}

void check_tetgen_faces(std::string_view text, const TetraBuilder& builder) {
    TetgenTable table(text, "faces", 4 * limits::soft_elements);
    table.read_rows(4, 0, builder, [&](std::int64_t /*number*/) {
        for (int corner = 0; corner < 3; ++corner)
            read_tetgen_corner(table.fields, builder);
    });
}

}  // namespace narrowscope
