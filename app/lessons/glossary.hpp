/// The terms that lessons use: what each means, what other engines call it, and what it lights up.
#pragma once

#include "app/document/result.hpp"
#include "app/draw/overlay_choice.hpp"

#include <map>
#include <vector>

namespace narrowscope {

class JsonValue;

struct Term {
    std::string name;
    std::string meaning;
    std::string bullet;  ///< Empty where that engine has no such thing.
    std::string physx;
    std::string bepu;
    std::vector<std::string> legend;  ///< As in `Spotlight`.
    std::vector<std::string> labels;
    std::vector<bool Overlays::*> overlays;
};

class Glossary {
public:
    /// In any letter case, and with or without a plural's s. Null if there is no such term.
    [[nodiscard]] const Term* find(std::string_view name) const;
    /// By their names in lower case.
    [[nodiscard]] const std::map<std::string, Term>& terms() const { return terms_; }

    /// Adds a list of terms, which replace any of the same name. Throws an `InputError`.
    void read(const JsonValue& list);

private:
    std::map<std::string, Term> terms_;
};

/// From assets/glossary.json.
[[nodiscard]] Result<Glossary> shipped_glossary();

}  // namespace narrowscope
