/// A lesson's text in the window: live values, and terms that light up what they name.
#pragma once

#include "app/lessons/observation.hpp"
#include "app/lessons/prose.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

class ProseView {
public:
    /// Call it first in each frame. `changed` says that the values may have.
    void begin(bool changed);
    /// Wraps to the width of the current ImGui region.
    void show(Ui& ui, const Prose& prose, const Observation& seen, const Glossary& glossary, Colour colour);

    /// Under the mouse in this frame; null if no term, object or part of the window is.
    [[nodiscard]] const Phrase* pointed_at() const { return pointed_at_; }

private:
    [[nodiscard]] const std::string& words_of(const Phrase& phrase, const Observation& seen);
    void decorate(Ui& ui, const Phrase& phrase, const ImRect& area, Colour colour);

    std::map<const Phrase*, std::string> values_;
    const Phrase* pointed_at_ = nullptr;
    const Phrase* pointed_at_before_ = nullptr;
};

/// A term's meaning, and its names in other engines.
void show_term(Ui& ui, const Term& term);

}  // namespace narrowscope::ui
