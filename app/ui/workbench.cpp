#include "app/ui/workbench.hpp"

#include "app/explain/soft/elements.hpp"
#include "app/playback/views.hpp"
#include "app/ui/gestures.hpp"
#include "app/ui/menus.hpp"
#include "app/ui/phase_strip.hpp"
#include "app/ui/transport_bar.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr float gutter = 6;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// A rounded card, or with `bare` only a region.
template <typename Contents>
void show_region(Ui& ui, const char* id, const ImRect& area, bool bare, Contents contents) {
    if (area.GetWidth() < 1 || area.GetHeight() < 1) return;
    ui.items[fmt::format("region/{}", id)] = area;
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, bare ? 0 : packed(ui.theme.panel));
    const bool visible =
        bare ? ImGui::BeginChild(id, area.GetSize(), false, unscrolled) : begin_padded_child(id, area.GetSize());
    ImGui::PopStyleColor();
    if (visible) contents();
    ImGui::EndChild();
}

enum class Side { left, right, bottom };

/// Cuts a strip off one side of `rest`, with a gutter that drags to change its size.
ImRect cut_panel(Ui& ui, const char* name, ImRect& rest, Side side, float& size, float least, float largest_share) {
    const Theme& theme = ui.theme;
    const int axis = side == Side::bottom ? 1 : 0;
    const float most = largest_share * rest.GetSize()[axis] / theme.scale;
    const auto limited = [&](float wanted) { return std::min(most, std::max(least, wanted)); };
    const float pixels = theme.px(limited(size));
    ImRect panel = rest;
    ImRect bar = rest;
    if (side == Side::left) {
        bar.Min[axis] = panel.Max[axis] = rest.Min[axis] + pixels;
        bar.Max[axis] = rest.Min[axis] = bar.Min[axis] + theme.px(gutter);
    } else {
        bar.Max[axis] = panel.Min[axis] = rest.Max[axis] - pixels;
        bar.Min[axis] = rest.Max[axis] = bar.Max[axis] - theme.px(gutter);
    }

    ImGui::SetCursorScreenPos(bar.Min);
    ImGui::InvisibleButton(name, ImMax(bar.GetSize(), {1, 1}));
    name_item(ui, name);
    if (ImGui::IsItemActive()) {
        const float mouse = ImGui::GetMousePos()[axis];
        size = limited((side == Side::left ? mouse - panel.Min[axis] : panel.Max[axis] - mouse) / theme.scale -
                       gutter / 2);
    }
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        bar.Expand(-theme.px(2));
        ImGui::GetWindowDrawList()->AddRectFilled(bar.Min, bar.Max, packed(theme.accent));
    }
    return panel;
}

void show_left_column(Workbench& bench, ImRect column) {
    Ui& ui = bench.ui;
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float palette_bottom = column.Min.y + PalettePanel::height(ui.theme) + 2 * padding.y;
    show_region(ui, "palette", {column.Min, {column.Max.x, palette_bottom}}, false, [&] {
        const PalettePanel::Choice choice = bench.palette.show(ui);
        if (choice.wants_file) bench.files.browse(FilePurpose::import);
        if (choice.clicked == nullptr) return;
        add_palette_item(ui, *choice.clicked, bench.viewport.landing_at(bench.session));
    });
    column.Min.y = palette_bottom + ui.theme.px(gutter);
    const ImRect overlays = cut_panel(ui, "splitter/overlays", column, Side::bottom, bench.layout.overlays, 60, 0.48F);
    show_region(ui, "outliner", column, false, [&] { bench.opening_context_menu |= bench.outliner.show(ui); });
    show_region(ui, "overlays", overlays, false, [&] { bench.overlays_panel.show(ui); });
}

void show_queries_tab(Workbench& bench) {
    using Kind = QueriesPanel::Request::Kind;
    const QueriesPanel::Request request = bench.queries.show(bench.ui, bench.viewport.panel_marks);
    if (request.kind == Kind::steps) bench.query_inspector.open_steps(bench.session, request.query, request.step);
    if (request.kind != Kind::why) return;
    bench.session.select_pair(request.query, request.body);
    bench.why.chosen = true;
}

void go_to_hit(Workbench& bench, const BreakpointHit& hit) {
    go_to_view(bench.ui, bench.viewport.view.camera, view_of(hit));
    // The pair's own test saw nothing, so only the Why tab has something to say.
    if (hit.kind == BreakKind::tunnel) bench.why.chosen = true;
}

