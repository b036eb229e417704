/// What each phase of the frame at the cursor does, and what it produced.
#pragma once

#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

struct PhaseSummary {
    std::string title;
    std::string meaning;  ///< One or two sentences, the same in every frame.
    std::string result;   ///< A few words; empty until the phase has run.
    std::string detail;   ///< The full counts, as a sentence; empty until the phase has run.
};

/// In a frame seen whole, the solver and the integrator report the step that led to it.
[[nodiscard]] PhaseSummary summarise_phase(const Session& session, Phase phase);

}  // namespace narrowscope
