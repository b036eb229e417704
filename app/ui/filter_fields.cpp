#include "app/ui/filter_fields.hpp"

#include "app/explain/filter_decoder.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets.hpp"

#include <bit>

namespace narrowscope::ui {
namespace {

constexpr std::array response_labels{"None", "Touch", "Block"};

bool combo_row(Ui& ui, int id, std::string_view label, std::string_view detail, bool chosen) {
    ImGui::PushID(id);
    const bool pressed = list_row(ui, chosen ? icon::check : "", ui.theme.accent, label, detail, chosen);
    ImGui::PopID();
    name_item(ui, fmt::format("choice/{}", label));
    if (pressed) ImGui::CloseCurrentPopup();
    return pressed;
}

bool is_unfolded(Ui& ui, const char* title) {
    const bool open = ImGui::TreeNodeEx(title, ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
    name_item(ui, fmt::format("fold/{}", title));
    return open;
}

bool preset_field(Ui& ui, FilterDescription& filter, Motion motion) {
    const FilterPreset* current = preset_of(filter, motion);
    field_label(ui, "Preset", "Sets the channel and the responses.");
    if (!begin_name_combo(ui, "Preset", current != nullptr ? current->title : "Custom")) return false;
    const FilterDescription before = filter;
    int id = 0;
    for (const FilterPreset& preset : filter_presets()) {
        if (combo_row(ui, id++, preset.title, "", &preset == current)) preset.apply_to(filter);
        tooltip(preset.meaning);
    }
    ImGui::EndCombo();
    return filter != before;
}

bool all_responses_field(Ui& ui, Filter& filter) {
    // With mixed responses none of the three is lit.
    int chosen = filter.blocks == Filter::every_bit    ? 2
                 : filter.blocks != 0                  ? -1
                 : filter.touches == Filter::every_bit ? 1
                 : filter.touches == 0                 ? 0
                                                       : -1;
    field_label(ui, "To all",
                "The response to every channel. Block solves contacts, touch only reports them, and none "
                "makes no pair. Two sides take the weaker of their responses.");
    if (!segmented(ui, "response", response_labels, chosen)) return false;
    filter.set_all_responses(static_cast<Response>(chosen));
    return true;
}

bool each_response_fields(Ui& ui, Filter& filter) {
    const std::vector<std::string> names = ui.session.scene().channel_names();
    bool changed = false;
    for (const Channel channel :
         listed_channels(ui.session.scene(), channels_singled_out(ui.session.scene(), filter))) {
        int chosen = static_cast<int>(filter.response_to(channel));
        ui.cover(names[channel]);
        field_label(ui, names[channel], fmt::format("{}, channel {}", names[channel], channel));
        if (!segmented(ui, fmt::format("response/{}", channel).c_str(), response_labels, chosen)) continue;
        filter.set_response(channel, static_cast<Response>(chosen));
        changed = true;
    }
    return changed;
}

bool hex_field(Ui& ui, const char* caption, std::uint32_t& bits, std::string_view tip) {
    field_label(ui, caption, tip);
    const FontScope font(ui.theme.fonts.mono);
    ImGui::PushID(caption);
    const bool changed = ImGui::InputScalar("##bits", ImGuiDataType_U32, &bits, nullptr, nullptr, "%08X",
                                            ImGuiInputTextFlags_CharsHexadecimal);
    ImGui::PopID();
    name_item(ui, fmt::format("field/{}", caption));
    return changed;
}

/// Lays boxes to tick out in two columns.
bool tick_box(Ui& ui, int place, std::string_view label, bool& ticked, std::string_view tip) {
    const float half = std::floor(ImGui::GetContentRegionAvail().x / 2);
    if (place % 2 == 1) ImGui::SameLine(ImGui::GetCursorPosX() + half);
    ImGui::PushID(place);
    ImGui::BeginGroup();
    const bool changed = ImGui::Checkbox("##tick", &ticked);
    name_item(ui, fmt::format("field/{}", label));
    ImGui::SameLine();
    const ImVec2 room{half - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x, ImGui::GetFrameHeight()};
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y}, room.x, label,
                     ui.theme.text);
    ImGui::Dummy(room);
    ImGui::EndGroup();
    ImGui::PopID();
    tooltip(tip);
    return changed;
}

/// `rigid` is null for a soft body, which is never static and has no `ccd`.
bool flag_fields(Ui& ui, FilterDescription& filter, BodyDescription* rigid) {
    bool changed = false;
    int place = 0;
    ImGui::PushID("flags");
    for (const FlagWording& flag : flag_wordings()) {
        const bool is_ccd = flag.flag == filter_flag::continuous;
        const bool is_static = flag.flag == filter_flag::static_shape;
        if ((is_ccd || is_static) && rigid == nullptr) continue;
        bool set = is_ccd ? rigid->ccd : is_static ? rigid->motion == Motion::fixed : (filter.flags & flag.flag) != 0;
        if (!tick_box(ui, place++, flag.title, set, flag.effect)) continue;
        changed = true;
        if (is_ccd)
            rigid->ccd = set;
        else if (is_static)
            set_static(*rigid, set);
        else
            filter.flags = with_flag(filter.flags, flag.flag, set);
    }
    ImGui::PopID();
    return changed;
}

bool rule_field(Ui& ui, const char* caption, std::optional<Vec3>& rule, const Vec3& usual, const char* vector_caption,
                const FieldStyle& style) {
    bool on = rule.has_value();
    const bool switched = switch_field(ui, caption, on, style.tip);
    if (switched) rule = on ? std::optional(usual) : std::nullopt;
    return (rule && vector_field(ui, vector_caption, *rule, style)) || switched;
}

bool rule_fields(Ui& ui, FilterDescription& filter, bool rigid) {
    ContactRules& rules = filter.rules;
    const bool had_rules = rules != ContactRules{};
    bool changed = rule_field(ui, "One-way", rules.one_way, {0, 1, 0}, "Solid side",
                              {"", 0.01, -1, 1, "Solid only to what meets it from one side, given in its own frame."});
    if (rigid)
        changed |=
            rule_field(ui, "Conveyor", rules.conveyor, {1, 0, 0}, "Belt",
                       {"m/s", 0.02, -1e3, 1e3, "Friction drags rigid bodies at this velocity, in its own frame."});
    const bool has_rules = rules != ContactRules{};
    if (has_rules != had_rules) filter.flags = with_flag(filter.flags, filter_flag::modify_contacts, has_rules);
    if (has_rules && (filter.flags & filter_flag::modify_contacts) == 0)
        wrapped_text("Modify contacts is off, so the rules act only on bodies that have it on.", ui.theme.warning);
    return changed;
}

/// The ids are copied first, because an edit replaces the scene.
void exclusion_fields(Ui& ui, ObjectId id) {
    std::vector<ObjectId> partners;
    for (const ExcludedPair& pair : ui.session.scene().excluded_pairs)
        if (pair.holds(id)) partners.push_back(pair.a == id ? pair.b : pair.a);
    std::vector<ObjectId> others;
    for (const BodyId body : ui.session.live().world.bodies())
        if (const ObjectId other = ui.session.live().object_of(body); other != id) others.push_back(other);

    std::string preview;
    for (const ObjectId partner : std::span(partners).first(std::min<std::size_t>(partners.size(), 8)))
        preview += (preview.empty() ? "" : ", ") + ui.session.name_of(partner);
    field_label(ui, "Never meets", "Bodies that never pair with this one, whatever the filters say.");
    if (!begin_name_combo(ui, "Never meets", partners.empty() ? "No exceptions" : preview)) return;
    if (others.empty()) muted_text(ui, "There is no other body.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(others.size()), ImGui::GetFontSize() + ui.theme.px(6));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const ObjectId other = others[row];
            const bool excluded = std::ranges::find(partners, other) != partners.end();
            if (combo_row(ui, row, ui.session.name_of(other), "", excluded))
                submit(ui, ExcludePair{{id, other}, !excluded});
            if (ImGui::IsItemHovered()) ui.next_hover = {other};
        }
    }
    ImGui::EndCombo();
}

