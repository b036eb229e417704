/// The real workbench with no display: ImGui gets real input and lays out real frames, and OpenGL does nothing.
#pragma once

#include "app/render/renderer.hpp"
#include "app/ui/platform.hpp"
#include "app/ui/workbench.hpp"
#include "tests/support/scratch_folder.hpp"

namespace narrowscope::testing {

/// The mouse and the keyboard during one frame.
struct InputState {
    ImVec2 mouse;
    std::array<bool, 3> buttons{};
    bool control = false;
    bool shift = false;
    bool alt = false;
    // These three last for that frame only.
    float wheel = 0;
    int key = 0;  ///< A GLFW key code. The same key again needs a frame without it in between.
    std::string text;
};

/// Only one may exist at a time, as ImGui's context is global.
class HeadlessWindow {
public:
    HeadlessWindow(Document document, ImVec2 size);
    ~HeadlessWindow();
    HeadlessWindow(const HeadlessWindow&) = delete;
    HeadlessWindow& operator=(const HeadlessWindow&) = delete;

    InputState input;

    [[nodiscard]] ui::Workbench& bench() { return bench_; }

    void resize(ImVec2 size) { size_ = size; }
    /// One turn of the window's loop.
    void frame(Real seconds = 1.0 / 60);

private:
    struct Contexts {
        Contexts();
        ~Contexts();
        Contexts(const Contexts&) = delete;
        Contexts& operator=(const Contexts&) = delete;
    };

    void refresh_theme();

    ScratchFolder working_folder_;  ///< Where the file browser starts.
    std::filesystem::path folder_before_ = std::filesystem::current_path();
    Contexts contexts_;
    Renderer renderer_;
    ui::Workbench bench_{renderer_};
    ImVec2 size_;
    bool keys_are_taken_ = false;
};

}  // namespace narrowscope::testing
