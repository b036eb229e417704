/// Names such as "box 2".
#pragma once

#include <string_view>

namespace narrowscope {

/// "box 2" gives "box", so that its copy is "box 3" and not "box 2 2".
[[nodiscard]] inline std::string_view without_number(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool numbered = last != std::string_view::npos && last > 0 && last + 1 < name.size() && name[last] == ' ';
    return numbered ? name.substr(0, last) : name;
}

}  // namespace narrowscope
