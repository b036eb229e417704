#include "app/ui/theme.hpp"

#include <fontconfig/fontconfig.h>
#if NARROWSCOPE_FIXED_FONT_ATLAS
#include <imgui_freetype.h>
#endif

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace narrowscope::ui {
namespace {

struct FontFile {
    std::string path;
    int index = 0;

    auto operator<=>(const FontFile&) const = default;
};

/// The installed font that best fits a Fontconfig pattern. With a `family`, only one of that family will do.
std::optional<FontFile> find_font(const std::string& pattern, std::string_view family = {}) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern.c_str())), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult outcome = FcResultNoMatch;
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &outcome), FcPatternDestroy);
    if (!found) return std::nullopt;

    const auto property = [&](const char* name) {
        FcChar8* value = nullptr;
        FcPatternGetString(found.get(), name, 0, &value);
        return std::string(value != nullptr ? reinterpret_cast<const char*>(value) : "");
    };
    FcBool outline = FcFalse;
    FcPatternGetBool(found.get(), FC_OUTLINE, 0, &outline);
    if (outline == FcFalse || (!family.empty() && property(FC_FAMILY) != family)) return std::nullopt;
    FontFile file{property(FC_FILE)};
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &file.index);
    return file;
}

// Pairs of first and last characters: Latin, Greek, Cyrillic, punctuation and indices, arrows, mathematics, shapes.
constexpr std::array<ImWchar, 17> text_ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010, 0x2094, 0x2190,
                                              0x2195, 0x2202, 0x2265, 0x22C5, 0x22C5, 0x25A0, 0x25CF, 0};
constexpr std::array<ImWchar, 3> icon_ranges{0xF000, 0xF2E0, 0};

class FontLoader {
public:
    FontLoader(float scale, std::string_view extra_text) : scale_(scale) {
        for (const char* at = extra_text.begin(); at < extra_text.end();) {
            unsigned character = 0;
            at += std::max(1, ImTextCharFromUtf8(&character, at, extra_text.end()));
            if (const auto file = find_font(fmt::format("Inter:charset={:x}", character))) {
                extras_[*file].insert(extras_[*file].end(), 2, static_cast<ImWchar>(character));
            }
        }
        for (auto& [file, ranges] : extras_)
            ranges.push_back(0);
    }

    ImFont* add(const std::string& family, const char* style, float size) {
        size = std::round(size * scale_);
        ImFontConfig config;
        config.SizePixels = size;
        const auto file = find_font(family + style, family);
        ImFont* font = file ? add_file(*file, config, text_ranges.data()) : nullptr;
        if (font == nullptr) font = ImGui::GetIO().Fonts->AddFontDefault(&config);

        config.MergeMode = true;
        if (symbols_) add_file(*symbols_, config, text_ranges.data());
        for (const auto& [extra, ranges] : extras_)
            add_file(extra, config, ranges.data());
        config.SizePixels = std::round(0.85F * size);
        config.GlyphMinAdvanceX = config.SizePixels;
        if (icons_) add_file(*icons_, config, icon_ranges.data());
        return font;
    }

private:
    static ImFont* add_file(const FontFile& file, ImFontConfig config, const ImWchar* ranges) {
        config.FontNo = file.index;
#if !NARROWSCOPE_FIXED_FONT_ATLAS
        // Glyphs now come from the first font that has them, and Inter has some of its own at the icons' codes.
        if (ranges != icon_ranges.data()) config.GlyphExcludeRanges = icon_ranges.data();
#endif
        return ImGui::GetIO().Fonts->AddFontFromFileTTF(file.path.c_str(), config.SizePixels, &config, ranges);
    }

    float scale_;
    std::optional<FontFile> symbols_ = find_font("DejaVu Sans", "DejaVu Sans");
    std::optional<FontFile> icons_ = find_font("FontAwesome", "FontAwesome");
    std::map<FontFile, std::vector<ImWchar>> extras_;
};

}  // namespace

Fonts load_fonts(float scale, std::string_view extra_text) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    FontLoader loader(scale, extra_text);
    const Fonts fonts{.body = loader.add("Inter", ":regular", 16),
                      .bold = loader.add("Inter", ":semibold", 16),
                      .small = loader.add("Inter", ":medium", 14),
                      .title = loader.add("Inter", ":semibold", 20),
                      .reading = loader.add("Inter", ":regular", 18),
                      .reading_bold = loader.add("Inter", ":semibold", 18),
                      .mono = loader.add("JetBrains Mono", ":regular", 16)};
#if NARROWSCOPE_FIXED_FONT_ATLAS
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    atlas.Build();
#else
    ImGui::GetStyle().FontSizeBase = fonts.body->LegacySize;
#endif
    return fonts;
}

}  // namespace narrowscope::ui
