#include "app/explain/soft/contact_derivation.hpp"
#include "app/explain/soft/element_picking.hpp"
#include "app/explain/soft/soft_story.hpp"
#include "app/explain/soft/solver_report.hpp"
#include "app/explain/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

using namespace narrowscope;
using namespace narrowscope::testing;

namespace {

constexpr ObjectId jelly_id{6};
constexpr ObjectId mat_id{7};
constexpr ObjectId rope_id{8};
constexpr ObjectId scarf_id{9};

SoftBodyDescription& add_soft(Document& document, ObjectId id, const char* name, const SoftGeometry& geometry,
                              const Vec3& position) {
    SoftBodyDescription& body = document.scene.soft_bodies.emplace_back();
    body.id = id;
    body.name = name;
    body.source = SoftSource::build(geometry).value();
    body.placement.position = position;
    return body;
}

/// A 5 by 5 sheet just above a crate on a floor, off its centre. Its nodes are 0.3 m apart.
Document blanket() {
    Document document;
    document.last_id = 9;
    document.scene.settings.sleeping = false;
    document.scene.bodies = {new_body(floor_id, "floor", Plane{}, Vec3{0}),
                             new_body(crate_id, "crate", Box{}, {0, 0.5, 0})};
    add_soft(document, sheet_id, "sheet", Cloth{{1.2, 1.2}, {5, 5}}, {0.05, 1.02, 0.02});
    return document;
}

/// Something of every kind of element.
Document soft_menagerie() {
    Document document = blanket();
    document.scene.soft_bodies[0].collision.self = document.scene.soft_bodies[0].collision.cone_culling = true;
    add_soft(document, scarf_id, "scarf", Cloth{{0.5, 0.5}, {3, 3}}, {0, 1.05, 0});
    const auto corner = std::make_shared<const SourceMesh>(
        SourceMesh{{Vec3{0}, 0.4 * x_axis, 0.4 * y_axis, 0.4 * z_axis}, {{0, 2, 1}, {0, 3, 2}, {0, 1, 3}, {1, 2, 3}}});
    const Block block{Vec3{0.5}, {3, 3, 3}};
    SoftBodyDescription& jelly = add_soft(document, jelly_id, "jelly", block, {3, 0.51, 0});
    jelly.source = SoftSource::build(block, MeshSource{corner}).value();
    jelly.model = SoftModel::finite_element;
    SoftBodyDescription& mat = add_soft(document, mat_id, "mat", Cloth{{1, 1}, {4, 4}}, {-3, 0.02, 0});
    mat.collision.mode = SoftCollision::clusters;
    mat.clusters = 3;
    mat.joints = {{.body = floor_id, .point = {-3, 0.02, 0}}};
    add_soft(document, rope_id, "rope", Rope{1, 5}, {0, 0.5, 2}).anchors = {{.node = 0, .body = floor_id}};
    return document;
}

const SoftBody& soft_in(const World& world, const Session& session, ObjectId object) {
    return *world.soft(session.live().body_of(object));
}

Overlays only_overlay(bool Overlays::*flag) {
    Overlays overlays{.follow_phase = false};
    for (const OverlaySwitch& overlay : overlay_switches())
        overlays.*overlay.flag = overlay.flag == flag;
    return overlays;
}

DrawList drawing_of(const Session& session, const Overlays& overlays) {
    DrawList list;
    draw_scene(list, session, overlays);
    return list;
}

std::size_t marks_in(const DrawList& list) {
    return list.lines.size() + list.points.size() + list.triangles.size() + list.solids.size();
}

Pointer pointer_at(const Camera& camera, const Vec3& point) {
    const Vec2 size{800, 600};
    return {camera, size, camera.project(point, size).value()};
}

std::string sheet_value(const Session& session, std::string_view name) {
    const ElementSheet sheet = describe_element(session.live(), selected_element(session).value());
    const auto row = std::ranges::find(sheet.rows, name, &SheetRow::name);
    REQUIRE(row != sheet.rows.end());
    return row->value;
}

}  // namespace

