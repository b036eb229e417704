#include "app/ui/window.hpp"

#include "app/formats/files.hpp"
#include "app/lessons/lesson_file.hpp"
#include "app/render/renderer.hpp"
#include "app/ui/commands.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/preference_keeper.hpp"
#include "app/ui/ui_state.hpp"
#include "app/ui/work_keeper.hpp"
#include "app/ui/workbench.hpp"

#include <chrono>
#include <thread>

namespace narrowscope {
namespace {

/// ImGui sizes some widgets from the frame before, and hover takes a frame to reach every panel.
constexpr int frames_to_settle = 3;

/// A window with its renderer and its contents.
class Application {
public:
    [[nodiscard]] static Result<std::unique_ptr<Application>> start(const WindowOptions& options, bool visible);

    [[nodiscard]] Result<void> run(const std::filesystem::path& state_file);
    [[nodiscard]] Result<SavedPictures> save_window(const std::filesystem::path& file);
    [[nodiscard]] Result<SavedPictures> save_pictures(const PictureRequest& request);

private:
    [[nodiscard]] Result<void> go_to_start(const WindowOptions& options, bool visible);
    void choose_look(const WindowOptions& options, bool visible);
    [[nodiscard]] Result<void> begin_lesson(Lesson lesson, const WindowOptions& options, bool visible);
    void settle();
    void refresh_theme();
    void cover_users_text();
    void handle(const ui::WindowEvents& events);
    void build_frame();
    [[nodiscard]] std::string title() const;

