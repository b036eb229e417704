/// An edit in a few words, for the history.
#pragma once

#include "app/document/edit.hpp"

namespace narrowscope {

struct EditSummary {
    std::string verb;  ///< Such as "Move", or "Change the mass of".
    ObjectId subject;  ///< Invalid where the verb says it all.
    std::string name;  ///< The subject's.

    [[nodiscard]] std::string words() const { return subject.valid() ? verb + " " + name : verb; }
};

/// The one object that the edit is about; invalid if there is none.
[[nodiscard]] ObjectId subject_of(const Edit& edit);

/// The edit must pass `check_edit`.
[[nodiscard]] EditSummary summarise_edit(const Scene& scene, const Edit& edit);

}  // namespace narrowscope
