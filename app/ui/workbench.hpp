/// Everything that one window holds: the open document, and each panel's view state.
#pragma once

#include "app/explain/overlays.hpp"
#include "app/formats/resources.hpp"
#include "app/ui/bookmarks.hpp"
#include "app/ui/breakpoints_panel.hpp"
#include "app/ui/capture_panel.hpp"
#include "app/ui/command_palette.hpp"
#include "app/ui/course_view.hpp"
#include "app/ui/dispatch_panel.hpp"
#include "app/ui/exports.hpp"
#include "app/ui/file_actions.hpp"
#include "app/ui/filters_panel.hpp"
#include "app/ui/lesson_player.hpp"
#include "app/ui/log_panel.hpp"
#include "app/ui/microscope.hpp"
#include "app/ui/outliner.hpp"
#include "app/ui/overlays_panel.hpp"
#include "app/ui/pair_list.hpp"
#include "app/ui/palette_panel.hpp"
#include "app/ui/properties.hpp"
#include "app/ui/queries_panel.hpp"
#include "app/ui/query_inspector.hpp"
#include "app/ui/robot_panel.hpp"
#include "app/ui/soft_inspector.hpp"
#include "app/ui/timeline_panel.hpp"
#include "app/ui/toasts.hpp"
#include "app/ui/tree_panel.hpp"
#include "app/ui/viewport.hpp"
#include "app/ui/why_view.hpp"

namespace narrowscope::ui {

enum class BottomTab : std::uint8_t { pairs, queries, timeline, log, breakpoints, tree, dispatch, filters, robot };

/// Where the splitters are, in pixels at a scale of 1.
struct Layout {
    float left = 244;
    float lesson = 344;
    float right = 364;
    float bottom = 200;
    float wide_bottom = 300;     ///< For the tree and the dispatch table, which also run under the inspector.
    float queries_bottom = 260;  ///< For the queries and the timeline.
    float overlays = 276;
    int bottom_tab = 0;
    bool panels_hidden = false;

    [[nodiscard]] BottomTab tab() const { return static_cast<BottomTab>(bottom_tab); }
    void open(BottomTab tab) { bottom_tab = static_cast<int>(tab); }
};

struct Workbench {
    explicit Workbench(Renderer& renderer) : ui{session, overlays, renderer, {}, hover, next_hover} {}

    Session session;
    Overlays overlays;
    Hover hover;
    Hover next_hover;
    Ui ui;

    Layout layout;
    Viewport viewport;
    PalettePanel palette;
    Outliner outliner;
    PropertiesPanel properties;
    Microscope microscope;
    WhyView why;
    SoftInspector soft_inspector;
    QueryInspector query_inspector;
    OverlaysPanel overlays_panel;
    PairList pair_list;
    QueriesPanel queries;
    TimelinePanel timeline;
    LogPanel log;
    BreakpointsPanel breakpoints;
    Bookmarks bookmarks;
    TreePanel tree;
    DispatchPanel dispatch;
    FiltersPanel filters;
    RobotPanel robot;
    CapturePanel capture;
    FileActions files;
    CommandPalette command_palette;
    LessonPlayer lessons;
    CourseView course;
    Exports exports;
    Toasts toasts;
    std::vector<ShippedScene> scenes = shipped_scenes();

    std::uint64_t scenes_greeted = 0;  ///< Of `files.scenes_opened()`.

    /// The theme follows these between frames.
    bool wants_dark = true;
    float wanted_scale = 1;
    bool opening_context_menu = false;
    bool opening_keys = false;
    bool opening_about = false;
};

/// Gives the viewport back its perspective and its angle.
void leave_flat_mode(Workbench& bench);

/// The user's scale, or while presenting one that fills a window of this height.
[[nodiscard]] float scale_in_use(const Workbench& bench, float window_height);

/// Lays out and shows the whole window for one frame.
void show_workbench(Workbench& bench);

}  // namespace narrowscope::ui
