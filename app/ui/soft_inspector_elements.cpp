/// The lists of a soft body's elements, and the values of one.
#include "app/explain/soft/contact_derivation.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/soft_inspector_state.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::string_view idle_contact_key = "A ring marks one that does not push.";

/// Scrolls, and draws only the rows in sight. `element_at` gives a row's soft body in `world`, and its element.
template <typename ElementAt>
void show_element_rows(Ui& ui, const World& world, std::size_t count, ElementAt element_at) {
    std::optional<std::pair<ObjectId, ElementKey>> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetFontSize() + ui.theme.px(6));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const auto [slot, element] = element_at(static_cast<std::uint32_t>(row));
            const BodyId id = world.body_in(slot);
            const ObjectId object = ui.session.live().object_of(id);
            const SoftBody& body = *world.soft(id);
            ImGui::PushID(row);
            const bool idle = is_contact(element.kind) && outline_of(body, element).impulse == Vec3{0};
            if (list_row(ui, idle ? icon::ring : icon::circle, look_of(element.kind).colour, element_title(element),
                         element_summary(body, element), false))
                clicked = {object, key_of(body, element)};
            ImGui::PopID();
            name_item(ui, fmt::format("soft/row/{}", row));
            if (ImGui::IsItemHovered()) ui.next_hover = {.a = object, .element = element};
        }
    }
    if (clicked) ui.session.select_element(clicked->first, clicked->second);
}

/// One button for each kind, with its count; those that the body lacks are greyed.
void show_kind_buttons(Ui& ui, SoftInspectorState& state, const SoftBody& body) {
    const FontScope font(ui.theme.fonts.small);
    const float gap = ui.theme.px(3);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.theme.px(4)});
    for (const ElementKind kind : all_element_kinds) {
        const KindLook& look = look_of(kind);
        const std::size_t count = element_count(body, kind);
        if (static_cast<int>(kind) % 3 != 0) ImGui::SameLine();
        const Theme& theme = ui.theme;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              packed(kind == state.listed ? theme.accent.with_alpha(0.3) : theme.raised));
        ImGui::PushStyleColor(ImGuiCol_Text, packed(count > 0 ? theme.text : theme.muted));
        if (ImGui::Button(fmt::format("{0} {1}###{0}", look.caption, count).c_str(), {width, 0})) state.listed = kind;
        ImGui::PopStyleColor(2);
        name_item(ui, fmt::format("soft/kind/{}", look.caption));
        tooltip(look.meaning);
    }
    ImGui::PopStyleVar(2);
}

void show_element_lists(Ui& ui, SoftInspectorState& state, BodyId id) {
    show_remark(ui, "Click an element in the scene, or choose one here.");
    // The counts of contacts are those of the solve, which may add some.
    show_kind_buttons(ui, state, *ui.session.solved().soft(id));
    show_remark(ui,
                fmt::format("{} {}", look_of(state.listed).meaning, is_contact(state.listed) ? idle_contact_key : ""));
    const World& world = world_holding(ui.session, state.listed);
    const std::size_t count = element_count(*world.soft(id), state.listed);
    ImGui::BeginChild("rows");
    if (count == 0) muted_text(ui, is_contact(state.listed) ? "There are none in this frame." : "This body has none.");
    show_element_rows(ui, world, count, [&](std::uint32_t row) {
        return RelatedElement{id.index, {state.listed, row}};
    });
    ImGui::EndChild();
}

void show_numbers_block(Ui& ui, std::string_view lines, Colour colour) {
    if (lines.empty()) return;
    const FontScope font(ui.theme.fonts.mono);
    wrapped_text(lines, colour);
}

void show_derivation(Ui& ui, const ContactDerivation& derivation) {
    const Theme& theme = ui.theme;
    show_remark(ui, derivation.remark);
    for (const DerivationStep& step : derivation.steps) {
        ImGui::Separator();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {theme.px(8), theme.px(2)});
        {
            const FontScope font(theme.fonts.bold);
            text(step.name);
        }
        if (!step.bullet_name.empty()) {
            ImGui::SameLine();
            badge(ui, "Bullet's " + step.bullet_name, theme.accent);
            name_item(ui, "soft/" + step.bullet_name);
        }
        show_remark(ui, step.meaning);
        show_numbers_block(ui, step.working, theme.text);
        ImGui::PopStyleVar();
        show_numbers_block(ui, step.result, theme.accent);
    }
}

bool named_button(Ui& ui, const char* name, const char* glyph, const char* label, std::string_view tip) {
    const bool pressed = ImGui::Button(fmt::format("{}  {}###{}", glyph, label, name).c_str());
    name_item(ui, name);
    tooltip(tip);
    return pressed;
}

/// Each edit replaces the worlds, so it is returned for later.
std::optional<Edit> show_node_actions(Ui& ui, ObjectId object, const SoftBody& body, std::uint32_t index, Tool& tool) {
    const SoftNode& node = body.nodes[index];
    std::optional<Edit> edit;
    if (named_button(ui, "soft/pin", icon::pin, node.pinned() ? "Unpin" : "Pin", "A pinned node stays where it is."))
        edit = PinNode{object, index, !node.pinned()};
    ImGui::SameLine();
    if (node.attached) {
        if (named_button(ui, "soft/anchor", icon::anchor, "Remove its anchor", "Unties it from the rigid body."))
            edit = AnchorNode{object, {.node = index}};
    } else if (named_button(ui, "soft/anchor", icon::anchor, "Anchor to…", "Then click a rigid body in the scene.")) {
        tool = Tool::anchor;
    }
    return edit;
}

