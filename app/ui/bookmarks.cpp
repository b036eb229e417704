#include "app/ui/bookmarks.hpp"

#include "app/document/limits.hpp"
#include "app/explain/breakpoint_words.hpp"
#include "app/explain/examination.hpp"
#include "app/playback/views.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

std::int64_t frame_in_view(const Session& session) {
    return session.seek_target().value_or(session.frame());
}

Bookmark with_present_view(Bookmark bookmark, const Workbench& bench) {
    const Experiment& experiment = bench.microscope.experiment();
    bookmark.view = capture_view(bench.session, bench.viewport.view.camera, bench.overlays);
    bookmark.algorithm = experiment.enabled && bench.session.selected_pair() ? experiment.algorithm : std::nullopt;
    bookmark.flat = bench.ui.flat;
    return bookmark;
}

template <typename Change>
void change_bookmarks(Session& session, Change change) {
    std::vector<Bookmark> bookmarks = session.document().bookmarks;
    change(bookmarks);
    session.set_bookmarks(std::move(bookmarks));
}

}  // namespace

void go_to_view(Ui& ui, Camera& camera, const View& view) {
    restore_view(view, ui.session, camera, ui.overlays);
    if (view.camera) ui.frame_request.reset();
    if (view.cursor)
        ui.iteration_request = view.cursor->iteration > 0 ? std::optional(view.cursor->iteration) : std::nullopt;
}

bool Bookmarks::is_at(const Session& session, std::size_t index) const {
    const std::vector<Bookmark>& bookmarks = session.document().bookmarks;
    return visited_ == index && index < bookmarks.size() && bookmarks[index].frame() == frame_in_view(session);
}

std::string_view Bookmarks::note_on_show(const Session& session) const {
    if (!visited_ || !is_at(session, *visited_)) return {};
    return session.document().bookmarks[*visited_].note;
}

void Bookmarks::add(Workbench& bench) {
    Ui& ui = bench.ui;
    Session& session = ui.session;
    if (session.document().bookmarks.size() >= limits::bookmarks) {
        ui.error = fmt::format("A scene can have at most {} bookmarks.", limits::bookmarks);
        return;
    }
    change_bookmarks(session, [&](std::vector<Bookmark>& bookmarks) {
        const auto place = std::ranges::upper_bound(bookmarks, session.frame(), {}, &Bookmark::frame);
        visited_ = static_cast<std::size_t>(place - bookmarks.begin());
        bookmarks.insert(place, with_present_view({}, bench));
    });
}

void Bookmarks::go_to(Workbench& bench, std::size_t index) {
    Ui& ui = bench.ui;
    const Bookmark& bookmark = ui.session.document().bookmarks[index];
    visited_ = index;
    if (!ui.presenting) ui.notice = bookmark.note;
    go_to_view(ui, bench.viewport.view.camera, bookmark.view);
    ui.flat = bookmark.flat;
    bench.microscope.prepare({.enabled = bookmark.algorithm.has_value(), .algorithm = bookmark.algorithm},
                             MicroscopeTab::steps);
}

void Bookmarks::step(Workbench& bench, int direction) {
    Ui& ui = bench.ui;
    const std::vector<Bookmark>& bookmarks = ui.session.document().bookmarks;
    // From between bookmarks, one at this very frame counts as the next.
    const auto ahead = std::ranges::lower_bound(bookmarks, frame_in_view(ui.session), {}, &Bookmark::frame);
    std::ptrdiff_t wanted = ahead - bookmarks.begin() - (direction < 0 ? 1 : 0);
    if (visited_ && is_at(ui.session, *visited_)) wanted = static_cast<std::ptrdiff_t>(*visited_) + direction;
    if (wanted >= 0 && wanted < std::ssize(bookmarks))
        go_to(bench, static_cast<std::size_t>(wanted));
    else
        ui.notice = direction < 0 ? "There is no earlier bookmark." : "There is no later bookmark.";
}

void Bookmarks::show_row(Workbench& bench, std::size_t index) {
    Ui& ui = bench.ui;
    Session& session = ui.session;
    const std::string name = fmt::format("bookmark/{}", index);
    const Cursor cursor = *session.document().bookmarks[index].view.cursor;
    std::string note = session.document().bookmarks[index].note;
    ui.cover(note);

    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    ImGui::PushStyleColor(ImGuiCol_Button, is_at(session, index) ? packed(ui.theme.accent.with_alpha(0.3)) : 0);
    const std::string label = fmt::format("{}  {}###go", icon::bookmark, place_text(cursor));
    if (ImGui::Button(label.c_str(), {ui.theme.px(196), 0})) go_to(bench, index);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    name_item(ui, name);
    tooltip("Go there, with its selection, camera and overlays");

    ImGui::SameLine();
    ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + ui.theme.px(6)));
    if (text_field("note", "Write a note", note))
        change_bookmarks(session, [&](std::vector<Bookmark>& bookmarks) { bookmarks[index].note = note; });
    name_item(ui, name + "/note");

    ImGui::SameLine(0, ui.theme.px(4));
    if (icon_button(ui, (name + "/retake").c_str(), icon::camera, "Make it the present view, and keep its note")) {
        change_bookmarks(session, [&](std::vector<Bookmark>& bookmarks) {
            bookmarks[index] = with_present_view(bookmarks[index], bench);
        });
        visited_.reset();
    }
    ImGui::SameLine(0, 0);
    if (icon_button(ui, (name + "/remove").c_str(), icon::trash, "Remove this bookmark")) {
        change_bookmarks(session, [&](std::vector<Bookmark>& bookmarks) {
            bookmarks.erase(bookmarks.begin() + static_cast<std::ptrdiff_t>(index));
        });
        visited_.reset();
    }
}

void Bookmarks::show(Workbench& bench) {
    Ui& ui = bench.ui;
    const std::vector<Bookmark>& bookmarks = ui.session.document().bookmarks;
    if (primary_button(ui, fmt::format("{}  Bookmark this view", icon::plus).c_str())) add(bench);
    name_item(ui, "bookmarks/add");
    ImGui::SameLine(0, ui.theme.px(10));
    draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y},
                     ImGui::GetContentRegionAvail().x, "Ctrl+B adds one; [ and ] go from one to the next",
                     ui.theme.muted);
    ImGui::NewLine();
    ImGui::BeginChild("bookmark rows");
    if (bookmarks.empty())
        muted_text(ui, "A bookmark keeps the frame, the phase, the selection, the camera and the overlays, with your "
                       "note. It is saved with the scene, and the Lessons menu turns them all into a lesson. A note "
                       "that starts with a few words and a colon has those as its step's title.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(bookmarks.size()), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd && row < std::ssize(bookmarks); ++row) {
            ImGui::PushID(row);
            show_row(bench, static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
