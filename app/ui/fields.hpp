/// Captioned rows that edit numbers. Drag a number to change it live, or click it and type; typing counts once it ends.
#pragma once

#include "app/ui/context.hpp"

#include <span>

namespace narrowscope::ui {

struct FieldStyle {
    const char* unit = "";
    Real per_pixel = 0.01;
    /// Dragging stops at these. A typed number may be anything, so that a wrong one is refused with its reason.
    Real lowest = -1e9;
    Real highest = 1e9;
    const char* tip = "";
};

/// Drags in proportion, so that it suits a size of any order.
[[nodiscard]] FieldStyle size_style(Real size, const char* unit = "m");

/// Each returns whether a value changed.
bool number_fields(Ui& ui, const char* caption, std::span<Real> values, const FieldStyle& style);
bool number_field(Ui& ui, const char* caption, Real& value, const FieldStyle& style);
bool vector_field(Ui& ui, const char* caption, Vec3& value, const FieldStyle& style);
bool count_field(Ui& ui, const char* caption, int& value, const FieldStyle& style);
/// One number while the three are equal.
bool scale_field(Ui& ui, Vec3& scale);
bool switch_field(Ui& ui, const char* caption, bool& value, std::string_view tip);
/// A row of buttons, one for each label.
bool choice_field(Ui& ui, const char* caption, std::span<const char* const> labels, int& chosen, std::string_view tip);

/// The same for an enumeration or a flag, with the labels in the order of its values.
template <typename Choice>
bool choice_field(Ui& ui, const char* caption, std::span<const char* const> labels, Choice& value,
                  std::string_view tip) {
    int chosen = static_cast<int>(value);
    const bool changed = choice_field(ui, caption, labels, chosen, tip);
    value = static_cast<Choice>(chosen);
    return changed;
}

}  // namespace narrowscope::ui
