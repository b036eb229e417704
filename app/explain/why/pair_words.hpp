/// A pair's diagnosis in words.
#pragma once

#include "app/explain/why/why.hpp"
#include "engine/world/diagnosis.hpp"

namespace narrowscope {

/// It refers to the run and the diagnosis, which must outlive it.
class PairWords {
public:
    PairWords(const LiveScene& start, ObjectId a, ObjectId b, const PairDiagnosis& diagnosis)
        : start_(start), found_(diagnosis), names_{start.scene().name_of(a), start.scene().name_of(b)} {}

    [[nodiscard]] std::vector<WhyGate> gates() const;
    [[nodiscard]] std::string verdict() const;
    [[nodiscard]] std::string happened() const;
    [[nodiscard]] std::string forced() const;

private:
    /// A gate's detail, and its objection.
    using Wording = std::pair<std::string, std::string>;

    [[nodiscard]] Wording motion() const;
    [[nodiscard]] Wording sleep() const;
    [[nodiscard]] Wording filter() const;
    [[nodiscard]] Wording bounds() const;
    [[nodiscard]] Wording dispatch() const;
    [[nodiscard]] Wording distance() const;
    [[nodiscard]] Wording response() const;
    /// The sides that answer `wanted` to the other's channel.
    [[nodiscard]] std::vector<std::string> sides_answering(Response wanted) const;
    [[nodiscard]] std::string contacts_text() const;

    const LiveScene& start_;
    const PairDiagnosis& found_;
    std::array<std::string_view, 2> names_;
};

/// If one of the two is a hull, and only its filling touches the other: that one, and how far its mesh is.
[[nodiscard]] std::optional<std::pair<ObjectId, Real>> find_hollow_hull(const LiveScene& start, ObjectId a, ObjectId b,
                                                                        const PairDiagnosis& diagnosis);

}  // namespace narrowscope
