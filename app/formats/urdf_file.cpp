#include "app/formats/urdf_file.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/mesh_readers.hpp"
#include "app/formats/urdf_elements.hpp"

namespace narrowscope {
namespace {

void parse_xml(tinyxml2::XMLDocument& xml, const std::string& text) {
    if (xml.Parse(text.data(), text.size()) == tinyxml2::XML_SUCCESS) return;
    std::string cause = lower_case(xml.ErrorName());
    cause.erase(0, cause.starts_with("xml_error_") ? 10 : 4);
    std::ranges::replace(cause, '_', ' ');
    reject("line {}: the XML is damaged or cut short ({})", std::max(1, xml.ErrorLineNum()), cause);
}

/// A DAE file says how long its unit is. ROS applies that, and leaves the file's axes alone.
Real metres_per_unit(const std::filesystem::path& file) {
    if (extension_of(file) != ".dae") return 1;
    tinyxml2::XMLDocument xml;
    parse_xml(xml, as_utf8(read_file(file, limits::file_bytes).value_or("")));
    const auto asset = xml.RootElement() != nullptr ? UrdfElement(*xml.RootElement()).child("asset") : std::nullopt;
    const auto unit = asset ? asset->child("unit") : std::nullopt;
    return unit ? unit->number("meter", 1) : 1;
}

class UrdfReader {
public:
    UrdfReader(const std::filesystem::path& file, LoadControl* control) : file_(file), control_(control) {}

    LoadedDocument read(const UrdfElement& root) {
        if (root.tag() != "robot") root.fail("a URDF starts with <robot>");
        if (const std::optional<UrdfElement> macro = root.first_macro())
            macro->fail(fmt::format("this is a xacro file, with macros to expand first. Run: xacro \"{}\" > robot.urdf "
                                    "(xacro comes with ROS, or from \"pip install xacro\")",
                                    file_.filename().string()));
        robot_.name = root.attribute("name").value_or(file_.stem().string());
        add_links_parents_first(root);
        resolve_mimics();
        for (const Pose& pose : robot_.link_poses())
            if (!(length(pose.position) <= limits::largest)) root.fail("its joints put a link farther than 1e9 m away");
        Scene& scene = loaded_.document.scene;
        scene.title = robot_.name;
        scene.settings.dynamics = false;
        scene.settings.gravity = {0, 0, -9.81};
        if (scene.bodies.empty()) warn(root, "no link has a <collision>, so there is nothing to show or measure");
        exclude_kin();
        scene.robot = std::move(robot_);
        place_links(scene);
        return std::move(loaded_);
    }

private:
    struct Written {
        UrdfElement link;
        std::optional<UrdfElement> joint;
        std::vector<std::string> children;
    };

    void warn(const UrdfElement& element, std::string_view cause) {
        loaded_.warnings.push_back(fmt::format("{}: {}: {}", file_.string(), element.place(), cause));
    }

    void add_links_parents_first(const UrdfElement& root) {
        const std::vector<UrdfElement> links = root.children("link");
        if (links.empty() || links.size() > limits::robot_links)
            root.fail(fmt::format("it has {} links, and needs from 1 to {}", links.size(), limits::robot_links));
        for (const UrdfElement& link : links)
            if (!written_.emplace(link.text("name"), Written{link}).second)
                link.fail(in_quotes(link.text("name")) + " is already the name of a link");
        for (const UrdfElement& joint : root.children("joint")) {
            Written& child = link_named_by(joint.required_child("child"));
            if (child.joint) joint.fail(in_quotes(child.link.text("name")) + " has a parent already");
            child.joint = joint;
            link_named_by(joint.required_child("parent")).children.push_back(child.link.text("name"));
        }
        for (const UrdfElement& link : links) {
            if (written_.at(link.text("name")).joint) continue;
            if (!robot_.links.empty())
                warn(link, in_quotes(link.text("name")) + " has no parent, and stays at the origin");
            add_link(link.text("name"), std::nullopt);
        }
        for (const UrdfElement& link : links)
            if (std::ranges::find(robot_.links, link.text("name"), &RobotLink::name) == robot_.links.end())
                link.fail("the joints above " + in_quotes(link.text("name")) + " make a loop");
    }

