/// A capture's two tables.
#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"
#include "app/ui/capture_panel.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

struct ContactTally {
    std::size_t points = 0;
    Real least = infinity;

    void add(Real distance) {
        ++points;
        least = std::min(least, distance);
    }
};

struct TalliedPair {
    ObjectPair objects;
    ContactTally theirs;
    ContactTally ours;
};

/// Every pair that either engine has a contact for.
std::vector<TalliedPair> tally_both_engines(const Session& session) {
    std::map<std::pair<ObjectId, ObjectId>, TalliedPair> pairs;
    const auto entry = [&](ObjectId a, ObjectId b) -> TalliedPair& {
        return pairs.try_emplace({a, b}, TalliedPair{{a, b}}).first->second;
    };
    for (const CapturedContact& contact : session.captured_frame().contacts)
        entry(contact.a, contact.b).theirs.add(contact.distance);
    for (const Pair& pair : session.world().pairs())
        for (const Contact& contact : session.world().contacts(pair))
            entry(session.live().object_of(pair.a), session.live().object_of(pair.b)).ours.add(contact.distance);
    std::vector<TalliedPair> rows;
    for (const auto& each : pairs)
        rows.push_back(each.second);
    return rows;
}

void tally_cell(const Ui& ui, const ContactTally& tally, Colour colour) {
    number_cell(ui,
                tally.points == 0 ? "none"
                                  : fmt::format("{}, {:>10}", counted(tally.points, "point"), length_text(tally.least)),
                tally.points == 0 ? ui.theme.muted : colour);
}

}  // namespace

void CapturePanel::show_findings(Ui& ui) {
    if (!audit_error_.empty()) wrapped_text("The audit stopped: " + audit_error_, ui.theme.error);
    std::vector<const Finding*> rows;
    for (const Finding& finding : findings_)
        if (matches_search(capture_->name_of(finding.a), search_) ||
            matches_search(capture_->name_of(finding.b), search_) || matches_search(name_of(finding.kind), search_))
            rows.push_back(&finding);
    if (capture_->frame_count() == 0)
        return empty_state(ui, icon::clock, "No frames yet", "They appear here as they are written.");
    if (rows.empty() && !findings_.empty())
        return empty_state(ui, icon::filter, "No finding matches", "Clear the search.");
    if (rows.empty()) {
        const bool done = audit_.frames_done() == capture_->frame_count();
        return empty_state(ui, done ? icon::check : icon::clock,
                           done ? "Nothing suspicious" : "Nothing suspicious so far",
                           "The contacts agree with the exact geometry, within the declared margins.");
    }
    constexpr std::array<TableColumn, 4> columns{{{"Finding", 112, "The worst come first. Click one to go there."},
                                                  {"Frame", 56, "The worst of the frames in a row that have it"},
                                                  {"Pair", 190, ""},
                                                  {"What happened", 0, ""}}};
    show_clipped_table(ui, "findings", columns, rows.size(), [&](std::size_t row) {
        const Finding& finding = *rows[row];
        const bool here = finding.frame == ui.session.frame_on_show() &&
                          ui.session.selected_pair() == ObjectPair{finding.a, finding.b};
        if (begin_clickable_row(ui, here, ui.hover.is_pair(finding.a, finding.b))) go_to(ui, finding);
        if (ImGui::IsItemHovered()) ui.next_hover = {finding.a, finding.b};
        name_item(ui, fmt::format("finding/{}", row));
        tooltip(fmt::format("Frames {} to {}. {}", finding.first_frame, finding.last_frame, finding.text));
        const std::string names = capture_->name_of(finding.a) + ", " + capture_->name_of(finding.b);
        ui.cover(names);
        text_cell(name_of(finding.kind), ui.theme.warning);
        number_cell(ui, std::to_string(finding.frame), ui.theme.text);
        text_cell(names, ui.theme.text);
        text_cell(finding.text, ui.theme.muted);
    });
}

void CapturePanel::show_contacts(Ui& ui) {
    std::vector<TalliedPair> rows = tally_both_engines(ui.session);
    std::erase_if(rows, [&](const TalliedPair& row) {
        return !matches_search(capture_->name_of(row.objects.a), search_) &&
               !matches_search(capture_->name_of(row.objects.b), search_);
    });
    if (rows.empty()) return empty_state(ui, icon::link, "No contacts here", "Play, or drag along the frames above.");
    // The engine's name is the user's text, which cannot be a column's title.
    constexpr std::array<TableColumn, 4> columns{
        {{"A", 0, ""},
         {"B", 0, ""},
         {"Captured engine", 200, "Its points, and their least distance"},
         {"Narrowscope", 200, "Our points for the same poses, and their least distance"}}};
    show_clipped_table(ui, "captured contacts", columns, rows.size(), [&](std::size_t row) {
        const auto [a, b] = rows[row].objects;
        begin_pair_row(ui, a, b, fmt::format("captured/{}/{}", capture_->name_of(a), capture_->name_of(b)));
        text_cell(capture_->name_of(a), ui.theme.text);
        text_cell(capture_->name_of(b), ui.theme.text);
        tally_cell(ui, rows[row].theirs, ui.theme.legible(palette::other_engine));
        tally_cell(ui, rows[row].ours, ui.theme.text);
    });
}

}  // namespace narrowscope::ui