    // The contexts go last, after everything that was made in them.
    std::unique_ptr<ui::Platform> platform_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<ui::Workbench> bench_;
    // A window that is only there for its picture has neither, and leaves the user's folder alone.
    std::optional<ui::PreferenceKeeper> preferences_;
    std::optional<ui::WorkKeeper> work_;
    std::size_t characters_loaded_ = 0;
    bool keys_are_taken_ = false;  ///< By a text field, a menu or a dialog, as of the last frame.
};

Result<std::unique_ptr<Application>> Application::start(const WindowOptions& options, bool visible) {
    const bool welcome = options.file.empty();
    const std::filesystem::path file = welcome ? data_folder() / "assets/scenes/welcome.json" : options.file;
    auto loaded = open_file(file);
    std::optional<Result<Lesson>> lesson;
    if (!loaded && is_lesson_file(file)) lesson = load_lesson(file);
    if (lesson ? !*lesson : !loaded) return failure("{}", lesson ? lesson->error() : loaded.error());
    if (!lesson && options.lesson_step) return failure("{}: --lesson-step needs a lesson", file.string());
    for (const std::string& warning : lesson ? (*lesson)->warnings : loaded->warnings)
        fmt::print(stderr, "warning: {}\n", warning);

    auto platform = ui::Platform::open(options.width, options.height, visible);
    if (!platform) return failure("{}", platform.error());
    auto renderer = Renderer::create(data_folder() / "shaders");
    if (!renderer) return failure("{}", renderer.error());

    auto application = std::make_unique<Application>();
    application->platform_ = std::move(*platform);
    application->renderer_ = std::move(*renderer);
    application->bench_ = std::make_unique<ui::Workbench>(*application->renderer_);
    ui::Workbench& bench = *application->bench_;
    application->choose_look(options, visible);
    bench.ui.patient = !visible;
    bench.course.welcoming = visible && welcome;
    if (!lesson) bench.files.adopt(bench.ui, std::move(*loaded), file, welcome);
    if (visible && is_body_file(file)) bench.files.offer_scale(bench.ui, {});
    if (const auto ready = lesson ? application->begin_lesson(std::move(**lesson), options, visible)
                                  : application->go_to_start(options, visible);
        !ready)
        return failure("{}: {}", file.string(), ready.error());
    return application;
}

/// The command line comes first, then the user's preferences, then the monitor.
void Application::choose_look(const WindowOptions& options, bool visible) {
    ui::Workbench& bench = *bench_;
    if (visible) bench.wanted_scale = platform_->monitor_scale();
    if (const std::filesystem::path folder = config_folder(); visible && !folder.empty()) {
        preferences_.emplace(folder).load(bench);
        work_.emplace(folder / "autosave");
    }
    bench.ui.presenting = options.presenting;
    if (options.light_theme) bench.wants_dark = false;
    if (options.ui_scale > 0) bench.wanted_scale = options.ui_scale;
    if (preferences_) preferences_->accept_look(bench);
}

Result<void> Application::go_to_start(const WindowOptions& options, bool visible) {
    Session& session = bench_->session;
    ui::Ui& ui = bench_->ui;
    if (options.follow && !session.capture()) return failure("--follow needs a capture");
    bench_->capture.following = options.follow;
    if (options.steps) {
        session.seek(*options.steps);
    } else if (!visible || options.pair) {
        session.finish_seek();
        session.pause();
    }
    if (options.pair) {
        Selection both;
        for (const std::string& name : {options.pair->first, options.pair->second}) {
            const ObjectId object = session.scene().id_named(name);
            if (!object.valid()) return failure("there is no body named \"{}\"", name);
            if (both.contains(object)) return failure("a pair needs two bodies, but \"{}\" is named twice", name);
            both.objects.push_back(object);
        }
        session.select(both);
    }
    if (options.algorithm) {
        const PairInspection* pair = session.inspection();
        const Experiment forced{.enabled = true, .algorithm = options.algorithm};
        if (pair == nullptr || !pair->trace ||
            examine(*pair, session.world().settings().narrowphase.table, forced).algorithm != options.algorithm)
            return failure("{} does not apply to this pair", name_of(*options.algorithm));
        bench_->microscope.prepare(forced, ui::MicroscopeTab::steps);
    }
    ui.flat = options.flat;
    if (options.pair || options.steps) ui::frame_selection(ui);
    ui.iteration_request = options.iteration;
    bench_->why.chosen = options.why;
    ui.inspector_maximised = options.maximise_inspector;
    return {};
}

Result<void> Application::begin_lesson(Lesson lesson, const WindowOptions& options, bool visible) {
    if (options.steps || options.pair) return failure("a lesson chooses its own frame and pair; use --lesson-step");
    if (options.lesson_step > lesson.steps.size()) return failure("the lesson has only {} steps", lesson.steps.size());
    const std::optional<std::size_t> step =
        options.lesson_step ? std::optional(*options.lesson_step - 1) : std::nullopt;
    bench_->lessons.open(*bench_, std::make_shared<const Lesson>(std::move(lesson)), step);
    if (!visible) bench_->session.finish_seek();
    return {};
}

void Application::refresh_theme() {
    ui::Ui& ui = bench_->ui;
    ui::Theme& theme = ui.theme;
    const float scale = scale_in_use(*bench_, platform_->height());
    const bool new_fonts =
        theme.fonts.body == nullptr || theme.scale != scale || characters_loaded_ != ui.extra_characters.size();
    if (!new_fonts && theme.dark == bench_->wants_dark) return;
    theme.dark = bench_->wants_dark;
    theme.scale = scale;
    apply_theme(theme);
    if (!new_fonts) return;
    theme.fonts = ui::load_fonts(theme.scale, ui.extra_characters);
    characters_loaded_ = ui.extra_characters.size();
    platform_->upload_fonts();
}

void Application::handle(const ui::WindowEvents& events) {
    ui::Workbench& bench = *bench_;
    if (!keys_are_taken_) {
        for (const ui::KeyPress& key : events.keys)
            run_key(bench, key);
    }
    for (const std::filesystem::path& file : events.dropped_files) {
        if (is_body_file(file)) {
            bench.files.import(file, bench.viewport.landing_at(bench.session, ImGui::GetMousePos()));
        } else {
            bench.files.open(file);
        }
    }
    if (events.close_requested) bench.files.quit(bench.ui);
}

/// Fonts for Chinese or Japanese are too large to load whole, so they are asked for the characters in use.
void Application::cover_users_text() {
    ui::Ui& ui = bench_->ui;
    const Scene& scene = bench_->session.scene();
    ui.cover(scene.title);
    ui.cover(scene.description);
    for (const std::string& channel : scene.channels)
        ui.cover(channel);
    for (const QueryDescription& query : scene.queries) {
        ui.cover(query.name);
        for (const QueryRule& rule : query.rules)
            ui.cover(rule.text);
    }
    for (const BodyDescription& body : scene.bodies)
        ui.cover(body.name);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        ui.cover(body.name);
    for (const Bookmark& bookmark : bench_->session.document().bookmarks)
        ui.cover(bookmark.note);
}

void Application::build_frame() {
    ui::Workbench& bench = *bench_;
    ui::Ui& ui = bench.ui;
    ui.items.clear();
    ui.viewport_toolbar = {};
    ui.animating = false;
    bench.hover = std::exchange(bench.next_hover, {});
    cover_users_text();
    show_workbench(bench);
    if (work_) work_->show_offer(bench);
    ui.cover(ui::text_being_typed());
    ui.iteration_steps = 0;
    keys_are_taken_ = ui::keyboard_is_taken();
    renderer_->end_frame();
}

std::string Application::title() const {
    const std::filesystem::path& file = bench_->files.file();
    const std::string& scene = bench_->session.scene().title;
    const std::string name = !file.empty() ? file.filename().string() : scene.empty() ? "Untitled" : scene;
    return fmt::format("{}{} – Narrowscope", name, bench_->files.unsaved(bench_->session) ? " *" : "");
}

Result<void> Application::run(const std::filesystem::path& state_file) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    constexpr double shortest_frame = 1.0 / 125;  // Where the driver does not wait for the monitor.

