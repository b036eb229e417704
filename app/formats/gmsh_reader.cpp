/// Gmsh's MSH format, versions 2 and 4.1, as text or binary.
#include "app/document/limits.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/tetra_readers.hpp"

namespace narrowscope {
namespace {

/// How many nodes an element has, by its type. Any tetrahedron lists its four corners first.
constexpr std::array<std::size_t, 32> gmsh_node_counts{0, 2,  3,  4,  4, 8,  6,  5,  3,  6,  9, 10, 27, 18, 14, 1,
                                                       8, 20, 15, 13, 9, 10, 12, 15, 15, 21, 4, 5,  6,  20, 35, 56};
constexpr std::array<std::int64_t, 5> gmsh_tetras{4, 11, 29, 30, 31};
constexpr std::array<std::int64_t, 9> gmsh_other_solids{5, 6, 7, 12, 13, 14, 17, 18, 19};
constexpr std::size_t most_gmsh_tags = 1'000;

class GmshReader {
public:
    GmshReader(std::string_view bytes, LoadControl* control) : fields_(bytes), builder_(control) {}

    LoadedTetras read() {
        while (fields_.accept("$Comments"))
            skip_to("$EndComments");
        read_format();
        std::optional<FilePlace> elements;
        while (!fields_.peek().empty()) {
            const std::string_view name = fields_.word("a section");
            if (!name.starts_with('$'))
                fields_.fail(fmt::format("expected a section such as $Nodes, but found {}", in_quotes(name)));
            if (same_word(name, "$Nodes")) {
                in_blocks_ ? read_node_blocks() : read_node_list();
                fields_.expect("$EndNodes");
            } else if (same_word(name, "$Elements")) {
                if (!builder_.has_points()) fields_.fail("there are no $Nodes before the $Elements");
                elements = fields_.place();
                in_blocks_ ? read_element_blocks() : read_element_list();
                fields_.expect("$EndElements");
            } else {
                skip_to(fmt::format("$End{}", name.substr(1)));
            }
        }
        return builder_.finish(elements.value_or(fields_.place()));
    }

private:
    void read_format() {
        if (!fields_.accept("$MeshFormat")) fields_.fail("a Gmsh file starts with $MeshFormat");
        const Real version = fields_.real("the format's version");
        in_blocks_ = version == 4.1;
        if (!in_blocks_ && (version < 2 || version >= 3))
            fields_.fail(fmt::format("the file is of version {}; save it as version 2.2 or 4.1", version));
        const bool binary = fields_.count(1, "the binary flag") == 1;
        const std::int64_t size = fields_.integer("the size of a number");
        if (binary) {
            if (size != 8 && !(in_blocks_ && size == 4))
                fields_.fail(fmt::format("binary numbers of {} bytes cannot be read", size));
            wide_sizes_ = in_blocks_ && size == 8;
            fields_.finish_line();
            const std::string_view one = fields_.take(4, "the number 1, which gives the byte order");
            const bool little = one == std::string_view("\1\0\0\0", 4);
            if (!little && one != std::string_view("\0\0\0\1", 4))
                fields_.fail("the binary number 1, which gives the byte order, is missing");
            fields_.start_binary(little ? std::endian::little : std::endian::big);
        }
        fields_.expect("$EndMeshFormat");
    }

    void skip_to(const std::string& end) {
        const FilePlace start = fields_.place();
        while (!fields_.accept(end)) {
            if (fields_.peek().empty()) start.fail(fmt::format("the section has no {}", in_quotes(end)));
            fields_.finish_line();
        }
    }

    void start_data() {
        if (fields_.is_binary()) fields_.finish_line();
    }

    /// In text, a record is one line: checking that keeps one missing number from shifting all the others.
    void start_record(std::size_t numbers, std::string_view meaning) {
        if (fields_.is_binary()) return;
        FieldReader ahead = fields_;
        const std::string_view first = ahead.word(meaning);
        if (first.starts_with('$')) ahead.fail(fmt::format("expected {}, but found {}", meaning, in_quotes(first)));
        if (const std::size_t found = 1 + ahead.words_left(); found != numbers)
            ahead.fail(fmt::format("expected {} in {} numbers, but the line has {}", meaning, numbers, found));
    }

    std::int64_t small(std::string_view meaning) {
        return fields_.is_binary() ? fields_.binary<std::int32_t>(meaning) : fields_.integer(meaning);
    }

    std::int64_t large(std::string_view meaning) {
        return wide_sizes_ ? fields_.binary<std::int64_t>(meaning) : small(meaning);
    }

    std::size_t count(std::size_t limit, std::string_view meaning) {
        return fields_.as_count(large(meaning), limit, meaning);
    }

    Real coordinate() {
        return fields_.is_binary() ? fields_.binary<double>("a coordinate") : fields_.real("a coordinate");
    }

    void read_point(std::int64_t tag) {
        const Vec3 point{coordinate(), coordinate(), coordinate()};
        builder_.add_point(tag, point, fields_.place());
    }