TEST_CASE("Every soft overlay draws something") {
    Session session(soft_menagerie());
    session.seek(12);
    const std::size_t plain = marks_in(drawing_of(session, only_overlay(nullptr)));
    for (const OverlaySwitch& overlay : overlay_switches()) {
        if (!overlay.is_for_soft_bodies()) continue;
        INFO(overlay.name);
        const DrawList list = drawing_of(session, only_overlay(overlay.flag));
        CHECK(marks_in(list) > plain);
        CHECK((!list.legend.empty() || overlay.flag == &Overlays::soft_faces));
        CHECK(list.notes.empty());
    }
}

TEST_CASE("Every element of every kind has a sheet, and a key that finds it again") {
    Session session(soft_menagerie());
    session.seek(12);
    const std::uint64_t hash = session.live().world.hash();
    for (const ElementKind kind : all_element_kinds) {
        INFO(look_of(kind).noun);
        std::size_t seen = 0;
        for (const SoftBodyDescription& description : session.scene().soft_bodies) {
            const SoftBody& body = soft_in(world_holding(session, kind), session, description.id);
            for (std::uint32_t index = 0; index < element_count(body, kind); ++index, ++seen) {
                session.select_element(description.id, key_of(body, {kind, index}));
                const ChosenElement chosen = selected_element(session).value();
                REQUIRE(chosen.element == SoftElement{kind, index});
                const ElementSheet sheet = describe_element(session.live(), chosen);
                REQUIRE(sheet.rows.size() >= 4);
                REQUIRE_FALSE(sheet.related.empty());
                REQUIRE(std::ranges::none_of(sheet.rows, [](const SheetRow& row) {
                    return row.meaning.empty() || row.value.empty() || row.value.find("nan") != std::string::npos;
                }));
            }
        }
        CHECK(seen > 0);
    }
    CHECK(session.live().world.hash() == hash);
}

TEST_CASE("Looking ahead at the solve does not change the run") {
    Session watched(soft_menagerie());
    Session unwatched(soft_menagerie());
    for (int frame = 0; frame < 8; ++frame) {
        watched.go_to_phase(all_phases[static_cast<std::size_t>(frame) % all_phases.size()]);
        CHECK(watched.solved().next_phase() == Phase::integrate);
        watched.step_frame();
    }
    unwatched.seek(8);
    CHECK(watched.live().world.hash() == unwatched.live().world.hash());
}

TEST_CASE("Sheets give the values of elements at rest") {
    Session session(soft_menagerie());
    session.select_element(jelly_id, {ElementKind::tetra, 0});
    CHECK(sheet_value(session, "Volume ratio J") == "1");
    CHECK(sheet_value(session, "tr C") == "3");
    CHECK(sheet_value(session, "Volume") == number_text(1.0 / 48) + " m³");
    session.select_element(sheet_id, {ElementKind::face, 0});
    CHECK(sheet_value(session, "Area") == "0.045 m²");
    for (std::uint32_t link = 0; link < 7; ++link) {
        session.select_element(rope_id, {ElementKind::link, link});
        CHECK(sheet_value(session, "Rest length L") ==
              (sheet_value(session, "Kind") == "bending" ? "0.5 m" : "0.25 m"));
    }
    session.select_element(rope_id, {ElementKind::tetra, 0});
    CHECK_FALSE(selected_element(session));
}

TEST_CASE("The derivation's K and h give the coefficients that the solver used") {
    Session session(soft_menagerie());
    session.seek(20);
    const World& world = session.solved();
    for (const ObjectId object : {sheet_id, jelly_id}) {
        const SoftBody& body = soft_in(world, session, object);
        std::size_t pushing = 0;
        for (const NodeRigidContact& contact : body.rigid_contacts) {
            const ContactDerivation derivation = derive_coefficients(world, body, contact);
            std::string names;
            for (const DerivationStep& step : derivation.steps)
                names += step.bullet_name;
            CHECK(names == "c1c2c0c3c4");
            if (contact.impulse == Vec3{0}) continue;
            ++pushing;
            const Mat3 identity = derivation.h * derivation.response * contact.impulse_per_displacement;
            for (int column = 0; column < 3; ++column)
                CHECK(distance(identity[column], Mat3{1}[column]) < 1e-3);
            CHECK(contact.displacement_per_impulse == Approx(derivation.h * body.nodes[contact.node].inverse_mass));
        }
        CHECK(pushing > 0);
    }
}

