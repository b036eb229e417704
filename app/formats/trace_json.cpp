#include "app/formats/trace_json.hpp"

#include "engine/narrowphase/pair_trace.hpp"

namespace narrowscope {
namespace {

template <typename Enum>
const char* word_for(Enum value, std::initializer_list<const char*> words) {
    assert(static_cast<std::size_t>(value) < words.size());
    return words.begin()[static_cast<std::size_t>(value)];
}

/// Builds an object key by key, which compiles far faster than nested initializer lists.
class Fields {
public:
    template <typename Value>
    Fields& add(const char* key, const Value& value) {
        if constexpr (std::is_same_v<Value, Vec3> || std::is_same_v<Value, Quat> || std::is_same_v<Value, Aabb>)
            object_[key] = json_of(value);
        else
            object_[key] = value;
        return *this;
    }

    template <typename Step>
    Fields& add_bounds(const Step& step) {
        return add("lower", step.lower).add("upper", step.upper);
    }

    [[nodiscard]] Json done() { return std::move(object_); }

private:
    Json object_ = Json::object();
};

Json part_json(const Part& part) {
    Fields fields;
    if (part.child >= 0) fields.add("child", part.child);
    if (part.triangle >= 0) fields.add("triangle", part.triangle);
    return fields.done();
}

Json parts_json(const PartPair& parts) {
    return Fields().add("a", part_json(parts.a)).add("b", part_json(parts.b)).done();
}

Json support_json(const SupportPoint& support) {
    return Fields().add("point", support.point).add("on_a", support.on_a).add("on_b", support.on_b).done();
}

Json skins_json(const Skins& skins) {
    return Fields().add("a", skins.a).add("b", skins.b).done();
}

Json separation_json(const Separation& separation) {
    Fields fields;
    fields.add("distance", separation.distance).add("normal", separation.normal);
    fields.add("point_a", separation.point_a).add("point_b", separation.point_b);
    fields.add("algorithm", name_of(separation.algorithm)).add("termination", name_of(separation.termination));
    return fields.add_bounds(separation).add("iterations", separation.iterations).done();
}

Json run_json(const ClosedFormTrace& run) {
    Fields fields;
    fields.add("type", "closed-form").add("algorithm", name_of(run.algorithm));
    fields.add("case", word_for(run.which, {"centres", "segment-end", "segment-side", "face", "edge", "corner",
                                            "inside", "coincident", "lowest-point"}));
    fields.add("core_a", run.core_a).add("core_b", run.core_b).add("skins", skins_json(run.skins));
    return fields.add("normal", run.normal).add("distance", run.distance).add("swapped", run.swapped).done();
}

Json gjk_step_json(const GjkStep& step) {
    Fields fields;
    fields.add("direction", step.direction).add("support", support_json(step.support)).add("added", step.added);
    fields.add("simplex", json_list(step.simplex, support_json));
    fields.add("weights", std::vector<Real>(step.weights.begin(), step.weights.begin() + step.simplex.size()));
    return fields.add("closest", step.closest).add_bounds(step).done();
}

Json run_json(const GjkTrace& run) {
    Fields fields;
    fields.add("type", run.boolean ? "gjk-boolean" : "gjk");
    fields.add("start", word_for(run.start, {"centres", "cached", "forced"})).add("skins", skins_json(run.skins));
    fields.add("tolerance", run.tolerance).add("steps", json_list(run.steps, gjk_step_json));
    return fields.add("termination", name_of(run.termination)).done();
}

Json epa_seed_json(const EpaSeed& seed) {
    return Fields().add("direction", seed.direction).add("support", support_json(seed.support)).done();
}

Json epa_face_json(const EpaFace& face) {
    return Fields().add("corners", face.corners).add("normal", face.normal).add("distance", face.distance).done();
}

Json epa_step_json(const EpaStep& step) {
    Fields fields;
    fields.add("closest_face", step.closest_face).add("support", support_json(step.support));
    fields.add("expanded", step.expanded).add("removed", step.removed).add("horizon", step.horizon);
    return fields.add("created", step.created).add_bounds(step).done();
}

Json run_json(const EpaTrace& run) {
    Fields fields;
    fields.add("type", "epa").add("skins", skins_json(run.skins)).add("tolerance", run.tolerance);
    fields.add("from_gjk", json_list(run.from_gjk, support_json)).add("seeds", json_list(run.seeds, epa_seed_json));
    fields.add("vertices", json_list(run.vertices, support_json)).add("faces", json_list(run.faces, epa_face_json));
    return fields.add("steps", json_list(run.steps, epa_step_json)).add("termination", name_of(run.termination)).done();
}

Json support_plane_json(const SupportPlane& plane) {
    return Fields().add("normal", plane.normal).add("gap", plane.gap).done();
}

Json run_json(const RefineTrace& run) {
    Fields fields;
    fields.add("type", "refine").add("start", support_plane_json(run.start));
    fields.add("improvements", json_list(run.improvements, support_plane_json));
    return fields.add("upper", run.upper).add("planes_tried", run.planes_tried).done();
}

Json sat_axis_json(const SatAxis& axis) {
    Fields fields;
    fields.add("source", word_for(axis.source, {"face-a", "face-b", "edges", "side-a", "side-b"}));
    fields.add("feature_a", axis.feature_a).add("feature_b", axis.feature_b).add("degenerate", axis.degenerate);
    if (axis.source == AxisSource::edges) fields.add("edge_a", axis.edge_a).add("edge_b", axis.edge_b);
    if (axis.degenerate) return fields.done();
    fields.add("axis", axis.axis).add("interval_a", std::array{axis.interval_a.x, axis.interval_a.y});
    fields.add("interval_b", std::array{axis.interval_b.x, axis.interval_b.y});
    return fields.add("gap", axis.gap).add("best_so_far", axis.best_so_far).done();
}

Json run_json(const SatTrace& run) {
    Fields fields;
    fields.add("type", "sat").add("axes", json_list(run.axes, sat_axis_json)).add("best", run.best);
    return fields.add("edge_pairs_skipped", run.edge_pairs_skipped).add("termination", name_of(run.termination)).done();
}

Json clip_step_json(const ClipStep& step) {
    Fields fields;
    fields.add("edge_from", step.edge_from).add("edge_to", step.edge_to).add("inwards", step.inwards);
    return fields.add("remaining", json_list(step.remaining)).done();
}

Json patch_point_json(const PatchPoint& point) {
    Fields fields;
    fields.add("on_a", point.on_a).add("on_b", point.on_b);
    return fields.add("distance", point.distance).add("feature", point.feature).done();
}

Json run_json(const ClipTrace& run) {
    Fields fields;
    fields.add("type", "clip").add("normal", run.normal).add("reference_is_a", run.reference_is_a);
    fields.add("reference", json_list(run.reference)).add("incident", json_list(run.incident));
    fields.add("steps", json_list(run.steps, clip_step_json));
    return fields.add("points", json_list(run.points, patch_point_json)).done();
}

Json mpr_step_json(const MprStep& step) {
    Fields fields;
    fields.add("stage", word_for(step.stage, {"finding-portal", "refining-portal"})).add("direction", step.direction);
    fields.add("support", support_json(step.support)).add("before", json_list(step.before, support_json));
    return fields.add("portal", json_list(step.portal, support_json)).add_bounds(step).done();
}

Json run_json(const MprTrace& run) {
    Fields fields;
    fields.add("type", "mpr").add("origin", run.ray.origin).add("direction", run.ray.direction);
    fields.add("tolerance", run.tolerance).add("steps", json_list(run.steps, mpr_step_json));
    return fields.add("exit", run.exit).add("termination", name_of(run.termination)).done();
}

Json transition_json(const TesterTransition& transition) {
    const auto state = [](TesterState value) { return word_for(value, {"separated", "shallow", "deep"}); };
    Fields fields;
    fields.add("from", state(transition.from)).add("to", state(transition.to));
    fields.add("outcome", word_for(transition.outcome, {"miss", "hit", "cores-touch", "within-margins",
                                                        "beyond-margins", "deep-contact", "shallow-contact"}));
    return fields.add("value", transition.value).add("runs_before", transition.runs_before).done();
}

Json run_json(const TesterTrace& run) {
    Fields fields;
    fields.add("type", "bepu").add("margins", skins_json(run.margins));
    return fields.add("transitions", json_list(run.transitions, transition_json)).done();
}

Json placed_part_json(const PlacedPart& placed) {
    Fields fields;
    fields.add("type", name_of(type_of(placed.shape))).add("part", part_json(placed.part));
    return fields.add("position", placed.pose.position).add("rotation", placed.pose.rotation).done();
}

Json leaf_json(const LeafTrace& leaf) {
    const auto any_run = [](const AlgorithmRun& run) {
        return std::visit([](const auto& kind) { return run_json(kind); }, run);
    };
    Fields fields;
    fields.add("a", placed_part_json(leaf.a)).add("b", placed_part_json(leaf.b));
    fields.add("handler", name_of(leaf.cell.algorithm)).add("runs", json_list(leaf.convex.runs, any_run));
    return fields.add("separation", separation_json(leaf.separation)).done();
}

Json node_visit_json(const NodeVisit& node) {
    Fields fields;
    fields.add("of", node.of_a ? "a" : "b").add("box", node.box);
    fields.add("position", node.frame.position).add("rotation", node.frame.rotation);
    if (node.leaf) fields.add("part", part_json(node.part));
    return fields.add("gap", node.gap).add("limit", node.limit).add("entered", node.entered).done();
}

}  // namespace

Json pair_answer_json(const PairAnswer& answer) {
    Json object = separation_json(answer.separation);
    object["handler"] = name_of(answer.handler);
    if (answer.parts == PartPair{}) return object;
    object["parts"] = parts_json(answer.parts);
    object["overlapping"] = json_list(answer.overlapping, parts_json);
    if (answer.handler == Algorithm::surface_surface)
        object["crossing_triangles"] = json_list(answer.overlapping, [](const PartPair& parts) {
            return std::array{parts.a.triangle, parts.b.triangle};
        });
    return object;
}

Json pair_trace_json(const PairTrace& trace) {
    Fields fields;
    fields.add("nodes_visited", trace.nodes_visited).add("leaves_tested", trace.leaves_tested);
    fields.add("nodes", json_list(trace.nodes, node_visit_json));
    return fields.add("leaves", json_list(trace.leaves, leaf_json)).done();
}

}  // namespace narrowscope