bool edit_object_filter(Ui& ui, ObjectDescription& object, BodyDescription* rigid) {
    FilterDescription& filter = object.filter;
    const Motion motion = rigid != nullptr ? rigid->motion : Motion::dynamic;
    heading(ui, "Filter");
    bool changed = preset_field(ui, filter, motion);
    Filter resolved = filter.resolved(motion);
    if (channel_field(ui, "Channel", resolved.channel, "What kind of thing this is. Others respond to it by that.")) {
        filter.channel = resolved.channel;
        changed = true;
    }
    bool responses_changed = all_responses_field(ui, resolved);
    if (is_unfolded(ui, "Responses by channel")) responses_changed |= each_response_fields(ui, resolved);
    if (responses_changed) filter.take_responses(resolved);

    if (is_unfolded(ui, "Flags and contact rules")) {
        changed |= flag_fields(ui, filter, rigid);
        changed |= rule_fields(ui, filter, rigid != nullptr);
    }
    if (is_unfolded(ui, "Masks and excluded pairs")) {
        changed |= mask_field(ui, filter.mask);
        changed |=
            hex_field(ui, "Group", filter.group, "Bullet's bits, in hexadecimal: the groups that this body is in.");
        changed |= hex_field(ui, "Group mask", filter.group_mask,
                             "Two bodies pair only if each one's mask shares a bit with the other's group.");
        exclusion_fields(ui, object.id);
    }
    return changed || responses_changed;
}

}  // namespace

