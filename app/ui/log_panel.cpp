#include "app/ui/log_panel.hpp"

#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array log_kinds{"Contacts", "Sleep", "Pairs", "All"};
constexpr int every_log_kind = 3;

/// Its place in `log_kinds`.
int log_kind_of(EventKind kind) {
    if (kind == EventKind::contact_begin || kind == EventKind::contact_end || kind == EventKind::ccd_stop) return 0;
    if (kind == EventKind::contact_stay || kind == EventKind::diverged) return 0;
    return kind == EventKind::sleep || kind == EventKind::wake ? 1 : 2;
}

struct EventLook {
    std::string_view words;
    Colour colour;
    LegendMark mark = LegendMark::point;
};

EventLook look_of_event(const LogEntry& entry) {
    const bool trigger = entry.response == Response::touch;
    switch (entry.kind) {
    case EventKind::pair_begin: return {"Pair began", palette::tight_bounds, LegendMark::box};
    case EventKind::pair_end: return {"Pair ended", palette::fat_bounds, LegendMark::box};
    case EventKind::contact_begin:
        return trigger ? EventLook{"Trigger entered", palette::kinematic_body}
                       : EventLook{"Contact began", palette::penetration};
    case EventKind::contact_stay:
        return {trigger ? "Stayed inside" : "Contact stayed", trigger ? palette::kinematic_body : palette::penetration,
                LegendMark::line};
    case EventKind::contact_end:
        return {trigger ? "Trigger left" : "Contact ended", palette::separation, LegendMark::dashed};
    case EventKind::ccd_stop: return {"Sweep stopped", palette::penetration, LegendMark::dashed};
    case EventKind::diverged: return {"Diverged", palette::penetration, LegendMark::solid};
    case EventKind::sleep: return {"Fell asleep", palette::sleeping_body, LegendMark::solid};
    case EventKind::wake: return {"Woke up", palette::dynamic_body, LegendMark::solid};
    }
    return {};
}

void show_log_row(Ui& ui, const LogEntry& entry, int index) {
    Session& session = ui.session;
    const Selection subjects = entry.b.valid() ? Selection{{entry.a, entry.b}} : Selection{{entry.a}};
    ImGui::PushID(index);
    if (begin_clickable_row(ui, entry.frame == session.frame() && session.selection() == subjects, false)) {
        session.begin_seek(entry.frame);
        session.select(subjects);
    }
    if (ImGui::IsItemHovered()) ui.next_hover = {entry.a, entry.b};
    name_item(ui, fmt::format("log/{}", index));
    ImGui::PopID();

    // After a rewind, what lies ahead is muted.
    const Colour colour = entry.frame > session.frame() ? ui.theme.muted : ui.theme.text;
    const EventLook look = look_of_event(entry);
    number_cell(ui, std::to_string(entry.frame), colour);
    const bool lasts = entry.kind == EventKind::contact_stay;
    marked_cell(ui, look.mark, look.colour,
                lasts ? fmt::format("{}, {}", look.words, counted(entry.frames, "frame")) : std::string(look.words));
    text_cell(session.name_of(entry.a), colour);
    text_cell(entry.b.valid() ? session.name_of(entry.b) : "", colour);
}

void show_log_table(Ui& ui, const std::vector<LogEntry>& rows) {
    if (!ImGui::BeginTable("log", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
        return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Frame", ImGuiTableColumnFlags_WidthFixed, ui.theme.px(48));
    ImGui::TableSetupColumn("Event", ImGuiTableColumnFlags_WidthFixed, ui.theme.px(220));
    ImGui::TableSetupColumn("A");
    ImGui::TableSetupColumn("B");
    ImGui::PushStyleColor(ImGuiCol_Text, packed(ui.theme.muted));
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();

    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), table_row_height(ui));
    while (clipper.Step())
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            show_log_row(ui, rows[static_cast<std::size_t>(row)], row);
    ImGui::EndTable();
}

}  // namespace

void LogPanel::refresh(const Ui& ui) {
    const Session& session = ui.session;
    if (rows_version_ == session.version() && rows_view_ == view_) return;
    rows_version_ = session.version();
    rows_view_ = view_;

    // A long log names the same few objects again and again.
    std::map<ObjectId, bool> named;
    const auto name_matches = [&](ObjectId id) {
        const auto [entry, is_new] = named.try_emplace(id, false);
        if (is_new) entry->second = id.valid() && matches_search(session.name_of(id), view_.search);
        return entry->second;
    };
    const auto wanted = [&](const LogEntry& entry) {
        if (view_.kinds != every_log_kind && view_.kinds != log_kind_of(entry.kind)) return false;
        return matches_search(look_of_event(entry).words, view_.search) || name_matches(entry.a) ||
               name_matches(entry.b);
    };
    rows_.clear();
    std::copy_if(session.recording().log().rbegin(), session.recording().log().rend(), std::back_inserter(rows_),
                 wanted);
}

void LogPanel::show(Ui& ui) {
    ImGui::SetNextItemWidth(ui.theme.px(170));
    search_field("log search", view_.search);
    ImGui::SameLine();
    segmented(ui, "log kinds", log_kinds, view_.kinds, ui.theme.px(250));
    refresh(ui);

    const Recording& recording = ui.session.recording();
    ImGui::SameLine(0, ui.theme.px(12));
    text(recording.log_start() > 0 ? fmt::format("Events before frame {} were dropped", recording.log_start())
                                   : "Click an event to go there",
         ui.theme.muted);

    if (recording.log().empty())
        empty_state(ui, icon::list, "Nothing has happened yet",
                    "Play, and each contact is listed as it begins, stays and ends.");
    else if (rows_.empty())
        empty_state(ui, icon::filter, "No event matches", "Clear the search, or choose All.");
    else
        show_log_table(ui, rows_);
}

}  // namespace narrowscope::ui
