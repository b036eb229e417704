/// narrowscope-fcl: FCL's signed distance between two shapes, with its default solver and tolerance.
#include "peers/serve.hpp"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/distance.h>

namespace narrowscope::peers {
namespace {

using Geometry = std::shared_ptr<fcl::CollisionGeometryd>;

Geometry geometry_from(const Json& shape) {
    const std::string type = shape.at("type");
    const double radius = shape.value("radius", 0.0);
    const double height = 2 * shape.value("half_height", 0.0);
    if (type == "sphere") return std::make_shared<fcl::Sphered>(radius);
    if (type == "box") return std::make_shared<fcl::Boxd>(2 * vector_from<fcl::Vector3d>(shape.at("half_extents")));
    if (type == "capsule") return std::make_shared<fcl::Capsuled>(radius, height);
    if (type == "cylinder") return std::make_shared<fcl::Cylinderd>(radius, height);
    if (type == "cone") return std::make_shared<fcl::Coned>(radius, height);
    if (type == "plane") throw std::runtime_error("it has no distance to a half-space");

    const auto points = std::make_shared<std::vector<fcl::Vector3d>>();
    for (const Json& point : shape.at("points"))
        points->push_back(vector_from<fcl::Vector3d>(point));
    const auto faces = std::make_shared<std::vector<int>>();
    std::vector<fcl::Triangle> triangles;
    for (const Json& face : shape.at("faces")) {
        faces->push_back(static_cast<int>(face.size()));
        for (const Json& corner : face)
            faces->push_back(corner.get<int>());
        triangles.emplace_back(face.at(0), face.at(1), face.at(2));
    }
    if (type != "mesh") return std::make_shared<fcl::Convexd>(points, static_cast<int>(triangles.size()), faces);
    const auto mesh = std::make_shared<fcl::BVHModel<fcl::OBBRSSd>>();
    mesh->beginModel();
    mesh->addSubModel(*points, triangles);
    mesh->endModel();
    return mesh;
}

fcl::CollisionObjectd object_from(const Json& side) {
    const Json& turn = side.at("rotation");
    fcl::Transform3d frame = fcl::Transform3d::Identity();
    frame.translation() = vector_from<fcl::Vector3d>(side.at("position"));
    frame.linear() = fcl::Quaterniond(turn.at(3), turn.at(0), turn.at(1), turn.at(2)).toRotationMatrix();
    if (side.at("shape").contains("half_height")) {
        // FCL's round shapes stand along Z, and ours along Y.
        const fcl::Matrix3d axes = frame.linear();
        frame.linear().col(1) = -axes.col(2);
        frame.linear().col(2) = axes.col(1);
    }
    return {geometry_from(side.at("shape")), frame};
}

Json answer_for(const Json& pair) {
    const fcl::CollisionObjectd a = object_from(pair.at("a"));
    const fcl::CollisionObjectd b = object_from(pair.at("b"));
    const fcl::DistanceRequestd request(true, true);
    fcl::DistanceResultd result;
    fcl::distance(&a, &b, request, result);
    if (result.min_distance == std::numeric_limits<double>::max()) throw std::runtime_error("it gave no distance");
    return {{"distance", result.min_distance},
            {"point_a", list_of(result.nearest_points[0])},
            {"point_b", list_of(result.nearest_points[1])}};
}

}  // namespace
}  // namespace narrowscope::peers

int main() {
    using namespace narrowscope::peers;
    return serve([](const std::string& input) {
        Json answer = answer_for(Json::parse(input));
        answer["version"] = FCL_VERSION;
        return Json{{"answers", Json::array({answer})}};
    });
}
