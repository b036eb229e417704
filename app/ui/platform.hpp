/// The operating system's window, with its OpenGL and ImGui contexts.
#pragma once

#include "app/document/result.hpp"
#include "app/ui/theme.hpp"

#include <deque>
#include <filesystem>
#include <memory>
#include <vector>

struct GLFWwindow;

namespace narrowscope::ui {

struct KeyPress {
    int key = 0;  ///< A GLFW key code; for letters and punctuation, the character that the user's layout gives.
    bool control = false;
    bool shift = false;
    bool repeated = false;
};

/// What happened since the last frame, beyond what ImGui is told.
struct WindowEvents {
    std::vector<KeyPress> keys;
    std::vector<std::filesystem::path> dropped_files;
    bool close_requested = false;
};

class Platform {
public:
    /// A visible window is made smaller if it would not fit the monitor.
    [[nodiscard]] static Result<std::unique_ptr<Platform>> open(int width, int height, bool visible);
    Platform() = default;
    ~Platform();
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;

    /// Sleeps until there is input, for at most `seconds`, which may be 0 or infinite. Returns whether there was any.
    bool wait_for_input(double seconds);
    /// Starts an ImGui frame.
    [[nodiscard]] WindowEvents begin_frame();
    /// Starts one of another size, with no input, for a picture.
    static void begin_picture(ImVec2 size);
    /// Ends it, and draws it into the bound framebuffer.
    void render(Colour background);
    void present();

    /// Call it between frames, after the font atlas has changed.
    void upload_fonts();
    void set_title(const std::string& title);
    [[nodiscard]] float height() const;
    [[nodiscard]] float monitor_scale() const;
    [[nodiscard]] bool minimised() const;

private:
    /// ImGui 1.86 samples input once a frame. On a slow frame a whole click or drag would fall between two samples, so
    /// input is queued here and handed over one change of button or key at a time.
    struct InputEvent {
        enum class Kind { move, button, wheel, key, character } kind = Kind::move;
        int code = 0;
        int action = 0;
        int modifiers = 0;
        ImVec2 amount;
        int scancode = 0;
    };

    void install_callbacks();
    void deliver_input();
    void deliver_key(const InputEvent& event);

    GLFWwindow* window_ = nullptr;
    bool has_imgui_ = false;
    bool needs_redraw_ = false;
    std::string title_;
    std::deque<InputEvent> queue_;
    WindowEvents events_;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
    int modifiers_ = 0;
};

}  // namespace narrowscope::ui
