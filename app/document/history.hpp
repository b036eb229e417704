/// Undo and redo: what each gesture changed in a document, kept within a memory budget.
#pragma once

#include "app/document/document.hpp"

#include <deque>
#include <optional>
#include <set>
#include <string>

namespace narrowscope {

/// Where the user was, so that undoing brings the change into view.
struct EditPlace {
    std::int64_t frame = 0;
    std::vector<ObjectId> selected;
};

/// What travelling through the history did to the document.
struct HistoryTravel {
    EditPlace place;
    std::int64_t first_changed_frame = 0;  ///< 0 if the starting scene changed.
};

/// Every edit joins the open entry, until `close` ends it. An entry holds only what differs between the documents
/// before and after it, so undoing and redoing are the same exchange.
class History {
public:
    static constexpr std::size_t default_budget = std::size_t{128} << 20U;

    /// Beyond `budget` bytes the oldest entries are dropped. The latest always stays.
    explicit History(std::size_t budget = default_budget) : budget_(budget) {}

    // Recording. Call a `note` function just before the document changes; it drops whatever could be redone.
    /// `scene` is the one that the first edit applies to, at `place.frame`.
    void note_edits(const Document& document, const Scene& scene, std::span<const Edit> edits, const EditPlace& place);
    /// For a change that may touch everything.
    void note_rewrite(const Document& document, const EditPlace& place);
    /// Replaces the label that the open entry would take from its edits.
    void name_open_entry(std::string label);
    void close(const Document& document, std::vector<ObjectId> selected);
    [[nodiscard]] bool is_open() const { return open_.has_value(); }
    /// The frame of the open entry's first edit.
    [[nodiscard]] std::optional<std::int64_t> opened_at() const;

    // Reading. The open entry is not counted.
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// How many entries are in effect; the rest can be redone.
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] const std::string& label(std::size_t entry) const { return entries_[entry].label; }
    [[nodiscard]] std::int64_t frame(std::size_t entry) const { return entries_[entry].before.frame; }
    [[nodiscard]] bool can_undo() const { return position_ > 0 || is_open(); }
    [[nodiscard]] bool can_redo() const { return position_ < size(); }
    [[nodiscard]] std::size_t dropped() const { return dropped_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Undoes or redoes until `position` entries are in effect. It needs another position, and no open entry.
    HistoryTravel travel(Document& document, std::size_t position);
    void forget_undone();

    /// Needs no open entry.
    void mark_saved() { saved_at_ = dropped_ + position_; }
    [[nodiscard]] bool is_saved() const { return !is_open() && saved_at_ == dropped_ + position_; }

private:
    /// Bodies that both scenes have, unchanged. They come after `own_before` of the bodies that the patch keeps.
    struct SharedRun {
        std::size_t own_before = 0;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    struct Entry {
        std::string label;
        EditPlace before;
        EditPlace after;
        /// The other starting scene, if it differs, less the bodies in `shared`.
        std::optional<Scene> scene;
        std::vector<SharedRun> shared;
        /// The other document has this one's first `inputs_kept` inputs, and then `inputs`.
        std::size_t inputs_kept = 0;
        std::vector<Input> inputs;
        std::size_t bytes = 0;
    };

    Entry& open_entry(const Document& document, const EditPlace& place);
    void keep_from(const Document& document, std::int64_t frame);
    void shrink(Entry& entry, const Document& document);
    std::int64_t exchange(Entry& entry, Document& document);

    std::size_t budget_;
    std::deque<Entry> entries_;
    std::optional<Entry> open_;
    std::string open_verb_;
    std::set<ObjectId> open_subjects_;
    std::size_t position_ = 0;
    std::size_t dropped_ = 0;
    std::size_t bytes_ = 0;
    std::optional<std::size_t> saved_at_ = 0;  ///< A position, counting the dropped entries.
};

}  // namespace narrowscope
