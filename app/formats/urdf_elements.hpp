/// Typed access to a URDF's XML. A fault throws an `InputError` that starts with the element's line.
#pragma once

#include "app/document/shape_description.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/text.hpp"

#include <tinyxml2.h>

namespace narrowscope {

/// Tags and attributes match in any letter case.
class UrdfElement {
public:
    explicit UrdfElement(const tinyxml2::XMLElement& element) : element_(&element) {}

    [[nodiscard]] std::string tag() const { return lower_case(element_->Name()); }
    [[nodiscard]] std::string place() const {
        return fmt::format("line {}: <{}>", element_->GetLineNum(), element_->Name());
    }
    [[noreturn]] void fail(std::string_view cause) const { reject("{}: {}", place(), cause); }

    /// All of them, if `wanted` is empty.
    [[nodiscard]] std::vector<UrdfElement> children(std::string_view wanted = {}) const {
        std::vector<UrdfElement> found;
        for (const auto* child = element_->FirstChildElement(); child != nullptr; child = child->NextSiblingElement())
            if (wanted.empty() || same_word(child->Name(), wanted)) found.emplace_back(*child);
        return found;
    }
    [[nodiscard]] std::optional<UrdfElement> child(std::string_view wanted) const {
        const std::vector<UrdfElement> found = children(wanted);
        return found.empty() ? std::nullopt : std::optional(found.front());
    }
    [[nodiscard]] UrdfElement required_child(std::string_view wanted) const {
        if (const std::optional<UrdfElement> found = child(wanted)) return *found;
        fail(fmt::format("<{}> is missing", wanted));
    }

    [[nodiscard]] std::optional<std::string> attribute(std::string_view name) const {
        for (const auto* each = element_->FirstAttribute(); each != nullptr; each = each->Next())
            if (same_word(each->Name(), name)) return each->Value();
        return std::nullopt;
    }
    [[nodiscard]] std::string text(std::string_view name) const {
        std::string value = attribute(name).value_or("");
        if (value.empty()) fail(fmt::format("\"{}\" is missing", name));
        return value;
    }
    /// The attribute is required unless there is a fallback.
    [[nodiscard]] Real number(std::string_view name, std::optional<Real> fallback = {}) const {
        return fallback && !attribute(name) ? *fallback : numbers(name, 1)[0];
    }
    [[nodiscard]] Vec3 vector(std::string_view name, std::optional<Vec3> fallback = {}) const {
        if (fallback && !attribute(name)) return *fallback;
        const std::vector<Real> parts = numbers(name, 3);
        return {parts[0], parts[1], parts[2]};
    }

    /// From its <origin>: roll about X, then pitch about Y, then yaw about Z, all fixed axes.
    [[nodiscard]] Placement origin() const {
        const std::optional<UrdfElement> found = child("origin");
        if (!found) return {};
        return {found->vector("xyz", Vec3{0}), Quat(found->vector("rpy", Vec3{0}))};
    }

    /// Whether it or anything in it still needs xacro to expand it.
    [[nodiscard]] std::optional<UrdfElement> first_macro() const {
        if (tag().starts_with("xacro:")) return *this;
        if (tag() == "visual" || tag() == "gazebo" || tag() == "material") return std::nullopt;
        for (const auto* each = element_->FirstAttribute(); each != nullptr; each = each->Next())
            if (const std::string_view value = each->Value();
                value.find("${") != std::string_view::npos || value.find("$(") != std::string_view::npos)
                return *this;
        for (const UrdfElement& each : children())
            if (const std::optional<UrdfElement> found = each.first_macro()) return found;
        return std::nullopt;
    }

private:
    [[nodiscard]] std::vector<Real> numbers(std::string_view name, std::size_t count) const {
        const std::string written = text(name);
        std::vector<Real> values;
        for (LineReader lines(written); lines.next();)
            for (const std::string_view word : lines.words())
                values.push_back(parse_real(word).value_or(infinity));
        if (values.size() != count || !std::ranges::all_of(values, [](Real value) { return std::isfinite(value); }))
            fail(fmt::format("{}: expected {}, but found {}", name,
                             count == 1 ? "a finite number" : "three finite numbers", in_quotes(written)));
        return values;
    }

    const tinyxml2::XMLElement* element_;
};

}  // namespace narrowscope