    std::int64_t read_type() {
        const std::int64_t type = small("an element's type");
        const bool is_other_solid = std::count(gmsh_other_solids.begin(), gmsh_other_solids.end(), type) > 0;
        if (is_other_solid)
            fields_.fail(
                fmt::format("elements of type {} are not tetrahedra, and a solid must be all tetrahedra", type));
        if (type < 1 || type >= std::ssize(gmsh_node_counts))
            fields_.fail(fmt::format("elements of type {} cannot be read", type));
        return type;
    }

    /// Points, lines and polygons mark the boundary, and are only checked.
    void read_element_nodes(std::int64_t type) {
        std::array<std::uint32_t, 4> corners{};
        for (std::size_t node = 0; node < gmsh_node_counts[type]; ++node) {
            const std::int64_t tag = large("a node's number");
            const std::uint32_t point = builder_.point_numbered(tag, fields_.place());
            if (node < corners.size()) corners[node] = point;
        }
        if (std::count(gmsh_tetras.begin(), gmsh_tetras.end(), type) > 0) builder_.add_tetra(corners, fields_.place());
    }

    void read_node_list() {
        const std::size_t nodes = fields_.count(limits::vertices, "the number of nodes");
        start_data();
        for (std::size_t node = 0; node < nodes; ++node) {
            builder_.report(node, nodes);
            start_record(4, "a node");
            read_point(small("a node's number"));
        }
    }

    /// Text gives each element its type; binary gives one to each run of elements.
    void read_element_list() {
        const std::size_t elements = fields_.count(limits::triangles, "the number of elements");
        const bool binary = fields_.is_binary();
        start_data();
        for (std::size_t done = 0; done < elements;) {
            if (!binary) small("an element's number");
            const std::int64_t type = read_type();
            const std::size_t run = binary ? count(elements - done, "the number of elements in a run") : 1;
            const std::size_t tags = count(most_gmsh_tags, "the number of tags");
            if (!binary && fields_.words_left() != tags + gmsh_node_counts[type])
                fields_.fail(fmt::format("the element needs {} tags and {} nodes, but has {} numbers for them", tags,
                                         gmsh_node_counts[type], fields_.words_left()));
            for (const std::size_t end = done + run; done < end; ++done) {
                builder_.report(done, elements);
                for (std::size_t skipped = 0; skipped < tags + (binary ? 1 : 0); ++skipped)
                    small("a tag");
                read_element_nodes(type);
            }
        }
    }

    /// `read_block` takes the entity's dimension, and returns how many items it read.
    template <typename ReadBlock>
    void read_blocks(std::string_view items, std::size_t limit, ReadBlock read_block) {
        start_data();
        start_record(4, "the section's header");
        const std::size_t blocks = count(limit, "the number of blocks");
        const FilePlace header = fields_.place();
        const std::size_t declared = count(limit, fmt::format("the number of {}", items));
        large("the lowest number");
        large("the highest number");
        std::size_t total = 0;
        for (std::size_t block = 0; block < blocks; ++block) {
            start_record(4, "a block's header");
            const std::size_t dimension = fields_.as_count(small("a dimension"), 3, "the dimension");
            small("an entity's number");
            total += read_block(dimension);
        }
        if (total != declared)
            header.fail(fmt::format("the header declares {} {}, but its blocks hold {}", declared, items, total));
    }

    void read_node_blocks() {
        read_blocks("nodes", limits::vertices, [&](std::size_t dimension) {
            const std::size_t parameters = small("the parametric flag") != 0 ? dimension : 0;
            std::vector<std::int64_t> tags;
            for (std::size_t left = count(limits::vertices, "the number of nodes"); left > 0; --left)
                tags.push_back(large("a node's number"));
            for (std::size_t node = 0; node < tags.size(); ++node) {
                builder_.report(node, tags.size());
                start_record(3 + parameters, "a node's place");
                read_point(tags[node]);
                for (std::size_t parameter = 0; parameter < parameters; ++parameter)
                    coordinate();
            }
            return tags.size();
        });
    }

    void read_element_blocks() {
        read_blocks("elements", limits::triangles, [&](std::size_t /*dimension*/) {
            const std::int64_t type = read_type();
            const std::size_t elements = count(limits::triangles, "the number of elements");
            for (std::size_t element = 0; element < elements; ++element) {
                builder_.report(element, elements);
                start_record(1 + gmsh_node_counts[type], "an element");
                large("an element's number");
                read_element_nodes(type);
            }
            return elements;
        });
    }

    FieldReader fields_;
    TetraBuilder builder_;
    bool in_blocks_ = false;   ///< Version 4.1 groups nodes and elements by the entity that they lie on.
    bool wide_sizes_ = false;  ///< Counts and node numbers are binary, of 64 bits.
};

}  // namespace

LoadedTetras read_gmsh(std::string_view bytes, LoadControl* control) {
    return GmshReader(bytes, control).read();
}

}  // namespace narrowscope
