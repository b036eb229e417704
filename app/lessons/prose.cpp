#include "app/lessons/prose.hpp"

#include "app/explain/overlays.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/text.hpp"

#include <set>

namespace narrowscope {
namespace {

/// Takes what stands between the bracket that `text` starts with and its partner.
std::string_view take_bracketed(std::string_view& text, char closing) {
    const std::size_t end = text.find(closing);
    if (end == std::string_view::npos)
        reject("{} lacks its {}; write \\\\{} for the sign itself", in_quotes(text), closing, text.front());
    const std::string_view inside = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    return inside;
}

Phrase take_link(std::string_view& text, const Glossary& glossary) {
    std::string_view words = take_bracketed(text, ']');
    std::string_view target = text.starts_with('(') ? take_bracketed(text, ')') : words;
    const PhraseKind kind = target.starts_with('@')   ? PhraseKind::object
                            : target.starts_with('#') ? PhraseKind::window_part
                                                      : PhraseKind::term;
    if (kind != PhraseKind::term) {
        if (words == target) words.remove_prefix(1);
        target.remove_prefix(1);
    } else if (glossary.find(target) == nullptr) {
        std::vector<std::string_view> names;
        for (const auto& entry : glossary.terms())
            names.push_back(entry.second.name);
        reject("{}", unknown_name("term of the glossary", target, names));
    }
    return {kind, std::string(words), std::string(target)};
}

/// The lines and points that these overlays add to the bare scene.
DrawList marks_of_overlays(const Session& session, std::span<bool Overlays::*const> flags) {
    Overlays overlays{.follow_phase = false};
    for (const OverlaySwitch& overlay : overlay_switches())
        overlays.*overlay.flag = false;
    DrawList bare;
    draw_scene(bare, session, overlays);
    for (const auto flag : flags)
        overlays.*flag = true;
    DrawList marks;
    draw_scene(marks, session, overlays);

    const auto ends = [](const Vec3& a, const Vec3& b) { return std::array{a.x, a.y, a.z, b.x, b.y, b.z}; };
    std::multiset<std::array<Real, 6>> known;
    for (const DrawLine& line : bare.lines)
        known.insert(ends(line.from, line.to));
    for (const DrawPoint& point : bare.points)
        known.insert(ends(point.position, point.position));
    std::erase_if(marks.lines, [&](const DrawLine& line) { return !known.extract(ends(line.from, line.to)).empty(); });
    std::erase_if(marks.points,
                  [&](const DrawPoint& point) { return !known.extract(ends(point.position, point.position)).empty(); });
    return marks;
}

}  // namespace

Paragraph parse_paragraph(std::string_view text, const Glossary& glossary) {
    Paragraph paragraph;
    while (!text.empty()) {
        if (text.front() == '{') {
            paragraph.push_back({.kind = PhraseKind::value, .reference = parse_reference(take_bracketed(text, '}'))});
        } else if (text.front() == '[') {
            paragraph.push_back(take_link(text, glossary));
        } else {
            if (text.front() == '\\' && text.size() > 1) text.remove_prefix(1);
            if (paragraph.empty() || paragraph.back().kind != PhraseKind::words) paragraph.emplace_back();
            paragraph.back().words += text.front();
            text.remove_prefix(1);
        }
    }
    return paragraph;
}

std::string escaped_prose(std::string_view words) {
    std::string text;
    for (const char letter : words) {
        if (letter == '{' || letter == '[' || letter == '\\') text += '\\';
        text += letter;
    }
    return text;
}

std::string plain_text(const Prose& prose, const Observation& seen) {
    std::string text;
    for (const Paragraph& paragraph : prose) {
        if (!text.empty()) text += '\n';
        for (const Phrase& phrase : paragraph)
            text += phrase.kind == PhraseKind::value ? evaluate(phrase.reference, seen).text() : phrase.words;
    }
    return text;
}

Spotlight spotlight_of(const Phrase& phrase, const Glossary& glossary, const Session& session) {
    Spotlight spotlight;
    if (phrase.kind == PhraseKind::term) {
        const Term& term = *glossary.find(phrase.target);
        spotlight.legend = term.legend;
        spotlight.labels = term.labels;
        if (!term.overlays.empty()) spotlight.scene_marks = marks_of_overlays(session, term.overlays);
    } else if (phrase.kind == PhraseKind::object) {
        const BodyId id = session.live().body_of(session.scene().id_named(phrase.target));
        if (const RigidBody* body = session.world().rigid(id)) spotlight.solid = body->pose;
    }
    return spotlight;
}

}  // namespace narrowscope
