#include "app/ui/breakpoints_panel.hpp"

#include "app/document/limits.hpp"
#include "app/document/object_names.hpp"
#include "app/explain/breakpoint_words.hpp"
#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

std::string hit_sentence(const Session& session, const BreakpointHit& hit) {
    return hit_text(hit, session.name_of(hit.a), session.name_of(hit.b));
}

std::string watched_name(const Session& session, ObjectId id) {
    if (!id.valid()) return "anything";
    const std::string name = session.name_of(id);
    return name.empty() ? "(deleted)" : name;
}

std::string watched_text(const Session& session, const Breakpoint& breakpoint) {
    if (breakpoint.a.valid() && breakpoint.b.valid())
        return fmt::format("{} and {}", watched_name(session, breakpoint.a), watched_name(session, breakpoint.b));
    if (breakpoint.a.valid() || breakpoint.b.valid())
        return watched_name(session, breakpoint.a.valid() ? breakpoint.a : breakpoint.b);
    return breakpoint.kind == BreakKind::query_change ? "all queries" : "all pairs";
}

/// Opens above `corner`, since this panel is at the foot of the window.
bool begin_popup_above(const Ui& ui, const char* id, ImVec2 corner, float width) {
    if (!ImGui::IsPopupOpen(id)) return false;
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({ui.theme.px(width), 0}, {ui.theme.px(width), FLT_MAX});
    const bool typing = ImGui::GetIO().WantTextInput;
    if (!ImGui::BeginPopup(id)) return false;
    if (escape_pressed() && !typing) ImGui::CloseCurrentPopup();
    return true;
}

/// Lists only the objects that would make a breakpoint that can be hit.
void show_watched_choices(Ui& ui, Breakpoint& breakpoint, ObjectId Breakpoint::*side, std::string_view search) {
    const ObjectNames names(ui.session.document());
    Breakpoint trial = breakpoint;
    ObjectId& other = side == &Breakpoint::a ? trial.b : trial.a;
    if (names.find(other) == nullptr) other = {};
    std::vector<ObjectId> choices{ObjectId{}};
    for (const NamedObject& object : names.objects()) {
        trial.*side = object.id;
        if (matches_search(object.name, search) && names.check(trial)) choices.push_back(object.id);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(choices.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const ObjectId id = choices[static_cast<std::size_t>(row)];
            const std::string name = watched_name(ui.session, id);
            ImGui::PushID(row);
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            const float width = ImGui::GetContentRegionAvail().x;
            if (ImGui::Selectable("##object", id == breakpoint.*side)) breakpoint.*side = id;
            name_item(ui, "watch/" + name);
            if (ImGui::IsItemHovered()) ui.next_hover = {id};
            draw_fitted_text(corner, width, name, id.valid() ? ui.theme.text : ui.theme.muted);
            ImGui::PopID();
        }
    }
}

void show_watched_field(Ui& ui, const char* caption, Breakpoint& breakpoint, ObjectId Breakpoint::*side,
                        std::string& search) {
    field_label(ui, caption, "The pair must hold both of these, in either order.");
    const ImRect area{ImGui::GetCursorScreenPos(),
                      ImGui::GetCursorScreenPos() + ImVec2{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}};
    ImGui::PushID(caption);
    if (ImGui::BeginCombo("##watched", "")) {
        if (ImGui::IsWindowAppearing()) search.clear();
        ImGui::SetNextItemWidth(-FLT_MIN);
        search_field("watched search", search);
        show_watched_choices(ui, breakpoint, side, search);
        ImGui::EndCombo();
    }
    ImGui::PopID();
    ui.items[fmt::format("breakpoint/{}", caption)] = area;
    draw_fitted_text(area.Min + ImGui::GetStyle().FramePadding, area.GetWidth() - 2 * area.GetHeight(),
                     watched_name(ui.session, breakpoint.*side), ui.theme.text);
}

void show_limit_field(Ui& ui, Breakpoint& breakpoint) {
    Breakpoint changed = breakpoint;
    if (breakpoint.kind == BreakKind::penetration) {
        if (!number_field(ui, "Depth", changed.limit, size_style(std::max(changed.limit, 1e-3)))) return;
    } else {
        Real degrees = glm::degrees(breakpoint.limit);
        if (!number_field(ui, "Angle", degrees, {"°", 0.2, 0.1, 179})) return;
        changed.limit = glm::radians(degrees);
    }
    const Result<void> valid = ObjectNames(ui.session.document()).check({.kind = changed.kind, .limit = changed.limit});
    if (valid)
        breakpoint = changed;
    else
        ui.error = "The breakpoint was not changed: " + valid.error();
}

