/// Values of a soft body, and of its selected element.
#include "app/explain/soft/element_sheet.hpp"
#include "app/lessons/vocabulary.hpp"
#include "engine/soft/fem/tetra_state.hpp"

namespace narrowscope {
namespace {

template <Value (*Read)(const SoftBody&)>
Value of_soft_body(const Observation& seen, ValueArguments name) {
    const SoftBody* body = seen.session.world().soft(seen.body(name[0]));
    return body != nullptr ? Read(*body) : Value{};
}

template <auto List>
Value list_length(const SoftBody& body) {
    return count_value((body.*List).size());
}

Value pinned_count(const SoftBody& body) {
    return count_value(std::ranges::count_if(body.nodes, &SoftNode::pinned));
}

Value largest_stretch(const SoftBody& body) {
    Real most = 0;
    for (const SoftLink& link : body.links)
        if (link.kind == LinkKind::structural) most = std::max(most, strain_of(body, link));
    return {100 * most};
}

Value soft_margin(const SoftBody& body) {
    return length_value(body.margin);
}

Value soft_centre(const SoftBody& body) {
    return {centre_of_mass(body), true};
}

Value node_tree_height(const SoftBody& body) {
    return count_value(body.node_tree.height());
}

Value least_volume_ratio(const SoftBody& body) {
    Real least = infinity;
    for (const SoftTetra& tetra : body.tetras)
        least = std::min(least, tetra_state(body, tetra).volume_ratio);
    return body.tetras.empty() ? Value{} : Value{least};
}

Value volume_percentage(const SoftBody& body) {
    Real now = 0;
    Real at_rest = 0;
    for (const SoftTetra& tetra : body.tetras) {
        now += tetra_state(body, tetra).volume_ratio * tetra.rest_volume;
        at_rest += tetra.rest_volume;
    }
    return at_rest > 0 ? Value{100 * now / at_rest} : Value{};
}

Value sheet_value(const Observation& seen, ValueArguments row_name) {
    const std::optional<ChosenElement> chosen = selected_element(seen.session);
    if (!chosen) return {};
    const std::vector<SheetRow> rows = describe_element(seen.session.live(), *chosen).rows;
    const auto found = std::ranges::find(rows, row_name[0], &SheetRow::name);
    return found != rows.end() ? word_value(found->value) : Value{};
}

template <Real TetraState::*Member>
Value of_selected_tetra(const Observation& seen, ValueArguments /*none*/) {
    const std::optional<ChosenElement> chosen = selected_element(seen.session);
    if (!chosen || chosen->element.kind != ElementKind::tetra) return {};
    return {tetra_state(*chosen->body, chosen->body->tetras[chosen->element.index]).*Member};
}

constexpr std::array soft_body_value_table = std::to_array<NamedValue>({
    {"nodes", "body", of_soft_body<list_length<&SoftBody::nodes>>},
    {"links", "body", of_soft_body<list_length<&SoftBody::links>>},
    {"faces", "body", of_soft_body<list_length<&SoftBody::faces>>},
    {"tetrahedra", "body", of_soft_body<list_length<&SoftBody::tetras>>},
    {"pinned", "body", of_soft_body<pinned_count>},
    {"node-contacts", "body", of_soft_body<list_length<&SoftBody::rigid_contacts>>},
    {"face-contacts", "body", of_soft_body<list_length<&SoftBody::face_rigid_contacts>>},
    {"solver-iterations", "body", of_soft_body<list_length<&SoftBody::residuals>>},
    {"node-tree-height", "body", of_soft_body<node_tree_height>},
    {"margin", "body", of_soft_body<soft_margin>},
    {"centre", "body", of_soft_body<soft_centre>},
    {"stretch", "body", of_soft_body<largest_stretch>},
    {"volume", "body", of_soft_body<volume_percentage>},
    {"least-j", "body", of_soft_body<least_volume_ratio>},
    {"element", "row", sheet_value},
    {"j", "", of_selected_tetra<&TetraState::volume_ratio>},
    {"trace-c", "", of_selected_tetra<&TetraState::trace_c>},
    {"energy", "", of_selected_tetra<&TetraState::energy>},
});

}  // namespace

std::span<const NamedValue> soft_body_values() {
    return soft_body_value_table;
}

}  // namespace narrowscope