TEST_CASE("A selected contact stays that of the same node as the list changes") {
    Session session(blanket());
    session.seek(10);
    const std::uint32_t crate = session.live().body_of(crate_id).index;
    session.select_element(sheet_id, {ElementKind::node_rigid_contact, 12, crate});
    for (int frame = 0; frame < 10; ++frame) {
        session.step_frame();
        const ChosenElement chosen = selected_element(session).value();
        CHECK(chosen.body->rigid_contacts[chosen.element.index].node == 12);
    }
}

TEST_CASE("A click finds the node, link, face or tetrahedron that is drawn there") {
    const Session session(soft_menagerie());
    const SoftBody& jelly = soft_in(session.world(), session, jelly_id);
    const Camera front{.target = {3, 0.5, 0}, .distance = 3, .yaw = 0, .pitch = 0};
    const auto picked = [&](const Overlays& overlays, const Vec3& point) {
        return pick_element(session, overlays, pointer_at(front, point)).value().element;
    };
    // The middle of the near side, with two more nodes straight behind it.
    CHECK(picked({}, jelly.nodes[22].position) == SoftElement{ElementKind::node, 22});

    const Vec3 between = (jelly.nodes[22].position + jelly.nodes[23].position) / 2.0;
    const SoftElement link = picked({.soft_links = true}, between);
    REQUIRE(link.kind == ElementKind::link);
    CHECK(distance(place_of(jelly, link), between) < 1e-9);

    for (std::uint32_t index = 0; index < jelly.faces.size(); ++index) {
        const SoftElement face{ElementKind::face, index};
        if (jelly.faces[index].normal.z > 0.9) CHECK(picked({}, place_of(jelly, face)) == face);
    }

    const Vec3 inside{3.3, 0.6, 0};
    CHECK(place_of(jelly, picked({.tetras = true}, inside)).z > 0);
    const SoftElement behind_cut = picked({.tetras = true, .tetra_view = {.cut = 0.5}}, inside);
    CHECK(behind_cut.kind == ElementKind::tetra);
    CHECK(place_of(jelly, behind_cut).z < 0);
}

TEST_CASE("A rigid body hides the nodes behind it, and a rope can be picked") {
    const Session session(soft_menagerie());
    const Camera beside{.target = {0, 1, 0}, .distance = 3, .yaw = pi, .pitch = -0.3};
    const Vec3 middle = soft_in(session.world(), session, sheet_id).nodes[12].position;
    CHECK_FALSE(pick_element(session, {}, pointer_at(beside, middle)));

    const Camera front{.target = {0, 0.5, 2}, .distance = 3, .yaw = 0};
    const PickedElement strand = pick_element(session, {}, pointer_at(front, {0.35, 0.5, 2})).value();
    CHECK(strand.object == rope_id);
    CHECK(strand.element.kind == ElementKind::link);
    CHECK(strand.node == 3);
}

TEST_CASE("A pulled node follows the pointer, and stays above the floor") {
    const Session session(blanket());
    const Camera front{.target = {0, 1, 0}, .distance = 5, .yaw = 0, .pitch = 0};
    CHECK(distance(drag_target(session.world(), pointer_at(front, {1, 2, 0}), {0, 1, 0}, 0.01), Vec3{1, 2, 0}) < 1e-9);
    CHECK(drag_target(session.world(), pointer_at(front, {1, -0.5, 0}), {0, 1, 0}, 0.01).y == Approx(0.01));

    const SoftBody& sheet = soft_in(session.world(), session, sheet_id);
    CHECK(pulled_towards(sheet, Vec3{0}, {0, 0.01, 0}, 0.01) == Vec3{0, 0.01, 0});
    CHECK(pulled_towards(sheet, Vec3{0}, {0, 50, 0}, 0.01).y == Approx(2 * 1.2 * std::sqrt(2.0) * 0.01));
}

TEST_CASE("The cutting plane halves a block, and leaves the scale alone") {
    Session session(soft_menagerie());
    session.seek(6);
    Overlays overlays = only_overlay(&Overlays::tetras);
    const DrawList whole = drawing_of(session, overlays);
    overlays.tetra_view = {.cut_axis = 0, .cut = 0.5};
    const DrawList half = drawing_of(session, overlays);
    CHECK(whole.triangles.size() == 4 * 48);
    CHECK(half.triangles.size() == 4 * 24);
    CHECK(half.scales.at(0).labels == whole.scales.at(0).labels);
}

