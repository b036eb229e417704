#include "app/ui/why_view.hpp"

#include "app/explain/why/pair_past.hpp"
#include "app/explain/why/remedies.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/viewport.hpp"
#include "app/ui/widgets.hpp"

#include <chrono>

namespace narrowscope::ui {

struct WhyViewState {
    using Clock = std::chrono::steady_clock;

    ObjectPair objects;  ///< A query comes first.
    std::uint64_t version = 0;
    std::int64_t frame = 0;
    Clock::time_point next_refresh;  ///< While the run plays.
    Why why;
    std::optional<std::vector<Remedy>> remedies;
    std::optional<PairPast> past;
    std::int64_t past_start = 0;
};

namespace {

using WhyClock = WhyViewState::Clock;

std::optional<ObjectPair> objects_in_question(const Session& session) {
    if (const std::optional<QueryAndBody> both = session.selected_query_and_body())
        return ObjectPair{both->query, both->body};
    return session.selected_pair();
}

/// While the run plays, explaining takes a tenth of the time at most, and the words stay long enough to be read.
void refresh_why(const Session& session, WhyViewState& state, ObjectPair objects) {
    const WhyClock::time_point began = WhyClock::now();
    if (state.version == session.version()) return;
    if (session.busy() && objects == state.objects && began < state.next_refresh) return;
    state = {objects, session.version(), session.frame()};
    state.why = session.selected_pair() ? explain_pair(session.live(), objects.a, objects.b)
                                        : explain_query(session.queried(), objects.a, objects.b);
    state.next_refresh =
        began + std::max<WhyClock::duration>(std::chrono::milliseconds(200), 10 * (WhyClock::now() - began));
}

/// Replays the frames before this one, a slice at a time. Returns whether it has reached this one.
bool search_past(const Session& session, WhyViewState& state) {
    constexpr std::int64_t frames_searched = 600;
    if (!state.past) {
        LiveScene from = session.recording().checkpoint_for(std::max<std::int64_t>(0, state.frame - frames_searched));
        state.past_start = from.world.frame();
        from.apply(inputs_at(session.document(), state.past_start));
        state.past.emplace(std::move(from), state.objects.a, state.objects.b);
    }
    const WhyClock::time_point end = WhyClock::now() + std::chrono::milliseconds(25);
    while (state.past->run().world.frame() < state.frame && WhyClock::now() < end)
        state.past->advance(session.document());
    return state.past->run().world.frame() >= state.frame;
}

void show_words(Ui& ui, std::string_view words, ImFont* font, Colour colour) {
    ui.cover(words);
    const FontScope scope(font);
    wrapped_text(words, colour);
}

/// A tinted card as wide as the panel, and as tall as its contents.
template <typename Contents>
void show_why_card(Ui& ui, Colour tint, Contents contents) {
    const float padding = ui.theme.px(8);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    canvas.ChannelsSplit(2);
    canvas.ChannelsSetCurrent(1);
    ImGui::SetCursorScreenPos(corner + ImVec2{padding, padding});
    window.WorkRect.Max.x -= padding;
    window.ContentRegionRect.Max.x -= padding;
    ImGui::BeginGroup();
    contents();
    ImGui::EndGroup();
    window.WorkRect.Max.x += padding;
    window.ContentRegionRect.Max.x += padding;
    const ImVec2 size{width, ImGui::GetItemRectMax().y + padding - corner.y};
    canvas.ChannelsSetCurrent(0);
    canvas.AddRectFilled(corner, corner + size, packed(tint), ImGui::GetStyle().FrameRounding);
    canvas.ChannelsMerge();
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(size);
}

Colour colour_of_gate(const Theme& theme, bool passed) {
    return passed ? theme.accent : theme.error;
}

void show_why_verdict(Ui& ui, const Why& why) {
    const Theme& theme = ui.theme;
    const Colour tint = why.tunnelled ? theme.warning : colour_of_gate(theme, why.colliding);
    show_why_card(ui, tint.with_alpha(0.16), [&] { show_words(ui, why.verdict, theme.fonts.bold, theme.text); });
    name_item(ui, why.colliding ? "why/yes" : why.tunnelled ? "why/tunnelled" : "why/no");
    for (const WhyTrap& trap : why.traps) {
        show_why_card(ui, theme.warning.with_alpha(0.12), [&] {
            text(fmt::format("{}  {}", icon::warning, trap.title), theme.warning);
            show_words(ui, trap.detail, theme.fonts.small, theme.text);
        });
        name_item(ui, fmt::format("why/trap/{}", trap.name));
    }
}

void show_gates(Ui& ui, const Why& why) {
    const Theme& theme = ui.theme;
    const auto failed = static_cast<std::size_t>(std::ranges::count(why.gates, false, &WhyGate::passed));
    heading(ui, failed == 0
                    ? "Every gate passes"
                    : fmt::format("{} of {} gates {}", failed, why.gates.size(), failed == 1 ? "fails" : "fail"));
    for (const WhyGate& gate : why.gates) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const Colour colour = colour_of_gate(theme, gate.passed);
        std::string title(gate.name);
        title[0] = static_cast<char>(std::toupper(title[0]));
        draw_text(corner, gate.passed ? icon::check : icon::close, colour);
        draw_text(corner + ImVec2{theme.px(20), 0}, title, gate.passed ? theme.text : colour);
        ImGui::SetCursorScreenPos(corner + ImVec2{theme.px(92), theme.px(1)});
        ImGui::BeginGroup();
        show_words(ui, gate.forced ? gate.detail + " (forced test)" : gate.detail, theme.fonts.small,
                   gate.passed ? theme.muted : theme.text);
        ImGui::EndGroup();
        name_item(ui, fmt::format("why/{}/{}", gate.passed ? "passed" : "failed", gate.name));
    }
}

/// Returns the frame that the user asked to go to.
std::optional<std::int64_t> show_past(Ui& ui, WhyViewState& state) {
    const Theme& theme = ui.theme;
    if (!search_past(ui.session, state)) {
        ui.animating = true;
        show_words(ui, fmt::format("Looking for an earlier meeting: frame {}", state.past->run().world.frame()),
                   theme.fonts.small, theme.muted);
        return std::nullopt;
    }
    const std::optional<std::int64_t> frame = state.past->frame();
    if (!frame) {
        show_words(ui, fmt::format("They have not met since frame {}.", state.past_start), theme.fonts.small,
                   theme.muted);
        return std::nullopt;
    }
    bool pressed = false;
    show_why_card(ui, state.past->tunnelled() ? theme.warning.with_alpha(0.12) : theme.raised, [&] {
        show_words(ui, state.past->text(), theme.fonts.small, theme.text);
        pressed = primary_button(ui, "Go to that frame");
        name_item(ui, "why/earlier");
    });
    return pressed ? frame : std::nullopt;
}

void show_side_effects(Ui& ui, const Remedy& remedy) {
    constexpr std::size_t most_shown = 3;
    constexpr std::size_t most_in_tooltip = 30;
    const Theme& theme = ui.theme;
    const std::vector<std::string>& effects = remedy.side_effects;
    const auto first = [&](std::size_t count, std::string_view between) {
        const auto shown = std::span(effects).first(std::min(count, effects.size()));
        const std::string rest =
            effects.size() > count ? fmt::format("{}and {} more", between, effects.size() - count) : std::string();
        return fmt::format("{}{}", fmt::join(shown, between), rest);
    };
    if (effects.empty()) return show_words(ui, "No other pair changes.", theme.fonts.small, theme.muted);
    show_words(ui, "Also: " + first(most_shown, "; ") + ".", theme.fonts.small, theme.warning);
    if (effects.size() > most_shown) tooltip(first(most_in_tooltip, "\n"));
}

/// Returns whether its button was pressed.
bool show_remedy(Ui& ui, const Remedy& remedy, int index) {
    const Theme& theme = ui.theme;
    bool pressed = false;
    ImGui::PushID(index);
    show_why_card(ui, theme.raised.with_alpha(0.6), [&] {
        pressed = index == 0 ? primary_button(ui, "Apply") : ImGui::Button("Apply");
        name_item(ui, fmt::format("why/apply/{}", index));
        ui.cover(remedy.outcome);
        tooltip("On a copy of the world: " + remedy.outcome);
        ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0;
        show_words(ui, remedy.title, theme.fonts.body, theme.text);
        show_side_effects(ui, remedy);
        ImGui::EndGroup();
    });
    ImGui::PopID();
    return pressed;
}

/// Null unless the user chose one.
const Remedy* show_remedies(Ui& ui, WhyViewState& state, bool settled) {
    const Session& session = ui.session;
    const auto remark = [&](std::string_view words) { show_words(ui, words, ui.theme.fonts.small, ui.theme.muted); };
    heading(ui, "Changes that flip it");
    tooltip("Each was proved by running this frame again on a copy of the world.");
    if (!session.selected_pair() && session.queried().world.frame() != session.frame()) {
        remark("Edits apply at the start of a frame. Step on to the next one to see them.");
        return nullptr;
    }
    if (!state.remedies && settled)
        state.remedies = session.selected_pair() ? pair_remedies(session.live(), state.objects.a, state.objects.b)
                                                 : query_remedies(session.live(), state.objects.a, state.objects.b);
    if (!state.remedies) {
        remark("Pause, and each is tried on a copy of the world.");
        return nullptr;
    }
    if (state.remedies->empty()) remark("No small change that was tried on a copy of the world flipped the verdict.");
    const Remedy* chosen = nullptr;
    for (int index = 0; index < std::ssize(*state.remedies); ++index)
        if (show_remedy(ui, (*state.remedies)[index], index)) chosen = &(*state.remedies)[index];
    return chosen;
}

void apply_remedy(Ui& ui, const Remedy& remedy) {
    if (std::ranges::all_of(remedy.edits, [&](const Edit& edit) { return submit(ui, edit); }))
        ui.notice = "Applied: " + remedy.title;
    ImGui::SetScrollY(0);
}

}  // namespace

