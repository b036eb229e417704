#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/tetra_readers.hpp"

namespace narrowscope {
namespace {

/// Runs `read` on the file's contents, and puts the file's name before any error.
template <typename Read>
auto with_contents_of(const std::filesystem::path& file, Read read) {
    Result<std::string> bytes = read_file(file, limits::file_bytes);
    if (!bytes) throw InputError(bytes.error());
    try {
        if (bytes->empty()) reject("the file is empty");
        if (bytes->starts_with("version https://git-lfs"))
            reject("it is a Git LFS pointer; fetch it with \"git lfs pull\"");
        return read(as_utf8(std::move(*bytes)));
    } catch (const InputError& error) {
        reject("{}: {}", file.string(), error.what());
    }
}

template <typename Read>
LoadedTetras tetras_in(const std::filesystem::path& file, Read read) {
    LoadedTetras loaded = with_contents_of(file, read);
    for (std::string& warning : loaded.warnings)
        warning = fmt::format("{}: {}", file.string(), warning);
    return loaded;
}

/// The file beside `file` with the same name and that extension, in any letter case.
std::optional<std::filesystem::path> tetgen_part(const std::filesystem::path& file, const std::string& extension) {
    if (extension_of(file) == extension) return file;
    std::error_code error;
    const std::filesystem::path usual = std::filesystem::path(file).replace_extension(extension);
    if (std::filesystem::exists(usual, error)) return usual;
    std::filesystem::directory_iterator entry(full_path(file).parent_path(), error);
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error))
        if (entry->path().stem() == file.stem() && extension_of(entry->path()) == extension)
            return file.parent_path() / entry->path().filename();
    return std::nullopt;
}

LoadedTetras read_tetgen(const std::filesystem::path& file, LoadControl* control) {
    const auto needed = [&](const std::string& extension, std::string_view contents) {
        if (const auto part = tetgen_part(file, extension)) return *part;
        // If the file that was asked for is itself unreadable, that is the better thing to say.
        with_contents_of(file, [](std::string_view) {});
        reject("{}: its {} are missing: there is no {}{} beside it", file.string(), contents, file.stem().string(),
               extension);
    };
    const std::filesystem::path nodes = needed(".node", "points");
    const std::filesystem::path elements = needed(".ele", "tetrahedra");
    TetraBuilder builder(control);
    with_contents_of(nodes, [&](std::string_view text) { read_tetgen_nodes(text, builder); });
    if (const auto faces = tetgen_part(file, ".face"))
        with_contents_of(*faces, [&](std::string_view text) { check_tetgen_faces(text, builder); });
    return tetras_in(elements, [&](std::string_view text) { return read_tetgen_elements(text, builder); });
}

}  // namespace

bool is_tetra_file(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 5> extensions{".node", ".ele", ".face", ".vtk", ".msh"};
    return std::find(extensions.begin(), extensions.end(), extension_of(file)) != extensions.end();
}

Result<LoadedTetras> read_tetras(const std::filesystem::path& file, LoadControl* control) {
    if (!is_tetra_file(file))
        return failure("{}: a tetrahedral mesh ends in .node, .ele, .face, .vtk or .msh", file.string());
    try {
        const std::string extension = extension_of(file);
        if (extension != ".vtk" && extension != ".msh") return read_tetgen(file, control);
        const auto read = extension == ".vtk" ? read_vtk : read_gmsh;
        return tetras_in(file, [&](std::string_view bytes) { return read(bytes, control); });
    } catch (const InputError& error) {
        return tl::make_unexpected(std::string(error.what()));
    }
}

}  // namespace narrowscope
