#include "app/document/live_query.hpp"
#include "app/formats/json.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

#include <fstream>

namespace narrowscope {

TEST_CASE("Every cast with a known answer finds it") {
    std::ifstream cases(NARROWSCOPE_SOURCE_DIR "/tests/data/casts.jsonl");
    int count = 0;
    for (std::string line; std::getline(cases, line); ++count) {
        INFO(line);
        const Json known = parse_json(line).value();
        Json scene{{"format", "narrowscope-scene"}, {"version", 1}};
        scene["bodies"].push_back(known["target"]);
        scene["queries"].push_back(known["query"]);
        const LiveScene live(parse_scene(scene.dump(), "cast.json").value().document.scene);
        const std::optional<QueryHit> hit = run_query(live, live.scene().queries.at(0)).block;
        const Json& distance = known["expected"]["distance"];
        REQUIRE(hit.has_value() == !distance.is_null());
        if (hit) CHECK(std::abs(hit->distance - distance.get<Real>()) <= 2e-5);
    }
    CHECK(count == 165);
}

}  // namespace narrowscope
