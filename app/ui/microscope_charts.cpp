#include "app/explain/steps/sat.hpp"
#include "app/explain/steps/tester.hpp"
#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

using PlotSeries = std::vector<Real>;  ///< One value a step; an infinite one is not known yet.

struct PlotFrame {
    ImRect area;
    Real low = infinity;
    Real high = -infinity;
    std::size_t count = 1;

    void include(const PlotSeries& series) {
        for (const Real value : series) {
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    [[nodiscard]] float x(std::size_t index) const {
        return std::floor(area.Min.x + area.GetWidth() * static_cast<float>(index) / static_cast<float>(count));
    }
    [[nodiscard]] float y(Real value) const {
        const Real share = high > low          ? std::clamp((value - low) / (high - low), 0.0, 1.0)
                           : std::isinf(value) ? (value > 0 ? 1 : 0)
                                               : 0.5;
        return std::floor(area.Max.y - area.GetHeight() * static_cast<float>(share));
    }
};

void draw_staircase(const Theme& theme, const PlotFrame& frame, const PlotSeries& series, std::size_t now,
                    Colour colour) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < series.size(); ++index) {
        if (!std::isfinite(series[index])) continue;
        const ImU32 ink = packed(colour.with_alpha(index <= now ? 1 : 0.3));
        const ImVec2 from{frame.x(index), frame.y(series[index])};
        canvas.AddLine(from, {frame.x(index + 1), from.y}, ink, theme.px(2));
        if (index > 0 && std::isfinite(series[index - 1]))
            canvas.AddLine({from.x, frame.y(series[index - 1])}, from, ink, theme.px(2));
        if (index == now) canvas.AddCircleFilled({(from.x + frame.x(index + 1)) / 2, from.y}, theme.px(4), ink);
    }
}

void draw_plot_scale(const Theme& theme, const PlotFrame& frame, const ImRect& box, bool logarithmic) {
    const auto value_text = [logarithmic](Real value) {
        return length_text(logarithmic ? std::pow(10.0, value) : value);
    };
    const auto label = [&](const std::string& words, float y) {
        draw_text({box.Max.x - text_size(words).x - theme.px(6), y}, words, theme.muted);
    };
    label(value_text(frame.high), box.Min.y + theme.px(2));
    label(value_text(frame.low), box.Max.y - ImGui::GetFontSize() - theme.px(2));
    if (logarithmic || frame.low >= 0 || frame.high <= 0) return;
    ImGui::GetWindowDrawList()->AddLine({frame.area.Min.x, frame.y(0)}, {frame.area.Max.x, frame.y(0)},
                                        packed(theme.muted.with_alpha(0.5)));
}

template <typename Run>
const Run* run_of_step(const MicroscopeState& state, std::size_t run) {
    const LeafTrace* leaf = state.walk->leaf();
    return leaf != nullptr && run < leaf->convex.runs.size() ? std::get_if<Run>(&leaf->convex.runs[run]) : nullptr;
}

/// The two intervals as bars, on the scale of their union.
void draw_interval_bars(const Theme& theme, const SatAxis& axis, const ImRect& area) {
    const Real low = std::min(axis.interval_a.x, axis.interval_b.x);
    const Real span = std::max(axis.interval_a.y, axis.interval_b.y) - low;
    const auto x_of = [&](Real value) {
        return area.Min.x + area.GetWidth() * static_cast<float>(span > 0 ? (value - low) / span : 0);
    };
    const float middle = std::floor(area.GetCenter().y);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({x_of(axis.interval_a.x), middle - theme.px(4)}, {x_of(axis.interval_a.y) + 1, middle - 1},
                         packed(palette::shape_a));
    canvas.AddRectFilled({x_of(axis.interval_b.x), middle + 1}, {x_of(axis.interval_b.y) + 1, middle + theme.px(4)},
                         packed(palette::shape_b));
}