/// Back to the list, the title, and on to the neighbours in the list.
void show_element_header(Ui& ui, ObjectId object, const ChosenElement& chosen) {
    const SoftElement element = chosen.element;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    if (icon_button(ui, "soft/list", icon::list, "All of this body's elements")) ui.session.select(object);
    ImGui::SameLine(0, ui.theme.px(4));
    {
        const FontScope font(ui.theme.fonts.bold);
        ImGui::AlignTextToFramePadding();
        text(element_title(element));
    }
    ImGui::SameLine(right - 3 * (ImGui::GetFrameHeight() + ui.theme.px(4)));
    std::ptrdiff_t shift = std::exchange(ui.iteration_steps, 0);
    if (icon_button(ui, "soft/previous", icon::previous, "The one before (left arrow)")) --shift;
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "soft/next", icon::next, "The next one (right arrow)")) ++shift;
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "soft/frame", icon::frame, "Look closely at it (F)")) frame_selection(ui);
    if (shift == 0) return;
    const auto count = static_cast<std::ptrdiff_t>(element_count(*chosen.body, element.kind));
    const auto index = static_cast<std::uint32_t>(((element.index + shift) % count + count) % count);
    ui.session.select_element(object, key_of(*chosen.body, {element.kind, index}));
}

void show_element_values(Ui& ui, const ChosenElement& chosen) {
    const ElementSheet sheet = describe_element(ui.session.live(), chosen);
    show_sheet_rows(ui, sheet.rows);
    heading(ui, chosen.element.kind == ElementKind::node ? "Part of" : "Made of");
    show_element_rows(ui, *chosen.world, sheet.related.size(), [&](std::uint32_t row) { return sheet.related[row]; });
}

void show_element_sheet(Ui& ui, SoftInspectorState& state, ObjectId object, const ChosenElement& chosen, Tool& tool) {
    const auto [kind, index] = chosen.element;
    show_element_header(ui, object, chosen);
    show_remark(ui, look_of(kind).meaning);
    std::optional<Edit> edit;
    if (kind == ElementKind::node) edit = show_node_actions(ui, object, *chosen.body, index, tool);
    if (kind == ElementKind::anchor && named_button(ui, "soft/anchor", icon::trash, "Remove", "Unties the node."))
        edit = AnchorNode{object, {.node = chosen.body->anchors[index].node}};
    const bool has_coefficients = kind == ElementKind::node_rigid_contact;
    if (has_coefficients) segmented(ui, "soft/contact", std::array{"Coefficients", "Values"}, state.contact_tab);

    ImGui::BeginChild("sheet");
    if (has_coefficients && state.contact_tab == 0)
        show_derivation(ui, derive_coefficients(*chosen.world, *chosen.body, chosen.body->rigid_contacts[index]));
    else
        show_element_values(ui, chosen);
    ImGui::EndChild();
    name_item(ui, "soft/sheet");
    if (edit) submit(ui, *edit);
}

}  // namespace

void show_sheet_rows(Ui& ui, std::span<const SheetRow> rows) {
    const Theme& theme = ui.theme;
    for (const SheetRow& row : rows) {
        ui.cover(row.value);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, theme.px(1)});
        text(row.name);
        const float free = width - ImGui::GetItemRectSize().x - theme.px(8);
        {
            const FontScope font(theme.fonts.mono);
            const ImVec2 size = text_size(row.value);
            if (size.x <= free && size.y <= ImGui::GetFontSize())
                draw_text(corner + ImVec2{width - size.x, 0}, row.value, theme.accent);
            else
                wrapped_text(row.value, theme.accent);
        }
        ImGui::PopStyleVar();
        show_remark(ui, row.meaning);
    }
}

void show_soft_elements(Ui& ui, SoftInspectorState& state, ObjectId object, Tool& tool) {
    if (const std::optional<ChosenElement> chosen = selected_element(ui.session)) {
        show_element_sheet(ui, state, object, *chosen, tool);
        return;
    }
    if (const std::optional<ElementKey>& lost = ui.session.selection().element)
        wrapped_text(fmt::format("This frame lacks the selected {}.", look_of(lost->kind).noun), ui.theme.warning);
    show_element_lists(ui, state, ui.session.live().body_of(object));
}

void show_soft_pair_contacts(Ui& ui, ObjectPair pair) {
    const World& world = ui.session.solved();
    const std::vector<RelatedElement> contacts =
        contacts_between(world, ui.session.live().body_of(pair.a), ui.session.live().body_of(pair.b));
    show_remark(ui, contacts.empty() ? "The solver has no contact between these two in this frame."
                                     : fmt::format("{}. Click one for its values. {}",
                                                   counted(contacts.size(), "contact"), idle_contact_key));
    ImGui::BeginChild("rows");
    show_element_rows(ui, world, contacts.size(), [&](std::uint32_t row) { return contacts[row]; });
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