    ui::Workbench& bench = *bench_;
    bench.session.set_patience(0.012);
    int frames_owed = frames_to_settle;
    auto last_update = Clock::now();
    for (long frames_drawn = 1; !bench.files.wants_to_quit(); ++frames_drawn) {
        const auto frame_start = Clock::now();
        bench.session.update(Seconds(frame_start - std::exchange(last_update, frame_start)).count());
        bench.exports.work(*platform_, bench);
        refresh_theme();
        handle(platform_->begin_frame());
        build_frame();
        platform_->render(bench.ui.theme.chrome);
        platform_->present();
        platform_->set_title(title());

        if (preferences_) preferences_->update(bench);
        if (work_) work_->update(bench, (frames_owed <= 1 && !bench.session.busy()) || platform_->minimised());

        const bool lacks_glyphs = characters_loaded_ != bench.ui.extra_characters.size();
        const bool busy = lacks_glyphs || bench.session.busy() || bench.ui.animating || bench.files.loading();
        frames_owed = busy ? frames_to_settle : frames_owed - 1;
        if (platform_->wait_for_input(0)) frames_owed = frames_to_settle;
        if (!state_file.empty()) {
            const auto written =
                write_file_atomically(state_file, ui_state_json(bench, frames_drawn, frames_owed <= 0));
            if (!written) return failure("{}", written.error());
        }

        std::this_thread::sleep_until(frame_start + Seconds(shortest_frame));
        if (frames_owed > 0 && !platform_->minimised()) continue;
        const double patience = bench.toasts.seconds_left();
        constexpr double capture_watch = 0.1;
        const double wait = bench.session.capture() ? std::min(patience, capture_watch) : patience;
        while (!platform_->wait_for_input(wait) && std::isinf(patience) && !bench.capture.has_news(bench.session)) {
        }
        frames_owed = frames_to_settle;
        last_update = Clock::now();
    }
    if (work_) work_->finish();
    return {};
}

/// Lays the window out a few times without showing it.
void Application::settle() {
    renderer_->multisampling = false;
    for (int frame = 0; frame < frames_to_settle; ++frame) {
        refresh_theme();
        handle(platform_->begin_frame());
        build_frame();
        ImGui::EndFrame();
    }
}

Result<SavedPictures> Application::save_window(const std::filesystem::path& file) {
    settle();
    renderer_->multisampling = true;
    refresh_theme();
    handle(platform_->begin_frame());
    build_frame();
    const ui::Image image = finish_as_image(*platform_, bench_->ui.theme.chrome);
    return save_png(image, file).map([&] {
        return SavedPictures{{file}, fmt::format("Saved {} ({}x{})", file.string(), image.width, image.height)};
    });
}

Result<SavedPictures> Application::save_pictures(const PictureRequest& request) {
    bench_->layout.panels_hidden = true;
    settle();
    Result<ui::PictureJob> job = ui::PictureJob::start(*bench_, request);
    if (!job) return tl::make_unexpected(job.error());
    return job->advance(*platform_, *bench_, infinity).map([&] { return SavedPictures{job->files(), job->report()}; });
}

}  // namespace

tl::expected<void, std::string> run_window(const WindowOptions& options) {
    const auto application = Application::start(options, true);
    if (!application) return failure("{}", application.error());
    return (*application)->run(options.ui_state);
}

tl::expected<SavedPictures, std::string>
save_screenshot(const WindowOptions& options, const std::filesystem::path& output, std::optional<PictureKind> kind) {
    const auto application = Application::start(options, false);
    if (!application) return failure("{}", application.error());
    if (!kind) return (*application)->save_window(output);
    return (*application)->save_pictures({*kind, output, options.width, options.height});
}

}  // namespace narrowscope
