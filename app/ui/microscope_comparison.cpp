/// The Compare tab: our algorithms, and other engines, on the same two convex parts.
#include "app/playback/session.hpp"
#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

struct ComparedAnswer {
    std::string title;
    std::string value;
    Colour value_colour;
    std::string left;  ///< The three small texts underneath.
    std::string middle;
    std::string right;
    bool doubtful = false;
};

/// Over the last item.
void draw_compared_answer(const Ui& ui, const ComparedAnswer& row) {
    const Theme& theme = ui.theme;
    const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{theme.px(8), theme.px(4)};
    const float width = ImGui::GetItemRectSize().x - theme.px(16);
    draw_fitted_text(corner, 0.66F * width, row.title, theme.text);
    {
        const FontScope font(theme.fonts.mono);
        draw_text(corner + ImVec2{width - text_size(row.value).x, 0}, row.value, row.value_colour);
    }
    const FontScope font(theme.fonts.small);
    const ImVec2 below = corner + ImVec2{0, theme.px(18)};
    const float right = width - text_size(row.right).x;
    draw_fitted_text(below, right, row.left, row.doubtful ? theme.warning : theme.muted);
    draw_text(below + ImVec2{0.36F * width, 0}, row.middle, theme.muted);
    draw_text(below + ImVec2{right, 0}, row.right, theme.muted);
}

std::string comparison_error_text(Real error) {
    return error == 0 ? "no error" : fmt::format("error {:.1e} m", error);
}

Colour colour_of_gap(const Ui& ui, bool apart) {
    return ui.theme.legible(apart ? palette::separation : palette::penetration);
}

/// Returns whether it was clicked.
bool show_comparison_row(Ui& ui, const ComparisonRow& row, bool selected) {
    ImGui::PushID(static_cast<int>(row.algorithm));
    const bool clicked = ImGui::Selectable("##row", selected, 0, {0, ui.theme.px(34)});
    ImGui::PopID();
    name_item(ui, fmt::format("microscope/compare/{}", name_of(row.algorithm)));
    const Separation& answer = row.answer;
    tooltip(
        fmt::format("{}: {} Click to step through it.", title_of(answer.termination), meaning_of(answer.termination)));
    draw_compared_answer(ui, {std::string(title_of(row.algorithm)),
                              row.error          ? length_text(answer.distance)
                              : answer.lower > 0 ? "apart"
                                                 : "overlap",
                              colour_of_gap(ui, answer.lower > 0 || (row.error && answer.distance > 0)),
                              counted(static_cast<std::size_t>(answer.iterations), "iteration"),
                              fmt::format("{:.2f} µs", row.seconds * 1e6),
                              row.error ? comparison_error_text(*row.error) : "no distance",
                              !is_trustworthy(answer.termination)});
    return clicked;
}

void show_opinion_row(Ui& ui, std::string_view name, const SecondOpinion& opinion) {
    ImGui::Selectable("##opinion", false, ImGuiSelectableFlags_Disabled, {0, ui.theme.px(34)});
    const bool answered = opinion.failure.empty();
    name_item(ui, fmt::format("microscope/{}/{}", answered ? "opinion" : "no-opinion", name));
    draw_compared_answer(ui, {opinion.engine, answered ? length_text(opinion.distance) : "",
                              answered ? colour_of_gap(ui, opinion.distance > 0) : ui.theme.muted,
                              answered ? opinion.setting : opinion.failure, "",
                              answered ? comparison_error_text(opinion.error) : "", !answered});
    tooltip(opinion.failure);
}

