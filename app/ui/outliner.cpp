#include "app/ui/outliner.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/arranging.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

struct OutlinerRow {
    ObjectId id;
    std::string_view name;
    std::string_view type;
    bool is_query = false;
};

namespace {

std::vector<OutlinerRow> outliner_rows(const Scene& scene, std::string_view query) {
    std::vector<OutlinerRow> rows;
    rows.reserve(scene.queries.size() + scene.bodies.size() + scene.soft_bodies.size());
    const auto add = [&](const OutlinerRow& row) {
        if (query.empty() || matches_search(row.name, query) || matches_search(row.type, query)) rows.push_back(row);
    };
    for (const QueryDescription& each : scene.queries)
        add({each.id, each.name, name_of(each.type), true});
    for (const BodyDescription& body : scene.bodies)
        add({body.id, body.name, name_of(body.shape.type())});
    for (const SoftBodyDescription& body : scene.soft_bodies)
        add({body.id, body.name, name_of(ShapeType::soft)});
    return rows;
}

void toggle_hidden(Session& session, ObjectId id) {
    std::set<ObjectId> hidden = session.hidden();
    if (hidden.erase(id) == 0) hidden.insert(id);
    session.set_hidden(std::move(hidden));
}

/// Returns whether it was clicked, other than on its eye.
bool show_outliner_row(Ui& ui, const OutlinerRow& row) {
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

    // The eye has a column of its own, beside the row.
    const float eye_width = ui.theme.px(22);
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    ImGui::PushID(static_cast<int>(id.value));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::InvisibleButton("eye", {eye_width, ImGui::GetFontSize() + ui.theme.px(6)})) toggle_hidden(session, id);
    ImGui::PopStyleVar();
    name_item(ui, fmt::format("eye/{}", row.name));
    const bool hidden = session.hidden().contains(id);
    const char* eye = hidden ? icon::eye_off : icon::eye;
    draw_text(corner + ImVec2{std::floor((eye_width - text_size(eye).x) / 2), ui.theme.px(3)}, eye,
              hidden || ImGui::IsItemHovered() ? ui.theme.text : ui.theme.muted.with_alpha(0.4));
    tooltip(hidden ? "Show it" : "Hide it. It still collides.");
    ImGui::SameLine(0, 0);
    const bool pressed = list_row(ui, glyph, colour, row.name, row.type, session.selection().contains(id));
    ImGui::PopID();

    name_item(ui, fmt::format("outliner/{}", row.name));
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    if (hidden) window.DrawList->AddRectFilled(area.Min, area.Max, packed(ui.theme.panel.with_alpha(0.5)));
    if (ui.hover.contains(id))
        window.DrawList->AddRect(area.Min, area.Max, packed(ui.theme.accent.with_alpha(0.6)), ui.theme.px(4));
    if (ImGui::IsItemHovered()) ui.next_hover = {id};
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(ui);
    return pressed;
}

std::size_t row_of_object(std::span<const OutlinerRow> rows, ObjectId id) {
    return static_cast<std::size_t>(std::ranges::find(rows, id, &OutlinerRow::id) - rows.begin());
}

}  // namespace

void Outliner::begin_rename(const Session& session, ObjectId id) {
    tab_ = 0;
    query_.clear();
    revealed_ = {};
    renaming_ = id;
    new_name_ = session.name_of(id);
    frames_to_focus_ = 4;
}

bool Outliner::show(Ui& ui) {
    constexpr std::array tabs{"Objects", "History"};
    segmented(ui, "list", tabs, tab_);
    if (tab_ == 0) return show_objects(ui);
    renaming_ = {};
    history_.show(ui);
    return false;
}

void Outliner::click_row(Session& session, std::span<const OutlinerRow> rows, std::size_t clicked) {
    const ImGuiIO& io = ImGui::GetIO();
    const Selection& selection = session.selection();
    if (!selection.contains(range_start_) && !selection.empty()) range_start_ = selection.objects.back();
    const std::size_t start = row_of_object(rows, range_start_);
    if (io.KeyShift && start < rows.size()) {
        Selection range;
        for (std::size_t row = std::min(start, clicked); row <= std::max(start, clicked); ++row)
            range.objects.push_back(rows[row].id);
        if (clicked < start) std::reverse(range.objects.begin(), range.objects.end());
        session.select(std::move(range));
        return;
    }
    range_start_ = rows[clicked].id;
    io.KeyCtrl ? session.toggle_selected(range_start_) : session.select(range_start_);
}

void Outliner::show_name_field(Ui& ui, float height) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.theme.px(6), (height - ImGui::GetFontSize()) / 2});
    if (frames_to_focus_ > 0) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("rename", "Name", new_name_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar(2);
    name_item(ui, "field/Rename");
    ui.cover(new_name_);
}

bool Outliner::show_objects(Ui& ui) {
    constexpr std::array tips{"In the scene's order; click to sort by name", "By name; click to sort by shape",
                              "By shape; click for the scene's order"};
    Session& session = ui.session;
    const std::size_t count = session.world().bodies().size() + session.scene().queries.size();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ui.theme.px(8));
    text_field("search", fmt::format("{}  Search {} object{}", icon::search, count, count == 1 ? "" : "s").c_str(),
               query_);
    ImGui::SameLine(0, ui.theme.px(4));
    if (icon_button(ui, "outliner sort", icon::sort, tips[static_cast<int>(order_)], order_ != Order::scene)) {
        order_ = static_cast<Order>((static_cast<int>(order_) + 1) % 3);
    }
    std::vector<OutlinerRow> rows = outliner_rows(session.scene(), query_);
    if (order_ != Order::scene) {
        std::stable_sort(rows.begin(), rows.end(), [&](const OutlinerRow& a, const OutlinerRow& b) {
            return order_ == Order::type ? a.type < b.type : a.name < b.name;
        });
    }

    ImGui::BeginChild("rows");
    if (std::exchange(rewinds_, false)) ImGui::SetScrollY(0);
    if (rows.empty() && !query_.empty()) muted_text(ui, "Nothing matches.");
    if (rows.empty() && query_.empty() && !session.capture()) muted_text(ui, "Drag a shape into the view to add one.");
    const float row_height = ImGui::GetFontSize() + ui.theme.px(6);
    const Selection& selection = session.selection();
    if (std::exchange(revealed_, selection) != selection && !selection.empty()) {
        if (const std::size_t last = row_of_object(rows, selection.objects.back()); last < rows.size())
            reveal_row(last, row_height);
    }
    bool wants_menu = false;
    bool typing = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            if (rows[i].id == renaming_) {
                show_name_field(ui, row_height);
                typing = ImGui::IsItemActive();
                continue;
            }
            if (show_outliner_row(ui, rows[i])) click_row(session, rows, i);
            if (!ImGui::IsItemHovered() || !ImGui::IsMouseReleased(ImGuiMouseButton_Right)) continue;
            if (!selection.contains(rows[i].id)) session.select(rows[i].id);
            wants_menu = true;
        }
    }
    ImGui::EndChild();

    // Only now, since the rows point into the scene that a new name replaces.
    frames_to_focus_ = typing ? 0 : std::max(0, frames_to_focus_ - 1);
    if (frames_to_focus_ > 0) ui.animating = true;
    if (renaming_.valid() && !typing && frames_to_focus_ == 0) {
        const ObjectId renamed = std::exchange(renaming_, {});
        if (!escape_pressed()) rename_object(ui, renamed, new_name_);
    }
    return wants_menu;
}

}  // namespace narrowscope::ui
