#include "app/ui/microscope_state.hpp"

#include <chrono>

namespace narrowscope::ui {
namespace {

constexpr std::size_t most_points_listed = 32;
constexpr std::size_t most_spells_listed = 8;
constexpr std::size_t most_dropped_listed = 12;

/// Null until the replay has caught up, and while the simulation is running.
const ContactHistory* replayed_history(Ui& ui, MicroscopeState& state, const PairInspection& inspection) {
    if (ui.session.busy() || state.version != ui.session.version()) return nullptr;
    if (!state.replay) state.replay.emplace(ui.session, inspection);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
    while (!state.replay->done() && std::chrono::steady_clock::now() < deadline)
        state.replay->advance(ui.session.document());
    if (state.replay->done()) return &state.replay->history();
    ui.animating = true;
    return nullptr;
}

void show_spells(const Ui& ui, const PointLife& life) {
    const FontScope font(ui.theme.fonts.small);
    const std::size_t count = life.spells.size();
    for (std::size_t index = 0; index < count; ++index) {
        // A point's birth always shows; of a long life, only the end does too.
        if (index > 0 && index + most_spells_listed <= count) {
            if (index == 1) muted_text(ui, fmt::format("… {}", counted(count - most_spells_listed, "more change")));
            continue;
        }
        const PointSpell& spell = life.spells[index];
        const std::string when = spell.first_frame == spell.last_frame
                                     ? fmt::format("Frame {}", spell.first_frame)
                                     : fmt::format("Frames {}–{}", spell.first_frame, spell.last_frame);
        const bool news = spell.event.fate == PointFate::created || spell.event.fate == PointFate::dropped;
        wrapped_text(fmt::format("{}  {}{} {}.", when, title_of(spell.event.fate),
                                 spell.first_frame == spell.last_frame ? ":" : "; in the last,",
                                 rule_text(spell.event)),
                     news ? ui.theme.text : ui.theme.muted);
    }
}

/// Returns whether it is unfolded.
bool show_point_header(const Ui& ui, const std::string& name, Real distance, bool unfolded) {
    const bool open = ImGui::TreeNodeEx("point",
                                        ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                                            (unfolded ? ImGuiTreeNodeFlags_DefaultOpen : 0),
                                        "%s", name.c_str());
    const FontScope font(ui.theme.fonts.mono);
    const std::string value = length_text(distance);
    draw_text({ImGui::GetItemRectMax().x - text_size(value).x, ImGui::GetItemRectMin().y}, value,
              ui.theme.legible(colour_of_distance(distance)));
    return open;
}

std::string point_title(PartPair parts, const Contact& contact) {
    return parts == PartPair{}
               ? "Point " + point_name(contact)
               : fmt::format("{}, {}", point_name(contact), part_text(parts.a == Part{} ? parts.b : parts.a));
}

void show_contact_figures(const Ui& ui, const Contact& contact, bool full_precision) {
    if (full_precision) figure_row(ui, {"Distance", contact.distance}, true);
    figure_row(ui, {"On B", contact.point_b}, full_precision);
    figure_row(ui, {"Normal", contact.normal, false}, full_precision);
    figure_row(ui, {"Velocity, m/s", contact.relative_velocity, false}, full_precision);
    tooltip(
        "Of A against B here, with this step's gravity but before the solver. A resting body shows one step's fall.");
}

void show_living_points(Ui& ui, const MicroscopeState& state, const PairInspection& inspection,
                        const ContactHistory* history) {
    std::size_t listed = 0;
    for (const Manifold& manifold : inspection.after.manifolds) {
        for (const Contact& contact : manifold.contacts) {
            if (++listed > most_points_listed) return;
            ImGui::PushID(static_cast<int>(listed));
            if (show_point_header(ui, point_title(manifold.parts, contact), contact.distance, listed == 1)) {
                show_contact_figures(ui, contact, state.full_precision);
                figure_row(ui, {"Warm impulse, N s", contact.normal_impulse, false}, state.full_precision);
                figure_row(ui, {"Age in steps", static_cast<Real>(contact.age), false}, true);
                for (const PointLife& life : history != nullptr ? history->lives() : std::span<const PointLife>{})
                    if (life.parts == manifold.parts && life.serial == contact.serial && life.is_present)
                        show_spells(ui, life);
                ImGui::Separator();
            }
            ImGui::PopID();
        }
    }
}

void show_dropped_points(Ui& ui, const ContactHistory& history, std::int64_t since) {
    std::vector<const PointLife*> dropped;
    for (const PointLife& life : history.lives())
        if (life.dropped()) dropped.push_back(&life);
    std::stable_sort(dropped.begin(), dropped.end(), [](const PointLife* x, const PointLife* y) {
        return x->spells.back().last_frame > y->spells.back().last_frame;
    });
    heading(ui, fmt::format("{} dropped since frame {}", dropped.size(), since));
    for (std::size_t index = 0; index < std::min(dropped.size(), most_dropped_listed); ++index) {
        const PointLife& life = *dropped[index];
        const Contact& contact = life.spells.back().event.contact;
        ImGui::PushID(static_cast<int>(most_points_listed + 1 + index));
        if (show_point_header(ui, point_title(life.parts, contact), contact.distance, index == 0))
            show_spells(ui, life);
        ImGui::PopID();
    }
    if (dropped.size() > most_dropped_listed)
        muted_text(ui, fmt::format("Only the latest {} are listed.", most_dropped_listed));
}

}  // namespace

void show_contacts(Ui& ui, MicroscopeState& state, const PairInspection& inspection) {
    const std::vector<Contact>& contacts = inspection.contacts;
    heading(ui, counted(contacts.size(), "contact") + " in the simulation");
    if (contacts.empty() && inspection.source != InspectionSource::unpaired)
        muted_text(ui, fmt::format("Contacts begin within {}.", length_text(inspection.trace->contact_threshold)));
    const ContactHistory* history = replayed_history(ui, state, inspection);
    show_living_points(ui, state, inspection, history);
    if (history != nullptr)
        show_dropped_points(ui, *history, state.replay->first_frame());
    else
        muted_text(ui, ui.session.busy() ? "Pause to see each point's history." : "Replaying the points' history…");
    if (contacts.size() > most_points_listed)
        muted_text(ui, fmt::format("Only the first {} contacts are listed.", most_points_listed));
    ImGui::Checkbox("Full precision", &state.full_precision);
}

}  // namespace narrowscope::ui
