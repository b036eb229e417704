#include "app/ui/outliner.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

struct OutlinerRow {
    ObjectId id;
    std::string_view name;
    std::string_view type;
    bool is_query = false;
};

std::vector<OutlinerRow> outliner_rows(const Scene& scene, std::string_view query) {
    std::vector<OutlinerRow> rows;
    const auto add = [&](const OutlinerRow& row) {
        if (matches_search(row.name, query) || matches_search(row.type, query)) rows.push_back(row);
    };
    for (const QueryDescription& each : scene.queries)
        add({each.id, each.name, name_of(each.type), true});
    for (const BodyDescription& body : scene.bodies)
        add({body.id, body.name, name_of(body.shape.type())});
    for (const SoftBodyDescription& body : scene.soft_bodies)
        add({body.id, body.name, name_of(ShapeType::soft)});
    return rows;
}

void show_outliner_row(Ui& ui, const OutlinerRow& row) {
    Session& session = ui.session;
    const ObjectId id = row.id;
    const RigidBody* body = session.world().rigid(session.live().body_of(id));
    const char* glyph = row.is_query                    ? icon::bolt
                        : body == nullptr               ? icon::flag
                        : body->motion == Motion::fixed ? icon::lock
                        : body->asleep                  ? icon::moon
                                                        : icon::cube;
    Colour colour = row.is_query ? palette::query : body_colour(session, id);
    if (const auto pair = session.selected_pair()) {
        colour = id == pair->a ? palette::shape_a : id == pair->b ? palette::shape_b : colour;
    }

    ImGui::PushID(static_cast<int>(id.value));
    const bool pressed = list_row(ui, glyph, colour, row.name, row.type, session.selection().contains(id));
    ImGui::PopID();
    name_item(ui, fmt::format("outliner/{}", row.name));
    if (ui.hover.contains(id)) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            packed(ui.theme.accent.with_alpha(0.6)), ui.theme.px(4));
    }
    if (ImGui::IsItemHovered()) ui.next_hover = {id};
    if (pressed) ImGui::GetIO().KeyCtrl ? session.toggle_selected(id) : session.select(id);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(ui);
}

}  // namespace

void Outliner::show(Ui& ui) {
    constexpr std::array tips{"In the scene's order; click to sort by name", "By name; click to sort by shape",
                              "By shape; click for the scene's order"};
    std::string title = fmt::format("Bodies  {}", ui.session.world().bodies().size());
    if (const std::size_t queries = ui.session.scene().queries.size(); queries > 0)
        title += fmt::format("     Queries  {}", queries);
    heading(ui, title);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ui.theme.px(8));
    search_field("search", query_);
    ImGui::SameLine(0, ui.theme.px(4));
    if (icon_button(ui, "outliner sort", icon::sort, tips[static_cast<int>(order_)], order_ != Order::scene)) {
        order_ = static_cast<Order>((static_cast<int>(order_) + 1) % 3);
    }
    std::vector<OutlinerRow> rows = outliner_rows(ui.session.scene(), query_);
    if (order_ != Order::scene) {
        std::stable_sort(rows.begin(), rows.end(), [&](const OutlinerRow& a, const OutlinerRow& b) {
            return order_ == Order::type ? a.type < b.type : a.name < b.name;
        });
    }

    ImGui::BeginChild("rows");
    if (rows.empty()) muted_text(ui, query_.empty() ? "Drag a shape into the view to add one." : "Nothing matches.");
    const float row_height = ImGui::GetFontSize() + ui.theme.px(6);
    const Selection& selection = ui.session.selection();
    if (std::exchange(revealed_, selection) != selection && !selection.empty()) {
        const auto last = std::ranges::find(rows, selection.objects.back(), &OutlinerRow::id);
        const float top = static_cast<float>(last - rows.begin()) * row_height;
        if (last != rows.end())
            ImGui::SetScrollY(
                std::min(top, std::max(ImGui::GetScrollY(), top + row_height - ImGui::GetWindowHeight())));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            show_outliner_row(ui, rows[i]);
    }
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