/// Returns whether the row was clicked.
bool show_axis_row(const Ui& ui, const MicroscopeState& state, const SatTrace& run, int index, float height) {
    const Theme& theme = ui.theme;
    const SatAxis& axis = run.axes[static_cast<std::size_t>(index)];
    ImGui::PushID(index);
    const bool clicked = ImGui::Selectable("##axis", state.current().item == index, 0, {0, height});
    ImGui::PopID();
    const ImRect row{ImGui::GetItemRectMin() + ImVec2{theme.px(4), 0},
                     ImGui::GetItemRectMax() - ImVec2{theme.px(4), 0}};
    const float top = row.Min.y + std::floor((height - ImGui::GetFontSize()) / 2);
    const float width = row.GetWidth();
    draw_fitted_text({row.Min.x, top}, 0.4F * width, axis_name(*state.walk->leaf(), axis),
                     axis.degenerate ? theme.muted : theme.text);
    const std::string gap = axis.degenerate ? "degenerate: parallel edges" : length_text(axis.gap);
    draw_text({row.Max.x - text_size(gap).x - theme.px(18), top}, gap,
              axis.degenerate ? theme.muted : theme.legible(colour_of_distance(axis.gap)));
    if (index == run.best) draw_text({row.Max.x - theme.px(13), top}, icon::check, theme.text);
    if (!axis.degenerate)
        draw_interval_bars(theme, axis, {row.Min.x + 0.41F * width, row.Min.y, row.Min.x + 0.67F * width, row.Max.y});
    return clicked;
}

void draw_tester_arrow(const Theme& theme, const std::array<ImRect, 3>& boxes, std::size_t from, std::size_t to,
                       bool lit) {
    // Towards Deep runs above the states, and back again below them.
    const bool above = to >= from;
    const float side = above ? -1.0F : 1.0F;
    const bool skips = from == 2 && to == 0;
    const float inset = theme.px(from == to ? -9.0F : skips ? -10.0F : 24.0F) * (above ? 1.0F : -1.0F);
    const float y = above ? boxes[0].Min.y : boxes[0].Max.y;
    const ImVec2 start{boxes[from].GetCenter().x + inset, y};
    const ImVec2 end{boxes[to].GetCenter().x - inset, y + side * theme.px(6)};
    const ImVec2 lift{0, side * theme.px(skips ? 30 : 18)};
    const ImU32 ink = packed(lit ? theme.accent : theme.muted.with_alpha(0.5));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddBezierCubic(start, start + lift, end + lift, end, ink, theme.px(lit ? 3 : 1));
    canvas.AddTriangleFilled({end.x, y}, end + ImVec2{theme.px(4), side}, end + ImVec2{-theme.px(4), side}, ink);
}

}  // namespace

void show_bounds_plot(Ui& ui, MicroscopeState& state) {
    const Theme& theme = ui.theme;
    PlotSeries lower;
    PlotSeries upper;
    PlotSeries width;
    for (const Step& step : state.walk->steps()) {
        lower.push_back(step.lower);
        upper.push_back(step.upper);
        // Bounds that have met exactly have no logarithm; they are drawn at the floor of rounding.
        width.push_back(std::log10(std::max(step.upper - step.lower, 1e-16)));
    }
    PlotFrame frame{.count = lower.size()};
    frame.include(state.logarithmic ? width : lower);
    if (!state.logarithmic) frame.include(upper);
    if (!state.logarithmic && !(frame.high > frame.low)) return;

    heading(ui, "Bounds on the distance");
    const FontScope font(theme.fonts.small);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - theme.px(110));
    constexpr std::array modes{"Both", "Log gap"};
    int mode = state.logarithmic ? 1 : 0;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, theme.px(1)});
    const bool switched = segmented(ui, "microscope/plot", modes, mode, theme.px(110));
    ImGui::PopStyleVar();

    ImGui::InvisibleButton("plot", {std::max(1.0F, ImGui::GetContentRegionAvail().x), theme.px(110)});
    const ImRect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    frame.area = {box.Min + ImVec2{theme.px(8), theme.px(20)}, box.Max - ImVec2{theme.px(8), theme.px(20)}};
    if (ImGui::IsItemActive())
        state.go_to(static_cast<std::ptrdiff_t>((ImGui::GetIO().MousePos.x - frame.area.Min.x) / frame.area.GetWidth() *
                                                static_cast<float>(frame.count)));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(box.Min, box.Max, packed(theme.raised), theme.px(6));
    if (frame.low <= frame.high) draw_plot_scale(theme, frame, box, state.logarithmic);
    const ImVec2 caption = box.Min + ImVec2{theme.px(8), theme.px(2)};
    if (state.logarithmic) {
        draw_staircase(theme, frame, width, state.step, theme.accent);
        draw_text(caption, "upper − lower", theme.accent);
    } else {
        for (std::size_t index = 0; index < frame.count; ++index)
            canvas.AddRectFilled({frame.x(index), frame.y(upper[index])}, {frame.x(index + 1), frame.y(lower[index])},
                                 packed(theme.accent.with_alpha(index == state.step ? 0.3 : 0.1)));
        draw_staircase(theme, frame, upper, state.step, theme.text);
        draw_staircase(theme, frame, lower, state.step, theme.accent);
        draw_text(caption,
                  std::isinf(upper[state.step]) ? "no upper bound yet" : "at most " + length_text(upper[state.step]),
                  theme.text);
        draw_text({caption.x, box.Max.y - ImGui::GetFontSize() - theme.px(2)},
                  std::isinf(lower[state.step]) ? "no lower bound yet" : "at least " + length_text(lower[state.step]),
                  theme.accent);
    }
    if (switched) state.logarithmic = mode == 1;
}

