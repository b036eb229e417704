#include "tests/app/ui/monkey.hpp"

#include "app/ui/commands.hpp"
#include "app/ui/dialog.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <thread>

namespace narrowscope::testing {
namespace {

constexpr std::array typed_words{"0",    "1",        "2",    "7",    "-1",  "0.3",  "-2.5",   "40",   "1e-9",
                                 "1e30", "nan",      "inf",  "",     " ",   "ball", "crate",  "%s%n", "##a",
                                 "箱",   "a/b\\\"c", "=1+1", "0x7f", "sel", "move", "floor 2"};

constexpr std::array editing_keys{GLFW_KEY_TAB,   GLFW_KEY_UP,     GLFW_KEY_DOWN,
                                  GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_BACKSPACE};

bool is_typing() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

bool asks_about_files() {
    const ImGuiWindow* dialog = ImGui::GetTopMostPopupModal();
    const std::string_view name = dialog != nullptr ? dialog->Name : "";
    return name == "files" || name == "unsaved";
}

std::optional<ImRect> top_popup() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (context.OpenPopupStack.empty() || context.OpenPopupStack.back().Window == nullptr) return std::nullopt;
    return context.OpenPopupStack.back().Window->Rect();
}

}  // namespace

Monkey::Monkey(HeadlessWindow& window, std::uint64_t seed) : window_(window), input_(window.input), random_(seed) {
    // With a change that undo cannot take back, whatever would replace the scene has to ask first.
    window.bench().session.set_bookmarks({{"start", {.cursor = Cursor{}}}});
}

void Monkey::note(std::string action) {
    constexpr std::size_t kept = 40;
    trail_.push_back(std::move(action));
    if (trail_.size() > kept) trail_.pop_front();
}

std::string Monkey::trail() const {
    return fmt::format("{}", fmt::join(trail_, "; "));
}

void Monkey::frame() {
    window_.frame();
    back_out_of_files();
}

void Monkey::back_out_of_files() {
    constexpr Real instant = 1e-6;
    while (asks_about_files() || window_.bench().files.loading()) {
        const InputState held = std::exchange(input_, {.mouse = {-1, -1}});
        window_.frame(instant);
        if (asks_about_files()) input_.key = GLFW_KEY_ESCAPE;
        window_.frame(instant);
        input_.mouse = held.mouse;
        std::this_thread::yield();
    }
}

ImVec2 Monkey::point_in(const ImRect& area) {
    return ImFloor({static_cast<float>(random_.uniform(area.Min.x, area.Max.x)),
                    static_cast<float>(random_.uniform(area.Min.y, area.Max.y))});
}

/// The least used of a few, so that a widget which is seldom on show gets its turn.
ImVec2 Monkey::point_on_widget(const ImRect& within) {
    std::vector<std::pair<std::string, ImRect>> widgets;
    for (const auto& [name, area] : window_.bench().ui.items)
        if (within.Contains(area.GetCenter())) widgets.emplace_back(name, area);
    if (widgets.empty()) return point_in(within);
    const auto uses = [&](const std::string& name) { return uses_.contains(name) ? uses_.at(name) : 0; };
    const auto* chosen = &one_of(widgets);
    for (int draw = 0; draw < 3; ++draw)
        if (const auto& other = one_of(widgets); uses(other.first) < uses(chosen->first)) chosen = &other;
    ++uses_[chosen->first];
    note("to " + chosen->first);
    return point_in(chosen->second);
}

/// On an object, or near enough to catch a handle of its gizmo.
ImVec2 Monkey::point_on_object() {
    const ui::Workbench& bench = window_.bench();
    const Session& session = bench.session;
    const bool selected = !session.selection().objects.empty() && random_.chance(0.5);
    std::vector<Vec3> places{Vec3{0}};
    for (const BodyId id : session.world().bodies())
        if (!selected || session.selection().contains(session.live().object_of(id)))
            places.push_back(session.world().bounds(id).centre());
    for (const QueryDescription& query : session.scene().queries)
        if (!selected || session.selection().contains(query.id))
            places.insert(places.end(), {query.placement.position, query.end()});

    const ImRect screen{{0, 0}, ImGui::GetIO().DisplaySize};
    const std::optional<ImVec2> pixel = bench.viewport.view.project(one_of(places));
    if (!pixel || !screen.Contains(*pixel)) return point_in(screen);
    const float reach = selected ? 60 : 4;
    return point_in({*pixel - ImVec2{reach, reach}, *pixel + ImVec2{reach, reach}});
}

