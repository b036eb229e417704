/// A soft pair's trace as steps: each box test of each tree walk, and what became of each candidate.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/soft_inspection.hpp"

#include <map>

namespace narrowscope {

enum class StoryBeat : std::uint8_t { opening, box_test, rejected, accepted, summary };

struct SearchTally {
    std::string title;
    std::size_t first_step = 0;
    std::size_t box_tests = 0;
    std::size_t candidates = 0;
    std::size_t accepted = 0;
};

/// A trace may hold a million tests, so words and drawings are made only for the step that is asked for.
class SoftStory {
public:
    SoftStory(const LiveScene& start, ObjectPair objects);

    [[nodiscard]] const SoftInspection& inspection() const { return inspection_; }
    [[nodiscard]] std::span<const SearchTally> searches() const { return tallies_; }

    /// At least 1: the last step is the summary.
    [[nodiscard]] std::size_t size() const { return stops_.size(); }
    [[nodiscard]] StoryBeat beat(std::size_t step) const { return stops_[step].beat; }
    /// The next candidate after `step`, or with `accepted_only` the next accepted one. It wraps around.
    [[nodiscard]] std::optional<std::size_t> next_candidate(std::size_t step, bool accepted_only) const;

    [[nodiscard]] std::string title(std::size_t step) const;
    [[nodiscard]] std::string sentence(std::size_t step) const;
    /// The step's boxes or elements, with the candidates of its search so far.
    void draw(std::size_t step, DrawList& list) const;
    /// The entry of a contact list that the step made, and whose list that is.
    [[nodiscard]] std::optional<std::pair<ObjectId, ElementKey>> contact(std::size_t step) const;

private:
    struct Stop {
        StoryBeat beat = StoryBeat::summary;
        std::uint32_t search = 0;
        std::uint32_t index = 0;  ///< Into the search's traversal, or its candidates.
    };

    struct Side {
        ObjectId object;
        std::string name;
    };

    void add_search(std::uint32_t index);
    [[nodiscard]] const SoftBody* body_in(std::uint32_t slot) const;
    [[nodiscard]] std::string summary() const;
    void draw_candidates(const SoftSearch& search, std::size_t count, DrawList& list) const;

    SoftInspection inspection_;
    bool is_self_;
    std::map<std::uint32_t, Side> sides_;  ///< By slot.
    std::vector<SearchTally> tallies_;
    std::vector<Stop> stops_;
};

}  // namespace narrowscope