/// This one is for the whole pair, since a capture does not say which parts a contact is of.
void show_captured_row(Ui& ui, const MicroscopeState& state) {
    const Session& session = ui.session;
    const PairInspection& pair = *session.inspection();
    const std::span contacts = session.captured_frame().contacts_of(state.objects.a, state.objects.b);
    SecondOpinion opinion{session.capture()->header().engine + ", as captured"};
    if (contacts.empty()) {
        opinion.failure = "it reported no contact";
        return show_opinion_row(ui, "captured", opinion);
    }
    const Separation ours = query_pair(*pair.a, *pair.b).separation;
    const auto degrees_off = [&](const CapturedContact& contact) {
        return glm::degrees(std::acos(std::clamp(dot(contact.normal, ours.normal), -1.0, 1.0)));
    };
    opinion.distance = std::ranges::min_element(contacts, {}, &CapturedContact::distance)->distance;
    opinion.error = error_against(ours, opinion.distance);
    opinion.setting = fmt::format("{}, normal{} {:.0f}° from ours", counted(contacts.size(), "point"),
                                  contacts.size() == 1 ? "" : "s up to",
                                  degrees_off(*std::ranges::max_element(contacts, {}, degrees_off)));
    show_opinion_row(ui, "captured", opinion);
    std::string listed = "The figure is its deepest point's. Distances and normals:";
    for (const CapturedContact& contact : contacts.first(std::min<std::size_t>(contacts.size(), 8)))
        listed += fmt::format("\n{} along {}", length_text(contact.distance), vector_text(contact.normal));
    tooltip(contacts.size() > 8 ? listed + "\n…" : listed);
}

/// An answer for earlier poses is never shown. A peer that is still busy with those is asked again when it is done.
void show_peer_rows(Ui& ui, MicroscopeState& state, const LeafTrace& leaf, Peer peer) {
    Background<PeerAnswers>& asking = state.asking[static_cast<std::size_t>(peer)];
    PeerAnswers& answers = state.peer_answers[static_cast<std::size_t>(peer)];
    if (answers.revision != state.revision && !asking.running() && !ui.session.playing()) {
        const auto side = [&](const PlacedPart& part, ObjectId id) {
            return OpinionSide{{part.shape, part.pose}, ui.session.scene().find_body(id)->peer_margin};
        };
        asking.start([peer, revision = state.revision, a = side(leaf.a, state.objects.a),
                      b = side(leaf.b, state.objects.b)](LoadControl& control) {
            return PeerAnswers{revision, ask_peer(peer, a, b, &control)};
        });
    }
    if (std::optional<PeerAnswers> arrived = asking.take(ui)) answers = std::move(*arrived);
    if (answers.revision != state.revision) {
        ImGui::Selectable("##waiting", false, ImGuiSelectableFlags_Disabled, {0, ui.theme.px(34)});
        return draw_compared_answer(
            ui, {.title = std::string(title_of(peer)), .left = ui.session.playing() ? "pause to ask it" : "asking…"});
    }
    for (const SecondOpinion& opinion : answers.opinions) {
        ImGui::PushID(&opinion);
        show_opinion_row(ui, title_of(peer), opinion);
        ImGui::PopID();
    }
}

}  // namespace

void show_comparison(Ui& ui, MicroscopeState& state) {
    const LeafTrace* leaf = state.walk->leaf();
    if (leaf == nullptr) return muted_text(ui, state.examination.reason);
    if (!state.comparison)
        state.comparison = compare_algorithms({leaf->a.shape, leaf->a.pose}, {leaf->b.shape, leaf->b.pose},
                                              forced_search(state, leaf->a.pose));
    heading(ui, "Other engines");
    if (ui.session.capture()) show_captured_row(ui, state);
    for (const Peer peer : all_peers) {
        ImGui::PushID(static_cast<int>(peer));
        show_peer_rows(ui, state, *leaf, peer);
        ImGui::PopID();
    }
    heading(ui, "Narrowscope");
    for (const ComparisonRow& row : *state.comparison) {
        if (!show_comparison_row(ui, row, row.algorithm == state.examination.algorithm)) continue;
        state.experiment.enabled = true;
        state.experiment.algorithm = row.algorithm;
        state.version.reset();
    }
    const FontScope font(ui.theme.fonts.small);
    muted_text(ui, "Each runs cold, and ours to a finer tolerance than the simulation's. Another engine's error is how "
                   "far its distance lies outside our proved bounds. Ours are against the default algorithm at its "
                   "tightest tolerance, and their times are the quickest of several runs.");
}

}  // namespace narrowscope::ui
