/// What the pair inspector's files share.
#pragma once

#include "app/explain/comparison.hpp"
#include "app/explain/exact_examination.hpp"
#include "app/explain/examination.hpp"
#include "app/explain/history_replay.hpp"
#include "app/explain/second_opinions.hpp"
#include "app/explain/walkthrough.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/background.hpp"
#include "app/ui/view3d.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

/// A view that keeps its subject framed until the user pans or zooms.
struct FollowingView {
    View3d view;
    bool following = true;
    DrawList extra_marks;
};

struct BodyGrip {
    ObjectId object;
    Pose start;
    Vec3 point{0};  ///< The spot that the mouse took hold of.
};

/// Other engines answer in their own time, so each answer says which revision of the pair it is for.
struct PeerAnswers {
    std::uint64_t revision = 0;
    std::vector<SecondOpinion> opinions;
};

struct MicroscopeState {
    // What the user chose.
    Experiment experiment;
    std::optional<PartPair> parts;
    std::optional<std::size_t> opened;  ///< The step of an exact test whose measurement is laid out.
    std::size_t step = 0;
    bool at_last = true;  ///< Stays on the last step as the list changes.
    bool playing = false;
    float seconds_on_step = 0;
    int tab = 0;
    bool full_precision = false;
    bool logarithmic = false;
    bool close_up = false;
    FollowingView world;
    FollowingView minkowski;
    std::optional<BodyGrip> grip;
    std::optional<Experiment> prepared;  ///< For the pair that is about to be shown.
    bool flat = false;                   ///< As the views were last aimed.
    bool still = false;                  ///< It is being drawn into a picture, with no controls.

    // What follows from that and the session.
    std::optional<std::uint64_t> version;  ///< Reset it to have the rest rebuilt.
    std::uint64_t revision = 0;
    ObjectPair objects;
    Examination examination;
    std::optional<ExactExamination> exact;  ///< Takes the place of `examination` for a query (A) and a body (B).
    DrawList target;                        ///< That body, drawn faintly.
    std::optional<Walkthrough> walk;        ///< Nothing for a pair with a soft body.
    std::optional<std::vector<ComparisonRow>> comparison;
    std::array<Background<PeerAnswers>, all_peers.size()> asking;
    std::array<PeerAnswers, all_peers.size()> peer_answers;
    std::optional<HistoryReplay> replay;
    std::optional<Sketch> picture;  ///< Of `step`.
    Vec3 picture_eye{0};
    bool step_changed = false;  ///< Since a table last scrolled to it.

    [[nodiscard]] const Step& current() const { return walk->steps()[step]; }
    /// Clamps to the steps that there are.
    void go_to(std::ptrdiff_t index);
};

[[nodiscard]] Colour colour_of(const Theme& theme, Stage stage);
/// A caption and a value, in the small font. Long values move to a line of their own.
void figure_row(const Ui& ui, const Figure& figure, bool full_precision);

// microscope_steps.cpp
void play_steps(Ui& ui, MicroscopeState& state);
void show_transport(Ui& ui, MicroscopeState& state);
/// Keeps room for `lines` lines, so that what follows does not jump from step to step.
void show_sentence(Ui& ui, const MicroscopeState& state, ImFont* font, int lines);

// microscope_views.cpp
/// Turns both views to look across the pair's normal, where its gap or depth shows best.
void aim_views(MicroscopeState& state, UpAxis up);
void show_linked_views(Ui& ui, MicroscopeState& state, ImVec2 size);
/// Whichever of the two the step draws in.
void show_single_view(Ui& ui, MicroscopeState& state, ImVec2 size);

// microscope_lecture.cpp
void show_lecture_layout(Ui& ui, MicroscopeState& state);

// microscope_charts.cpp
void show_bounds_plot(Ui& ui, MicroscopeState& state);
/// Each shows nothing unless the step belongs to its algorithm.
void show_axis_table(Ui& ui, MicroscopeState& state);
void show_tester_diagram(Ui& ui, const MicroscopeState& state);

// microscope_contacts.cpp
void show_contacts(Ui& ui, MicroscopeState& state, const PairInspection& inspection);

// microscope_query.cpp
void rebuild_exact_steps(const Session& session, MicroscopeState& state, const QueryAndBody& chosen);
void show_exact_verdict(Ui& ui, const MicroscopeState& state);
/// Opens the steps of the search that measured this step's gap, or closes them.
void show_measurement_button(Ui& ui, MicroscopeState& state);

// microscope_comparison.cpp
void show_comparison(Ui& ui, MicroscopeState& state);

// microscope_options.cpp
/// The forced settings as the engine takes them, with the start direction in the frame of `a`.
[[nodiscard]] SearchSettings forced_search(const MicroscopeState& state, const Pose& a);
void show_experiment(Ui& ui, MicroscopeState& state);
void show_parts(Ui& ui, MicroscopeState& state, const PairInspection& inspection);
void show_copy_menu(Ui& ui, const MicroscopeState& state, const PairInspection& inspection);

}  // namespace narrowscope::ui
