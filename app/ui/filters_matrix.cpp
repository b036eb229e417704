/// The channel matrix: a row for each body and query, and a column for each channel.
#include "app/ui/editing.hpp"
#include "app/ui/filter_fields.hpp"
#include "app/ui/filters_panel.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr int matrix_lead_columns = 2;

struct MatrixRow {
    ObjectId id;
    Filter answers;  ///< Of a query too: its channel, and its response to each of the others.
    const char* glyph = icon::cube;
    bool by_object_type = false;
};

MatrixRow matrix_row_of(const QueryDescription& query) {
    MatrixRow row{query.id, {.channel = query.filter.channel}, icon::bolt, query.filter.by_object_type};
    QueryFilter filter = query.filter;
    filter.multi = filter.multi || !query.is_cast();  // An overlap keeps every body that it accepts.
    for (Channel channel = 0; channel < channel_count; ++channel)
        row.answers.set_response(channel, judge(filter, {.channel = channel}).of_query);
    return row;
}

std::vector<MatrixRow> matrix_rows(const Scene& scene, std::string_view search) {
    std::vector<MatrixRow> rows;
    for (const QueryDescription& query : scene.queries)
        if (matches_search(query.name, search)) rows.push_back(matrix_row_of(query));
    for (const BodyDescription& body : scene.bodies)
        if (matches_search(body.name, search)) rows.push_back({body.id, body.filter.resolved(body.motion)});
    for (const SoftBodyDescription& body : scene.soft_bodies)
        if (matches_search(body.name, search)) rows.push_back({body.id, body.filter.resolved(Motion::dynamic)});
    return rows;
}

void submit_response(Ui& ui, MatrixRow row, Channel channel, Response response) {
    if (const ObjectDescription* body = ui.session.scene().find(row.id)) {
        FilterDescription filter = body->filter;
        filter.set_response(channel, response);
        submit_filter(ui, row.id, filter);
        return;
    }
    QueryDescription query = *ui.session.scene().find_query(row.id);
    if (row.by_object_type) {
        query.filter.object_types ^= 1U << channel;
    } else {
        row.answers.set_response(channel, response);
        query.filter.blocks = row.answers.blocks;
        query.filter.touches = row.answers.touches;
    }
    submit(ui, ChangeQuery{query});
}

struct MatrixColumns {
    std::vector<Channel> channels;
    std::vector<std::string> names;  ///< Of all 32.
};

float matrix_row_height(const Ui& ui) {
    return ImGui::GetFontSize() + ui.theme.px(6);
}

void show_matrix_row(Ui& ui, const MatrixRow& row, const MatrixColumns& columns) {
    const std::string name = ui.session.name_of(row.id);
    ImGui::PushID(static_cast<int>(row.id.value));
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (list_row(ui, row.glyph, ui.theme.muted, name, "", ui.session.selection().contains(row.id)))
        ImGui::GetIO().KeyCtrl ? ui.session.toggle_selected(row.id) : ui.session.select(row.id);
    name_item(ui, fmt::format("matrix/{}", name));
    if (ImGui::IsItemHovered() || ui.hover.contains(row.id))
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(ui.theme.accent.with_alpha(0.1)));
    if (ImGui::IsItemHovered()) ui.next_hover = {row.id};
    if (ImGui::TableNextColumn())
        draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ui.theme.px(3)}, ImGui::GetContentRegionAvail().x,
                         row.by_object_type ? "by object type" : columns.names[row.answers.channel], ui.theme.muted);

    for (const Channel channel : columns.channels) {
        if (!ImGui::TableNextColumn()) continue;
        Response response = row.answers.response_to(channel);
        ImGui::PushID(channel);
        if (response_tile(ui, response, {std::max(1.0F, ImGui::GetContentRegionAvail().x), matrix_row_height(ui)}))
            submit_response(ui, row, channel, response);
        ImGui::PopID();
        name_item(ui, fmt::format("matrix/{}/{}", name, columns.names[channel]));
        if (!ImGui::IsItemHovered()) continue;
        ui.next_hover = {row.id};
        tooltip(fmt::format("The response of {} to {}: {}", name, columns.names[channel],
                            name_of(row.answers.response_to(channel))));
    }
    ImGui::PopID();
}

void show_matrix_heads(Ui& ui, const MatrixColumns& columns) {
    const FontScope font(ui.theme.fonts.small);
    constexpr ImGuiTableColumnFlags fixed = ImGuiTableColumnFlags_WidthFixed;
    ImGui::TableSetupScrollFreeze(matrix_lead_columns, 1);
    ImGui::TableSetupColumn("name", fixed, ui.theme.px(140));
    ImGui::TableSetupColumn("channel", fixed, ui.theme.px(104));
    for (const Channel channel : columns.channels) {
        const float width = text_size(columns.names[channel]).x + ui.theme.px(6);
        ImGui::TableSetupColumn("", fixed, std::clamp(width, ui.theme.px(60), ui.theme.px(130)));
    }
    ImGui::TableNextRow();
    for (const char* title : {"Body or query", "Its channel"}) {
        ImGui::TableNextColumn();
        text(title, ui.theme.muted);
    }
    for (const Channel channel : columns.channels) {
        ImGui::TableNextColumn();
        const std::string& name = columns.names[channel];
        const float room = ImGui::GetContentRegionAvail().x;
        const float inset = std::max(0.0F, std::floor((room - text_size(name).x) / 2));
        ui.cover(name);
        draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{inset, 0}, room, name, ui.theme.text);
        ImGui::Dummy({room, ImGui::GetFontSize() + ui.theme.px(3)});
        tooltip(fmt::format("{}, channel {}", name, channel));
    }
}

}  // namespace

void show_filter_matrix(Ui& ui, std::string_view search) {
    const Scene& scene = ui.session.scene();
    const std::vector<MatrixRow> rows = matrix_rows(scene, search);
    if (rows.empty()) {
        empty_state(ui, icon::filter, search.empty() ? "Nothing to filter yet" : "No body or query matches",
                    search.empty() ? "Drag a body in from the palette." : "Clear the search.");
        return;
    }
    std::uint32_t in_use = 0;
    for (const MatrixRow& row : rows)
        in_use |= channels_singled_out(scene, row.answers);
    const MatrixColumns columns{listed_channels(scene, in_use), scene.channel_names()};

    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui.theme.px(2), ui.theme.px(1)});
    if (ImGui::BeginTable("matrix", matrix_lead_columns + static_cast<int>(columns.channels.size()),
                          ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY)) {
        show_matrix_heads(ui, columns);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), matrix_row_height(ui) + 2 * ui.theme.px(1));
        while (clipper.Step())
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
                show_matrix_row(ui, rows[row], columns);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

}  // namespace narrowscope::ui