bool begin_name_combo(Ui& ui, const char* name, std::string_view preview) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImRect face{corner, corner + ImVec2{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
    if (ImGui::IsRectVisible(face.Min, face.Max)) ui.items[fmt::format("field/{}", name)] = face;
    const ImVec4 clip{face.Min.x, face.Min.y, face.Max.x - face.GetHeight() - padding.x, face.Max.y};
    ImDrawList& panel = *ImGui::GetWindowDrawList();
    const bool open = ImGui::BeginCombo(fmt::format("##{}", name).c_str(), "", ImGuiComboFlags_HeightLarge);
    panel.AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner + padding, packed(ui.theme.text), preview.data(),
                  preview.data() + preview.size(), 0, &clip);
    return open;
}

Colour response_colour(const Theme& theme, Response response) {
    if (response == Response::none) return theme.muted;
    return response == Response::block ? palette::query_block : palette::query_touch;
}

bool response_tile(const Ui& ui, Response& response, ImVec2 size) {
    const Theme& theme = ui.theme;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::InvisibleButton("tile", size);
    if (pressed) response = static_cast<Response>((static_cast<int>(response) + 2) % 3);
    const Colour colour = response_colour(theme, response);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, corner + size, packed(colour.with_alpha(response == Response::none ? 0.06 : 0.26)),
                         theme.px(3));
    if (ImGui::IsItemHovered()) canvas.AddRect(corner, corner + size, packed(theme.accent), theme.px(3));
    const FontScope font(theme.fonts.small);
    const std::string_view word = name_of(response);
    const Colour ink = response != Response::none ? theme.text : theme.muted;
    draw_text(ImFloor(corner + (size - text_size(word)) / 2), word, ink);
    return pressed;
}

std::vector<Channel> listed_channels(const Scene& scene, std::uint32_t also) {
    std::vector<Channel> channels = named_channels(scene.channels);
    for (std::size_t place = scene.channels.size(); place < own_channel_count; ++place)
        if ((also >> own_channel(place) & 1U) != 0) channels.push_back(own_channel(place));
    return channels;
}