std::string search_status(const Session& session) {
    const BreakpointLog& log = session.breakpoint_log();
    const std::string hits = counted(log.hits().size(), "hit");
    if (log.full()) return fmt::format("The first {}; choose a pair to see later ones", hits);
    if (session.recording().end() == 0) return "Nothing is recorded yet";
    if (log.complete_before() >= session.recording().end())
        return fmt::format("{} in {}", hits, counted(static_cast<std::size_t>(log.complete_before()), "frame"));
    return fmt::format("Frames {} to {} are not searched yet", log.complete_before(), session.recording().end() - 1);
}

void show_search_bar(Ui& ui) {
    Session& session = ui.session;
    const BreakpointLog& log = session.breakpoint_log();
    if (log.searching()) {
        if (ImGui::Button("Stop searching")) session.cancel_search();
        name_item(ui, "breakpoints/stop search");
        ImGui::SameLine();
        const auto share = static_cast<double>(log.complete_before()) / static_cast<double>(log.search_end());
        ImGui::ProgressBar(static_cast<float>(share), {-FLT_MIN, 0}, counted(log.hits().size(), "hit").c_str());
        return;
    }
    const bool armed = any_enabled(session.document().breakpoints);
    ImGui::BeginDisabled(!armed || log.full() || log.complete_before() >= session.recording().end());
    if (ImGui::Button(fmt::format("{}  Search the past", icon::search).c_str())) session.search_past();
    ImGui::EndDisabled();
    name_item(ui, "breakpoints/search");
    tooltip("Replays a copy of the recorded run, and lists every hit. You stay where you are.");
    ImGui::SameLine(0, ui.theme.px(10));
    const std::string status = armed ? search_status(session) : "No breakpoint is switched on";
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y},
                     ImGui::GetContentRegionAvail().x, status, ui.theme.muted);
    ImGui::Dummy({std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight()});
    tooltip(status);
}

bool is_on_show(const Session& session, const BreakpointHit& hit) {
    const Cursor& cursor = session.cursor();
    return hit.cursor == Cursor{cursor.frame, cursor.phase, cursor.pairs} && session.selection().contains(hit.a) &&
           session.selection().contains(hit.b);
}

/// Returns whether it was clicked.
bool show_hit_row(Ui& ui, const BreakpointHit& hit, int index) {
    const std::string sentence = hit_sentence(ui.session, hit);
    ImGui::PushID(index);
    const bool clicked = begin_clickable_row(ui, is_on_show(ui.session, hit), false);
    if (ImGui::IsItemHovered()) ui.next_hover = {hit.a, hit.b};
    tooltip(fmt::format("At {}: {}", place_text(hit.cursor), sentence));
    name_item(ui, fmt::format("hit/{}", index));
    ImGui::PopID();
    const Colour colour = hit.cursor.frame > ui.session.frame() ? ui.theme.muted : ui.theme.text;
    number_cell(ui, std::to_string(hit.cursor.frame), colour);
    text_cell(sentence, colour);
    return clicked;
}

