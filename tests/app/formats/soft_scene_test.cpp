#include "app/document/live_scene.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

constexpr const char* soft_sample = NARROWSCOPE_SOURCE_DIR "/tests/app/formats/samples/version_1_soft.json";

Document soft_sample_document() {
    const Result<LoadedDocument> loaded = load_scene(soft_sample);
    if (!loaded) FAIL(loaded.error());
    CHECK(loaded->warnings.empty());
    return loaded->document;
}

const SoftBody& soft_called(const LiveScene& live, std::string_view name) {
    return *live.world.soft(live.body_of(live.scene().find_named(name)->id));
}

/// The scene has a rigid "post", and a soft "other" after the body under test.
void check_soft_refused(std::string_view source, std::string_view keys, std::string_view message) {
    const std::string text = fmt::format(R"({{"format": "narrowscope-scene", "version": 1,
        "bodies": [{{"name": "post", "shape": {{"type": "plane"}}}}],
        "soft_bodies": [{{"source": {{{}}}{}{}}}, {{"name": "other", "source": {{"type": "rope", "length": 1}}}}]}})",
                                         source, keys.empty() ? "" : ", ", keys);
    const Result<LoadedDocument> loaded = parse_scene(text, soft_sample);
    INFO(message);
    REQUIRE_FALSE(loaded);
    INFO(loaded.error());
    CHECK(loaded.error().find(fmt::format("soft_bodies[0].{}", message)) != std::string::npos);
}

}  // namespace

TEST_CASE("The soft sample's keys all reach the engine") {
    const LiveScene live(soft_sample_document().scene);
    const SoftBody& cord = soft_called(live, "cord");
    CHECK(cord.nodes.at(4).position == Vec3{1, 3, 0});
    CHECK(cord.nodes[2].position == Vec3{0, 3.125, 0});
    CHECK(cord.margin == Approx(0.02));
    CHECK(cord.anchors.at(0).point_in_body == Vec3{-0.2, 0, 0});
    CHECK(cord.anchors[0].influence == 0.75);

    const SoftBody& sheet = soft_called(live, "sheet");
    const SoftBody& jelly = soft_called(live, "jelly");
    CHECK(sheet.collision == SoftCollisionSettings{.mode = SoftCollision::clusters, .self = true});
    CHECK(sheet.clusters.size() == 3);
    CHECK(distance(sheet.joints.at(0).in_other, Vec3{0.2, 0, 0}) < 1e-12);
    CHECK(sheet.joints.at(1).kind == JointKind::angular);
    CHECK(sheet.joints[1].other == ClusterOrBody{jelly.slot, 1});
    CHECK(sheet.joints.at(2).other == ClusterOrBody{sheet.slot, 2});

    CHECK(jelly.model == SoftModel::finite_element);
    CHECK(jelly.elasticity == Elasticity{ElasticLaw::corotated, 2000, 0.4, 0.02, Integrator::backward_euler, false});
    CHECK(jelly.nodes.at(3).position == Vec3{1.5, 6.25, -0.125});
    CHECK(jelly.clusters.size() == jelly.tetras.size());
    CHECK(volume_of(jelly) == Approx(0.125));

    const SoftBody& balloon = soft_called(live, "balloon");
    CHECK(balloon.material == SoftMaterial{.pose_matching = 0.125, .pressure = 12, .volume_keeping = 300});
    CHECK(balloon.collision == SoftCollisionSettings{SoftCollision::nodes, false, true, true, false});

    const SoftBody& kite = soft_called(live, "kite");
    CHECK(kite.elasticity.law == ElasticLaw::mass_spring);
    CHECK(kite.elasticity.integrator == Integrator::explicit_euler);
    CHECK(volume_of(kite) == Approx(3));
    CHECK(kite.render_mesh->triangles.size() == 6);

    CHECK(soft_called(live, "skin").tetras.empty());
    CHECK(soft_called(live, "skin").material.pressure > 0);
    CHECK(volume_of(soft_called(live, "skin")) == Approx(12));
    CHECK(soft_called(live, "lattice").material.volume == 0.5);
    CHECK(soft_called(live, "lattice").render_mesh != nullptr);
}

TEST_CASE("The soft sample's inputs replay, and survive a save") {
    const Document document = soft_sample_document();
    const LiveScene live = replay(document, 6);
    const SoftBody& cord = soft_called(live, "cord");
    CHECK_FALSE(cord.nodes[0].pinned());
    CHECK_FALSE(cord.nodes[2].pinned());
    CHECK(cord.nodes[1].position == Vec3{-0.5, 3, 0.0625});
    REQUIRE(cord.anchors.size() == 1);
    CHECK(cord.anchors[0].node == 3);

    const std::string saved = scene_text(document, soft_sample);
    const Document again = parse_scene(saved, soft_sample).value().document;
    CHECK(saved.find(R"("file": "tetra/kite.ele")") != std::string::npos);
    CHECK(scene_text(again, soft_sample) == saved);
    CHECK(replay(again, 6).world.hash() == live.world.hash());
}

TEST_CASE("A bad soft body gets one message with the key and the cause") {
    constexpr std::string_view rope = R"("type": "rope", "length": 1, "resolution": 9)";
    constexpr std::string_view block = R"("type": "block", "half_extents": [1, 1, 1])";
    check_soft_refused(R"("type": "rope", "length": 1, "resolution": 1)", "", "source.resolution: ");
    check_soft_refused(R"("type": "block", "half_extents": [1, 1, 1], "resolution": 900)", "", "source.resolution: ");
    check_soft_refused(R"("type": "block", "half_extents": [1e6, 1e-6, 1e-6])", "", "source.half_extents: makes");
    check_soft_refused(R"("type": "file", "file": "absent.vtk")", "", "source.file: ");
    check_soft_refused(R"("type": "file", "file": "kite.txt")", "", "source.file: a soft body is made from");
    check_soft_refused(R"("type": "file", "file": "tetra/kite.node", "scale": 0)", "", "source.scale: ");
    check_soft_refused(R"("type": "rope", "length": 1, "render_mesh": {"file": "kite.obj"})", "", "source.render_mesh");
    check_soft_refused(block, R"("poisson_ratio": 0.5)", "poisson_ratio: ");
    check_soft_refused(block, R"("law": "hooke")", "law: ");
    check_soft_refused(rope, R"("pressure": 1)", "pressure: needs a closed surface");
    check_soft_refused(rope, R"("anchors": [{"node": 9, "body": "post"}])", "anchors[0].node: there is no node 9");
    check_soft_refused(rope, R"("anchors": [{"node": 0, "body": "pots"}])", "anchors[0].body: no body is called");
    check_soft_refused(rope, R"("anchors": [{"node": 0, "body": "other"}])",
                       "anchors[0].body: an anchor needs a rigid");
    check_soft_refused(rope,
                       R"("joints": [{"type": "linear", "body": "other", "point": [0, 0, 0], "other_cluster": 99}])",
                       "joints[0].other_cluster: there is no cluster 99");
    check_soft_refused(rope, R"("clusters": 1, "joints": [{"type": "linear", "point": [0, 0, 0]}])",
                       "joints[0]: a joint within one body needs two");
}

}  // namespace narrowscope
