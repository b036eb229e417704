#include "app/ui/platform.hpp"

#include "app/render/gl_compat.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#include <cctype>

namespace narrowscope::ui {
namespace {

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Platform& platform_of(GLFWwindow* window) {
    return *static_cast<Platform*>(glfwGetWindowUserPointer(window));
}

/// GLFW names keys by their place on a US keyboard; shortcuts follow what is printed on them.
int key_in_layout(int key, int scancode) {
    const char* name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : nullptr;
    if (name == nullptr || name[0] == '\0' || name[1] != '\0') return key;
    return std::toupper(static_cast<unsigned char>(name[0]));
}

/// A modifier key's own event reports the modifiers from before it.
int modifiers_after(int key, int action, int modifiers) {
    const int own = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT       ? GLFW_MOD_SHIFT
                    : key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
                    : key == GLFW_KEY_LEFT_ALT                                      ? GLFW_MOD_ALT
                                                                                    : 0;
    return action == GLFW_RELEASE ? modifiers & ~own : modifiers | own;
}

}  // namespace

Result<std::unique_ptr<Platform>> Platform::open(int width, int height, bool visible) {
#ifdef GLFW_PLATFORM_X11
    // Left to choose, GLFW tries Wayland first, which prints an error where there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) {
        return failure("cannot open a window, because there is no display ({}). The commands run, pair and info need "
                       "none; for a screenshot, start the command with xvfb-run",
                       last_glfw_error());
    }
    auto platform = std::make_unique<Platform>();
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); visible && monitor != nullptr) {
        float scale = 1;
        int room_x = 0;
        int room_y = 0;
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
        if (room_x > 0 && room_y > 0) {
            width = std::min(room_x, static_cast<int>(static_cast<float>(width) * scale));
            height = std::min(room_y, static_cast<int>(static_cast<float>(height) * scale));
        }
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(width, height, "Narrowscope", nullptr, nullptr);
    platform->window_ = window;
    if (window != nullptr) glfwMakeContextCurrent(window);
    if (window == nullptr || !load_opengl(glfwGetProcAddress)) {
        return failure("the window needs OpenGL 3.3, which this display does not offer ({}). With Mesa installed, "
                       "LIBGL_ALWAYS_SOFTWARE=1 provides it",
                       last_glfw_error());
    }
    if (visible)
        glfwSetWindowSizeLimits(window, std::min(width, 800), std::min(height, 500), GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
    ImGui::GetIO().ConfigDragClickToInputText = true;
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    platform->has_imgui_ = true;
    if (visible) platform->install_callbacks();
    return platform;
}

Platform::~Platform() {
    if (has_imgui_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
    glfwTerminate();
}

void Platform::install_callbacks() {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        platform_of(window).queue_.push_back({.amount = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        double x = -FLT_MAX;
        double y = -FLT_MAX;
        const auto& buttons = platform_of(window).buttons_;
        if (entered != 0 || std::ranges::count(buttons, true) > 0) glfwGetCursorPos(window, &x, &y);
        platform_of(window).queue_.push_back({.amount = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            platform_of(window).queue_.push_back({Kind::button, button, action, modifiers});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        platform_of(window).queue_.push_back(
            {.kind = Kind::wheel, .amount = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        auto& queue = platform_of(window).queue_;
        // A held key must not pile up work that carries on after it is let go.
        if (key < 0 || (action == GLFW_REPEAT && !queue.empty())) return;
        queue.push_back({Kind::key, key, action, modifiers_after(key, action, modifiers), {}, scancode});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        platform_of(window).queue_.push_back({Kind::character, static_cast<int>(character)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        Platform& platform = platform_of(window);
        platform.events_.dropped_files.insert(platform.events_.dropped_files.end(), paths, paths + count);
        platform.needs_redraw_ = true;
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
        glfwSetWindowShouldClose(window, GLFW_FALSE);
        platform_of(window).events_.close_requested = true;
        platform_of(window).needs_redraw_ = true;
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { platform_of(window).needs_redraw_ = true; });
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* window, int, int) { platform_of(window).needs_redraw_ = true; });
}

bool Platform::wait_for_input(double seconds) {
    if (seconds <= 0 || !queue_.empty()) {
        glfwPollEvents();
    } else if (std::isinf(seconds)) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds);
    }
    return std::exchange(needs_redraw_, false) || !queue_.empty();
}

void Platform::deliver_key(const InputEvent& event) {
    ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.action, event.modifiers);
    if (event.action == GLFW_RELEASE) return;
    events_.keys.push_back({key_in_layout(event.code, event.scancode), (event.modifiers & GLFW_MOD_CONTROL) != 0,
                            (event.modifiers & GLFW_MOD_SHIFT) != 0, event.action == GLFW_REPEAT});
}

void Platform::deliver_input() {
    using Kind = InputEvent::Kind;
    bool moved = false;
    bool typed = false;
    for (bool changed = false; !changed && !queue_.empty(); queue_.pop_front()) {
        const InputEvent& event = queue_.front();
        // Widgets must see the mouse arrive before it is pressed, and text before the key that ends it.
        if ((event.kind == Kind::button && moved) ||
            (event.kind == Kind::key && typed && event.code >= GLFW_KEY_ESCAPE))
            break;
        switch (event.kind) {
        case Kind::move:
            mouse_ = event.amount;
            moved = true;
            break;
        case Kind::wheel: ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y); break;
        case Kind::character:
            ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code));
            typed = true;
            break;
        case Kind::button:
            buttons_[event.code] = event.action == GLFW_PRESS;
            modifiers_ = event.modifiers;
            changed = true;
            break;
        case Kind::key:
            deliver_key(event);
            modifiers_ = event.modifiers;
            changed = event.code >= GLFW_KEY_ESCAPE || (modifiers_ & GLFW_MOD_CONTROL) != 0;
            break;
        }
    }
    set_mouse_and_modifiers(mouse_, buttons_, (modifiers_ & GLFW_MOD_CONTROL) != 0, (modifiers_ & GLFW_MOD_SHIFT) != 0,
                            (modifiers_ & GLFW_MOD_ALT) != 0);
}

WindowEvents Platform::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    deliver_input();
    ImGui::NewFrame();
    return std::exchange(events_, {});
}

void Platform::begin_picture(ImVec2 size) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = size;
    io.DisplayFramebufferScale = {1, 1};
    set_mouse_and_modifiers({-FLT_MAX, -FLT_MAX}, {}, false, false, false);
    ImGui::NewFrame();
}

void Platform::render(Colour background) {
    ImGui::Render();
    const ImVec4 colour = unpacked(background);
    glClearColor(colour.x, colour.y, colour.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Platform::present() {
    glfwSwapBuffers(window_);
}

void Platform::upload_fonts() {
#if NARROWSCOPE_FIXED_FONT_ATLAS
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Platform::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

float Platform::height() const {
    int units = 0;
    glfwGetWindowSize(window_, nullptr, &units);
    return static_cast<float>(units);
}

float Platform::monitor_scale() const {
    // Where the system enlarges the framebuffer itself, the window's own units need no more.
    float scale = 1;
    int width = 1;
    int pixels = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    glfwGetWindowSize(window_, &width, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    return std::max(1.0F, scale * static_cast<float>(width) / static_cast<float>(std::max(1, pixels)));
}

bool Platform::minimised() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
}

}  // namespace narrowscope::ui