std::optional<BreakpointHit> show_hit_table(Ui& ui, bool follow_cursor) {
    constexpr std::array<TableColumn, 2> columns{
        {{"Frame", 48, "The frame whose step has the hit"}, {"Hit", 0, "Click one to go there"}}};
    const std::span<const BreakpointHit> hits = ui.session.breakpoint_log().hits();
    std::optional<BreakpointHit> clicked;
    if (!ImGui::BeginTable("hits", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
        return clicked;
    show_table_headers(ui, columns);
    if (follow_cursor) {
        const auto shown =
            std::ranges::find_if(hits, [&](const BreakpointHit& hit) { return is_on_show(ui.session, hit); });
        if (shown != hits.end()) scroll_to_row(ui, static_cast<std::size_t>(shown - hits.begin()));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(hits.size()), table_row_height(ui));
    while (clipper.Step())
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            if (const BreakpointHit& hit = hits[static_cast<std::size_t>(row)]; show_hit_row(ui, hit, row))
                clicked = hit;
    ImGui::EndTable();
    return clicked;
}

}  // namespace

void BreakpointsPanel::show_add_button(Ui& ui, std::vector<Breakpoint>& breakpoints) {
    const Session& session = ui.session;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginDisabled(breakpoints.size() >= limits::breakpoints);
    if (primary_button(ui, fmt::format("{}  Add a breakpoint", icon::plus).c_str())) ImGui::OpenPopup("add breakpoint");
    ImGui::EndDisabled();
    name_item(ui, "breakpoints/add");
    if (!begin_popup_above(ui, "add breakpoint", corner, 290)) return;

    std::vector<ObjectId> chosen = session.selection().objects;
    const bool can_choose = chosen.size() == 1 || chosen.size() == 2;
    if (can_choose)
        segmented(ui, "breakpoints/for", std::array{"For all pairs", "For the selection"}, scope_);
    else
        muted_text(ui, "For all pairs. Select one object or two to watch only those.");
    if (!can_choose || scope_ == 0) chosen.clear();
    chosen.resize(2);
    heading(ui, "Stop when");
    const ObjectNames names(session.document());
    for (std::size_t index = 0; index < break_kind_names.size(); ++index) {
        Breakpoint added = default_breakpoint(static_cast<BreakKind>(index));
        added.a = chosen[0];
        added.b = chosen[1];
        if (ImGui::MenuItem(title_of(added.kind), nullptr, false, names.check(added).has_value()))
            breakpoints.push_back(added);
        name_item(ui, fmt::format("breakpoints/add/{}", name_of(added.kind)));
        tooltip(meaning_of(added.kind));
    }
    ImGui::EndPopup();
}

void BreakpointsPanel::show_editor(Ui& ui, Breakpoint& breakpoint) {
    heading(ui, title_of(breakpoint.kind));
    muted_text(ui, meaning_of(breakpoint.kind));
    show_watched_field(ui, "Between", breakpoint, &Breakpoint::a, object_search_);
    show_watched_field(ui, "and", breakpoint, &Breakpoint::b, object_search_);
    if (has_limit(breakpoint.kind)) show_limit_field(ui, breakpoint);
}

void BreakpointsPanel::show_list(Ui& ui, std::vector<Breakpoint>& breakpoints) {
    std::optional<std::size_t> removed;
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        Breakpoint& breakpoint = breakpoints[index];
        const std::string name = fmt::format("breakpoint/{}", index);
        ImGui::PushID(static_cast<int>(index));
        ImGui::Checkbox("##enabled", &breakpoint.enabled);
        name_item(ui, name + "/enabled");
        tooltip("Whether it stops the run");

        ImGui::SameLine(0, ui.theme.px(2));
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.theme.px(4));
        ImGui::PushStyleColor(ImGuiCol_Button, 0);
        if (ImGui::Button("##edit", {width, 0})) ImGui::OpenPopup("edit breakpoint");
        ImGui::PopStyleColor();
        name_item(ui, name);
        if (ImGui::IsItemHovered()) ui.next_hover = {breakpoint.a, breakpoint.b};
        const std::string condition = condition_text(breakpoint);
        const std::string watched = watched_text(ui.session, breakpoint);
        tooltip(fmt::format("{}, for {}. Click to change it.", condition, watched));
        const ImVec2 inset{ui.theme.px(4), ImGui::GetStyle().FramePadding.y};
        const float taken = text_size(condition).x + ui.theme.px(8);
        draw_fitted_text(corner + inset, width - inset.x, condition,
                         breakpoint.enabled ? ui.theme.text : ui.theme.muted);
        if (width - taken > ui.theme.px(24))
            draw_fitted_text(corner + inset + ImVec2{taken, 0}, width - taken - inset.x, watched, ui.theme.muted);

        ImGui::SameLine(0, 0);
        if (icon_button(ui, (name + "/remove").c_str(), icon::trash, "Remove this breakpoint")) removed = index;
        if (begin_popup_above(ui, "edit breakpoint", corner, 320)) {
            show_editor(ui, breakpoint);
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
    if (removed) breakpoints.erase(breakpoints.begin() + static_cast<std::ptrdiff_t>(*removed));
}

std::optional<BreakpointHit> BreakpointsPanel::show(Ui& ui) {
    Session& session = ui.session;
    std::vector<Breakpoint> breakpoints = session.document().breakpoints;
    if (breakpoints.empty()) {
        show_add_button(ui, breakpoints);
        empty_state(ui, icon::breakpoint, "Stop the run when something happens",
                    "A contact, a deep overlap, a body that tunnels, a query that changes.");
        session.set_breakpoints(std::move(breakpoints));
        return std::nullopt;
    }
    ImGui::BeginChild("breakpoint list", {std::floor(0.45F * ImGui::GetContentRegionAvail().x), 0});
    show_add_button(ui, breakpoints);
    ImGui::BeginChild("rows");
    show_list(ui, breakpoints);
    ImGui::EndChild();
    ImGui::EndChild();
    session.set_breakpoints(std::move(breakpoints));

    ImGui::SameLine(0, ui.theme.px(12));
    ImGui::BeginChild("breakpoint hits");
    show_search_bar(ui);
    std::optional<BreakpointHit> clicked;
    if (session.breakpoint_log().hits().empty())
        muted_text(ui, "Play, and the run stops at each hit, in its phase and with its pair selected.");
    else
        clicked =
            show_hit_table(ui, std::exchange(followed_, session.cursor()) != session.cursor() && !session.playing());
    ImGui::EndChild();
    return clicked;
}

std::string stop_text(const Session& session, std::span<const BreakpointHit> hits) {
    const std::string more = hits.size() > 1 ? fmt::format(" (and {})", counted(hits.size() - 1, "more hit")) : "";
    return fmt::format("Breakpoint at {}: {}{}. Space goes on.", place_text(hits[0].cursor),
                       hit_sentence(session, hits[0]), more);
}

}  // namespace narrowscope::ui
