#include "app/explain/pair_export.hpp"

#include "app/explain/wording.hpp"
#include "app/formats/scene_file.hpp"

namespace narrowscope {
namespace {

PairSide exported_side(const BodyDescription& body, const Pose& pose) {
    // A body that has not moved keeps its numbers as written.
    return {body.shape, body.placement.pose() == pose ? body.placement : Placement{pose.position, pose.rotation}};
}

std::string enumerator(std::string_view name) {
    std::string result(name);
    std::replace(result.begin(), result.end(), '-', '_');
    return result;
}

std::string options_code(const PairQueryOptions& options) {
    const SearchSettings usual;
    const SearchSettings& search = options.search;
    std::string code;
    if (options.algorithm)
        code += fmt::format("    options.algorithm = Algorithm::{};\n", enumerator(name_of(*options.algorithm)));
    if (search.tolerance != usual.tolerance)
        code += fmt::format("    options.search.tolerance = {};\n", search.tolerance);
    if (search.max_iterations != usual.max_iterations)
        code += fmt::format("    options.search.max_iterations = {};\n", search.max_iterations);
    if (search.margin != usual.margin) code += fmt::format("    options.search.margin = {};\n", search.margin);
    if (search.start_direction)
        code += fmt::format("    options.search.start_direction = Vec3{{{}}};\n",
                            vector_text(*search.start_direction, true));
    return code;
}

}  // namespace

PairLine pair_line_of(const Scene& scene, const PairInspection& inspection) {
    PairLine pair;
    pair.id = "\"copied\"";
    pair.a = exported_side(*scene.find_body(inspection.objects.a), inspection.a->pose);
    pair.b = exported_side(*scene.find_body(inspection.objects.b), inspection.b->pose);
    return pair;
}

std::string pair_scene_text(const PairLine& pair) {
    return scene_text(pair_as_document(pair));
}

std::string pair_test_text(const PairLine& pair, const PairQueryOptions& options) {
    const Separation answer = query_pair(pair.a.placed(), pair.b.placed(), options).separation;
    const Real size = std::min(size_of(pair.a.shape.shape()), size_of(pair.b.shape.shape()));
    std::string checks =
        fmt::format("    CHECK(answer.termination == Termination::{});\n", enumerator(name_of(answer.termination)));
    if (measures_distance(answer.termination) && std::isfinite(answer.distance))
        checks += fmt::format("    CHECK(std::abs(answer.distance - ({})) <= {:.2g});\n", answer.distance, 1e-6 * size);
    return fmt::format(R"code(#include "app/formats/pair_line.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("a copied pair: {} against {}") {{
    using namespace narrowscope;
    const auto pair = parse_pair_line(R"pair({})pair");
    REQUIRE(pair);
    PairQueryOptions options;
{}    const Separation answer = query_pair(pair->a.placed(), pair->b.placed(), options).separation;

    // This is what the engine answered when the pair was copied. If that was wrong, put the true answer here.
{}}}
)code",
                       name_of(pair.a.shape.type()), name_of(pair.b.shape.type()), pair_line_text(pair),
                       options_code(options), checks);
}

}  // namespace narrowscope
