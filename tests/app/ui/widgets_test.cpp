#include "app/ui/widgets.hpp"
#include "tests/app/ui/headless_window.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {

TEST_CASE("Wrapped text never breaks a number at its decimal point") {
    testing::HeadlessWindow window(testing::yard(), {1280, 720});
    window.frame();
    const float cut_short = ui::text_size("contacts begin at 17.3").x;
    CHECK(ui::broken_at_spaces("contacts begin at 17.32 mm", cut_short) == "contacts begin at\n17.32 mm");
    CHECK(ui::broken_at_spaces("one line here\ncontacts begin", cut_short) == "one line here\ncontacts begin");
    CHECK(ui::broken_at_spaces("a 17.32", 1) == "a\n17.32");
}

}  // namespace narrowscope