WhyView::WhyView() : state_(std::make_unique<WhyViewState>()) {}
WhyView::~WhyView() = default;

bool WhyView::show_tabs(Ui& ui) {
    if (!objects_in_question(ui.session) || ui.inspector_maximised) return false;
    const std::array labels{"Microscope", ui.session.selected_pair() ? "Why (not) colliding?" : "Why (not) hit?"};
    int tab = chosen ? 1 : 0;
    segmented(ui, "inspector", labels, tab);
    chosen = tab == 1;
    return chosen;
}

void WhyView::show(Ui& ui, Viewport& viewport) {
    WhyViewState& state = *state_;
    Session& session = ui.session;
    refresh_why(session, state, *objects_in_question(session));
    const Why& why = state.why;
    // Trials and replays wait until the run, or a drag in the viewport, has come to rest.
    const bool settled = !session.busy() && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    // Another panel's steps keep the viewport to themselves.
    const bool marks_fit = state.version == session.version() && session.cursor().phase != Phase::integrate;
    if (!std::exchange(viewport.marks_stand_alone, true) && marks_fit) viewport.panel_marks = why.marks;

    ImGui::BeginChild("why");
    show_why_verdict(ui, why);
    std::optional<std::int64_t> wanted_frame;
    if ((settled || state.past) && session.selected_pair() && !why.colliding && !why.tunnelled && state.frame > 0)
        wanted_frame = show_past(ui, state);
    show_gates(ui, why);
    const Remedy* remedy = show_remedies(ui, state, settled);
    heading(ui, "What happened");
    show_words(ui, why.happened, ui.theme.fonts.small, ui.theme.text);
    heading(ui, "What a forced test finds");
    show_words(ui, why.forced, ui.theme.fonts.small, ui.theme.text);

    if (remedy != nullptr && state.version == session.version()) apply_remedy(ui, *remedy);
    if (wanted_frame) session.begin_seek(*wanted_frame);
    if (state.version != session.version()) ui.animating = true;
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
