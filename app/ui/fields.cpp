#include "app/ui/fields.hpp"

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Rounding leaves this much where zero is meant. It shows as zero, with no sign, until the user types.
constexpr Real negligible = 1e-7;

/// As many decimals as fit a narrow field.
const char* field_format(Real value) {
    const Real size = std::abs(value);
    if (size >= 1e5 || (size < 1e-4 && size > negligible)) return "%.0e";
    if (size >= 1e-4 && size < 1e-2) return "%.4f";
    return size >= 1000 ? "%.0f" : size >= 100 ? "%.1f" : size >= 10 ? "%.2f" : "%.3f";
}

bool edit_number(Ui& ui, Real& value, const FieldStyle& style) {
    const ImGuiID id = ImGui::GetID("##number");
    const bool may_start_typing = ImGui::GetActiveID() == id && !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    const bool whole = style.per_pixel >= 0.1 && value == std::round(value);
    Real edited = std::abs(value) <= (may_start_typing ? 0 : negligible) ? 0 : value;
    const bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, &edited,
                                           static_cast<float>(style.per_pixel), &style.lowest, &style.highest,
                                           may_start_typing ? "%.10g"
                                           : whole          ? "%.0f"
                                                            : field_format(value),
                                           ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::TempInputIsActive(id)) {
        if (changed) ui.typed_number = {id, edited};
        return false;
    }
    if (ui.typed_number.first == id) {
        edited = std::exchange(ui.typed_number, {}).second;
        if (escape_pressed()) return false;
    } else if (!changed) {
        return false;
    }
    return std::exchange(value, edited) != edited;
}

}  // namespace

bool number_fields(Ui& ui, const char* caption, std::span<Real> values, const FieldStyle& style) {
    field_label(ui, caption, style.tip);
    const float gap = ui.theme.px(3);
    const float room = ImGui::GetContentRegionAvail().x - ui.theme.px(32);
    bool changed = false;
    ImGui::PushID(caption);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.theme.px(2), ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i < std::ssize(values); ++i) {
        const FontScope font(ui.theme.fonts.mono);
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(std::floor(room / static_cast<float>(values.size()) - gap));
        changed |= edit_number(ui, values[i], style);
        name_item(ui, fmt::format("field/{}/{}", caption, i));
        ImGui::PopID();
        ImGui::SameLine(0, gap);
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    const FontScope font(ui.theme.fonts.small);
    text(style.unit, ui.theme.muted);
    return changed;
}

bool number_field(Ui& ui, const char* caption, Real& value, const FieldStyle& style) {
    return number_fields(ui, caption, {&value, 1}, style);
}

bool vector_field(Ui& ui, const char* caption, Vec3& value, const FieldStyle& style) {
    std::array parts{value.x, value.y, value.z};
    const bool changed = number_fields(ui, caption, parts, style);
    value = {parts[0], parts[1], parts[2]};
    return changed;
}

bool count_field(Ui& ui, const char* caption, int& value, const FieldStyle& style) {
    Real number = value;
    // A drag's fractions would be lost to rounding in each frame, so it goes by whole steps.
    if (!number_field(ui, caption, number, style) || !std::isfinite(number)) return false;
    const int count = static_cast<int>(std::clamp(number > value ? std::ceil(number) : std::floor(number), -1e9, 1e9));
    return std::exchange(value, count) != count;
}

FieldStyle size_style(Real size, const char* unit) {
    return {unit, std::clamp(0.005 * std::abs(size), 1e-9, 0.09), 1e-6};
}

bool scale_field(Ui& ui, Vec3& scale) {
    if (scale != Vec3{scale.x}) return vector_field(ui, "Scale", scale, size_style(scale.x, "×"));
    const bool changed = number_field(ui, "Scale", scale.x, size_style(scale.x, "×"));
    scale = Vec3{scale.x};
    return changed;
}

bool choice_field(Ui& ui, const char* caption, std::span<const char* const> labels, int& chosen, std::string_view tip) {
    field_label(ui, caption, tip);
    return segmented(ui, caption, labels, chosen);
}

bool switch_field(Ui& ui, const char* caption, bool& value, std::string_view tip) {
    field_label(ui, caption, tip);
    ImGui::PushID(caption);
    const bool changed = ImGui::Checkbox("##switch", &value);
    ImGui::PopID();
    name_item(ui, fmt::format("field/{}", caption));
    tooltip(tip);
    return changed;
}

}  // namespace narrowscope::ui
