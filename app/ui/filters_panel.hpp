#pragma once

#include "app/explain/filter_decoder.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Every body's and query's response to every channel, to edit by clicking.
void show_filter_matrix(Ui& ui, std::string_view search);

/// The four words of the selection, or four pasted ones, bit by bit.
class WordsView {
public:
    /// Goes on the current line.
    void show(Ui& ui);

private:
    struct Subject {
        FilterWords words{};
        WordLayout layout = WordLayout::shape;
        std::string title;
    };

    [[nodiscard]] Result<Subject> subject(const Ui& ui) const;
    void show_layouts(Ui& ui, const Subject& shown);
    void show_verdict(Ui& ui, const Subject& shown);

    std::string pasted_;
    std::optional<WordLayout> pasted_layout_;  ///< By default, the likeliest.
    WordLayout body_layout_ = WordLayout::shape;
};

/// The Filters tab: the channel matrix, the decoder and the channels' names.
class FiltersPanel {
public:
    void show(Ui& ui);

private:
    void show_new_channel(Ui& ui);
    void show_channels(Ui& ui);
    void show_own_channel(Ui& ui, std::size_t place);

    int page_ = 0;
    std::string search_;
    std::string new_name_;
    std::optional<std::size_t> renamed_;  ///< The place of the channel whose name is being typed.
    std::string typed_name_;
    WordsView words_;
};

}  // namespace narrowscope::ui
