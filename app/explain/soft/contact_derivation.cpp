#include "app/explain/soft/contact_derivation.hpp"

#include "app/explain/soft/element_sheet.hpp"
#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {
namespace {

struct DerivationInputs {
    const NodeRigidContact& contact;
    const SoftNode& node;
    const RigidBody& rigid;
    bool finite_element = false;
    bool pushed = false;  ///< Otherwise the solver left the coefficients unset.
};

DerivationStep derive_interval(const DerivationInputs& in, const WorldSettings& settings, Real h) {
    if (in.finite_element)
        return {"", "Time step h", "Finite elements are solved in one step.", "", fmt::format("h = {:.4g} s", h)};
    return {"", "Substep h", "Each substep solves the contact once.",
            fmt::format("h = {:.4g} s / {}", settings.time_step, settings.soft_substeps),
            fmt::format("  = {:.4g} s", h)};
}

DerivationStep derive_lever_arm(const DerivationInputs& in) {
    const Vec3 centre = in.rigid.centre_of_mass();
    return {"c1", "lever_arm", "From the body's centre of mass to the node: where the body takes the impulse.",
            fmt::format("r = node − centre\n  {} ({})\n  − ({})", in.pushed && !in.finite_element ? "≈" : "=",
                        vector_text(in.node.position), vector_text(centre)),
            fmt::format("  = ({}) m", vector_text(in.contact.lever_arm))};
}

DerivationStep derive_displacement_per_impulse(const DerivationInputs& in, Real h) {
    const Real value = in.pushed ? in.contact.displacement_per_impulse : h * in.node.inverse_mass;
    return {"c2", "displacement_per_impulse", "How far a unit impulse moves the node, whose inverse mass is w.",
            fmt::format("w h = {:.4g} × {:.4g}", in.node.inverse_mass, h), fmt::format("    = {:.4g} m/(N s)", value)};
}

DerivationStep derive_response(const DerivationInputs& in, const Mat3& response) {
    std::string working = fmt::format("K = (w + W) Id − [r] I⁻¹ [r]\nw = {:.4g}, W = {:.4g}", in.node.inverse_mass,
                                      in.rigid.inverse_mass());
    working += in.rigid.is_simulated() ? "\nI⁻¹ =\n" + matrix_text(in.rigid.inverse_inertia()) : ", I⁻¹ = 0";
    return {"", "Response K, in 1/kg",
            "Opposite impulses j change the relative velocity by K j. W and I⁻¹ are the body's inverse mass and "
            "inertia; [r] crosses with r.",
            working + "\nK =", matrix_text(response)};
}

DerivationStep derive_impulse_per_displacement(const DerivationInputs& in, const Mat3& response, Real h) {
    DerivationStep step{"c0", "impulse_per_displacement",
                        "The impulse for a wanted displacement, in N s/m. An impulse j parts the two by h K j, and "
                        "this is the inverse.",
                        fmt::format("K⁻¹ / h = K⁻¹ / {:.4g} =", h), "none: neither can move"};
    if (in.pushed)
        step.result = matrix_text(in.contact.impulse_per_displacement);
    else if (determinant(response) > 0)
        step.result = matrix_text(inverse(response) / h);
    return step;
}

DerivationStep derive_sliding_kept(const DerivationInputs& in) {
    const NodeRigidContact& contact = in.contact;
    DerivationStep step{"c3", "sliding_kept",
                        in.finite_element
                            ? "0 while friction stays inside Coulomb's cone and the node sticks; 1 while it slides."
                            : "0 while Coulomb's cone allows the impulse that stops all sliding; otherwise the share "
                              "that friction cannot stop. Bullet uses 1 − μ there.",
                        "", "not needed"};
    if (!in.pushed) return step;
    const Real pressing = dot(contact.impulse, contact.normal);
    const Real gripping = length(contact.impulse - pressing * contact.normal);
    step.working =
        fmt::format("Over the step, in N s:\nlimit μ j·n = {:.3g} × {:.3g}\n            = {:.4g}\nfriction    = {:.4g}",
                    contact.friction, pressing, contact.friction * pressing, gripping);
    step.result = fmt::format("{:.4g}: it {}", contact.sliding_kept, contact.sliding_kept == 0 ? "sticks" : "slides");
    return step;
}

DerivationStep derive_hardness(const DerivationInputs& in, Real h) {
    DerivationStep step{"c4", "hardness",
                        in.finite_element
                            ? "The share of an old penetration that one step removes."
                            : "The share of an old penetration that a substep removes: a share s in each 1/60 s. Less "
                              "against a body that cannot give way, or the node would be shot out.",
                        "", "not needed"};
    if (!in.pushed) return step;
    const Real hardness = in.contact.hardness;
    if (!in.finite_element && hardness < 1)
        step.working = fmt::format("s 60 h = {:.3g} × 60 × {:.4g}", hardness / (60 * h), h);
    step.result = fmt::format("{}{:.4g}", step.working.empty() ? "" : "       = ", hardness);
    return step;
}

const char* derivation_remark(const DerivationInputs& in) {
    if (!in.pushed)
        return "It does not push in this frame, so the solver never needs these. This is what they would be.";
    return in.finite_element ? "Finite elements solve all contacts at once. These are this one's, were it alone."
                             : "The solver's own, from the last substep in which the contact pushed.";
}

}  // namespace

ContactDerivation derive_coefficients(const World& world, const SoftBody& body, const NodeRigidContact& contact) {
    const DerivationInputs in{contact, body.nodes[contact.node], *world.rigid(world.body_in(contact.body)),
                              body.model == SoftModel::finite_element, contact.impulse != Vec3{0}};
    const WorldSettings& settings = world.settings();
    const Real h = in.finite_element ? settings.time_step : settings.time_step / settings.soft_substeps;
    const Mat3 lever = cross_matrix(contact.lever_arm);
    const Mat3 response =
        Mat3{in.node.inverse_mass + in.rigid.inverse_mass()} - lever * in.rigid.inverse_inertia() * lever;
    return {h,
            response,
            derivation_remark(in),
            {derive_interval(in, settings, h), derive_lever_arm(in), derive_displacement_per_impulse(in, h),
             derive_response(in, response), derive_impulse_per_displacement(in, response, h), derive_sliding_kept(in),
             derive_hardness(in, h)}};
}

}  // namespace narrowscope
