#include "app/explain/why/trial.hpp"

#include "app/document/live_query.hpp"
#include "app/explain/why/phrases.hpp"
#include "app/explain/wording.hpp"

namespace narrowscope {
namespace {

std::string meeting_text(const Scene& scene, ObjectId a, ObjectId b, Response response) {
    constexpr std::array of_query{"{} no longer reports {}", "{} now touches {}", "{} is now blocked by {}"};
    constexpr std::array of_pair{"{} and {} no longer touch", "{} and {} now overlap as a trigger",
                                 "{} and {} now collide"};
    const auto& patterns = scene.find_query(a) != nullptr ? of_query : of_pair;
    return fmt::format(fmt::runtime(patterns.at(static_cast<std::size_t>(response))), scene.name_of(a),
                       scene.name_of(b));
}

}  // namespace

void Trial::apply(std::string phrase, const Edit& edit) {
    refused_ = refused_ || !check_edit(live_.scene(), edit);
    if (refused_) return;
    if (world().frame() > 0) {
        live_.apply(edit);
    } else {
        // An edit at frame 0 changes the starting scene, and the run is built afresh from that.
        Scene scene = live_.scene();
        apply_edit(scene, edit);
        live_ = LiveScene(std::move(scene));
    }
    phrases_.push_back(std::move(phrase));
    edits_.push_back(edit);
}

void Trial::change_filter(std::string phrase, ObjectId body, const std::function<void(FilterDescription&)>& change) {
    if (const BodyDescription* rigid = live_.scene().find_body(body)) {
        ChangeBody edit{*rigid};
        change(edit.body.filter);
        return apply(std::move(phrase), edit);
    }
    ChangeSoftBody edit{*live_.scene().find_soft_body(body)};
    change(edit.body.filter);
    apply(std::move(phrase), edit);
}

void Trial::set_response(ObjectId body, Channel channel, Response response) {
    const std::string phrase = fmt::format("make {} {} the {} channel", name_of(body), infinitive_of(response),
                                           live_.scene().channel_names().at(channel));
    change_filter(phrase, body, [&](FilterDescription& filter) { filter.set_response(channel, response); });
}

void Trial::move(ObjectId object, const Vec3& offset) {
    const QueryDescription* query = live_.scene().find_query(object);
    Placement placement = query != nullptr ? query->placement : live_.description_of(object)->placement;
    const RigidBody* rigid = world().rigid(live_.body_of(object));
    if (rigid != nullptr && rigid->pose != placement.pose()) placement = {rigid->pose.position, rigid->pose.rotation};
    placement.position += offset;
    apply(fmt::format("move {} by {} along {}", name_of(object), length_text(length(offset)), direction_text(offset)),
          MoveObject{object, placement});
}

Remedy Trial::remedy(std::string outcome) const {
    std::string title = listed(phrases_);
    title[0] = static_cast<char>(std::toupper(title[0]));
    return {std::move(title), edits_, std::move(outcome)};
}

std::string_view infinitive_of(Response response) {
    if (response == Response::block) return "block";
    return response == Response::touch ? "only touch" : "ignore";
}

SideEffects::SideEffects(const LiveScene& before, ObjectId first, ObjectId second)
    : before_(before), first_(first), second_(second), meetings_(meetings_in(before)) {}

SideEffects::Meetings SideEffects::meetings_in(const LiveScene& live) {
    Meetings meetings;
    World world = live.world;
    world.detect();
    for (const Pair& pair : world.pairs())
        if (pair.touching) meetings[{live.object_of(pair.a), live.object_of(pair.b)}] = pair.response;
    for (const QueryDescription& query : live.scene().queries) {
        const QueryAnswer answer = run_query(live, query);
        for (const QueryHit& touch : answer.touches)
            meetings[{query.id, live.object_of(touch.body)}] = Response::touch;
        if (answer.block) meetings[{query.id, live.object_of(answer.block->body)}] = Response::block;
    }
    return meetings;
}

bool SideEffects::is_question(ObjectId a, ObjectId b) const {
    return std::minmax(a, b) == std::minmax(first_, second_);
}

std::vector<std::string> SideEffects::of(const LiveScene& after) const {
    Meetings changed = meetings_in(after);
    for (const auto& [objects, response] : meetings_) {
        const auto now = changed.try_emplace(objects, Response::none).first;
        if (now->second == response) changed.erase(now);
    }
    std::vector<std::string> effects;
    for (const auto& [objects, response] : changed)
        if (!is_question(objects.first, objects.second))
            effects.push_back(meeting_text(after.scene(), objects.first, objects.second, response));
    add_changed_responses(after, changed, effects);
    return effects;
}

void SideEffects::add_changed_responses(const LiveScene& after, const Meetings& changed,
                                        std::vector<std::string>& effects) const {
    for (const ObjectId object : {first_, second_}) {
        const BodyId body = after.body_of(object);
        if (!body.valid()) continue;
        for (const BodyId other : after.world.bodies()) {
            const ObjectId its_object = after.object_of(other);
            if (other == body || is_question(object, its_object) || changed.contains({object, its_object}) ||
                changed.contains({its_object, object}))
                continue;
            const Response response = after.world.admission(body, other);
            if (response != before_.world.admission(before_.body_of(object), before_.body_of(its_object)))
                effects.push_back(fmt::format("{} would {} {} if they met", after.name_of(body),
                                              infinitive_of(response), after.name_of(other)));
        }
    }
}

void rank_remedies(std::vector<Remedy>& remedies) {
    std::ranges::stable_sort(remedies, {}, [](const Remedy& remedy) {
        return std::pair{remedy.edits.size(), remedy.side_effects.size()};
    });
}

}  // namespace narrowscope