void show_bottom_tabs(Workbench& bench) {
    constexpr std::array tabs{"Pairs", "Queries",        "Timeline", "Log",  "Breakpoints",
                              "Tree",  "Dispatch table", "Filters",  "Robot"};
    Ui& ui = bench.ui;
    const std::span shown = std::span(tabs).first(tabs.size() - (ui.session.scene().robot ? 0 : 1));
    // The preferences may also name a tab that this version does not have.
    if (bench.layout.bottom_tab >= std::ssize(shown)) bench.layout.bottom_tab = 0;
    segmented(ui, "tab", shown, bench.layout.bottom_tab, std::min(ui.theme.px(660), ImGui::GetContentRegionAvail().x));
    ImGui::BeginChild(tabs[bench.layout.bottom_tab]);
    switch (bench.layout.tab()) {
    case BottomTab::pairs: bench.pair_list.show(ui); break;
    case BottomTab::queries: show_queries_tab(bench); break;
    case BottomTab::timeline:
        ui.session.capture() ? bench.capture.show(ui, bench.viewport.panel_marks) : bench.timeline.show(ui);
        if (!ui.session.capture() && bench.timeline.lists_bookmarks()) bench.bookmarks.show(bench);
        break;
    case BottomTab::log: bench.log.show(ui); break;
    case BottomTab::breakpoints:
        if (ui.session.capture())
            empty_state(ui, icon::breakpoint, "A capture has no breakpoints",
                        "Its audit, under Timeline, finds the frames that go wrong.");
        else if (const std::optional<BreakpointHit> hit = bench.breakpoints.show(ui))
            go_to_hit(bench, *hit);
        break;
    case BottomTab::tree:
        bench.tree.show(ui, bench.viewport.panel_marks);
        bench.viewport.marks_stand_alone = bench.tree.stepping();
        break;
    case BottomTab::dispatch: bench.dispatch.show(ui, bench.viewport.panel_marks); break;
    case BottomTab::filters: bench.filters.show(ui); break;
    case BottomTab::robot: bench.robot.show(ui, bench.viewport.panel_marks); break;
    }
    ImGui::EndChild();
}

void show_top_bar(Workbench& bench, const ImRect& bar) {
    Ui& ui = bench.ui;
    const float transport_x = std::max(ui.theme.px(400), std::floor(bar.GetCenter().x) - ui.theme.px(190));
    ImGui::SetCursorScreenPos(bar.Min);
    ImGui::BeginChild("menus", {transport_x - bar.Min.x, bar.GetHeight()}, false,
                      ImGuiWindowFlags_MenuBar | unscrolled);
    if (ImGui::BeginMenuBar()) {
        show_menus(bench);
        ImGui::EndMenuBar();
    }
    ImGui::EndChild();
    show_region(ui, "transport", {{transport_x, bar.Min.y}, bar.Max}, true, [&] { show_transport_bar(ui); });
}

bool uses_microscope(const Session& session) {
    return session.selected_query_and_body() || (session.selected_pair() && !inspects_soft_body(session));
}

void show_inspector(Workbench& bench) {
    if (const std::optional<QueryAndBody> both = bench.session.selected_query_and_body())
        bench.query_inspector.show_way_back(bench.ui, both->query);
    if (bench.why.show_tabs(bench.ui)) return bench.why.show(bench.ui, bench.viewport);
    if (bench.session.selected_query() != nullptr)
        (void)bench.query_inspector.show(bench.ui, bench.properties, bench.viewport);
    else if (inspects_soft_body(bench.session))
        bench.soft_inspector.show(bench.ui, bench.properties, bench.viewport);
    else if (uses_microscope(bench.session))
        bench.microscope.show(bench.ui);
    else
        bench.properties.show(bench.ui);
}

/// A right click that did not orbit selects what is under it, unless that is the floor, and opens the menu.
void notice_right_click(Workbench& bench) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool still =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < io.MouseDragThreshold * io.MouseDragThreshold;
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Right) || !still || !bench.viewport.view.hovered() ||
        gesture_is_held())
        return;
    Session& session = bench.session;
    ObjectId object = bench.next_hover.a;
    if (!object.valid()) {
        object = bench.viewport.landing_at(session, io.MousePos).object;
        const BodyDescription* body = session.scene().find_body(object);
        if (body != nullptr && body->shape.type() == ShapeType::plane) object = {};
    }
    if (object.valid() && !session.selection().contains(object)) session.select(object);
    bench.opening_context_menu = true;
}

void show_side_and_bottom(Workbench& bench, ImRect& rest, const Regions& regions) {
    Ui& ui = bench.ui;
    Layout& layout = bench.layout;
    if (regions.left)
        show_left_column(bench, cut_panel(ui, "splitter/left", rest, Side::left, layout.left, 190, 0.35F));
    const bool queries = layout.tab() == BottomTab::queries;
    // Beside a lesson there is no room for a tab between it and the inspector.
    const bool wide = bench.lessons.is_open() || (ui.session.capture() && layout.tab() == BottomTab::timeline) ||
                      (queries ? bench.queries.shows_pruners() : layout.tab() >= BottomTab::tree);
    const bool tall = queries || layout.tab() == BottomTab::timeline || layout.tab() == BottomTab::robot;
    float& height = tall ? layout.queries_bottom : layout.tab() >= BottomTab::tree ? layout.wide_bottom : layout.bottom;
    ImRect bottom;
    ImRect right;
    if (regions.bottom && wide) bottom = cut_panel(ui, "splitter/bottom", rest, Side::bottom, height, 42, 0.8F);
    if (regions.right) right = cut_panel(ui, "splitter/right", rest, Side::right, layout.right, 300, 0.6F);
    if (regions.bottom && !wide) bottom = cut_panel(ui, "splitter/bottom", rest, Side::bottom, height, 42, 0.7F);
    // First, so that the tree's steps can take the arrow keys from the inspector.
    show_region(ui, "bottom", bottom, false, [&] { show_bottom_tabs(bench); });
    show_region(ui, "inspector", right, false, [&] { show_inspector(bench); });
}

