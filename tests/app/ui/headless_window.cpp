#include "tests/app/ui/headless_window.hpp"

#include "app/ui/commands.hpp"
#include "app/ui/dialog.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace narrowscope::testing {
namespace {

template <typename Returned, typename... Arguments>
void make_idle(Returned (*&function)(Arguments...)) {
    function = [](Arguments...) { return Returned(); };
}

/// Every function that app/render calls once its shaders are loaded. One that is missing here is a null pointer.
void make_opengl_idle() {
    [](auto&... functions) {
        (make_idle(functions), ...);
    }(glBindBuffer, glBindFramebuffer, glBindRenderbuffer, glBindTexture, glBindVertexArray, glBlendFunc,
      glBlitFramebuffer, glBufferData, glClear, glClearColor, glCreateProgram, glDeleteBuffers, glDeleteFramebuffers,
      glDeleteProgram, glDeleteRenderbuffers, glDeleteTextures, glDeleteVertexArrays, glDepthFunc, glDepthMask,
      glDisable, glDisableVertexAttribArray, glDrawArrays, glDrawArraysInstanced, glEnable, glEnableVertexAttribArray,
      glFramebufferRenderbuffer, glFramebufferTexture2D, glGenBuffers, glGenFramebuffers, glGenRenderbuffers,
      glGenTextures, glGenVertexArrays, glGetUniformLocation, glPolygonOffset, glRenderbufferStorageMultisample,
      glTexBuffer, glTexImage2D, glTexParameteri, glUniform1f, glUniform1i, glUniform2fv, glUniform3fv, glUniform4fv,
      glUniformMatrix3fv, glUniformMatrix4fv, glUseProgram, glVertexAttrib3f, glVertexAttrib4f, glVertexAttribDivisor,
      glVertexAttribPointer, glViewport);
}

/// Holds that key down, if ImGui has a use for it, and lets go of the others.
void set_pressed_key(int pressed) {
    constexpr std::array<std::pair<int, ImGuiKey>, 16> keys{{{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                             {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                             {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                             {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                             {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                             {GLFW_KEY_HOME, ImGuiKey_Home},
                                                             {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                             {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                             {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                             {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                             {'A', ImGuiKey_A},
                                                             {'C', ImGuiKey_C},
                                                             {'V', ImGuiKey_V},
                                                             {'X', ImGuiKey_X},
                                                             {'Y', ImGuiKey_Y},
                                                             {'Z', ImGuiKey_Z}}};
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [code, key] : keys) {
#if IMGUI_VERSION_NUM >= 18700
        io.AddKeyEvent(key, code == pressed);
#else
        io.KeyMap[key] = code;
        io.KeysDown[code] = code == pressed;
#endif
    }
}

}  // namespace

HeadlessWindow::Contexts::Contexts() {
    make_opengl_idle();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if !NARROWSCOPE_FIXED_FONT_ATLAS
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
}

HeadlessWindow::Contexts::~Contexts() {
    ImGui::DestroyContext();
}

HeadlessWindow::HeadlessWindow(Document document, ImVec2 size) : size_(size) {
    std::filesystem::current_path(working_folder_.path());
    bench_.files.adopt(bench_.ui, {std::move(document)}, {}, true);
    bench_.session.pause();
    for (int settling = 0; settling < 3; ++settling)
        frame();
}

HeadlessWindow::~HeadlessWindow() {
    std::error_code ignored;
    std::filesystem::current_path(folder_before_, ignored);
}

/// The fonts keep their first size: making them is slow, and the layout must hold with any.
void HeadlessWindow::refresh_theme() {
    ui::Theme& theme = bench_.ui.theme;
    if (theme.fonts.body != nullptr && theme.dark == bench_.wants_dark && theme.scale == bench_.wanted_scale) return;
    theme.dark = bench_.wants_dark;
    theme.scale = bench_.wanted_scale;
    apply_theme(theme);
    if (theme.fonts.body == nullptr) theme.fonts = ui::load_fonts(1, "");
}

void HeadlessWindow::frame(Real seconds) {
    bench_.session.update(seconds);
    refresh_theme();

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = size_;
    io.DeltaTime = static_cast<float>(seconds);
    io.MouseWheel = std::exchange(input.wheel, 0);
    io.AddInputCharactersUTF8(std::exchange(input.text, {}).c_str());
    const int key = std::exchange(input.key, 0);
    set_pressed_key(key);
    ui::set_mouse_and_modifiers(input.mouse, input.buttons, input.control, input.shift, input.alt);
    ImGui::NewFrame();
    if (key != 0 && !keys_are_taken_) run_key(bench_, {key, input.control, input.shift});

    bench_.ui.items.clear();
    bench_.ui.animating = false;
    bench_.hover = std::exchange(bench_.next_hover, {});
    show_workbench(bench_);
    bench_.ui.iteration_steps = 0;
    keys_are_taken_ = ui::keyboard_is_taken();
    renderer_.end_frame();
    ImGui::Render();
}

}  // namespace narrowscope::testing