ImVec2 Monkey::any_point() {
    if (const std::optional<ImRect> popup = top_popup(); popup && random_.chance(0.85))
        return random_.chance(0.5) ? point_on_widget(*popup) : point_in(*popup);
    const ImRect screen{{0, 0}, ImGui::GetIO().DisplaySize};
    const int kind = random_.below(10);
    return kind < 6 ? point_on_widget(screen) : kind < 8 ? point_on_object() : point_in(screen);
}

void Monkey::hold_modifiers() {
    input_.control = random_.chance(0.2);
    input_.shift = random_.chance(0.08);
    input_.alt = random_.chance(0.03);
}

void Monkey::click() {
    input_.mouse = any_point();
    hold_modifiers();
    const std::size_t button = random_.chance(0.92) ? 0 : 1;
    const int times = random_.chance(0.1) ? 2 : 1;
    note(fmt::format("click {} x{} at {},{}", button, times, input_.mouse.x, input_.mouse.y));
    frame();
    for (int change = 0; change < 2 * times; ++change) {
        input_.buttons[button] = change % 2 == 0;
        frame();
    }
}

/// Sometimes with a key in the middle, which may delete, undo or play under the hand.
void Monkey::drag() {
    const ImVec2 from = input_.mouse = random_.chance(0.4) ? point_on_object() : any_point();
    const ImVec2 to = random_.chance(0.3) ? any_point() : point_in({from - ImVec2{90, 90}, from + ImVec2{90, 90}});
    hold_modifiers();
    const std::size_t button = random_.chance(0.9) ? 0 : 1 + static_cast<std::size_t>(random_.below(2));
    note(fmt::format("drag {} from {},{} to {},{}", button, from.x, from.y, to.x, to.y));
    frame();
    input_.buttons[button] = true;
    frame();
    for (const float share : {0.3F, 0.7F, 1.0F}) {
        input_.mouse = ImFloor(ImLerp(from, to, share));
        frame();
        if (random_.chance(0.08)) press_any_key();
    }
    input_.buttons = {};
    frame();
}

void Monkey::type() {
    input_.text = one_of(typed_words);
    note(fmt::format("type '{}'", input_.text));
    frame();
    if (random_.chance(0.8)) press({random_.chance(0.8) ? GLFW_KEY_ENTER : one_of(editing_keys)});
}

void Monkey::press(const ui::KeyPress& key) {
    note(fmt::format("key {}{}{}", key.control ? "Ctrl+" : "", key.shift ? "Shift+" : "", key.key));
    input_.key = key.key;
    input_.control = key.control;
    input_.shift = key.shift;
    frame();
    input_.control = input_.shift = false;
    frame();
}

void Monkey::press_any_key() {
    ui::KeyPress key;
    if (random_.chance(0.1)) key.key = one_of(editing_keys);
    if (random_.chance(0.1)) key.key = ' ';
    while (key.key == 0)
        key = one_of(ui::commands()).key;
    press(key);
}

void Monkey::turn_wheel() {
    input_.mouse = any_point();
    frame();
    input_.wheel = static_cast<float>(random_.below(9) - 4);
    note(fmt::format("wheel {} at {},{}", input_.wheel, input_.mouse.x, input_.mouse.y));
    frame();
}

void Monkey::wait() {
    note("wait");
    for (int frames = 0; frames < 3; ++frames) {
        window_.frame(0.1);
        back_out_of_files();
    }
}

void Monkey::resize() {
    const ImVec2 size = one_of(std::array<ImVec2, 4>{{{800, 500}, {1280, 720}, {1600, 900}, {2560, 1440}}});
    note(fmt::format("resize to {}x{}", size.x, size.y));
    window_.resize(size);
    frame();
}

void Monkey::act() {
    ui::Workbench& bench = window_.bench();
    input_.control = input_.shift = input_.alt = false;
    // Chance alone would leave the panels hidden half of the time.
    if (bench.layout.panels_hidden && random_.chance(0.3)) return press({'H'});
    if (is_typing() && random_.chance(0.8)) return type();
    const int kind = random_.below(100);
    if (kind < 55) return click();
    if (kind < 72) return drag();
    if (kind < 92) return press_any_key();
    if (kind < 96) return turn_wheel();
    kind < 99 ? wait() : resize();
}

void Monkey::rest() {
    input_ = {.mouse = {-1, -1}};
    frame();
    for (int tries = 0; tries < 8 && ui::keyboard_is_taken(); ++tries) {
        press({GLFW_KEY_ESCAPE});
        for (const bool down : {true, false}) {
            input_.mouse = {1, 1};
            input_.buttons[0] = down;
            frame();
        }
    }
    window_.bench().session.finish_seek();
    window_.bench().session.pause();
    frame();
}

}  // namespace narrowscope::testing