TEST_CASE("A link takes the colour of its strain") {
    Session session(soft_menagerie());
    session.step_frame();
    // Moving the last node out by a tenth of a link stretches only the last link.
    const Vec3 end = soft_in(session.world(), session, rope_id).nodes[4].position;
    REQUIRE(session.edit(HoldNode{rope_id, 4, end + Vec3{0.0249, 0, 0}}));
    session.select(rope_id);
    Overlays overlays = only_overlay(&Overlays::soft_links);
    overlays.selection_only = true;
    const DrawList list = drawing_of(session, overlays);
    REQUIRE(list.lines.size() == 4);
    CHECK(list.scales.at(0).labels[2] == "+10%");
    CHECK(list.lines[3].colour.g < 50);
    CHECK(list.lines[2].colour.g > 220);
}

TEST_CASE("A soft pair's story accepts exactly the contacts that the step has") {
    Session session(soft_menagerie());
    session.seek(12);
    for (const ObjectPair pair : {ObjectPair{crate_id, sheet_id}, {sheet_id, scarf_id}, {floor_id, mat_id}}) {
        INFO(session.name_of(pair.b));
        const SoftStory story(session.live(), pair);
        std::vector<std::pair<std::uint32_t, SoftElement>> accepted;
        for (std::size_t step = 0; step < story.size(); ++step) {
            DrawList list;
            story.draw(step, list);
            REQUIRE_FALSE(story.sentence(step).empty());
            const auto contact = story.contact(step);
            if (!contact) continue;
            const SoftBody& body = soft_in(session.world(), session, contact->first);
            accepted.emplace_back(body.slot, find_element(body, contact->second).value());
        }
        const std::vector<RelatedElement> real =
            contacts_between(session.world(), session.live().body_of(pair.a), session.live().body_of(pair.b));
        CHECK_FALSE(real.empty());
        for (const RelatedElement& contact : real)
            CHECK(std::ranges::count(accepted, std::pair{contact.slot, contact.element}) >= 1);
        CHECK(story.beat(story.next_candidate(story.size() - 1, true).value()) == StoryBeat::accepted);
    }
    CHECK_FALSE(SoftStory(session.live(), {sheet_id, sheet_id}).searches().empty());
    CHECK(SoftStory(session.live(), {scarf_id, scarf_id}).size() == 1);
    CHECK(SoftStory(session.live(), {crate_id, jelly_id}).inspection().source == InspectionSource::unpaired);
}

TEST_CASE("Residuals are plotted on whole decades") {
    SoftBody body;
    body.residuals = {1, 1e-2, 3e-4, 0};
    const ResidualPlot plot = plot_residuals(body);
    CHECK(plot.lowest_decade == -4);
    CHECK(plot.highest_decade == 0);
    CHECK(plot.heights[0] == 1);
    CHECK(plot.heights[1] == Approx(0.5));
    CHECK(plot.heights[3] == 0);
}

TEST_CASE("A divergence pauses the run, and names and selects the element") {
    Document document = blanket();
    SoftBodyDescription& jelly = add_soft(document, jelly_id, "jelly", Block{Vec3{0.5}, {3, 3, 3}}, {3, 0.51, 0});
    jelly.model = SoftModel::finite_element;
    jelly.elasticity = {.young_modulus = 1e9, .integrator = Integrator::explicit_euler};
    Session session(document);
    session.play();
    while (session.playing() && session.frame() < 60)
        session.update(0.02);
    REQUIRE_FALSE(session.playing());
    const Divergence divergence = session.take_divergence().value();
    CHECK(divergence.object == jelly_id);
    CHECK(selected_element(session).value().element == divergence.element);
    CHECK(divergence_text(session, divergence).find(element_text(divergence.element)) != std::string::npos);
    CHECK(drawing_of(session, {}).notes.at(0).starts_with("\"jelly\" diverged"));

    session.play();
    session.update(0.05);
    CHECK(session.playing());
    CHECK_FALSE(session.take_divergence());
}
