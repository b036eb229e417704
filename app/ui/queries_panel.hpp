/// The Queries tab: the scene's queries with their results, each body's verdict for one of them, and the pruners.
#pragma once

#include "app/explain/query/verdict_rows.hpp"
#include "app/ui/context.hpp"
#include "app/ui/pruner_panel.hpp"

namespace narrowscope::ui {

class QueriesPanel {
public:
    /// What the user asked the inspector for.
    struct Request {
        enum class Kind : std::uint8_t { none, steps, why };

        Kind kind = Kind::none;
        ObjectId query;
        std::optional<std::size_t> step;  ///< For `steps`.
        ObjectId body;                    ///< For `why`.
    };

    /// The verdict of the body under the mouse is drawn into `marks`.
    [[nodiscard]] Request show(Ui& ui, DrawList& marks);

    /// As the table last listed them.
    [[nodiscard]] std::span<const VerdictRow> rows() const { return rows_; }
    [[nodiscard]] bool shows_pruners() const { return mode_ != 0; }

private:
    struct View {
        std::string search;
        VerdictColumn column = VerdictColumn::verdict;
        bool descending = false;

        bool operator==(const View&) const = default;
    };

    void follow_selection(const Session& session);
    void refresh(const Session& session);
    void show_query_list(Ui& ui);
    void show_verdicts(Ui& ui, DrawList& marks);
    void show_table(Ui& ui);
    void show_row(Ui& ui, const VerdictRow& row);
    void scroll_to_body(const Ui& ui);

    int mode_ = 0;
    ObjectId query_;  ///< Stays on show while only bodies are selected.
    View view_;
    Request request_;
    PrunerPanel pruners_;

    std::vector<VerdictRow> all_rows_;
    std::vector<VerdictRow> rows_;
    std::pair<std::uint64_t, ObjectId> rows_key_;
    View rows_view_;
    ObjectId scrolled_to_;
    std::string cut_reason_;  ///< Of the row under the mouse, if its cell is too narrow for it.
};

}  // namespace narrowscope::ui
