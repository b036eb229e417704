/// The ways into the lessons: the first start's offer, the Lessons menu, their list, and the glossary.
#pragma once

#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope {
struct LessonSummary;
class Glossary;
}  // namespace narrowscope

namespace narrowscope::ui {

struct Workbench;

class CourseView {
public:
    CourseView();
    ~CourseView();
    CourseView(const CourseView&) = delete;
    CourseView& operator=(const CourseView&) = delete;

    bool welcoming = false;  ///< The offer is a card over the viewport, and blocks nothing.

    void open_list() { opening_list_ = true; }
    void open_glossary() { opening_glossary_ = true; }
    [[nodiscard]] const std::vector<LessonSummary>& lessons() const { return lessons_; }

    void show_menu_items(Workbench& bench) const;
    void show(Workbench& bench);

private:
    void show_welcome(Workbench& bench);
    void show_list(Workbench& bench);
    void show_glossary(Ui& ui);

    std::vector<LessonSummary> lessons_;
    std::unique_ptr<Glossary> glossary_;
    std::string search_;
    bool opening_list_ = false;
    bool opening_glossary_ = false;
};

}  // namespace narrowscope::ui
