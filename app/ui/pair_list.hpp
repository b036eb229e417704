#pragma once

#include "app/explain/pair_rows.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The frame's pairs as a table. Hovering highlights a pair, a click selects it and a double click frames it.
class PairList {
public:
    void show(Ui& ui);

private:
    void show_filters(Ui& ui);
    void show_table(Ui& ui);
    void refresh(const Ui& ui);
    /// In the plain view, a row is made only when it is on screen, and `rows_` stays empty.
    [[nodiscard]] bool is_plain() const { return view_ == View{}; }
    [[nodiscard]] std::size_t row_count(const Ui& ui) const;
    void scroll_to_selection(const Ui& ui);

    struct View {
        std::string search;
        int scope = 0;
        PairColumn column = PairColumn::order;
        bool descending = false;

        bool operator==(const View&) const = default;
    };

    View view_;
    std::vector<PairRow> rows_;
    View rows_view_;
    std::uint64_t rows_version_ = 0;
    std::optional<ObjectPair> scrolled_to_;
};

}  // namespace narrowscope::ui