std::uint32_t channels_singled_out(const Scene& scene, const Filter& filter) {
    std::array<std::uint32_t, 3> by_response{};
    for (std::size_t place = scene.channels.size(); place < own_channel_count; ++place)
        by_response[static_cast<std::size_t>(filter.response_to(own_channel(place)))] |= 1U << own_channel(place);
    *std::ranges::max_element(by_response, {}, [](std::uint32_t bits) { return std::popcount(bits); }) = 0;
    return by_response[0] | by_response[1] | by_response[2] | 1U << filter.channel;
}

bool channel_field(Ui& ui, const char* caption, Channel& channel, std::string_view tip) {
    const std::vector<std::string> names = ui.session.scene().channel_names();
    ui.cover(names[channel]);
    field_label(ui, caption, tip);
    if (!begin_name_combo(ui, caption, names[channel])) return false;
    const Channel before = channel;
    for (const Channel other : listed_channels(ui.session.scene(), 1U << before)) {
        ui.cover(names[other]);
        if (combo_row(ui, other, names[other], std::to_string(other), other == before)) channel = other;
    }
    ImGui::EndCombo();
    return channel != before;
}

bool response_fields(Ui& ui, Filter& filter) {
    const bool all = all_responses_field(ui, filter);
    return (is_unfolded(ui, "Responses by channel") && each_response_fields(ui, filter)) || all;
}

bool channel_set_fields(Ui& ui, std::uint32_t& channels) {
    const std::vector<std::string> names = ui.session.scene().channel_names();
    const std::uint32_t before = channels;
    int place = 0;
    ImGui::PushID("channels");
    for (const Channel channel : listed_channels(ui.session.scene(), before)) {
        bool wanted = (before >> channel & 1U) != 0;
        ui.cover(names[channel]);
        if (tick_box(ui, place++, names[channel], wanted, "")) channels ^= 1U << channel;
    }
    ImGui::PopID();
    return channels != before;
}

bool mask_field(Ui& ui, std::uint8_t& mask) {
    constexpr int mask_bits = 6;
    field_label(ui, "Ignore mask", "A query does not see a body that shares one of these bits with it.");
    const float gap = ui.theme.px(3);
    const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / mask_bits - gap);
    const std::uint8_t before = mask;
    ImGui::PushID("mask");
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int bit = mask_bits - 1; bit >= 0; --bit) {
        const bool set = (before >> bit & 1) != 0;
        ImGui::PushStyleColor(ImGuiCol_Button, packed(set ? ui.theme.accent.with_alpha(0.4) : ui.theme.raised));
        ImGui::PushStyleColor(ImGuiCol_Text, packed(set ? ui.theme.text : ui.theme.muted));
        if (ImGui::Button(std::to_string(1 << bit).c_str(), {width, 0}))
            mask = static_cast<std::uint8_t>(mask ^ 1 << bit);
        ImGui::PopStyleColor(2);
        name_item(ui, fmt::format("field/Ignore mask/{}", bit));
        if (bit > 0) ImGui::SameLine(0, gap);
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return mask != before;
}

bool edit_filter(Ui& ui, BodyDescription& body) {
    return edit_object_filter(ui, body, &body);
}

bool edit_filter(Ui& ui, SoftBodyDescription& body) {
    return edit_object_filter(ui, body, nullptr);
}

void set_static(BodyDescription& body, bool wanted) {
    if (wanted)
        body.motion = Motion::fixed;
    else if (body.motion == Motion::fixed)
        body.motion = default_motion(body.shape.type()) == Motion::dynamic ? Motion::dynamic : Motion::kinematic;
}

void submit_filter(Ui& ui, ObjectId id, const FilterDescription& filter) {
    const auto with_filter = [&](auto body) {
        body.filter = filter;
        return body;
    };
    if (const BodyDescription* body = ui.session.scene().find_body(id))
        submit(ui, ChangeBody{with_filter(*body)});
    else
        submit(ui, ChangeSoftBody{with_filter(*ui.session.scene().find_soft_body(id))});
}

}  // namespace narrowscope::ui
