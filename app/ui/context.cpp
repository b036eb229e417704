#include "app/ui/context.hpp"

namespace narrowscope::ui {

void Ui::cover(std::string_view words) {
    for (const char* at = words.begin(); at < words.end();) {
        unsigned character = 0;
        const std::string_view bytes(at, std::max(1, ImTextCharFromUtf8(&character, at, words.end())));
        at += bytes.size();
        const bool drawable = character > 0x7F && character < IM_UNICODE_CODEPOINT_INVALID;
        if (drawable && !has_glyph(*theme.fonts.body, character) && extra_characters.find(bytes) == std::string::npos) {
            extra_characters += bytes;
        }
    }
}

}  // namespace narrowscope::ui