void show_axis_table(Ui& ui, MicroscopeState& state) {
    const std::size_t run_index = state.current().run;
    const SatTrace* run = state.current().stage == Stage::sat ? run_of_step<SatTrace>(state, run_index) : nullptr;
    if (run == nullptr) return;
    heading(ui, counted(run->axes.size(), "axis", "axes") + ": intervals and gap");
    const FontScope font(ui.theme.fonts.small);
    const float height = ImGui::GetFontSize() + ui.theme.px(3);
    constexpr std::size_t rows_shown = 15;
    ImGui::BeginChild(
        "axes", {0, height * static_cast<float>(std::min(run->axes.size(), rows_shown))}, false,
        run->axes.size() > rows_shown ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float selected = height * static_cast<float>(state.current().item);
    if (std::exchange(state.step_changed, false) &&
        (selected < ImGui::GetScrollY() || selected + height > ImGui::GetScrollY() + ImGui::GetWindowHeight()))
        ImGui::SetScrollY(selected - ImGui::GetWindowHeight() / 2);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(run->axes.size()), height);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            if (!show_axis_row(ui, state, *run, index, height)) continue;
            const std::vector<Step>& steps = state.walk->steps();
            const auto found = std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
                return step.stage == Stage::sat && step.run == run_index && step.item == index;
            });
            if (found != steps.end()) state.go_to(found - steps.begin());
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void show_tester_diagram(Ui& ui, const MicroscopeState& state) {
    const TesterTrace* run = run_of_step<TesterTrace>(state, 0);
    if (run == nullptr || run->transitions.empty()) return;
    const Theme& theme = ui.theme;
    TesterState now = run->transitions.front().from;
    const TesterTransition* latest = nullptr;
    for (const Step& step : std::span(state.walk->steps()).first(state.step + 1)) {
        if (step.stage != Stage::tester || step.item < 0) continue;
        latest = &run->transitions[static_cast<std::size_t>(step.item)];
        now = latest->to;
    }

    heading(ui, "Tester's state");
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, theme.px(92)});
    const float third = ImGui::GetItemRectSize().x / 3;
    std::array<ImRect, 3> boxes;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const auto shown = static_cast<TesterState>(index);
        const ImVec2 corner =
            ImGui::GetItemRectMin() + ImVec2{std::floor(third * static_cast<float>(index)) + theme.px(3), theme.px(22)};
        const ImRect& box = boxes[index] = {corner, corner + ImVec2{third - theme.px(6), theme.px(42)}};
        ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, packed(shown == now ? theme.accent : theme.raised),
                                                  theme.px(8));
        const auto centred = [&](ImFont* font, std::string_view words, float y, Colour colour) {
            const FontScope scope(font);
            draw_text({std::floor(box.GetCenter().x - text_size(words).x / 2), box.Min.y + y}, words,
                      shown == now ? theme.on_accent : colour);
        };
        centred(theme.fonts.bold, title_of(shown), theme.px(5), theme.text);
        centred(theme.fonts.small, search_of(shown), theme.px(22), theme.muted);
    }
    for (std::size_t from = 0; from < boxes.size(); ++from)
        for (std::size_t to = 0; to < std::min(from + 2, boxes.size()); ++to)
            draw_tester_arrow(theme, boxes, from, to,
                              latest != nullptr && latest->from == static_cast<TesterState>(from) &&
                                  latest->to == static_cast<TesterState>(to));
}

}  // namespace narrowscope::ui
