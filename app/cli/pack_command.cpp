#include "app/cli/commands.hpp"
#include "app/document/limits.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"
#include "app/playback/saved_hashes.hpp"

namespace narrowscope {

Result<LoadedDocument> open_to_run(const std::string& file, std::int64_t steps) {
    Result<LoadedDocument> loaded = open_file(file);
    if (!loaded) return loaded;
    if (loaded->capture) return refuse_to_run_capture(file);
    print_warnings(loaded->warnings);
    const RunHashes& stored = loaded->saved_with.hashes;
    if (const std::optional<std::int64_t> frame = first_divergence(loaded->document, stored, steps))
        print_warnings(std::array{stored.difference_text(*frame)}, file + ": ");
    return loaded;
}

Result<void> pack_command(const PackArguments& arguments) {
    if (!is_scene_file(arguments.output)) return failure("{}: a scene file's name ends in .json", arguments.output);
    Result<LoadedDocument> loaded = open_to_run(arguments.scene, limits::frames);
    if (!loaded) return tl::make_unexpected(loaded.error());
    Document& document = loaded->document;
    document.frame = arguments.steps.value_or(document.frame);

    const SaveOptions options{.embed_meshes = true, .hashes = hashes_of_run(document, last_frame_of(document))};
    if (Result<void> saved = save_scene(document, arguments.output, options); !saved) return saved;
    const std::size_t hashes = options.hashes.values.size();
    if (arguments.json)
        fmt::print("{}\n", compact_json({{"file", arguments.output}, {"frame", document.frame}, {"hashes", hashes}}));
    else
        fmt::print("Saved {} at frame {}, with the hashes of {} frames\n", arguments.output, document.frame, hashes);
    return {};
}

}  // namespace narrowscope
