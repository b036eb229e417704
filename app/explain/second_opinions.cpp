#include "app/explain/second_opinions.hpp"

#include "app/explain/wording.hpp"
#include "app/formats/json.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

Json peer_shape_json(const Shape& shape) {
    Json object{{"type", name_of(type_of(shape))}};
    const auto face_json = [&](const HullFace& face) {
        const std::span corners = std::get<Hull>(shape).data->corners_of(face);
        return json_list(corners, [](std::uint32_t corner) { return corner; });
    };
    std::visit(Overloaded{[&](const Box& box) { object["half_extents"] = json_of(box.half_extents); },
                          [&](const Hull& hull) {
                              object["points"] = json_list(hull.data->vertices);
                              object["faces"] = json_list(hull.data->faces, face_json);
                          },
                          [&](const Triangle& triangle) {
                              object["points"] = json_list(triangle.corners);
                              object["faces"] = {{0, 1, 2}, {0, 2, 1}};
                          },
                          [&](const Mesh& mesh) {
                              object["points"] = json_list(mesh.data->vertices);
                              object["faces"] = mesh.data->triangles;
                          },
                          [&](const auto& other) {
                              if constexpr (requires { other.radius; }) object["radius"] = other.radius;
                              if constexpr (requires { other.half_height; }) object["half_height"] = other.half_height;
                          }},
               shape);
    return object;
}

Json peer_side_json(const OpinionSide& side) {
    Json object{{"shape", peer_shape_json(side.placed.shape)},
                {"position", json_of(side.placed.pose.position)},
                {"rotation", json_of(side.placed.pose.rotation)}};
    if (side.margin) object["margin"] = *side.margin;
    return object;
}

std::optional<Vec3> peer_point(const Json& answer, const char* key) {
    const Json list = answer.value(key, Json::array());
    if (list.size() != 3 || !std::all_of(list.begin(), list.end(), [](const Json& part) { return part.is_number(); }))
        return std::nullopt;
    return Vec3{list[0].get<Real>(), list[1].get<Real>(), list[2].get<Real>()};
}

SecondOpinion opinion_from(Peer peer, const Json& answer, const Separation& ours) {
    SecondOpinion opinion{std::string(title_of(peer)), {}, answer.value("error", "")};
    opinion.failure = opinion.failure.substr(0, std::min<std::size_t>(opinion.failure.find('\n'), 240));
    if (answer.contains("version")) opinion.engine += " " + answer["version"].get<std::string>();
    if (answer.contains("margins")) {
        const auto [a, b] = answer["margins"].get<std::pair<Real, Real>>();
        opinion.setting = a + b == 0 ? "no margins" : fmt::format("margins {:.3g} and {:.3g} mm", 1000 * a, 1000 * b);
    }
    if (opinion.failure.empty() && !answer.value("distance", Json()).is_number())
        opinion.failure = "its distance is not a number";
    if (!opinion.failure.empty()) return opinion;
    opinion.distance = answer["distance"];
    opinion.point_a = peer_point(answer, "point_a");
    opinion.point_b = peer_point(answer, "point_b");
    opinion.error = error_against(ours, opinion.distance);
    return opinion;
}

}  // namespace

std::vector<SecondOpinion> ask_peer(Peer peer, const OpinionSide& a, const OpinionSide& b, const LoadControl* control) {
    constexpr Real most_seconds = 5;
    const Separation ours = query_pair(a.placed, b.placed).separation;
    // Bullet reports only points within a given distance.
    const Real reach = 1 + 2 * std::clamp(ours.distance, 0.0, 1e9);
    const Json pair{{"a", peer_side_json(a)}, {"b", peer_side_json(b)}, {"reach", reach}};
    const Result<Json> reply = helper_of(peer).and_then([&](const std::filesystem::path& helper) {
        return run_helper(helper, "pair", compact_json(pair), most_seconds, control).and_then(parse_json);
    });
    const Json whole = reply ? *reply : Json{{"error", reply.error()}};
    std::vector<SecondOpinion> opinions;
    for (const Json& answer : whole.value("answers", Json::array({whole})))
        opinions.push_back(opinion_from(peer, answer, ours));
    return opinions;
}

std::vector<SecondOpinion> ask_peers(const OpinionSide& a, const OpinionSide& b, const LoadControl* control) {
    std::vector<SecondOpinion> opinions;
    for (const Peer peer : all_peers)
        std::ranges::move(ask_peer(peer, a, b, control), std::back_inserter(opinions));
    return opinions;
}

}  // namespace narrowscope
