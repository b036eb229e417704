/// The Font Awesome 4 glyphs that every font of the window carries, as UTF-8.
#pragma once

namespace narrowscope::ui::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* restart = "\uf0e2";
inline constexpr const char* first = "\uf049";
inline constexpr const char* last = "\uf050";
inline constexpr const char* step_back = "\uf048";
inline constexpr const char* step_forward = "\uf051";
inline constexpr const char* backward = "\uf04a";
inline constexpr const char* forward = "\uf04e";
inline constexpr const char* previous = "\uf053";
inline constexpr const char* next = "\uf054";
inline constexpr const char* up = "\uf062";
inline constexpr const char* chevron_down = "\uf078";
inline constexpr const char* angle_left = "\uf104";
inline constexpr const char* angle_right = "\uf105";
inline constexpr const char* angles_left = "\uf100";
inline constexpr const char* angles_right = "\uf101";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* search = "\uf002";
inline constexpr const char* sort = "\uf160";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* copy = "\uf24d";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* folder_open = "\uf07c";
inline constexpr const char* file = "\uf016";
inline constexpr const char* home = "\uf015";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* eye_off = "\uf070";
inline constexpr const char* expand = "\uf065";
inline constexpr const char* compress = "\uf066";
inline constexpr const char* frame = "\uf05b";
inline constexpr const char* move = "\uf047";
inline constexpr const char* rotate = "\uf021";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* error = "\uf06a";
inline constexpr const char* question = "\uf059";
inline constexpr const char* settings = "\uf013";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* cube = "\uf1b2";
inline constexpr const char* cubes = "\uf1b3";
inline constexpr const char* circle = "\uf111";
inline constexpr const char* ring = "\uf10c";
inline constexpr const char* square = "\uf096";
inline constexpr const char* grid = "\uf00a";
inline constexpr const char* tree = "\uf0e8";
inline constexpr const char* list = "\uf03a";
inline constexpr const char* table = "\uf0ce";
inline constexpr const char* chart = "\uf201";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* swap = "\uf0ec";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* anchor = "\uf13d";
inline constexpr const char* grab = "\uf255";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* moon = "\uf186";
inline constexpr const char* sun = "\uf185";
inline constexpr const char* flag = "\uf024";
inline constexpr const char* keyboard = "\uf11c";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* bolt = "\uf0e7";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* download = "\uf019";
inline constexpr const char* filter = "\uf0b0";

}  // namespace narrowscope::ui::icon
