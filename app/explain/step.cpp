#include "app/explain/step.hpp"

#include "app/explain/wording.hpp"

namespace narrowscope {

std::string_view title_of(Stage stage) {
    switch (stage) {
    case Stage::advancement: return "Advancement";
    case Stage::midphase: return "Midphase";
    case Stage::ray: return "Ray";
    case Stage::cast: return "Cast";
    case Stage::closed_form: return "Formula";
    case Stage::gjk: return "GJK";
    case Stage::epa: return "EPA";
    case Stage::refine: return "Refining";
    case Stage::sat: return "SAT";
    case Stage::mpr: return "MPR";
    case Stage::tester: return "Tester";
    case Stage::clip: return "Clipping";
    case Stage::manifold: return "Manifold";
    case Stage::answer: return "Answer";
    }
    return "";
}

std::string Figure::text(bool full_precision) const {
    if (const auto* vector = std::get_if<Vec3>(&value)) return vector_text(*vector, full_precision);
    const Real number = std::get<Real>(value);
    if (!is_length) return number_text(number, full_precision);
    return full_precision ? number_text(number, true) + " m" : length_text(number);
}

}  // namespace narrowscope