/// While presenting a scene: the note of the bookmark on show, along the bottom.
void show_bookmark_caption(Workbench& bench, ImRect& rest) {
    Ui& ui = bench.ui;
    const std::string_view note = bench.bookmarks.note_on_show(bench.session);
    if (note.empty()) return;
    const FontScope font(ui.theme.fonts.title);
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float height = text_size(note, rest.GetWidth() - 2 * padding.x).y + 2 * padding.y + 1;
    const ImRect area{{rest.Min.x, std::max(rest.GetCenter().y, rest.Max.y - height)}, rest.Max};
    rest.Max.y = area.Min.y - ui.theme.px(gutter);
    show_region(ui, "caption", area, false, [&] { wrapped_text(note, ui.theme.text); });
}

/// A robot or a capture opens with its tab in front.
void greet_new_scene(Workbench& bench) {
    if (std::exchange(bench.scenes_greeted, bench.files.scenes_opened()) == bench.files.scenes_opened()) return;
    bench.outliner.scroll_to_top();
    if (bench.session.scene().robot) bench.layout.open(BottomTab::robot);
    if (bench.session.capture()) bench.layout.open(BottomTab::timeline);
}

void show_panels(Workbench& bench, ImRect rest) {
    Ui& ui = bench.ui;
    if (bench.lessons.is_open()) {
        const ImRect column =
            cut_panel(ui, "splitter/lesson", rest, Side::left, bench.layout.lesson, 260, ui.presenting ? 0.3F : 0.5F);
        show_region(ui, "lesson", column, false, [&] { bench.lessons.show(bench); });
    } else if (ui.presenting) {
        show_bookmark_caption(bench, rest);
    }
    if (!uses_microscope(bench.session)) ui.inspector_maximised = false;
    if (ui.inspector_maximised) {
        const bool audience = bench.lessons.is_open() || ui.presenting;
        show_region(ui, "inspector", rest, false,
                    [&] { audience ? bench.microscope.show_lecture(ui) : show_inspector(bench); });
        bench.viewport.panel_marks.clear();
        return;
    }
    if (!bench.layout.panels_hidden) show_side_and_bottom(bench, rest, bench.lessons.regions(ui));
    bench.timeline.draw_old_future(ui, bench.viewport.panel_marks);
    show_region(ui, "viewport", rest, true, [&] {
        bench.viewport.show(ui, bench.microscope);
        notice_right_click(bench);
    });
}

}  // namespace

void leave_flat_mode(Workbench& bench) {
    Camera& camera = bench.viewport.view.camera;
    camera = {.target = camera.target, .distance = camera.distance, .up_axis = camera.up_axis};
    bench.ui.flat = false;
}

float scale_in_use(const Workbench& bench, float window_height) {
    constexpr float lecture_height = 560;
    if (!bench.ui.presenting) return bench.wanted_scale;
    return std::clamp(std::round(8 * window_height / lecture_height) / 8, bench.wanted_scale, 4.0F);
}

void show_workbench(Workbench& bench) {
    Ui& ui = bench.ui;
    ui.spotlight = {};
    bench.lessons.update(bench);
    bench.capture.update(ui);
    greet_new_scene(bench);
    const Theme& theme = ui.theme;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float gap = theme.px(gutter);
    if (const std::optional<Divergence> divergence = bench.session.take_divergence())
        ui.error = divergence_text(bench.session, *divergence);
    if (const std::vector<BreakpointHit> hits = bench.session.take_stop(); !hits.empty()) {
        ui.notice = stop_text(bench.session, hits);
        if (hits[0].kind == BreakKind::tunnel) bench.why.chosen = true;
    }
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(display);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("Narrowscope", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | unscrolled);
    ImGui::PopStyleVar(2);
    float top = gap;
    if (!ui.presenting) {
        top = ImGui::GetFrameHeight() + 2 * gap;
        show_top_bar(bench, {{gap, gap}, {display.x - gap, top}});
    }
    if (!ui.presenting || (bench.session.cursor().phase && !bench.lessons.is_open())) {
        const ImRect strip{{gap, top}, {display.x - gap, top + phase_strip_height(ui)}};
        show_region(ui, "phases", strip, true, [&] { show_phase_strip(ui); });
        top = strip.Max.y + gap;
    }
    show_panels(bench, {{gap, top}, display - ImVec2{gap, gap}});
    bench.lessons.point_out_window_part(ui);
    bench.course.show(bench);
    bench.exports.show(bench);
    show_context_menu(bench);
    bench.command_palette.show(bench);
    show_help_dialogs(bench);
    bench.timeline.show_export(ui);
    bench.files.show(ui, [&] { return bench.viewport.landing_at(bench.session); });
    ImGui::End();
    bench.toasts.show(ui);
    end_finished_gesture(bench.session);
}

}  // namespace narrowscope::ui