    Written& link_named_by(const UrdfElement& reference) {
        const auto found = written_.find(reference.text("link"));
        if (found == written_.end()) reference.fail("there is no link " + in_quotes(reference.text("link")));
        return found->second;
    }

    void add_link(const std::string& name, std::optional<std::size_t> parent) {
        const Written& written = written_.at(name);
        const std::size_t index = robot_.links.size();
        report_progress(control_, index, written_.size());
        RobotLink link{.name = name, .parent = parent};
        if (written.joint) link.joint = read_joint(*written.joint);
        if (const std::optional<ShapeDescription> shape = read_collisions(written.link)) {
            BodyDescription& body = loaded_.document.scene.bodies.emplace_back(describe_body(name, *shape));
            body.motion = Motion::kinematic;
            body.id = link.body = loaded_.document.new_id();
        }
        robot_.links.push_back(std::move(link));
        for (const std::string& child : written.children)
            add_link(child, index);
    }

    RobotJoint read_joint(const UrdfElement& element) {
        RobotJoint joint{.name = element.text("name"), .origin = element.origin()};
        if (robot_.joint_named(joint.name)) element.fail(in_quotes(joint.name) + " is already the name of a joint");
        const std::string type = lower_case(element.text("type"));
        if (const auto* known = std::ranges::find(joint_type_names, type); known != joint_type_names.end())
            joint.type = static_cast<JointType>(known - joint_type_names.begin());
        else if (type == "floating" || type == "planar" || type == "spherical")
            warn(element,
                 fmt::format("{} is {}, which is not modelled: it is held at its origin", in_quotes(joint.name), type));
        else
            element.fail(unknown_name("joint type", type, joint_type_names));
        if (const auto axis = element.child("axis"); axis && joint.type != JointType::fixed)
            joint.axis = axis->vector("xyz", joint.axis);
        if (joint.type == JointType::revolute || joint.type == JointType::prismatic) {
            joint.lower = element.required_child("limit").number("lower", 0);
            joint.upper = element.required_child("limit").number("upper", 0);
        }
        if (joint.type == JointType::revolute && joint.lower > joint.upper) {
            warn(element, "its lower limit is above its upper one, which is read as no limit");
            joint = {joint.name, JointType::continuous, joint.origin, joint.axis};
        }
        if (const Result<void> valid = check_joint(joint); !valid) element.fail(valid.error());
        joint.value = std::clamp(0.0, joint.lower, joint.upper);
        return joint;
    }

    [[nodiscard]] std::optional<UrdfElement> mimic_of(std::size_t link) const {
        if (robot_.links[link].joint.type == JointType::fixed) return std::nullopt;
        return written_.at(robot_.links[link].name).joint->child("mimic");
    }

    /// A chain of mimics becomes one step to the joint at its head.
    void resolve_mimics() {
        for (std::size_t link = 0; link < robot_.links.size(); ++link) {
            Mimic whole{link};
            for (std::size_t steps = 0; const std::optional<UrdfElement> step = mimic_of(whole.leader); ++steps) {
                const Result<std::size_t> leader = robot_.joint_named(step->text("joint"));
                if (!leader) step->fail(leader.error());
                if (robot_.links[*leader].joint.type == JointType::fixed)
                    step->fail("the joint that it names is fixed");
                if (steps == robot_.links.size()) step->fail("these joints mimic each other in a loop");
                whole = {*leader, whole.multiplier * step->number("multiplier", 1),
                         whole.offset + whole.multiplier * step->number("offset", 0)};
                robot_.links[link].joint.mimic = whole;
                if (const Result<void> valid = check_joint(robot_.links[link].joint); !valid) step->fail(valid.error());
            }
        }
    }

