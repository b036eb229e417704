#include "app/ui/filters_panel.hpp"

#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

std::string without_outer_spaces(const std::string& name) {
    const std::size_t first = name.find_first_not_of(' ');
    return first == std::string::npos ? "" : name.substr(first, name.find_last_not_of(' ') + 1 - first);
}

}  // namespace

void FiltersPanel::show_new_channel(Ui& ui) {
    std::vector<std::string> names = ui.session.scene().channels;
    ImGui::SetNextItemWidth(ui.theme.px(170));
    bool adding = text_field("new channel", "New channel's name", new_name_, ImGuiInputTextFlags_EnterReturnsTrue);
    name_item(ui, "filters/new channel");
    ui.cover(new_name_);
    ImGui::SameLine(0, ui.theme.px(2));
    adding |= icon_button(ui, "filters/add channel", icon::plus, "Add a channel. Rename it under Channels.");
    if (!adding) return;
    names.push_back(without_outer_spaces(new_name_));
    if (submit(ui, NameChannels{names})) new_name_.clear();
}

void FiltersPanel::show_own_channel(Ui& ui, std::size_t place) {
    std::vector<std::string> names = ui.session.scene().channels;
    std::string name = renamed_ == place ? typed_name_ : names[place];
    const bool is_last = place + 1 == names.size();
    ImGui::PushID(static_cast<int>(place));
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ui.theme.px(8));
    const bool typed = text_field("name", "Name", name, ImGuiInputTextFlags_AutoSelectAll);
    name_item(ui, fmt::format("filters/channel/{}", own_channel(place)));
    ui.cover(name);
    if (typed && ImGui::IsItemActive()) {
        renamed_ = place;
        typed_name_ = name;
    } else if (renamed_ == place && !ImGui::IsItemActive()) {
        renamed_.reset();
    }
    name = without_outer_spaces(name);
    if (ImGui::IsItemDeactivatedAfterEdit() && std::exchange(names[place], name) != name)
        submit(ui, NameChannels{names});
    if (is_last) {
        ImGui::SameLine(0, 0);
        if (icon_button(ui, "filters/unname", icon::close,
                        "Drop this name. Filters keep their responses to its number.")) {
            names.pop_back();
            submit(ui, NameChannels{names});
        }
    }
    ImGui::PopID();
}

void FiltersPanel::show_channels(Ui& ui) {
    constexpr std::size_t columns = 4;
    constexpr std::size_t rows = channel_count / columns;
    const std::vector<std::string> names = ui.session.scene().channel_names();
    if (!ImGui::BeginTable("channels", columns, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, ui.theme.px(2)});
    for (std::size_t cell = 0; cell < channel_count; ++cell) {
        // Down each column, in the order in which a scene names them.
        const std::size_t order = cell % columns * rows + cell / columns;
        const bool built_in = order < builtin_channel_names.size();
        const std::size_t place = built_in ? 0 : order - builtin_channel_names.size();
        const std::size_t channel = built_in ? order : own_channel(place);
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        {
            const FontScope font(ui.theme.fonts.mono);
            text(fmt::format("{:2}", channel), ui.theme.muted);
        }
        ImGui::SameLine();
        if (!built_in && place < ui.session.scene().channels.size())
            show_own_channel(ui, place);
        else
            text(names[channel], built_in ? ui.theme.text : ui.theme.muted.with_alpha(0.7));
    }
    ImGui::PopStyleVar();
    ImGui::EndTable();
}

void FiltersPanel::show(Ui& ui) {
    constexpr std::array pages{"Matrix", "Decoder", "Channels"};
    segmented(ui, "filters", pages, page_, ui.theme.px(220));
    ImGui::SameLine(0, ui.theme.px(12));
    if (page_ == 1) {
        words_.show(ui);
        return;
    }
    if (page_ == 0) {
        ImGui::SetNextItemWidth(ui.theme.px(130));
        search_field("filter search", search_);
        ImGui::SameLine();
    }
    show_new_channel(ui);
    ImGui::SameLine(0, ui.theme.px(12));
    text(page_ == 0 ? "Click to change a response. Two sides take the weaker."
                    : "Yours are numbered from 14, as in Unreal. Click a name to change it.",
         ui.theme.muted);
    page_ == 0 ? show_filter_matrix(ui, search_) : show_channels(ui);
}

}  // namespace narrowscope::ui
