#include "app/ui/shared_properties.hpp"

#include "app/ui/arranging.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Gathers the edits of one frame. They are submitted after the last field, since they replace the descriptions.
class SharedFields {
public:
    SharedFields(Ui& ui, std::span<const ObjectId> objects) : ui_(ui) {
        const std::set<ObjectId> chosen(objects.begin(), objects.end());
        for (const BodyDescription& body : ui.session.scene().bodies)
            if (chosen.contains(body.id)) rigid_.push_back(&body);
        for (const SoftBodyDescription& body : ui.session.scene().soft_bodies)
            if (chosen.contains(body.id)) soft_.push_back(&body);
    }

    void show_motion() {
        if (rigid_.empty()) return;
        heading(ui_, "Motion");
        const auto differs = [&](const BodyDescription* body) { return body->motion != rigid_[0]->motion; };
        int motion = std::ranges::any_of(rigid_, differs) ? -1 : static_cast<int>(rigid_[0]->motion);
        if (segmented(ui_, "motion", std::array{"Static", "Kinematic", "Dynamic"}, motion))
            give(&BodyDescription::motion, static_cast<Motion>(motion));
    }

    void show_material() {
        if (rigid_.empty() && soft_.empty()) return;
        heading(ui_, "Material");
        show_number("Mass", &ObjectDescription::mass, {"kg", 0.01, 0.001, 1e9, "Of each body."});
        show_number("Friction", &ObjectDescription::friction, {"", 0.005, 0, 10});
        show_number("Restitution", &BodyDescription::restitution, {"", 0.005, 0, 1});
        show_number("Damping", &BodyDescription::linear_damping, {"1/s", 0.01, 0, 1000});
        show_number("Spin damping", &BodyDescription::angular_damping, {"1/s", 0.01, 0, 1000});
        if (any_mixed_) muted_text(ui_, "Where values are mixed, the first body's is shown. A change sets them all.");
    }

    void submit_changes() { submit_all(ui_, edits_); }

private:
    template <typename Owner>
    void show_number(const char* caption, Real Owner::*member, FieldStyle style) {
        std::vector<const Owner*> owners(rigid_.begin(), rigid_.end());
        if constexpr (std::is_same_v<Owner, ObjectDescription>) owners.insert(owners.end(), soft_.begin(), soft_.end());
        if (owners.empty()) return;
        Real value = owners[0]->*member;
        if (std::ranges::any_of(owners, [&](const Owner* owner) { return owner->*member != value; })) {
            style.unit = "mixed";
            any_mixed_ = true;
        }
        if (number_field(ui_, caption, value, style)) give(member, value);
    }

    template <typename Owner, typename Value>
    void give(Value Owner::*member, Value value) {
        edits_.clear();
        const auto changed = [&](auto body) {
            body.*member = value;
            return body;
        };
        for (const BodyDescription* body : rigid_)
            if (body->*member != value) edits_.emplace_back(ChangeBody{changed(*body)});
        if constexpr (std::is_same_v<Owner, ObjectDescription>) {
            for (const SoftBodyDescription* body : soft_)
                if (body->*member != value) edits_.emplace_back(ChangeSoftBody{changed(*body)});
        }
    }

    Ui& ui_;
    std::vector<const BodyDescription*> rigid_;
    std::vector<const SoftBodyDescription*> soft_;
    std::vector<Edit> edits_;
    bool any_mixed_ = false;
};

void show_arranging_buttons(Ui& ui) {
    heading(ui, "Arrange");
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2), 0};
    const auto button = [&](const char* label, const char* tip) {
        const bool pressed = ImGui::Button(label, size);
        name_item(ui, fmt::format("arrange/{}", label));
        tooltip(tip);
        return pressed;
    };
    if (button("Drop", "Lower each onto the surface below (End)")) drop_selection(ui);
    ImGui::SameLine();
    if (button("Group", "Join them into one compound (Ctrl+G)")) group_selection(ui);
    if (button("Hide", "They still collide (Ctrl+H)")) hide_selection(ui.session);
    ImGui::SameLine();
    if (button("Isolate", "Hide everything else, or show it again (I)")) isolate_selection(ui.session);
}

}  // namespace

void show_shared_properties(Ui& ui, std::span<const ObjectId> objects) {
    {
        const FontScope font(ui.theme.fonts.title);
        ImGui::AlignTextToFramePadding();
        text(fmt::format("{} objects", objects.size()));
    }
    SharedFields fields(ui, objects);
    fields.show_motion();
    fields.show_material();
    fields.submit_changes();
    show_arranging_buttons(ui);
    ImGui::Spacing();
    muted_text(ui, "Select two bodies to inspect their pair.");
}

}  // namespace narrowscope::ui