    std::optional<ShapeDescription> read_collisions(const UrdfElement& link) {
        std::vector<ChildDescription> parts;
        for (const UrdfElement& collision : link.children("collision")) {
            const std::vector<UrdfElement> forms = collision.required_child("geometry").children();
            if (forms.size() != 1) collision.fail("its <geometry> needs exactly one shape");
            parts.push_back({read_shape(forms[0], link), collision.origin()});
            // URDF's round shapes stand along Z, and ours along Y.
            if (forms[0].tag() == "cylinder" || forms[0].tag() == "capsule")
                parts.back().placement.rotation *= rotation_by(pi / 2 * x_axis);
        }
        if (parts.empty()) return std::nullopt;
        if (parts.size() == 1 && parts[0].placement == Placement{}) return parts[0].shape;
        return built(CompoundGeometry{std::make_shared<const std::vector<ChildDescription>>(std::move(parts))}, link);
    }

    static ShapeDescription built(Geometry geometry, const UrdfElement& element) {
        Result<ShapeDescription> shape = ShapeDescription::build(std::move(geometry));
        if (!shape) element.fail(shape.error());
        return std::move(*shape);
    }

    ShapeDescription read_shape(const UrdfElement& form, const UrdfElement& link) {
        constexpr std::array<std::string_view, 5> known{"box", "sphere", "cylinder", "capsule", "mesh"};
        if (form.tag() == "box") return built(Box{form.vector("size") / 2.0}, form);
        if (form.tag() == "sphere") return built(Sphere{form.number("radius")}, form);
        if (form.tag() == "cylinder") return built(Cylinder{form.number("radius"), form.number("length") / 2}, form);
        if (form.tag() == "capsule") return built(Capsule{form.number("radius"), form.number("length") / 2}, form);
        if (form.tag() != "mesh") form.fail(unknown_name("shape", form.tag(), known));

        const std::string address = form.text("filename");
        const std::optional<std::filesystem::path> found = find_urdf_mesh(full_path(file_).parent_path(), address);
        if (!found)
            form.fail(fmt::format(
                "the collision mesh \"{}\" of link {} was not found beside the URDF or in the folders above it",
                address, in_quotes(link.text("name"))));
        MeshSource& source = meshes_[full_path(*found)];
        if (!source.mesh) {
            Result<SourceMesh> mesh = read_mesh(*found, control_);
            if (!mesh) form.fail(mesh.error());
            source = {std::make_shared<const SourceMesh>(std::move(*mesh)), full_path(*found),
                      Vec3{metres_per_unit(*found)}};
        }
        triangles_ += std::max(source.mesh->triangles.size(), source.mesh->vertices.size());
        if (triangles_ > limits::scene_triangles)
            form.fail(fmt::format("the robot passes the limit of {} triangles", limits::scene_triangles));
        return built(HullGeometry{{source.mesh, source.file, source.scale * form.vector("scale", Vec3{1})}}, form);
    }

    void exclude_kin() {
        std::vector<ExcludedPair>& excluded = loaded_.document.scene.excluded_pairs;
        for (std::size_t b = 0; b < robot_.links.size(); ++b)
            for (std::size_t a = 0; a < b; ++a)
                if (robot_.links[a].body.valid() && robot_.links[b].body.valid() &&
                    robot_.kinship(a, b) != Kinship::none)
                    excluded.push_back({robot_.links[a].body, robot_.links[b].body});
        if (excluded.size() > limits::excluded_pairs)
            reject("more than the limit of {} pairs of links are fixed to each other", limits::excluded_pairs);
    }

    std::filesystem::path file_;
    LoadControl* control_;
    std::map<std::string, Written> written_;
    std::map<std::filesystem::path, MeshSource> meshes_;
    std::size_t triangles_ = 0;
    Robot robot_;
    LoadedDocument loaded_;
};

}  // namespace

bool is_urdf_file(const std::filesystem::path& file) {
    return extension_of(file) == ".urdf" || extension_of(file) == ".xacro";
}

Result<LoadedDocument> load_urdf(const std::filesystem::path& file, LoadControl* control) {
    Result<std::string> text = read_file(file, limits::json_bytes);
    if (!text) return tl::make_unexpected(text.error());
    try {
        tinyxml2::XMLDocument xml;
        parse_xml(xml, as_utf8(std::move(*text)));
        if (xml.RootElement() == nullptr) reject("it holds no <robot>");
        return UrdfReader(file, control).read(UrdfElement(*xml.RootElement()));
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

}  // namespace narrowscope
