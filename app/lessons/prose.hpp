/// A lesson's text: words, {live values}, [terms], [words](@object) and [words](#part of the window).
#pragma once

#include "app/draw/spotlight.hpp"
#include "app/lessons/expression.hpp"
#include "app/lessons/glossary.hpp"

namespace narrowscope {

class Session;

enum class PhraseKind : std::uint8_t { words, value, term, object, window_part };

struct Phrase {
    PhraseKind kind = PhraseKind::words;
    std::string words;   ///< For a value, empty.
    std::string target;  ///< The name of the term, the object or the part.
    Reference reference;
};

using Paragraph = std::vector<Phrase>;
using Prose = std::vector<Paragraph>;

/// Throws an `InputError`, also for a term that the glossary lacks.
[[nodiscard]] Paragraph parse_paragraph(std::string_view text, const Glossary& glossary);
/// Text that reads back as these very words, whatever brackets they hold.
[[nodiscard]] std::string escaped_prose(std::string_view words);

/// With its values filled in, and a line for each paragraph.
[[nodiscard]] std::string plain_text(const Prose& prose, const Observation& seen);

/// What pointing at the phrase lights up.
[[nodiscard]] Spotlight spotlight_of(const Phrase& phrase, const Glossary& glossary, const Session& session);

}  // namespace narrowscope
